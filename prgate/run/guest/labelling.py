"""A pytest plugin that credits the lines that run to the test, or the shared fixture, that runs them.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pytest

from . import tracing
from .reporting import Hook, id_of


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: Any) -> Hook:
    tracing.label(id_of(item))
    yield


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef: Any) -> Hook:
    """A fixture that is made once runs its lines for every test that uses it."""
    previous = tracing.label(f"fixture {fixturedef.argname}") if fixturedef.scope != "function" else None
    yield
    if previous:
        tracing.label(previous)


def lines_of(item: Any, log: Mapping[str, set[tuple[str, int]]]) -> set[tuple[str, int]]:
    labels = (id_of(item), *(f"fixture {name}" for name in getattr(item, "fixturenames", ())))
    return {place for label in labels for place in log.get(label, ())}
