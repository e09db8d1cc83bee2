"""An organisation's default policy, for those of its repositories that have none of their own."""

import contextlib
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from prgate.checks.static.sast.own_rules import FOLDER as SEMGREP_FOLDER
from prgate.engine.result_cache import rule_files
from prgate.engine.rulebook import policy_for, policy_in
from prgate.github.client import GitHubError
from prgate.github.clone import Clone
from prgate.github.remote import Remote
from prgate.github.snapshot import awaits_tests
from prgate.model.change import Change, Tree
from prgate.model.errors import PolicyError
from prgate.model.policy import Policy
from prgate.policy.load import find_policy
from prgate.pull.people.code_owners import CODEOWNERS_PATHS
from prgate.system.git.change import open_change
from prgate.system.records import to_json

DEFAULTS_REPOSITORY = ".github"

CloneFolders = Callable[[int], contextlib.AbstractContextManager[Path]]
"""Holds the folder for a repository's clone, given its id."""


@dataclass(frozen=True)
class Rules:
    stamp: str
    """Differs when the policy or the code owners do. Other changes to a base branch leave verdicts standing."""
    observing: bool


class Rulebooks:
    """Reads the default once, so it lives no longer than one job."""

    def __init__(self, remote: Remote, folders: CloneFolders) -> None:
        self._home = replace(remote, name=f"{remote.name.partition('/')[0]}/{DEFAULTS_REPOSITORY}")
        self._folders = folders

    def policy_for(self, change: Change) -> Policy:
        return self._default_for(change.tip_tree) or policy_for(change)

    def rules_at(self, tip: Tree) -> Rules:
        try:
            policy = self._default_for(tip) or policy_in(tip)
            rules, observing = [policy.digest, *rule_files(tip, policy)], policy.mode == "observe"
        except PolicyError as error:
            rules, observing = [str(error)], False
        everything = to_json([*rules, *map(tip.entry, CODEOWNERS_PATHS)])
        return Rules(hashlib.sha256(everything.encode()).hexdigest(), observing)

    def _default_for(self, tip: Tree) -> Policy | None:
        try:
            has_its_own = find_policy(tip) is not None
        except PolicyError:
            has_its_own = True
        return None if has_its_own else self._default

    @cached_property
    def _default(self) -> Policy | None:
        home = self._home
        try:
            described = home.client.get(home.path)
            branch = home.client.get(f"{home.path}/branches/{quote(described['default_branch'], safe='')}")
        except GitHubError as error:
            if error.status in (301, 404):
                return None
            raise
        commit = branch["commit"]["sha"]
        with self._folders(described["id"]) as folder:
            Clone(home, folder).fetch(commit)
            try:
                with open_change(folder, commit, commit) as nothing:
                    policy = _as_default(nothing.tip_tree) if find_policy(nothing.tip_tree) else None
            except PolicyError as error:
                raise PolicyError(f"{error} (in {home.name}, which holds the default policy)") from error
        note = f"This repository has no policy of its own, so the default in {home.name} judges it."
        return policy and replace(policy, notes=(*policy.notes, note))


def _as_default(home: Tree) -> Policy:
    """Rule files are read from the judged repository, and its workflow, which runs tests, never sees the default."""
    policy = policy_in(home)
    if policy.settings.get("sast", {}).get("rules") or home.children(SEMGREP_FOLDER):
        unusable = f"Semgrep rules (`sast.rules` or {SEMGREP_FOLDER})"
    elif awaits_tests(policy):
        unusable = "tests, probes or a command"
    else:
        return policy
    raise PolicyError(f"a default policy cannot have {unusable}: move them to each repository's own policy")
