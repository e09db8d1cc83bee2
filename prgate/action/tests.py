"""The untrusted half: runs the dynamic checks in the job's checkout. It has no token and decides nothing."""

import os
from pathlib import Path
from typing import Any

from prgate.action import runner
from prgate.checks import all_checks
from prgate.engine.inspect import Options, inspect
from prgate.engine.rulebook import policy_for
from prgate.github.artifacts import RESULTS_BYTES, RESULTS_FILE, artifact_name
from prgate.github.events import target_of
from prgate.model.change import Change
from prgate.model.check import Execution
from prgate.model.errors import LimitError, PrgateError
from prgate.model.finding import Stage
from prgate.model.policy import Policy
from prgate.model.pull import DynamicResults
from prgate.pull.submission import Submission
from prgate.report.summary import STATUS_WORDS
from prgate.system.git.change import open_change
from prgate.system.records import to_json
from prgate.system.text import in_units


def run_tests(name: str, payload: dict[str, Any]) -> int:
    # Every other event that concerns a pull request can hold secrets, a write token or a trusted cache.
    target = target_of(name, payload) if name == "pull_request" else None
    if not target or not target.number:
        raise PrgateError(f"`mode: tests` runs the change's code, so it runs only on pull_request, not on {name}")
    (workspace,) = runner.require("GITHUB_WORKSPACE")
    if not Path(workspace, ".git").exists():
        raise PrgateError("`mode: tests` needs an actions/checkout step before it, with `fetch-depth: 0`")
    base = f"refs/remotes/origin/{payload['pull_request']['base']['ref']}"
    python = os.environ.get("PRGATE_PYTHON") or None
    if python and os.sep in python:
        python = str(Path(workspace, python))
    with open_change(Path(workspace), base, target.commit) as change:
        policy = policy_for(change)
        if _is_idle_edit(payload, change, policy):
            runner.say("the edit quotes no new command, so the last results stand")
            return 0
        dynamic = [check for check in all_checks() if check.stage is Stage.DYNAMIC]
        wanted = [check.id for check in dynamic if check.configured(policy)]
        execution = Execution(python, payload["pull_request"].get("body"))
        outcomes = inspect(change, policy, Options(wanted, cache=False, execution=execution, map=False))
    reported = tuple(outcome for outcome in outcomes if outcome.check in wanted)
    results = DynamicResults(change.head, reported, known_checks=tuple(check.id for check in dynamic))
    for outcome in results.outcomes:
        result = outcome.result
        runner.say(f"{outcome.check}: {result.reason or STATUS_WORDS[result.status]}; findings: {len(result.findings)}")
    text = to_json(results)
    if len(text) > RESULTS_BYTES:
        raise LimitError(f"the results are larger than the limit of {in_units(RESULTS_BYTES)}")
    path = runner.output_folder() / RESULTS_FILE
    path.write_text(text)
    runner.set_outputs(artifact=artifact_name(target.number, change.head), results=path)
    return 0


def _is_idle_edit(payload: dict[str, Any], change: Change, policy: Policy) -> bool:
    """Whether only the description was edited, and it quotes no command that it did not quote before."""
    changes = payload.get("changes") or {}
    if "body" not in changes or "base" in changes:
        return False

    def commands(body: str | None) -> set[str]:
        quoted = Submission(policy, change, None, body or "").commands_quoted
        return {command.digest for command in quoted if command.output}

    return commands(payload["pull_request"].get("body")) <= commands(changes["body"].get("from"))
