"""Tries a rule before anyone relies on it: on its own examples, and on the changes already merged."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from prgate.checks import all_checks
from prgate.engine.gate import judge
from prgate.engine.inspect import Options
from prgate.engine.merges import title_of
from prgate.engine.redaction import redacted_text
from prgate.engine.result_cache import rule_files
from prgate.engine.rulebook import policy_from_text, policy_in
from prgate.model.change import Change, Tree
from prgate.model.errors import PrgateError
from prgate.model.finding import Finding, Stage, Status
from prgate.model.policy import Files, Policy, Requirement
from prgate.model.pull import PullRequest
from prgate.model.trial import ExampleRun, Stopped, Trial
from prgate.model.verdict import Verdict
from prgate.policy.document import parse
from prgate.pull.description.template import template_paths
from prgate.system.git.change import open_change
from prgate.system.git.mainline import merged_into
from prgate.system.git.repository import Repository
from prgate.system.git.scratch import scratch_change
from prgate.system.git.state import open_state
from prgate.system.git.store import open_store
from prgate.system.records import from_json

_ANSWERED = (Status.RAN, Status.NOT_APPLICABLE)


def run_examples(requirement: Requirement, policy: Policy, tree: Tree | None) -> ExampleRun:
    """`tree` supplies the repository's own Semgrep rules and its description template."""
    examples = requirement.examples
    if not examples or not requirement.enforced_by:
        return ExampleRun(untried="it has no examples" if requirement.enforced_by else "it has no check")
    dynamic = [check.id for check in all_checks() if check.stage is Stage.DYNAMIC]
    if not _checks_of([requirement]).isdisjoint(dynamic):
        return ExampleRun(untried="its check runs code")
    base = {**(_judging_files(tree, policy) if tree else {}), **examples.base}
    try:
        wrong, right = (_findings_in(base, side, requirement, policy) for side in (examples.wrong, examples.right))
    except PrgateError as error:
        return ExampleRun((f"its examples could not be judged: {error}",))
    faults = [] if wrong else ["its wrong example passes"]
    faults += [f"its right example is refused: {finding.message}" for finding in right[:1]]
    return ExampleRun(tuple(faults))


def try_on_history(
    repo: Path,
    branch: str | None,
    last: int,
    policy: Policy,
    requirements: Sequence[Requirement],
    observe: Callable[[Change], None] = lambda change: None,
) -> dict[str, Trial]:
    """`observe` is shown each change, for a caller that wants more from the history."""
    trials = {requirement.id: Trial(untried=tuple(sorted(_checks_of([requirement])))) for requirement in requirements}
    for title, change in _merged_changes(repo, branch, last):
        observe(change)
        verdict = _judged(change, requirements, policy)
        statuses = {outcome.check: outcome.result.status for outcome in verdict.outcomes}
        for requirement in requirements:
            trial, checks = trials[requirement.id], _checks_of([requirement])
            answered = {check for check in checks if statuses[check] in _ANSWERED}
            own = (finding for finding in verdict.findings if finding.requirement == requirement.id)
            stopped = [Stopped(change.head, title, finding.message) for finding in own]
            trials[requirement.id] = Trial(
                trial.judged + bool(answered),
                (*trial.stopped, *stopped[:1]),
                tuple(check for check in trial.untried if check not in answered),
            )
    return trials


def try_draft(repo: Path, branch: str | None, draft: str, last: int) -> tuple[str, ExampleRun, Trial]:
    """`draft` is one requirement in YAML. Gives its id, and how it fares. None of the repository's code is run."""
    match parse(draft, "the draft").value:
        case {"requirements": [dict(record)]} | [dict(record)] | dict(record):
            document = json.dumps({"requirements": [record]}, ensure_ascii=False, default=str)
        case _:
            raise PrgateError("the draft must be one requirement: `id`, `rule`, `enforced_by` and `examples`")
    requirement = policy_from_text(document, "the draft").requirement(record["id"])
    if not requirement or not requirement.enforced_by:
        raise PrgateError("the draft has no `enforced_by`, so it is guidance and there is nothing to try")
    with open_state(repo, branch) as state:
        policy = policy_in(state.tip)
        examples = run_examples(requirement, policy, state.working or state.tip)
    return requirement.id, examples, try_on_history(repo, branch, last, policy, [requirement])[requirement.id]


def _merged_changes(repo: Path, branch: str | None, last: int) -> Iterator[tuple[str, Change]]:
    repository = Repository.at(repo)
    branch = branch or repository.default_branch()
    tip = repository.tip_of(branch)
    with open_store(repository) as store:
        history = merged_into(store, tip, last)
    for merged in history:
        try:
            with open_change(repo, merged.parent, merged.sha) as change:
                yield redacted_text(title_of(merged)), change
        except PrgateError:
            # One that is too large, or that a shallow clone cuts off, is left out of the count.
            continue


def _checks_of(requirements: Sequence[Requirement]) -> set[str]:
    return {options["check"] for requirement in requirements for options in requirement.enforced_by}


def _judged(
    change: Change,
    requirements: Sequence[Requirement],
    policy: Policy,
    description: str | None = None,
    pull: PullRequest | None = None,
) -> Verdict:
    """By these requirements alone, drafts too, and with no waiver."""
    active = tuple(replace(requirement, status="active") for requirement in requirements)
    alone = replace(policy, requirements=active, severity={}, waivers=())
    return judge(change, alone, Options(only=_checks_of(active), map=False), pull=pull, description=description)


def _judging_files(tree: Tree, policy: Policy) -> Files:
    paths = (*(entry.path for entry in rule_files(tree, policy)), *template_paths(tree))
    return {path: tree.text(path) for path in paths}


def _findings_in(base: Files, example: Files, requirement: Requirement, policy: Policy) -> Sequence[Finding]:
    files = dict(example)
    description, snapshot = files.pop("DESCRIPTION", None), files.pop("PULL_REQUEST", None)
    message = files.pop("COMMIT_MESSAGE", None) or "Change"
    with scratch_change(base, files, message) as change:
        pull = from_json(snapshot.replace("HEAD", change.head), PullRequest, "PULL_REQUEST") if snapshot else None
        verdict = _judged(change, [requirement], policy, description, pull)
    for outcome in verdict.outcomes:
        if outcome.result.status is Status.ERROR:
            raise PrgateError(f"{outcome.check} could not finish: {outcome.result.reason}")
    return verdict.open_findings()
