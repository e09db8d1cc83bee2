"""Follows a body from top to bottom: what it asserts, under which conditions, and whether a failure would count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import takewhile

from prgate.code.tree import FALSE, NOTHING, NULL, Node, op, words_in
from prgate.testing.conditions import negated, operands, unlisted
from prgate.testing.model import Assertion, Framework, Mark, Masking
from prgate.testing.tautologies import constant_truth
from prgate.testing.variables import variables_of

_LEAVES = ("return", "raise", "break_statement", "continue_statement")
# A handler that calls anything else may be passing the failure on.
_HARMLESS = re.compile(
    r"(print\w*|str|repr|type|len|String|format_exc|lower|stringify|log|debug|info|warn|warning|error|exception"
    r"|puts|Write(Line)?|getMessage|message)$"
)


@dataclass
class AssertionFlow:
    assertions: list[Assertion] = field(default_factory=list)
    calls: list[Assertion] = field(default_factory=list)
    """Every other call, each as the assertion that it would be if it turns out to be a helper's."""
    marks: list[Mark] = field(default_factory=list)
    loops: list[tuple[Node, Node]] = field(default_factory=list)
    """What each goes through, and its body."""
    variables: dict[str, Node | None] = field(default_factory=dict)

    @cached_property
    def values(self) -> dict[str, Node]:
        """The variables that are set once."""
        return {name: value for name, value in self.variables.items() if value}


@dataclass(frozen=True)
class _Place:
    guards: tuple[Node, ...] = ()
    handlers: tuple[Node, ...] = ()
    """Innermost first."""
    is_unreachable: bool = False
    is_nested: bool = False
    is_looping: bool = False
    branch: Node | None = None
    """The condition of the `if` that the statement is directly under."""

    def under(self, guard: Node) -> "_Place":
        is_dead = self.is_unreachable or constant_truth(guard) is False
        return replace(self, guards=(*self.guards, guard), is_unreachable=is_dead, branch=guard)


def follow(body: Node, framework: Framework, is_predicate: bool = False) -> AssertionFlow:
    """A predicate is read as if it asserted what it returns."""
    reader = _FlowReader(framework, body, is_predicate)
    if is_predicate and body.parts and not any(node.kind == "return" for node in body.parts[-1:]):
        body = Node("block", parts=(*body.parts[:-1], Node("return", "", body.parts[-1:], body.parts[-1].origin)))
    reader.visit(body, _Place())
    return reader.flow


