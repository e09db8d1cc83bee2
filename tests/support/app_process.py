"""`prgate serve` and `prgate worker` as real processes, pointed at the fake GitHub."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests


def eventually(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.1)
    return result


class Process:
    def __init__(self, program, command, folder, environment):
        self.log_file = Path(tempfile.mkstemp(dir=folder, prefix=f"{command}-", suffix=".log")[1])
        with self.log_file.open("w") as log:
            arguments = [sys.executable, *program, command, "--port=0"]
            self.popen = subprocess.Popen(arguments, env=environment, cwd=folder, stdout=log, stderr=log)
        self._session = requests.Session()

    def wait_until_ready(self):
        def listening():
            assert self.popen.poll() is None, self.log
            return self.logged("listening")

        self.url = eventually(listening, lambda: self.log)[0]["address"]
        assert self.get("/readyz").ok
        return self

    @property
    def log(self):
        return self.log_file.read_text()

    def logged(self, message):
        lines = [json.loads(line) for line in self.log.split("\n")[:-1] if line.startswith("{")]
        return [line for line in lines if line["message"] == message]

    def get(self, path):
        return self._session.get(self.url + path, timeout=60)

    def post(self, delivery):
        return self._session.post(f"{self.url}/webhook", delivery.body, headers=delivery.headers, timeout=60)

    def metrics(self):
        lines = (line.rpartition(" ") for line in self.get("/metrics").text.splitlines() if line[0] != "#")
        return {name: float(value) for name, _, value in lines}

    def is_idle(self):
        metrics = self.metrics()
        return metrics["prgate_deliveries_waiting"] == metrics["prgate_checks_waiting"] == 0

    def kill(self):
        self._session.close()
        self.popen.kill()
        self.popen.wait()


class Deployment(contextlib.ExitStack):
    """Processes that share a database. Leaving the block kills those that still run."""

    program = ("-m", "prgate")

    def __init__(self, app, folder, database_url=None, **settings):
        super().__init__()
        self.app, self._folder = app, folder
        folder.mkdir(parents=True, exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PRGATE_", "GITHUB_"))}
        self.database_url = database_url or f"sqlite:///{folder}/app.sqlite"
        places = {"PRGATE_CACHE_DIR": str(folder / "cache"), "PRGATE_DATABASE_URL": self.database_url}
        self.environment = inherited | app.environment() | places | settings

    def start(self, command):
        process = Process(self.program, command, self._folder, self.environment)
        self.callback(process.kill)
        return process


class HurriedDeployment(Deployment):
    program = ("-P", Path(__file__).with_name("hurried.py"))
