"""Runs `prgate action` in this process, as a workflow's step would."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.support.fake_github.webhooks import relayed
from tests.support.repo import prgate


def errors_in(sarif):
    return [result for result in sarif["runs"][0]["results"] if result["level"] == "error"]


@dataclass
class Job:
    status: int
    log: str
    outputs: dict
    summary: str

    @property
    def report(self):
        return json.loads(Path(self.outputs["report"]).read_text())

    @property
    def sarif_errors(self):
        return errors_in(json.loads(Path(self.outputs["sarif"]).read_text()))

    def findings(self, check):
        outcome = next(one for one in self.report["checks"] if one["id"] == check)
        assert outcome["status"] != "error", outcome
        return [one for one in self.report["findings"] if one["check"] == check and not one["settled"]]


class Workflow:
    def __init__(self, repo, folder, monkeypatch):
        self.repo, self._folder, self._monkeypatch = repo, folder, monkeypatch
        folder.mkdir()

    def run(self, event, **environment):
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        files = {"GITHUB_EVENT_PATH": json.dumps(event.payload), "GITHUB_OUTPUT": "", "GITHUB_STEP_SUMMARY": ""}
        for name, text in files.items():
            (folder / name).write_text(text)
        settings = {"GITHUB_EVENT_NAME": event.name, "GITHUB_REPOSITORY": self.repo.name, "GITHUB_RUN_ID": 7}
        settings |= {"RUNNER_TEMP": folder} | {name: folder / name for name in files} | environment
        with self._monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name, str(value))
            run = prgate("action")
        outputs = dict(line.split("=", 1) for line in (folder / "GITHUB_OUTPUT").read_text().splitlines())
        return Job(run.status, run.stdout + run.stderr, outputs, (folder / "GITHUB_STEP_SUMMARY").read_text())

    def judge(self, **environment):
        """The trusted workflow's job for the newest event. The older ones are lost, which must not matter."""
        return self.run(relayed(self.repo, self.repo.hub.take_events()[-1]), **environment)

    def check_out(self, pull, *options):
        """A workspace as actions/checkout leaves it."""
        workspace, git = tempfile.mkdtemp(dir=self._folder), self.repo.git.run
        git("init", "--quiet", workspace)
        refs = ("+refs/heads/*:refs/remotes/origin/*", pull.head)
        git("-C", workspace, "fetch", "--quiet", *options, self.repo.git.path.as_uri(), *refs)
        git("-C", workspace, "checkout", "--quiet", pull.head)
        return workspace
