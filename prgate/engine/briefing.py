"""Gathers what an agent is told. What does not depend on the task is kept until the repository changes."""

import os
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prgate.code.files import is_documentation, language_of
from prgate.engine.frameworks import declared_packages, imported_packages
from prgate.engine.project_commands import ProjectCommands
from prgate.engine.rulebook import policy_in, unmerged_policy
from prgate.model.briefing import Briefing, Task
from prgate.model.errors import LimitError, PolicyError, PrgateError
from prgate.model.policy import Policy, Requirement
from prgate.policy.language_wording import worded_for
from prgate.policy.load import POLICY_PATHS
from prgate.policy.selection import is_about_tests, select
from prgate.pull.people.code_owners import CodeOwners, code_owners
from prgate.system.git.pinned import NotFetchedError
from prgate.system.git.repository import Repository
from prgate.system.git.stamps import branches_stamp, files_stamp
from prgate.system.git.state import RepositoryState, open_state
from prgate.system.text import decode

MOST_PATHS = 1000
LONGEST_TASK = 50_000

# The policy is watched. The test command and the frameworks depend on too many files to watch.
_FRESH_SECONDS = 20
_MOST_FILES_READ = 20
_BYTES_READ = 16_384
# A language with a smaller share of the files is that of a stray script or fixture.
_MAIN_LANGUAGE_SHARE = 0.1


@dataclass(frozen=True)
class RepositoryFacts:
    policy: Policy
    """The base branch's."""
    edited: Policy | None
    """The working tree's, if it has been edited."""
    proposed: tuple[Requirement, ...]
    sources: tuple[str, ...]
    frameworks: frozenset[str]
    test_commands: ProjectCommands
    owners: CodeOwners
    notes: tuple[str, ...]


class BriefingBuilder:
    def __init__(self, folder: Path, base: str | None = None) -> None:
        self._folder = folder
        self._base = base
        self._repository = Repository.at(folder)
        self._top = self._repository.checkout or folder.resolve()
        self._watched = [str(self._top / path) for path in (".prgate", *POLICY_PATHS)]
        self._kept: tuple[str, float, RepositoryFacts] | None = None

    def survey(self) -> RepositoryFacts:
        stamp = branches_stamp(str(self._repository.common_dir)) + files_stamp(self._watched)
        if self._kept and self._kept[0] == stamp and time.monotonic() < self._kept[1]:
            return self._kept[2]
        with open_state(self._folder, self._base) as state:
            survey = _survey(state)
        referred_to = [str(self._top / path) for path in (survey.edited or survey.policy).files]
        self._watched = list(dict.fromkeys([*self._watched, *referred_to]))
        self._kept = stamp, time.monotonic() + _FRESH_SECONDS, survey
        return survey

    def brief(self, text: str, named: Sequence[str], start: Path | None = None) -> Briefing:
        """Relative paths begin at `start`, or else at the top of the repository."""
        if len(named) > MOST_PATHS or len(text) > LONGEST_TASK:
            raise LimitError(f"give at most {MOST_PATHS:,} paths and {LONGEST_TASK:,} characters of task")
        paths = tuple(dict.fromkeys(filter(None, (self._inside(path, start or self._top) for path in named))))
        survey = self.survey()
        sources = [path for path in paths if language_of(path)]
        folders = tuple(path for path in paths if path.endswith("/"))
        is_on_code = bool(sources or folders or not paths)
        nearby = [path for path in survey.sources if path.startswith(folders)]
        reachable = [*sources, *nearby] or survey.sources
        suffixes = frozenset(os.path.splitext(path)[1].lower() for path in reachable)  # noqa: PTH122
        languages = {*filter(None, map(language_of, sources)), *_main_languages(nearby if sources else reachable)}
        imports = frozenset().union(*map(self._imports, sources[:_MOST_FILES_READ]))
        task = Task(text, paths, suffixes, survey.frameworks, imports, is_on_code)
        ranked, elsewhere = select(survey.policy, survey.proposed, task)
        if not is_on_code and all(map(is_documentation, paths)):
            ranked = tuple(
                requirement for requirement in ranked if requirement.source or not is_about_tests(requirement)
            )
        ranked = tuple(worded_for(languages, requirement) for requirement in ranked)
        proposed = tuple(worded_for(languages, requirement) for requirement in survey.proposed)
        owners = (owner for path in paths or ("",) for owner in survey.owners.of(_as_file(path)))
        facts = (survey.test_commands.for_paths(paths), tuple(dict.fromkeys(owners)), survey.notes)
        return Briefing(survey.policy, ranked, proposed, elsewhere, *facts)

    def _inside(self, path: str, start: Path) -> str:
        """From the top of the repository, with links followed. The file need not exist yet."""
        try:
            full = Path(os.path.realpath(start / path.replace("\\", "/")))
            is_folder = path.endswith("/") or full.is_dir() or _is_new_folder(full)
        except (OSError, ValueError) as error:
            raise PrgateError(f"{path[:200]!r} is not a usable path") from error
        if not full.is_relative_to(self._top):
            raise PrgateError(f"{path[:200]!r} is outside the repository: give paths from its top folder")
        if full == self._top:
            return ""
        relative = full.relative_to(self._top).as_posix()
        return f"{relative}/" if is_folder else relative

    def _imports(self, path: str) -> frozenset[str]:
        file = self._top / path
        if not file.is_file() or not os.access(file, os.R_OK):
            return frozenset()
        with file.open("rb") as source:
            return imported_packages(path, decode(source.read(_BYTES_READ)))


