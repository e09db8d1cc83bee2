"""pytest and unittest."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from prgate.code.codebase import Codebase
from prgate.code.files import folders_above
from prgate.code.tree import FALSE, TRUE, Node
from prgate.testing.conditions import meaning, negated, unlisted
from prgate.testing.model import Framework, Mark, TestFunction

_SKIPS = {
    **dict.fromkeys(("skip", "skipif", "skipIf", "skipUnless", "skipTest", "SkipTest"), "skip"),
    **dict.fromkeys(("xfail", "expectedFailure"), "xfail"),
}
_RERUNS = ("flaky", "flakey", "retry")
_OWNERS = ("", "pytest", "self", "unittest")
_CONTEXTS = ("pytest.raises", "pytest.warns", "self.assertRaises")
_PLAIN_BASE = re.compile(r"(TestCase|^object)$")
_TEST_BASE = re.compile(r"Test(Case|s|Base)?$|TestCase|^(Base)?Test")
_SETUPS = (
    "setUp",
    "asyncSetUp",
    "setUpClass",
    "setUpModule",
    "setup_method",
    "setup_class",
    "setup_module",
    "setup_function",
)
_INERT_DECORATOR = re.compile(
    r"mark\.(asyncio|anyio|trio|parametrize|slow|unit|integration|smoke|e2e|regression)$|patch|importorskip"
)
_NEVER_AWAITED = "is `async` in a plain `TestCase`, which never awaits it"
_OVERRIDES_RUN = re.compile(r"def (run|__call__|_callTestMethod|__getattribute__)\(")
_INERT_FIXTURES = ("tmp_path", "tmpdir", "monkeypatch", "capsys", "capfd", "caplog", "mocker")


class Python(Framework):
    DEFINITION = r"def\s+(\w+)"

    def functions(self, root: Node) -> Iterator[TestFunction]:
        classes = {node.value: node for node in _definitions(root) if node.kind == "class"}
        collected = {name for name in classes if _is_test_class(classes[name], classes)}
        mixins = {base.last_name for name in collected for base in classes[name].parts[0].parts}
        yield from self._within(root, (), _scope_marks(root), True, collected | mixins)

    def _within(
        self, block: Node, scope: tuple[str, ...], outer: list[Node], is_collected: bool, classes: set[str]
    ) -> Iterator[TestFunction]:
        assignments = (node.parts for node in block.parts if node.kind == "assign")
        named = {target.dotted: value for target, value in assignments if decorator_mark(value)}
        for node in _definitions(block):
            decorators = [*outer, *(named.get(part.dotted, part) for part in node.parts[2].parts)]
            if node.kind == "class":
                is_inside = is_collected and (node.value in classes or _is_test_class(node, {}))
                decorators += _scope_marks(node.parts[1])
                inner = self._within(node.parts[1], (*scope, node.value), decorators, is_inside, classes)
                # An empty method may be there to switch off an inherited test.
                inherits = any(not _PLAIN_BASE.search(base.dotted) for base in node.parts[0].parts)
                for method in inner:
                    why_not_run = _NEVER_AWAITED if self._is_never_awaited(method, node) else method.why_not_run
                    yield replace(method, is_wrapped=method.is_wrapped or inherits, why_not_run=why_not_run)
            else:
                yield _function(self.path, scope, node, decorators, is_collected)

    def _is_never_awaited(self, method: TestFunction, owner: Node) -> bool:
        """Django's, Tornado's and Twisted's classes of the same name do await."""
        bases = [base.dotted for base in owner.parts[0].parts]
        origins = {found.local: found.module for found in self.source.imports} if len(bases) == 1 else {}
        is_plain = bases and bases[0].endswith("TestCase") and origins.get(bases[0].partition(".")[0]) == "unittest"
        is_run_by_another = any(not _INERT_DECORATOR.search(found.dotted) for found in method.node.decorators)
        is_async = method.node.source.startswith("async") and "Asyncio" not in "".join(bases)
        return bool(is_plain and is_async and not is_run_by_another and not _OVERRIDES_RUN.search(owner.source))

    def condition(self, call: Node) -> Node | None:
        if call.kind != "call":
            return Node("unfinished") if call.is_statement and meaning("mock", call.value, call.parts) else None
        callee, (owner, _, name) = call.parts[0], call.dotted.rpartition(".")
        keywords = [part for part in call.parts[1:] if part.kind == "keyword"]
        if callee.kind == "member" and (found := meaning("mock", name, [callee.parts[0], *call.arguments], keywords)):
            return found
        if name in ("simplefilter", "filterwarnings") and call.arguments[:1] == (Node("string", "error"),):
            return negated(Node("name", "warned"))
        if call.dotted in _CONTEXTS and call.is_statement and len(call.arguments) == 1:
            return Node("unfinished")  # Without `with`, it waits for a block that never comes.
        if name.startswith("assert") or owner in _OWNERS:
            return meaning("unittest", name, call.arguments, keywords)
        return None

    def mark(self, call: Node) -> Mark | None:
        owner, _, name = call.dotted.rpartition(".")
        if name == "importorskip":
            return decorator_mark(call)
        return Mark(_SKIPS[name], call) if owner in _OWNERS and name in _SKIPS else None

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        names = {kind.last_name for kind in types}
        # pytest's own failures are not Exceptions.
        is_pytest = assertion.dotted.startswith("pytest.") or assertion.dotted in ("raises", "fail", "warns")
        return (
            not names or "BaseException" in names or (not is_pytest and bool(names & {"Exception", "AssertionError"}))
        )

    def shared_files(self, codebase: Codebase) -> Iterable[str]:
        return [posixpath.join(folder, "conftest.py") for folder in folders_above(self.path)]

    def runner_id(self, test: TestFunction) -> str:
        return "::".join((*test.scope, test.name))


