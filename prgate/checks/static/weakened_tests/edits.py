"""Compares the assertions of one test, or helper, before and after a change."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from prgate.checks.static.weakened_tests.repeats import repeated
from prgate.code.tree import NOTHING, Node, is_literal, likeness, literals_in, substituted, words_in
from prgate.testing.claims import EXPECTED_NAME, Claim, claim_of, demands_less
from prgate.testing.model import Assertion, Routine
from prgate.testing.suite import Suite
from prgate.testing.tautologies import constant_truth, why_always_true

_BLURRING = ("round", "Round", "abs", "Abs", "bool", "set", "sorted", "lower", "toLowerCase", "ToLower")
_ALIKE = 0.4
_MOST_COMPARISONS = 10_000


@dataclass(frozen=True, eq=False)
class Stated:
    assertion: Assertion
    claim: Claim
    origin: Node
    """The subject, with local names replaced by what they were set to, so that renaming one changes nothing."""

    @property
    def written(self) -> Node:
        return self.assertion.written

    @cached_property
    def _parts(self) -> set[Node]:
        return set(self.assertion.condition.walk())

    def likeness(self, other: "Stated") -> float:
        return likeness(self._parts, other._parts)


def shown(was: Stated, now: Stated) -> tuple[Node, Node]:
    """In `if got != 3 { t.Error("Wrong") }`, the call can stay as it is while the condition changes."""
    if was.written.text == now.written.text:
        return was.assertion.condition, now.assertion.condition
    return was.written, now.written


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

    @property
    def gained(self) -> list[Stated]:
        tightened = (new for old, new in self.same if old.claim.expected != new.claim.expected)
        return [*self.added, *tightened, *(new for _, new in (*self.edited, *self.rewritten))]


def stated(suite: Suite, routine: Routine, assertions: Iterable[Assertion]) -> list[Stated]:
    local = suite.flow(routine).values
    expected = _expected_values(suite, routine)
    diffs = {name: value for name, value in local.items() if value.is_call("Diff")}
    found = []
    for assertion in assertions:
        if not (assertion.fate or constant_truth(assertion.condition) or why_always_true(assertion.condition)):
            claim = claim_of(substituted(assertion.condition, diffs), expected)
            found.append(Stated(assertion, claim, substituted(substituted(claim.subject, local), local)))
    return found


def _expected_values(suite: Suite, routine: Routine) -> dict[str, Node]:
    """The variables that hold an expectation: named so, or literals that are never given to the code."""
    flow = suite.flow(routine)
    calls = (node for node in routine.body.walk() if node.kind in ("call", "new_expression"))
    checks = {id(one.written) for one in flow.assertions}
    given = {word for call in calls if id(call) not in checks and not call.is_call("approx") for word in words_in(call)}
    return {
        name: value
        for name, value in suite.values(routine).items()
        if EXPECTED_NAME.search(name) or (name not in given and literals_in(value) and is_literal(value))
    }


def compare(base: Suite, old: Routine, head: Suite, new: Routine) -> Edits:
    was = [one for one in base.assertions(old) if base.is_certain(old, one)]
    # A doubtful check cannot be lost, but an assertion may have moved into a new one.
    doubtful = {one.condition for one in base.assertions(old) if not base.is_certain(old, one)}
    now = [one for one in head.assertions(new) if one.condition not in doubtful or head.is_certain(new, one)]
    # A helper that is called as before is compared once, as a routine of its own.
    unchanged = {one.condition for one in was} & {one.condition for one in now}
    edits = Edits([], [], [], [], _opened(base, old, was, unchanged), _opened(head, new, now, unchanged))
    edits.same += _take(edits, lambda one: (one.claim, one.assertion.guards))
    edits.same += _take(edits, lambda one: one.claim)
    edits.same += _take(edits, lambda one: (one.origin, one.claim.relation, one.claim.expected, one.claim.tolerance))
    changed = _take_alike(
        edits, lambda a, b: a.claim.subject == b.claim.subject and a.claim.relation == b.claim.relation
    )
    edits.same += _take_alike(edits, _is_same_demand)
    changed += _take_alike(edits, lambda a, b: a.claim.subject == b.claim.subject or a.origin == b.origin)
    for old_one, new_one in changed:
        if demands_less(old_one.claim, new_one.claim):
            edits.loosened.append((old_one, new_one))
        else:
            (edits.same if _is_tightened(old_one, new_one) else edits.edited).append((old_one, new_one))
    repeats = repeated(base, old) if edits.removed else set()
    edits.removed = [was for was in edits.removed if id(was.assertion) not in repeats]
    wholes = [*edits.added, *(now for _, now in changed)]
    edits.removed = [was for was in edits.removed if not any(_is_part_of(was, now) for now in wholes)]
    edits.loosened += _take_alike(edits, _is_vaguer_view)
    edits.rewritten += _take_alike(edits, lambda a, b: a.likeness(b) >= _ALIKE)
    _move_lost_details(edits)
    return edits


def _is_same_demand(old: Stated, new: Stated) -> bool:
    """The same is expected of a value that is reached in another way."""
    was, now = old.claim, new.claim
    is_same = (was.relation, was.expected, was.tolerance) == (now.relation, now.expected, now.tolerance)
    if _is_owner_of(now, was) or _is_blurred(old, new):
        return False
    is_related = not words_in(was.subject).isdisjoint(words_in(now.subject))
    return is_same and (was.expected != NOTHING or is_related or (was.is_vague and now.is_vague))


def _is_part_of(old: Stated, new: Stated) -> bool:
    """Checks of a value's parts gave way to one comparison of the whole."""
    if new.claim.relation != "==" or not new.claim.expected.parts:
        return False
    is_within = new.claim.subject in old.claim.subject.walk() or new.origin in old.origin.walk()
    is_kept = set(literals_in(old.claim.expected)) <= set(literals_in(new.claim.expected))
    return is_within and (is_kept or old.claim.subject.is_call("len"))


