"""Chooses the policy that judges a change."""

from dataclasses import replace
from pathlib import Path

from prgate.checks import all_checks
from prgate.model import limits
from prgate.model.change import Change, Tree
from prgate.model.errors import PolicyError
from prgate.model.policy import Policy
from prgate.policy.document import parse
from prgate.policy.load import find_policy, load_policy
from prgate.system.text import read_text


def policy_in(tree: Tree | None) -> Policy:
    """With no tree, the bundled defaults."""
    return load_policy(find_policy(tree) if tree else None, all_checks())


def policy_from_file(path: Path) -> Policy:
    return load_policy(parse(read_text(path, "policy", limits.POLICY_BYTES), str(path)), all_checks())


def policy_for(change: Change, file: Path | None = None) -> Policy:
    """The base branch's policy, so that a change cannot alter its own judge."""
    if file:
        return policy_from_file(file)
    try:
        return policy_in(change.tip_tree)
    except PolicyError as error:
        if not _only_repairs_policy(change):
            raise PolicyError(f"{error} (on the base branch; a change to .prgate/ alone can repair it)") from error
        note = f"The base branch's policy is broken ({error}). This change repairs it, and the defaults judge it."
        return replace(policy_in(None), notes=(note,))


def _only_repairs_policy(change: Change) -> bool:
    if not change.paths or any(path.lower().partition("/")[0] != ".prgate" for path in change.paths):
        return False
    # Raises the fault in the attempted repair, which is the one that its author can act on.
    policy_in(change.head_tree)
    return True