def _definitions(block: Node) -> Iterator[Node]:
    for node in block.parts:
        if node.kind in ("function", "class"):
            yield node
        elif node.kind in ("if", "try", "with", "block"):
            yield from _definitions(node)


def _is_test_class(node: Node, classes: dict[str, Node]) -> bool:
    bases = [base.last_name for base in node.parts[0].parts]
    if node.value.startswith("Test") or any(_TEST_BASE.search(base) for base in bases):
        return True
    others = {name: other for name, other in classes.items() if name != node.value}
    return any(_is_test_class(others[base], others) for base in bases if base in others)


def _scope_marks(block: Node) -> list[Node]:
    """What a module's or a class's own statements do to all of its tests."""
    found: list[Node] = []
    for node in block.parts:
        target = node.parts[0].dotted if node.kind == "assign" else ""
        is_raised = node.kind == "raise" and any(part.is_call("SkipTest") for part in node.parts)
        if target == "pytestmark":
            found += node.parts[1].parts if node.parts[1].kind == "list" else node.parts[1:]
        elif node.is_call("importorskip") or (target and node.parts[1].is_call("importorskip")):
            found.append(node.parts[1] if target else node)
        elif (target == "__test__" and node.parts[1] == FALSE) or node.is_call("skip") or is_raised:
            found.append(Node("name", "skip", origin=node.origin))
    return found


def _function(
    path: str, scope: tuple[str, ...], node: Node, decorators: list[Node], is_collected: bool
) -> TestFunction:
    is_fixture = any(decorator.last_name.endswith(("fixture", "property")) for decorator in decorators)
    cases = [decorator for decorator in decorators if decorator.is_call("parametrize")]
    given = {word for decorator in cases for part in decorator.parts[1:2] for word in re.findall(r"\w+", part.text)}
    fixtures = {part.value for part in node.parts[0].parts} - {"self", *given, *_INERT_FIXTURES}
    tables = [
        decorator.keyword("argvalues") or decorator.arguments[-1]
        for decorator in cases
        if decorator.arguments[1:] or decorator.keyword("argvalues")
    ]
    # pytest skips a test that is given no cases.
    without_cases = [Mark("skip", decorator) for decorator in cases if Node("list") in decorator.arguments[1:2]]
    is_decorated = not all(_INERT_DECORATOR.search(decorator.dotted) for decorator in decorators)
    return TestFunction(
        path,
        scope,
        node.value,
        node=node,
        written=node,
        is_test=is_collected and node.value.startswith("test") and not is_fixture,
        marks=(*filter(None, map(decorator_mark, decorators)), *without_cases),
        tables=tuple(tables),
        is_wrapped=bool(fixtures) or is_decorated or ">>> " in node.parts[1].source,
        tags=frozenset(found.last_name for found in decorators if "mark." in found.dotted),
        is_setup=node.value in _SETUPS or any(found.keyword("autouse") == TRUE for found in node.decorators),
        is_fixture=is_fixture,
    )


def decorator_mark(decorator: Node) -> Mark | None:
    name = decorator.last_name
    if name == "importorskip" and decorator.arguments:
        return Mark("skip", decorator, (unlisted("missing_module", decorator.arguments[:1]),))
    if name in _RERUNS:
        return Mark("rerun", decorator)
    if name not in _SKIPS:
        return None
    condition = decorator.keyword("condition") or next(iter(decorator.arguments), None)
    if name == "skip" or condition is None:
        return Mark(_SKIPS[name], decorator)
    if condition.kind == "string":
        # pytest evaluates it.
        condition = Node("expression", condition.value, origin=condition.origin)
    return Mark(_SKIPS[name], decorator, (negated(condition) if name == "skipUnless" else condition,))


FRAMEWORK = Python
