"""Assertions that lose their `await`, and so end after the test, or examine a promise instead of its value."""

import re
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.retired import Retired
from prgate.code.tree import Node, substituted
from prgate.testing.claims import claim_of
from prgate.testing.model import Loss, Routine
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite

_WAITING = ("await", "await_expression", "return_statement")
_SETTLES_LATER = re.compile(r"\b(rejects|resolves|doesNotReject|poll|eventually|rejectedWith)\b|^waitFor$")


def dropped_awaits(pairing: Pairing, retired: Retired) -> Iterator[Loss]:
    for old, new in pairing.kept:
        if _count(new) < _count(old):
            awaited = {call for call in old.body.walk() if call.kind == "call" and _is_awaited(call)}
            awaited -= {call for call in old.body.walk() if call.kind == "call" and not _is_awaited(call)}
            for call in _needing_await(pairing.head, new):
                if call in awaited and not _is_awaited(call) and _is_async(pairing.head, new, call, retired):
                    yield Loss("loosened", new.path, call.line, new.name, f"await {call.text}", call.text)


def _count(routine: Routine) -> int:
    return len(re.findall(r"\b(?:await|return)\b", routine.function.source))


def _is_awaited(call: Node) -> bool:
    parent = call.origin and call.origin.parent()
    return bool(parent and parent.kind() in _WAITING)


def _needing_await(suite: Suite, routine: Routine) -> Iterator[Node]:
    """Any other call would fail its test without one."""
    flow = suite.flow(routine)
    yield from (one.written for one in flow.calls if one.written.is_call("waitFor") and one.written.is_statement)
    for assertion in suite.assertions(routine):
        if assertion.written.kind == "call" and assertion.written.is_statement:
            yield assertion.written
        claim = claim_of(substituted(assertion.condition, flow.values), {})
        if claim.relation in ("truthy", "!=") and assertion.condition is not assertion.written:
            yield claim.subject


def _is_async(suite: Suite, routine: Routine, call: Node, retired: Retired) -> bool:
    if _SETTLES_LATER.search(call.dotted):
        return True
    if call.dotted.startswith("expect."):
        return suite.module(routine.path).imports.get("expect", ("",))[0] == "@playwright/test"
    definitions = [f"async {word}{call.last_name}" for word in ("def ", "function ", "")]
    return not any(one in retired.removed for one in definitions) and bool(suite.tree.grep(definitions))
