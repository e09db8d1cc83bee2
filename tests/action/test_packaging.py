import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from prgate.system.process import find_program
from prgate.system.sandbox import sandbox_problem
from tests.support.programs import require
from tests.support.repo import Repo, prgate

ROOT = Path(__file__).parents[2]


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
    for layout, policy in (("split", "tests: {}"), ("split", ""), ("single", ""), ("app", "tests: {}"), ("app", "")):
        project = Repo(tmp_path / str(len(workflows)))
        project.base({".prgate/policy.yml": policy})
        prgate("init", "--repo", project.path, "--layout", layout, "--action", "acme/prgate@" + "1" * 40)
        workflows += project.path.glob(".github/workflows/*")
    assert len(workflows) == 6
    assert_sound(*workflows)
    succeeds("check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml")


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
