"""What a released version wrote still opens whole, and still means the same."""

import io
import json
import subprocess
import zipfile
from pathlib import Path

import pytest
import yaml

from prgate.engine.rulebook import policy_from_file
from prgate.engine.snapshot import read_snapshot
from prgate.github.artifacts import RESULTS_FILE, parse_results
from prgate.system.records import to_json
from tests.support.repo import prgate

RELEASED = Path(__file__).with_name("0.1.0")


def stored(name):
    return json.loads((RELEASED / name).read_text())


def assert_holds(now, then, where="$"):
    """Keys may have been added since."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where}.{key} is lost"
            assert_holds(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, (item_now, item_then) in enumerate(zip(now, then, strict=True)):
            assert_holds(item_now, item_then, f"{where}[{index}]")
    else:
        assert now == then, where


def test_a_policy_keeps_every_setting_requirement_and_waiver():
    written = yaml.safe_load((RELEASED / "policy.yml").read_text())
    policy = json.loads(to_json(policy_from_file(RELEASED / "policy.yml")))
    requirements = {requirement["id"]: requirement for requirement in policy["requirements"]}
    for requirement in written.pop("requirements"):
        assert_holds(requirements[requirement["id"]], requirement)
    assert_holds(policy["waivers"], json.loads(to_json(written.pop("waivers"))))
    del written["version"]
    read = policy["settings"] | policy
    # These add to the bundled lists.
    for key in ("agents", "automation", "requester_patterns"):
        assert_holds(read[key][-1:], written.pop(key))
    assert written.pop("ai_reviewers")["accounts"][0] in read["ai_reviewers"]["accounts"]
    assert written.pop("headings")["rationale"][0] in read["headings"]["rationale"]
    assert_holds(read, written)


def test_a_snapshot_keeps_every_value():
    assert_holds(json.loads(to_json(read_snapshot(RELEASED / "snapshot.json"))), stored("snapshot.json"))


def test_a_results_artifact_keeps_every_value():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.write(RELEASED / "results.json", RESULTS_FILE)
    results = parse_results(archive.getvalue(), stored("results.json")["head"])
    assert_holds(json.loads(to_json(results)), stored("results.json"))


@pytest.fixture
def repository(tmp_path):
    subprocess.run(["git", "init", "--quiet", "--bare", "--template=", tmp_path], check=True)
    history = (RELEASED / "repository.fast-export").read_bytes()
    subprocess.run(["git", "-C", tmp_path, "fast-import", "--quiet"], input=history, check=True)
    return tmp_path


def test_a_saved_decision_replays_with_its_waivers_and_test_results(repository):
    run = prgate("check", "--repo", repository, "--pull", RELEASED / "snapshot.json", "--format", "json")
    then = stored("report.json")

    def kept(findings):
        keys = ("id", "check", "requirement", "rule", "severity", "path", "line", "settled")
        return [{key: finding[key] for key in keys} for finding in findings]

    assert [finding for finding in kept(then["findings"]) if finding not in kept(run.report["findings"])] == []
    assert_holds(run.report, {key: then[key] for key in ("schema", "verdict", "base", "head", "agent", "people")})
    assert run.report.keys() >= then.keys()
    assert [check["id"] for check in run.report["checks"] if check["status"] == "error"] == []
    for check in then["checks"]:
        assert run.outcome(check["id"]).keys() >= check.keys()
        if check["stage"] == "dynamic":
            assert run.outcome(check["id"])["proven"] == check["proven"]
    # Checks that the release lacked hold nothing up.
    assert [step["who"] for step in run.report["next_steps"]] == [step["who"] for step in then["next_steps"]]
