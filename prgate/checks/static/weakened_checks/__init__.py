from typing import TYPE_CHECKING

from prgate.model.change import FileChange
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, Unexamined, not_applicable
from prgate.model.wording import listing

if TYPE_CHECKING:
    from prgate.checks.static.weakened_checks.weakenings import Weakening

_DETAILS = """\
Settings are parsed and compared, so a deleted threshold counts and one that moves to another file does not. It knows
coverage.py, pytest, mypy, Pyright, ty, Ruff, Flake8, Pylint, TypeScript, ESLint, Biome, Jest, Vitest, nyc, Codecov,
golangci-lint and Cargo's lints. In workflows, other CI files, pre-commit hooks, package scripts and Makefiles it finds
a test, lint or type command that is removed, switched off or allowed to fail.

It stays quiet on a tool's first settings, a tool replaced by another, and a workflow that gates nothing. A rule
ignored for some files only is a warning. Values that a script computes, and shared presets, are not followed."""


def run(context: CheckContext) -> Result:
    from prgate.checks.static.weakened_checks.sides import Side, is_relevant
    from prgate.checks.static.weakened_checks.weakenings import weakened_settings, weakened_steps

    change = context.change
    files = [file for file in change.files if any(map(is_relevant, file.paths))]
    if not files:
        return not_applicable("no tool's settings or CI file changed")
    base, head = Side(change.base_tree), Side(change.head_tree)
    base.read(file.old.path for file in files if file.old)
    head.read(file.new.path for file in files if file.new)
    findings, unexamined = [], []
    for file in files:
        if reason := head.unreadable.get(file.path) or base.unreadable.get(file.paths[0]):
            unexamined.append(Unexamined(file.path, reason))
            continue
        found = [*weakened_settings(file, base, head), *weakened_steps(file, files, base, head)]
        for rule, severity in dict.fromkeys((one.rule, one.severity) for one in found):
            findings.append(_finding(file, [one for one in found if (one.rule, one.severity) == (rule, severity)]))
    return Result(tuple(findings), tuple(unexamined))


def _finding(file: FileChange, found: "list[Weakening]") -> Finding:
    def is_clue(text: str) -> bool:
        return found[0].clue.lower().replace("-", "_") in text.lower().replace("-", "_")

    line = next((line for line in file.added_lines() if is_clue(line.text)), None)
    gap = next(
        (max(hunk.new_start - 1, 1) for hunk in file.hunks if file.new and any(map(is_clue, hunk.removed))), None
    )
    sentences = listing((one.sentence for one in found), most=3)
    rows = tuple(one.row for one in found)
    return Finding(
        f"{'A check is' if len(found) == 1 else 'Checks are'} weakened: {sentences}.",
        severity=found[0].severity,
        rule=found[0].rule,
        path=file.path,
        line=line.number if line else gap,
        source=line.text if line else None,
        identity=repr(rows),
        comparisons=rows,
    )


CHECK = Check(
    id="weakened-checks",
    stage=Stage.STATIC,
    summary="Coverage, lint, type and CI settings lowered or deleted, and test steps removed or allowed to fail.",
    details=_DETAILS,
    run=run,
)
