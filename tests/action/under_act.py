"""Runs the workflows of `prgate init`, and action.yml itself, under act. test_packaging.py starts this with no network.

The three actions from GitHub's marketplace are stand-ins, and the stand-in uv lends this environment's packages.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import yaml

from prgate.system.process import find_program
from tests.support.fake_github.hub import FakeGitHub
from tests.support.fake_github.webhooks import event, relayed
from tests.support.life_cycle import AGENT, DESCRIPTION, FIXED, STOCK, WRITERS
from tests.support.repo import Repo, prgate

ROOT = Path(__file__).parents[2]
ACTION = "acme/prgate@" + "1" * 40
UV = f"""#!/bin/bash -e
if [ "$1" = venv ]; then
  venv="${{!#}}"
  "{sys.executable}" -m venv --without-pip "$venv"
  echo "{sysconfig.get_path("purelib")}" > "$(echo "$venv"/lib/*/site-packages)/lent.pth"
  ln -s "{find_program("semgrep")}" "{find_program("zizmor")}" "$venv/bin"
else
  [[ "$*" == *--require-hashes* ]] && grep -q -- --hash "${{!#}}"
fi
"""
TEST = "from export import export_stock\n\n\ndef test_sorted():\n    assert export_stock([2, 1]) == '[1, 2]'\n"


def stand_ins(folder, repo):
    """The arguments that point act at a copy of this Action, and at a stand-in for every other."""
    copy = folder / "action"
    for name in ("prgate", "policies", "templates"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("action.yml", "action-requirements.txt"):
        shutil.copy(ROOT / name, copy)
    (folder / "bin").mkdir()
    (folder / "bin/uv").write_text(UV)
    (folder / "bin/uv").chmod(0o755)
    (folder / "uploads").mkdir()
    scripts = {
        "astral-sh/setup-uv": f'echo "{folder}/bin" >> "$GITHUB_PATH"',
        "actions/checkout": f'git clone -q "{repo.git.path}" . && git checkout -q "${{{{ inputs.ref }}}}"',
        "actions/upload-artifact": f'cp "${{{{ inputs.path }}}}" "{folder}/uploads/${{{{ inputs.name }}}}"',
    }
    sources = (ROOT / "action.yml").read_text() + (ROOT / "templates/init/tests-job.yml.j2").read_text()
    arguments = [f"--local-repository={ACTION}={copy}"]
    for name, commit in re.findall(r"uses: ([\w/-]+)@(\w+)", sources):
        inputs = {key: {"description": key} for key in ("ref", "path", "name")}
        runs = {"using": "composite", "steps": [{"shell": "bash", "run": scripts[name]}]}
        (folder / name).mkdir(parents=True)
        (folder / name / "action.yml").write_text(yaml.safe_dump({"name": name, "inputs": inputs, "runs": runs}))
        arguments.append(f"--local-repository={name}@{commit}={folder / name}")
    return arguments


def main(folder, hub):
    project = Repo(folder / "project")
    policy = {".prgate/policy.yml": "tests: {runner: pytest, mutation_seconds: 1}\n"}
    project.base(policy)
    assert prgate("init", "--repo", project.path, "--action", ACTION).status == 0
    tests_job = project.path / ".github/workflows/prgate-pr.yml"
    tests_job.write_text(f"{tests_job.read_text()}          python: {sys.executable}\n")
    repo = hub.repository("acme/shop", {"stock.py": STOCK, **policy}, WRITERS)
    arguments, token = stand_ins(folder, repo), hub.token()

    def act(workflow, event):
        (folder / "event.json").write_text(json.dumps(event.payload))
        addresses = {"GITHUB_API_URL": hub.api_url, "GITHUB_SERVER_URL": hub.url, "GITHUB_REPOSITORY": repo.name}
        command = [
            *(find_program("act"), event.name, f"--workflows=.github/workflows/{workflow}"),
            *(f"--eventpath={folder}/event.json", "--platform=ubuntu-latest=-self-hosted", "--secret=GITHUB_TOKEN"),
            *("--no-cache-server", "--action-offline-mode", "--container-daemon-socket=-", "--no-skip-checkout"),
            f"--github-instance={hub.url.removeprefix('http://')}",
            *(f"--env={name}={value}" for name, value in addresses.items()),
            *arguments,
        ]
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "GITHUB_TOKEN": token}
        environment |= {"ACT_DISABLE_VERSION_CHECK": "1", "DOCKER_HOST": f"unix://{folder}/none.sock"}
        done = subprocess.run(command, cwd=project.path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # Were the checkout on prgate's import path, this would take its place.
    impostor = {"prgate/__init__.py": "raise SystemExit(9)\n"}
    pull = repo.open_pull(AGENT, {"export.py": FIXED, "test_export.py": TEST, **impostor}, body=DESCRIPTION, fork=True)
    act("prgate-pr.yml", hub.take_events()[-1])
    (upload,) = (folder / "uploads").iterdir()
    assert not hub.requests
    repo.upload_artifact(upload.name, pull.head, {"results.json": upload.read_text()})

    pull.comment("owner", "/prgate own")
    pull.review("reviewer")
    review = hub.take_events()[-1]
    assert "Run prgate" not in act("prgate-pr.yml", review)
    log = act("prgate-gate.yml", relayed(repo, review))
    assert pull.status.state == "success", log
    assert "1 new test passes" in pull.comments[-1].body, pull.comments[-1].body
    assert "verdict=pass" in log

    pull.edit(DESCRIPTION + "\nMore.\n")
    assert "quotes no new command" in act("prgate-pr.yml", hub.take_events()[-1])
    assert list((folder / "uploads").iterdir()) == [upload]
    # A label starts one job: when its run is requested, and not again when that ends with the tests skipped.
    for action, conclusion, wakes in (("requested", None, True), ("completed", "skipped", False)):
        run = {"name": "prgate-pr", "event": "pull_request", "head_sha": pull.head, "run_attempt": 1}
        heard = event(repo, "workflow_run", action, workflow_run=run | {"conclusion": conclusion})
        assert ("Run prgate" in act("prgate-gate.yml", heard)) == wakes
    pull.comment("owner", "Thanks")
    assert "Run prgate" not in act("prgate-gate.yml", hub.take_events()[-1])

    awaits_ci = "requirements: [{id: ci, rule: Pass., enforced_by: [{check: ci, require: [ci/other]}]}]"
    project.write({".prgate/policy.yml": awaits_ci})
    assert prgate("init", "--repo", project.path, "--force").status == 0
    for context, wakes in (("ci/other", True), ("coverage", False)):
        status = event(repo, "status", context=context, sha=pull.head)
        assert ("verdict=pass" in act("prgate-gate.yml", status)) == wakes


if __name__ == "__main__":
    with FakeGitHub(Path(sys.argv[1]) / "github") as fake:
        main(Path(sys.argv[1]), fake)
