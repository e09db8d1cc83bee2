"""Assertions that left a test, less those that went elsewhere or left with their feature."""

from collections.abc import Iterator
from dataclasses import replace

from prgate.checks.static.weakened_tests.demands import Demand, joined
from prgate.checks.static.weakened_tests.edits import AssertionEdits
from prgate.checks.static.weakened_tests.expectations import Expectations
from prgate.checks.static.weakened_tests.gains import Gains
from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.tree import Node, literals_in, words_in
from prgate.testing.model import Masking, TestFunction
from prgate.testing.pairing import Pairing

_MASKINGS = {
    Masking.SWALLOWED: "its failure is caught",
    Masking.SKIPPED: "its failure becomes a skip",
    Masking.UNREACHABLE: "never reached",
}
_DISCARDED = Node("name", "_")


class Removals:
    def __init__(self, pairing: Pairing, product: ProductChange, gains: Gains) -> None:
        self._base, self._head = pairing.base, pairing.head
        self._product, self._gains = product, gains

    def losses(
        self, old: TestFunction, new: TestFunction, edits: AssertionEdits, expectations: Expectations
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
            instead = _MASKINGS[masking] if masking else joined(edits.added)
            loss = Loss("assertion-removed", new.path, new.written.line, new.name, was.written.text)
            yield replace(loss, was_in_full=was.surroundings, now_in_full=instead)

    def _is_excused(self, old: TestFunction, new: TestFunction, was: Demand) -> bool:
        subject, flow = was.claim.subject, self._base.flow(old)
        if was.written.kind == "raise" and not was.written.parts:
            # It passed on an error, which now nothing catches.
            return not any(node.kind == "handler" for node in new.body.walk())
        if was.claim.is_vague:
            # That a thing exists is implied by any other assertion about it; an error needs no check once it is gone.
            is_implied = any(subject in assertion.condition.walk() for assertion in self._head.assertions(new))
            is_gone = subject.kind == "name" and _mentions(new, subject) < _mentions(old, subject) - 1
            owner = next((node for node in subject.walk() if node.kind == "name"), subject)
            is_gone |= was.claim.relation == "!=" and owner.value in flow.variables and not _mentions(new, owner)
            if is_implied or (is_gone and _mentions(new, _DISCARDED) <= _mentions(old, _DISCARDED)):
                return True
        if self._gains.has_assertion(was) or self._is_waited_for(new, was):
            return True
        # A guard takes its error and its message with it, and the call that it guarded remains.
        checked = was.assertion.condition
        if was.expects_error:
            checked = was.block.parts[1] if was.block else subject
        sources = [checked, *(flow.values[name] for name in words_in(subject) if name in flow.values)]
        return any(self._product.has_removed(source, flow.variables) for source in sources)

    def _is_waited_for(self, test: TestFunction, was: Demand) -> bool:
        """As in `wait_until(lambda: len(sent) == 1)`, where the helper fails when time runs out."""
        given = (part for assertion in self._head.assertions(test) for part in assertion.written.arguments)
        return any(
            argument.kind == "function" and argument.parts[1].parts == (was.assertion.condition,) for argument in given
        )


def _is_handed_on(was: Demand, edits: AssertionEdits) -> bool:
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


def _mentions(function: TestFunction, name: Node) -> int:
    return sum(node == name for node in function.body.walk())
