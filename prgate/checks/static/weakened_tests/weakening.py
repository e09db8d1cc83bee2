"""What a change does to the assertions, cases and tests that were there."""

import re
from collections.abc import Iterator
from functools import cached_property

from prgate.checks.static.weakened_tests.cases import case_edits, cases_of, is_inlined
from prgate.checks.static.weakened_tests.compared import compared_pairs
from prgate.checks.static.weakened_tests.deletions import deleted_tests, never_runs
from prgate.checks.static.weakened_tests.demands import Demand, demands_of, joined, shown
from prgate.checks.static.weakened_tests.edits import AssertionEdits, compare
from prgate.checks.static.weakened_tests.exits import Exits
from prgate.checks.static.weakened_tests.expectations import Expectations
from prgate.checks.static.weakened_tests.gains import Gains
from prgate.checks.static.weakened_tests.loss import Follows, Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.checks.static.weakened_tests.removals import Removals
from prgate.code.tree import Node, words_in
from prgate.testing.conditions import negated
from prgate.testing.model import TestFunction
from prgate.testing.pairing import Pairing

# Each pair is read as one condition, so that a switch of framework is quiet, but the second accepts more.
_LAXER_MATCHERS = (("toBe", "toBeTruthy"), ("toBe", "toBeFalsy"), ("toStrictEqual", "toEqual"), ("Throws", "ThrowsAny"))
_COERCING_MATCHERS = (("strictEqual", "equal"), ("deepStrictEqual", "deepEqual"), ("strictEqual", "deepEqual"))
_PICTURES = re.compile(r"\s*(?:[^\w\x00-\x7f]\s*)+")
_STRICT_ASSERT = re.compile(r"""assert/strict|\bstrict(?: as |: ?)assert\b|assert["']?\)?\.strict\b""")


class AssertionLosses:
    def __init__(self, pairing: Pairing, product: ProductChange) -> None:
        self._pairing, self._product = pairing, product
        self._base, self._head = pairing.base, pairing.head
        self._edits = {(old, new): compare(self._base, old, self._head, new) for old, new in compared_pairs(pairing)}

    def losses(self) -> Iterator[Loss]:
        if not self._edits and not self._pairing.removed:
            return
        removals = Removals(self._pairing, self._product, self._gains)
        for (old, new), edits in self._edits.items():
            # A test that no longer runs is reported as that, and what is left of its assertions is beside the point.
            if never_runs(self._head, new):
                continue
            expectations = Expectations(self._pairing, self._product, old, new)
            yield from self._loosened(old, new, edits)
            yield from (row for pair in edits.edited for row in expectations.of_same_subject(*pair))
            yield from (row for pair in edits.rewritten for row in expectations.of_another_subject(*pair))
            yield from (expectations.in_full(*pair) for pair in edits.turned)
            yield from removals.losses(old, new, edits, expectations)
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

    def _loosened(self, old: TestFunction, new: TestFunction, edits: AssertionEdits) -> Iterator[Loss]:
        for was, now in edits.loosened:
            # Text that left the code along with the expectation is an edit of both.
            is_edit = was.claim.relation == now.claim.relation == "contains" and self._is_reworded(was, now)
            rule, follows = ("expectation", Follows.CONTENT) if is_edit else ("loosened", None)
            before, after = shown(was, now)
            beside = [other for other in edits.added if was.claim.subject in other.claim.subject.walk()]
            in_full = joined([now, *beside]) if beside else now.surroundings
            yield Loss(
                rule, new.path, now.written.line, new.name, before.text, after.text, follows, was.surroundings, in_full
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

    def _cases(self, old: TestFunction, new: TestFunction, expectations: Expectations) -> Iterator[Loss]:
        for edit in case_edits(self._base, old, self._head, new):
            if edit.now is not None:
                if expectations.is_another_value(edit.was, edit.now):
                    yield expectations.row(edit.now, edit.label, edit.was, edit.now)
            elif not (
                self._product.has_removed(edit.was) or self._gains.has_case(edit.was) or is_inlined(edit.was, old, new)
            ):
                yield Loss("case-removed", new.path, new.written.line, new.name, edit.was.text)


def _has_other_branch(now: Demand, guard: Node, edits: AssertionEdits) -> bool:
    """As much is demanded of the same thing when the condition does not hold."""
    others = (demand.claim for demand in edits.gained if negated(guard) in demand.assertion.guards)
    return any((other.subject, other.relation) == (now.claim.subject, now.claim.relation) for other in others)
