"""Python values as they cross between the processes. Both sides use the same codec.

Lists and dicts keep their identity, so a change made on one side is copied into the other's.
Anything that is not plain data stays where it is and crosses as a `Remote`.
"""

import itertools
import math
import numbers
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

_CONTAINERS = (list, dict, tuple, set, frozenset)
_PLAIN = frozenset((int, str, float, bool, type(None)))
_LARGE = 1 << 62
_DEEPEST = 40
_MOST_SPELT_OUT = 500_000


class Shared(Struct, array_like=True, tag="shared"):
    kind: Literal["list", "dict"]
    id: int
    items: "list[Value] | None"  # a dict's alternate key and value; None if already in this message


class Copied(Struct, array_like=True, tag="copied"):
    kind: Literal["tuple", "set"]
    items: "list[Value]"


class Unbounded(Struct, array_like=True, tag="float"):
    text: Literal["nan", "inf", "-inf"]


class Large(Struct, array_like=True, tag="int"):
    digits: Annotated[str, Meta(max_length=260)]  # in base 16


class Remote(Struct, array_like=True, tag="remote", frozen=True):
    id: int
    types: tuple[str, ...] = ()  # its class and that one's bases
    text: str = ""
    window: int | None = None


Value = bool | int | float | str | Shared | Copied | Unbounded | Large | Remote | None


def clean(text: str) -> str:
    """Text that JSON can carry: no lone surrogates."""
    return str.encode(text, "utf-8", "replace").decode()


class Codec:
    def __init__(
        self, sign: int, export: Callable[[Any], Remote], resolve: Callable[[Remote], Any]
    ) -> None:
        self._new_ids = itertools.count(sign, sign)  # the sides count in opposite directions
        self._export, self._resolve = export, resolve
        self._shared: dict[int, Any] = {}
        self._ids: dict[int, int] = {}
        self._repeats = False
        self._originals: list[tuple[Any, Any]] = []

    def encode(self, values: Any) -> list[Value]:
        return self._encode_items(values, set(), 0)

    def _encode(self, value: Any, seen: set[int], depth: int) -> Value:
        # Subclasses cross as their base type, which leaves any __eq__ of theirs behind.
        kind = type(value)
        if kind is bool or value is None:
            return value  # type: ignore[no-any-return]
        if issubclass(kind, _CONTAINERS) and depth <= _DEEPEST:
            return self._encode_container(value, seen, depth)
        if issubclass(kind, str):
            return clean(value)
        if issubclass(kind, float):
            number = float(value)
            return number if math.isfinite(number) else Unbounded(repr(number))  # type: ignore[arg-type]
        # Asking Integral about a class that is new to it is slow, and most are new in each run.
        is_whole = hasattr(kind, "__index__") and issubclass(kind, numbers.Integral)
        # Past 1000 bits, a check's arithmetic could overflow a float.
        if is_whole and int(value).bit_length() <= 1000:
            return int(value) if abs(int(value)) < _LARGE else Large(f"{int(value):x}")
        return self._export(value)

    def _encode_container(self, value: Any, seen: set[int], depth: int) -> Copied | Shared:
        kind = type(value)
        if not issubclass(kind, (list, dict)):
            items = self._encode_items(value, seen, depth + 1)
            return Copied("tuple" if issubclass(kind, tuple) else "set", items)
        if id(value) not in self._ids:
            self._share(next(self._new_ids), value)
            self._originals.append((value, value.copy()))
        shared = Shared("list" if issubclass(kind, list) else "dict", self._ids[id(value)], None)
        if shared.id not in seen:
            seen.add(shared.id)
            flat = value if shared.kind == "list" else itertools.chain.from_iterable(value.items())
            shared.items = self._encode_items(flat, seen, depth + 1)
        return shared

    def _encode_items(self, items: Iterable[Any], seen: set[int], depth: int) -> list[Value]:
        encoded: list[Value] = []
        for item in items:
            kind = type(item)
            if (kind is int and -_LARGE < item < _LARGE) or (kind is str and item.isascii()):
                encoded.append(item)  # most items are, and a call for each would be slow
            else:
                encoded.append(self._encode(item, seen, depth))
        return encoded

    def decode(self, value: Value) -> Any:
        self._repeats = False
        decoded = self._decode(value)
        if self._repeats:
            _measure(decoded, _MOST_SPELT_OUT, set())
        return decoded

    def _decode(self, value: Value) -> Any:
        # `type` is several times quicker than `isinstance` with a Struct.
        if type(value) is Copied:
            return (tuple if value.kind == "tuple" else set)(self._decode_items(value.items))
        if type(value) is Remote:
            return self._resolve(value)
        if type(value) is Shared:
            return self._decode_shared(value)
        if type(value) is Unbounded:
            return float(value.text)
        if type(value) is Large:
            return int(value.digits, 16)
        return value

    def _decode_items(self, items: list[Value]) -> list[Any]:
        if _PLAIN.issuperset(map(type, items)):
            return items
        return [item if type(item) in _PLAIN else self._decode(item) for item in items]

    def _decode_shared(self, value: Shared) -> Any:
        if value.id not in self._shared:
            self._share(value.id, [] if value.kind == "list" else {})
        target = self._shared[value.id]
        if value.items is None:
            self._repeats = True
        else:
            items = self._decode_items(value.items)
            _refill(target, items if isinstance(target, list) else _dict_of(items))
        return target

    def restore(self) -> None:
        """Undo the other side's changes, so that a check's constants serve the next student."""
        for target, original in self._originals:
            _refill(target, original)
        self._originals.clear()

    def _share(self, key: int, target: Any) -> None:
        self._shared[key] = target
        self._ids[id(target)] = key


def _measure(value: Any, room: int, path: set[int]) -> int:
    """Lists that hold one another many times cross in a few bytes, but repr spells them all out."""
    room -= 1 + (len(value) // 10 if isinstance(value, str) else 0)
    if room < 0:
        raise OverflowError
    if isinstance(value, list | tuple | set | dict) and id(value) not in path:
        path.add(id(value))
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            room = _measure(part, room, path)
        path.remove(id(value))
    return room


def _dict_of(keys_and_values: list[Any]) -> dict[Any, Any]:
    return dict(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))


def _refill(target: Any, contents: Any) -> None:
    if isinstance(target, list):
        target[:] = contents
    else:
        target.clear()
        target.update(contents)
