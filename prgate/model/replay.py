"""What the gate would have said of changes that are already merged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from prgate.model.excerpt import Excerpt
from prgate.model.finding import Finding, Severity

FINDINGS_SHOWN = 20
"""Of each change, on the page."""


class Ruling(StrEnum):
    """The most severe thing said of a change, the most severe first."""

    BLOCK = "block"
    ERROR = "error"
    REVIEW = "review"
    WARN = "warn"
    PASS = "pass"


@dataclass(frozen=True)
class Merged:
    """One step of a branch's first-parent history: a merge, a squashed pull request or a direct push."""

    sha: str
    parent: str
    day: date
    message: str


@dataclass(frozen=True)
class Replayed:
    sha: str
    day: date
    title: str
    agents: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Those that no waiver in the policy settles."""
    errors: tuple[str, ...] = ()
    """Why the change could not be opened, or a check could not finish."""
    unexamined: tuple[str, ...] = ()
    reverted_by: str | None = None
    excerpts: Mapping[str, Excerpt] = field(default_factory=dict)
    """The diff around the findings that would have stood in the way, by their ids."""

    @property
    def ruling(self) -> Ruling:
        said = {finding.severity.value for finding in self.findings} | ({Ruling.ERROR.value} if self.errors else set())
        return next((ruling for ruling in Ruling if ruling.value in said), Ruling.PASS)

    @property
    def requirements(self) -> dict[str, Severity]:
        """Each that a finding cites, with its highest severity, the most severe first."""
        cited: dict[str, Severity] = {}
        for finding in sorted(self.findings, key=lambda finding: finding.severity.rank):
            cited.setdefault(finding.requirement, finding.severity)
        return cited


@dataclass(frozen=True)
class Replay:
    branch: str
    rulebook: str
    changes: tuple[Replayed, ...]
    """Newest first."""
    rules: Mapping[str, str]
    """What each requirement says, by its id."""
    not_replayed: tuple[str, ...]
    """The checks in force that history cannot feed, or that were left out."""
    is_cut_short: bool = False
    """Whether a shallow clone held fewer changes than were asked for."""
    repository: str = ""
    url: str | None = None
    """The repository's page, if a remote tells it."""
    is_everyone_accountable: bool = False
