"""Which edits the new tests would not miss."""

from collections import Counter
from collections.abc import Iterator, Sequence

from prgate.model.check import CheckContext
from prgate.model.facts.behaviour import UndoneEdit, UndoneEdits
from prgate.model.finding import Comparison, Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import code, count, shortened
from prgate.run.edits import UndoableEdit, logic_edits
from prgate.run.undoing import BudgetSpentError, undoing_of
from prgate.run.workspace import workspace_of
from prgate.system.facts import stored

_MOST_FINDINGS = 10
_MOST_ROWS = 5
_WIDEST = 120
_FIX = "Undo it if the task does not need it. If it does, add a test that fails without it."


def judge_edits(context: CheckContext) -> Result:
    edits = logic_edits(context)
    if not edits:
        return not_applicable("the change edits no logic that the base has")
    undoing, workspace = undoing_of(context), workspace_of(context)
    if not undoing.tests:
        return not_applicable("no new test fails without the change")
    tried: dict[UndoableEdit, str] = {}
    left_out: Counter[tuple[str, str]] = Counter()
    for edit in edits:
        if not workspace.settings.can_run(edit.file.path):
            left_out[edit.file.path, f"not run by {workspace.settings.runner}"] += 1
            continue
        try:
            test = undoing.needed_by(edit)
            tried[edit] = test.function if test else ""
        except BudgetSpentError as error:
            left_out[edit.file.path, str(error)] += 1
    unneeded: dict[tuple[str, str], list[UndoableEdit]] = {}
    for edit in (edit for edit, test in tried.items() if not test):
        symbol = edits[edit]
        unneeded.setdefault((edit.file.path, symbol.qualified_name if symbol else ""), []).append(edit)
    findings = [_finding(name, some) for (_, name), some in unneeded.items()]
    return Result(
        tuple(findings[:_MOST_FINDINGS]),
        tuple(Unexamined(path, f"{count(edits, 'edit')} not undone: {why}") for (path, why), edits in left_out.items()),
        proven=() if unneeded or left_out else (_all_needed(len(tried)),),
        notes=(*workspace.notes, *_overflow(len(findings))),
        facts=stored(UndoneEdits(tuple(UndoneEdit(edit.file.path, edit.line, test) for edit, test in tried.items()))),
    )


def _all_needed(edits: int) -> str:
    which = "the one edit" if edits == 1 else f"each of the {edits:,} edits"
    return f"The new tests need {which} to existing logic."


def _overflow(places: int) -> Iterator[str]:
    if places > _MOST_FINDINGS:
        yield f"Of {places:,} places with edits that no new test needs, {_MOST_FINDINGS} are shown."


def _finding(name: str, edits: Sequence[UndoableEdit]) -> Finding:
    hunks = [edit.hunk for edit in edits if edit.hunk]
    was, now = _joined(hunks[0].removed), _joined(hunks[0].added)
    if was and now:
        what = f"{code(was)} became {code(now)}"
    else:
        what = f"{code(now)} was added" if now else f"{code(was)} was removed"
    rows = (Comparison(f"line {hunk.new_start}", _joined(hunk.removed), _joined(hunk.added)) for hunk in hunks[1:])
    subject = "this edit" if len(hunks) == 1 else f"these {len(hunks)} edits"
    return Finding(
        f"No new test needs {subject}{f' to {code(name)}' if name else ''}: {what}.",
        Severity.WARN,
        "unneeded",
        path=edits[0].file.path,
        line=edits[0].line,
        fix=_FIX,
        identity=repr([(hunk.removed, hunk.added) for hunk in hunks]),
        comparisons=tuple(rows)[:_MOST_ROWS],
    )


def _joined(lines: Sequence[str]) -> str:
    return shortened(" ⏎ ".join(line.strip() for line in lines if line.strip()), _WIDEST)
