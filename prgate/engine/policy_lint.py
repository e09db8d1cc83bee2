"""Lints the working tree's policy, or one file, against the date and the base branch."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from prgate.engine.rule_trials import run_examples
from prgate.engine.rulebook import layers_from_file, layers_in
from prgate.engine.settling import can_be_waived
from prgate.model.change import Tree
from prgate.model.errors import PolicyError, PrgateError
from prgate.model.policy import Policy
from prgate.policy import lint
from prgate.policy.instruction_files import instruction_problems
from prgate.policy.layers import Layer
from prgate.policy.lint import Problem
from prgate.policy.load import load_policy
from prgate.system.git.stamps import find_checkout
from prgate.system.git.state import RepositoryState, open_state


@dataclass(frozen=True)
class Linted:
    policy: Policy
    problems: tuple[Problem, ...]


def lint_working_tree(folder: Path, base: str | None, today: date) -> Linted:
    with open_state(folder, base) as state:
        if not (tree := state.working):
            raise PrgateError(f"{folder} has no working tree: name a policy file")
        top = layers_in(tree)
        policy = load_policy(top)
        problems = [
            *_problems(top, policy, today, tree),
            *(_version_problems(top, state, None) if top else ()),
            *instruction_problems(tree, policy.settings["instruction_budget"], state.ignores),
        ]
    return Linted(policy, tuple(sorted(problems)))


def lint_file(file: Path, base: str | None, today: date) -> Linted:
    top = layers_from_file(file)
    policy = load_policy(top)
    checkout = find_checkout(str(file.resolve().parent)) if str(file) != "-" else None
    if not checkout:
        return Linted(policy, tuple(sorted(_problems(top, policy, today, None))))
    with open_state(Path(checkout[0]), base) as state:
        problems = [
            *_problems(top, policy, today, state.working),
            *_version_problems(top, state, file.resolve().relative_to(checkout[0]).as_posix()),
        ]
    return Linted(policy, tuple(sorted(problems)))


def _problems(top: Layer | None, policy: Policy, today: date, tree: Tree | None) -> Iterator[Problem]:
    yield from lint.overdue_reviews(top, policy, today)
    if top:
        yield from lint.unenforced(top, policy)
        yield from lint.idle_waivers(top, policy, today, can_be_waived)
        yield from lint.wrong_examples(top, policy, partial(run_examples, policy=policy, tree=tree))


def _version_problems(top: Layer, state: RepositoryState, path: str | None) -> Iterator[Problem]:
    if state.base_problem:
        yield Problem("", 0, "warning", f"versions are compared with HEAD, as prgate {state.base_problem}")
    try:
        earlier = layers_in(fork, path) if (fork := state.fork) else None
    except PolicyError as error:
        yield Problem("", 0, "warning", f"versions are not compared, as the base branch's policy is broken: {error}")
        return
    if earlier:
        yield from lint.unraised_versions(top, earlier)
