"""The rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from prgate.model.finding import Severity

Files = Mapping[str, str | None]


@dataclass(frozen=True)
class AppliesTo:
    paths: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    frameworks: tuple[str, ...] = ()
    always: bool = False


@dataclass(frozen=True)
class References:
    cwe: tuple[int, ...] = ()
    asvs: tuple[str, ...] = ()
    owasp: tuple[str, ...] = ()


@dataclass(frozen=True)
class Examples:
    """Changes to the files in `base`, by path. None deletes a file."""

    wrong: Files
    right: Files
    base: Files = field(default_factory=dict)


@dataclass(frozen=True)
class Requirement:
    id: str
    rule: str
    severity: Severity = Severity.BLOCK
    version: int = 1
    status: Literal["draft", "active", "retired"] = "active"
    owner: str | None = None
    review_by: date | None = None
    locked: bool = False
    applies_to: AppliesTo = AppliesTo()
    keep_working: str | None = None
    why: str | None = None
    references: References = References()
    examples: Examples | None = None
    enforced_by: tuple[Mapping[str, Any], ...] = ()
    source: str = ""
    """The policy file that defines it; empty for a bundled requirement."""


@dataclass(frozen=True)
class Enforcement:
    """One entry of a requirement's `enforced_by`."""

    requirement: str
    options: Mapping[str, Any]


@dataclass(frozen=True)
class Waiver:
    requirement: str
    reason: str
    expires: date
    paths: tuple[str, ...] = ()


@dataclass(frozen=True)
class Policy:
    mode: Literal["enforce", "observe"]
    accountability: Literal["agents", "everyone"]
    approvals: int
    solo: bool
    requirements: tuple[Requirement, ...]
    severity: Mapping[str, Literal["block", "review", "warn", "off"]]
    waivers: tuple[Waiver, ...]
    settings: Mapping[str, Any]
    """Every other top-level key, as policies/schema/ describes it."""
    files: tuple[str, ...]
    """The repository's files that the policy refers to."""
    digest: str
    source: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def in_force(self) -> tuple[Requirement, ...]:
        active = (requirement for requirement in self.requirements if requirement.status == "active")
        return tuple(requirement for requirement in active if self.severity.get(requirement.id) != "off")

    def requirement(self, id: str) -> Requirement | None:
        return next((requirement for requirement in self.requirements if requirement.id == id), None)

    def severity_of(self, requirement: Requirement) -> Severity:
        override = self.severity.get(requirement.id, "off")
        return requirement.severity if override == "off" else Severity(override)

    def enforcements(self, check: str) -> tuple[Enforcement, ...]:
        return tuple(
            Enforcement(requirement.id, options)
            for requirement in self.in_force
            for options in requirement.enforced_by
            if options["check"] == check
        )
