"""The counts that every form of a replay's report shows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from prgate.model.replay import Replay, Replayed, Ruling
from prgate.model.wording import count, listing

NO_AGENT = "No agent mark"
NO_MODEL = "Model not named"

_NEEDS = {
    "rationale": "a reason",
    "evidence": "evidence",
    "owner": "a human owner",
    "approval": "an independent approval",
}


@dataclass(frozen=True)
class ReplayTally:
    name: str
    rulings: dict[Ruling, int]
    """How many changes had each."""
    reverted: int

    @property
    def changes(self) -> int:
        return sum(self.rulings.values())


def _tallies(replay: Replay, groups: Callable[[Replayed], Iterable[tuple[str, Ruling]]]) -> list[ReplayTally]:
    rulings: dict[str, Counter[Ruling]] = {}
    reverted: Counter[str] = Counter()
    for change in replay.changes:
        for name, ruling in groups(change):
            rulings.setdefault(name, Counter())[ruling] += 1
            reverted[name] += bool(change.reverted_by)
    return [
        ReplayTally(name, {kind: counts[kind] for kind in Ruling}, reverted[name]) for name, counts in rulings.items()
    ]


def overall(replay: Replay) -> ReplayTally:
    return _tallies(replay, lambda change: [("All", change.ruling)])[0]


def by_requirement(replay: Replay) -> list[ReplayTally]:
    tallies = _tallies(replay, lambda change: [(id, Ruling(level)) for id, level in change.requirements.items()])
    return sorted(tallies, key=lambda tally: ([-number for number in tally.rulings.values()], tally.name))


def by_agent(replay: Replay) -> list[ReplayTally]:
    tallies = _tallies(replay, lambda change: [(name, change.ruling) for name in change.agents or [NO_AGENT]])
    return sorted(tallies, key=lambda tally: (tally.name == NO_AGENT, -tally.changes, tally.name))


def by_model(replay: Replay) -> list[ReplayTally]:
    """Of agents' changes. Empty where none names its model."""

    def models(change: Replayed) -> list[tuple[str, Ruling]]:
        return [(name, change.ruling) for name in change.models or [NO_MODEL] if change.agents]

    tallies = _tallies(replay, models) if any(change.models for change in replay.changes) else []
    return sorted(tallies, key=lambda tally: (tally.name == NO_MODEL, -tally.changes, tally.name))


def headline(replay: Replay) -> str:
    total = overall(replay)
    blocked, reviewed, failed = (total.rulings[ruling] for ruling in (Ruling.BLOCK, Ruling.REVIEW, Ruling.ERROR))
    parts = [
        f"{blocked:,} ({blocked / total.changes:.0%}) would have been blocked",
        f"{reviewed:,} more held for review" if blocked else f"{reviewed:,} held for review",
        *([f"{failed:,} could not be fully checked"] if failed else []),
    ]
    return f"Of {count(total.changes, 'change')}, {listing(parts)}"


def notes(replay: Replay) -> Iterator[str]:
    if reverted := [change for change in replay.changes if change.reverted_by]:
        caught = sum(change.ruling in (Ruling.BLOCK, Ruling.REVIEW) for change in reverted)
        yield f"Later reverted: {count(len(reverted), 'change')}, of which the gate stops or holds {caught:,}."
    if partly := sum(bool(change.unexamined) for change in replay.changes):
        yield f"Some check could not examine a file in {count(partly, 'change')}."
    if needs := [need for check, need in _NEEDS.items() if check in replay.not_replayed]:
        yield _also_needed(replay, needs)
    if replay.not_replayed:
        yield f"Not replayed: {', '.join(replay.not_replayed)}."
    if replay.is_cut_short:
        yield "This clone is shallow: `git fetch --unshallow` brings the earlier changes."


def _also_needed(replay: Replay, needs: list[str]) -> str:
    if replay.is_everyone_accountable:
        return f"Every pull request will also need {listing(needs)}, which git does not record."
    marked = sum(bool(change.agents) for change in replay.changes)
    return f"An agent's pull request ({marked:,} of these) will also need {listing(needs)}, which git does not record."
