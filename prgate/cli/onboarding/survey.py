"""What a repository's files and history say about the policy that it needs."""

import tomllib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from prgate.code.files import language_of
from prgate.engine.rulebook import policy_in
from prgate.model.change import Identity, Tree
from prgate.model.wording import count
from prgate.pull.people.accounts import Accounts
from prgate.run.detection import detect_runner
from prgate.system.git.change import open_change
from prgate.system.git.repository import Repository

_RECENT_COMMITS = 200
# Bots can write nearly all of the latest commits, so those of people are looked for further back.
_COMMITS_SEARCHED = 5000
_TEST_EXTRAS = ("test", "tests", "testing", "dev")
_REQUIREMENTS = ("requirements.txt", "requirements-dev.txt", "requirements-test.txt", "requirements/test.txt")
_JAVASCRIPT_INSTALLS = {
    "package-lock.json": "npm ci",
    "pnpm-lock.yaml": "npx --yes pnpm install --frozen-lockfile",
    "yarn.lock": "yarn install --frozen-lockfile",
}


@dataclass(frozen=True)
class Survey:
    language: str | None = None
    runner: str | None = None
    setup: str | None = None
    committers: int | None = None
    """How many people wrote the recent commits; None where the history cannot tell."""

    @property
    def summary(self) -> str:
        code = f"{self.language} code" if self.language else "no source code"
        people = f", {count(self.committers, 'recent committer')}" if self.committers else ""
        return f"{code}, {f'tests for {self.runner}' if self.runner else 'no test runner that prgate knows'}{people}"


def survey(repository: Repository, root: Path) -> Survey:
    if not repository.resolve("HEAD"):
        return Survey()
    with open_change(root, "HEAD") as change:
        tree = change.head_tree
        languages = Counter(filter(None, map(language_of, tree.paths)))
        runner = detect_runner(tree)
        language = max(languages, key=languages.__getitem__, default=None)
        return Survey(language, runner, runner and _setup(runner, tree), _committers(repository))


def _committers(repository: Repository) -> int | None:
    """One person often commits under several addresses, and under several names."""
    if (repository.common_dir / "shallow").is_file():
        return None
    accounts = Accounts(policy_in(None), None)
    log = repository.ask("log", f"--max-count={_COMMITS_SEARCHED}", "--format=%aN%x00%aE", "--no-show-signature") or ""
    authors = (Identity(*line.split("\0", 1)) for line in log.lower().split("\n") if "\0" in line)
    humans = (
        author
        for author in authors
        if not author.name.endswith("[bot]") and not accounts.agent_with_identity(author, is_author=True)
    )
    people: list[set[str]] = []
    for author in islice(humans, _RECENT_COMMITS):
        names = {author.name, author.email, accounts.login_of(author.email) or author.email}
        same = [person for person in people if person & names]
        people = [names.union(*same), *(person for person in people if person not in same)]
    return len(people)


def _setup(runner: str, tree: Tree) -> str:
    if runner == "go":
        return "go mod download"
    if runner == "pytest":
        return _python_setup(tree)
    return next((command for lock, command in _JAVASCRIPT_INSTALLS.items() if tree.entry(lock)), "npm install")


def _python_setup(tree: Tree) -> str:
    try:
        manifest = tomllib.loads(tree.text("pyproject.toml") or "")
    except tomllib.TOMLDecodeError:
        manifest = {}
    extras = _for_tests(_table(_table(manifest, "project"), "optional-dependencies"))
    groups = [f"--group {name}" for name in _for_tests(_table(manifest, "dependency-groups"))]
    if tree.entry("uv.lock"):
        return " ".join(["uv sync --frozen", *(f"--extra {name}" for name in extras), *groups])
    wanted = ["pytest", *(f"-r {path}" for path in _REQUIREMENTS if tree.entry(path)), *groups]
    if manifest.keys() & {"project", "build-system"} or tree.entry("setup.py"):
        wanted.append(f"-e '.[{','.join(extras)}]'" if extras else "-e .")
    # The host's pip may be too old for --group.
    upgrade = "pip install --upgrade pip && " if groups else ""
    return f"{upgrade}pip install {' '.join(wanted)}"


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := parent.get(key), dict) else {}


def _for_tests(names: Collection[str]) -> list[str]:
    return [name for name in _TEST_EXTRAS if name in names][:1]
