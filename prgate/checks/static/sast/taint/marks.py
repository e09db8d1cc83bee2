"""What tests and cleaning steps have ruled out of a piece of data.

A mark is text that the data cannot hold (`..`, `'`), a property (`absolute`, `host`), the kind of sink that it was
cleaned for (`sql`), or a label that only records a step. policies/taint.yml says which marks each kind of sink needs.
"""

from collections.abc import Iterable, Mapping

Marks = frozenset[str]
Access = tuple[str, ...]
"""Names a piece of data: where it enters, then each key or operation that takes a part of it."""
Facts = Mapping[Access, Marks]
"""What holds for an access holds for all its parts."""

ALL = "all"
UNCLEAR = "unclear"
TEXT = "text"
"""It is a string, and so no object with operators."""
STEP = "step "
"""Starts the label of a test or a cleaning step."""
USE = "use "
"""Starts the label of a condition on an unknown call, which may or may not be meant as a test."""

NONE: Marks = frozenset()
SAFE: Marks = frozenset({ALL})
NO_FACTS: Facts = {}

HOST, TYPE, COMMON_PATH, COMMON_PREFIX = "<host>", "<type>", "<common path>", "<common prefix>"
INCONCLUSIVE = "<inconclusive>"
_PROVEN_BY_VIEW = {
    HOST: "host",
    COMMON_PATH: "path",
    COMMON_PREFIX: "sibling",
    "<scheme>": UNCLEAR,
    INCONCLUSIVE: UNCLEAR,
}
"""When this view of some data is one of a known set, the data itself has the mark."""


def labels(marks: Marks, *starts: str) -> Marks:
    return frozenset(mark for mark in marks if mark.startswith(starts))


def ruled_out(marks: Marks) -> Marks:
    return marks - labels(marks, STEP, USE) - {TEXT}


def common(first: Marks, second: Marks) -> Marks:
    """What holds whichever of two ways the data came."""
    if first == second or ALL in second:
        return first
    if ALL in first:
        return second
    shared = first & second
    is_guarded_both_ways = not ruled_out(shared) and ruled_out(first) and ruled_out(second)
    return shared | {UNCLEAR} if is_guarded_both_ways else shared


def facts_about(accesses: Iterable[Access], marks: Marks) -> Facts:
    """A test of a view, such as a URL's host, also says something of the whole."""
    if not marks:
        return NO_FACTS
    facts: dict[Access, Marks] = {}
    for access in accesses:
        facts[access] = facts.get(access, NONE) | marks
        if proven := _PROVEN_BY_VIEW.get(access[-1]):
            passed_on = labels(marks, STEP, USE) | (marks & {UNCLEAR, "address"})
            whole = passed_on | {proven, f"{STEP}passed {access[-1]}"} if ALL in marks else passed_on
            facts[access[:-1]] = facts.get(access[:-1], NONE) | whole
    return facts


def both(first: Facts | None, second: Facts | None) -> Facts | None:
    """None stands for an outcome that cannot happen."""
    if first is None or second is None:
        return None
    if not first or not second:
        return first or second
    return {**first, **{access: first.get(access, NONE) | marks for access, marks in second.items()}}


def either(first: Facts | None, second: Facts | None) -> Facts | None:
    if first is None or second is None:
        return second if first is None else first
    if first is second:
        return first
    shared = ((access, common(marks, second[access])) for access, marks in first.items() if access in second)
    return {access: marks for access, marks in shared if marks}


def for_all_items(facts: Facts | None) -> Facts:
    """Once every item has passed a test, the collection has."""
    passed = facts or NO_FACTS
    whole = {access[:-1]: marks for access, marks in passed.items() if access[-1].startswith("[")}
    return both(passed, whole) or NO_FACTS


def known_of(access: Access, facts: Facts) -> Marks:
    marks = NONE
    for length in range(1, len(access) + 1):
        marks |= facts.get(access[:length], NONE)
    return marks
