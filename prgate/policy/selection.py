"""Ranks the requirements that bear on a task. The same task always gets the same order."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from pathlib import PurePosixPath

from prgate.model.briefing import Task
from prgate.model.finding import Severity
from prgate.model.policy import Policy, Requirement
from prgate.policy.globs import fits, matches, split
from prgate.policy.signs import MOST_PATHS_WEIGHED, Signs, combined, read_signs
from prgate.policy.words import echoes, phrase
from prgate.system.data import bundled
from prgate.system.language_data import source_suffixes

# On the scale of the weights in signs.py.
_PATH_MATCH = 5.0
_NAMED = 3.0
_EVERYDAY = 2.5
_FRAMEWORK_IN_USE = 2.0
_RELEVANT = 1.0
_COMMON = 0.5
_WORD_IN_RULE = 0.2
# The share of its weight that a bundled requirement keeps when the task names no source file.
_AWAY_FROM_CODE = 0.35
# A task on code is also told what bears on it only faintly, up to this many rules in all.
_FILLED_TO = 23

Requirements = tuple[Requirement, ...]


class _Tier(IntEnum):
    OWN_BLOCKING = 0
    OWN = 1
    RELEVANT = 2
    FAINT = 3


def select(policy: Policy, proposed: Sequence[Requirement], task: Task) -> tuple[Requirements, Requirements]:
    """Those that bear on the task, and the repository's own that are for other paths."""
    signs = read_signs(task)
    told = (*proposed, *policy.in_force)
    texts = tuple(f"{requirement.id} {requirement.rule} {requirement.why or ''}" for requirement in told)
    scored, elsewhere = [], []
    for requirement, shared_words in zip(told, echoes(signs.phrases, texts), strict=True):
        if requirement.source and not _may_touch(requirement.applies_to.paths, task.paths):
            elsewhere.append(requirement)
        elif _suits(requirement, signs):
            score = _score(requirement, signs, shared_words)
            scored.append((_tier(requirement, policy, score), score, requirement))
    scored.sort(key=lambda entry: (entry[0], -entry[1]))
    relevant = [requirement for tier, _, requirement in scored if tier is not _Tier.FAINT]
    faint = [requirement for tier, score, requirement in scored if tier is _Tier.FAINT and score and task.is_on_code]
    return (*relevant, *faint[: max(0, _FILLED_TO - len(relevant))]), tuple(elsewhere)


def meant_by(policy: Policy, name: str) -> list[str]:
    """The ids that a weakness's usual name, such as `sql-injection`, or its CWE number stands for, best first."""
    if number := re.fullmatch(r"cwe[ -]?(\d{1,6})", name, re.IGNORECASE):
        return [requirement.id for requirement in policy.requirements if int(number[1]) in requirement.references.cwe]
    signs = read_signs(Task(name))
    scores = {requirement.id: combined(_signs_for(requirement, signs)) for requirement in policy.requirements}
    return sorted((id for id in scores if scores[id] >= _NAMED), key=lambda id: -scores[id])


def is_about_tests(requirement: Requirement) -> bool:
    return phrase("test") in phrase(requirement.id).split()


def _tier(requirement: Requirement, policy: Policy, score: float) -> _Tier:
    applies_to = requirement.applies_to
    if requirement.source and policy.severity_of(requirement) is Severity.BLOCK:
        return _Tier.OWN_BLOCKING
    # With no topics to wait for, a repository's own rule is for every task.
    if applies_to.always or (requirement.source and (score >= _RELEVANT or not applies_to.topics)):
        return _Tier.OWN
    return _Tier.RELEVANT if score >= _RELEVANT else _Tier.FAINT


def _score(requirement: Requirement, signs: Signs, shared_words: int) -> float:
    applies_to, vocabulary = requirement.applies_to, bundled("vocabulary.yml")
    topics = _phrases(applies_to.topics)
    weights = [*_signs_for(requirement, signs), *[_WORD_IN_RULE] * shared_words]
    if requirement.id in vocabulary["everyday"]:
        weights.append(_EVERYDAY)
    if requirement.id in vocabulary["common"]:
        weights.append(_COMMON * (1 - vocabulary["common"].index(requirement.id) / 100))
    if requirement.source:
        weights += (signs.themes[topic] for topic in topics if topic in signs.themes)
    elif not signs.task.is_on_code:
        weights = [weight * _AWAY_FROM_CODE for weight in weights]
    if applies_to.frameworks:
        weights.append(_FRAMEWORK_IN_USE)
    if any(_is_singled_out(path, applies_to.paths) for path in signs.task.paths[:MOST_PATHS_WEIGHED]):
        weights.append(_PATH_MATCH)
    return combined(weights)


def _signs_for(requirement: Requirement, signs: Signs) -> list[float]:
    named = (signs.phrases[topic] for topic in _phrases(requirement.applies_to.topics) if topic in signs.phrases)
    return [*named, *signs.needs.get(requirement.id, ())]


@lru_cache(maxsize=4096)
def _phrases(topics: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(phrase, topics))


def _suits(requirement: Requirement, signs: Signs) -> bool:
    """False for one that is about another language or framework."""
    applies_to, task = requirement.applies_to, signs.task
    names = [name.lower() for name in applies_to.frameworks]
    if names and not any(
        name in task.frameworks or name in task.imports or phrase(name) in signs.phrases for name in names
    ):
        return False
    languages = () if requirement.source else _languages(applies_to.paths)
    if not languages or not signs.suffixes or signs.suffixes.intersection(languages):
        return True
    return any(matches(path, applies_to.paths) for path in task.paths[:MOST_PATHS_WEIGHED])


@lru_cache(maxsize=4096)
def _languages(globs: tuple[str, ...]) -> tuple[str, ...]:
    """The suffixes that the patterns take in wherever the file is, if one is a general-purpose language's."""
    whole = tuple(suffix for suffix in source_suffixes() if globs and matches(f"_/_{suffix}", globs))
    return whole if any(suffix in whole for suffix in bundled("vocabulary.yml")["languages"]) else ()


@lru_cache(maxsize=65536)
def _is_singled_out(path: str, globs: tuple[str, ...]) -> bool:
    """Matched by more than its language."""
    file = f"{path}_" if path.endswith("/") else path
    return bool(globs) and PurePosixPath(path).suffix not in _languages(globs) and matches(file, globs)


def _may_touch(globs: Sequence[str], paths: Sequence[str]) -> bool:
    return not globs or not paths or any(matches(path, globs) or _may_hold(path, globs) for path in paths)


def _may_hold(folder: str, globs: Sequence[str]) -> bool:
    """Whether some file in a folder could match. With alternatives in a pattern, it is taken that one could."""
    names = folder.rstrip("/").split("/")
    starts = (parts[:length] for parts in map(split, globs) for length in range(1, len(parts) + 1))
    return folder.endswith("/") and (any("{" in glob for glob in globs) or any(fits(names, start) for start in starts))
