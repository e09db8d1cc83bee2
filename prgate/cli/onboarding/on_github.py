"""What GitHub's settings, and its latest pull requests and runs, show of the gate."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from prgate.cli.onboarding.diagnosis import Diagnosis, Health
from prgate.cli.onboarding.workflows import OURS, Workflow, read_workflows
from prgate.github import settings
from prgate.github.ci import read_ci
from prgate.github.conversation import read_conversation
from prgate.github.events import STATUS_NAME
from prgate.github.locating import locate_repository
from prgate.github.overview import summarize_open_pulls
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.model.wording import count, listing

_LATEST_PULLS = 5
_HELD = (
    "GitHub holds those of Copilot, of GITHUB_TOKEN and of new contributors. Approve them, comment `/prgate`, "
    "or use the App; for Copilot, the coding agent's settings can lift this"
)


def github(folder: Path, checkout: Path | None) -> Iterator[Diagnosis]:
    try:
        remote = locate_repository(folder)
    except PrgateError as error:
        yield Diagnosis(Health.UNKNOWN, "github", f"the token and the required status were not checked: {error}")
        return
    workflows = read_workflows(checkout) if checkout else []
    with contextlib.closing(remote.client):
        branch = settings.default_branch(remote)
        if missing := settings.missing_rights(remote, branch):
            yield Diagnosis(Health.FAIL, "token", f"cannot read {listing(missing)} in {remote.name}")
        else:
            yield Diagnosis(Health.OK, "token", f"can read all that the gate reads in {remote.name}")
        yield from _rules(remote, branch, workflows)
        if not missing:
            yield from _held_runs(remote, workflows)
            yield from _latest_pulls(remote)


def _rules(remote: Remote, branch: str, workflows: list[Workflow]) -> Iterator[Diagnosis]:
    rules = settings.branch_rules(remote, branch)
    if rules.requires_the_gate:
        yield Diagnosis(Health.OK, "status", f"`prgate` is required on {branch}")
    else:
        advice = f"require it at {remote.url}/settings/rules"
        yield Diagnosis(Health.FAIL, "status", f"`prgate` is not required on {branch}, so it stops nothing: {advice}")
    gates = [workflow for workflow in workflows if workflow.runs_the_gate]
    queued = [workflow for workflow in workflows if "merge_group" in workflow.triggers]
    is_heard = any(gate is other or gate.hears(other.name) for gate in gates for other in queued)
    if rules.has_a_merge_queue and gates and not is_heard:
        text = f"{branch} has a merge queue, and nothing wakes the gate on `merge_group`: run `prgate init --force`"
        yield Diagnosis(Health.FAIL, "queue", text)


def _held_runs(remote: Remote, workflows: list[Workflow]) -> Iterator[Diagnosis]:
    for workflow in workflows:
        if (workflow.file in OURS or workflow.runs_the_gate) and (held := settings.held_runs(remote, workflow.file)):
            text = f"{workflow.file} has {count(held, 'run')} waiting for approval. {_HELD}"
            yield Diagnosis(Health.WARN, "runs", text)


def _latest_pulls(remote: Remote) -> Iterator[Diagnosis]:
    latest = sorted(summarize_open_pulls(remote), key=lambda pull: pull.updated_at)[-_LATEST_PULLS:]
    judged, unjudged, cluttered = [], [], []
    for pull in latest:
        conversation = read_conversation(remote, pull.number)
        name = f"#{pull.number}" + (" (from a fork)" if conversation.is_from_fork else "")
        if len(conversation.gate_comments) > 1:
            cluttered.append(name)
        elif STATUS_NAME in read_ci(remote, pull.head):
            judged.append(name)
        else:
            unjudged.append(name)
    if judged:
        yield Diagnosis(Health.OK, "verdicts", f"the gate has reported on {listing(judged)}")
    if unjudged:
        advice = "comment `/prgate` there, and if none comes, read the gate's log"
        yield Diagnosis(Health.WARN, "verdicts", f"there is none on {listing(unjudged)}: {advice}")
    if cluttered:
        text = f"prgate has several comments on {listing(cluttered)}: do both the Action and the App run?"
        yield Diagnosis(Health.WARN, "verdicts", text)
    if not latest:
        yield Diagnosis(Health.UNKNOWN, "verdicts", "no pull request is open: open one, and run this again")