def _is_blurred(old: Stated, new: Stated) -> bool:
    """`round(a)` or `a.lower()` is compared, where it was `a`."""
    view = new.claim.subject
    return (
        old.claim.relation == "=="
        and view.is_call(*_BLURRING)
        and old.claim.subject in (*view.arguments, *view.parts[0].parts)
    )


def _is_owner_of(whole: Claim, part: Claim) -> bool:
    """`result`, where it was `result.ok`."""
    return whole.is_vague and part.subject.kind == "member" and part.subject.parts[0] == whole.subject


def _is_tightened(old: Stated, new: Stated) -> bool:
    is_open = old.claim.is_vague or old.claim.relation[0] in "<>" or old.claim.relation in ("one of", "either")
    is_kept = is_open or all(
        any(was in now for now in literals_in(new.claim.expected)) for was in literals_in(old.claim.expected)
    )
    return (is_kept and demands_less(new.claim, old.claim)) or (old.claim.relation, new.claim.relation) == (
        "!=",
        "type",
    )


def _move_lost_details(edits: Edits) -> None:
    """An assertion that no longer names the error's message, or the call's arguments, is loosened, not removed."""
    partners = {id(old.written): new for old, new in (*edits.same, *edits.loosened)}
    reversed_ones = {id(old.written) for old, _ in edits.edited}
    edits.removed = [old for old in edits.removed if not (_is_detail(old) and id(old.written) in reversed_ones)]
    details = filter(_is_detail, edits.removed)
    edits.loosened += _without(
        edits, [(old, partners[id(old.written)]) for old in details if id(old.written) in partners]
    )


def _is_detail(stated: Stated) -> bool:
    return stated.claim.subject.is_call("message", "warning", "arguments", "cause")


def _opened(suite: Suite, routine: Routine, assertions: Sequence[Assertion], unchanged: set[Node]) -> list[Stated]:
    groups = ([one] if one.condition in unchanged else suite.expanded(routine, one) for one in assertions)
    return stated(suite, routine, (one for group in groups for one in group))


def _is_vaguer_view(old: Stated, new: Stated) -> bool:
    """`len(a) > 0` where there was `a == [1, 2]`, or `a` where there was `a.total == 3`."""
    was, now = old.claim, new.claim
    is_length = now.subject.is_call("len") and now.subject.arguments == (was.subject,)
    if (was.relation == "==" and is_length) or _is_owner_of(now, was) or _is_blurred(old, new):
        return True
    is_inside = now.is_vague and not was.subject.is_call("len") and now.subject in was.subject.walk()
    return now.strength < was.strength and (
        is_inside or (now.is_vague and was.relation != "falsy" and was.subject in now.subject.walk())
    )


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


def inputs_of(suite: Suite, routine: Routine) -> Counter[str]:
    """The literals that a test feeds to the code, as opposed to those that it expects."""
    claims = _opened(suite, routine, suite.assertions(routine), set())
    expected = Counter(value for one in claims for value in literals_in(one.claim.expected))
    return Counter(literals_in(routine.body)) - expected
