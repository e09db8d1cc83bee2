"""What a change adds to its tests. An assertion or a case that left one test may have turned up in another."""

from collections import Counter
from collections.abc import Iterable

from prgate.checks.static.weakened_tests.demands import Demand
from prgate.code.tree import Node, is_literal, literals_in, words_in

_ALIKE = 0.6
_TELLING_LENGTH = 6


class Gains:
    def __init__(self, assertions: Iterable[Demand], cases: Iterable[Node]) -> None:
        self._assertions = list(assertions)
        self._claims = {demand.claim for demand in self._assertions}
        nodes = [
            *cases,
            *(node for demand in self._assertions for node in (demand.assertion.condition, demand.claim.expected)),
        ]
        self._literals = {value for node in nodes for value in literals_in(node)}
        self._given = self._literals.union(*(literals_in(demand.origin) for demand in self._assertions))
        self._rows = [Counter(literals_in(node)) for node in nodes]
        self._words = {word for node in nodes for word in words_in(node)}
        self._used = {word for gained in self._assertions for word in words_in(gained.origin)}

    def has_case(self, case: Node) -> bool:
        literals = set(literals_in(case))
        if sum(map(len, literals)) < _TELLING_LENGTH:
            # Small values turn up anywhere, so they must turn up together.
            return bool(literals) and any(Counter(literals_in(case)) <= row for row in self._rows)
        return literals <= self._literals

    def has_assertion(self, was: Demand) -> bool:
        # To use an attribute is to check that it is there.
        is_presence = was.claim.relation == "truthy" and was.claim.subject.is_call("hasattr")
        if is_presence and was.claim.subject.parts[-1].value in self._used:
            return True
        if not _inputs(was) <= self._given:
            return False
        if was.claim in self._claims:
            return True
        literals = set(literals_in(was.claim.expected))
        answers = [gained.claim for gained in self._assertions if gained.origin == was.origin]
        if _inputs(was) and answers and not any(literals <= set(literals_in(claim.expected)) for claim in answers):
            return False  # The same question now has another answer.
        if not literals:
            same_kind = (demand for demand in self._assertions if demand.claim.relation == was.claim.relation)
            return any(demand.likeness(was) >= _ALIKE for demand in same_kind)
        # A 0 or a `True` turns up anywhere, so it must be said of a thing of the same name.
        is_telling = sum(map(len, literals)) >= _TELLING_LENGTH
        if is_telling and was.claim.relation in ("contains", "==") and was.claim.expected.kind == "string":
            # A longer text that holds it demands no less.
            longer = (demand.claim for demand in self._assertions if demand.claim.relation in ("contains", "=="))
            texts = [text for claim in longer for text in literals_in(claim.expected)]
            if all(any(value in text for text in texts) for value in literals):
                return True
        return literals <= self._literals and (
            is_telling or _name_of(was.claim.subject) in self._words | self._literals
        )


def _inputs(demand: Demand) -> set[str]:
    """What `total([1, 2])` is given. The same answer to another question is another test."""
    call = demand.origin
    is_spelt_out = call.kind == "call" and call.parts[0].kind == "name" and all(map(is_literal, call.parts[1:]))
    return set(literals_in(call)) if is_spelt_out else set()


def _name_of(subject: Node) -> str:
    if subject.is_call("len", "calls") and subject.arguments:
        subject = subject.arguments[0]
    return subject.last_name or (subject.parts[-1].value if subject.parts else "")
