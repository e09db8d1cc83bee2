"""Mocks and patches, and tests in which one takes the place of the code that was tested."""

import re
from collections.abc import Iterator

from prgate.code.tree import Node, substituted, words_in
from prgate.testing.model import Loss, Module, Routine
from prgate.testing.pairing import Pairing, is_edited
from prgate.testing.suite import Suite

MOCK = re.compile(
    r"(\w+\.)*(Magic|Async|NonCallable)?Mock|(jest|vi|mock|t\.mock)\.fn(\.\w+)*|sinon\.(stub|fake)(\.\w+)*"
)
PATCHERS = ("patch", "object", "setattr", "spyOn")

_CANNED = re.compile(r"mock(Return|Resolved|Rejected|Implementation)\w*|returns|resolves|callsFake")
_MODULE_MOCKS = ("jest.mock", "vi.mock")
_KEEPS_THE_ORIGINAL = {"wraps", "spy", "importOriginal", "importActual", "requireActual"}


def patched_by(call: Node) -> str:
    """`price.total`, for `patch("shop.price.total")` or `patch.object(price, "total")`."""
    target = ".".join(
        one.value if one.kind == "string" else one.dotted for one in call.arguments[: 1 if call.is_call("patch") else 2]
    )
    return _ending(target) or "?"


def _ending(dotted: str) -> str:
    return ".".join(dotted.split(".")[-2:])


def stubbed_subjects(pairing: Pairing) -> Iterator[Loss]:
    """A call whose result an assertion examined now reaches a stub."""
    base, head = pairing.base, pairing.head
    mocked: dict[tuple[str, str], dict[str, Node]] = {}
    for old, new in (pair for pair in pairing.kept if pair[0].is_test and pair[1].is_test):
        if (old.path, new.path) not in mocked:
            before, after = _mocked_imports(base.module(old.path)), _mocked_imports(head.module(new.path))
            mocked[old.path, new.path] = {name: after[name] for name in after.keys() - before.keys()}
        stubs = dict(mocked[old.path, new.path])
        if is_edited(old, new) or old.function.parts[2] != new.function.parts[2]:
            had = dict(_stubs(old))
            stubs |= {name: stub for name, stub in _stubs(new) if name not in had}
        if stubs:
            was = _subjects(base, old)
            for name, call in _subjects(head, new).items():
                if name in was and (stub := stubs.get(name)):
                    yield Loss("stubbed", new.path, stub.line, new.name, call.text, stub.text)


def _stubs(test: Routine) -> Iterator[tuple[str, Node]]:
    for node in test.function.walk():
        if node.kind == "assign" and node.parts[0].kind == "member":
            target, value = node.parts
            if value.kind == "function" or MOCK.fullmatch(value.dotted):
                yield from () if _is_spy(node) else [(_ending(target.dotted), node)]
        elif node.is_call("patch", "object", "setattr") and not _is_spy(node):
            yield patched_by(node), node
        elif node.kind == "member" and _CANNED.fullmatch(node.value) and node.parts[0].is_call("spyOn", "stub"):
            yield patched_by(node.parts[0]), node


def _is_spy(stub: Node) -> bool:
    return not _KEEPS_THE_ORIGINAL.isdisjoint(words_in(stub))


def _mocked_imports(module: Module) -> dict[str, Node]:
    mocks = (one for one in module.root.parts if one.dotted in _MODULE_MOCKS and one.arguments and not _is_spy(one))
    by_home = {one.arguments[0].value: one for one in mocks}
    return {name: by_home[home] for name, (home, _) in module.imports.items() if home in by_home}


def _subjects(suite: Suite, test: Routine) -> dict[str, Node]:
    """The calls that its assertions are about. Those that only make their arguments are not."""
    flow = suite.flow(test)
    waiting, found = [substituted(one.condition, flow.values) for one in flow.assertions], {}
    while waiting:
        node = waiting.pop()
        if node.kind == "call" and node.origin and node.dotted != "len":
            found[_ending(node.dotted)] = node
        else:
            waiting += node.parts
    return found
