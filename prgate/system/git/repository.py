"""The user's repository. It is asked only where things are and what names mean."""

import os
from dataclasses import dataclass
from pathlib import Path

from prgate.model.errors import PrgateError
from prgate.system import process

# Git sets these for its hooks, and they would point every command at the hook's repository.
_LOCATING_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_NAMESPACE",
    "GIT_GRAFT_FILE",
    "GIT_SHALLOW_FILE",
    "GIT_PREFIX",
)
_USUAL_DEFAULT_BRANCHES = (
    "origin/HEAD",
    "origin/main",
    "origin/master",
    "main",
    "master",
    "trunk",
    "develop",
)


def user_environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in _LOCATING_VARIABLES}
    return {**kept, "LC_ALL": "C", "GIT_NO_REPLACE_OBJECTS": "1", "GIT_TERMINAL_PROMPT": "0"}


def object_format_of(commit: str) -> str:
    return "sha1" if len(commit) == 40 else "sha256"


def complaint(stderr: bytes) -> str:
    lines = stderr.decode(errors="replace").strip().splitlines() or ["no message"]
    fatal = next((line for line in lines if line.startswith(("fatal: ", "error: "))), lines[-1])
    return fatal.removeprefix("fatal: ").removeprefix("error: ")


@dataclass(frozen=True)
class Repository:
    git_dir: Path
    common_dir: Path
    """Differs from `git_dir` in a linked working tree."""
    checkout: Path | None
    object_format: str

    @classmethod
    def at(cls, folder: Path) -> "Repository":
        if not folder.is_dir():
            raise PrgateError(f"{folder} is not a folder")
        questions = ["--git-dir", "--git-common-dir", "--show-object-format", "--is-inside-work-tree"]
        command = ["git", "rev-parse", "--path-format=absolute", *questions, "--show-cdup"]
        done = process.run(command, env=user_environment(), cwd=folder)
        if done.returncode:
            raise PrgateError(f"cannot open a git repository at {folder}: {complaint(done.stderr)}")
        git_dir, common_dir, object_format, inside, *up = os.fsdecode(done.stdout).split("\n")
        if git_dir.startswith("--"):
            raise PrgateError("prgate needs git 2.31 or later")
        checkout = (folder.resolve() / up[0]).resolve() if inside == "true" else None
        return cls(Path(git_dir), Path(common_dir), checkout, object_format)

    @property
    def is_partial(self) -> bool:
        """Also where it borrows its objects from a partial clone."""
        own = self.common_dir / "objects"
        alternates = own / "info/alternates"
        borrowed = os.fsdecode(alternates.read_bytes()).splitlines() if alternates.is_file() else []
        return any(any((own / folder).glob("pack/*.promisor")) for folder in (".", *borrowed))

    def ask(self, *arguments: str) -> str | None:
        """Git's answer, or None where it has none."""
        command = ["git", f"--git-dir={self.git_dir}", *arguments]
        done = process.run(command, env=user_environment(), cwd=self.git_dir)
        return None if done.returncode else os.fsdecode(done.stdout).strip()

    def resolve(self, revision: str) -> str | None:
        if "\0" in revision:
            return None
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def tip_of(self, branch: str) -> str:
        if tip := self.resolve(branch):
            return tip
        raise PrgateError(f"the branch {branch!r} is not in this repository")

    def branch_named_by(self, revision: str) -> str | None:
        name = self.ask("rev-parse", "--symbolic-full-name", "--verify", "--end-of-options", revision) or ""
        if name.startswith("refs/heads/"):
            return name.removeprefix("refs/heads/")
        return name.split("/", 3)[3] if name.startswith("refs/remotes/") else None

    def default_branch(self) -> str:
        listed = self.ask("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads", "refs/remotes")
        branches = (listed or "").split()
        if not branches and not self.resolve("HEAD"):
            raise PrgateError("this repository has no commits yet")
        usual = [name for name in _USUAL_DEFAULT_BRANCHES if name in branches]
        if usual or len(branches) == 1:
            return (usual or branches)[0]
        raise PrgateError("cannot tell which is the default branch: name it with --base")
