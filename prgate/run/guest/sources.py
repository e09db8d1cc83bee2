"""Applies a mutant: to its file, for whatever imports it later, and to the functions that are already loaded."""

from __future__ import annotations
import __future__

import contextlib
import gc
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any


class Source:
    def __init__(self, file: Path, text: str) -> None:
        self._file = file
        self._text = text
        self._bytes = file.read_bytes()
        self._flags = __future__.annotations.compiler_flag if "from __future__ import annotations" in text else 0
        self.loaded: list[FunctionType] = []

    def _edited(self, mutant: dict[str, Any]) -> str:
        return str(self._text[: mutant["start"]] + mutant["text"] + self._text[mutant["end"] :])

    def compiled(self, mutant: dict[str, Any]) -> CodeType:
        """Only the function around the edit, on its own lines: a long file takes longer to compile than to test."""
        text = self._edited(mutant)
        if mutant["function"]:
            first, last, owner = mutant["function"]
            lines = text.split("\n")[first - 1 : last]
            header = f"class {owner}:" if owner else "if 1:"
            opening = [header] if lines[0][:1].isspace() else []
            text = "\n".join([""] * (first - 1 - len(opening)) + opening + lines)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(text, str(self._file), "exec", self._flags, dont_inherit=True)
        return code

    def swaps(self, mutant: dict[str, Any]) -> list[tuple[FunctionType, CodeType]] | None:
        """New code for each loaded function, even behind a decorator. None if only a new process will do."""
        codes: dict[tuple[str, int], list[CodeType]] = {}
        for code in _nested(self.compiled(mutant)):
            codes.setdefault((code.co_name, code.co_firstlineno), []).append(code)
        if not mutant["function"]:
            return []
        first, last, _ = mutant["function"]
        swaps = []
        for function in (loaded for loaded in self.loaded if first <= loaded.__code__.co_firstlineno <= last):
            old = function.__code__
            new = codes.get((old.co_name, old.co_firstlineno), [])
            if len(new) != 1 or new[0].co_freevars != old.co_freevars:
                return None
            swaps.append((function, new[0].replace(co_flags=old.co_flags)))
        return swaps

    @contextlib.contextmanager
    def written(self, mutant: dict[str, Any]) -> Iterator[None]:
        self._write(self._edited(mutant).encode())
        try:
            yield
        finally:
            self._write(self._bytes)

    def _write(self, content: bytes) -> None:
        self._file.write_bytes(content)
        # Python trusts compiled code whose source has the same size and second.
        for compiled in self._file.parent.glob(f"__pycache__/{self._file.stem}.*"):
            compiled.unlink()


def find_loaded(sources: dict[str, Source]) -> None:
    files: dict[str, Source | None] = {}
    for function in (found for found in gc.get_objects() if type(found) is FunctionType):
        name = function.__code__.co_filename
        if name not in files:
            files[name] = sources.get(os.path.realpath(name))
        if source := files[name]:
            source.loaded.append(function)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _nested(inner)
