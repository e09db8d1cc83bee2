import sys
from pathlib import Path

import pytest

from prgate.github.artifacts import RESULTS_FILE, artifact_name
from prgate.model.finding import Outcome, Result, Stage
from prgate.model.pull import DynamicResults
from prgate.system.records import to_json
from tests.support.life_cycle import FIXED, FLAWED

TEST = "from export import export_stock\n\n\ndef test_sorted():\n    assert export_stock([2, 1]) == '[2, 1]'\n"


@pytest.fixture(autouse=True)
def policy(shop):
    shop.push({".prgate/policy.yml": "tests: {runner: pytest, mutation_seconds: 1}\n"})


def test_a_failing_test_travels_from_the_untrusted_job_to_the_verdict(hub, shop, workflow):
    pull = shop.open_pull("third", {"export.py": FIXED, "test_export.py": TEST})
    event = hub.take_events()[-1]
    assert workflow.run(event).outputs["verdict"] == "pending"
    assert "the workflow `prgate-pr`" in pull.comments[0].body

    hub.requests.clear()
    untrusted = {"PRGATE_MODE": "tests", "PRGATE_PYTHON": sys.executable, "GITHUB_TOKEN": ""}
    job = workflow.run(event, GITHUB_WORKSPACE=workflow.check_out(pull), **untrusted)
    assert (job.status, hub.requests) == (0, [])
    shop.upload_artifact(job.outputs["artifact"], pull.head, {RESULTS_FILE: Path(job.outputs["results"]).read_text()})
    assert [finding["severity"] for finding in workflow.run(event).findings("new-tests")] == ["block"]
    assert "prgate-pr" not in pull.comments[0].body

    pull.push({"test_export.py": TEST.replace("'[2, 1]'", "'[1, 2]'")})
    assert workflow.judge().outputs["verdict"] == "pending"


@pytest.mark.parametrize("stage", [Stage.STATIC, Stage.DYNAMIC])
def test_forged_results_clear_no_static_finding(shop, workflow, stage):
    pull = shop.open_pull("third", {"export.py": FLAWED})
    forged = DynamicResults(pull.head, (Outcome("sast", stage, Result()),))
    shop.upload_artifact(artifact_name(1, pull.head), pull.head, {RESULTS_FILE: to_json(forged)})
    job = workflow.judge()
    assert job.findings("sast")
    assert ("results were refused" in job.summary) == (stage is Stage.STATIC)
