"""What a change does to the assertions, cases and tests that were there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from prgate.checks.static.weakened_tests.cases import case_edits, cases_of, is_inlined
from prgate.checks.static.weakened_tests.compared import compared_pairs
from prgate.checks.static.weakened_tests.deletions import deleted_tests, never_runs
from prgate.checks.static.weakened_tests.demands import Demand, demands_of, shown
from prgate.checks.static.weakened_tests.edits import Edits, compare
from prgate.checks.static.weakened_tests.exits import Exits
from prgate.checks.static.weakened_tests.expectations import Expectations
from prgate.checks.static.weakened_tests.gains import Gains
from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.tree import Node, literals_in, words_in
from prgate.testing.conditions import negated
from prgate.testing.model import Masking, TestFunction
from prgate.testing.pairing import Pairing

_MASKINGS = {
    Masking.SWALLOWED: "its failure is caught",
    Masking.SKIPPED: "its failure becomes a skip",
    Masking.UNREACHABLE: "never reached",
}
_DISCARDED = Node("name", "_")
# Each pair is read as one condition, so that a switch of framework is quiet, but the second accepts more.
_LAXER_MATCHERS = (("toBe", "toBeTruthy"), ("toBe", "toBeFalsy"), ("toStrictEqual", "toEqual"), ("Throws", "ThrowsAny"))
_COERCING_MATCHERS = (("strictEqual", "equal"), ("deepStrictEqual", "deepEqual"), ("strictEqual", "deepEqual"))
_PICTURES = re.compile(r"\s*(?:[^\w\x00-\x7f]\s*)+")
_STRICT_ASSERT = re.compile(r"""assert/strict|\bstrict(?: as |: ?)assert\b|assert["']?\)?\.strict\b""")


