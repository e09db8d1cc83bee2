"""Ranks the requirements that bear on a task. The same task always gets the same order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from prgate.model.briefing import Task
from prgate.model.finding import Severity
from prgate.model.policy import Policy, Requirement
from prgate.policy import vocabulary
from prgate.policy.globs import fits, matches, split
from prgate.system.data import bundled

# How much each sign counts. A task's own words say most, and what the repository depends on least.
_TOPIC_IN_TASK = 4.0
_THEME_IN_TASK = 3.0
_PATH_MATCH = 5.0
_TOPIC_IN_PATH = 2.0
_THEME_IN_PATH = 1.5
_THEME_IN_IMPORTS = 2.0
_EVERYDAY = 2.5
_THEME_IN_REPOSITORY = 0.4
_HINT_IN_TASK = 1.2
_HINT_IN_PATH = 0.5
_WORD_IN_RULE = 0.2
_COMMON = 0.5
_AWAY_FROM_CODE = 0.35
_RELEVANT = 1.0
# A task on code is also told what bears on it only faintly, up to this many rules in all.
_FILLED_TO = 22
_SPARE = 3
_MOST_PATHS_WEIGHED = 50

Requirements = tuple[Requirement, ...]


@dataclass(frozen=True)
class _Signs:
    task: Task
    topics: Mapping[str, float]
    needs: Mapping[str, Sequence[float]]
    """By requirement, the weight of each theme that calls for it."""
    suffixes: frozenset[str]


def select(policy: Policy, proposed: Sequence[Requirement], task: Task) -> tuple[Requirements, Requirements]:
    """Those that bear on the task, and the repository's own that are for other paths."""
    signs = _signs(task)
    told = (*proposed, *policy.in_force)
    elsewhere = tuple(one for one in told if one.source and not _may_touch(one.applies_to.paths, task.paths))
    echoes = vocabulary.echoes(signs.topics, tuple(f"{one.id} {one.rule} {one.why or ''}" for one in told))
    scored = [
        (_tier(one, policy, score), -score, one)
        for one, echo in zip(told, echoes, strict=True)
        if not (one.source and one in elsewhere) and _suits(one, signs)
        for score in [_score(one, signs, echo)]
    ]
    scored.sort(key=lambda entry: entry[:2])
    relevant = [one for tier, _, one in scored if tier < _SPARE]
    spare = [one for tier, score, one in scored if tier == _SPARE and score and task.is_on_code]
    return (*relevant, *spare[: max(0, _FILLED_TO - len(relevant))]), elsewhere


def _tier(requirement: Requirement, policy: Policy, score: float) -> int:
    applies_to = requirement.applies_to
    if requirement.source and policy.severity_of(requirement) is Severity.BLOCK:
        return 0
    # With no topics to wait for, a repository's own rule is for every task.
    if applies_to.always or (requirement.source and (score >= _RELEVANT or not applies_to.topics)):
        return 1
    return 2 if score >= _RELEVANT else _SPARE


def _signs(task: Task) -> _Signs:
    said = vocabulary.phrases_in(task.text)
    stems = (path.removesuffix(PurePosixPath(path).suffix) for path in task.paths[:_MOST_PATHS_WEIGHED])
    named = vocabulary.phrases_in("\n".join(stems)) - said
    topics = dict.fromkeys(named, _TOPIC_IN_PATH) | dict.fromkeys(said, _TOPIC_IN_TASK)
    themes: dict[str, float] = {}
    for kind, cues, weight in (
        ("words", said, _THEME_IN_TASK),
        ("hints", said, _HINT_IN_TASK),
        ("words", named, _THEME_IN_PATH),
        ("hints", named, _HINT_IN_PATH),
        ("packages", task.imports, _THEME_IN_IMPORTS),
        ("packages", task.frameworks, _THEME_IN_REPOSITORY),
    ):
        for theme, times in vocabulary.themes_of(kind, cues).items():
            themes[theme] = themes.get(theme, 0) + weight * (2 - 1 / times)
    languages = bundled("vocabulary.yml")["languages"]
    asked_for = {suffix for suffix, words in languages.items() if said & set(map(vocabulary.phrase, words))}
    # A theme's name is a topic too, which is how a repository's own requirements gain from the vocabulary.
    topics = {vocabulary.phrase(name): weight for name, weight in themes.items()} | topics
    return _Signs(task, topics, _needs(themes), task.suffixes | asked_for)


