"""Tests as the facts name them."""

from collections.abc import Iterable
from typing import Protocol

from prgate.model.facts.tests import TestName

# Facts travel in an artifact of limited size.
_MOST_NAMES = 1000


class _Located(Protocol):
    @property
    def path(self) -> str: ...

    @property
    def function(self) -> str: ...

    @property
    def line(self) -> int | None: ...


def named(tests: Iterable[_Located]) -> tuple[TestName, ...]:
    """The cases of one function are one test."""
    found = {(test.path, test.function): TestName(test.path, test.function, test.line) for test in tests}
    return tuple(found.values())[:_MOST_NAMES]
