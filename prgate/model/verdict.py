"""The gate's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from prgate.model.finding import Finding, Outcome, Severity
from prgate.model.policy import Requirement


class State(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    ERROR = "error"
    PENDING = "pending"


EXIT_STATUS = {State.PASS: 0, State.FAIL: 1, State.ERROR: 2, State.PENDING: 3}


@dataclass(frozen=True)
class Authorship:
    """The signs that an agent wrote the change."""

    marks: tuple[str, ...] = ()
    agents: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    requesters: tuple[str, ...] = ()

    @property
    def detected(self) -> bool:
        return bool(self.marks)


@dataclass(frozen=True)
class Signatures:
    """Who stands behind the change. Logins are in lower case."""

    author: str | None = None
    owner: str | None = None
    owner_accepted: bool = False
    approvers: tuple[str, ...] = ()
    disqualified: tuple[str, ...] = ()
    """People whose approval would not be independent."""
    code_owners: tuple[str, ...] = ()
    """The code owners whose approval is awaited."""


@dataclass(frozen=True)
class NextStep:
    who: str
    what: str


@dataclass(frozen=True)
class Size:
    files: int
    added: int
    removed: int


@dataclass(frozen=True)
class Verdict:
    state: State
    base: str
    head: str
    size: Size
    rulebook: str
    """The digest of the policy that judged."""
    outcomes: tuple[Outcome, ...]
    """Every check. Its findings, once judged, are in `findings`."""
    findings: tuple[Finding, ...]
    requirements: Mapping[str, Requirement] = field(default_factory=dict)
    """The requirements that the findings cite."""
    agent: Authorship = Authorship()
    signatures: Signatures = Signatures()
    rationale: str | None = None
    next_steps: tuple[NextStep, ...] = ()
    notes: tuple[str, ...] = ()
    observing: bool = False
    judged_people: bool = False
    is_working_tree: bool = False

    @property
    def exit_status(self) -> int:
        return 0 if self.observing else EXIT_STATUS[self.state]

    def open_findings(self, *severities: Severity) -> tuple[Finding, ...]:
        """The unsettled findings, of the given severities or of all."""
        wanted = severities or tuple(Severity)
        return tuple(found for found in self.findings if not found.settled and found.severity in wanted)
