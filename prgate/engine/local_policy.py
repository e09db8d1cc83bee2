"""The policy to show someone who is not judging a change, and may not be in a repository at all."""

from pathlib import Path

from prgate.engine.rulebook import policy_from_file, policy_in
from prgate.model.errors import PolicyError, PrgateError
from prgate.model.policy import Policy
from prgate.system.git.change import open_change


def local_policy(repo: Path, file: Path | None = None) -> Policy:
    """The working tree's, so that a requirement can be read as soon as it is written."""
    if file:
        return policy_from_file(file)
    is_bare = (repo / "objects").is_dir() and (repo / "HEAD").is_file()
    try:
        with open_change(repo, "HEAD", "HEAD" if is_bare else None) as change:
            return policy_in(change.head_tree)
    except PolicyError:
        raise
    except PrgateError:
        if not repo.is_dir():
            raise
        return policy_in(None)
