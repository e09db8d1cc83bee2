"""Go's testing package, and testify."""

import re
from collections.abc import Iterable, Iterator

from prgate.code.codebase import Codebase
from prgate.code.files import is_test_file
from prgate.code.tree import FALSE, Node
from prgate.testing.conditions import meaning, negated, unlisted
from prgate.testing.model import Framework, Mark, TestFunction

_TEST_NAME = re.compile(r"Test(?![a-z])(?!Main$)")
_TESTER = re.compile(r"(\w+\.)*(t\w?|b|f|\w*T)")
_FAILURES = ("Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow")
_PACKAGES = ("assert", "require", "Assert", "Require")
_RECEIVERS = ("s", "suite", "a", "r", "is", "req")
_SETUPS = ("SetupTest", "SetupSuite", "BeforeTest", "TestMain", "init")
_PLATFORM_TAG = re.compile(r"linux|darwin|windows|unix|bsd|cgo|race|wasm|js|amd64|arm|386|go1|\W")
_BUILD_TAG = re.compile(r"^// ?(?:go:build|\+build) +(.+)", re.MULTILINE)


class Go(Framework):
    DEFINITION = r"func\s*(?:\([^)]*\))?\s*(\w+)"
    SHARES_NAMES = True

    def functions(self, root: Node) -> Iterator[TestFunction]:
        tag = _BUILD_TAG.search(self.source.text.partition("\npackage ")[0])
        marks = (Mark("skip", Node("name", tag[0]), _skip_conditions(tag[1].strip())),) if tag else ()
        for node in root.parts:
            if node.kind == "function":
                owner = node.receiver and node.receiver.annotation
                scope = (owner.last_name,) if owner else ()
                is_test = bool(_TEST_NAME.match(node.value)) and len(node.parts[0].parts) == (0 if scope else 1)
                is_setup = node.value in _SETUPS
                yield TestFunction(self.path, scope, node.value, node, node, is_test, marks, is_setup=is_setup)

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
        if name == "Eventually" and arguments and (awaited := _returned(arguments[0])):
            return awaited
        found = meaning("testify", name.removesuffix("f"), arguments)
        return found or (unlisted(name, arguments) if is_testify and arguments else None)

    def mark(self, call: Node) -> Mark | None:
        owner, _, name = call.dotted.rpartition(".")
        return Mark("skip", call) if name in ("Skip", "Skipf", "SkipNow") and _TESTER.fullmatch(owner) else None

    def hands_over_tester(self, call: Node) -> bool:
        return any(argument.dotted == "t" for argument in call.arguments)

    def shared_files(self, codebase: Codebase) -> Iterable[str]:
        return filter(is_test_file, codebase.lookup(self.path).siblings(self.path))

    def runner_id(self, test: TestFunction) -> str:
        return "/".join((*test.scope, test.name))


def _returned(function: Node) -> Node | None:
    statements = function.parts[1].parts if function.kind == "function" else ()
    only_returns = [statement.kind for statement in statements] == ["return"]
    return next(iter(statements[0].parts), None) if only_returns else None


def _skip_conditions(tag: str) -> tuple[Node, ...]:
    """A tag of the project's own is a switch, which some command must turn on."""
    if tag in ("ignore", "never", "disabled"):
        return ()
    return (Node("name", tag) if _PLATFORM_TAG.search(tag) else negated(unlisted("switch", [Node("string", tag)])),)


FRAMEWORK = Go
