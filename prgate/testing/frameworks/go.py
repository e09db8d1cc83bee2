"""Go's testing package, and testify."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from prgate.code.lowering import field_text
from prgate.code.tree import FALSE, Node
from prgate.model.change import Tree
from prgate.testing.conditions import meaning
from prgate.testing.model import Mark, Module, Routine

_TEST_NAME = re.compile(r"Test(?![a-z])(?!Main$)")
_TESTER = re.compile(r"(\w+\.)*(t\w?|b|f|\w*T)")
_FAILURES = ("Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow")
_PACKAGES = ("assert", "require", "Assert", "Require")
_RECEIVERS = ("s", "suite", "a", "r", "is", "req")
_BUILD_TAG = re.compile(r"^// ?(?:go:build|\+build) +(.+)", re.MULTILINE)


class Go:
    def routines(self, path: str, root: Node) -> Iterator[Routine]:
        tag = _BUILD_TAG.search(root.origin.text().partition("\npackage ")[0]) if root.origin else None
        marks: tuple[Mark, ...] = ()
        if tag:
            condition = () if tag[1].strip() in ("ignore", "never", "disabled") else (Node("name", tag[1]),)
            marks = (Mark("skip", Node("name", tag[0]), condition),)
        for node in root.parts:
            if node.kind == "function" and node.origin:
                scope = tuple(re.findall(r"\w+", field_text(node.origin, "receiver"))[-1:])
                is_test = bool(_TEST_NAME.match(node.value)) and len(node.parts[0].parts) == (0 if scope else 1)
                yield Routine(path, scope, node.value, node, node, is_test, marks)

    def condition(self, call: Node) -> Node | None:
        if call.kind != "call":
            return None
        owner, _, name = call.dotted.rpartition(".")
        arguments = call.arguments
        is_failure = name in _FAILURES and (arguments or name.startswith("F")) and _TESTER.fullmatch(owner)
        if is_failure or call.dotted in ("panic", "log.Fatal", "log.Fatalf"):
            return FALSE
        if name == "Run" and _TESTER.fullmatch(owner) and arguments and arguments[-1].kind != "function":
            return Node("subtest", parts=arguments[-1:])
        is_testify = owner.rpartition(".")[2] in _PACKAGES
        if not is_testify and not (owner in _RECEIVERS and arguments):
            return None
        if owner in _PACKAGES and arguments and _TESTER.fullmatch(arguments[0].dotted):
            arguments = arguments[1:]
        found = meaning("testify", name.removesuffix("f"), arguments)
        return found or (Node("call", parts=[Node("name", name), *arguments]) if is_testify and arguments else None)

    def mark(self, call: Node) -> Mark | None:
        owner, _, name = call.dotted.rpartition(".")
        return Mark("skip", call) if name in ("Skip", "Skipf", "SkipNow") and _TESTER.fullmatch(owner) else None

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        return False

    def homes(self, module: Module, tree: Tree, imported: str | None) -> Iterable[str]:
        return [path for path in tree.children(posixpath.dirname(module.path)) if path.endswith("_test.go")]

    def runner_id(self, test: Routine) -> str:
        return "/".join((*test.scope, test.name))
