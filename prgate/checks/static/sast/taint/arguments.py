"""A call with its evaluated arguments, and the operands that a model picks from them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from prgate.checks.static.sast.taint.frame import Frame
from prgate.checks.static.sast.taint.values import (
    EMPTY,
    FALSY,
    ITEMS,
    LIST,
    TABLE,
    Value,
    contents,
    listed,
)
from prgate.code.tree import Node

SPREAD_KEYWORDS = "**"


class Argument(NamedTuple):
    value: Value
    node: Node
    is_spread: bool = False
    """It stands for any number of arguments."""


@dataclass
class Call:
    frame: Frame
    node: Node
    name: str
    receiver: Argument | None = None
    arguments: list[Argument] = field(default_factory=list)
    keywords: dict[str, Argument] = field(default_factory=dict)

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def owner(self) -> Value:
        return self.receiver.value if self.receiver else EMPTY

    @property
    def values(self) -> list[Value]:
        return [argument.value for argument in (*self.arguments, *self.keywords.values())]

    @property
    def rank(self) -> int:
        return max((value.rank for value in self.values), default=0)

    def add(self, node: Node) -> None:
        if node.kind == "keyword":
            self.keywords[node.value] = Argument(self.frame.evaluate(node.parts[0]), node.parts[0])
        elif node.kind == "spread" and node.parts:
            self.spread(self.frame.evaluate(node.parts[0]), node, as_keywords=node.value == SPREAD_KEYWORDS)
        else:
            self.arguments.append(Argument(self.frame.evaluate(node), node))

    def spread(self, value: Value, node: Node, *, as_keywords: bool) -> None:
        if as_keywords:
            self.keywords |= {key: Argument(part, node) for key, part in value.fields.items() if key[:1] != "<"}
            self.keywords[SPREAD_KEYWORDS] = Argument(Value(value.taints), node)
            return
        self.arguments += [Argument(item, node) for item in value.positions]
        if value.shape != LIST or ITEMS in value.fields:
            self.arguments.append(Argument(value.fields.get(ITEMS) or contents(value), node, is_spread=True))

    def operand(self, spec: str) -> Argument | None:
        """`self`, a position, `1...` for a list of the rest, or an option's name. `|` separates alternatives."""
        alternatives = spec.split("|")
        # Beside a position, a name is an option of that argument alone: a later table may be a body or bound values.
        positions = [self._operand(position, []) for position in alternatives if position.isdigit()]
        holders = list(filter(None, positions)) if positions else self.arguments
        return next(filter(None, (self._operand(alternative, holders) for alternative in alternatives)), None)

    def value(self, spec: str) -> Value:
        found = self.operand(spec)
        return found.value if found else EMPTY

    def _operand(self, spec: str, holders: list[Argument]) -> Argument | None:
        if spec == "self":
            return self.receiver
        if spec.endswith("..."):
            rest = self.arguments[int(spec[:-3] or 0) :]
            return Argument(listed(argument.value for argument in rest), rest[0].node) if rest else None
        if spec.lstrip("-").isdigit():
            return self.arguments[int(spec)] if -len(self.arguments) <= int(spec) < len(self.arguments) else None
        if spec in self.keywords:
            return self.keywords[spec]
        tables = (argument for argument in holders if argument.value.shape == TABLE)
        return next((Argument(t.value.fields[spec], t.node) for t in tables if spec in t.value.fields), None)

    def option(self, spec: str) -> Value | None:
        """An operand, or a setting of an object that takes part in the call, such as a parser or a client."""
        if found := self.operand(spec):
            return found.value
        holders = [self.owner, *self.values]
        holders += [part for value in self.values if value.shape == TABLE for part in value.fields.values()]
        settings = ({**holder.options, **(holder.fields if holder.shape == TABLE else {})} for holder in holders)
        return next((known[name] for known in settings for name in spec.split("|") if name in known), None)

    def meets(self, condition: str) -> bool | None:
        """None where the option is there, and its value is not known."""
        spec, _, expression = condition.partition(" ~ ")
        value = self.option(spec)
        if value is None:
            return bool(expression and re.search(expression, ""))
        if expression:
            return any(re.search(expression, description) for description in (value.name, *value.texts) if description)
        return not FALSY.issuperset(value.texts) if len(value.constants) == 1 else None
