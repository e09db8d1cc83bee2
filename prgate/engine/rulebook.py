"""Chooses the policy that judges a change."""

from dataclasses import replace
from pathlib import Path

from prgate.checks import all_checks
from prgate.model import limits
from prgate.model.change import Change, Tree
from prgate.model.errors import PolicyError
from prgate.model.policy import Policy
from prgate.policy.document import parse
from prgate.policy.layers import Layer, LayerOrigin, on_disk, read_layers
from prgate.policy.load import find_policy, load_policy
from prgate.policy.schema import policy_schema
from prgate.system.git.pinned import NotFetchedError
from prgate.system.text import read_text


def layers_in(tree: Tree, path: str | None = None, *, may_fetch: bool = True) -> Layer | None:
    """The tree's policy, or the file at `path`, which counts as empty where it is missing."""
    document = parse(tree.text(path) or "", path) if path else find_policy(tree)
    if not document:
        return None
    return read_layers(document, LayerOrigin(tree.text), policy_schema(all_checks()), may_fetch=may_fetch)


def layers_from_file(path: Path) -> Layer:
    document = parse(read_text(path, "policy", limits.POLICY_BYTES), str(path))
    return read_layers(document, on_disk(path), policy_schema(all_checks()))


def policy_in(tree: Tree | None) -> Policy:
    """With no tree, the bundled defaults."""
    return load_policy(layers_in(tree) if tree else None)


def policy_from_file(path: Path) -> Policy:
    return load_policy(layers_from_file(path))


def policy_from_text(text: str, name: str) -> Policy:
    """One that is in no file, and so can extend only presets."""
    document = parse(text, name)
    return load_policy(
        read_layers(document, LayerOrigin(lambda path: None), policy_schema(all_checks()), may_fetch=False)
    )


def unmerged_policy(tree: Tree) -> Policy:
    """One that nobody has approved yet. Raises NotFetchedError rather than fetch what it extends."""
    return load_policy(layers_in(tree, may_fetch=False))


def policy_for(change: Change, file: Path | None = None) -> Policy:
    """The base branch's policy, so that a change cannot alter its own judge."""
    if file:
        return policy_from_file(file)
    try:
        policy = policy_in(change.tip_tree)
    except PolicyError as error:
        if not _only_repairs_policy(change):
            hint = "on the base branch; a change to the policy's files alone can repair it"
            raise PolicyError(f"{error} ({hint})") from error
        note = f"The base branch's policy is broken ({error}). This change repairs it, and the defaults judge it."
        return replace(policy_in(None), notes=(note,), files=change.paths)
    return replace(policy, notes=_notes_on_edits(change, policy))


def _is_in_folder(path: str) -> bool:
    return path.lower().partition("/")[0] == ".prgate"


def _notes_on_edits(change: Change, policy: Policy) -> tuple[str, ...]:
    """The approver must hear that an edit breaks the policy, or loosens a lock, while it can still be refused."""
    if any(_is_in_folder(path) or path in policy.files for path in change.paths):
        try:
            unmerged_policy(change.head_tree)
        except PolicyError as error:
            return (f"This change breaks the policy ({error}). Once it is merged, every verdict will be an error.",)
        except NotFetchedError as error:
            return (f"The edited policy was not validated: {error}. `prgate policy lint` fetches it.",)
    return ()


def _only_repairs_policy(change: Change) -> bool:
    outside = {path for path in change.paths if not _is_in_folder(path)}
    try:
        return bool(change.paths) and outside <= set(unmerged_policy(change.head_tree).files)
    except NotFetchedError:
        return not outside
    except PolicyError:
        if outside:
            return False
        # The fault in the attempted repair is the one that its author can act on.
        raise
