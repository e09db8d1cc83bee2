"""Code that a runner calls, and that can leave tests out or overrule their results."""

import re
from collections.abc import Iterator

from prgate.code.tree import Node, words_in
from prgate.testing.files import is_setup_file
from prgate.testing.suite import Suite

_PYTEST_HOOK = re.compile(r"pytest_(collection_modifyitems|ignore_collect|runtest_\w+|pyfunc_call|sessionfinish)")
_OVERRULING = re.compile(
    r"mark\.(skip|xfail)\b|pytest\.(skip|xfail)\(|items\.(remove|clear|pop)\(|items\[:\] =|\.outcome = |return True"
    r"|\.exitstatus ?= ?(0|[\w.]*OK)\b|\.force_result\("
)
_CONDITIONAL = re.compile(r"getoption|^option$|platform|version|environ|getenv|marker|keywords|sort|NO_TESTS")
_NO_TESTS_STATUS = Node("number", "5")
_SUCCESS = Node("number", "0")

Setting = tuple[str, str, str]
"""A runner, one of its options, and that option's value."""


def overruling_hooks(suite: Suite, path: str) -> Iterator[Setting]:
    if path.endswith("conftest.py"):
        yield from _conftest(suite.file(path).root)
    elif path.endswith("_test.go") and "func TestMain(" in suite.codebase.mentions.text(path):
        yield from _test_main(suite.file(path).root)
    elif path.endswith(".rb") and is_setup_file(path):
        calls = (node for node in suite.file(path).root.walk() if node.is_call("filter_run_excluding"))
        yield from (("rspec", call.last_name, part.value) for call in calls for part in call.parts[1:])


def _conftest(root: Node) -> Iterator[Setting]:
    """Only statements at the top: one under an `if` leaves tests out for a platform or a version."""
    for statement in root.parts:
        target = statement.parts[0].dotted.partition(".")[0] if statement.kind in ("assign", "call") else ""
        if target in ("collect_ignore", "collect_ignore_glob") and statement.parts[-1].kind != "conditional_expression":
            yield from (("pytest", target, value) for value in _strings(statement))
        elif statement.kind == "function" and _PYTEST_HOOK.fullmatch(statement.value):
            body = statement.parts[1]
            found = _OVERRULING.search(body.source)
            words = words_in(body) - {"add_marker"}
            if found and not any(map(_CONDITIONAL.search, words)) and _NO_TESTS_STATUS not in body.walk():
                yield "pytest", statement.value, " ".join([found[0].strip("(= "), *_strings(body)])


def _test_main(root: Node) -> Iterator[Setting]:
    """Go runs a package's tests only if its TestMain does, and an exit with 0 overrules them."""
    for main in (node for node in root.parts if node.kind == "function" and node.value == "TestMain"):
        parameters, body, _ = main.parts
        exits = (node for node in body.parts if node.dotted == "os.Exit" and node.arguments == (_SUCCESS,))
        if words_in(parameters).isdisjoint(words_in(body)):
            yield "go", "TestMain", "runs no test"
        elif any(exits) and any(node.is_call("Run") for node in body.parts):
            yield "go", "TestMain", "always exits with 0"


def _strings(node: Node) -> list[str]:
    return [part.value.replace("\\\\", "\\") for part in node.walk() if part.kind == "string" and part.value]
