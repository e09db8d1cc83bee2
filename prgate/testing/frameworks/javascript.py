"""Jest, Vitest, Mocha with Chai, and node:test."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from prgate.code.codebase import Codebase
from prgate.code.tree import FALSE, NOTHING, TRUE, Node, op
from prgate.testing.conditions import all_of, links_of, meaning, negated, unlisted
from prgate.testing.files import setup_files
from prgate.testing.model import Framework, Mark, TestFunction

_DECLARATION = re.compile(
    r"(?P<prefix>[xf]?)(?:(?P<suite>(?:test\.)?describe|suite|context)|it|test|specify)"
    r"(\.(only|skip|todo|fixme|each|for|concurrent|sequential|serial|skipIf|runIf|if|failing|fails))*"
)
_MARKS = {
    **dict.fromkeys(("x", "skip", "todo", "fixme"), "skip"),
    **dict.fromkeys(("f", "only"), "only"),
    **dict.fromkeys(("failing", "fails"), "xfail"),
    **dict.fromkeys(("retry", "retries"), "rerun"),
}
_SKIP_CALL = re.compile(r"(this|t|ctx|context|test)\.(skip|todo|fixme)|pending")
_RERUN_CALL = re.compile(r"this\.retries|jest\.retryTimes")
_NEVER = (FALSE, Node("number", "0"))
_ASSERT_CALL = re.compile(r"((t|chai)\.)?assert(\.strict)?(\.\w+)?|(expect\.|done\.)?(fail|unreachable)")
_HOOK = re.compile(r"(test\.)?(before|after)(Each|All)?")


@dataclass(frozen=True)
class _Describe:
    path: str
    names: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    tables: tuple[Node, ...] = ()


class JavaScript(Framework):
    RETURNS_LAST_VALUE = True

    def functions(self, root: Node) -> Iterator[TestFunction]:
        return _functions(root, _Describe(self.path))

    def condition(self, call: Node) -> Node | None:
        if call.kind == "call" and _ASSERT_CALL.fullmatch(call.dotted):
            return meaning("assert", call.last_name, call.arguments) or unlisted(call.dotted, call.arguments)
        subject, words = _expectation(call)
        if subject is None:
            return _response_checks(call)
        if not words or (call.kind == "member" and words[-1].startswith("to")):
            return Node("unfinished" if call.is_statement else "expectation", parts=[subject])
        if "rejects" in words and not words[-1].startswith("toThrow"):
            subject = unlisted("rejection", [subject])
        arguments = [subject, *call.arguments]
        found = meaning("expect", words[-1], arguments) or unlisted(words[-1], arguments)
        return negated(found) if "not" in words else found

    def mark(self, call: Node) -> Mark | None:
        if _asks_for_reruns(call):
            return Mark("rerun", call)
        if call.kind != "call" or not _SKIP_CALL.fullmatch(call.dotted):
            return None
        return Mark(
            "skip",
            call,
            tuple(argument for argument in call.arguments[:1] if argument.kind not in ("string", "template")),
        )

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        return not assertion.dotted.startswith(("expect.soft", "expect.assertions", "expect.hasAssertions", "done"))

    def hands_over_tester(self, call: Node) -> bool:
        return any(argument.dotted == "t" for argument in call.arguments)

    def shared_files(self, codebase: Codebase) -> Iterable[str]:
        return setup_files(codebase.tree, self.source.language, self.path)

    def runner_id(self, test: TestFunction) -> str:
        return " ".join((*test.scope, test.name))


def _asks_for_reruns(call: Node) -> bool:
    if call.dotted == "test.describe.configure":
        return any((argument.keyword("retries") or FALSE) not in _NEVER for argument in call.arguments)
    return bool(_RERUN_CALL.fullmatch(call.dotted)) and any(argument not in _NEVER for argument in call.arguments[:1])


def _response_checks(call: Node) -> Node | None:
    """supertest's `request(app).get("/").expect(200).expect("Content-Type", "text/html")`."""
    checks = [link for link in links_of(call) if link.name == "expect" and link.arguments]
    if not call.is_call("expect") or not checks or checks[0].owner.kind != "call":
        return None
    request, terms = checks[0].owner, list[Node]()
    for check in checks:
        if any(part.kind == "function" for part in check.arguments):
            return None  # Its callback holds assertions of its own.
        given = [part for part in check.arguments if part.dotted != "done"]
        if given and given[0].kind == "number":
            terms.append(op("==", unlisted("status", [request]), given.pop(0)))
        if given:
            terms.append(op("==", unlisted("header" if given[1:] else "body", [request, *given[:-1]]), given[-1]))
    return all_of(terms)


