"""Judges whether a condition makes a value safe. The idioms are in policies/semgrep/guards.yml."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache

from prgate.analysis.sast.definitions import LOOPS, Fact, only_value
from prgate.analysis.sast.syntax import CALLS, NAMES, Node, callee, per_node, returned
from prgate.system.data import bundled

_VALUE = "§"
_LONGEST = 400
_PRESENCE = re.compile(r"(not |!)?§( is( not)? None| [!=]=+ (''|null|undefined))?")
_OPPOSITES = {" not in ": " in ", " is not ": " is ", "!==": "==", "!=": "=="}


class Strength(IntEnum):
    NONE = 0
    UNCLEAR = 1
    """It tests the value, in a way that may or may not be enough."""
    SAFE = 2


class Guards:
    def __init__(self, group: str) -> None:
        self._group = group
        self._judged: dict[tuple[Fact, str], Strength] = {}

    def strength(self, fact: Fact, value: str) -> Strength:
        """Of one fact, for the variable or expression written as `value`."""
        if (fact, value) not in self._judged:
            self._judged[fact, value] = self._judge(fact, _plain(value))
        return self._judged[fact, value]

    def _judge(self, fact: Fact, value: str) -> Strength:
        node = fact.condition.bare
        if node.kind == "not_operator" or (node.kind == "unary_expression" and node.operator == "!"):
            return self.strength(Fact(node.children[0], not fact.holds), value)
        if node.kind in ("boolean_operator", "binary_expression") and node.operator in ("and", "&&", "or", "||"):
            sides = [self.strength(Fact(side, fact.holds), value) for side in node.children]
            if (node.operator in ("and", "&&")) == fact.holds:
                return max(sides)
            # Only one side need hold. An empty value is harmless, so `if x and x not in ALLOWED` is a guard.
            tested = [got for side, got in zip(node.children, sides, strict=True) if not _is_presence(side, value)]
            return min(tested) or min(max(tested), Strength.UNCLEAR) if tested else Strength.NONE
        if node.kind in LOOPS or "switch" in node.kind or node.kind == "match_statement":
            return _of_statement(node, value)
        is_statement = any(held.kind == "expression_statement" for held in (node.parent, fact.condition.parent) if held)
        if is_statement and not re.search(bundled("semgrep/guards.yml")["checking_calls"], node.text):
            return Strength.NONE
        spellings = (_marked(text, value) for text in _spellings(node))
        found = (self._of_test(text, fact.holds, is_statement) for text in spellings if _VALUE in text)
        return max(found, default=Strength.NONE)

    def _of_test(self, text: str, holds: bool, is_statement: bool) -> Strength:
        for negated, plain in _OPPOSITES.items():
            if negated in text and not text.startswith(("all(", "any(")):
                text, holds = text.replace(negated, plain, 1), not holds
        if nothing := re.search(r" ?(is None|==+ ?(None|null|undefined|nil|false|False))$", text):
            # Go's `err == nil` is success; elsewhere nothing means no match.
            text, holds = text[: nothing.start()], holds == nothing[0].endswith("nil")
        idioms = "calls" if is_statement else "true" if holds else "false"
        if any(pattern.search(text) for group in ("any", self._group) for pattern in _idioms(group, idioms)):
            return Strength.SAFE
        is_test = not is_statement and any(pattern.search(text) for pattern in _idioms("any", "unclear"))
        return Strength.UNCLEAR if is_test else Strength.NONE


@per_node
def _spellings(node: Node) -> list[str]:
    """The condition as written, then with its variables replaced by what they were assigned."""
    texts = dict.fromkeys(_plain(_spell(node, depth)) for depth in range(4))
    return [text for text in texts if len(text) <= _LONGEST]


def _spell(node: Node, depth: int) -> str:
    text, done, parts = node.module.text, node.start, []
    for name in _variables(node) if depth and len(node.text) < _LONGEST else ():
        if (value := only_value(name)) and len(value.text) < _LONGEST and not returned(value):
            parts += [text[done : name.start], _spell(value, depth - 1)]
            done = name.end
    return "".join(parts) + text[done : node.end]


def _variables(node: Node) -> Iterator[Node]:
    for name in node.find(NAMES):
        holder = name.parent
        is_label = (
            holder and holder.kind in ("attribute", "keyword_argument") and name is holder.field("attribute", "name")
        )
        if not is_label and not (holder and holder.kind in CALLS and callee(holder) is name):
            yield name


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", text).replace('"', "'").replace("===", "==").replace("?.", ".")


def _marked(text: str, value: str) -> str:
    """A test of `value["key"]` says nothing of the value's other parts."""
    if value not in text:
        return text
    return re.sub(rf"(?<![\w.'\"]){re.escape(value)}(?![\w'\"]|\['|\.get\()", _VALUE, text)


def _is_presence(node: Node, value: str) -> bool:
    return bool(_PRESENCE.fullmatch(_marked(_plain(node.text), value)))


def _of_statement(node: Node, value: str) -> Strength:
    """A loop over the value that can bail out, or a switch on it whose other cases do."""
    subject = node.field("right", "subject", "value") or node.children[0]
    if not any(_VALUE in _marked(text, value) for text in _spellings(subject)):
        return Strength.NONE
    if node.kind in LOOPS:
        bails_out = re.search(r"(?s)\bif\b.*\b(raise|return|throw|abort)\b", node.text)
        return Strength.UNCLEAR if bails_out else Strength.NONE
    refuses_others = re.search(r"(default|case _):\s*(.*\n\s*){0,2}(raise|return|throw|abort)\b", node.text)
    return Strength.SAFE if refuses_others else Strength.NONE


@cache
def _idioms(group: str, outcome: str) -> list[re.Pattern[str]]:
    return [re.compile(idiom) for idiom in bundled("semgrep/guards.yml").get(group, {}).get(f"when_{outcome}", ())]
