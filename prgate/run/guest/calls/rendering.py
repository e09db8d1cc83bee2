"""Shows a value as text that is the same in every run, and leaves out what is private to it."""

from __future__ import annotations

import dataclasses
import enum
import hashlib
import io
import itertools
import json
import re
import sys
import types
import unicodedata
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

from ..reporting import COPY

Fields = dict[str, str]

_LONGEST = 1500
_MOST_ITEMS = 200
_MOST_YIELDED = 30
_MOST_FIELDS = 80
_DEEPEST = 6
_DEEPEST_FIELD = 3
_ADDRESS = re.compile(r" at 0x[0-9a-f]+| id='\d+'")
_BRACKETS: dict[Any, str] = {list: "[{}]", tuple: "({})", set: "{{{}}}", frozenset: "frozenset({{{}}})"}


def is_own(cls: type) -> bool:
    return is_own_file(str(getattr(sys.modules.get(cls.__module__), "__file__", "")))


def is_own_file(file: str) -> bool:
    return file.startswith(f"{COPY}/") and "site-packages" not in file


def overrides(value: Any, method: str) -> bool:
    return getattr(type(value), method) is not getattr(object, method)


def quoted(text: str) -> str:
    """With an escape for whatever would be invisible, so that two texts that differ look different."""
    shown = json.dumps(text, ensure_ascii=False)
    if shown.isascii():
        return shown
    return "".join(c if c.isprintable() and not unicodedata.combining(c) else ascii(c)[1:-1] for c in shown)


