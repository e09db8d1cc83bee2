"""Tests, each judged by what its two outcomes rule out."""

import re
from collections.abc import Callable
from functools import reduce

from prgate.checks.static.sast.taint import regexes
from prgate.checks.static.sast.taint.marks import (
    HOST,
    NO_FACTS,
    NONE,
    SAFE,
    STEP,
    TEXT,
    TYPE,
    UNCLEAR,
    Marks,
    both,
    common,
    facts_about,
    ruled_out,
)
from prgate.checks.static.sast.taint.strings import RESOLVED
from prgate.checks.static.sast.taint.values import EMPTY, HOLE, OUTSIDE, TABLE, Truth, Value, item_of
from prgate.code.tree import Node

RELATIVE, REGEX = "relative", "regex"
"""A trait of a path that was made relative to a folder, and the shape of a JavaScript regular expression."""

_DANGEROUS_TEXT = frozenset(("..", "../", "__proto__")) | regexes.DANGEROUS
_FIXES_THE_HOST = re.compile(r"\w+://[^/\0]+/|/\w")
_NUMERIC_TYPES = frozenset(("int", "float", "bool", "number", "boolean", "bigint"))


def judged(subject: Value, node: Node, when_true: Marks, when_false: Marks, label: str = STEP) -> Truth:
    """Each outcome also gets a label, so that the test is missed when it is deleted."""
    if not subject.rank:
        return Truth()
    passed, failed = f"{label}passed {node.text}", f"{label}failed {node.text}"
    return Truth(subject.facts(when_true | {passed}), subject.facts(when_false | {failed}))


def unclear(subject: Value, node: Node) -> Truth:
    return judged(subject, node, frozenset({UNCLEAR}), frozenset({UNCLEAR}))


def equal(left: Value, right: Value, node: Node) -> Truth:
    if left.is_exact and right.is_exact:
        return Truth(NO_FACTS, None) if left.text == right.text else Truth(None, NO_FACTS)
    if right.rank > left.rank or (left.constants and not right.constants):
        left, right = right, left
    if right.texts in (("null",), ("false",), ("",)):
        truth = left.truth
        return Truth(truth.when_false, truth.when_true or NO_FACTS)
    if right.texts == ("true",):
        return Truth(left.truth.when_true, left.truth.when_false or NO_FACTS)
    if any(taint.access[-1] == TYPE for taint in left.taints):
        return of_type(left.mapped(lambda taint: taint._replace(access=taint.access[:-1])), right.texts)
    is_view = any(taint.access[-1].startswith("<") for taint in left.taints)
    if right.rank == left.rank == OUTSIDE and not is_view:
        if all(RESOLVED in taint.traits for taint in (*left.taints, *right.taints)):
            return Truth(left.facts(frozenset({"path"})))
        return Truth(both(left.facts(_shared_marks(right)), right.facts(_shared_marks(left))))
    if dangerous := _DANGEROUS_TEXT.intersection(right.constants) - regexes.DANGEROUS:
        return judged(left, node, NONE, _whole_only(left, dangerous))
    return Truth(both(left.facts(SAFE), right.facts(SAFE) if right.rank == left.rank else NO_FACTS))


def _shared_marks(value: Value) -> Marks:
    return reduce(common, (taint.marks for taint in value.all_taints), SAFE)


def _whole_only(subject: Value, texts: frozenset[str]) -> Marks:
    """That a path is not `..` says little, unless it is one segment."""
    is_segment = all("split" in taint.traits or "/" in taint.marks for taint in subject.all_taints)
    return texts if is_segment else texts & {"__proto__"}


def of_type(subject: Value, types: tuple[str, ...]) -> Truth:
    if _NUMERIC_TYPES.issuperset(types):
        return Truth(subject.facts(SAFE))
    return Truth(subject.facts(frozenset({TEXT}))) if {"str", "string"}.issuperset(types) else Truth()


def contains(container: Value, item: Value, node: Node) -> Truth:
    if container.name.endswith(".parents"):
        return inside(container, node)
    if item.rank > container.rank or 0 < item.rank == container.rank < OUTSIDE:
        listed = item_of(container).constants
        if refused := _DANGEROUS_TEXT.intersection(listed):
            return judged(item, node, SAFE, _whole_only(item, refused))
        return judged(item, node, SAFE, NONE) if listed else Truth(item.facts(SAFE))
    # A word is looked for among a record's keys, far more often than in a string.
    if container.shape == TABLE or item.rank or all(re.fullmatch(r"\w+", text) for text in item.texts):
        return judged(container, node, NONE, frozenset({"__proto__"})) if "__proto__" in item.texts else Truth()
    found = _DANGEROUS_TEXT.intersection(item.texts)
    if ".." in found and _is_resolved_below(container):
        return judged(container, node, NONE, frozenset({"resolved first"}))
    marks = found | regexes.absent(found)
    return judged(container, node, NONE if marks else frozenset({UNCLEAR}), marks or frozenset({UNCLEAR}))


