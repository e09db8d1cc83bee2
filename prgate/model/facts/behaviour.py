"""What running the base beside the head, the head beside its mutants, and the head without each edit showed."""

from dataclasses import dataclass

from prgate.model.facts import Facts
from prgate.model.wording import code

CALL_RULE = "call"
"""The rule of a finding about a CallDifference."""

RAISES = "raises "
"""Starts an answer that is an exception."""


@dataclass(frozen=True)
class CallDifference:
    """The plainest call that one edit makes answer differently. Its finding, if any, has the same path and line."""

    path: str = ""
    line: int = 0
    """Of the edit, at head."""
    function: str = ""
    """The qualified name, such as "Cart.total", of the changed function that was called."""
    call: str = ""
    was: str = ""
    now: str = ""
    aspect: str = "result"
    """What differs: "result", a part such as "result.total", "output", or what the call alters: "cart.items"."""
    names: tuple[str, ...] = ()
    """A description that names any of these declares it: the function, and the constant that was edited."""
    callers: tuple[str, ...] = ()
    """The public functions through which it can be reached."""
    pinned_by: str = ""
    """A new test that fails when the edit is undone."""
    is_described: bool = False
    """Set at the review stage, where the description is known."""

    @property
    def sentence(self) -> str:
        call, was, now = code(self.call), code(self.was.removeprefix(RAISES)), code(self.now.removeprefix(RAISES))
        if self.aspect == "output":
            return f"{call} printed {was} and now prints {now}."
        if self.aspect.startswith(("result.", "result[")):
            return f"{code(self.call + self.aspect.removeprefix('result'))} was {was} and is {now}."
        if self.aspect != "result":
            return f"After {call}, {code(self.aspect)} was {was} and is {now}."
        if not self.was.startswith(RAISES) and not self.now.startswith(RAISES):
            return f"{call} was {was} and is {now}."
        before = "raised" if self.was.startswith(RAISES) else "gave"
        after = "raises" if self.now.startswith(RAISES) else "gives"
        return f"{call} {before} {was} and now {after} {now}."


@dataclass(frozen=True)
class ComparedFunction:
    path: str = ""
    line: int = 0
    name: str = ""
    calls: int = 0
    """How many calls were made on both sides."""
    differing: int = 0
    why_not: str = ""
    """Why there were none."""


@dataclass(frozen=True)
class PinnedValue:
    """What a new test expects of a call, and what the base gave."""

    path: str = ""
    line: int = 0
    """Of the changed function."""
    function: str = ""
    test: str = ""
    call: str = ""
    was: str = ""
    now: str = ""
    """Empty for an assertion that compares no two values. `call` is then its line, and `was` how it failed."""

    @property
    def sentence(self) -> str:
        test, call, was = code(self.test, 80), code(self.call), code(self.was.removeprefix(RAISES))
        if not self.now:
            return f"{test} gets past {call}; on the base it stopped there with {was}."
        verb = "raised" if self.was.startswith(RAISES) else "gave"
        return f"{test} expects {call} to be {code(self.now)}; the base {verb} {was}."


@dataclass(frozen=True)
class Differences(Facts):
    CHECK = "behaviour"

    differences: tuple[tuple[str, ...], ...] = ()
    """For each probe that answers differently, the names that would declare it, the most exact first."""
    calls: tuple[CallDifference, ...] = ()
    functions: tuple[ComparedFunction, ...] = ()
    pinned: tuple[PinnedValue, ...] = ()


@dataclass(frozen=True)
class MutatedLine:
    path: str = ""
    line: int = 0
    now: str = ""
    """The line as the mutant has it. Empty for a line that no test runs."""


@dataclass(frozen=True)
class Mutants(Facts):
    CHECK = "mutation"

    caught: int = 0
    survived: int = 0
    unreached: int = 0
    left_out: int = 0
    survivors: tuple[MutatedLine, ...] = ()
    uncovered: tuple[MutatedLine, ...] = ()


@dataclass(frozen=True)
class UndoneEdit:
    path: str = ""
    line: int = 0
    needed_by: str = ""
    """A new test that fails when the edit is undone. Empty if none does."""


@dataclass(frozen=True)
class UndoneEdits(Facts):
    CHECK = "unproven-edits"

    edits: tuple[UndoneEdit, ...] = ()