class Weakening:
    def __init__(self, pairing: Pairing, product: ProductChange) -> None:
        self._pairing, self._product = pairing, product
        self._base, self._head = pairing.base, pairing.head
        self._edits = {(old, new): compare(self._base, old, self._head, new) for old, new in compared_pairs(pairing)}

    def losses(self) -> Iterator[Loss]:
        for (old, new), edits in self._edits.items():
            # A test that no longer runs is reported as that, and what is left of its assertions is beside the point.
            if never_runs(self._head, new):
                continue
            expectations = Expectations(self._pairing, self._product, old, new)
            yield from self._loosened(old, new, edits)
            yield from (row for pair in edits.edited for row in expectations.of_same_subject(*pair))
            yield from (row for pair in edits.rewritten for row in expectations.of_another_subject(*pair))
            yield from (expectations.in_full(*pair) for pair in edits.turned)
            yield from self._removed(old, new, edits, expectations)
            yield from self._cases(old, new, expectations)
        yield from deleted_tests(self._pairing, self._product, self._gains)

    @cached_property
    def _gains(self) -> Gains:
        head, added = self._head, self._pairing.added
        in_new = (demand for new in added for demand in demands_of(head, new, head.assertions(new)))
        in_edited = (demand for edits in self._edits.values() for demand in edits.gained)
        rows = [row for new in added for table in cases_of(head, new) for row in table.parts]
        # Cases also move into the parameters of a fixture.
        rows += (given for new in added for part in new.node.parts[2].parts if (given := part.keyword("params")))
        for old, new in self._edits:
            before = {row for table in cases_of(self._base, old) for row in table.parts}
            rows += (row for table in cases_of(head, new) for row in table.parts if row not in before)
        return Gains([*in_new, *in_edited], rows)

    def _loosened(self, old: TestFunction, new: TestFunction, edits: Edits) -> Iterator[Loss]:
        for was, now in edits.loosened:
            # Text that left the code along with the expectation is an edit of both.
            is_edit = was.claim.relation == now.claim.relation == "contains" and self._is_reworded(was, now)
            rule = "expectation" if is_edit else "loosened"
            before, after = shown(was, now)
            beside = [other for other in edits.added if was.claim.subject in other.claim.subject.walk()]
            in_full = _joined([now, *beside]) if beside else now.surroundings
            yield Loss(
                rule, new.path, now.written.line, new.name, before.text, after.text, is_edit, was.surroundings, in_full
            )
        for was, now in edits.same:
            if self._is_laxer(new, was.written, now.written):
                yield Loss("loosened", new.path, now.written.line, new.name, was.written.text, now.written.text)
        exits = Exits(self._base, old, self._head, new)
        for was, now in (*edits.same, *edits.edited):
            guards = [guard for guard in now.assertion.guards if guard.kind not in ("handler", "case")]
            is_anew = guards and not was.assertion.guards and not now.assertion.is_nested
            if is_anew and not self._is_case_of(new, guards[0]) and not _has_other_branch(now, guards[0], edits):
                only = f"checked only if {guards[0].text}"
                yield Loss("loosened", new.path, now.written.line, new.name, was.written.text, only)
            elif not is_anew and (leave := exits.new_way_past(was.written, now.written)):
                cut = f"cut short by a new {leave.text}"
                yield Loss("loosened", new.path, leave.line, new.name, was.written.text, cut)

    def _is_laxer(self, test: TestFunction, was: Node, now: Node) -> bool:
        names = (was.last_name, now.last_name)
        if names in _COERCING_MATCHERS and "assert" in now.dotted.split("."):
            return not _STRICT_ASSERT.search(self._head.file(test.path).root.source)
        return names in _LAXER_MATCHERS

    def _is_reworded(self, was: Demand, now: Demand) -> bool:
        dropped = was.claim.expected.value.split(now.claim.expected.value or "\0")
        if len(dropped) > 1 and now.claim.expected.kind == "string" and _PICTURES.fullmatch("".join(dropped)):
            return True
        return any(part.strip() in self._product.removed for part in dropped if part.strip())

    def _is_case_of(self, test: TestFunction, guard: Node) -> bool:
        """A test that gains a table of cases, or a helper that gains a parameter, often branches on it."""
        columns = {word for table in cases_of(self._head, test) for word in words_in(table)}
        return bool(words_in(guard) & (columns | set(test.parameters if test.tables or not test.is_test else ())))

    def _removed(
        self, old: TestFunction, new: TestFunction, edits: Edits, expectations: Expectations
    ) -> Iterator[Loss]:
        lost = [was for was in edits.removed if not self._is_excused(old, new, was) and not _is_handed_on(was, edits)]
        come = [
            demand
            for demand in edits.added
            if not demand.claim.is_vague and self._head.is_certain(new, demand.assertion)
        ]
        if lost and sum(demand.claim.strength for demand in come) >= sum(demand.claim.strength for demand in lost):
            # As much is demanded as before, of something else.
            for was in (demand for demand in lost if not demand.claim.is_vague):
                now = max(come, key=lambda demand: (demand.likeness(was), demand.claim.strength))
                is_inlined_helper = _given_words(was) <= words_in(now.written) and not literals_in(was.written)
                is_other = was.claim.relation != now.claim.relation and not is_inlined_helper
                if literals_in(was.claim.expected) or is_other:
                    yield expectations.in_full(was, now)
            return
        masked = {found.condition: found.masking for found in self._head.assertions(new) if found.masking}
        for was in lost:
            masking = masked.get(was.assertion.condition)
            instead = _MASKINGS[masking] if masking else _joined(edits.added)
            loss = Loss("assertion-removed", new.path, new.written.line, new.name, was.written.text)
            yield replace(loss, was_in_full=was.surroundings, now_in_full=instead)

    def _is_excused(self, old: TestFunction, new: TestFunction, was: Demand) -> bool:
        subject, flow = was.claim.subject, self._base.flow(old)
        if was.written.kind == "raise" and not was.written.parts:
            # It passed on an error, which now nothing catches.
            return not any(node.kind == "handler" for node in new.body.walk())
        if was.claim.is_vague:
            # That a thing exists is implied by any other assertion about it; an error needs no check once it is gone.
            is_implied = was.claim.is_vague and any(
                subject in assertion.condition.walk() for assertion in self._head.assertions(new)
            )
            is_gone = subject.kind == "name" and _mentions(new, subject) < _mentions(old, subject) - 1
            owner = next((node for node in subject.walk() if node.kind == "name"), subject)
            is_gone |= was.claim.relation == "!=" and owner.value in flow.variables and not _mentions(new, owner)
            if is_implied or (is_gone and _mentions(new, _DISCARDED) <= _mentions(old, _DISCARDED)):
                return True
        if self._gains.has_assertion(was) or self._is_waited_for(new, was):
            return True
        # A guard takes its error and its message with it, and the call that it guarded remains.
        checked = (was.block.parts[1] if was.block else subject) if was.expects_error else was.assertion.condition
        sources = [checked, *(flow.values[name] for name in words_in(subject) if name in flow.values)]
        return any(self._product.has_removed(source, flow.variables) for source in sources)

    def _is_waited_for(self, test: TestFunction, was: Demand) -> bool:
        """As in `wait_until(lambda: len(sent) == 1)`, where the helper fails when time runs out."""
        given = (part for assertion in self._head.assertions(test) for part in assertion.written.arguments)
        return any(
            argument.kind == "function" and argument.parts[1].parts == (was.assertion.condition,) for argument in given
        )

    def _cases(self, old: TestFunction, new: TestFunction, expectations: Expectations) -> Iterator[Loss]:
        for edit in case_edits(self._base, old, self._head, new):
            if edit.now is not None:
                if expectations.is_another_value(edit.was, edit.now):
                    yield expectations.row(edit.now, edit.label, edit.was, edit.now)
            elif not (
                self._product.has_removed(edit.was) or self._gains.has_case(edit.was) or is_inlined(edit.was, old, new)
            ):
                yield Loss("case-removed", new.path, new.written.line, new.name, edit.was.text)


def _has_other_branch(now: Demand, guard: Node, edits: Edits) -> bool:
    """As much is demanded of the same thing when the condition does not hold."""
    others = (demand.claim for demand in edits.gained if negated(guard) in demand.assertion.guards)
    return any((other.subject, other.relation) == (now.claim.subject, now.claim.relation) for other in others)


def _is_handed_on(was: Demand, edits: Edits) -> bool:
    """What it expected of a part is now in the whole that a checking helper is given."""
    subject = was.claim.subject
    path = {word.lower() for word in words_in(subject.arguments[0] if subject.dotted == "len" else subject)}
    for call in (new.written for new in edits.added if new.written.kind == "call"):
        for whole in (argument for argument in call.arguments if argument.kind == "table"):
            is_kept = subject.dotted == "len" or set() < set(literals_in(was.claim.expected)) <= set(literals_in(whole))
            if is_kept and not path.isdisjoint(map(str.lower, words_in(whole))):
                return True
    return False


def _given_words(demand: Demand) -> set[str]:
    """What a call of a helper is given; for anything else, all that it says."""
    given = demand.written.arguments if demand.written.last_name.lower().startswith("assert") else ()
    return {word for node in given or [demand.written] for word in words_in(node)}


def _joined(assertions: Sequence[Demand]) -> str:
    return "; ".join(dict.fromkeys(found.surroundings or found.written.text for found in assertions))


def _mentions(function: TestFunction, name: Node) -> int:
    return sum(node == name for node in function.body.walk())
