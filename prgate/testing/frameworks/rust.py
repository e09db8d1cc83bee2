"""Rust's own tests, in their files or inline, with rstest, test-case, insta and assert_cmd."""

import re
from collections.abc import Iterable, Sequence

from prgate.code.files import is_test_code
from prgate.code.tree import Node, op
from prgate.testing.conditions import all_of, links_of, meaning, negated, unlisted
from prgate.testing.frameworks.annotated import AnnotatedFramework, Enclosure, raises, row_of
from prgate.testing.model import Assertion, Mark, TestFunction

_TEST = Node("name", "test")
_PLATFORM_KEYS = ("unix", "miri", "debug_assertions")


class Rust(AnnotatedFramework):
    MARKER = re.compile(r"#\[(\w+::)*(\w*test|test_case)\b|#\[cfg\((all\()?test\b")
    DEFINITION = r"fn\s+(\w+)"
    RETURNS_LAST_VALUE = True
    TESTS = re.compile(r"\w*test|test_case")
    INERT = ("cfg", "case", "allow", "ignore")

    def is_test_code(self, function: Node, outer: Enclosure) -> bool:
        settings = (found for found in (*outer.annotations, *function.decorators) if found.is_call("cfg"))
        is_inline = self.is_test(function, outer) or any(_TEST in setting.walk() for setting in settings)
        return is_inline or is_test_code(self.path)

    def annotation_mark(self, annotation: Node) -> Mark | None:
        first, *rest = annotation.parts[1:] or [_TEST]
        if annotation.is_call("ignore"):
            return Mark("skip", annotation)
        if annotation.is_call("cfg_attr") and any("ignore" in (part.value, part.dotted) for part in rest):
            return Mark("skip", annotation, (_setting(first),))
        if annotation.is_call("cfg") and first != _TEST:
            return Mark("skip", annotation, (negated(_setting(first)),))
        return None

    def rows(self, annotation: Node, block: Node) -> Iterable[Node]:
        return [row_of(annotation)] if annotation.dotted.partition(".")[0] in ("case", "test_case") else ()

    def declared(self, annotation: Node) -> Iterable[Assertion]:
        if annotation.is_call("should_panic"):
            yield Assertion(raises(Node("name", "Panic")), annotation)
            for message in (node for node in annotation.walk() if node.kind == "string"):
                yield Assertion(op("in", message, unlisted("message", ())), annotation)
        elif annotation.is_call("test_case") and "=>" in annotation.source:
            yield Assertion(Node("name", "result"), annotation)

    def condition(self, call: Node) -> Node | None:
        if call.kind != "call":
            return None
        if call.value != "!":
            return _command_check(call)
        name, arguments = call.last_name.removeprefix("debug_").removeprefix("prop_"), call.arguments
        if "snapshot" in name and arguments:
            is_inline = len(arguments) > 1 and arguments[-1].kind == "string"
            subject = Node("list", parts=arguments[:-1] if is_inline else arguments)
            return op("==", subject, unlisted("snapshot", arguments[-1:] if is_inline else ()))
        return meaning("rust", name, arguments)

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        return True

    def fails_on_error(self, node: Node) -> bool:
        is_method = node.kind == "call" and node.parts[0].kind == "member"
        return node.kind == "try_expression" or (is_method and node.is_call("unwrap", "expect", "unwrap_err"))

    def runner_id(self, test: TestFunction) -> str:
        return "::".join((*test.scope, test.name))


def _setting(predicate: Node) -> Node:
    """A `cfg` predicate as a condition. An empty `any()` never holds, and a feature is a switch to be turned on."""
    if predicate.is_call("not") and predicate.parts[1:]:
        return negated(_setting(predicate.parts[1]))
    if predicate.is_call("any", "all") and not predicate.parts[1:]:
        return Node("constant", "true" if predicate.is_call("all") else "false")
    if predicate.kind == "name" and predicate.value not in ("windows", *_PLATFORM_KEYS):
        return unlisted("switch", [Node("string", predicate.value)])
    if (predicate.kind, predicate.value) == ("keyword", "feature"):
        return unlisted("switch", predicate.parts)
    return predicate if predicate.kind == "constant" else unlisted("platform", [predicate])


def _command_check(call: Node) -> Node | None:
    """assert_cmd's `command.assert().success().stdout("3")`."""
    links = links_of(call)
    start = next((index for index, link in enumerate(links) if link.name == "assert"), len(links))
    views = ((Node("member", link.name, [links[start].owner]), link.arguments) for link in links[start + 1 :])
    return all_of([op("==", view, arguments[0]) if arguments else view for view, arguments in views])


FRAMEWORK = Rust
