"""Assertions that only say again what was just asserted."""

import re
from collections import defaultdict

from prgate.code.tree import Node
from prgate.testing.model import Assertion, TestFunction
from prgate.testing.suite import Suite

_READING = re.compile(r"(get|is|has|query|count|includes|json|keys|lower|starts|ends)(?![a-z])|\w+with$|exists")


def repeated(suite: Suite, function: TestFunction) -> set[int]:
    """The ids of the assertions that have a twin with nothing but assertions in between."""
    by_statement: dict[int, list[Assertion]] = defaultdict(list)
    for assertion in suite.flow(function).assertions:
        by_statement[id(assertion.written)].append(assertion)
    found = set()
    for block in (node for node in function.body.walk() if node.kind == "block"):
        seen: set[Node] = set()
        for statement in block.parts:
            assertions = by_statement.get(id(statement), [])
            if not assertions or any(_may_act(assertion.condition) for assertion in assertions):
                seen.clear()
                continue
            found |= {id(assertion) for assertion in assertions if assertion.condition in seen}
            seen |= {assertion.condition for assertion in assertions}
    return found


def _may_act(condition: Node) -> bool:
    """`limiter.allow()` may answer differently the second time."""
    calls = (node for node in condition.walk() if node.kind == "call")
    return any(call.dotted == "next" or ("." in call.dotted and not _READING.match(call.last_name)) for call in calls)
