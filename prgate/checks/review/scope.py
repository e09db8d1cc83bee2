import re
from collections.abc import Iterator, Sequence

from prgate.model.check import Check
from prgate.model.facts.behaviour import Differences
from prgate.model.finding import Finding, Result, Severity, Stage, not_applicable
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.pull.submission import NO_DESCRIPTION, ReviewContext, Submission
from prgate.system.facts import facts_in


def run(context: ReviewContext) -> Result:
    submission = context.submission
    if submission.body is None:
        return NO_DESCRIPTION
    from prgate.pull.description.declarations import declared_scope

    globs = declared_scope(submission.description, submission.project)
    differences = _differences(context)
    if not globs and not differences:
        is_prose = submission.description.section("scope")
        return not_applicable("the Scope section names no path" if is_prose else "the description declares no scope")
    findings = [*_files_outside(submission, globs), *_undeclared(submission, differences)]
    return Result(tuple(findings))


def _files_outside(submission: Submission, globs: list[str]) -> Iterator[Finding]:
    for path in submission.change.paths:
        if globs and not matches(path, globs):
            message = f"{code(path)} is outside the declared scope ({listing(map(code, globs))})."
            yield Finding(message, rule="outside", path=path, fix="Undo the change to this file, or add it to Scope.")


def _differences(context: ReviewContext) -> Sequence[Sequence[str]]:
    return (facts_in(context.results, Differences) or Differences()).differences


def _undeclared(submission: Submission, differences: Sequence[Sequence[str]]) -> Iterator[Finding]:
    declared = submission.description.text("behaviour")
    undeclared = [names[0] for names in differences if names and not any(_is_named(name, declared) for name in names)]
    if undeclared:
        what = listing(map(code, dict.fromkeys(undeclared)))
        yield Finding(
            f"The behaviour of {what} changes, and the description does not say so.",
            Severity.BLOCK if submission.agent.detected else Severity.REVIEW,
            rule="undeclared",
            fix="Undo it, or name the probe or route under Behaviour changes.",
        )


def _is_named(name: str, text: str) -> bool:
    return bool(name and re.search(rf"(?<![\w/-]){re.escape(name)}(?![\w/-])", text, re.IGNORECASE))


CHECK = Check(
    id="scope",
    stage=Stage.REVIEW,
    summary="Files outside a declared Scope, and changes of behaviour that the description does not declare.",
    details=(
        "Scope is optional, and lists globs; both sides of a rename must be within it. An undeclared change of "
        "behaviour blocks an agent's change, and needs a review in anyone else's."
    ),
    run=run,
)
