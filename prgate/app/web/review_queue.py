"""Sorts open pull requests by whose turn it is."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from prgate.app.store.cards import Card, Pull
from prgate.app.store.checks import CheckKey, TrackedCheck
from prgate.github.sign_in import RepositoryAccess
from prgate.model.finding import Severity
from prgate.model.verdict import NextStep, State
from prgate.model.wording import at, count

LARGE_LINES = 400

_TITLES = ("Ready for you", "Waiting on others", "Waiting on the author", "Needs a fix", "Passed", "Drafts")


@dataclass(frozen=True)
class Risk:
    level: str
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Item:
    repository: RepositoryAccess
    pull: Pull
    state: str
    """The verdict, or "checking" while a newer one is due."""
    problem: str | None
    risk: Risk
    overlaps: Sequence[tuple[int, Sequence[str]]]
    """Other open pull requests, with the files that they share with this one."""

    @property
    def steps(self) -> tuple[NextStep, ...]:
        """Nobody is asked to review a draft."""
        card = self.pull.card
        if not card.is_draft:
            return card.steps
        author = at(card.author)
        applying = (step for step in card.steps if step.who in (author, "CI", "A maintainer"))
        return (*applying, NextStep(author, "Mark it ready for review."))


def items_of(repository: RepositoryAccess, pulls: Sequence[Pull], checks: Iterable[TrackedCheck]) -> list[Item]:
    by_key = {check.key: check for check in checks}
    touching = defaultdict(list)
    for pull in pulls:
        for path in _open_paths(pull):
            touching[path].append(pull.number)
    return [_item(repository, pull, by_key.get(CheckKey(repository.id, pull.number)), touching) for pull in pulls]


def _open_paths(pull: Pull) -> Sequence[str]:
    return pull.card.paths if pull.is_open else ()


def _item(
    repository: RepositoryAccess, pull: Pull, check: TrackedCheck | None, touching: Mapping[str, list[int]]
) -> Item:
    shared = defaultdict(list)
    for path in _open_paths(pull):
        for number in touching[path]:
            shared[number].append(path)
    shared.pop(pull.number, None)
    problem = check.problem if check else None
    state = "checking" if check and not check.is_current else pull.card.state.value
    overlaps = sorted(shared.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    return Item(repository, pull, "error" if problem else state, problem, risk_of(pull.card), overlaps)


def risk_of(card: Card) -> Risk:
    """A rule of thumb for where to look first. No verdict depends on it."""
    standing = [seen for seen in card.sightings.values() if seen.fate != "fixed"]
    found = Counter(seen.severity for seen in standing if seen.fate == "open")
    waived = sum(seen.fate == "waived" for seen in standing)
    lines = card.size.added + card.size.removed if card.size else 0
    severe = {
        count(found[Severity.BLOCK], "blocking finding"): found[Severity.BLOCK],
        f"{count(found[Severity.REVIEW], 'finding')} to review": found[Severity.REVIEW],
    }
    mild = {
        count(waived, "waiver"): waived,
        count(found[Severity.WARN], "warning"): found[Severity.WARN],
        f"{count(card.unexamined, 'file')} not examined": card.unexamined,
        f"over {LARGE_LINES} lines": lines > LARGE_LINES,
    }
    reasons = tuple(reason for reason, holds in itertools.chain(severe.items(), mild.items()) if holds)
    if card.state is State.ERROR:
        return Risk("unknown", reasons)
    if any(severe.values()):
        return Risk("high", reasons)
    return Risk("medium" if reasons else "low", reasons)


def sections(items: Iterable[Item], login: str) -> dict[str, list[Item]]:
    """By title, with the longest wait first."""
    sorted_into: dict[str, list[Item]] = {title: [] for title in _TITLES}
    for item in sorted(items, key=lambda item: item.pull.card.since):
        sorted_into[_section(item, login.lower())].append(item)
    return sorted_into


def _section(item: Item, login: str) -> str:
    ready, waiting, with_author, broken, passed, drafts = _TITLES
    card = item.pull.card
    if card.is_draft:
        return drafts
    if item.state in ("fail", "error"):
        return broken
    if item.state == "pass":
        return passed
    can_approve = card.wants_any_reviewer and item.repository.can_write and login not in card.cannot_approve
    # Until CI has answered, a reviewer could be reading a change that is about to fail.
    awaits_ci = any(step.who == "CI" for step in card.steps)
    if item.state == "pending" and (login in card.called_on or (can_approve and not awaits_ci)):
        return ready
    return with_author if card.awaits_author and item.state == "pending" else waiting
