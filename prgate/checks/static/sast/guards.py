"""Judges whether a condition makes a value safe. The idioms are in policies/semgrep/guards.yml."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache

from prgate.checks.static.sast.definitions import CASES, LOOPS, SWITCHES, Fact, exits, facts_after, facts_at, only_value
from prgate.checks.static.sast.program import Program, passed
from prgate.checks.static.sast.syntax import (
    CALLS,
    FUNCTIONS,
    NAMES,
    Node,
    arguments,
    bound_names,
    callee,
    parameters,
    per_node,
    returned,
)
from prgate.system.data import bundled

_VALUE = "§"
_LONGEST = 400
_PRESENCE = re.compile(r"(not |!)?§( is( not)? None| [!=]=+ (''|null|undefined))?")
_FALSE = re.compile(r"([fF]alse|None|null|nil)$")
_TRUE = re.compile(r"[tT]rue$|f?[\"'`]|errors\.New|fmt\.Errorf|[eE]rr[A-Z]")
_OPPOSITES = {" not in ": " in ", " is not ": " is ", "!==": "==", "!=": "=="}


class Strength(IntEnum):
    NONE = 0
    UNCLEAR = 1
    """It tests the value, in a way that may or may not be enough."""
    SAFE = 2


class Guards:
    def __init__(self, group: str, program: Program) -> None:
        self._group, self._program = group, program
        self._judged: dict[tuple[Fact, str], Strength] = {}

    def strength(self, fact: Fact, value: str) -> Strength:
        """Of one fact, for the variable or expression written as `value`."""
        if (fact, value) not in self._judged:
            self._judged[fact, value] = Strength.NONE  # What a recursive function finds.
            self._judged[fact, value] = self._judge(fact, _plain(value))
        return self._judged[fact, value]

    def of_filter(self, function: Node) -> Strength:
        """Of a function that picks items. Of an item that it takes apart, it may test only a part."""
        item = parameters(function)[:1]
        names = [name for node in item for name in bound_names(node)]
        strength = max((self._of_result(function, True, name.text) for name in names), default=Strength.NONE)
        return min(strength, Strength.UNCLEAR) if item and item[0].text[0] in "[{" else strength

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
        if node.kind in CASES:
            return _of_case(node, value)
        if node.kind in LOOPS or "switch" in node.kind or node.kind == "match_statement":
            return _of_statement(node, value)
        is_statement = any(
            held.kind in ("expression_statement", "assignment") for held in (node.parent, fact.condition.parent) if held
        )
        call, outcome = (node, None) if is_statement else _tested(node, fact.holds)
        inside = self._of_callee(call, outcome, value)
        if is_statement and not re.search(bundled("semgrep/guards.yml")["checking_calls"], node.text):
            return inside
        spellings = (_marked(text, value) for text in _spellings(node))
        found = (self._of_condition(text, fact.holds, is_statement) for text in spellings if _VALUE in text)
        return max((inside, *found))

    def _of_callee(self, call: Node, outcome: bool | None, value: str) -> Strength:
        """What one of the repository's functions has tested when it gives this outcome, or for None just returns."""
        given = (
            [node for node in arguments(call) if _plain(node.text).rpartition("=")[2] == value]
            if call.kind in CALLS
            else []
        )
        for function in self._program.targets(call) if given else ():
            for name in (name for node in parameters(function) for name in bound_names(node)):
                if given[0] in passed(call, function, name):
                    return (
                        self._of_return(function, name.text)
                        if outcome is None
                        else self._of_result(function, outcome, name.text)
                    )
        return Strength.NONE

    def _of_return(self, function: Node, name: str) -> Strength:
        body = function.field("body")
        statements = body.children if body else []
        ways = [facts_at(node) for node in function.find(("return_statement",), skip=FUNCTIONS)]
        if not exits(body):
            ways.append([fact for statement in statements for fact in facts_after(statement)])
        return self._on_every_way(ways, name)

    def _of_result(self, function: Node, outcome: bool, name: str) -> Strength:
        results = (node for node in returned(function) if not (_FALSE if outcome else _TRUE).match(node.text))
        return self._on_every_way([[*facts_at(node), Fact(node, outcome)] for node in results], name)

    def _on_every_way(self, ways: list[list[Fact]], name: str) -> Strength:
        found = [max((self.strength(fact, name) for fact in facts), default=Strength.NONE) for facts in ways]
        return min(found) or min(max(found), Strength.UNCLEAR) if found else Strength.NONE

    def _of_condition(self, text: str, holds: bool, is_statement: bool) -> Strength:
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


def _tested(node: Node, holds: bool) -> tuple[Node, bool]:
    """The expression whose truth a condition tells, seen through a variable and a comparison with nothing."""
    if len(node.children) == 2 and (nothing := re.search(r"( is not | is |[!=]==? ?)(None|null|nil)$", node.text)):
        node, holds = node.children[0].bare, holds == bool(re.search("!|not", nothing[1]))
    return (node.kind in NAMES and only_value(node)) or node, holds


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


def _of_case(case: Node, value: str) -> Strength:
    """A case of a switch on the value that lists only constants."""
    switch = case.enclosing(SWITCHES)
    subject = switch.field("subject", "value") if switch else None
    is_of_value = subject and re.fullmatch(r"§(\.\w+\(\))*", _marked(_plain(subject.bare.text), value))
    is_constant = re.match(r"case(\s*('[^']*'|[A-Z][\w.]+)\s*[,|]?)+:", _plain(case.text[:_LONGEST]))
    return Strength.SAFE if is_of_value and is_constant else Strength.NONE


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
