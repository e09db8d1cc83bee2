"""Reads a task for signs of what it is about, by way of policies/vocabulary.yml and policies/themes/."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from prgate.model.briefing import Task
from prgate.policy.words import phrase, phrases_in
from prgate.system.data import bundled, bundled_folder

MOST_PATHS_WEIGHED = 50

# How much each sign counts. A task's own words say most, and what the repository depends on least.
_TOPIC_IN_TASK = 4.0
_TOPIC_IN_PATH = 2.0
_THEME_IN_TASK = 3.0
_THEME_IN_IMPORTS = 2.0
_THEME_IN_PATH = 1.5
_HINT_IN_TASK = 1.2
_HINT_IN_PATH = 0.5
_THEME_IN_REPOSITORY = 0.3
_SHARES = {"needs": 1.0, "may_need": 0.5}


@dataclass(frozen=True)
class Signs:
    task: Task
    phrases: Mapping[str, float]
    """Those of the task's words and paths, with their weights."""
    themes: Mapping[str, float]
    """By the phrase of their name."""
    needs: Mapping[str, Sequence[float]]
    """By requirement, the weight of each theme that calls for it."""
    suffixes: frozenset[str]


@cache
def themes() -> dict[str, dict[str, list[str]]]:
    return {name: theme for file in bundled_folder("themes") for name, theme in file.items()}


def read_signs(task: Task) -> Signs:
    said = phrases_in(task.text)
    stems = (path.removesuffix(PurePosixPath(path).suffix) for path in task.paths[:MOST_PATHS_WEIGHED])
    named = phrases_in("\n".join(stems)) - said
    raised: dict[str, float] = defaultdict(float)
    for kind, cues, weight in (
        ("words", said, _THEME_IN_TASK),
        ("hints", said, _HINT_IN_TASK),
        ("words", named, _THEME_IN_PATH),
        ("hints", named, _HINT_IN_PATH),
        ("packages", task.imports, _THEME_IN_IMPORTS),
        ("packages", task.frameworks, _THEME_IN_REPOSITORY),
    ):
        for name, strength in _themes_of(kind, cues).items():
            raised[name] += weight * strength
    needs = defaultdict(list)
    for name, weight in raised.items():
        for id, share in ((id, share) for key, share in _SHARES.items() for id in themes()[name].get(key, ())):
            needs[id].append(weight * share)
    languages = bundled("vocabulary.yml")["languages"]
    return Signs(
        task=task,
        phrases=dict.fromkeys(named, _TOPIC_IN_PATH) | dict.fromkeys(said, _TOPIC_IN_TASK),
        themes={phrase(name): weight for name, weight in raised.items()},
        needs=dict(needs),
        suffixes=task.suffixes | {suffix for suffix, words in languages.items() if said & set(map(phrase, words))},
    )


def combined(weights: Iterable[float]) -> float:
    """Each counts for less than the one before, so that many weak signs do not outweigh one strong one."""
    return sum(weight / place for place, weight in enumerate(sorted(weights, reverse=True), 1))


def _themes_of(kind: str, cues: Iterable[str]) -> dict[str, float]:
    """A cue that several themes share says less about each."""
    index = _themes_by_cue(kind)
    found = defaultdict(list)
    for cue in sorted(index.keys() & cues):
        for name in index[cue]:
            found[name].append(len(index[cue]) ** -0.5 if kind == "hints" else 1.0)
    return {name: combined(strengths) for name, strengths in found.items()}


@cache
def _themes_by_cue(kind: str) -> dict[str, list[str]]:
    names = defaultdict(list)
    for name, theme in themes().items():
        for cue in dict.fromkeys(theme.get(kind, ()) if kind == "packages" else map(phrase, theme.get(kind, ()))):
            names[cue].append(name)
    return dict(names)