class _FlowReader:
    def __init__(self, framework: Framework, body: Node, is_predicate: bool) -> None:
        self.framework, self._is_predicate = framework, is_predicate
        self.flow = AssertionFlow(variables=variables_of(body))
        defined = [
            statement
            for statement in body.parts
            if statement.kind == "function" and statement.value and not statement.parts[2].parts
        ]
        # By its text, because the tree leaves out type annotations, which can name a function too.
        words = re.findall(r"\w+", body.source) if defined else []
        self._never_called = [function for function in defined if words.count(function.value) == 1]

    def visit(self, node: Node, place: _Place) -> None:
        getattr(self, f"on_{node.kind}", self._descend)(node, place)

    def _descend(self, node: Node, place: _Place) -> None:
        for part in node.parts:
            self.visit(part, place)

    def on_block(self, node: Node, place: _Place) -> None:
        for statement in node.parts:
            seen = len(self.flow.assertions) + len(self.flow.marks)
            self.visit(statement, place)
            is_quiet = seen == len(self.flow.assertions) + len(self.flow.marks)
            if statement.kind in _LEAVES:
                place = replace(place, is_unreachable=True)
            elif statement.kind == "if" and is_quiet and _ends_by_leaving(statement.parts[1]):
                place = replace(place.under(negated(statement.parts[0])), branch=None)
            elif statement.kind == "labeled_statement":
                place = replace(place, is_unreachable=False)

    def on_if(self, node: Node, place: _Place) -> None:
        condition, then, otherwise = node.parts
        self.visit(condition, place)
        self.visit(then, place.under(condition))
        self.visit(otherwise, place.under(negated(condition)))

    def on_case(self, node: Node, place: _Place) -> None:
        self._descend(node, replace(place.under(Node("case", origin=node.origin)), branch=None))

    def on_loop(self, node: Node, place: _Place) -> None:
        _, iterable, body = node.parts
        self.visit(iterable, place)
        self.flow.loops.append((iterable, body))
        is_dead = place.is_unreachable or constant_truth(iterable) is False
        self.visit(body, replace(place, is_unreachable=is_dead, is_looping=True, branch=None))

    def on_try(self, node: Node, place: _Place) -> None:
        body, otherwise, final, *handlers = node.parts
        place = replace(place, branch=None)
        # Trying again until it holds, or trying one way and then another, is not giving up.
        ends_on_success = any(part.kind in ("return", "break_statement") for part in (*body.parts, *otherwise.parts))
        ends_on_failure = any(part.kind == "return" for handler in handlers for part in handler.walk())
        is_retry = ends_on_success and (place.is_looping or not ends_on_failure)
        inside = replace(place, handlers=() if is_retry else (*handlers, *place.handlers))
        if expected := self._expected_error(body, handlers):
            body = Node("block", parts=body.parts[:-1])
            raised = unlisted("raised", [Node("function", parts=(Node("list"), body, NOTHING))])
            self._record(op("==", raised, expected), node, place)
        self.visit(body, inside)
        for handler in handlers:
            self.visit(handler.parts[1], replace(place, guards=(*place.guards, handler)))
        self.visit(otherwise, place)
        self.visit(final, place)

    def _expected_error(self, body: Node, handlers: Sequence[Node]) -> Node | None:
        """In `try { f(); fail() } catch (E e) {}`, the `E`."""
        if len(handlers) != 1 or len(body.parts) < 2 or len(types := handlers[0].parts[0].parts) != 1:
            return None
        last = body.parts[-1]
        is_failure = last.kind == "call" and self.framework.condition(last) == FALSE
        return types[0] if is_failure and not self.framework.catches(types, last) else None

    def on_return(self, node: Node, place: _Place) -> None:
        if self._is_predicate and node.parts and not place.is_nested:
            self._record(node.parts[0], node, place)
        else:
            self._descend(node, place)

    def on_yield(self, node: Node, place: _Place) -> None:
        self.flow.calls.append(self._assertion(node, node, place))
        self._descend(node, place)

    def on_with(self, node: Node, place: _Place) -> None:
        items, body = node.parts
        self.visit(items, place)
        dead: tuple[Node, ...] = ()
        for item in items.parts:
            target, manager = item.parts if item.kind == "assign" else (NOTHING, item)
            if manager.is_call("suppress"):
                handler = Node("handler", parts=(Node("list", parts=manager.arguments), NOTHING))
                place = replace(place, handlers=(handler, *place.handlers))
            elif manager.is_call("raises", "assertRaises", "assertRaisesRegex"):
                place = replace(place, handlers=())
                dead = tuple(takewhile(partial(_examines, target), reversed(body.parts[1:])))
        self.visit(Node("block", parts=body.parts[: len(body.parts) - len(dead)]), place)
        self.visit(Node("block", parts=reversed(dead)), replace(place, is_unreachable=True))

    def on_function(self, node: Node, place: _Place) -> None:
        if node in self._never_called:
            self.visit(node.parts[1], _Place(is_unreachable=True))
            return
        # A named function may be called from above where it is defined.
        is_dead = place.is_unreachable and not node.value
        self.visit(node.parts[1], _Place(place.guards, is_unreachable=is_dead, is_nested=True))

    def on_assert(self, node: Node, place: _Place) -> None:
        self._record(node.parts[0], node, place)

    def on_raise(self, node: Node, place: _Place) -> None:
        is_failure = node.parts and node.parts[0].last_name == "AssertionError"
        if node.parts and (mark := self.framework.mark(node.parts[0])):
            self._mark(mark, place)
        elif is_failure or not place.is_nested:
            self._record(FALSE, node, place if is_failure else replace(place, handlers=()))

    def on_call(self, node: Node, place: _Place) -> None:
        if mark := self.framework.mark(node):
            self._mark(mark, place)
        elif condition := self.framework.condition(node):
            self._record(condition, node, place)
        elif node.is_call("catch_unwind") and node.arguments and self._is_dropped(node):
            self.visit(_as_swallowing_try(node.arguments[0]), place)
        elif node.is_call("catch") and [part.kind for part in node.parts] == ["member", "function"]:
            self.visit(_as_try(node), place)
        else:
            if node.is_call("forEach", "each", "ForEach") and node.parts[0].kind == "member":
                self.flow.loops.append((node.parts[0].parts[0], node))
            self.flow.calls.append(self._assertion(node, node, place))
            self._descend(node, place)

    def _is_dropped(self, call: Node) -> bool:
        return call.is_statement or self.flow.values.get("_") is call

    def on_member(self, node: Node, place: _Place) -> None:
        if condition := self.framework.condition(node):
            self._record(condition, node, place)
        else:
            self._descend(node, place)

    def _mark(self, mark: Mark, place: _Place) -> None:
        if not place.is_unreachable:
            self.flow.marks.append(replace(mark, conditions=(*mark.conditions, *place.guards)))

    def _record(self, condition: Node, written: Node, place: _Place) -> None:
        if condition == FALSE and place.branch is not None and not place.is_unreachable:
            # `if got != want { t.Error() }` asserts that they are equal.
            condition, place = negated(place.branch), replace(place, guards=place.guards[:-1])
        self.flow.assertions += (self._assertion(term, written, place) for term in operands(condition, "and"))

    def _assertion(self, condition: Node, written: Node, place: _Place) -> Assertion:
        masking = Masking.UNREACHABLE if place.is_unreachable else self._masking(place.handlers, written)
        return Assertion(condition, written, place.guards, masking, place.is_nested)

    def _masking(self, handlers: Sequence[Node], written: Node) -> Masking | None:
        catching = (handler for handler in handlers if self.framework.catches(handler.parts[0].parts, written))
        handler = next(catching, None)
        if handler is None:
            return None
        body = handler.parts[1]
        inside = follow(body, self.framework)
        if any(node.kind in ("raise", "assign") for node in body.walk()) and not inside.marks:
            return None
        if not all(_holds_of_any_error(assertion.condition, handler.value) for assertion in inside.assertions):
            return None
        if inside.marks:
            return Masking.SKIPPED
        return Masking.SWALLOWED if all(_HARMLESS.match(call.written.last_name) for call in inside.calls) else None


