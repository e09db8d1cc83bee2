"""What a description says, and what became of each statement. All text is plain, and the author's."""

from dataclasses import dataclass
from enum import StrEnum

from prgate.model.facts import Facts

CUT = "[the middle is left out]"
"""A line that stands in a long output for what was not kept."""


class ClaimState(StrEnum):
    CONFIRMED = "confirmed"
    CONTRADICTED = "contradicted"
    NOT_CHECKED = "not checked"


class EvidenceState(StrEnum):
    REPEATED = "repeated"
    CONTRADICTED = "contradicted"
    ONLY_SAID = "only said"


class OmissionKind(StrEnum):
    LOGIC = "changed logic"
    REMOVED_NAME = "removed public name"
    DEPENDENCY = "new dependency"
    EXPECTATION = "edited expectation"


@dataclass(frozen=True)
class Claim:
    sentence: str
    state: ClaimState = ClaimState.NOT_CHECKED
    fact: str = ""
    """A sentence: what confirms or contradicts it, or why it was not checked."""


@dataclass(frozen=True)
class Evidence:
    said: str
    """A command, a test's name or a sentence, with code between backticks."""
    state: EvidenceState = EvidenceState.ONLY_SAID
    reason: str = ""
    """A sentence: what prgate saw, or why it could not look."""
    quoted: str | None = None
    """The output that the author gives."""
    was: str | None = None
    """What the command printed on the base, if prgate ran it there."""
    now: str | None = None
    """What it printed on the head."""


@dataclass(frozen=True)
class Omission:
    """Something in the change that the description never mentions."""

    kind: OmissionKind
    name: str
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Claims(Facts):
    CHECK = "claims"

    claims: tuple[Claim, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    not_described: tuple[Omission, ...] = ()
    """The weightiest first. Information for the approver, and no finding."""


@dataclass(frozen=True)
class Output:
    status: int
    text: str


@dataclass(frozen=True)
class CommandRun:
    digest: str
    """Of the command as quoted. It outlasts the masking of a credential in the command's text."""
    head: Output | None = None
    base: Output | None = None
    obstacle: str | None = None
    """Why it has no outputs, worded to follow "It": "needs a network"."""
    is_repeatable: bool = True
    """False if two runs on the head printed different things."""


@dataclass(frozen=True)
class CommandRuns(Facts):
    CHECK = "quoted-commands"

    runs: tuple[CommandRun, ...] = ()
