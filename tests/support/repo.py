"""A real git repository to run the real gate on."""

import contextlib
import io
import json
import os
import subprocess
from dataclasses import dataclass
from functools import cached_property

from prgate.cli.main import main

AGENT = "Claude <noreply@anthropic.com>"
BY_AGENT = f"Change the shop\n\nCo-authored-by: {AGENT}"


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @cached_property
    def report(self):
        return json.loads(self.stdout)

    @property
    def verdict(self):
        return self.report["verdict"]

    def findings(self, check=None):
        """The unsettled findings. A check that crashed must not pass for one that found nothing."""
        assert "error" not in self.report, self.report["error"]
        crashed = [one for one in self.report["checks"] if one["status"] == "error" and check in (None, one["id"])]
        assert not crashed, crashed
        return [one for one in self.report["findings"] if not one["settled"] and check in (None, one["check"])]

    def outcome(self, check):
        return next(one for one in self.report["checks"] if one["id"] == check)


def prgate(*arguments):
    """Runs the command line in this process."""
    stdout, stderr = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Run(status, stdout.getvalue(), stderr.getvalue())


class Repo:
    """`base` commits to main, `commit` to the branch `change`, and `check` compares them."""

    def __init__(self, path):
        self.path = path
        self._branch = "main"
        self._has_change = False
        path.mkdir(parents=True)
        self.git("init", "-q", "-b", "main", "--template=")
        self.git("commit", "-q", "--allow-empty", "-m", "Start")

    def git(self, *arguments, author="maintainer"):
        name, _, email = author.removesuffix(">").partition(" <")
        env = {"PATH": os.environ["PATH"], "HOME": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            env |= {f"GIT_{role}_NAME": name, f"GIT_{role}_EMAIL": email or f"{name}@example.com"}
        done = subprocess.run(["git", *map(str, arguments)], cwd=self.path, env=env, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        return os.fsdecode(done.stdout).strip()

    def write(self, files):
        """Text or bytes by path; None deletes."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def switch(self, branch):
        if branch != self._branch:
            is_new = branch == "change" and not self._has_change
            self.git("checkout", "-q", *(["-b"] if is_new else []), branch)
            self._has_change |= is_new
            self._branch = branch

    def base(self, files, message="Base"):
        return self.commit(files, message, author="maintainer", branch="main")

    def commit(self, files, message="Change the shop", author="requester", branch="change"):
        self.switch(branch)
        self.write(files)
        self.git("add", "-A", "-f")
        self.git("commit", "-q", "--allow-empty", "-m", message, author=author)
        return self.git("rev-parse", "HEAD")

    def check(self, *arguments, only=None, description=None, pull=None, format="json", head="change"):
        """With `head=None`, the working tree."""
        if head == "change":
            self.switch("change")
        options = [
            "--repo",
            self.path,
            "--base",
            "main",
            "--format",
            format,
            *(["--head", head] if head else []),
        ]
        if only:
            options += ["--only", only]
        for flag, text in (("description", description), ("pull", pull and json.dumps(pull))):
            if text is not None:
                (self.path.parent / flag).write_bytes(text if isinstance(text, bytes) else text.encode())
                options += [f"--{flag}", self.path.parent / flag]
        return prgate("check", *options, *arguments)
