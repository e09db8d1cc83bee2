"""Counts pull requests, never verdicts, so that one with many pushes weighs no more than another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from prgate.app.store.cards import Pull, Sighting
from prgate.model.verdict import State

PERIODS = 10


@dataclass
class Row:
    pulls: int = 0
    failed_first: int = 0
    fates: Counter[str] = field(default_factory=Counter)
    requirements: Counter[str] = field(default_factory=Counter)
    by_period: list[int] = field(default_factory=lambda: [0] * PERIODS)

    def add(self, pull: Pull, period: int, sightings: Sequence[Sighting]) -> None:
        self.pulls += 1
        self.failed_first += pull.card.first_state is State.FAIL
        self.fates.update(seen.fate for seen in sightings)
        self.requirements.update(sorted({seen.requirement for seen in sightings}))
        self.by_period[period] += 1


@dataclass(frozen=True)
class Trends:
    everything: Row
    by_requirement: Sequence[tuple[str, Row]]
    by_writer: Sequence[tuple[tuple[str, str], Row]]
    """By agent and model; both are empty where no agent left a mark."""


def trends_of(pulls: Iterable[Pull], writable: Collection[int], since: float, until: float) -> Trends:
    everything = Row()
    by_requirement: dict[str, Row] = defaultdict(Row)
    by_writer: dict[tuple[str, str], Row] = defaultdict(Row)
    # One that has only ever met an error would count as a person's, and as clean.
    for pull in (pull for pull in pulls if pull.card.first_state is not State.ERROR):
        period = min(int((pull.opened_at - since) / (until - since) * PERIODS), PERIODS - 1)
        shown = [
            seen for seen in pull.card.sightings.values() if not seen.is_withheld or pull.repository_id in writable
        ]
        everything.add(pull, period, shown)
        by_writer[", ".join(pull.card.agent.agents), ", ".join(pull.card.agent.models)].add(pull, period, shown)
        for requirement in {seen.requirement for seen in shown}:
            by_requirement[requirement].add(pull, period, [seen for seen in shown if seen.requirement == requirement])
    return Trends(
        everything,
        sorted(by_requirement.items(), key=lambda pair: (-pair[1].pulls, pair[0])),
        sorted(by_writer.items(), key=lambda pair: (-pair[1].pulls, pair[0])),
    )
