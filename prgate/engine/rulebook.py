"""Chooses the policy that judges a change."""

from dataclasses import replace
from pathlib import Path

from prgate.checks import all_checks
from prgate.model import limits
from prgate.model.change import Change, Tree
from prgate.model.errors import PolicyError
from prgate.model.policy import Policy
from prgate.policy.document import parse
from prgate.policy.layers import Layer, Origin, on_disk, read_layers
from prgate.policy.load import find_policy, load_policy
from prgate.policy.schema import policy_schema
from prgate.system.text import read_text


def layers_in(tree: Tree, path: str | None = None) -> Layer | None:
    """The tree's policy, or the file at `path`, which counts as empty where it is missing."""
    document = parse(tree.text(path) or "", path) if path else find_policy(tree)
    return read_layers(document, Origin(tree.text), policy_schema(all_checks())) if document else None


def layers_from_file(path: Path) -> Layer:
    document = parse(read_text(path, "policy", limits.POLICY_BYTES), str(path))
    return read_layers(document, on_disk(path), policy_schema(all_checks()))


def policy_in(tree: Tree | None) -> Policy:
    """With no tree, the bundled defaults."""
    return load_policy(layers_in(tree) if tree else None)


def policy_from_file(path: Path) -> Policy:
    return load_policy(layers_from_file(path))


def policy_for(change: Change, file: Path | None = None) -> Policy:
    """The base branch's policy, so that a change cannot alter its own judge."""
    if file:
        return policy_from_file(file)
    try:
        return policy_in(change.tip_tree)
    except PolicyError as error:
        if not _only_repairs_policy(change):
            raise PolicyError(
                f"{error} (on the base branch; a change to the policy's files alone can repair it)"
            ) from error
        note = f"The base branch's policy is broken ({error}). This change repairs it, and the defaults judge it."
        return replace(policy_in(None), notes=(note,), files=change.paths)


def _only_repairs_policy(change: Change) -> bool:
    outside = {path for path in change.paths if path.lower().partition("/")[0] != ".prgate"}
    if not change.paths:
        return False
    try:
        repaired = policy_in(change.head_tree)
    except PolicyError:
        if outside:
            return False
        # The fault in the attempted repair is the one that its author can act on.
        raise
    return outside <= set(repaired.files)
