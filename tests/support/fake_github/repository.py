"""A repository, and what people and workflows do to it."""

import io
import zipfile
from collections import defaultdict

from tests.support.fake_github import webhooks
from tests.support.fake_github.git_store import GitStore
from tests.support.fake_github.pull import Pull, locked
from tests.support.fake_github.records import Artifact, Status


class Repository:
    def __init__(self, hub, name, files, writers):
        self.hub, self.name, self.id = hub, name, hub.next_id()
        self.git = GitStore(hub.folder / f"{name}.git")
        self.permissions = {hub.account(login).login: "write" for login in writers}
        self.branches, self.pulls = {}, {}
        self.statuses, self.check_runs = defaultdict(list), defaultdict(list)
        self.workflow_ids, self.workflow_runs = {}, defaultdict(list)
        self.run_conclusions = {}
        """By a workflow's file."""
        self.artifacts, self.sarif_uploads = [], []
        self.rules = []
        """The ruleset rules of every branch."""
        self.protected_contexts = []
        """The statuses that classic branch protection requires."""
        self.push(files, message="Start")

    def rest(self):
        owner, name = self.name.split("/")
        return {
            "id": self.id,
            "name": name,
            "full_name": self.name,
            "owner": {"login": owner},
            "default_branch": "main",
            "html_url": f"{self.hub.url}/{self.name}",
        }

    @locked
    def push(self, files, *, branch="main", by="founder", message="Change the base"):
        """Commit to a branch; a new one starts from main."""
        parent = self.branches.get(branch) or self.branches.get("main")
        commit = self.git.commit([parent] if parent else [], files, self.hub.account(by), message)
        return self._point(commit, branch)

    @locked
    def force_push(self, commit, branch="main"):
        for pull in self.pulls.values():
            pull.base_rewinds += [self.hub.tick()] if pull.base == branch else []
        return self._point(commit, branch)

    def _point(self, commit, branch):
        self.git.point(f"refs/heads/{branch}", commit)
        self.branches[branch] = commit
        return commit

    @locked
    def open_pull(self, author, files=None, *, head=None, by=None, message="Change the shop", **details):
        """Open a pull request with one commit of `files` by `by`, or at an existing `head`."""
        parent = self.branches[details.get("base", "main")]
        head = head or self.git.commit([parent], files, self.hub.account(by or author), message)
        pull = Pull(self, len(self.pulls) + 1, self.hub.account(author).login, head, **details)
        self.pulls[pull.number] = pull
        self.git.point(f"refs/pull/{pull.number}/head", head)
        webhooks.pull_request(pull, "opened", author)
        return pull

    @locked
    def set_status(self, commit, context, state, description=None, target_url=None):
        status = Status(self.hub.next_id(), state, context, description, target_url, self.hub.tick())
        self.statuses[commit].append(status)
        return status

    @locked
    def status(self, commit, context="prgate"):
        """The status that GitHub shows."""
        return next((status for status in reversed(self.statuses[commit]) if status.context == context), None)

    @locked
    def run_ci(self, commit, name, conclusion, workflow="CI"):
        """A job of another workflow; a conclusion of None leaves it running."""
        status = "completed" if conclusion else "in_progress"
        suite, workflow_id = self.hub.next_id(), self.workflow_ids.setdefault(workflow, self.hub.next_id())
        self.workflow_runs[commit].append({"check_suite_id": suite, "workflow_id": workflow_id})
        run = {"id": self.hub.next_id(), "name": name, "head_sha": commit, "check_suite": {"id": suite}}
        self.check_runs[commit].append(run | {"status": status, "conclusion": conclusion})
        if conclusion:
            webhooks.emit(self, webhooks.workflow_run(self, name, "pull_request", commit, "topic"))

    @locked
    def upload_artifact(self, name, head, files):
        """As a workflow run for the commit `head` would. `files` may also be the archive's bytes."""
        archive = io.BytesIO(files if isinstance(files, bytes) else b"")
        if isinstance(files, dict):
            with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
                for path, content in files.items():
                    packed.writestr(path, content)
        self.artifacts.append(Artifact(self.hub.next_id(), name, head, archive.getvalue(), self.hub.tick()))
        return self.artifacts[-1]
