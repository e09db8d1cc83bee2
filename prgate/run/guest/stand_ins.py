"""Lets the change's tests be collected on the base, though they import names that only the change adds.

Otherwise one new import would fail every test in its file, and hide whether any of them proves anything.
"""

from __future__ import annotations

import builtins
import json
import os
import sys
from typing import Any

_USES = "call eq ne lt le gt ge bool len iter contains getitem add radd sub rsub mul rmul truediv rtruediv str format"


class NewNameError(BaseException):
    """Not an Exception, which the test might expect or swallow."""


class StandIn:
    """It can be passed around, but not used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        # pytest looks for its marks and fixtures on everything that a module holds.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return StandIn(f"{self._name}.{name}")

    def __repr__(self) -> str:
        return self._name

    def refuse(self, *arguments: Any, **keywords: Any) -> Any:
        raise NewNameError(f"{self._name} does not exist without the change")


for _use in _USES.split():
    setattr(StandIn, f"__{_use}__", StandIn.refuse)


class _Padded:
    """A module, with a stand-in for whatever it lacks."""

    def __init__(self, name: str, module: Any) -> None:
        self.__dict__.update(_name=name, _module=module)

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._module, name):
            return getattr(self._module, name)
        return StandIn(f"{self._name}.{name}")


def install(test_code: list[str]) -> None:
    plan = json.loads(os.environ["PRGATE_IMPORTS"])
    importers = {f"{plan['copy']}/{path}" for path in test_code}
    real_import = builtins.__import__

    def is_own(name: str) -> bool:
        top = name.partition(".")[0]
        return top in plan["modules"] or str(getattr(sys.modules.get(top), "__file__", "")).startswith(plan["copy"])

    def padded_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        is_at_top = globals is locals and (globals or {}).get("__file__") in importers
        if not is_at_top or not fromlist or "*" in fromlist or level:
            return real_import(name, globals, locals, fromlist, level)
        try:
            module = real_import(name, globals, locals, fromlist, level)
        except ModuleNotFoundError as error:
            if not is_own(name) or not f"{name}.".startswith(f"{error.name}."):
                raise
            return StandIn(name)
        return _Padded(name, module) if is_own(name) else module

    builtins.__import__ = padded_import
