"""What a check is, and what it is given."""

import sys
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from prgate.model import limits
from prgate.model.change import Change
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Stage
from prgate.model.policy import Enforcement, Policy

Input = TypeVar("Input")
Value = TypeVar("Value")


class Shared:
    """Work that several checks need, done once per inspection."""

    def __init__(self) -> None:
        self._values: dict[Hashable, object] = {}
        self._locks: dict[Hashable, threading.Lock] = {}
        self._cleanups: list[Callable[[], object]] = []

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if key not in self._values:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._values:
                    self._values[key] = make()
        return cast(Value, self._values[key])

    def at_close(self, cleanup: Callable[[], object]) -> None:
        self._cleanups.append(cleanup)

    def close(self) -> None:
        while self._cleanups:
            self._cleanups.pop()()


@dataclass(frozen=True)
class Execution:
    """Permission to run the change's code."""

    python: str | None = None
    description: str | None = None
    """The description whose quoted commands may be run again."""

    def __post_init__(self) -> None:
        if sys.platform == "win32":
            raise PrgateError("prgate cannot run a change's code on Windows: use WSL, or leave out --run-tests")


@dataclass(frozen=True)
class CheckContext:
    """What a static or dynamic check examines."""

    change: Change
    policy: Policy
    enforcements: tuple[Enforcement, ...]
    """The requirements in force that name this check, each with its options."""
    shared: Shared
    execution: Execution | None = None


@dataclass(frozen=True)
class Check(Generic[Input]):
    id: str
    stage: Stage
    summary: str
    """One sentence: what it finds."""
    details: str
    """Markdown for `prgate explain` and the reference: how it judges, and what it cannot see."""
    run: Callable[[Input], Result]
    """Raise PrgateError when the check cannot finish."""
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The JSON Schema of each option that `enforced_by` can give it."""
    needs: tuple[tuple[str, ...], ...] = ()
    """Groups of options; `enforced_by` must give at least one of each group."""
    configured: Callable[[Policy], bool] = lambda policy: True
    """For a dynamic check: whether this policy makes a pull request wait for its result."""
    runs_first: bool = False
    """For a dynamic check whose runs save the others work."""
    seconds: float = limits.CHECK_SECONDS
    cacheable: Callable[[Policy], bool] = lambda policy: True
    """False when the result depends on more than the commits and the policy."""
