"""Signs that a test, though it can fail, says little about the code."""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence

from prgate.checks.static.hollow_tests.smell import Smell
from prgate.code.files import language_of
from prgate.code.tree import Node, is_literal, substituted, words_in
from prgate.model.finding import Severity
from prgate.testing.claims import EXPECTED_NAME
from prgate.testing.mocks import MOCK, PATCHERS, patched_by
from prgate.testing.model import Assertion, Masking, TestFunction
from prgate.testing.suite import Suite
from prgate.testing.tautologies import is_plain, is_self_comparison

_NEUTRAL = re.compile(
    rf"{MOCK.pattern}|len|print|str|isinstance|expect|when(\.then\w+)?|[\w.]*\b({'|'.join(PATCHERS)})(\.mock\w+)?"
)
_BUILT_IN = {"len", "str", "int", "bool", "list", "dict", "isinstance", "print", "all", "any"}
_READS = ("read_text", "open", "readFileSync", "readFile", "ReadFile", "include_str", "readString", "ReadAllText")


def hints(suite: Suite, test: TestFunction) -> Iterator[Smell]:
    assertions = suite.assertions(test)
    if not assertions:
        yield from _unchecked(suite, test)
    elif _uses_only_mocks(suite, test, assertions):
        yield _hint("own-mock", assertions[0].written, "checks only a mock that it made itself")
    elif _runs_nothing(suite, test):
        yield _hint("own-mock", assertions[0].written, "checks only values that it wrote itself")
    reading = (assertion for assertion in assertions if _reads_source(suite, test, assertion.condition))
    if found := next(reading, None):
        yield _hint("source-text", found.written, "searches the source text of the code instead of running it")
    computing = (assertion for assertion in assertions if _computes_expected(suite, test, assertion.condition))
    if found := next(computing, None):
        yield _hint("computed-expectation", found.written, "takes its expected value from the code under test")
    if assertions and all(assertion.guards[-1:] == (assertion.condition,) for assertion in assertions):
        yield _hint("no-check", assertions[0].written, "asserts only what it has just found to hold")
    if found := next((assertion for assertion in assertions if _takes_expected_for_message(assertion.written)), None):
        yield _hint("no-check", found.written, "gives an expected value to `assertTrue`, which takes it for a message")


def _hint(rule: str, written: Node, what: str) -> Smell:
    return Smell(rule, Severity.WARN, written, what)


def _takes_expected_for_message(call: Node) -> bool:
    return call.is_call("assertTrue") and [argument.kind for argument in call.arguments[1:]] in (["number"], ["list"])


def _unchecked(suite: Suite, test: TestFunction) -> Iterator[Smell]:
    if any(call.masking is Masking.SWALLOWED and not call.is_nested for call in suite.flow(test).calls):
        yield _hint("no-check", test.written, "swallows errors and asserts nothing")
        return
    fixtures = (suite.helper(test, Node("name", name)) for name in test.parameters)
    if any(fixture and suite.assertions(fixture) for fixture in (*fixtures, *suite.setups(test))):
        return
    if any(map(suite.framework(test).fails_on_error, test.body.walk())):
        return
    if "done" in test.parameters and "done" in words_in(test.body):
        return
    yield _hint("no-check", test.written, "checks nothing that can be seen, beyond running without an error")


def _uses_only_mocks(suite: Suite, test: TestFunction, assertions: Sequence[Assertion]) -> bool:
    flow = suite.flow(test)
    calls = [node for node in test.body.walk() if node.kind == "call"]
    mocks = {name for name, value in flow.values.items() if value.kind == "call" and MOCK.fullmatch(value.dotted)}
    patches = (call for call in (*calls, *test.node.parts[2].parts) if call.is_call(*PATCHERS))
    patched = {patched_by(call) for call in patches}

    def is_mock(node: Node) -> bool:
        names = node.dotted.split(".")
        return names[0] in mocks or ".".join(names[-2:]) in patched

    mocks |= {name for name, value in flow.values.items() if is_mock(value)}
    assignments = (node.parts for node in test.body.walk() if node.kind == "assign")
    mocks |= {target.value for target, value in assignments if target.kind == "name" and value.is_call(*PATCHERS)}
    # The calls that make up an assertion's own syntax are not what it is about.
    checks = {id(node) for found in assertions for node in found.written.walk()}
    checks -= {id(node) for found in assertions for node in found.condition.walk()}
    real = [
        call for call in calls if id(call) not in checks and not is_mock(call) and not _NEUTRAL.fullmatch(call.dotted)
    ]
    set_on = (node.parts[0] for node in test.body.walk() if node.kind == "assign" and node.parts[0].kind == "member")
    return (
        not real
        and all(map(is_mock, set_on))
        and all(any(map(is_mock, assertion.condition.walk())) for assertion in assertions)
    )