def _is_resolved_below(path: Value) -> bool:
    """Joined to a folder and then resolved, a path has climbed already, and has no `..` left to find."""
    return any(RESOLVED in taint.traits and taint.before for taint in path.taints if taint.rank == path.rank)


def contains_any(subject: Value, characters: Value, node: Node) -> Truth:
    return judged(subject, node, NONE, regexes.absent(frozenset(characters.text)) or frozenset({UNCLEAR}))


def inside(path: Value, node: Node) -> Truth:
    """That a path lies below a folder, compared segment by segment. Unless it was resolved, `..` can still follow."""
    is_resolved = all(RESOLVED in taint.traits for taint in path.all_taints if taint.rank == path.rank)
    return judged(path, node, frozenset({"path" if is_resolved else "absolute"}), NONE)


def _choices(value: Value) -> tuple[str, ...]:
    return item_of(value).texts if value.shape else value.texts


def starts_with(subject: Value, prefix: Value, node: Node) -> Truth:
    prefixes = _choices(prefix)
    traits = frozenset().union(*(taint.traits for taint in subject.taints if taint.rank == subject.rank))
    if RELATIVE in traits and any(text.startswith("..") for text in prefixes):
        return judged(subject, node, NONE, frozenset({"path"}))
    if RESOLVED in traits and any(text.startswith("..") for text in prefixes):
        return judged(subject, node, NONE, frozenset({"resolved first" if _is_resolved_below(subject) else ".."}))
    if RESOLVED in traits and prefixes != ("/",):
        is_folder = all(text.endswith("/") for text in prefixes)
        return judged(subject, node, frozenset({"path" if is_folder else "sibling"}), NONE)
    refused = {"/": "absolute", "//": "//", "-": "-"}
    when_false = frozenset(refused[text] for text in prefixes if text in refused)
    return judged(subject, node, reduce(common, map(_after_prefix, prefixes)), when_false or frozenset({UNCLEAR}))


def _after_prefix(prefix: str) -> Marks:
    if prefix == "/":
        return frozenset({"leading slash", "-"})
    return frozenset({"host", "-", UNCLEAR} if _FIXES_THE_HOST.match(prefix) else {UNCLEAR})


def ends_with(subject: Value, suffix: Value, node: Node) -> Truth:
    is_host = any(taint.access[-1] == HOST for taint in subject.taints)
    if is_host and all(text.startswith(".") for text in _choices(suffix)):
        return judged(subject, node, SAFE, frozenset({UNCLEAR}))
    if is_host:
        return unclear(subject, node)
    # A file's extension, or a last slash, rules out no attack.
    return Truth()


def regex_of(value: Value) -> regexes.Regex:
    return regexes.from_literal(value.text) if value.shape == REGEX else regexes.Regex(value.text)


def matcher(*, from_start: bool = False, to_end: bool = False) -> Callable[[Value, Value, Node], Truth]:
    def matches(subject: Value, pattern: Value, node: Node) -> Truth:
        regex = regex_of(pattern)
        when_true = regexes.when_matched(regex, from_start=from_start, to_end=to_end)
        when_false = NONE if from_start or HOLE in regex.pattern else regexes.when_not_found(regex)
        if not ruled_out(when_true) and not when_false:
            return unclear(subject, node)
        return judged(subject, node, when_true, when_false)

    return matches


def address_test(address: Value, name: str) -> Truth:
    """`is_global` vouches for an address by being true, and `is_private` and its kin by being false."""
    marks = frozenset({"address", f"{STEP}{name.rpartition('.')[2]}"})
    hosts = (
        taint.access[: taint.access.index(HOST) + 1] if HOST in taint.access else taint.access
        for taint in address.all_taints
    )
    truth = Truth(facts_about(hosts, marks))
    return truth if name.endswith("global") else truth.negated


def subset(subject: Value, allowed: Value, node: Node) -> Truth:
    return judged(subject, node, SAFE, NONE) if subject.rank > allowed.rank else Truth()


def looked_up(table: Value, key: Value) -> Truth | None:
    """A key that is found in a table of the program's own is one of a known set."""
    if table is EMPTY or key.rank <= table.rank:
        return None
    return Truth(facts_about((taint.access for taint in key.all_taints), SAFE | {"looked up"}))


TESTS: dict[str, Callable[[Value, Value, Node], Truth]] = {
    "equals": equal,
    "contains": contains,
    "contains any": contains_any,
    "starts with": starts_with,
    "ends with": ends_with,
    "inside": lambda path, _, node: inside(path, node),
    "subset": subset,
    "has type": lambda subject, types, _: of_type(subject, tuple(part.name for part in types.positions or [types])),
    "searches": matcher(),
    "matches": matcher(from_start=True),
    "matches fully": matcher(from_start=True, to_end=True),
}
