"""One view of Python, JavaScript, TypeScript and Go syntax trees.

The grammars name their nodes differently and never clash, so each set of kinds below serves them all.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ast_grep_py import SgNode

if TYPE_CHECKING:
    from prgate.checks.static.sast.module import Module

Value = TypeVar("Value")


def kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


FUNCTIONS = kinds(
    "function_definition lambda function_declaration function_expression arrow_function method_definition "
    "generator_function generator_function_declaration method_declaration func_literal"
)
CLASSES = kinds("class_definition class_declaration abstract_class_declaration")
BLOCKS = kinds("module block program statement_block source_file statement_list switch_case switch_default")
CALLS = kinds("call call_expression new_expression")
MEMBERS = kinds("attribute member_expression selector_expression")
SUBSCRIPTS = kinds("subscript subscript_expression index_expression slice_expression")
NAMES = kinds("identifier shorthand_property_identifier shorthand_property_identifier_pattern")
STRINGS = kinds("string template_string interpreted_string_literal raw_string_literal")
PAIRS = kinds("pair keyword_argument keyed_element")
_WRAPPERS = kinds(
    "parenthesized_expression await await_expression non_null_expression as_expression satisfies_expression "
    "literal_element"
)
_PLAIN_STRING = re.compile(r"""[rbuRBU]*(["'`])((?:(?!\1|\$\{).)*)\1""")


class Node:
    """A named node. There is one object for each, so nodes compare and hash by identity."""

    def __init__(self, raw: SgNode, module: "Module", parent: "Node | None" = None) -> None:
        span = raw.range()
        self.raw, self.module, self.parent = raw, module, parent
        self.kind = raw.kind()
        self.known: dict[object, Any] = {}
        self.start, self.end, self.line = span.start.index, span.end.index, span.start.line + 1

    @property
    def text(self) -> str:
        return self.module.text[self.start : self.end]

    @cached_property
    def children(self) -> list["Node"]:
        return [Node(raw, self.module, self) for raw in self.raw.named_children() if raw.kind() != "comment"]

    @cached_property
    def _starts(self) -> list[int]:
        return [child.start for child in self.children]

    def child_at(self, start: int, end: int) -> "Node | None":
        index = bisect_right(self._starts, start) - 1
        return self.children[index] if index >= 0 and end <= self.children[index].end else None

    def field(self, *names: str) -> "Node | None":
        """The child under the first of these names that the node has."""
        span = next((raw.range() for name in names if (raw := self.raw.field(name))), None)
        return self.child_at(span.start.index, span.end.index) if span else None

    def mentions(self, name: str) -> bool:
        return self.module.text.find(name, self.start, self.end) >= 0

    @cached_property
    def operator(self) -> str:
        found = self.raw.field("operator")
        return found.text() if found else ""

    @property
    def bare(self) -> "Node":
        """Without brackets, `await` and type assertions."""
        is_wrapper = self.kind in _WRAPPERS or (self.kind == "expression_list" and len(self.children) == 1)
        return self.children[0].bare if is_wrapper and self.children else self

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def enclosing(self, wanted: Collection[str]) -> "Node | None":
        return next((node for node in self.ancestors() if node.kind in wanted), None)

    def holds(self, other: "Node") -> bool:
        return self.module is other.module and self.start <= other.start and other.end <= self.end

    def find(self, wanted: Collection[str], skip: Collection[str] = (), hint: str = "") -> Iterator["Node"]:
        """This node and those below it, in order, without looking inside the kinds to skip.

        Walking is slow. `hint` is an expression that the text of each wanted node matches, which spares most of it.
        """
        waiting, search = [self], re.compile(hint).search
        while waiting:
            node = waiting.pop()
            if hint and not search(self.module.text, node.start, node.end):
                continue
            if node.kind in wanted:
                yield node
            if node is self or node.kind not in skip:
                waiting += reversed(node.children)

    @property
    def statement(self) -> "Node":
        return next((node for node in (self, *self.ancestors()) if node.parent and node.parent.kind in BLOCKS), self)


def per_node(compute: Callable[[Node], Value]) -> Callable[[Node], Value]:
    """Remembers the result on the node, so that it lives no longer than the tree."""

    @wraps(compute)
    def remembered(node: Node) -> Value:
        if compute not in node.known:
            node.known[compute] = compute(node)
        return cast(Value, node.known[compute])

    return remembered


@per_node
def callee(call: Node) -> Node:
    return (call.field("function", "constructor") or call.children[0]).bare


def receiver(node: Node) -> Node | None:
    """`a` in `a.b` and in `a[b]`."""
    return node.children[0].bare if node.kind in MEMBERS or node.kind in SUBSCRIPTS else None


def last_name(node: Node) -> str:
    """`c` in `a.b.c`."""
    return node.children[-1].text if node.kind in MEMBERS else node.text if node.kind in NAMES else ""


def root_name(node: Node) -> Node | None:
    """`a` in `a.b[0].c()`."""
    while inner := callee(node) if node.kind in CALLS else receiver(node):
        node = inner
    return node if node.kind in NAMES or node.kind == "this" else None


def arguments(call: Node) -> list[Node]:
    listed = call.field("arguments")
    if listed is None:
        return []
    return listed.children if listed.kind in ("argument_list", "arguments") else [listed]


def literal(node: Node) -> str | None:
    """The text of a short string with nothing joined into it."""
    found = _PLAIN_STRING.fullmatch(node.text) if node.kind in STRINGS else None
    return found[2] if found else None


def key_of(node: Node) -> str | None:
    """The constant key of `a.key`, `a["key"]`, `key=b` or `key: b`."""
    if node.kind in MEMBERS:
        return last_name(node)
    if node.kind in PAIRS:
        key = node.children[0].bare
        is_name = key.kind == "property_identifier" or (key.kind in NAMES and node.kind != "pair")
        return key.text if is_name else literal(key)
    return literal(node.children[-1]) if node.kind in SUBSCRIPTS else None


@per_node
def function_name(function: Node) -> str:
    """Its own name, or the one that it is assigned to."""
    holder = function.parent
    name = function.field("name") or (holder.field("name", "left", "key") if holder else None)
    return (last_name(name) or name.text) if name else ""


def bound_names(target: Node) -> list[Node]:
    """The variables that a target or a parameter binds."""
    if target.kind in NAMES:
        return [target]
    if target.kind in MEMBERS or target.kind in SUBSCRIPTS or target.kind in ("type", "type_annotation"):
        return []
    inner = target.field("pattern", "left") or (target.field("name") if "default" in target.kind else None)
    return [name for child in ([inner] if inner else target.children) for name in bound_names(child)]


@per_node
def parameters(function: Node) -> list[Node]:
    """One node for each position, without Python's `self` or `cls`."""
    listed = function.field("parameters", "parameter")
    if listed is None or listed.kind in NAMES:
        return [listed] if listed else []
    if listed.kind == "parameter_list":
        return [name for group in listed.children for name in bound_names(group) or [group]]
    return [node for node in listed.children if node.text not in ("self", "cls", "*", "/")]


@per_node
def returned(function: Node) -> list[Node]:
    body = function.field("body")
    if body is None or body.kind not in BLOCKS:
        return [body] if body else []
    exits = body.find(("return_statement", "yield", "yield_expression"), skip=FUNCTIONS, hint="return|yield")
    values = [value for node in exits for value in node.children]
    # Go's later results are errors and flags.
    return [value.children[0] if function.module.language == "go" else value for value in values]


def decorators(function: Node) -> list[Node]:
    holder = function.parent
    if holder and holder.kind == "decorated_definition":
        return holder.children[:-1]
    before = holder.children[: holder.children.index(function)] if holder else []
    count = next((index for index, node in enumerate(reversed(before)) if node.kind != "decorator"), len(before))
    return before[len(before) - count :]


def tokens(text: str) -> str:
    """Code without what a formatter changes: layout, comments, kinds of quote, brackets and commas."""
    found = re.findall(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?:#|(?<!:)//).*|([^\s(),;\\])""", text)
    return re.sub(r"""["'\\\s]""", "", "".join(string or other for string, other in found))