def _runs_nothing(suite: Suite, test: TestFunction) -> bool:
    flow = suite.flow(test)
    checks = {id(assertion.written) for assertion in flow.assertions}
    parts = [assertion.condition for assertion in flow.assertions]
    parts += (statement for statement in test.body.parts if id(statement) not in checks)
    names = {node.value for part in parts for node in part.walk() if node.kind == "name"}
    # What the tree leaves out may be what is tested: an annotation, or the type of a Go literal.
    has_types = test.path.endswith((".go", ".rs")) or any(value.kind == "typed" for value in flow.values.values())
    has_imports = any(node.kind == "import" for node in test.body.walk())
    is_extended = suite.framework(test).SHARES_NAMES and any(node.kind == "member" for node in test.body.walk())
    is_own = bool(flow.values) and names - _BUILT_IN <= set(flow.values)
    return is_own and not (has_types or has_imports or is_extended or test.declared)


def _reads_source(suite: Suite, test: TestFunction, condition: Node) -> bool:
    searches = (
        node.parts[0] for node in condition.walk() if node.is_call("count", "find", "index", "includes", "indexOf")
    )
    searched = condition.parts[1] if condition.is_op("in", "not in") else next(searches, None)
    if searched is None:
        return False
    values = suite.flow(test).values
    searched = substituted(substituted(searched, values), values)
    if any(node.is_call("getsource", "getsourcelines") for node in searched.walk()):
        return True
    if not any(node.is_call(*_READS) for node in searched.walk()):
        return False
    # A file that the test or the code wrote is output. Source is found from the test's own place, or is in the tree.
    searched = substituted(searched, suite.file(test.path).values)
    paths = [node.value for node in searched.walk() if node.kind == "string" and language_of(f"_{node.value}")]
    is_beside = bool(words_in(searched) & {"__file__", "__dirname"})
    return any(is_beside or suite.tree.entry(path.removeprefix("./")) for path in paths)


def _computes_expected(suite: Suite, test: TestFunction, condition: Node) -> bool:
    # That two calls give the very same object is a test of a cache.
    if not condition.is_op("==") or " is " in condition.text:
        return False
    if is_self_comparison(condition) and is_plain(condition):
        return False
    is_named = any(EXPECTED_NAME.search(side.value) for side in condition.parts if side.kind == "name")
    values = suite.flow(test).values
    first, second = (values.get(side.value, side) if side.kind == "name" else side for side in condition.parts)
    if first != second or first.kind != "call":
        return False
    # A constructor tests equality, and a reading taken before and after tests what came between.
    is_constructor = first.is_new or (first.last_name[:1].isupper() and not test.path.endswith((".go", ".cs")))
    others = [call.written for call in suite.flow(test).calls if call.written not in first.walk()]
    if not is_named and condition.parts[0] != condition.parts[1]:
        return not is_constructor and not others and _takes_literals(first)
    return not is_constructor and (not others or _takes_literals(first))


def _takes_literals(call: Node) -> bool:
    return bool(call.arguments) and all(map(is_literal, call.arguments)) and call.parts[0].kind == "name"


def duplicates(suite: Suite, new_tests: Collection[TestFunction]) -> dict[TestFunction, Smell]:
    """Of two new twins, the later is the copy."""
    new, found = set(new_tests), {}
    # Comparing the last word first spares lowering every test in the file.
    endings = {_ending(test) for test in new}
    for path in {test.path for test in new}:
        originals: dict[Hashable, TestFunction] = {}
        for test in sorted(suite.file(path).tests, key=lambda test: test in new):
            if _ending(test) in endings and test.body.parts:
                original = originals.setdefault(_content(test), test)
                if original is not test:
                    what = f"has the same body as the test on line {original.written.line}"
                    found[test] = _hint("duplicate", test.written, what)
    return found


def _ending(test: TestFunction) -> tuple[str, ...]:
    return (test.path, *test.scope, *re.findall(r"\w+", test.node.source[-80:])[-1:])


def _content(test: TestFunction) -> Hashable:
    """Words as well as trees, because the trees have no type annotations."""
    words = tuple(word for statement in test.body.parts for word in re.findall(r"\w+", statement.source))
    return test.scope, test.node.parts, words, test.tables, test.marks, test.declared
