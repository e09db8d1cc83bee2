"""Compares the assertions of one test, or helper, before and after a change."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from prgate.checks.static.weakened_tests.relations import (
    is_part_of,
    is_same_demand,
    is_split,
    is_tightened,
    is_vaguer_view,
    now_raises,
)
from prgate.checks.static.weakened_tests.repeats import repeated
from prgate.checks.static.weakened_tests.stated import Stated, stated
from prgate.code.tree import Node, literals_in
from prgate.testing.claims import demands_less
from prgate.testing.model import Assertion, TestFunction
from prgate.testing.suite import Suite

_ALIKE = 0.4
_MOST_COMPARISONS = 10_000


@dataclass
class Edits:
    same: list[tuple[Stated, Stated]]
    loosened: list[tuple[Stated, Stated]]
    edited: list[tuple[Stated, Stated]]
    """The same subject is now expected to be something else."""
    rewritten: list[tuple[Stated, Stated]]
    """Alike, but about another subject."""
    removed: list[Stated]
    added: list[Stated]
    turned: list[tuple[Stated, Stated]] = field(default_factory=list)
    """A call that had to return now has to raise, or the reverse."""

    @property
    def gained(self) -> list[Stated]:
        tightened = (new for old, new in self.same if old.claim.expected != new.claim.expected)
        return [*self.added, *tightened, *(new for _, new in (*self.edited, *self.rewritten, *self.turned))]


def compare(base: Suite, old: TestFunction, head: Suite, new: TestFunction) -> Edits:
    was = [one for one in base.assertions(old) if base.is_certain(old, one)]
    # A doubtful check cannot be lost, but an assertion may have moved into a new one.
    doubtful = {one.condition for one in base.assertions(old) if not base.is_certain(old, one)}
    now = [one for one in head.assertions(new) if one.condition not in doubtful or head.is_certain(new, one)]
    # A helper that is called as before is compared once, as a function of its own.
    unchanged = {one.condition for one in was} & {one.condition for one in now}
    edits = Edits([], [], [], [], _opened(base, old, was, unchanged), _opened(head, new, now, unchanged))
    edits.same += _take(edits, lambda one: (one.claim, one.assertion.guards, one.block))
    edits.same += _take(edits, lambda one: (one.claim, one.assertion.guards))
    edits.same += _take(edits, lambda one: one.claim)
    edits.same += _take(edits, lambda one: (one.origin, one.claim.relation, one.claim.expected, one.claim.tolerance))
    edits.removed = [was for was in edits.removed if not is_split(was, edits.added)]
    edits.turned += _take_alike(edits, lambda a, b: now_raises(a, b) or now_raises(b, a))
    changed = _take_alike(
        edits, lambda a, b: a.claim.subject == b.claim.subject and a.claim.relation == b.claim.relation
    )
    edits.same += _take_alike(edits, is_same_demand)
    changed += _take_alike(edits, lambda a, b: a.claim.subject == b.claim.subject or a.origin == b.origin)
    for old_one, new_one in changed:
        if demands_less(old_one.claim, new_one.claim):
            edits.loosened.append((old_one, new_one))
        else:
            (edits.same if is_tightened(old_one, new_one) else edits.edited).append((old_one, new_one))
    repeats = repeated(base, old) if edits.removed else set()
    edits.removed = [was for was in edits.removed if id(was.assertion) not in repeats]
    wholes = [*edits.added, *(now for _, now in changed)]
    edits.removed = [was for was in edits.removed if not any(is_part_of(was, now) for now in wholes)]
    edits.loosened += _take_alike(edits, is_vaguer_view)
    edits.rewritten += _take_alike(edits, lambda a, b: a.likeness(b) >= _ALIKE)
    _move_lost_details(edits)
    return edits


def _move_lost_details(edits: Edits) -> None:
    """An assertion that no longer names the error's message, or the call's arguments, is loosened, not removed."""
    partners = {id(old.written): new for old, new in (*edits.same, *edits.loosened)}
    reversed_ones = {id(old.written) for old, _ in (*edits.edited, *edits.turned)}
    edits.removed = [old for old in edits.removed if not (_is_detail(old) and id(old.written) in reversed_ones)]
    details = filter(_is_detail, edits.removed)
    edits.loosened += _without(
        edits, [(old, partners[id(old.written)]) for old in details if id(old.written) in partners]
    )


def _is_detail(stated: Stated) -> bool:
    return stated.claim.subject.is_call("message", "warning", "arguments", "cause")


def _opened(
    suite: Suite, function: TestFunction, assertions: Sequence[Assertion], unchanged: set[Node]
) -> list[Stated]:
    groups = ([one] if one.condition in unchanged else suite.expanded(function, one) for one in assertions)
    return stated(suite, function, (one for group in groups for one in group))


def _take(edits: Edits, key: Callable[[Stated], Hashable]) -> list[tuple[Stated, Stated]]:
    waiting: dict[Hashable, list[Stated]] = {}
    for new in edits.added:
        waiting.setdefault(key(new), []).append(new)
    return _without(edits, [(old, found.pop(0)) for old in edits.removed if (found := waiting.get(key(old)))])


def _take_alike(edits: Edits, fits: Callable[[Stated, Stated], bool]) -> list[tuple[Stated, Stated]]:
    if len(edits.removed) * len(edits.added) > _MOST_COMPARISONS:
        return []
    candidates = [(old, new) for old in edits.removed for new in edits.added if fits(old, new)]
    pairs, taken = [], set[Stated]()
    for pair in sorted(candidates, key=lambda pair: (-pair[1].claim.strength, -pair[0].likeness(pair[1]))):
        if taken.isdisjoint(pair):
            pairs.append(pair)
            taken.update(pair)
    return _without(edits, pairs)


def _without(edits: Edits, pairs: list[tuple[Stated, Stated]]) -> list[tuple[Stated, Stated]]:
    paired = {one for pair in pairs for one in pair}
    edits.removed = [one for one in edits.removed if one not in paired]
    edits.added = [one for one in edits.added if one not in paired]
    return pairs


def inputs_of(suite: Suite, function: TestFunction) -> Counter[str]:
    """The literals that a test feeds to the code, as opposed to those that it expects."""
    claims = _opened(suite, function, suite.assertions(function), set())
    expected = Counter(value for one in claims for value in literals_in(one.claim.expected))
    return Counter(literals_in(function.body)) - expected
