"""Whether the workflows deliver what the policy asks for."""

from collections.abc import Iterator
from pathlib import Path

from prgate.cli.onboarding.diagnosis import Diagnosis, Health
from prgate.cli.onboarding.workflows import (
    FOLDER,
    UNKNOWN_ACTION,
    Job,
    Workflow,
    awaited_workflows,
    outside_checks,
    read_workflows,
)
from prgate.github.snapshot import awaits_tests
from prgate.model.policy import Policy
from prgate.model.wording import listing
from prgate.pull.people.code_owners import code_owners
from prgate.system.git.change import open_change
from prgate.system.git.repository import Repository


def workflows(root: Path, policy: Policy) -> Iterator[Diagnosis]:
    found = read_workflows(root)
    steps = [(workflow, *step) for workflow in found for step in workflow.prgate_steps()]
    gates = [(workflow, job) for workflow, job, _, mode in steps if mode != "tests"]
    faults = [fault for workflow, job in gates for fault in _gate_faults(workflow, job, found, policy)]
    if any(uses == UNKNOWN_ACTION for _, _, uses, _ in steps):
        faults.append("the Action's address is a placeholder: run `prgate init --action OWNER/REPO@COMMIT`")
    if awaits_tests(policy) and not any(mode == "tests" for *_, mode in steps):
        faults.append("the policy waits for test results that no job delivers: run `prgate init`")
    yield from (Diagnosis(Health.FAIL, "workflows", fault) for fault in faults)
    if not gates:
        yield Diagnosis(Health.WARN, "workflows", "none runs the gate: unless the App does, run `prgate init`")
    elif rewritable := [workflow.file for workflow, _ in gates if "pull_request" in workflow.triggers]:
        yield Diagnosis(
            Health.WARN, "workflows", f"a pull request can rewrite {listing(rewritable)}, so it is advisory"
        )
    elif not _is_on_default_branch(root, gates[0][0]):
        yield Diagnosis(Health.WARN, "workflows", f"{gates[0][0].file} does nothing until it is on the default branch")
    elif not faults:
        yield Diagnosis(Health.OK, "workflows", f"{gates[0][0].file} runs the gate, with the rights that it needs")
    outside = outside_checks(found, policy)
    if outside and any("check_run" in workflow.triggers for workflow, _ in gates):
        text = f"GitHub may not wake the gate when {listing(outside)} ends as a check run: then comment `/prgate`"
        yield Diagnosis(Health.UNKNOWN, "workflows", text)


def _is_on_default_branch(root: Path, workflow: Workflow) -> bool:
    repository = Repository.at(root)
    return repository.ask("cat-file", "-e", f"{repository.default_branch()}:{FOLDER}/{workflow.file}") is not None


def _gate_faults(workflow: Workflow, job: Job, everything: list[Workflow], policy: Policy) -> Iterator[str]:
    needed = {"contents": "read", "pull-requests": "write", "statuses": "write"}
    needed |= {"actions": "read"} if awaits_tests(policy) else {}
    needed |= {"checks": "read"} if policy.enforcements("ci") else {}
    given = job.permissions if isinstance(job.permissions, dict) else {}
    lacking = [f"`{name}: {level}`" for name, level in needed.items() if given.get(name) not in (level, "write")]
    if lacking and job.permissions != "write-all":
        yield f"the token in {workflow.file} needs {listing(lacking)}"
    wanted = awaited_workflows(everything, policy)
    if "pull_request" not in workflow.triggers:
        waking = [workflow.name for workflow in everything if "pull_request_review" in workflow.triggers]
        if not any(map(workflow.hears, waking)):
            yield f"no workflow wakes {workflow.file} on a review: run `prgate init`"
    if unheard := [name for name in wanted if not workflow.hears(name)]:
        yield f"{workflow.file} does not hear when {listing(unheard)} finishes: add that under `workflow_run`"
    if (outside := outside_checks(everything, policy)) and not workflow.triggers.keys() & {"status", "check_run"}:
        yield f"no workflow reports {listing(outside)}, and {workflow.file} hears no other CI: run `prgate init`"


def teams(root: Path, policy: Policy) -> Iterator[Diagnosis]:
    with open_change(root, "HEAD") as change:
        rules = code_owners(change.head_tree).rules
    listed = {name.lower().removeprefix("@") for name in policy.settings["teams"]}
    named = dict.fromkeys(owner for _, owners in rules for owner in owners if "/" in owner)
    if unlisted := [team for team in named if team[1:] not in listed]:
        advice = "list the members under `teams` in the policy, or use the App"
        yield Diagnosis(Health.WARN, "teams", f"a workflow's token cannot read {listing(unlisted)}: {advice}")
