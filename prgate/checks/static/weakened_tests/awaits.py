"""Assertions that lose their `await`, and so end after the test, or examine a promise instead of its value."""

import re
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.tree import Node, substituted
from prgate.testing.claims import claim_of
from prgate.testing.model import TestFunction
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite

_WAITING = re.compile(r"\b(await|return)[\s(]+$")
_LOOK_BACK = 40
_SETTLES_LATER = re.compile(
    r"\b(rejects|resolves|doesNotReject|poll|eventually|rejectedWith)\b|^waitFor$|Throws?\w*Async$"
)


def dropped_awaits(pairing: Pairing, product: ProductChange) -> Iterator[Loss]:
    for old, new in pairing.kept:
        if old.node.source == new.node.source or _count(new) >= _count(old):
            continue
        calls = [call for call in old.body.walk() if call.kind == "call"]
        awaited = set(calls) - {call for call in calls if not _is_awaited(pairing.base, old, call)}
        for call in _needing_await(pairing.head, new):
            is_dropped = call in awaited and not _is_awaited(pairing.head, new, call)
            if is_dropped and _is_async(pairing.head, new, call, product):
                yield Loss("loosened", new.path, call.line, new.name, f"await {call.text}", call.text)


def _count(function: TestFunction) -> int:
    return len(re.findall(r"\b(?:await|return)\b", function.node.source))


def _is_awaited(suite: Suite, function: TestFunction, call: Node) -> bool:
    start = call.span[0]
    return bool(_WAITING.search(suite.framework(function).source.text, max(start - _LOOK_BACK, 0), start))


def _needing_await(suite: Suite, function: TestFunction) -> Iterator[Node]:
    """Any other call would fail its test without one."""
    flow = suite.flow(function)
    yield from (call.written for call in flow.calls if call.written.is_call("waitFor") and call.written.is_statement)
    for assertion in suite.assertions(function):
        if assertion.written.kind == "call" and assertion.written.is_statement:
            yield assertion.written
        claim = claim_of(substituted(assertion.condition, flow.values), {})
        if claim.relation in ("truthy", "!=") and assertion.condition is not assertion.written:
            yield claim.subject


def _is_async(suite: Suite, function: TestFunction, call: Node, product: ProductChange) -> bool:
    if _SETTLES_LATER.search(call.dotted):
        return True
    if call.dotted.startswith("expect."):
        return suite.codebase.qualified_name(function.path, "expect") == "@playwright/test.expect"
    definitions = [f"async {word}{call.last_name}" for word in ("def ", "function ", "")]
    return not any(definition in product.removed for definition in definitions) and bool(suite.tree.grep(definitions))
