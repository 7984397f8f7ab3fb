"""What a program gets when it imports a module that is not here, or one that plays sound."""

from collections.abc import Callable
from typing import Any, NoReturn

from autograder.screen.journal import unsupported

_WINSOUND = """
    Beep MessageBeep PlaySound MB_ICONASTERISK MB_ICONEXCLAMATION MB_ICONHAND MB_ICONQUESTION MB_OK
    SND_ALIAS SND_APPLICATION SND_ASYNC SND_FILENAME SND_LOOP SND_MEMORY SND_NODEFAULT SND_NOSTOP
    SND_NOWAIT SND_PURGE
"""
_MIXER = """
    Channel Sound fadeout find_channel get_busy get_init get_num_channels init music pause pre_init
    quit set_num_channels set_reserved stop unpause
"""
_MUSIC = "fadeout get_busy get_volume load pause play queue rewind set_volume stop unload unpause"
# By module, the names that only play sound.
SOUND = {
    "playsound": ["playsound"],
    "playsound3": ["playsound"],
    "pygame": ["init", "quit", "mixer", "mixer_music"],
    "pygame.mixer": _MIXER.split(),
    "pygame.mixer.music": _MUSIC.split(),
    "pygame.mixer_music": _MUSIC.split(),
    "simpleaudio": ["WaveObject", "play_buffer", "stop_all"],
    "winsound": _WINSOUND.split(),
}


class Silence(int):
    """Any sound, flag or function that plays one. It is 0, so nothing is ever still playing."""

    def __call__(self, *arguments: object, **keywords: object) -> "Silence":
        return self

    def __getattr__(self, name: str) -> "Silence":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class Placeholder:
    """A module, or a name in one. Naming it costs nothing, and any real use ends the run."""

    def __init__(self, path: str, find_real: Callable[[str], Any] | None = None) -> None:
        """`find_real` gives what a dotted path names, if the module is installed."""
        self._path, self._find_real = path, find_real
        self.__all__ = SOUND.get(path, [])

    def __repr__(self) -> str:
        return f"<{self._path}>"

    def __hash__(self) -> int:
        return hash(self._path)

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and name != "__version__":
            raise AttributeError(name)
        path = f"{self._path}.{name}"
        if path in SOUND:
            return Placeholder(path, self._find_real)
        if name in self.__all__ or self._path.startswith("pygame.mixer"):
            return Silence()
        if self._find_real:
            return self._find_real(path)
        if name == "error" or name.endswith(("Error", "Exception")):  # for `except pygame.error`
            return type(name, (Exception,), {})
        return Placeholder(path)

    def _use(self, *arguments: object, **keywords: object) -> NoReturn:
        unsupported(describe_use(self._path))


def describe_use(path: str) -> str:
    return f"`{path}` (this Python has no module `{path.partition('.')[0]}`)"


_OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow and or xor lshift rshift"
_OTHER_USES = """
    call str format fspath int float index round trunc neg pos abs invert eq ne lt le gt ge len
    iter contains getitem setitem delitem enter exit instancecheck subclasscheck mro_entries
"""
for _name in _OPERATORS.split():
    setattr(Placeholder, f"__{_name}__", Placeholder._use)
    setattr(Placeholder, f"__r{_name}__", Placeholder._use)
for _name in _OTHER_USES.split():
    setattr(Placeholder, f"__{_name}__", Placeholder._use)
