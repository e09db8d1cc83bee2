"""Faults of a policy that loads, but is out of date or does not do what it says. The gate never reports them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from prgate.model.finding import Finding, Severity
from prgate.model.policy import Policy, Requirement
from prgate.model.trial import ExampleRun
from prgate.policy.document import Place
from prgate.policy.layers import Layer

# What agents are told and what checks do. A new owner or review date is no new version.
_VERSIONED_FIELDS = ("rule", "keep_working", "severity", "status", "locked", "applies_to", "enforced_by")

_CHECKS_WITHOUT_PATHS = ("size", "commits", "description", "ci", "rationale", "evidence")

CanBeWaived = Callable[[Finding, Policy], bool]


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    level: Literal["error", "warning"]
    message: str


@dataclass(frozen=True)
class _Written:
    """A list entry of a policy file."""

    layer: Layer
    place: Place
    record: Mapping[str, Any]

    def problem(self, key: str, message: str, is_error: bool = True) -> Problem:
        """What is wrong in someone else's rulebook cannot be fixed here, so it only warns."""
        document = self.layer.document
        level: Literal["error", "warning"] = "error" if is_error and self.layer.is_own else "warning"
        return Problem(document.name, document.line((*self.place, key)), level, message)


def _written(top: Layer, key: str) -> list[_Written]:
    return [
        _Written(layer, (key, index), record)
        for layer in top.lineage()
        for index, record in enumerate(layer.document.value.get(key, ()))
    ]


def overdue_reviews(top: Layer | None, policy: Policy, today: date) -> Iterator[Problem]:
    written = _written(top, "requirements") if top else []
    dated = {entry.record["id"]: entry for entry in written if "review_by" in entry.record}
    overdue = [
        requirement for requirement in policy.in_force if requirement.review_by and requirement.review_by < today
    ]
    for requirement in overdue:
        if entry := dated.get(requirement.id):
            who = f"ask {requirement.owner} to review it" if requirement.owner else "review it"
            message = f"{requirement.id} was due for review on {requirement.review_by}: {who}, then move review_by"
            yield entry.problem("review_by", message)
    if bundled := sum(requirement.id not in dated for requirement in overdue):
        yield Problem("", 0, "warning", f"{bundled} of the bundled requirements are past review: upgrade prgate")


def unenforced(top: Layer, policy: Policy) -> Iterator[Problem]:
    places = {entry.record["id"]: entry for entry in _written(top, "requirements")}
    for layer in top.lineage():
        places |= {id: _Written(layer, ("severity", id), {}) for id in layer.document.value.get("severity", ())}
    for requirement in policy.in_force:
        severity = policy.severity_of(requirement)
        if requirement.id in places and severity is not Severity.WARN and not requirement.enforced_by:
            message = f"{requirement.id} has severity {severity} but no check: add enforced_by, or make it warn"
            yield places[requirement.id].problem("severity", message)


def wrong_examples(top: Layer, policy: Policy, run: Callable[[Requirement], ExampleRun]) -> Iterator[Problem]:
    with_examples = {entry.record["id"]: entry for entry in _written(top, "requirements") if "examples" in entry.record}
    for requirement in (requirement for requirement in policy.requirements if requirement.id in with_examples):
        entry, result = with_examples[requirement.id], run(requirement)
        yield from (entry.problem("examples", f"{requirement.id}: {fault}") for fault in result.faults)
        if result.untried and requirement.enforced_by:
            message = f"the examples of {requirement.id} were not run, since {result.untried}"
            yield entry.problem("examples", message, is_error=False)


def unraised_versions(top: Layer, earlier: Layer) -> Iterator[Problem]:
    before = _own_requirements(earlier)
    for id, entry in _own_requirements(top).items():
        was, now = before.get(id, entry).record, entry.record
        changed = [field for field in _VERSIONED_FIELDS if was.get(field) != now.get(field)]
        version, new_version = was.get("version", 1), now.get("version", 1)
        if changed and new_version <= version:
            message = f"{id} has changed ({', '.join(changed)}) but its version has not risen: make it {version + 1}"
            yield entry.problem("version", message)
        elif new_version < version:
            yield entry.problem("version", f"the version of {id} has fallen from {version} to {new_version}")


def _own_requirements(top: Layer) -> dict[str, _Written]:
    """Each at the last place that writes it, with the fields from all of them."""
    merged: dict[str, _Written] = {}
    for entry in _written(top, "requirements"):
        if entry.layer.is_own:
            id = entry.record["id"]
            merged[id] = replace(entry, record={**merged.get(id, entry).record, **entry.record})
    return merged


def idle_waivers(top: Layer, policy: Policy, today: date, can_be_waived: CanBeWaived) -> Iterator[Problem]:
    for entry in _written(top, "waivers"):
        requirement = policy.requirement(entry.record["requirement"])
        assert requirement
        waiver = f"the waiver of {requirement.id}"
        findings = [
            Finding("", check=options["check"], requirement=requirement.id) for options in requirement.enforced_by
        ]
        if date.fromisoformat(entry.record["expires"]) < today:
            message = f"{waiver} expired on {entry.record['expires']}: remove or renew it"
            yield entry.problem("expires", message, is_error=False)
        elif not findings or requirement not in policy.in_force:
            why = "the requirement is not in force" if findings else "the requirement has no check"
            yield entry.problem("requirement", f"{waiver} does nothing: {why}", is_error=False)
        elif not any(can_be_waived(finding, policy) for finding in findings):
            why = "the requirement is locked" if requirement.locked else "an owner or an approval cannot be waived"
            yield entry.problem("requirement", f"{waiver} cannot work: {why}")
        elif "paths" in entry.record and all(finding.check in _CHECKS_WITHOUT_PATHS for finding in findings):
            yield entry.problem("paths", f"{waiver} cannot work: its findings have no path, so leave out paths")
