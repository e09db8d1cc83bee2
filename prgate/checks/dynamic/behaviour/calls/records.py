"""What is asked of the code in the sandbox, and what it answers, whichever language it is in."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, Protocol

import msgspec

from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.checks.dynamic.behaviour.calls.values import FALSE, NULL, PlainValue, written
from prgate.run.copy import Copy
from prgate.run.installation import Side

Text = Annotated[str, msgspec.Meta(max_length=2000)]
"""The sandbox cuts what it reports. A line with more is not its own, and is dropped."""

_ELIDED = PlainValue("live", "…")


@dataclass(frozen=True)
class Answer:
    fields: Mapping[Text, Text]
    """The "result", its parts, and the "output"."""
    state: Mapping[Text, Text] = field(default_factory=dict)
    """The arguments afterwards, part by part."""
    before: Mapping[Text, Text] = field(default_factory=dict)
    """The parts of them that the call altered, as they were."""
    whole: Text = ""
    """A result that has parts, in one piece."""
    failure: Literal["", "chosen", "type", "crash", "endless", "exit"] = ""
    """An exception is "chosen" if the project raised it, "type" if it is a TypeError or its like, or else a "crash"."""

    def __post_init__(self) -> None:
        if "result" not in self.fields:
            raise ValueError("an answer has a result")

    @property
    def flat(self) -> dict[str, str]:
        return {**self.state, **self.fields}

    @property
    def given(self) -> dict[str, str]:
        """The arguments as they were before the call."""
        return {**self.state, **self.before}

    @property
    def is_endless(self) -> bool:
        return self.failure == "endless"


@dataclass(frozen=True)
class CallEvent:
    """A line of the report that the sandbox writes. A "site" is a call that a test made."""

    event: str
    id: str = ""
    detail: Text = ""
    answer: Answer | None = None
    function: int = 0
    call: PlainValue | None = None
    test: Text = ""
    lines: tuple[int, ...] = ()
    seconds: Annotated[float, msgspec.Meta(ge=0)] = 0
    passed: int = 0
    left_out: int = 0

    def __post_init__(self) -> None:
        if self.call and not self.call.is_sound():
            raise ValueError("the call cannot be made")


@dataclass(frozen=True, eq=False)
class PlannedCall:
    target: Callee
    arguments: PlainValue
    site: CallEvent | None = None
    """The test's call that it is, or comes from. None for one that was made up."""
    needs_test: bool = False
    """It can be made only inside that test, which has its objects or its patches."""
    steps: int = 0
    """How many variations lie between it and the call that it comes from."""
    is_doubtful: bool = False
    """Its arguments may be of types that the function was never meant for."""
    guess: PlainValue | None = None
    """The made-up call that it is, or comes from."""

    @property
    def is_recorded(self) -> bool:
        return bool(self.site) and not self.steps

    @cached_property
    def id(self) -> str:
        if self.site and not self.steps:
            return self.site.id
        context = self.site.id if self.site and self.needs_test else ""
        return hashlib.sha256(ascii((self.target.base, context, self.arguments)).encode()).hexdigest()[:16]

    @cached_property
    def text(self) -> str:
        return self._written(self.arguments)

    def shortened(self, most: int) -> str:
        """Without arguments that are as the test gave them: those that say least, and then the longest."""
        arguments = self.arguments
        given = self.site.call.parts if self.site and self.site.call else ()
        first = 1 if self.target.has_receiver else 0
        parts = list(enumerate(arguments.parts))[first:]
        parts.sort(key=lambda pair: (pair[1] not in (NULL, FALSE), -len(written(pair[1], self.target.is_python))))
        text = self.text
        for index, part in parts:
            if len(text) > most and part in given:
                arguments = arguments.with_part(index, _ELIDED)
                text = re.sub(r"(?:\w+=)?…(?:, (?:\w+=)?…)*", "…", self._written(arguments))
        return text

    def _written(self, arguments: PlainValue) -> str:
        target, name = self.target, self.target.head.name
        if target.has_receiver and arguments.parts:
            receiver, arguments = arguments.parts[0], arguments.with_parts(arguments.parts[1:])
            method = "" if receiver.kind == "blank" else f".{name.rpartition('.')[2]}"
            name = written(receiver, target.is_python) + method
        return name if target.is_property else name + written(arguments, target.is_python)

    def as_json(self) -> object:
        return msgspec.to_builtins(self.arguments)


@dataclass(frozen=True)
class Rounds:
    seeds: tuple[int, ...]
    """Every call is made once for each. Unless they are made one by one, tests run only for the first."""
    cpu_seconds: float
    """After which a call is taken never to finish."""
    is_one_by_one: bool = False
    """No call shares a process with another."""


class Caller(Protocol):
    """One for each language."""

    def survey(self, copy: Copy, files: Sequence[str], first: Sequence[str], seconds: float) -> list[CallEvent]:
        """Runs the base's tests in these files, if it can starting with the `first`, each given as "path::name"."""

    def make(
        self, copy: Copy, side: Side, calls: Sequence[PlannedCall], rounds: Rounds, seconds: float
    ) -> list[CallEvent]: ...