def _expectation(node: Node) -> tuple[Node | None, list[str]]:
    """The `a` and the words of `expect(a).not.toBe(b)`, or of `a.should.not.equal(b)`."""
    words: list[str] = []
    while node.kind in ("call", "member"):
        if node.kind == "member" and node.value == "should" and words:
            return node.parts[0], words
        if node.kind == "member":
            words.insert(0, node.value)
        elif node.parts[0].kind != "call" and node.dotted in ("expect", "expect.soft", "expect.poll", "chai.expect"):
            return next(iter(node.arguments), None), words
        node = node.parts[0]
    return None, []


def _functions(node: Node, scope: _Describe) -> Iterator[TestFunction]:
    declared = _DECLARATION.fullmatch(node.dotted) if node.kind == "call" and node.arguments else None
    if declared and (len(node.arguments) > 1 or node.arguments[0].kind in ("string", "function")):
        yield from _declared(node, declared, scope)
        return
    if _HOOK.fullmatch(node.dotted) and node.arguments and (hook := node.arguments[-1]).kind == "function":
        yield TestFunction(scope.path, scope.names, node.last_name, hook, node, is_setup=True)
    function = node.parts[1] if node.kind == "assign" else node
    name = node.parts[0].value if node.kind == "assign" else node.value
    if function.kind == "function" and name:
        yield TestFunction(scope.path, scope.names, name, function, node)
    if node.kind == "block" and (reruns := [Mark("rerun", part) for part in node.parts if _asks_for_reruns(part)]):
        scope = replace(scope, marks=(*scope.marks, *reruns))
    if node.kind == "loop" or node.is_call("forEach"):
        table = node.parts[1] if node.kind == "loop" else next(iter(node.parts[0].parts), NOTHING)
        scope = replace(scope, tables=(*scope.tables, table))
    for part in node.parts:
        yield from _functions(part, scope)


def _declared(call: Node, declared: re.Match[str], outer: _Describe) -> Iterator[TestFunction]:
    title, *rest = call.arguments
    name = title.value if title.kind in ("string", "template", "function") else title.text
    function = next((argument for argument in call.arguments if argument.kind == "function"), None)
    marks = [*outer.marks, *_marks(call, declared["prefix"])]
    tables = [*outer.tables, *(link.arguments[0] for link in _links(call) if link.is_call("each", "for"))]
    if declared["suite"]:
        yield from _functions(
            function or NOTHING, _Describe(outer.path, (*outer.names, name), tuple(marks), tuple(tables))
        )
        return
    runs = [argument for argument in rest if argument.kind in ("name", "member", "call")]
    if not function and not runs:
        marks.append(Mark("skip", call))
    body = Node("block", parts=[Node("call", parts=[argument], origin=argument.origin) for argument in runs])
    function = function or Node("function", parts=(NOTHING, body, NOTHING), origin=call.origin)
    takes_fixtures = any(part.kind == "table" for part in function.parts[0].parts) and not tables
    yield TestFunction(outer.path, outer.names, name, function, call, True, tuple(marks), tuple(tables), takes_fixtures)


def _links(call: Node) -> Iterator[Node]:
    """The calls within a chain such as `it.skipIf(a).each(b)(...)`."""
    node = call.parts[0]
    while node.kind in ("call", "member"):
        if node.arguments:
            yield node
        node = node.parts[0]


def _marks(call: Node, prefix: str) -> Iterator[Mark]:
    for word in (prefix, *call.dotted.split(".")):
        if word in _MARKS:
            yield Mark(_MARKS[word], call.parts[0])
    for link in _links(call):
        if link.is_call("skipIf", "runIf", "if"):
            condition = link.arguments[0]
            yield Mark("skip", link, (condition if link.is_call("skipIf") else negated(condition),))
    options = (option for argument in call.arguments if argument.kind == "table" for option in argument.parts)
    for option in options:
        if option.kind == "keyword" and option.value in _MARKS and option.parts[0] not in _NEVER:
            yield Mark(_MARKS[option.value], option, () if option.parts[0] == TRUE else option.parts)


FRAMEWORK = JavaScript
