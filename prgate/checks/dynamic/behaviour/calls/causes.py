"""One edit, with the plainest of the calls that it makes answer differently."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from prgate.checks.dynamic.behaviour.calls.comparison import CallComparison
from prgate.checks.dynamic.behaviour.calls.differences import AnswerDifference
from prgate.checks.dynamic.behaviour.calls.targets import public_callers
from prgate.checks.dynamic.behaviour.noise import alike_for
from prgate.code.changes import changed_code
from prgate.code.symbols import Symbol
from prgate.model import finding
from prgate.model.check import CheckContext
from prgate.model.facts.behaviour import CALL_RULE, RAISES, CallDifference
from prgate.model.finding import Finding, Severity
from prgate.model.wording import code, listing
from prgate.run.edits import UndoableEdit, hunks_of, logic_edits
from prgate.run.undoing import undoing_of

_MORE_EXAMPLES = 2
_WIDEST_VALUE = 90
_WIDEST_CALL = 160
_CONTEXT = 25
_FIX = "Undo this edit if it is a side effect. If it is meant, test it, or name the function in the description."


@dataclass(frozen=True)
class Cause:
    edit: UndoableEdit
    fact: CallDifference
    examples: list[AnswerDifference]
    """The plainest first."""

    def finding(self) -> Finding:
        fact, hunk, call = self.fact, self.edit.hunk, self.examples[0].call
        sentences = [fact.sentence]
        if call.site and call.needs_test:
            test = call.site.test.partition("::")[2].partition("[")[0]
            sentences.append(f"That is with the set-up of {code(test)}.")
        if fact.callers:
            sentences.append(f"It reaches {listing(map(code, fact.callers), most=4)}.")
        return Finding(
            " ".join([*sentences, "No test checks it."]),
            Severity.REVIEW,
            CALL_RULE,
            path=fact.path,
            line=fact.line,
            source=hunk.added[0] if hunk and hunk.added else None,
            fix=_FIX,
            identity=repr((fact.names[0], hunk and (hunk.removed, hunk.added))),
            comparisons=tuple(map(_row, self.examples[1 : 1 + _MORE_EXAMPLES])),
        )


def causes_of(context: CheckContext, comparison: CallComparison) -> list[Cause]:
    symbols = {cause.symbol for difference in comparison.differences for cause in difference.call.target.causes}
    edits = {edit: symbol for edit, symbol in logic_edits(context).items() if symbol}
    suspects = sorted(edits, key=lambda edit: edits[edit] not in symbols)
    causes: list[Cause] = []
    explained: set[Symbol] = set()
    for edit, differences in comparison.causes(suspects if len(suspects) > 1 else []):
        if edit:
            causes.append(_cause(context, edits[edit], [edit], differences))
            explained.add(edits[edit])
            continue
        # Several edits make these together, as when a function is rewritten.
        for symbol, together in _by_symbol(differences, explained).items():
            own = [edit for edit in edits if edits[edit] == symbol] or [_edit_at(context, symbol)]
            causes.append(_cause(context, symbol, own, together))
    return sorted(causes, key=lambda cause: (cause.fact.path, cause.fact.line))


def _by_symbol(differences: Iterable[AnswerDifference], explained: set[Symbol]) -> dict[Symbol, list[AnswerDifference]]:
    """A caller's difference goes to a function that differs by itself, if it depends on one."""
    found: dict[Symbol, list[AnswerDifference]] = {}
    plainest_first = sorted(differences, key=lambda difference: (difference.effort, difference.call.id))
    for difference in sorted(plainest_first, key=lambda difference: len(difference.call.target.causes)):
        symbols = [cause.symbol for cause in difference.call.target.causes]
        if explained.isdisjoint(symbols):
            culprit = next((symbol for symbol in symbols if symbol in found), symbols[0])
            found.setdefault(culprit, []).append(difference)
    return found


def _edit_at(context: CheckContext, symbol: Symbol) -> UndoableEdit:
    """For a member that is new or gone, or a function in a new file."""
    file = next(file for file in context.change.files if symbol.path in file.paths)
    opening = symbol.text.partition("\n")[0]
    holding = (hunk for hunk in hunks_of(file) if any(opening in line for line in (*hunk.added, *hunk.removed)))
    return UndoableEdit(file, next(holding, None))


def _cause(
    context: CheckContext, symbol: Symbol, edits: list[UndoableEdit], differences: Iterable[AnswerDifference]
) -> Cause:
    examples = list(_distinct(differences))
    plainest = examples[0]
    function = plainest.call.target.head.name
    aspect, was, now = plainest.shown
    reached = (example.call.target for example in examples)
    callers = [target.head.name for target in reached if target.symbol and target.symbol.is_public]
    callers += public_callers(changed_code(context.change).head, symbol)
    fact = CallDifference(
        edits[0].file.path,
        edits[0].line or symbol.first_line,
        function,
        _call(plainest),
        *_contrasted(was, now),
        aspect=aspect,
        names=tuple(dict.fromkeys([symbol.qualified_name, function])),
        callers=tuple(name for name in dict.fromkeys(callers) if name not in (function, symbol.qualified_name)),
        pinned_by=undoing_of(context).pinning(edits),
    )
    return Cause(edits[0], fact, examples)


def _distinct(differences: Iterable[AnswerDifference]) -> Iterator[AnswerDifference]:
    seen: set[object] = set()
    for difference in sorted(differences, key=lambda found: (found.effort, found.call.text, found.shift.field)):
        if seen.isdisjoint(keys := (difference.call.text, difference.shown)):
            yield difference
        seen.update(keys)


def _row(difference: AnswerDifference) -> finding.Comparison:
    aspect, was, now = difference.shown
    call = _call(difference)
    return finding.Comparison(call if aspect == "result" else f"{call}: {aspect}", *_contrasted(was, now))


def _call(difference: AnswerDifference) -> str:
    return _cut(difference.call.shortened(_WIDEST_CALL), 0, _WIDEST_CALL)


def _contrasted(was: str, now: str) -> tuple[str, str]:
    """Of long values, the place where they part."""
    shared = alike_for(was, now)
    is_shown_whole = max(len(was), len(now)) <= _WIDEST_VALUE or shared < _WIDEST_VALUE - _CONTEXT
    start = 0 if is_shown_whole else shared - _CONTEXT
    lead = RAISES if start and was.startswith(RAISES) else ""
    return lead + _cut(was, start, _WIDEST_VALUE), lead + _cut(now, start, _WIDEST_VALUE)


def _cut(text: str, start: int, width: int) -> str:
    """Between words, since half a secret could not be recognised and masked."""
    before = re.sub(r"[\w+/=-]*$", "", text[:start])
    through = re.match(r"[\w+/=-]*", text[start + width :])
    end = start + width + (through.end() if through else 0)
    opening = "…" if before else ""
    closing = "…" if end < len(text) else ""
    return opening + text[len(before) : end] + closing
