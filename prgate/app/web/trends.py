"""Counts pull requests, never verdicts, so that one with many pushes weighs no more than another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from prgate.app.store.cards import Pull, Sighting
from prgate.engine.rulebook import policy_in
from prgate.model.verdict import State

PERIODS = 10


@dataclass
class TrendRow:
    pulls: list[Pull] = field(default_factory=list)
    """Newest first."""
    failed_first: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    """What became of the findings."""
    requirements: Counter[str] = field(default_factory=Counter)
    by_period: list[int] = field(default_factory=lambda: [0] * PERIODS)

    def add(self, pull: Pull, period: int, sightings: Sequence[Sighting]) -> None:
        self.pulls.append(pull)
        self.failed_first += pull.card.first_state is State.FAIL
        self.outcomes.update(seen.fate for seen in sightings)
        self.requirements.update(sorted({seen.requirement for seen in sightings}))
        self.by_period[period] += 1


def _rows() -> dict[str, TrendRow]:
    return defaultdict(TrendRow)


@dataclass
class WriterGroup:
    """The pull requests of agents, of one agent, or of people."""

    total: TrendRow = field(default_factory=TrendRow)
    requirements: dict[str, TrendRow] = field(default_factory=_rows)
    models: dict[str, TrendRow] = field(default_factory=_rows)

    def add(self, pull: Pull, period: int, sightings: Sequence[Sighting]) -> None:
        self.total.add(pull, period, sightings)
        self.models[", ".join(pull.card.agent.models)].add(pull, period, sightings)
        for id in {seen.requirement for seen in sightings}:
            self.requirements[id].add(pull, period, [seen for seen in sightings if seen.requirement == id])

    @property
    def by_requirement(self) -> list[tuple[str, TrendRow]]:
        return _largest_first(self.requirements)

    @property
    def by_model(self) -> list[tuple[str, TrendRow]]:
        """Empty where no model is named."""
        return _largest_first(self.models) if any(self.models) else []


@dataclass(frozen=True)
class Trends:
    agents: WriterGroup
    people: WriterGroup
    by_agent: Sequence[tuple[str, WriterGroup]]
    """A pull request by two agents counts for both."""
    rules: Mapping[str, str]
    """What each requirement says."""


def trends_of(pulls: Iterable[Pull], writable: Collection[int], since: float, until: float) -> Trends:
    agents, people = WriterGroup(), WriterGroup()
    by_agent: dict[str, WriterGroup] = defaultdict(WriterGroup)
    rules: dict[str, str] = {}
    # One that has only ever met an error would count as a person's, and as clean.
    judged = (pull for pull in pulls if pull.card.first_state is not State.ERROR)
    for pull in sorted(judged, key=lambda pull: (-pull.opened_at, -pull.number)):
        period = min(int((pull.opened_at - since) / (until - since) * PERIODS), PERIODS - 1)
        sightings = pull.card.sightings.values()
        shown = [seen for seen in sightings if not seen.is_withheld or pull.repository_id in writable]
        writers = (
            [agents, *(by_agent[name] for name in pull.card.agent.agents)] if pull.card.agent.detected else [people]
        )
        for group in writers:
            group.add(pull, period, shown)
        rules = {**pull.card.rules, **rules}
    # The first release kept no rule's text, but most are the bundled ones.
    bundled = {requirement.id: requirement.rule for requirement in policy_in(None).requirements}
    ranked = sorted(by_agent.items(), key=lambda pair: (-len(pair[1].total.pulls), pair[0]))
    return Trends(agents, people, ranked, bundled | rules)


def _largest_first(rows: Mapping[str, TrendRow]) -> list[tuple[str, TrendRow]]:
    return sorted(rows.items(), key=lambda pair: (-len(pair[1].pulls), pair[0]))
