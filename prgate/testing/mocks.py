"""Mocks, and the calls that put one in the place of real code."""

import re
from collections.abc import Iterator

from prgate.code.tree import Node, words_in
from prgate.testing.conditions import links_of

MOCK = re.compile(
    r"(\w+\.)*((Magic|Async|NonCallable)?Mock(Bean|itoBean)?|create_autospec)|(jest|vi|mock|t\.mock)\.fn(\.\w+)*"
    r"|sinon\.(stub|fake)(\.\w+)*|(Mockito\.)?mock|Substitute\.For|A\.Fake|Mock\.Of|(\w+\.)*Mock\w*\.new"
    r"|(instance_|class_|object_)?double"
)
PATCHERS = ("patch", "object", "setattr", "spyOn")

_CANNED = re.compile(r"mock(Return|Resolved|Rejected|Implementation)\w*|returns|resolves|callsFake")
_KEEPS_THE_ORIGINAL = {"wraps", "spy", "importOriginal", "importActual", "requireActual", "and_call_original"}


def patched_by(call: Node) -> str:
    """`price.total`, for `patch("shop.price.total")` or `patch.object(price, "total")`."""
    named = call.arguments[: 1 if call.is_call("patch") else 2]
    if call.is_call("setattr") and named[:1] and named[0].kind == "string":
        named = named[:1]
    return ending(".".join(part.value if part.kind == "string" else part.dotted for part in named)) or "?"


def ending(dotted: str) -> str:
    return ".".join(dotted.split(".")[-2:])


def is_spy(stub: Node) -> bool:
    return not _KEEPS_THE_ORIGINAL.isdisjoint(words_in(stub))


def stubs_in(code: Node) -> Iterator[tuple[str, Node]]:
    """What is replaced, as `owner.name`, and by which statement."""
    for node in code.walk():
        if node.kind in ("assign", "call", "member") and (target := _replaced_by(node)):
            yield target, node


def _replaced_by(node: Node) -> str | None:
    if node.kind == "member":
        is_canned = _CANNED.fullmatch(node.value) and node.parts[0].is_call("spyOn", "stub")
        return patched_by(node.parts[0]) if is_canned else None
    if node.kind == "assign":
        target, value = node.parts
        is_replaced = target.kind == "member" and (value.kind == "function" or MOCK.fullmatch(value.dotted))
        return ending(target.dotted) if is_replaced and not is_spy(node) else None
    target_name = patched_by(node) if node.is_call("patch", "object", "setattr") else _stubbed_method(node)
    return target_name if target_name and not is_spy(node) else None


def _stubbed_method(call: Node) -> str | None:
    """RSpec's `allow(a).to receive(:b)`, minitest's `a.stub(:b, 1)` and Mockito's `when(a.b()).thenReturn(1)`."""
    if not call.is_call("to", "stub", "thenReturn") or not call.arguments or call.parts[0].kind != "member":
        return None
    owner, given = call.parts[0].parts[0], call.arguments[0]
    if call.is_call("stub"):
        return ending(f"{owner.dotted}.{given.value}") if given.kind == "string" else None
    if owner.is_call("when") and owner.arguments:
        stubbed = owner.arguments[0]
        return ending(stubbed.parts[1].parts[0].dotted if _is_lambda(stubbed) else stubbed.dotted)
    links = links_of(given)
    if owner.is_call("allow", "allow_any_instance_of") and owner.arguments and links and links[0].arguments:
        return ending(f"{owner.arguments[0].dotted}.{links[0].arguments[0].value}")
    return None


def _is_lambda(node: Node) -> bool:
    return node.kind == "function" and len(node.parts[1].parts) == 1
