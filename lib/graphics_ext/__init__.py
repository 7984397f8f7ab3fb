"""Characters and controls for graphics.py. Each is used like a Circle."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graphics_ext.button import Button
    from graphics_ext.frog import Frog
    from graphics_ext.grid import Grid
    from graphics_ext.group import Group
    from graphics_ext.pug import Pug
    from graphics_ext.snowman import Snowman

__all__ = ["Button", "Frog", "Grid", "Group", "Pug", "Snowman"]


# Each check imports the library afresh, so a shape is loaded only when it is asked for.
def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'graphics_ext' has no attribute '{name}'")
    return getattr(import_module(f"graphics_ext.{name.lower()}"), name)


def __dir__() -> list[str]:
    return __all__
