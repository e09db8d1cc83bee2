"""An assertion as a claim about a subject, ready to be compared with another."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from prgate.code.tree import Node, is_literal, likeness, literals_in, substituted, words_in
from prgate.testing.claims import EXPECTED_NAME, AssertedClaim, claim_of
from prgate.testing.model import Assertion, TestFunction
from prgate.testing.suite import Suite
from prgate.testing.tautologies import constant_truth, why_always_true


@dataclass(frozen=True, eq=False)
class Demand:
    assertion: Assertion
    claim: AssertedClaim
    origin: Node
    """The subject, with local names replaced by what they were set to, so that renaming one changes nothing."""
    block: Node | None = None
    """The `with` statement that it opens."""

    @property
    def written(self) -> Node:
        return self.assertion.written

    @property
    def surroundings(self) -> str:
        """What to show of it, where that is not its own text: its whole block, or its snapshot alone."""
        if self.claim.expected.is_call("snapshot") and self.claim.expected.arguments:
            return " ".join(self.claim.expected.arguments[0].value.split())
        return self.block.text if self.block else ""

    @property
    def expects_error(self) -> bool:
        subject = self.claim.subject
        is_go_error = subject.value == "err" and self.claim.relation == "!="
        return is_go_error or (subject.is_call("raised", "message", "cause") and not subject.origin)

    @cached_property
    def _parts(self) -> set[Node]:
        return set(self.assertion.condition.walk())

    def likeness(self, other: "Demand") -> float:
        return likeness(self._parts, other._parts)


def shown(was: Demand, now: Demand) -> tuple[Node, Node]:
    """In `if got != 3 { t.Error("Wrong") }`, the call can stay as it is while the condition changes."""
    if was.written.text == now.written.text:
        return was.assertion.condition, now.assertion.condition
    return was.written, now.written


def joined(assertions: Sequence[Demand]) -> str:
    return "; ".join(dict.fromkeys(found.surroundings or found.written.text for found in assertions))


def demands_of(suite: Suite, function: TestFunction, assertions: Iterable[Assertion]) -> list[Demand]:
    local = suite.flow(function).values
    expected = _expected_values(suite, function)
    diffs = {name: value for name, value in local.items() if value.is_call("Diff")}
    withs = (node for node in function.body.walk() if node.kind == "with")
    blocks = {id(part): node for node in withs for part in node.parts[0].walk()}
    found = []
    for assertion in assertions:
        if not (assertion.masking or constant_truth(assertion.condition) or why_always_true(assertion.condition)):
            claim = claim_of(substituted(assertion.condition, diffs), expected)
            if claim.relation in ("truthy", "falsy") and claim.subject.kind == "name":
                claim = _through_variable(claim, assertion, local, expected)
            origin = substituted(substituted(claim.subject, local), local)
            found.append(Demand(assertion, claim, origin, blocks.get(id(assertion.written))))
    return found


def _through_variable(
    claim: AssertedClaim, assertion: Assertion, local: Mapping[str, Node], expected: Mapping[str, Node]
) -> AssertedClaim:
    """`found = a in b`, then `assert found`."""
    inner = claim_of(substituted(assertion.condition, local), expected)
    return claim if inner.relation in ("truthy", "falsy") else inner


def _expected_values(suite: Suite, function: TestFunction) -> dict[str, Node]:
    """The variables that hold an expectation: named so, or literals that are never given to the code."""
    flow = suite.flow(function)
    calls = (node for node in function.body.walk() if node.kind == "call")
    checks = {id(assertion.written) for assertion in flow.assertions}
    given = {word for call in calls if id(call) not in checks and not call.is_call("approx") for word in words_in(call)}
    return {
        name: value
        for name, value in suite.values(function).items()
        if EXPECTED_NAME.search(name) or (name not in given and literals_in(value) and is_literal(value))
    }
