"""The gate's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from prgate.model.excerpt import Excerpt
from prgate.model.facts.claims import Claims
from prgate.model.finding import Finding, Outcome, Severity
from prgate.model.map import ChangeMap
from prgate.model.policy import Requirement


class State(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    ERROR = "error"
    PENDING = "pending"


EXIT_STATUS = {State.PASS: 0, State.FAIL: 1, State.ERROR: 2, State.PENDING: 3}

NOT_SET_UP = "the policy does not set it up"
"""The reason of a dynamic check that a pull request's policy never asks for. Recorded verdicts hold these words."""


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
class Acceptance:
    """One act by which a named owner took the change on."""

    login: str
    how: str
    """"command", "review", or "author" for one who named themselves."""
    at: datetime | None = None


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
    acceptances: tuple[Acceptance, ...] = ()
    changes_requested_by: tuple[str, ...] = ()
    """The reviewers whose request for changes the author has yet to answer."""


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
    changes: ChangeMap | None = None
    """None where no map was asked for, or none could be drawn."""
    claims: Claims | None = None
    url: str | None = None
    """The pull request's page."""
    diff: tuple[Excerpt, ...] = ()
    """Only where a page will show it."""

    @property
    def exit_status(self) -> int:
        return 0 if self.observing else EXIT_STATUS[self.state]

    def open_findings(self, *severities: Severity) -> tuple[Finding, ...]:
        """The unsettled findings, of the given severities or of all."""
        wanted = severities or tuple(Severity)
        return tuple(found for found in self.findings if not found.settled and found.severity in wanted)
