"""Hands a value that holds an open change to another process, which reads the same private store."""

import contextlib
import io
import pickle
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from prgate.system.git.repository import Repository
from prgate.system.git.store import ObjectStore, attach_store


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> tuple[Repository, Path] | None:
        return (value.repository, value.folder) if type(value) is ObjectStore else None


def packed(value: object) -> bytes:
    """Good for as long as the sender keeps the change open."""
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


@contextlib.contextmanager
def unpacked(data: bytes) -> Iterator[Any]:
    with contextlib.ExitStack() as stack:

        @cache
        def attach(address: tuple[Repository, Path]) -> ObjectStore:
            return stack.enter_context(attach_store(*address))

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, address: tuple[Repository, Path]) -> ObjectStore:
                return attach(address)

        yield Unpickler(io.BytesIO(data)).load()
