"""Runs as every Python in a copy starts, and makes it import the project from that copy.

PYTHONPATH alone would not do: an editable install still supplies whatever the copy lacks.
"""

from __future__ import annotations

import json
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class OwnModules:
    def __init__(self, copy: str, roots: dict[str, str]) -> None:
        self._copy = copy
        self._roots = roots

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        root = self._roots.get(name.partition(".")[0])
        if root is None:
            return None
        spec = PathFinder.find_spec(name, path or [root])
        if spec is None and any(self._is_elsewhere(finder, name, path) for finder in sys.meta_path):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec

    def _is_elsewhere(self, finder: Any, name: str, path: Any) -> bool:
        spec = finder.find_spec(name, path) if finder is not self and hasattr(finder, "find_spec") else None
        return bool(spec and spec.has_location and not spec.origin.startswith(self._copy + os.sep))


def _in_copy(entry: str, copy: str, originals: list[str]) -> str:
    for original in originals:
        if (entry + os.sep).startswith(original + os.sep) and "-packages" not in entry and "/lib/python" not in entry:
            return copy + entry[len(original) :]
    return entry


def _start(plan: dict[str, Any]) -> None:
    sys.path[:] = [_in_copy(entry, plan["copy"], plan["originals"]) for entry in sys.path]
    sys.path += [root for root in plan["roots"] if root not in sys.path]
    sys.meta_path.insert(0, OwnModules(plan["copy"], plan["modules"]))
    if "PRGATE_TRACE" in os.environ:
        import_module("prgate_guest.tracing").start()


if "PRGATE_IMPORTS" in os.environ:
    _start(json.loads(os.environ["PRGATE_IMPORTS"]))
