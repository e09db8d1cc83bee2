"""Every bundled requirement that names a check is held to its own examples, through the real gate."""

import json
import sys

import pytest

from prgate.checks import all_checks
from prgate.engine.rulebook import policy_in

ENFORCED = [requirement for requirement in policy_in(None).requirements if requirement.enforced_by]
DYNAMIC = {check.id for check in all_checks() if check.stage == "dynamic"}


@pytest.mark.parametrize("side", ["wrong", "right"])
@pytest.mark.parametrize("requirement", ENFORCED, ids=lambda requirement: requirement.id)
def test_the_gate_agrees_with_the_example(repo, requirement, side):
    files = dict(getattr(requirement.examples, side))
    description, snapshot = files.pop("DESCRIPTION", None), files.pop("PULL_REQUEST", None)
    repo.base(requirement.examples.base)
    head = repo.commit(files)
    checks = {options["check"] for options in requirement.enforced_by}
    running = ["--run-tests", "--python", sys.executable] if checks & DYNAMIC else []
    pull = json.loads(snapshot.replace("HEAD", head)) if snapshot else None
    run = repo.check(*running, only=",".join(checks), description=description, pull=pull)
    assert (requirement.id in [finding["requirement"] for finding in run.findings()]) == (side == "wrong")
