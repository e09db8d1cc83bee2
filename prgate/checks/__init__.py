"""One module a check. Each defines CHECK, and none imports another."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from prgate.model.check import Check
from prgate.model.finding import Stage


@cache
def all_checks() -> tuple[Check[Any], ...]:
    packages = [importlib.import_module(f"{__name__}.{stage}") for stage in Stage]
    return tuple(
        importlib.import_module(f"{package.__name__}.{module.name}").CHECK
        for package in packages
        for module in pkgutil.iter_modules(package.__path__)
    )
