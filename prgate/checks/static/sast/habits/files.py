"""A source file on one side of a change, with its functions and its request handlers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from prgate.checks.static.sast.habits.words import is_one_of, pattern
from prgate.checks.static.sast.sources import family, without_comments
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.routes import Route, routes
from prgate.code.source import SourceFile
from prgate.code.symbols import Symbol
from prgate.code.tree import NOTHING, Node
from prgate.model.finding import Finding, Severity

Value = TypeVar("Value")


@dataclass(frozen=True)
class HabitRule:
    id: str
    cwe: int
    fix: str
    severity: Severity = Severity.REVIEW

    @property
    def as_warning(self) -> "HabitRule":
        return replace(self, severity=Severity.WARN)


@dataclass(frozen=True, eq=False)
class NamedFunction:
    name: str
    """With its class. Empty for a callback."""
    node: Node


@dataclass(frozen=True, eq=False)
class Handler:
    name: str
    node: Node
    file: "File"
    route: Route | None = None
    """None where another file registers it."""

    def holds(self, finding: Finding) -> bool:
        first = min(node.line for node in (self.node, *self.node.decorators))
        return finding.path == self.file.path and first <= (finding.line or 0) <= self.node.last_line


@dataclass(frozen=True, eq=False)
class File:
    codebase: Codebase
    path: str
    changed_lines: tuple[range, ...] | None = field(default=None, repr=False)
    """None stands for all."""

    @cached_property
    def root(self) -> Node:
        """Empty for a file that cannot be parsed, which the scan reports by itself."""
        try:
            return self.source.root
        except UnreadableError:
            return NOTHING

    @property
    def source(self) -> SourceFile:
        return self.codebase.source(self.path)

    @property
    def text(self) -> str:
        return self.codebase.mentions.text(self.path)

    @property
    def language(self) -> str:
        """TypeScript counts as JavaScript."""
        return family(self.source)

    @property
    def routes(self) -> Sequence[Route]:
        return routes(self.codebase, self.path)

    def derived(self, key: str, make: Callable[[], Value]) -> Value:
        """What depends on no other file is kept, so that an edit elsewhere does not repeat the work."""
        if self.root is NOTHING:
            return make()
        return self.source.derived(("habits", key, self.path, self.changed_lines), make)

    @property
    def runs_in_browser(self) -> bool:
        is_client_component = any(node.kind == "string" and node.value == "use client" for node in self.root.parts[:1])
        return (is_client_component and not self.routes) or (self.source.is_embedded and self.language == "javascript")

    def is_changed(self, node: Node) -> bool:
        first = min(part.line for part in (node, *node.decorators) if part.line) if node.line else 0
        lines = self.changed_lines
        return lines is None or not first or any(first < some.stop and some.start <= node.last_line for some in lines)

    @cached_property
    def statements(self) -> list[tuple[str, Node]]:
        """The changed ones at the top of the file and of its classes, each with the name of its class."""
        return self.derived("statements", self._statements)

    def _statements(self) -> list[tuple[str, Node]]:
        found = []
        for statement in filter(self.is_changed, self.root.parts):
            members = filter(self.is_changed, statement.parts[1].parts) if statement.kind == "class" else [statement]
            found += [(statement.value if statement.kind == "class" else "", member) for member in members]
        return found

    @cached_property
    def functions(self) -> list[NamedFunction]:
        """The changed ones, nested ones too."""
        found = (function for owner, statement in self.statements for function in _functions(statement, owner, ""))
        return self.derived("functions", lambda: [function for function in found if self.is_changed(function.node)])

    @cached_property
    def handlers(self) -> list[Handler]:
        """The changed ones."""
        routed = {route.function.span: route for route in self.routes if route.function}
        found = []
        for function in self.functions:
            route = routed.get(function.node.span)
            if route or _is_handler(function.node):
                found.append(Handler(label(route) if route else function.name, function.node, self, route))
        return found

    def finding(self, rule: HabitRule, node: Node, message: str, identity: str) -> Finding:
        line = max(node.line, 1)
        source = self.source.lines[line - 1]
        return Finding(message, rule.severity, rule.id, self.path, line, source, rule.fix, identity, cwe=(rule.cwe,))


Sides = tuple[File | None, File]


def code_of(symbol: Symbol) -> str:
    """Its lines, with the comments blanked."""
    return "\n".join(without_comments(symbol.source).split("\n")[symbol.first_line - 1 : symbol.last_line])


def label(route: Route) -> str:
    """As the file spells it, with no prefix. The ids of findings are made from it."""
    call = route.node
    if call.kind == "call" and call.arguments and call.arguments[0].kind == "string":
        return f"{call.last_name.upper()} {call.arguments[0].value}"
    return route.handler if route.handler and not route.handler.isupper() else route.name


def _functions(node: Node, owner: str, assigned: str) -> Iterator[NamedFunction]:
    if node.kind == "function":
        name = node.value or assigned
        yield NamedFunction(f"{owner}.{name}" if owner and name else name, node)
    if node.kind == "assign":
        assigned = node.parts[0].last_name
    elif node.kind == "keyword":
        assigned = node.value
    elif node.kind != "call" or len(node.arguments) != 1:
        # Only a plain wrapper passes its name on, as in `show = cached(() => ...)`.
        assigned = ""
    for part in node.parts:
        yield from _functions(part, owner, assigned)


def _is_handler(function: Node) -> bool:
    parameters = function.parts[0].parts
    if any(pattern("handler_types").fullmatch(part.annotation.dotted) for part in parameters if part.annotation):
        return True
    if any(is_one_of("error_handlers", decorator.last_name) for decorator in function.decorators):
        return True
    return bool(pattern("handler_parameters").fullmatch(",".join(parameter.value for parameter in parameters)))