def bounded(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    # Cut between words, since half a secret could not be recognised and masked.
    start = re.sub(r"[\w+/=-]*$", "", text[:_LONGEST])
    return f"{start}… #{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"


class Renderer:
    """Looking into an iterator uses it up, so only one that `drains`, in a fork, does."""

    def __init__(self, drains: bool = False) -> None:
        self._drains = drains
        self.met_iterator = False
        self._budget = 20 * _MOST_ITEMS

    def fields(self, label: str, value: Any) -> Fields:
        """A dictionary or an object part by part, so that a clock in one part hides no difference in another."""
        parts = itertools.islice(self._fields(label, value, ()), _MOST_FIELDS)
        return {name: bounded(text) for name, text in parts}

    def _fields(self, label: str, value: Any, above: tuple[int, ...]) -> Iterator[tuple[str, str]]:
        if id(value) in above:
            return
        above = (*above, id(value))
        is_shallow = len(above) <= _DEEPEST_FIELD
        if isinstance(value, getattr(sys.modules.get("sqlite3"), "Connection", ())):
            yield from self._database(label, value)
        elif is_shallow and type(value) is dict and 0 < len(value) <= _MOST_FIELDS // 2:
            yield label, "{…}"
            for key, item in value.items():
                yield from self._fields(f"{label}[{self.text(key)}]", item, above)
        elif is_shallow and _is_record(value):
            yield label, _described(value) or f"{type(value).__name__}(…)"
            # An object that does not describe itself has only its private attributes to show.
            for name, item in _attributes(value, with_private=not _described(value)):
                yield from self._fields(f"{label}.{name}", item, above)
        else:
            yield label, self.text(value)

    def _database(self, label: str, connection: Any) -> Iterator[tuple[str, str]]:
        try:
            yield label, "<Connection>"
            yield f"{label}.in_transaction", str(connection.in_transaction)
            cursor = connection.cursor()
            cursor.row_factory = None
            schema = cursor.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
            for kind, name, definition in schema:
                yield f"{label}[{quoted(f'{kind} {name}')}]", quoted(" ".join(definition.split()))
                if kind == "table":
                    query = 'SELECT * FROM "{}" LIMIT {}'.format(name.replace('"', '""'), _MOST_YIELDED)
                    yield f"{label}[{quoted(f'rows of {name}')}]", self.text(cursor.execute(query).fetchall())
        except Exception as error:
            yield label, f"<{error}>"

    def text(self, value: Any, depth: int = 0) -> str:
        self._budget -= 1
        if type(value) is str:
            return quoted(value)
        if depth > _DEEPEST or self._budget < 0:
            return "…"
        if type(value) in _BRACKETS:
            return self._collection(value, depth + 1)
        if type(value) is dict:
            pairs = itertools.islice(value.items(), _MOST_ITEMS)
            entries = sorted(f"{self.text(key, depth + 1)}: {self.text(item, depth + 1)}" for key, item in pairs)
            return "{" + ", ".join(entries) + "}"
        if _is_mock(value):
            return f"Mock({self.text([tuple(call) for call in value.mock_calls], depth + 1)})"
        if isinstance(value, (io.BytesIO, io.StringIO)) and not value.closed:
            return f"{type(value).__name__}({self.text(value.getvalue())})"
        if _is_lazy(value):
            return self._yielded(value, depth + 1)
        return self._object(value, depth + 1)

    def _collection(self, value: Any, depth: int) -> str:
        items = [self.text(item, depth) for item in itertools.islice(value, _MOST_ITEMS)]
        if isinstance(value, (set, frozenset)):
            return _BRACKETS[type(value)].format(", ".join(sorted(items))) if items else repr(value)
        if len(value) > _MOST_ITEMS:
            items.append(f"… {len(value)} in all")
        if type(value) is tuple and len(items) == 1:
            return f"({items[0]},)"
        return _BRACKETS[type(value)].format(", ".join(items))

    def _yielded(self, iterator: Any, depth: int) -> str:
        self.met_iterator = True
        if not self._drains:
            return "iter(…)"
        if isinstance(iterator, AsyncIterator):
            iterator = awaited(_first_items(iterator))
        items = [self.text(item, depth) for item in itertools.islice(iterator, _MOST_YIELDED)]
        if len(items) == _MOST_YIELDED:
            items.append("…")
        return f"iter([{', '.join(items)}])"

    def _object(self, value: Any, depth: int) -> str:
        if isinstance(value, (types.FunctionType, types.MethodType, types.BuiltinFunctionType)):
            return "<function>"
        if isinstance(value, BaseException):
            return f"{type(value).__name__}: {_ADDRESS.sub('', str(value))}".removesuffix(": ")
        if described := _described(value):
            return described
        if not _is_record(value):
            return f"<{type(value).__name__}>"
        attributes = (f"{name}={self.text(item, depth)}" for name, item in _attributes(value, with_private=False))
        return f"{type(value).__name__}({', '.join(attributes)})"


def awaited(awaitable: Any) -> Any:
    import asyncio

    return asyncio.new_event_loop().run_until_complete(awaitable)


async def _first_items(iterator: Any) -> list[Any]:
    items = []
    async for item in iterator:
        items.append(item)
        if len(items) == _MOST_YIELDED:
            break
    return items


def _is_lazy(value: Any) -> bool:
    return isinstance(value, (Iterator, AsyncIterator)) and not isinstance(value, io.IOBase)


def _is_mock(value: Any) -> bool:
    return issubclass(type(value), getattr(sys.modules.get("unittest.mock"), "NonCallableMock", ()))


def _is_record(value: Any) -> bool:
    """One of the project's objects, whose attributes say what it is."""
    is_special = isinstance(value, (type, enum.Enum, BaseException, str, int, tuple, list, Mapping, Iterator))
    return not is_special and is_own(type(value))


def _described(value: Any) -> str:
    """What the object says of itself, unless that is only its address or a list of its fields."""
    if not overrides(value, "__repr__") or (dataclasses.is_dataclass(value) and _is_record(value)):
        return ""
    try:
        return _ADDRESS.sub("", repr(value))
    except Exception:
        return ""


def _attributes(value: Any, with_private: bool) -> list[tuple[str, Any]]:
    found = dict(getattr(value, "__dict__", {}))
    for cls in type(value).__mro__:
        slots = (name for name, slot in vars(cls).items() if isinstance(slot, types.MemberDescriptorType))
        found.update((name, getattr(value, name)) for name in slots if hasattr(value, name))
    return [(name, found[name]) for name in sorted(found) if with_private or not name.startswith("_")]
