"""The order in which a change's entries are best read. docs/review.md explains it to users."""

from collections.abc import Collection, Iterable
from enum import IntEnum, auto

from prgate.model.finding import Severity
from prgate.model.map import EditKind, MapEntry, ObservationKind, Reason

_SENSITIVE = frozenset(Reason) - {Reason.PUBLIC, Reason.MANY_CALLERS, Reason.NOT_DESCRIBED, Reason.UNTESTED}


class Group(IntEnum):
    """An entry is in the first that fits it."""

    BLOCKED = auto()
    NEEDS_APPROVAL = auto()
    SAFEGUARDS = auto()
    SENSITIVE = auto()
    EXPOSED = auto()
    LOGIC = auto()
    DECLARATIONS = auto()
    REPEATS = auto()


def in_reading_order(entries: Iterable[MapEntry]) -> tuple[MapEntry, ...]:
    """By group. Within one, more changed decisions come first, and then more changed lines."""
    by_size = sorted(entries, key=lambda entry: (-entry.branches, -entry.lines, entry.path, entry.line))
    groups: dict[str, Group] = {}
    # A requirement that is broken in many places lifts only one, or it would crowd out all else.
    cited: set[tuple[str, Severity]] = set()
    for entry in sorted(by_size, key=_group_by_itself):
        own = {(finding.requirement, finding.severity) for finding in entry.findings}
        groups[entry.id] = _group(entry, {severity for _, severity in own - cited})
        cited |= own
    return tuple(sorted(by_size, key=lambda entry: groups[entry.id]))


def _group(entry: MapEntry, severities: Collection[Severity]) -> Group:
    if Severity.BLOCK in severities:
        return Group.BLOCKED
    if Severity.REVIEW in severities or entry.observed(ObservationKind.DIFFERS):
        return Group.NEEDS_APPROVAL
    return _group_by_itself(entry)


def _group_by_itself(entry: MapEntry) -> Group:
    if entry.same_edit_as:
        return Group.REPEATS
    if Reason.SAFEGUARD in entry.reasons and entry.lines:
        return Group.SAFEGUARDS
    if _SENSITIVE.intersection(entry.reasons) or entry.routes:
        return Group.SENSITIVE
    if _is_exposed(entry):
        return Group.EXPOSED
    is_logic = entry.branches or (entry.kind == "function" and entry.lines and entry.edit is not EditKind.REMOVED)
    return Group.LOGIC if is_logic else Group.DECLARATIONS


def _is_exposed(entry: MapEntry) -> bool:
    """Much depends on it, or nothing vouches for it."""
    if Reason.MANY_CALLERS in entry.reasons or entry.observed(ObservationKind.SURVIVED, ObservationKind.UNCOVERED):
        return True
    if Reason.PUBLIC in entry.reasons and entry.edit is EditKind.RENAMED:
        return True
    return bool(entry.branches) and not {Reason.UNTESTED, Reason.NOT_DESCRIBED}.isdisjoint(entry.reasons)
