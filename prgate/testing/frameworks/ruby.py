"""RSpec, and minitest with its specs and the `test` blocks of Rails."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from prgate.code.codebase import Codebase
from prgate.code.tree import FALSE, NOTHING, NULL, TRUE, Node, op
from prgate.testing.conditions import all_of, links_of, meaning, negated, unlisted
from prgate.testing.files import files_named, setup_files
from prgate.testing.model import Framework, Mark, TestFunction

_GROUP = re.compile(r"(RSpec\.)?(?P<prefix>[xf]?)(describe|context|feature|shared_examples(_for)?|shared_context)")
_EXAMPLE = re.compile(r"(?P<prefix>[xf]?)(it|its|specify|example|scenario|test|should)|(?P<off>skip|pending)")
_MARKS = {"x": "skip", "skip": "skip", "pending": "xfail", "f": "only", "focus": "only", "retry": "rerun"}
_HOOKS = ("before", "after", "around", "setup", "teardown")
_FIXTURES = ("let", "let!", "subject", "subject!")
_VERBS = {"to": True, "should": True, "not_to": False, "to_not": False, "should_not": False}
_FAILURES = ("Exception", "Assertion", "ExpectationNotMetError", "AssertionFailedError")
_SUBJECT = Node("name", "subject")


@dataclass(frozen=True)
class _Group:
    names: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    tables: tuple[Node, ...] = ()
    tags: frozenset[str] = frozenset()


class Ruby(Framework):
    DEFINITION = r"(\w+[?!]?)"
    GROUPS = ("aggregate_failures",)
    RETURNS_LAST_VALUE = True
    HAS_MUTABLE_STRINGS = True
    SHARES_NAMES = True

    def functions(self, root: Node) -> Iterator[TestFunction]:
        return self._within(root, _Group())

    def _within(self, node: Node, outer: _Group) -> Iterator[TestFunction]:
        block = next((part for part in node.arguments[-1:] if part.kind == "function"), None)
        if node.kind == "function" and node.value:
            is_test = node.value.startswith("test_") and bool(outer.names) and not node.parts[0].parts
            is_setup = node.value in _HOOKS
            yield TestFunction(self.path, outer.names, node.value, node, node, is_test, outer.marks, is_setup=is_setup)
        elif node.kind == "class":
            yield from self._within(node.parts[1], replace(outer, names=(*outer.names, node.value)))
        elif block and (group := _GROUP.fullmatch(node.dotted)):
            inner = _with_metadata(node, group["prefix"], outer)
            yield from self._within(block, replace(inner, names=(*outer.names, _title(node))))
        elif node.arguments and (example := _EXAMPLE.fullmatch(node.dotted)) and (block or not example["off"]):
            yield self._example(node, block, _with_metadata(node, example["prefix"] or example["off"], outer))
        elif block and node.dotted in _FIXTURES:
            name = _title(node) or _SUBJECT.value
            yield TestFunction(self.path, outer.names, name, block, node, is_fixture=True)
        elif block and node.last_name in _HOOKS:
            yield TestFunction(self.path, outer.names, node.last_name, block, node, is_setup=True)
        elif node.kind == "if":
            condition, then, otherwise = node.parts
            for branch, guard in ((then, negated(condition)), (otherwise, condition)):
                yield from self._within(branch, replace(outer, marks=(*outer.marks, Mark("skip", condition, (guard,)))))
        else:
            if node.is_call("each", "each_pair"):
                outer = replace(outer, tables=(*outer.tables, *node.parts[0].parts))
            for part in node.parts:
                yield from self._within(part, outer)

    def _example(self, call: Node, block: Node | None, group: _Group) -> TestFunction:
        """One with no block is pending, and one with no title is named by what it says."""
        function = block or Node("function", "", (NOTHING, NOTHING, NOTHING), call.origin)
        marks = group.marks if block else (*group.marks, Mark("skip", call))
        name = _title(call) or function.parts[1].text
        return TestFunction(self.path, group.names, name, function, call, True, marks, group.tables, tags=group.tags)

    def condition(self, call: Node) -> Node | None:
        if call.kind != "call":
            return None
        name, arguments = call.last_name, call.arguments
        owner = call.parts[0].parts[0] if call.parts[0].kind == "member" else _SUBJECT
        subject = next(iter(owner.arguments), _SUBJECT) if owner.dotted in ("expect", "_", "value") else owner
        if name in _VERBS and arguments and (name.startswith("should") or owner.dotted in ("expect", "is_expected")):
            holds = _matched(_SUBJECT if owner.dotted == "is_expected" else subject, arguments[0])
            return holds if _VERBS[name] else negated(holds)
        if call.dotted == "expect" and self._stands_alone(call):
            return Node("unfinished", parts=arguments[:1])
        if name.startswith(("must_", "wont_")):
            given = [subject, *arguments]
            holds = meaning("minitest_spec", name[len("must_") :], given) or unlisted(f"assert {name[5:]}", given)
            return holds if name.startswith("must_") else negated(holds)
        return _minitest(call) if call.parts[0].kind == "name" else None

    def _stands_alone(self, call: Node) -> bool:
        """It starts its line, and no matcher follows it."""
        start, end = call.span
        before, after = self.source.text[:start].rpartition("\n")[2], self.source.text[end:]
        return not before.strip() and not after.lstrip().startswith(".")

    def mark(self, call: Node) -> Mark | None:
        return Mark(_MARKS.get(call.dotted, "skip"), call) if call.dotted in ("skip", "pending", "omit") else None

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        return any(kind.last_name in _FAILURES for kind in types)

    def shared_files(self, codebase: Codebase) -> Iterable[str]:
        tree, language = codebase.tree, self.source.language
        return [*setup_files(tree, language, self.path), *files_named(tree, language, self.words, self.path)]

    def runner_id(self, test: TestFunction) -> str:
        return " ".join((*test.scope, test.name))


def _title(call: Node) -> str:
    first = call.arguments[0]
    if first.kind == "function":
        return ""
    return first.value if first.kind in ("string", "template") else first.text


def _with_metadata(call: Node, prefix: str | None, outer: _Group) -> _Group:
    metadata = {part.value: (part, TRUE) for part in call.arguments[1:] if part.source.startswith(":")}
    metadata |= {part.value: (part, part.parts[0]) for part in call.parts[1:] if part.kind == "keyword"}
    marks = [Mark(_MARKS[prefix], Node("name", call.dotted))] if prefix else []
    for key, (written, value) in metadata.items():
        if key in _MARKS and value not in (FALSE, NULL):
            marks.append(Mark(_MARKS[key], written, () if value.kind in ("constant", "string", "number") else (value,)))
        elif key in ("if", "unless"):
            marks.append(Mark("skip", written, (negated(value) if key == "if" else value,)))
    return replace(outer, marks=(*outer.marks, *marks), tags=outer.tags | metadata.keys())


def _matched(subject: Node, matcher: Node) -> Node:
    if matcher.kind == "op" and matcher.parts[0].dotted == "be":
        return op(matcher.value, subject, *matcher.parts[1:])
    if not links_of(matcher):
        return unlisted("assert matches", [subject, matcher])
    first, *rest = links_of(matcher)
    if first.name in ("receive", "have_received") and first.arguments:
        method = Node("member", first.arguments[0].value, [subject])
        terms = [meaning("rspec_calls", link.name, [method, *link.parts]) for link in (first, *rest)]
        return all_of(list(filter(None, terms))) or method
    if rest and first.name == "be_within":
        return meaning("rspec", first.name, [subject, *rest[0].arguments, *first.arguments]) or matcher
    values = [part for part in first.parts if part.kind not in ("keyword", "function")]
    options = [part for part in first.parts if part.kind == "keyword"]
    given = [subject, *values, *([Node("table", parts=options)] if options else [])]
    if first.name == "include" and len(given) > 2:
        return all_of([op("in", item, subject) for item in given[1:]]) or matcher
    found = None if rest else meaning("rspec", first.name, given)
    later = [part for link in rest for part in link.parts]
    return found or unlisted(f"assert {matcher.dotted}", [*given, *later])


def _minitest(call: Node) -> Node | None:
    name, arguments = call.last_name, call.arguments
    if name == "assert_operator" and len(arguments) >= 3:
        return op(arguments[1].value, arguments[0], arguments[2])
    if name in ("assert_raises", "assert_raise") and arguments:
        return meaning("minitest", name, [arguments[-1], *arguments[:-1]])
    if denied := re.match(r"refute|assert_not?(?=_|$)", name):
        holds = meaning("minitest", f"assert{name[denied.end() :]}", arguments)
        return holds and negated(holds)
    return meaning("minitest", name, arguments)


FRAMEWORK = Ruby
