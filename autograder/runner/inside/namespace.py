"""The student's modules: loading them, calling into them and replacing their functions."""

import ast
import importlib
import inspect
import os
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

from autograder.runner import protocol as wire
from autograder.runner.inside import loader
from autograder.runner.inside.tracebacks import Tracer
from autograder.runner.outline import outline_of

Describe = Callable[[Exception], wire.Raised]


class SkipStatement(BaseException):
    """Abandons a top-level statement that turned out to wait for the user."""


class Namespace:
    def __init__(self, path: str, tracer: Tracer) -> None:
        self.path, self._tracer = path, tracer
        self._module = sys.modules["__main__"] = ModuleType("__main__")
        self._module.__file__ = path
        self._others: dict[str, ModuleType] = {}  # the student's other files, once loaded
        sys.argv = [path]

    def close(self) -> None:
        vars(self._module).clear()
        for name in self._others:
            sys.modules.pop(name, None)

    def survey(self, file: str) -> wire.Outline:
        path = self._path_of(file) if file else self.path
        tree, source = loader.parse(path)
        loader.whole(path)
        return outline_of(tree, source)

    def run_file(self) -> None:
        exec(loader.whole(self.path), vars(self._module))

    def load(self, load: wire.Load, describe: Describe) -> wire.Loaded:
        errors: list[wire.Raised] = []
        if self._path_of(load.file) == self.path:
            own = vars(self._module)
            self._define(self.path, own, load, describe, errors)
        else:
            own = vars(self._load_module(load.file, load, describe, errors))
        names = [name for name in own if callable(own[name])]
        return wire.Loaded(names, [name for name in own if not callable(own[name])], errors[:10])

    def _path_of(self, file: str) -> str:
        return os.path.join(os.path.dirname(self.path), file)

    def _load_module(
        self, file: str, load: wire.Load, describe: Describe, errors: list[wire.Raised]
    ) -> ModuleType:
        """A plain import would also run the trial that is often left under a class."""
        name, path = file.removesuffix(".py"), self._path_of(file)
        if name not in self._others:
            module = self._others[name] = sys.modules[name] = ModuleType(name)
            module.__file__ = path
            self._define(path, vars(module), load, describe, errors)
        return self._others[name]

    def _define(
        self,
        path: str,
        names: dict[str, Any],
        load: wire.Load,
        describe: Describe,
        errors: list[wire.Raised],
    ) -> None:
        """Run a file's definitions in `names`, and add to `errors` those that come too early."""
        for module in loader.imported_by(path):
            if f"{module}.py" in load.modules:
                self._load_module(f"{module}.py", load, describe, errors=[])
        skipped = False
        for code, before_start in loader.statements(path, tuple(load.steps), load.caution):
            try:
                exec(code, names)
            except (SkipStatement, SystemExit):
                skipped = True
            except Exception as error:
                # After the start, a statement may well depend on one that was left out.
                if before_start and not skipped:
                    errors.append(describe(error))

    def redefine(self, request: wire.Redefine) -> None:
        module = self._others[request.module] if request.module else self._module
        tree = ast.parse(request.source)
        exec(loader.compile_tree(tree, str(module.__file__)), vars(module))

    def find(self, owner: Any, name: str) -> Any:
        if isinstance(owner, str):
            owner = importlib.import_module(owner)
        return getattr(self._module if owner is None else owner, name)

    def call(self, function: Any, arguments: list[Any]) -> tuple[Any, wire.Place, dict[str, str]]:
        """The result, the line that returned it, and the shapes that were made but not drawn."""
        body = function.__init__ if isinstance(function, type) else function  # type: ignore[misc]
        code = getattr(body, "__code__", None)
        if not code or not self._tracer.owns(code.co_filename):
            return function(*arguments), wire.Place(), {}
        frames: list[FrameType] = []

        def catch_frame(frame: FrameType, event: str, argument: object) -> None:
            if frame.f_code is code:
                frames.append(frame)
                sys.setprofile(None)

        sys.setprofile(catch_frame)
        try:
            value = function(*arguments)
        finally:
            sys.setprofile(None)
        # Let go of the frame here: it holds open any file that the function did not close.
        frame = frames.pop() if frames else None
        local = frame.f_locals.items() if frame else ()
        undrawn = {name: type(shape).__name__ for name, shape in local if _is_undrawn(shape)}
        return value, self._tracer.place(frame), undrawn

    def replace(
        self, request: wire.Replace, call_back: Callable[[str, list[Any], list[str]], Any]
    ) -> None:
        name = request.name
        owner: Any = self._others[request.module] if request.module else self._module
        class_name, _, attribute = name.rpartition(".")
        if class_name:
            owner = getattr(owner, class_name)
        found = [getattr(owner, spelling, None) for spelling in (attribute, *request.aliases)]
        original = next(filter(callable, found), None)
        signature = inspect.signature(original) if inspect.isfunction(original) else None

        def stand_in(*arguments: Any, **keywords: Any) -> Any:
            if signature is None:
                return call_back(name, [*arguments, *keywords.values()], [])
            try:
                bound = signature.bind(*arguments, **keywords)
            except TypeError as error:
                if request.parameters is not None and len(arguments) == len(request.parameters):
                    return call_back(name, list(arguments), [])  # the `def` is what is wrong
                raise TypeError(f"{name}() {error}") from None
            bound.apply_defaults()
            return call_back(name, list(bound.args), list(signature.parameters))

        setattr(owner, attribute, stand_in)
        if not inspect.isfunction(original) or original.__closure__:
            return
        if original.__code__.co_filename.startswith(os.path.dirname(self.path) + os.sep):
            # Changing the function itself also reaches an import of it, or a list that holds it.
            original.__code__, original.__kwdefaults__ = _forward.__code__, {"_to": stand_in}


def _forward(*arguments: Any, _to: Callable[..., Any], **keywords: Any) -> Any:
    return _to(*arguments, **keywords)


def _is_undrawn(shape: object) -> bool:
    kinds = [kind.__name__ for kind in type(shape).__mro__]
    return "GraphicsObject" in kinds and "Point" not in kinds and not vars(shape).get("canvas")
