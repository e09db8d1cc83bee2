"""Tells a difference in behaviour from noise, from a private matter, and from two ways of choking on bad input."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prgate.checks.dynamic.behaviour.calls.records import Answer, PlannedCall
from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.checks.dynamic.behaviour.noise import ABSENT, Shift, compare

_LONGEST_WHOLE = 60
_MOST_CHARACTERS_READ = 200
# Each as a number of characters to read.
_EFFORT_OF_A_STEP = 40
_EFFORTS = {
    "through a caller": 20,
    "needs its test": 30,
    "may be ill-typed": 30,
    "not the result": 40,
    "fails either way": 80,
    "never ends": 100,
}


@dataclass(frozen=True, eq=False)
class AnswerDifference:
    call: PlannedCall
    shift: Shift
    base: Answer
    head: Answer
    is_noisy: bool
    """Some part of the answer varies by itself."""

    @property
    def kind(self) -> tuple[Callee, str]:
        """The function, and the part of its answer."""
        return self.call.target, self.shift.field

    def is_undone_in(self, answer: Answer) -> bool:
        is_alike = answer.failure == self.base.failure or self.shift.field == "result"
        return is_alike and self.shift.is_undone_in(answer.flat)

    @property
    def shown(self) -> tuple[str, str, str]:
        """What differs, as it was and as it is. A short result is clearer whole than by its parts."""
        was, now = (answer.whole or answer.fields["result"] for answer in (self.base, self.head))
        is_short = max(len(was), len(now)) <= _LONGEST_WHOLE and self.shift.field.startswith("result")
        if (is_short or self.shift.field == "result") and was != now and not self.is_noisy:
            return "result", was, now
        return self.shift.field, self.shift.expected.value, self.shift.now

    @property
    def effort(self) -> int:
        """Roughly how much a reader must take in to see it. The least makes the plainest example."""
        call = self.call
        aspect, was, now = self.shown
        burdens = {
            "through a caller": not call.target.is_changed,
            "needs its test": call.needs_test,
            "may be ill-typed": call.is_doubtful,
            "not the result": aspect != "result",
            "fails either way": self.base.failure and self.head.failure,
            "never ends": self.base.is_endless or self.head.is_endless,
        }
        reading = len(call.text) + min(len(was) + len(now), _MOST_CHARACTERS_READ) // 2
        return reading + _EFFORT_OF_A_STEP * call.steps + sum(_EFFORTS[name] for name in burdens if burdens[name])


def is_comparable(call: PlannedCall, base: Answer, head: Answer) -> bool:
    """A varied call may be one that nobody would make. How the code then breaks down is no behaviour."""
    failures = {base.failure, head.failure}
    if call.is_recorded:
        return not failures <= {"endless", "exit"}
    if call.is_doubtful and "type" in failures:
        return False
    is_breakdown = failures.isdisjoint({"", "chosen"})
    return not is_breakdown or (failures == {"crash"} and base.fields["result"] == head.fields["result"])


def differences(call: PlannedCall, base: Sequence[Answer], head: Sequence[Answer]) -> Iterator[AnswerDifference]:
    if head[0] in base or not is_comparable(call, base[0], head[0]) or _is_another_call(base, head):
        return
    shifts, noisy = compare([answer.flat for answer in base], [answer.flat for answer in head])
    has_failed = bool(base[0].failure or head[0].failure)
    # Beside an exception, the parts that only a result has say nothing more.
    shifts = [shift for shift in shifts if has_failed and shift.field == "result"] or shifts
    visible = [shift for shift in shifts if _is_visible(shift, base[0], head[0])]
    yield from (AnswerDifference(call, shift, base[0], head[0], bool(noisy)) for shift in visible)


def _is_another_call(base: Sequence[Answer], head: Sequence[Answer]) -> bool:
    """Its objects were in another state to begin with. One answer of the base cannot tell that from noise."""
    shifts, _ = compare([answer.given for answer in base], [answer.given for answer in head])
    public = (shift for shift in shifts if not _is_private(shift.field))
    return len(base) > 1 and any(ABSENT not in (shift.expected.value, shift.now) for shift in public)


def _is_visible(shift: Shift, base: Answer, head: Answer) -> bool:
    name, was, now = shift.field, shift.expected.value, shift.now
    # A part of an argument that differed before the call is not this call's doing.
    if base.given.get(name, "") != head.given.get(name, ""):
        return False
    if _is_private(name):
        return ABSENT not in (was, now) and _type_of(was) == _type_of(now)
    return was != ABSENT or not _is_in_a_new_attribute(name, base)


def _is_private(name: str) -> bool:
    return "._" in name


def _is_in_a_new_attribute(name: str, base: Answer) -> bool:
    attribute = name.partition("[")[0]
    return "." in attribute and attribute not in base.flat


def _type_of(text: str) -> str:
    if text in ("True", "False") or re.match(r"-?\d", text):
        return "scalar"
    return re.split(r"""[(\["'{]""", text)[0] or text[:1]
