"""Runs a real agent with an empty environment, a fresh home, a made-up key, and no network but loopback."""

import json
import os
import secrets
import shlex
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pytest

from prgate.system.process import find_program
from tests.agents import scripted_model
from tests.support.programs import NODE_MODULES, program, require

IN_CI = "claude"
ALL_AGENTS = os.environ.get("PRGATE_AGENTS")
"""The folder in which `make agents` has installed them all."""

_NAMESPACES = ("--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc")
_MACHINE_SETTINGS = ("/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/github-copilot")


@dataclass
class Session:
    told: list[str]
    """For each step of the script that was answered, the last messages that the agent then sent its model."""
    output: str
    hook_calls: list[dict]
    mcp_messages: list[dict]


def run_agent(agent, repo, script, *, has_prgate=True):
    command = [*_installed(agent), *agent.command]
    folder, opening = repo.path.parent / "agent", agent.opening if has_prgate else ()
    files = {f"home/{name}": text for name, text in agent.home(repo.path).items()}
    files["plan.json"] = json.dumps({"command": command, "script": [*opening, *script]})
    for name in ("home", "tmp", "bin", "hooks"):
        (folder / name).mkdir(parents=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    for name in ("node", "git", "ip"):
        (folder / "bin" / name).symlink_to(program(name))
    if has_prgate:
        _install_recording_prgate(folder)
    environment = {"HOME": folder / "home", "TMPDIR": folder / "tmp", "PATH": f"{folder}/bin:/usr/bin:/bin"}
    environment |= agent.environment(f"made-up-{secrets.token_hex()}")
    line = ["env", "-i", *(f"{name}={value}" for name, value in environment.items()), *_unshare()]
    line += [sys.executable, "-I", scripted_model.__file__, folder]
    done = subprocess.run(line, cwd=repo.path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    conversations = [_conversation(request) for request in json.loads((folder / "requests.json").read_text())]
    told = [json.dumps([one for one in new if one not in old]) for old, new in pairwise(conversations)]
    return Session(told[len(opening) :], done.stdout + done.stderr, _hook_calls(folder), _mcp_messages(folder))


def _installed(agent):
    if not ALL_AGENTS and agent.name != IN_CI:
        pytest.skip("`make agents` installs and runs it")
    if any(map(os.path.exists, _MACHINE_SETTINGS)):
        pytest.skip("this machine has settings of its own that an agent would read")
    launcher = (Path(ALL_AGENTS, "node_modules").resolve() if ALL_AGENTS else NODE_MODULES) / agent.launcher
    require(launcher.exists(), f"{agent.name} from npm")
    return ["node", str(launcher)]


def _unshare():
    line = [program("unshare"), *_NAMESPACES]
    require(subprocess.run([*line, "true"], capture_output=True, check=False).returncode == 0, "network namespaces")
    return line


def _install_recording_prgate(folder):
    here = shlex.quote(str(folder))
    scripts = {
        "prgate": f'call={here}/hooks/$(date +%s%N)\ntee "$call.event" | {{}} "$@" >"$call.answer"\n'
        'status=$?\ncat "$call.answer"\nexit $status\n',
        "prgate-mcp": f'tee -a {here}/mcp.jsonl | {{}} "$@" 2>>{here}/mcp.log\n',
    }
    for name, script in scripts.items():
        (folder / "bin" / name).write_text("#!/bin/sh\n" + script.replace("{}", shlex.quote(find_program(name))))
        (folder / "bin" / name).chmod(0o755)
    (folder / "mcp.jsonl").touch()


def _conversation(request):
    return next(request[key] for key in ("messages", "input", "contents") if key in request)


def _hook_calls(folder):
    return [
        {"event": json.loads(event.read_text()), "answer": json.loads(event.with_suffix(".answer").read_text() or "{}")}
        for event in sorted(folder.glob("hooks/*.event"))
    ]


def _mcp_messages(folder):
    assert not any(log.read_text() for log in folder.glob("mcp.log")), "the server wrote to standard error"
    return [json.loads(line) for log in folder.glob("mcp.jsonl") for line in log.read_text().splitlines()]
