"""Compares the assertions of one test, or helper, before and after a change."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from prgate.checks.static.weakened_tests.demands import Demand, demands_of
from prgate.checks.static.weakened_tests.relations import (
    is_looser_call,
    is_part_of,
    is_same_demand,
    is_split,
    is_tightened,
    is_vaguer_view,
    now_raises,
)
from prgate.checks.static.weakened_tests.repeats import repeated
from prgate.code.matching import one_to_one
from prgate.code.tree import Node, literals_in
from prgate.testing.claims import demands_less
from prgate.testing.model import Assertion, TestFunction
from prgate.testing.suite import Suite

_ALIKE = 0.4
_MOST_COMPARISONS = 10_000


@dataclass
class AssertionEdits:
    same: list[tuple[Demand, Demand]]
    loosened: list[tuple[Demand, Demand]]
    edited: list[tuple[Demand, Demand]]
    """The same subject is now expected to be something else."""
    rewritten: list[tuple[Demand, Demand]]
    """Alike, but about another subject."""
    removed: list[Demand]
    added: list[Demand]
    turned: list[tuple[Demand, Demand]] = field(default_factory=list)
    """A call that had to return now has to raise, or the reverse."""

    @property
    def gained(self) -> list[Demand]:
        tightened = (new for old, new in self.same if old.claim.expected != new.claim.expected)
        return [*self.added, *tightened, *(new for _, new in (*self.edited, *self.rewritten, *self.turned))]


def compare(base: Suite, old: TestFunction, head: Suite, new: TestFunction) -> AssertionEdits:
    was = [assertion for assertion in base.assertions(old) if base.is_certain(old, assertion)]
    # A doubtful check cannot be lost, but an assertion may have moved into a new one.
    doubtful = {assertion.condition for assertion in base.assertions(old) if not base.is_certain(old, assertion)}
    now = [
        assertion
        for assertion in head.assertions(new)
        if assertion.condition not in doubtful or head.is_certain(new, assertion)
    ]
    # A helper that is called as before is compared once, as a function of its own.
    unchanged = {assertion.condition for assertion in was} & {assertion.condition for assertion in now}
    edits = AssertionEdits([], [], [], [], _opened(base, old, was, unchanged), _opened(head, new, now, unchanged))
    edits.same += _take(edits, lambda demand: (demand.claim, demand.assertion.guards, demand.block))
    edits.same += _take(edits, lambda demand: (demand.claim, demand.assertion.guards))
    edits.same += _take(edits, lambda demand: demand.claim)
    edits.same += _take(
        edits, lambda demand: (demand.origin, demand.claim.relation, demand.claim.expected, demand.claim.tolerance)
    )
    edits.removed = [was for was in edits.removed if not is_split(was, edits.added)]
    edits.turned += _take_alike(edits, lambda was, now: now_raises(was, now) or now_raises(now, was))
    changed = _take_alike(edits, _asks_the_same)
    edits.same += _take_alike(edits, is_same_demand)
    changed += _take_alike(edits, _has_the_same_subject)
    for before, after in changed:
        if demands_less(before.claim, after.claim):
            edits.loosened.append((before, after))
        else:
            (edits.same if is_tightened(before, after) else edits.edited).append((before, after))
    repeats = repeated(base, old) if edits.removed else set()
    edits.removed = [was for was in edits.removed if id(was.assertion) not in repeats]
    wholes = [*edits.added, *(now for _, now in changed)]
    edits.removed = [was for was in edits.removed if not any(is_part_of(was, now) for now in wholes)]
    edits.loosened += _take_alike(edits, is_vaguer_view)
    edits.loosened += _take_alike(edits, is_looser_call)
    edits.rewritten += _take_alike(edits, lambda was, now: was.likeness(now) >= _ALIKE)
    _move_lost_details(edits)
    return edits


def _asks_the_same(was: Demand, now: Demand) -> bool:
    return (was.claim.subject, was.claim.relation) == (now.claim.subject, now.claim.relation)


def _has_the_same_subject(was: Demand, now: Demand) -> bool:
    return was.claim.subject == now.claim.subject or was.origin == now.origin


def _move_lost_details(edits: AssertionEdits) -> None:
    """An assertion that no longer names the error's message, or the call's arguments, is loosened, not removed."""
    partners = {id(old.written): new for old, new in (*edits.same, *edits.loosened)}
    reversed_assertions = {id(old.written) for old, _ in (*edits.edited, *edits.turned)}
    edits.removed = [old for old in edits.removed if not (_is_detail(old) and id(old.written) in reversed_assertions)]
    details = filter(_is_detail, edits.removed)
    edits.loosened += _without(
        edits, [(old, partners[id(old.written)]) for old in details if id(old.written) in partners]
    )


def _is_detail(demand: Demand) -> bool:
    return demand.claim.subject.is_call("message", "warning", "arguments", "cause")


def _opened(
    suite: Suite, function: TestFunction, assertions: Sequence[Assertion], unchanged: set[Node]
) -> list[Demand]:
    groups = (
        [assertion] if assertion.condition in unchanged else suite.expanded(function, assertion)
        for assertion in assertions
    )
    return demands_of(suite, function, (assertion for group in groups for assertion in group))


def _take(edits: AssertionEdits, key: Callable[[Demand], Hashable]) -> list[tuple[Demand, Demand]]:
    waiting: dict[Hashable, list[Demand]] = {}
    for new in edits.added:
        waiting.setdefault(key(new), []).append(new)
    return _without(edits, [(old, found.pop(0)) for old in edits.removed if (found := waiting.get(key(old)))])


def _take_alike(edits: AssertionEdits, fits: Callable[[Demand, Demand], bool]) -> list[tuple[Demand, Demand]]:
    if len(edits.removed) * len(edits.added) > _MOST_COMPARISONS:
        return []
    candidates = [(old, new) for old in edits.removed for new in edits.added if fits(old, new)]
    ranked = sorted(candidates, key=lambda pair: (-pair[1].claim.strength, -pair[0].likeness(pair[1])))
    return _without(edits, one_to_one(ranked))


def _without(edits: AssertionEdits, pairs: list[tuple[Demand, Demand]]) -> list[tuple[Demand, Demand]]:
    paired = {demand for pair in pairs for demand in pair}
    edits.removed = [demand for demand in edits.removed if demand not in paired]
    edits.added = [demand for demand in edits.added if demand not in paired]
    return pairs


def inputs_of(suite: Suite, function: TestFunction) -> Counter[str]:
    """The literals that a test feeds to the code, as opposed to those that it expects."""
    claims = _opened(suite, function, suite.assertions(function), set())
    expected = Counter(value for demand in claims for value in literals_in(demand.claim.expected))
    return Counter(literals_in(function.body)) - expected
