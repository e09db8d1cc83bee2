"""Defences that a change drops from code which goes on using the same data. No flow need be seen."""

from collections import Counter
from collections.abc import Iterator

from prgate.checks.static.sast.defences.recognition import (
    ANY,
    CLEANER,
    HAZARD,
    REASON,
    SAFE_WAY,
    SETTING,
    Sign,
    kinds_named_by,
)
from prgate.checks.static.sast.defences.units import EditedUnit, names_in, units_of
from prgate.checks.static.sast.edits import EditedCode
from prgate.checks.static.sast.findings import Flaw
from prgate.checks.static.sast.identity import tokens
from prgate.checks.static.sast.sources import family, is_test
from prgate.checks.static.sast.taint.rules import sink_kinds
from prgate.checks.static.sast.taint.scopes import bound_names
from prgate.code.tree import Node
from prgate.model.finding import Severity

_NO_DATA = frozenset(("self", "this", "cls", "err", "ctx", "_"))
_LONGEST_QUOTE = 80


def lost_defences(edits: EditedCode) -> Iterator[Flaw]:
    before = {(unit.file.path, unit.name): unit for unit in units_of(edits.base, edits.head)}
    now = units_of(edits.head, edits.base)
    pairs = [(before.get((edits.examined[unit.file.path], unit.name)), unit) for unit in now]
    for old, new in ((old, new) for old, new in pairs if old):
        for sign in _missing(old, new):
            kind = _kind_of(sign, new)
            if not kind or not _still_matters(sign, kind, old, new):
                continue
            related = ((was, unit) for was, unit in pairs if unit.is_related_to(new))
            is_replaced = any(_gains(kind, sign, *pair) for pair in related)
            if not is_replaced and not is_test(edits.head.codebase, new.file.path):
                yield _flaw(sign, kind, new)


def _missing(unit: EditedUnit, other: EditedUnit | None) -> list[Sign]:
    """Its changed defences that the other side has fewer of."""
    defences = [sign for sign in unit.signs if sign.role != HAZARD]
    if not defences or not other:
        return defences
    surplus = Counter(map(_likeness, unit.all_signs)) - Counter(map(_likeness, other.all_signs))
    kept = {sign.piece.node for sign in other.all_signs}
    missing = [sign for sign in defences if surplus[_likeness(sign)] or _is_narrowed(sign, other)]
    return [sign for sign in missing if sign.piece.node not in kept] or missing


def _is_narrowed(sign: Sign, other: EditedUnit) -> bool:
    """There, the same replacement has a pattern with characters left out, such as part of a class or the flag `g`."""
    pattern = _removed_by(sign)
    alike = [_removed_by(found) for found in other.all_signs if _likeness(found) == _likeness(sign)]
    if sign.kind == ANY or not pattern or pattern in alike:
        return False
    return any(shorter and _is_subsequence(shorter, pattern) for shorter in alike)


def _removed_by(sign: Sign) -> str:
    call = sign.piece.node
    return call.arguments[0].value if call.is_call("replace", "replaceAll", "sub") and call.arguments else ""


def _is_subsequence(part: str, whole: str) -> bool:
    rest = iter(whole)
    return all(character in rest for character in part)


def _likeness(sign: Sign) -> tuple[str, ...]:
    node = sign.piece.node
    return sign.kind, sign.role, node.last_name or node.value


def _gains(kind: str, lost: Sign, old: EditedUnit | None, new: EditedUnit) -> bool:
    """It has a new defence of this kind, or newly calls a function that has one. A body outranks a name."""
    earlier = {piece.node.dotted for piece in old.changed} if old else set()
    calls = (piece.node for piece in new.changed if piece.node.kind == "call" and piece.node.dotted not in earlier)
    bodies = {call: new.recogniser.defended_by(call, new.file.path) for call in calls}
    if any(kind in kinds for kinds in bodies.values() if kinds):
        return True
    gained = [sign for sign in _missing(new, old) if sign.kind in (kind, ANY)]
    # That some other value is still handled the safe way does nothing for this one.
    gained = [sign for sign in gained if lost.role != SAFE_WAY or sign.role != SAFE_WAY]
    return any(bodies.get(sign.piece.node) != set() for sign in gained)


def _kind_of(sign: Sign, new: EditedUnit) -> str | None:
    kinds = [sign.kind]
    if sign.kind == ANY:
        kinds = [other.kind for other in (*new.signs, *new.all_signs) if other.role == HAZARD]
        kinds += kinds_named_by(_operands(sign.piece.node))
    return next((kind for kind in kinds if family(new.file.source) in sink_kinds()[kind].rules), None)


def _still_matters(sign: Sign, kind: str, old: EditedUnit, new: EditedUnit) -> bool:
    """A defence that went with its data, or with its sink, leaves nothing open."""
    were, are = (sum((other.kind, other.role) == (kind, HAZARD) for other in unit.all_signs) for unit in (old, new))
    if sign.role == SAFE_WAY:
        return are > were
    if were and not are:
        return False
    around = sign.piece.around
    if sign.role == SETTING:
        beside = names_in(around[-1]) - _NO_DATA
        return not beside or 2 * len(beside & new.words) > len(beside)
    if sign.role == REASON:
        condition = next((node.parts[0] for node in reversed(around) if node.kind == "if"), None)
        return bool(condition and not new.holds(condition) and _data(condition, old) & new.words)
    data = _data(sign.piece.node, old)
    statement = next(node for node in reversed(around) if node.kind in ("assign", "block") or node is around[0])
    is_in_place = statement.kind == "assign" and statement.parts[0].last_name in data
    return not data.isdisjoint(new.changed_words if sign.role == CLEANER and not is_in_place else new.words)


def _data(defence: Node, old: EditedUnit) -> set[str]:
    """The names of what it is given, and of what the changed lines made that from."""
    data = _operands(defence)
    for piece in reversed(old.changed):
        if piece.node.kind == "assign" and not data.isdisjoint(bound_names(piece.node.parts[0])):
            data |= _operands(piece.node.parts[1])
    return data - _NO_DATA - old.imported


def _operands(node: Node) -> set[str]:
    return names_in(node) - {part.last_name for part in node.walk() if part.kind == "call"}


def _flaw(sign: Sign, kind: str, new: EditedUnit) -> Flaw:
    """A file has one finding for each kind."""
    file, node = new.file, sign.piece.node
    rule = sink_kinds()[kind].rules[family(file.source)]
    quote = node.text[:_LONGEST_QUOTE].replace("`", "'")
    message = f"The change drops `{quote}`, which matters if outside data {rule.message}."
    lines = [line for line in file.lines if any(part.line <= line <= part.last_line for part in new.nodes)]
    line = min(lines, key=lambda line: abs(line - node.line), default=new.nodes[0].line)
    return Flaw(rule, Severity.REVIEW, message, file.path, file.source, line, new.name, tokens(node.text), [file.path])