def _needs(themes: Mapping[str, float]) -> dict[str, list[float]]:
    needs: dict[str, list[float]] = {}
    for name, weight in themes.items():
        for key, share in (("needs", 1.0), ("may_need", 0.5)):
            for id in vocabulary.themes()[name].get(key, ()):
                needs.setdefault(id, []).append(weight * share)
    return needs


def _score(requirement: Requirement, signs: _Signs, echoes: int) -> float:
    applies_to = requirement.applies_to
    weights = [signs.topics.get(topic, 0) for topic in _phrases(applies_to.topics)]
    weights += signs.needs.get(requirement.id, ())
    if applies_to.frameworks:
        weights.append(_THEME_IN_IMPORTS)
    if requirement.id in bundled("vocabulary.yml")["everyday"]:
        weights.append(_EVERYDAY)
    if requirement.id in (common := bundled("vocabulary.yml")["common"]):
        weights.append(_COMMON * (1 - common.index(requirement.id) / 100))
    weights += [_WORD_IN_RULE] * echoes
    if not signs.task.is_on_code and not requirement.source:
        weights = [weight * _AWAY_FROM_CODE for weight in weights]
    if any(_is_singled_out(path, applies_to.paths) for path in signs.task.paths[:_MOST_PATHS_WEIGHED]):
        weights.append(_PATH_MATCH)
    # Many weak signs must not outweigh one strong one.
    return sum(weight / place for place, weight in enumerate(sorted(filter(None, weights), reverse=True), 1))


@lru_cache(maxsize=4096)
def _phrases(topics: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(vocabulary.phrase, topics))


def _suits(requirement: Requirement, signs: _Signs) -> bool:
    """False for one that is about another language or framework."""
    applies_to, task = requirement.applies_to, signs.task
    frameworks = {name.lower() for name in applies_to.frameworks}
    if frameworks and not any(
        name in task.frameworks or name in task.imports or vocabulary.phrase(name) in signs.topics
        for name in frameworks
    ):
        return False
    languages = () if requirement.source else _whole_languages(applies_to.paths)
    if not languages or not signs.suffixes or signs.suffixes.intersection(languages):
        return True
    return any(matches(path, applies_to.paths) for path in task.paths[:_MOST_PATHS_WEIGHED])


@lru_cache(maxsize=4096)
def _whole_languages(globs: tuple[str, ...]) -> tuple[str, ...]:
    """The suffixes of source code that the patterns take in wherever the file is."""
    suffixes = (suffix for listed in bundled("file_kinds.yml")["languages"].values() for suffix in listed)
    return tuple(suffix for suffix in suffixes if globs and matches(f"_/_{suffix}", globs))


@lru_cache(maxsize=65536)
def _is_singled_out(path: str, globs: tuple[str, ...]) -> bool:
    """Matched by more than being written in one of the usual languages."""
    file = f"{path}_" if path.endswith("/") else path
    whole = _whole_languages(globs)
    is_usual = PurePosixPath(path).suffix in whole and not bundled("vocabulary.yml")["languages"].keys().isdisjoint(
        whole
    )
    return bool(globs) and not is_usual and matches(file, globs)


def _may_touch(globs: Sequence[str], paths: Sequence[str]) -> bool:
    return not globs or not paths or any(matches(path, globs) or _may_hold(path, globs) for path in paths)


def _may_hold(folder: str, globs: Sequence[str]) -> bool:
    """Whether some file in a folder could match."""
    names = folder.rstrip("/").split("/")
    starts = (parts[:length] for parts in map(split, globs) for length in range(1, len(parts) + 1))
    return folder.endswith("/") and (any("{" in glob for glob in globs) or any(fits(names, start) for start in starts))
