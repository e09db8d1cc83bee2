import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from prgate.cli.onboarding.workflows import awaited_workflows, outside_checks, read_workflows
from prgate.engine.rulebook import policy_from_file
from prgate.system.process import find_program
from prgate.system.sandbox import sandbox_problem
from tests.support.programs import require
from tests.support.repo import Repo, prgate

ROOT = Path(__file__).parents[2]
AWAITS_CI = "requirements: [{id: ci, rule: Pass., enforced_by: [{check: ci, require: [unit, ci/other]}]}]"


def succeeds(program, *arguments):
    done = subprocess.run([find_program(program), *map(str, arguments)], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_action_and_the_workflows_run_under_act(hub, tmp_path):
    require(not sandbox_problem(), "bubblewrap")
    without_network = ("--dev-bind", "/", "/", "--unshare-net", "--die-with-parent")
    succeeds("bwrap", *without_network, sys.executable, "-m", "tests.action.under_act", tmp_path / "act")


def assert_sound(*workflows):
    assert not any("pull_request_target" in path.read_text() for path in workflows)
    succeeds("check-jsonschema", "--builtin-schema", "vendor.github-workflows", *workflows)
    succeeds("zizmor", "--offline", "--strict-collection", "action.yml", *workflows)


def test_the_action_and_every_layout_pass_schema_validation_and_zizmor(tmp_path):
    workflows = []
    policies = {"split": ("tests: {}", "", AWAITS_CI), "single": ("", AWAITS_CI), "app": ("tests: {}", "")}
    for layout, policy in ((name, text) for name in policies for text in policies[name]):
        project = Repo(tmp_path / str(len(workflows)))
        project.base({".prgate/policy.yml": policy, ".github/workflows/ci.yml": "on: push\njobs: {unit: {}}"})
        prgate("init", "--repo", project.path, "--layout", layout, "--action", "acme/prgate@" + "1" * 40)
        workflows += project.path.glob(".github/workflows/prgate*")
    assert len(workflows) == 9
    assert_sound(*workflows)
    succeeds("check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml")


def test_our_own_workflows_are_as_sound_and_deliver_what_our_policy_asks_for():
    assert_sound(*ROOT.glob(".github/workflows/*"))
    policy, workflows = policy_from_file(ROOT / ".prgate/policy.yml"), read_workflows(ROOT)
    (gate,) = (workflow for workflow in workflows if list(workflow.prgate_steps()))
    assert (awaited_workflows(workflows, policy), outside_checks(workflows, policy)) == (["CI"], [])
    assert all(map(gate.hears, ("CI", "prgate-pr")))


def test_the_pins_are_hashed_hold_no_address_and_satisfy_the_project():
    text = (ROOT / "action-requirements.txt").read_text()
    pins = re.findall(r"^([\w.-]+)==(\S+).*\\\n +--hash=", text, re.MULTILINE)
    assert len(pins) == len(re.findall(r"^\S", text, re.MULTILINE))
    assert "://" not in text
    for wanted in map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]):
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert list(wanted.specifier.filter(versions)), f"{wanted} is not pinned: run `make pins`"


def test_every_input_and_output_is_documented():
    action, page = yaml.safe_load((ROOT / "action.yml").read_text()), (ROOT / "docs/action.md").read_text()
    assert all(f"| `{name}` |" in page for name in (*action["inputs"], *action["outputs"]))


def test_uv_is_a_release_whose_checksum_the_pinned_installer_holds():
    newest_known = {"astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d": Version("0.12.4")}
    installer = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][0]
    assert Version(installer["with"]["version"]) <= newest_known[installer["uses"]]