def _as_try(catch: Node) -> Node:
    """`a.then(b).catch(c)` runs `a` and the body of `b` as a `try` would."""
    promise, steps = catch.parts[0].parts[0], list[Node]()
    while promise.is_call("then") and [part.kind for part in promise.parts] == ["member", "function"]:
        steps.insert(0, Node("callback", parts=promise.parts[1].parts[1:2]))
        promise = promise.parts[0].parts[0]
    parameters, body, _ = catch.parts[1].parts
    handler = Node("handler", "".join(parameter.value for parameter in parameters.parts), (NOTHING, body))
    return Node("try", parts=(Node("block", parts=(promise, *steps)), NOTHING, NOTHING, handler))


def _as_swallowing_try(closure: Node) -> Node:
    """Rust's `catch_unwind(|| ...)`, where nothing looks at its result."""
    body = next((node.parts[1] for node in closure.walk() if node.kind == "function"), NOTHING)
    return Node("try", parts=(body, NOTHING, NOTHING, Node("handler", parts=(NOTHING, NOTHING))))


def _examines(error: Node, statement: Node) -> bool:
    """An assertion about the expected error, inside the block that the error leaves."""
    is_assertion = statement.kind == "assert" or statement.last_name.startswith("assert")
    return is_assertion and error.value in words_in(statement)


def _ends_by_leaving(branch: Node) -> bool:
    last = branch.parts[-1] if branch.kind == "block" and branch.parts else branch
    return last.kind in ("return", "continue_statement")


def _holds_of_any_error(condition: Node, variable: str) -> bool:
    error = Node("name", variable)
    if condition.is_call("isinstance") and condition.arguments[:1] == (error,):
        return condition.arguments[-1].dotted in ("Exception", "BaseException", "Error")
    return condition in (error, op("!=", error, NULL)) or bool(constant_truth(condition))
