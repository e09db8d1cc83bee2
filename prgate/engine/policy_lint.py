"""Lints the working tree's policy, or one file, against the date and the base branch."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from prgate.engine.rulebook import layers_from_file, layers_in
from prgate.engine.settling import can_be_waived
from prgate.model.errors import PolicyError, PrgateError
from prgate.model.policy import Policy
from prgate.policy import lint
from prgate.policy.instruction_files import instruction_problems
from prgate.policy.layers import Layer
from prgate.policy.lint import Problem
from prgate.policy.load import load_policy
from prgate.system.git import working_tree
from prgate.system.git.history import GitHistory
from prgate.system.git.repository import Repository
from prgate.system.git.store import Store, open_store
from prgate.system.git.tree import GitTree


@dataclass(frozen=True)
class Linted:
    policy: Policy
    problems: tuple[Problem, ...]


def lint_working_tree(folder: Path, base: str | None, today: date) -> Linted:
    repository = Repository.at(folder)
    if not repository.checkout:
        raise PrgateError(f"{folder} has no working tree: name a policy file")
    with open_store(repository) as store:
        tree = GitTree(store, working_tree.record(store, repository.checkout))
        top = layers_in(tree)
        policy = load_policy(top)
        problems = [
            *_problems(top, policy, today),
            *(_version_problems(top, store, base, None) if top else ()),
            *instruction_problems(tree, policy.settings["instruction_budget"], partial(_is_ignored, store)),
        ]
    return Linted(policy, tuple(sorted(problems)))


def lint_file(file: Path, base: str | None, today: date) -> Linted:
    top = layers_from_file(file)
    policy = load_policy(top)
    problems = list(_problems(top, policy, today))
    repository = None
    with contextlib.nullcontext() if base else contextlib.suppress(PrgateError):
        repository = Repository.at(file.resolve().parent)
    if repository and repository.checkout:
        with open_store(repository) as store:
            problems += _version_problems(top, store, base, file.resolve().relative_to(repository.checkout).as_posix())
    return Linted(policy, tuple(sorted(problems)))


def _problems(top: Layer | None, policy: Policy, today: date) -> Iterator[Problem]:
    yield from lint.overdue_reviews(top, policy, today)
    if top:
        yield from lint.unenforced(top, policy)
        yield from lint.idle_waivers(top, policy, today, can_be_waived)


def _version_problems(top: Layer, store: Store, base: str | None, path: str | None) -> Iterator[Problem]:
    repository = store.repository
    if not (head := repository.resolve("HEAD")):
        return
    try:
        branch = base or repository.default_branch()
    except PrgateError as error:
        yield Problem("", 0, "warning", f"versions were not compared: {error}")
        return
    if not (tip := repository.resolve(branch)):
        raise PrgateError(f"the base {branch!r} is not a commit in this repository")
    history = GitHistory(store, tip, None)
    try:
        earlier = layers_in(history.tree(history.merge_base(head) or tip), path)
    except PolicyError as error:
        yield Problem("", 0, "warning", f"versions were not compared, as the policy on {branch} is broken: {error}")
        return
    if earlier:
        yield from lint.unraised_versions(top, earlier)


def _is_ignored(store: Store, path: str) -> bool:
    checkout = store.repository.checkout
    question = (f"--work-tree={checkout}", "check-ignore", "--no-index", "--", path, f"{path}/")
    return store.attempt(*question, cwd=checkout).returncode == 0
