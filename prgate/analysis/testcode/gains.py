"""What a change adds to its tests. An assertion or a case that left one test may have turned up in another."""

from collections.abc import Iterable

from prgate.analysis.testcode.edits import Stated
from prgate.analysis.testcode.syntax import Node, literals_in, words_in

_ALIKE = 0.6
_TELLING_LENGTH = 6


class Gains:
    def __init__(self, assertions: Iterable[Stated], cases: Iterable[Node]) -> None:
        self._assertions = list(assertions)
        self._claims = {one.claim for one in self._assertions}
        nodes = [*cases, *(node for one in self._assertions for node in (one.assertion.condition, one.claim.expected))]
        self._literals = {value for node in nodes for value in literals_in(node)}
        self._words = {word for node in nodes for word in words_in(node)}

    def has_case(self, case: Node) -> bool:
        literals = set(literals_in(case))
        return bool(literals) and literals <= self._literals

    def has_assertion(self, was: Stated) -> bool:
        if was.claim in self._claims:
            return True
        literals = set(literals_in(was.claim.expected))
        if not literals:
            same_kind = (one for one in self._assertions if one.claim.relation == was.claim.relation)
            return any(one.likeness(was) >= _ALIKE for one in same_kind)
        # A 0 or a `True` turns up anywhere, so it must be said of a thing of the same name.
        is_telling = sum(map(len, literals)) >= _TELLING_LENGTH
        return literals <= self._literals and (
            is_telling or _name_of(was.claim.subject) in self._words | self._literals
        )


def _name_of(subject: Node) -> str:
    if subject.is_call("len", "calls") and subject.arguments:
        subject = subject.arguments[0]
    return subject.last_name or (subject.parts[-1].value if subject.parts else "")
