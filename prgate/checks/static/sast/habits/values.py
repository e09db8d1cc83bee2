"""Where the values of one handler come from: the request, or the caller's identity."""

from collections import defaultdict
from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import Handler
from prgate.checks.static.sast.habits.words import is_one_of, mentions, spelled
from prgate.code.tree import Node

_ACCESSES = ("name", "member", "index", "call")
_REQUEST_DECORATORS = ("Param", "Query", "Body")
_GIVEN_BY_THE_FRAMEWORK = ("self", "cls", "request", "req", "response", "session", "db", "args", "kwargs")


class Values:
    """It ignores the order of statements: a name stands for all that the handler assigns to it."""

    def __init__(self, handler: Handler) -> None:
        self.assigned: defaultdict[str, list[Node]] = defaultdict(list)
        self.parameters: dict[str, Node] = {}
        """Those that the request fills in."""
        self._callers: set[str] = set()
        for node in handler.node.walk():
            if node.kind in ("assign", "for_in_clause"):
                self._assign(*node.parts[:2])
            elif node.kind == "function":
                for parameter in node.parts[0].parts:
                    self._declare(parameter, is_filled=node is handler.node and handler.file.language == "python")
            elif node.kind == "call" and is_one_of("binding_calls", node.last_name):
                targets = (argument.parts[0] for argument in node.arguments if argument.is_op("&"))
                self.parameters |= {target.value: target for target in targets}

    def _assign(self, target: Node, value: Node) -> None:
        if target.kind == "name":
            self.assigned[target.value].append(value)
        elif target.kind == "list":
            # Go returns the value first, and then its error.
            for part in target.parts:
                self._assign(part, value)
        elif target.kind == "table":
            for part in target.parts:
                inner = part.parts[0] if part.parts else part
                key = part.value if part.kind in ("name", "keyword") else inner.value
                self._assign(inner, Node("member", key, [value]))

    def _declare(self, parameter: Node, is_filled: bool) -> None:
        details = [part for part in (*parameter.decorators, parameter.default, parameter.annotation) if part]
        names = [node.value for detail in details for node in detail.walk() if node.kind in ("name", "member")]
        if any(is_one_of("access_names", name) for name in names):
            self._callers.add(parameter.value)
        elif "Depends" in names or parameter.value in _GIVEN_BY_THE_FRAMEWORK:
            return
        elif is_filled or is_one_of("identifiers", parameter.value) or not set(names).isdisjoint(_REQUEST_DECORATORS):
            self.parameters[parameter.value] = parameter

    def expanded(self, node: Node) -> Iterator[Node]:
        """All that it is made from, through the handler's own variables."""
        seen: set[str] = set()
        waiting = [node]
        while waiting:
            for part in waiting.pop().walk():
                yield part
                if part.kind == "name" and part.value not in seen:
                    seen.add(part.value)
                    waiting += self.assigned.get(part.value, ())

    def is_request_data(self, node: Node, depth: int = 4) -> bool:
        """As the client sent it, apart from a conversion, a schema or a default."""
        if node.kind not in (*_ACCESSES, "op", "conditional_expression", "cast", "typed") or not depth:
            return False
        if mentions("request_data", spelled(node)) and not self._is_local(node):
            return True
        if node.kind == "name":
            inner = self.assigned.get(node.value, ())
            return node.value in self.parameters or any(self.is_request_data(value, depth - 1) for value in inner)
        if node.kind == "call":
            inner = [*node.arguments[:1]] if is_one_of("conversions", node.last_name) else []
            inner += node.parts[0].parts if is_one_of("field_readers", node.last_name) else []
            return any(self.is_request_data(part, depth) for part in inner)
        parts = {"index": node.parts[:1], "conditional_expression": node.parts[1:]}.get(node.kind, node.parts)
        return any(self.is_request_data(part, depth) for part in parts)

    def _is_local(self, node: Node) -> bool:
        values = self.assigned.get(spelled(node).partition(".")[0], ())
        return any(value.kind in ("table", "list") for value in values)

    def involves_caller(self, node: Node) -> bool:
        return any(self._spells_caller(part) for part in self.expanded(node) if part.kind in _ACCESSES)

    def is_caller(self, node: Node, depth: int = 3) -> bool:
        """The caller, or a field of theirs such as the id."""
        if node.kind not in _ACCESSES or not depth:
            return False
        inner = node.arguments[:1] if is_one_of("conversions", node.last_name) else ()
        assigned = self.assigned.get(spelled(node).partition(".")[0], ())
        return self._spells_caller(node) or any(self.is_caller(value, depth - 1) for value in (*inner, *assigned))

    def _spells_caller(self, node: Node) -> bool:
        start = spelled(node).partition(".")[0]
        if start in self._callers:
            return True
        is_plain_variable = start in self.parameters or (start == "user" and start in self.assigned)
        return mentions("caller", spelled(node)) and not is_plain_variable


def mentions_caller(node: Node) -> bool:
    return any(mentions("caller", spelled(part)) for part in node.walk() if part.kind in _ACCESSES)
