"""StringVar and its kin."""

from collections.abc import Callable
from typing import Any, ClassVar

from autograder.screen.journal import journal, unsupported
from autograder.screen.tk import tcl
from autograder.screen.tk.application import default_root


class Variable:
    _default: ClassVar[object] = ""

    def __init__(self, master: Any = None, value: object = None, name: str | None = None) -> None:
        self._tk = (default_root("create variable") if master is None else master).tk
        self._name = name or f"PY_VAR{journal.next_number('variable') - 1}"
        self._value: Any = self._default
        self._writes = 0
        self._watchers: dict[Callable[[], None], None] = {}  # of the widgets that show it
        self._traces: dict[str, tuple[str, Callable[..., object]]] = {}
        if value is not None:
            self.set(value)

    def __str__(self) -> str:
        return self._name

    def set(self, value: object) -> None:
        if isinstance(value, list | tuple):
            self._value = tuple(value)
        else:
            self._value = value if type(value) in (int, float, bool) else tcl.text(value)
        self._writes += 1
        for watcher in self._watchers:
            watcher()
        for mode, callback in reversed(list(self._traces.values())):
            self._tk.run(callback, self._name, "", mode)

    initialize = set

    def get(self) -> Any:
        return self._value

    def trace_add(self, mode: str, callback: Callable[..., object]) -> str:
        if tcl.text(mode) not in ("w", "write"):
            unsupported(f"tracing a variable for {tcl.text(mode)}")
        name = f"trace{journal.next_number('trace')}"
        self._traces[name] = (tcl.text(mode), callback)
        return name

    def trace_remove(self, mode: str, cbname: str) -> None:
        self._traces.pop(cbname, None)

    trace = trace_variable = trace_add
    trace_vdelete = trace_remove


class StringVar(Variable):
    def get(self) -> str:
        return tcl.text(self._value) if isinstance(self._value, bool) else str(self._value)


class IntVar(Variable):
    _default = 0

    def get(self) -> int:
        return int(tcl.real(self._value))


class DoubleVar(Variable):
    _default = 0.0

    def get(self) -> float:
        return tcl.real(self._value)


class BooleanVar(Variable):
    _default = False

    def set(self, value: object) -> None:
        super().set(tcl.boolean(value))

    def get(self) -> bool:
        return tcl.boolean(self._value)
