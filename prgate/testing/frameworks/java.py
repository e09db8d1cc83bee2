"""JUnit 3 to 5 and TestNG, with AssertJ, Truth, Hamcrest and Mockito."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from prgate.code.tree import FALSE, Node, op
from prgate.testing.conditions import Link, all_of, links_of, meaning, negated, unlisted
from prgate.testing.frameworks.annotated import (
    PLATFORM,
    AnnotatedFramework,
    Enclosure,
    catches_any,
    has_modifier,
    neighbour,
    raises,
    row_of,
)
from prgate.testing.model import Assertion, Mark

_MESSAGE_FIRST = re.compile(r"\b(org\.junit\.Assert|junit\.framework)\b")
# How many arguments each takes besides its message, if not two.
_ARITIES = {**dict.fromkeys(("assertTrue", "assertFalse", "assertNull", "assertNotNull"), 1), "fail": 0}
_FLUENT = ("assertThat", "assertThatThrownBy", "assertThatCode", "then", "assertThatExceptionOfType")
_DESCRIPTIONS = ("as", "describedAs", "withFailMessage", "overridingErrorMessage")
_TIMES = {"never": Node("number", "0")}
_VERIFICATIONS = ("verifyNoInteractions", "verifyNoMoreInteractions", "verifyZeroInteractions")


class Java(AnnotatedFramework):
    MARKER = re.compile(r"@(\w+\.)*\w*Test(Factory|Template)?\b|\bextends \w*TestCase\b")
    GROUPS = ("assertAll", "assertSoftly")
    TESTS = re.compile(r"(Parameterized|Repeated|Retrying)?Test|TestFactory|TestTemplate")
    SETUPS = ("Before", "BeforeEach", "BeforeAll", "BeforeClass", "BeforeMethod", "After", "AfterEach", "AfterAll")
    INERT = ("DisplayName", "Nested", "SuppressWarnings", "Order", "Timeout", "CsvSource", "ValueSource")
    TAGS = ("Tag", "Category")

    def is_test(self, function: Node, outer: Enclosure) -> bool:
        """JUnit passes over a private or static method in silence."""
        is_by_name = outer.inherits and function.value.startswith("test") and "junit.framework" in self.source.text
        is_test = super().is_test(function, outer) or (is_by_name and not function.parts[0].parts)
        return is_test and not has_modifier(function, "private", "static")

    def is_setup(self, function: Node, outer: Enclosure) -> bool:
        return super().is_setup(function, outer) or function.value == "setUp"

    def annotation_mark(self, annotation: Node) -> Mark | None:
        name = annotation.last_name
        if name in ("Disabled", "Ignore") or (name == "Test" and annotation.keyword("enabled") == FALSE):
            return Mark("skip", annotation)
        if name in ("RetryingTest", "Retry") or annotation.keyword("retryAnalyzer"):
            return Mark("rerun", annotation)
        if name == "ExpectedToFail":
            return Mark("xfail", annotation)
        if not name.startswith(("Enabled", "Disabled")):
            return None
        if variable := annotation.keyword("named"):
            is_set = Node("call", parts=(Node("name", "getenv"), variable))
            return Mark("skip", annotation, (is_set if name.startswith("Disabled") else negated(is_set),))
        return Mark("skip", annotation, (annotation if "If" in name else PLATFORM,))

    def rows(self, annotation: Node, block: Node) -> Iterable[Node]:
        values = [node for node in annotation.walk() if node.kind in ("string", "number")]
        if annotation.is_call("ValueSource"):
            return values
        if annotation.is_call("CsvSource"):
            lines = ((line, text) for text in values for line in text.value.split("\n") if line.strip())
            return [_csv_row(line, text) for line, text in lines]
        if annotation.is_call("MethodSource"):
            provided = (node for name in values for node in neighbour(block, name.value).walk())
            return [
                row_of(node) for node in provided if node.dotted in ("Arguments.of", "arguments") and node.arguments
            ]
        return ()

    def declared(self, annotation: Node) -> Iterable[Assertion]:
        kind = annotation.keyword("expected") or annotation.keyword("expectedExceptions")
        return [Assertion(raises(kind), annotation)] if kind and annotation.is_call("Test") else ()

    def condition(self, call: Node) -> Node | None:
        if call.kind != "call":
            return None
        links = links_of(call)
        if links and links[0].name in ("assertWithMessage", "expect"):
            links = [replace(link, name="assertThat") if link.name == "that" else link for link in links]
        start = next((index for index, link in enumerate(links) if link.name in (*_FLUENT, "verify")), None)
        if start is not None and links[start].arguments and (links[start].name != "then" or len(links) > 1 > start):
            first, *rest = links[start:]
            return _verification(first, rest) if first.name == "verify" else _fluent(first, rest, call)
        if call.is_call(*_VERIFICATIONS):
            return unlisted(call.last_name, call.arguments)
        if call.is_call("fail") and call.dotted not in ("fail", "Assert.fail", "Assertions.fail"):
            return None
        return meaning("junit", call.last_name, self._without_message(call))

    def _without_message(self, call: Node) -> Sequence[Node]:
        arguments = call.arguments
        if len(arguments) <= _ARITIES.get(call.last_name, 2):
            return arguments
        if _MESSAGE_FIRST.search(self.source.text):
            has_tolerance = len(arguments) == 3 and arguments[0].kind not in ("string", "op") and _is_tolerance(call)
            return arguments if has_tolerance else arguments[1:]
        return arguments[:3] if len(arguments) > 3 or _is_tolerance(call) else arguments[:-1]

    def mark(self, call: Node) -> Mark | None:
        if call.is_call("assumeTrue", "assumeFalse") and call.arguments:
            premise = self._without_message(call)[-1 if _MESSAGE_FIRST.search(self.source.text) else 0]
            return Mark("skip", call, (negated(premise) if call.is_call("assumeTrue") else premise,))
        is_abort = call.dotted in ("abort", "Assumptions.abort") or call.is_call(
            "SkipException", "TestAbortedException"
        )
        return Mark("skip", call) if is_abort else None

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        return catches_any(types, ("Throwable", "Error", "AssertionError", "AssertionFailedError"))


def _is_tolerance(call: Node) -> bool:
    last = call.arguments[-1]
    return last.kind == "number" or bool(re.search(r"(?i)delta|eps|tol|precision", last.dotted))


def _csv_row(line: str, written: Node) -> Node:
    return Node("list", "", [Node("string", cell.strip()) for cell in re.split(r"[,|]", line)], written.origin)


def _fluent(first: Link, rest: Sequence[Link], call: Node) -> Node:
    if first.name == "assertThat" and len(first.arguments) > 1:
        return _matched(*first.arguments[-2:])
    subject = first.arguments[0] if first.name in ("assertThat", "then") else unlisted("raised", first.arguments)
    terms = []
    for link in rest:
        arguments = [subject, *link.arguments]
        if found := meaning("assertj", link.name, arguments):
            terms.append(found)
        elif link.name not in _DESCRIPTIONS:
            # A link such as `hasMessageThat()` chooses what the next one is about.
            subject = unlisted(link.name, arguments)
            if link is rest[-1]:
                terms.append(subject)
    return all_of(terms) or Node("unfinished" if call.is_statement else "expectation", parts=[subject])


def _matched(subject: Node, matcher: Node) -> Node:
    if matcher.is_call("is", "not") and len(matcher.arguments) == 1:
        inner = matcher.arguments[0]
        is_matcher = inner.is_call("is", "not") or meaning("hamcrest", inner.last_name, [subject, *inner.arguments])
        holds = _matched(subject, inner) if inner.kind == "call" and is_matcher else op("==", subject, inner)
        return negated(holds) if matcher.is_call("not") else holds
    arguments = [subject, *matcher.arguments]
    return meaning("hamcrest", matcher.last_name, arguments) or unlisted(f"assert {matcher.last_name}", arguments)


def _verification(first: Link, rest: Sequence[Link]) -> Node | None:
    """Mockito's `verify(mock, times(2)).send(a)`."""
    if not rest:
        return None
    method = Node("member", rest[0].name, first.arguments[:1])
    mode = first.arguments[-1] if len(first.arguments) > 1 else unlisted("times", [Node("number", "1")])
    times = next(iter(mode.arguments), _TIMES.get(mode.last_name, Node("number", "1")))
    relation = {"atLeast": ">=", "atLeastOnce": ">=", "atMost": "<=", "timeout": ">="}.get(mode.last_name, "==")
    given = op("==", unlisted("arguments", [method]), Node("list", parts=rest[0].arguments))
    return op("and", op(relation, unlisted("calls", [method]), times), given)


FRAMEWORK = Java
