"""What checks report."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

MASK = "[redacted]"
"""Stands for a secret in whatever is shown or stored."""


class Severity(StrEnum):
    BLOCK = "block"
    REVIEW = "review"
    WARN = "warn"

    @property
    def rank(self) -> int:
        """0 for the most severe, so that sorting puts it first."""
        return list(Severity).index(self)


class Stage(StrEnum):
    STATIC = "static"
    DYNAMIC = "dynamic"
    REVIEW = "review"


class Status(StrEnum):
    RAN = "ran"
    NOT_APPLICABLE = "not_applicable"
    NOT_REQUESTED = "not_requested"
    NOT_RUN = "not_run"
    ERROR = "error"


@dataclass(frozen=True)
class Step:
    """One place on the way from a cause to a finding."""

    path: str
    line: int
    note: str


@dataclass(frozen=True)
class Comparison:
    """A row of a "was / now" table."""

    label: str
    was: str
    now: str


@dataclass(frozen=True)
class Settlement:
    how: str
    """"waived" or "approved"."""
    by: str
    reason: str


@dataclass(frozen=True)
class Finding:
    """All text is plain. Reports escape it, and show what stands between backticks as code."""

    message: str
    severity: Severity = Severity.BLOCK
    """The most that the check's certainty allows. The requirement's severity caps it."""
    rule: str = ""
    """The kind of finding, by which a requirement claims it."""
    path: str | None = None
    line: int | None = None
    source: str | None = None
    """The flagged line, to be shown."""
    fix: str = ""
    """What to do. Left empty, the requirement's rule is shown."""
    identity: str = ""
    """What the id is made from, free of line numbers. Left empty: the source line, or else the message."""
    other_paths: tuple[str, ...] = ()
    """More files that cause this one finding. A waiver by path must cover them all."""
    cwe: tuple[int, ...] = ()
    trace: tuple[Step, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    output: str | None = None
    """A program's output, to be shown as a block."""
    waiting_for: str | None = None
    """Who or what must act, for a finding that the author cannot fix and no approval settles."""
    requirement: str = ""
    """Set by a check that ran one requirement's options; otherwise by the engine, like all below."""
    check: str = ""
    id: str = ""
    former_id: str = ""
    """Another id that a release gave it, which a waiver may hold."""
    settled: Settlement | None = None

    @property
    def awaits_approval(self) -> bool:
        """The findings of these three checks clear only when their own condition is met."""
        is_about_code = self.check not in ("owner", "approval", "ci") and not self.waiting_for
        return self.severity is Severity.REVIEW and is_about_code and not self.settled


@dataclass(frozen=True)
class Unexamined:
    path: str
    reason: str


@dataclass(frozen=True)
class Result:
    """What one check observed."""

    findings: tuple[Finding, ...] = ()
    unexamined: tuple[Unexamined, ...] = ()
    proven: tuple[str, ...] = ()
    """Sentences for the reviewer about what was shown to hold."""
    notes: tuple[str, ...] = ()
    """Caveats that the reviewer must see, such as a fallback."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """JSON data for the review stage."""
    status: Status = Status.RAN
    reason: str | None = None


def not_applicable(reason: str) -> Result:
    return Result(status=Status.NOT_APPLICABLE, reason=reason)


def not_requested(reason: str) -> Result:
    return Result(status=Status.NOT_REQUESTED, reason=reason)


@dataclass(frozen=True)
class Outcome:
    check: str
    stage: Stage
    result: Result
