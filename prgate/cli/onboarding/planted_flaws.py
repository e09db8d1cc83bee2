"""Proves each scanner alive: a known flaw is committed to a throw-away repository, and must be found."""

import base64
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prgate.cli.onboarding.diagnosis import Diagnosis, Health
from prgate.engine.inspect import Options, inspect
from prgate.engine.rulebook import policy_in
from prgate.model.errors import PrgateError
from prgate.model.finding import Result
from prgate.system import process
from prgate.system.git.change import open_change
from prgate.system.git.repository import complaint


@dataclass(frozen=True)
class PlantedFlaw:
    scanner: str
    check: str
    what: str
    path: str
    """A file in which no other scanner would find anything."""
    text: str


def _flaws() -> list[PlantedFlaw]:
    key = base64.b32encode(os.urandom(10)).decode(), base64.b64encode(os.urandom(30)).decode()
    route = 'const app = require("express")();\napp.get("/", (req, res) => eval(req.query.code));\n'
    steps = '    steps:\n      - run: echo "${{ github.event.issue.title }}"\n'
    workflow = f"on: issues\njobs:\n  greet:\n    runs-on: ubuntu-latest\n{steps}"
    credentials = f"[default]\naws_access_key_id = AKIA{key[0]}\naws_secret_access_key = {key[1]}\n"
    return [
        PlantedFlaw("semgrep", "sast", "code injection", "server.js", route),
        PlantedFlaw("bandit", "sast", "use of Telnet", "login.py", 'import telnetlib\n\ntelnetlib.Telnet("router")\n'),
        PlantedFlaw("kingfisher", "secrets", "access key", "credentials", credentials),
        PlantedFlaw("zizmor", "workflows", "template injection", ".github/workflows/greet.yml", workflow),
    ]


def scanners() -> Iterator[Diagnosis]:
    flaws = _flaws()
    results = _scanned(flaws)
    for flaw in flaws:
        result = results[flaw.check]
        # A file that no scanner could read is a finding too, but has no line.
        if any(finding.path == flaw.path and finding.line for finding in result.findings):
            yield Diagnosis(Health.OK, flaw.scanner, f"found a planted {flaw.what}")
        else:
            why = result.reason or "reinstall prgate"
            yield Diagnosis(Health.FAIL, flaw.scanner, f"did not find a planted {flaw.what}: {why}")


def _scanned(flaws: list[PlantedFlaw]) -> dict[str, Result]:
    with tempfile.TemporaryDirectory(prefix="prgate-doctor-") as folder:
        for flaw in flaws:
            Path(folder, flaw.path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, flaw.path).write_text(flaw.text)
        commit = ("-c", "user.name=prgate", "-c", "user.email=prgate@example.com", "commit", "--message=Plant")
        for arguments in (("init", "--template="), (*commit, "--allow-empty"), ("add", "."), commit):
            environment = process.cleared_environment(GIT_CONFIG_NOSYSTEM="1")
            if (done := process.run(["git", *arguments], env=environment, cwd=folder)).returncode:
                raise PrgateError(f"cannot make a repository to plant flaws in: {complaint(done.stderr)}")
        with open_change(Path(folder), "HEAD~", "HEAD") as change:
            outcomes = inspect(change, policy_in(None), Options({flaw.check for flaw in flaws}, cache=False))
    return {outcome.check: outcome.result for outcome in outcomes}