def _main_languages(sources: Sequence[str]) -> list[str]:
    files = Counter(filter(None, map(language_of, sources)))
    return [language for language, count in files.items() if count >= _MAIN_LANGUAGE_SHARE * len(sources)]


def _is_new_folder(path: Path) -> bool:
    """Files with no suffix, such as Dockerfile and LICENSE, have a capital."""
    return "." not in path.name and path.name.islower() and not path.exists()


def _as_file(path: str) -> str:
    return f"{path}_" if not path or path.endswith("/") else path


def _survey(state: RepositoryState) -> RepositoryFacts:
    try:
        policy = policy_in(state.tip)
    except PolicyError as error:
        raise PolicyError(f"{error} (on the base branch)") from error
    tree = state.working or state.tip
    if not tree:
        raise PrgateError("this repository has no commits yet")
    edited, notes = _edited_policy(state, policy)
    if state.base_problem:
        notes.append(f"HEAD's policy is shown, as prgate {state.base_problem}.")
    return RepositoryFacts(
        policy=policy,
        edited=edited,
        proposed=_proposed(edited, policy) if edited else (),
        sources=tuple(filter(language_of, tree.paths)),
        frameworks=declared_packages(tree),
        test_commands=ProjectCommands(edited or policy, tree),
        owners=code_owners(state.tip or tree),
        notes=tuple(notes),
    )


def _proposed(edited: Policy, policy: Policy) -> tuple[Requirement, ...]:
    merged = {(requirement.id, requirement.rule) for requirement in policy.in_force}
    return tuple(requirement for requirement in edited.in_force if (requirement.id, requirement.rule) not in merged)


def _edited_policy(state: RepositoryState, policy: Policy) -> tuple[Policy | None, list[str]]:
    """Not one that differs only because the branch is behind its base."""
    working, fork = state.working, state.fork
    if not working:
        return None, []
    files = [*POLICY_PATHS, *policy.files]
    if fork and all(working.entry(path) == fork.entry(path) for path in files):
        return None, []
    try:
        edited = unmerged_policy(working)
    except PolicyError as error:
        return None, [f"The working tree's policy is broken: {error}"]
    except NotFetchedError as error:
        return None, [f"The working tree's policy is not shown: {error}."]
    if edited.digest == policy.digest:
        return None, []
    return edited, [f"The working tree's policy (rulebook {edited.digest}) is enforced only once it is merged."]
