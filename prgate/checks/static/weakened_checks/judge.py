"""Compares each changed file of settings or commands with what it was."""

from prgate.checks.static.weakened_checks.sides import CheckSetup
from prgate.checks.static.weakened_checks.steps import weakened_steps
from prgate.checks.static.weakened_checks.thresholds import weakened_settings
from prgate.checks.static.weakened_checks.weakening import Weakening
from prgate.model.change import FileChange
from prgate.model.check import CheckContext
from prgate.model.finding import Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import listing


def judge_checks(context: CheckContext) -> Result:
    change = context.change
    base, head = CheckSetup(change.base_tree), CheckSetup(change.head_tree)
    files = [file for file in change.files if base.is_relevant(file.paths[0]) or head.is_relevant(file.path)]
    if not files:
        return not_applicable("no tool's settings or CI file changed")
    base.read(file.old.path for file in files if file.old)
    head.read(file.new.path for file in files if file.new)
    findings, unexamined = [], []
    for file in files:
        if reason := head.unreadable.get(file.path) or base.unreadable.get(file.paths[0]):
            unexamined.append(Unexamined(file.path, reason))
            continue
        groups: dict[tuple[str, Severity], list[Weakening]] = {}
        for weakening in (*weakened_settings(file, base, head), *weakened_steps(file, files, base, head)):
            groups.setdefault((weakening.rule, weakening.severity), []).append(weakening)
        findings += [_finding(file, group) for group in groups.values()]
    return Result(tuple(findings), tuple(unexamined))


def _finding(file: FileChange, found: list[Weakening]) -> Finding:
    def is_clue(text: str) -> bool:
        return found[0].clue.lower().replace("-", "_") in text.lower().replace("-", "_")

    line = next((line for line in file.added_lines() if is_clue(line.text)), None)
    gaps = (max(hunk.new_start - 1, 1) for hunk in file.hunks if file.new and any(map(is_clue, hunk.removed)))
    sentences = listing((weakening.sentence for weakening in found), most=3)
    rows = tuple(weakening.row for weakening in found)
    return Finding(
        f"{'A check is' if len(found) == 1 else 'Checks are'} weakened: {sentences}.",
        severity=found[0].severity,
        rule=found[0].rule,
        path=file.path,
        line=line.number if line else next(gaps, None),
        source=line.text if line else None,
        identity=repr(rows),
        comparisons=rows,
    )
