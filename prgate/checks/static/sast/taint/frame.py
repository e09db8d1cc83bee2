"""The state of one function while it is followed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from prgate.checks.static.sast.taint.marks import NO_FACTS, Facts, both, either
from prgate.checks.static.sast.taint.models import Models, models_for
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.values import UNKNOWN, Place, Taint, Value, entering, merged
from prgate.code.tree import Node

if TYPE_CHECKING:
    from prgate.checks.static.sast.taint.analysis import Analysis


class Target(NamedTuple):
    """Something that the repository defines."""

    kind: str
    """"function", "class", "instance" or "module"."""
    scope: Namespace
    closure: Frame | None = None
    """The frame whose variables a nested function sees."""


class Hit(NamedTuple):
    """Data that arrives at a sink, guarded or not."""

    kind: str
    place: Place
    """The argument."""
    call: Node
    taint: Taint
    is_guess: bool = False
    """The sink was recognised only by its spelling."""
    is_latent: bool = False
    """It matters only if a guard on the way to it is lost."""


@dataclass
class PathState:
    variables: dict[str, Value] = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)
    is_live: bool = True

    def copy(self) -> PathState:
        return PathState(dict(self.variables), self.facts, self.is_live)

    def learn(self, facts: Facts | None) -> None:
        if facts is None:
            self.is_live = False
        elif facts:
            self.facts = both(self.facts, facts) or NO_FACTS
            self.variables = {name: value.knowing(facts) for name, value in self.variables.items()}


def joined(states: Iterable[PathState]) -> PathState:
    """Where several paths meet."""
    every = list(states)
    live = [state for state in every if state.is_live]
    if len(live) <= 1:
        return (live or every)[0]
    variables, facts = dict(live[0].variables), live[0].facts
    for state in live[1:]:
        facts = either(facts, state.facts) or NO_FACTS
        for name, value in state.variables.items():
            if variables.setdefault(name, value) is not value:
                variables[name] = merged((variables[name], value))
    return PathState(variables, facts)


@dataclass
class Jumps:
    """The states in which a loop or a switch was left early."""

    is_loop: bool
    breaks: list[PathState] = field(default_factory=list)
    continues: list[PathState] = field(default_factory=list)


class Frame:
    def __init__(
        self,
        analysis: Analysis,
        scope: Namespace,
        outer: Frame | None = None,
        depth: int = 0,
        *,
        is_lookup: bool = False,
    ) -> None:
        self.analysis, self.scope, self.outer, self.depth = analysis, scope, outer, depth
        self.is_lookup = is_lookup
        """It only works out what one name is set to, apart from the statements around."""
        self.models: Models = models_for(scope.language)
        self.state = PathState()
        self.hits: list[Hit] = []
        self.exits: list[tuple[PathState, Value]] = []
        self.jumps: list[Jumps] = []
        self.rebound: set[str] = set()
        self.defined: dict[Namespace, Target] = {}
        """The functions that it made and that no call has run as a callback."""
        self.serves_page = False
        """A string that it returns is sent as HTML."""

    def evaluate(self, node: Node) -> Value:
        return self.analysis.evaluate(self, node)

    def place(self, node: Node, action: str = "") -> Place:
        return Place(self.scope, node, action)

    def unknown(self, node: Node) -> Value:
        return entering(UNKNOWN, str(id(node)), self.place(node))

    def holder_of(self, name: str) -> Frame | None:
        frame: Frame | None = self
        while frame and name not in frame.state.variables:
            frame = frame.outer
        return frame

    def change(self, name: str, value: Value) -> None:
        """Sets a variable where it lives. A callback may never run, so an outer one may keep its old value."""
        holder = self.holder_of(name) or self
        variables = holder.state.variables
        variables[name] = value if holder is self else merged((variables[name], value))

    def branch(self, facts: Facts | None, run: Callable[[], Value]) -> tuple[PathState, Value | None]:
        """Follows one outcome of a test, and leaves the frame as it was. No value comes of a dead branch."""
        before, self.state = self.state, self.state.copy()
        self.state.learn(facts)
        value = run() if self.state.is_live else None
        after, self.state = self.state, before
        return after, value
