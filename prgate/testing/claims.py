"""A condition as a subject, a relation and an expected value; and when one claim demands less than another."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from prgate.code.tree import FALSE, LITERALS, NOTHING, NULL, TRUE, Node, is_literal, op
from prgate.testing.conditions import negated, operands

EXPECTED_NAME = re.compile(r"expect|want|golden|^exp(?![a-z])", re.IGNORECASE)
_COMPARING = re.compile(r"^_*(assert|expect|verify|check|to[A-Z])|[eE]qual|^(full)?match$|^search$")
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_EMPTY = (Node("list"), Node("table"), Node("string"))
_ZERO, _ONE = Node("number", "0"), Node("number", "1")
_GO_ERROR = Node("name", "err")
_EMPTINESS = {(">", _ZERO): "truthy", ("!=", _ZERO): "truthy", (">=", _ONE): "truthy", ("==", _ZERO): "falsy"}
_EXACT, _CLOSE, _PARTIAL, _VAGUE = 4, 3, 2, 1
_STRENGTHS = {
    "==": _EXACT,
    "falsy": _EXACT,
    "near": _CLOSE,
    **dict.fromkeys(("truthy", "!=", "type"), _VAGUE),
}
_ANYTHING = re.compile(
    r"ANY|expect\.(any|anything|\w+Containing|\w+Matching)|mock\.(ANY|Anything\w*)"
    r"|any([A-Z]\w*|thing)?|It\.IsAny|Arg\.Any"
)
_ANY_ERROR = ("Exception", "BaseException", "Throwable", "RuntimeException", "StandardError")
_WRAPPERS = ("Some", "Ok", "Err", "asList")
_CONTAINS = (
    *("includes", "include?", "contains", "Contains"),
    *("startswith", "startsWith", "StartsWith", "starts_with", "start_with?"),
    *("endswith", "endsWith", "EndsWith", "ends_with", "end_with?"),
)


@dataclass(frozen=True)
class AssertedClaim:
    subject: Node
    relation: str
    expected: Node = NOTHING
    tolerance: Node = NOTHING

    @property
    def strength(self) -> int:
        if (self.subject, self.relation, self.expected) == (_GO_ERROR, "==", NULL):
            return _VAGUE  # Go's way of saying that nothing was raised.
        is_predicate = self.relation == "truthy" and self.subject.kind == "call" and len(self.subject.parts) > 1
        return _PARTIAL if is_predicate else _STRENGTHS.get(self.relation, _PARTIAL)

    @property
    def is_vague(self) -> bool:
        return self.strength == _VAGUE


def claim_of(condition: Node, expected_values: Mapping[str, Node]) -> AssertedClaim:
    condition = _as_operator(condition)
    if condition.is_op("not"):
        inner = _as_operator(condition.parts[0])
        is_compound = inner.is_op("in", *_MIRRORED)
        return claim_of(negated(inner), expected_values) if is_compound else AssertedClaim(inner, "falsy")
    if condition.is_op("or"):
        terms = list(operands(condition, "or"))
        return AssertedClaim(claim_of(terms[0], expected_values).subject, "either", Node("list", parts=terms))
    if condition.is_op("in", "not in"):
        item, whole = (
            expected_values.get(part.value, part) if part.kind == "name" else part for part in condition.parts
        )
        if whole.kind == "list" and not is_literal(item):
            return AssertedClaim(item, "one of" if condition.value == "in" else "none of", whole)
        return AssertedClaim(whole, "contains" if condition.value == "in" else "lacks", item)
    if condition.is_op(*_MIRRORED) and len(condition.parts) == 2:
        return _comparison(condition, expected_values)
    if condition.is_call("isinstance") and len(condition.arguments) == 2:
        return AssertedClaim(condition.arguments[0], "type", condition.arguments[1])
    if condition.is_call("all", "any", "every", "some") and condition.arguments:
        tested = Node("list", parts=(*condition.parts[0].parts, *condition.arguments))
        return AssertedClaim(tested, "all" if condition.is_call("all", "every") else "any")
    return _unlisted(condition, expected_values)


def _unlisted(condition: Node, expected_values: Mapping[str, Node]) -> AssertedClaim:
    """A comparing function that we do not know, such as `assert_frame_equal`, expects its literal arguments."""
    arguments = [
        expected_values.get(argument.value, argument) if argument.kind == "name" else argument
        for argument in condition.arguments
    ]
    subjects = [argument for argument in arguments if not _looks_expected(argument)]
    if _COMPARING.search(condition.last_name) and 0 < len(subjects) < len(arguments):
        expected = Node("list", parts=filter(_looks_expected, arguments))
        return AssertedClaim(
            next((argument for argument in subjects if argument.dotted != "t"), subjects[0]),
            condition.last_name,
            expected,
        )
    return AssertedClaim(condition, "truthy")


def _as_operator(node: Node) -> Node:
    """`a.startswith(b)` and its kin say that `a` contains `b`."""
    arguments = node.arguments
    owner = node.parts[0].parts[0] if node.kind == "call" and node.parts[0].kind == "member" else None
    if owner and len(arguments) == 1 and node.is_call(*_CONTAINS):
        return op("in", arguments[0], owner)
    if owner and len(arguments) == 1 and node.is_call("equals", "Equals", "SequenceEqual", "eql?"):
        return op("==", owner, arguments[0])
    if owner and not arguments and node.is_call("isEmpty", "is_empty", "empty?"):
        return op("==", Node("call", parts=(Node("name", "len"), owner)), _ZERO)
    if node.is_call("Contains", "HasPrefix", "HasSuffix") and len(arguments) == 2:
        return op("in", arguments[1], arguments[0])
    if node.is_call("isclose", "allclose") and len(arguments) == 2:
        return op("==", arguments[0], Node("call", parts=(Node("name", "approx"), *node.parts[2:])))
    if node.is_op("==") and node.parts[0].is_call("Diff") and node.parts[1] == Node("string"):
        return op("==", *node.parts[0].arguments[:2])
    return op("==", *arguments) if node.is_call("DeepEqual", "Equal") and len(arguments) == 2 else node


def _comparison(condition: Node, expected_values: Mapping[str, Node]) -> AssertedClaim:
    relation, (subject, expected) = condition.value, condition.parts
    is_unordered = expected.is_call("unordered") and expected.arguments
    if is_unordered and _looks_expected(subject) > _looks_expected(expected.arguments[0]):
        subject, expected = expected.arguments[0], expected.with_parts((expected.parts[0], subject))
    if _looks_expected(subject) > _looks_expected(expected):
        relation, subject, expected = _MIRRORED[relation], expected, subject
    if expected.kind in ("name", "member"):
        expected = expected_values.get(expected.dotted, expected)
    if relation in ("<", "<=") and subject.is_call("abs", "Abs") and subject.parts[-1].is_op("-"):
        difference = subject.parts[-1].parts
        if len(difference) == 2:
            got, wanted = sorted(difference, key=_looks_expected)
            return AssertedClaim(got, "near", wanted, Node("table", parts=[expected]))
    if relation == "==" and expected in (TRUE, FALSE):
        return claim_of(subject if expected == TRUE else op("not", subject), expected_values)
    if subject.kind == "call" and subject.dotted == "len" and (relation, expected) in _EMPTINESS and subject.arguments:
        return AssertedClaim(subject.arguments[0], _EMPTINESS[relation, expected])
    return _equality(subject, expected) if relation == "==" else AssertedClaim(subject, relation, expected)


def _equality(subject: Node, expected: Node) -> AssertedClaim:
    if subject.is_op("typeof") or (subject.is_call("type") and len(subject.parts) == 2):
        return AssertedClaim(subject.parts[-1], "type", expected)
    if expected in _EMPTY:
        return AssertedClaim(subject, "falsy")
    if expected.is_call("approx", "unordered") and expected.arguments:
        return AssertedClaim(subject, "near", expected.arguments[0], Node("table", parts=expected.parts[2:]))
    return AssertedClaim(subject, "==", expected)


def _looks_expected(node: Node) -> int:
    if node.kind in (*LITERALS, "list", "table", "template") or node.is_call("approx", "snapshot", "unordered"):
        return 2
    if node.is_call(*_WRAPPERS) and all(_looks_expected(part) == 2 for part in node.arguments):
        return 2
    return 1 if EXPECTED_NAME.search(node.last_name) else 0


def demands_less(old: AssertedClaim, new: AssertedClaim) -> bool:
    """For two claims about one subject."""
    if old.relation == "falsy" or new.relation == "falsy":
        # Turned around, or another empty value: a different expectation, not a lesser one.
        return new.relation in ("either", "one of", "type", ">=", "<=")
    if old.relation == "==" and old.expected == NULL and new.is_vague:
        return False
    if (old.relation, new.relation) == ("==", "!=") and old.expected == new.expected:
        return False
    if (new.relation == "either" and old.relation != "either") or (old.relation, new.relation) == ("all", "any"):
        return True
    if old.relation[0] == new.relation[0] and old.relation[0] in "<>":
        return _is_wider_bound(old, new)
    if old.relation != new.relation:
        return new.strength < old.strength
    return _is_wider(old, new)


def _is_wider_bound(old: AssertedClaim, new: AssertedClaim) -> bool:
    was, now = _number(old.expected), _number(new.expected)
    if was is None or now is None or was == now:
        return old.expected == new.expected and len(new.relation) > len(old.relation)
    return now < was if old.relation[0] == ">" else now > was


def _is_wider(old: AssertedClaim, new: AssertedClaim) -> bool:
    was, now = old.expected, new.expected
    if old.relation == "near":
        return _tolerance(new.tolerance) > _tolerance(old.tolerance)
    if old.relation in ("one of", "either", "type") or old.subject.is_call("raised"):
        is_any_error = now.dotted in _ANY_ERROR and was.dotted not in ("BaseException", "Throwable", now.dotted)
        return is_any_error or _choices(was) < _choices(now)
    if old.relation == "contains":
        is_shorter = was.kind == now.kind == "string" and now.value in was.value and len(now.value) < len(was.value)
        return is_shorter or (was.kind == now.kind == "table" and set(now.parts) < set(was.parts))
    return old.relation == "==" and _wildcards(now) > _wildcards(was) and _leaves(now) < _leaves(was)


def _choices(node: Node) -> set[Node]:
    return set(node.parts) if node.kind == "list" else {node}


def _wildcards(node: Node) -> int:
    return sum(bool(_ANYTHING.fullmatch(part.dotted)) for part in node.walk() if part.kind != "call")


def _leaves(node: Node) -> int:
    return sum(part.kind in LITERALS for part in node.walk())


def _number(node: Node) -> float | None:
    try:
        return float(node.value) if node.kind == "number" else None
    except ValueError:
        return None


def _tolerance(options: Node) -> float:
    """Relative and absolute tolerances are taken alike. With none given, a framework's default is about this."""
    given = [
        (option.value, _number(option.parts[0] if option.kind == "keyword" else option)) for option in options.parts
    ]
    sizes = [0.1 ** min(max(size, -99), 99) if name == "places" else size for name, size in given if size is not None]
    return max(sizes, default=1e-6)
