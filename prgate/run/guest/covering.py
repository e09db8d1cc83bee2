"""A pytest plugin that learns, in an ordinary run, which tests run which changed statements.

Tracing would slow every test, so those statements are made to announce themselves. Only child processes are traced.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import ast
import json
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from . import tracing
from .importing import builtin_call, edit_on_import
from .labelling import lines_of
from .reporting import PLAN, Hook, id_of, relative, tell

pytest_plugins = ["prgate_guest.labelling"]

_OUT = Path(PLAN["report"]).parent
# Such a decorator compiles the function's bytecode, and refuses a call that it does not know.
_COMPILER = re.compile(r"jit|vectorize|cfunc")

_marked: set[str] = set()
_seconds: dict[Any, float] = {}


def _mark(file: str, module: ast.Module) -> None:
    decorators = (decorator for node in ast.walk(module) for decorator in getattr(node, "decorator_list", ()))
    if any(_COMPILER.search(ast.unparse(decorator)) for decorator in decorators):
        return
    for block in list(_blocks(module)):
        for index, statement in reversed(list(enumerate(block))):
            if _can_be_marked(statement) and not _wanted[file].isdisjoint(_own_lines(statement)):
                call = builtin_call(statement, tracing.NOTE, file, statement.lineno)
                block.insert(index, ast.copy_location(ast.Expr(call), statement))
                _wanted[file].update(_own_lines(statement))
    _marked.add(file)
    # For a child process: an added line may be one of a statement's that is never run by itself.
    (_OUT / "wanted").write_text(json.dumps(_wanted, default=sorted))


def _blocks(module: ast.Module) -> Iterator[list[ast.stmt]]:
    values = (getattr(node, name, None) for node in ast.walk(module) for name in ("body", "orelse", "finalbody"))
    return (value for value in values if isinstance(value, list))


def _can_be_marked(statement: ast.stmt) -> bool:
    """A docstring must stay first, and so must an import from __future__."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_text and not isinstance(statement, ast.ImportFrom)


def _own_lines(statement: ast.stmt) -> range:
    """Without the blocks below it."""
    inner = getattr(statement, "body", None)
    last = inner[0].lineno - 1 if inner else statement.end_lineno or 0
    return range(statement.lineno, max(last, statement.lineno) + 1)


os.environ["PRGATE_TRACE"] = str(_OUT)
_wanted = tracing.wanted_lines()
tracing.open_log()
edit_on_import(_wanted, _mark)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: Any) -> Hook:
    started = time.monotonic()
    yield
    _seconds[item] = time.monotonic() - started


def pytest_sessionfinish() -> None:
    """Of a file that was loaded in some other way, as a plugin's is, nothing was seen."""
    files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    loaded = _wanted.keys() & {file for file in files if isinstance(file, str)}
    log = tracing.read_log(_OUT)
    for item, seconds in _seconds.items():
        tell("covers", id=id_of(item), seconds=seconds, lines=_relative(lines_of(item, log)))
    unseen = [relative(file) for file in loaded - _marked]
    tell("imports", lines=_relative(log[tracing.AT_IMPORT]), marked=list(map(relative, _marked)), unseen=unseen)


def _relative(places: set[tuple[str, int]]) -> list[tuple[str, int]]:
    return [(relative(file), line) for file, line in places]
