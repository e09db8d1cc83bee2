"""A pull request in brief, as the review queue and the trends need it, and its diff for as long as it is open."""

import itertools
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from prgate.app.store.database import Database
from prgate.github.case import JudgedPull
from prgate.model.excerpt import Excerpt
from prgate.model.finding import Severity, Status
from prgate.model.verdict import Authorship, NextStep, Size, State, Verdict
from prgate.report.summary import is_about_security
from prgate.system.records import from_json, to_json

_MOST_PATHS = 1000
_MOST_SIGHTINGS = 1000
_OF_PULL = "repository_id = :id AND number = :number"


@dataclass(frozen=True)
class Sighting:
    """A finding that the pull request has, or once had."""

    requirement: str
    severity: Severity
    fate: str
    """"open", "fixed", "waived" or "approved"."""
    is_withheld: bool = False


@dataclass(frozen=True)
class Card:
    """This is stored, so a field that is added needs a default."""

    title: str
    author: str
    head: str
    state: State
    first_state: State
    since: float
    """When the wait for the next steps began."""
    is_draft: bool = False
    observing: bool = False
    problem: str | None = None
    """Why there is no verdict."""
    steps: tuple[NextStep, ...] = ()
    called_on: tuple[str, ...] = ()
    """The people whom a step names, in person or as members of a team."""
    wants_any_reviewer: bool = False
    cannot_approve: tuple[str, ...] = ()
    size: Size | None = None
    unexamined: int = 0
    paths: tuple[str, ...] = ()
    agent: Authorship = field(default_factory=Authorship)
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)
    """What the requirements of its sightings say."""
    awaits_author: bool = False
    """A reviewer has requested changes."""


@dataclass(frozen=True)
class Pull:
    repository_id: int
    number: int
    opened_at: float
    is_open: bool
    card: Card


class Cards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, repository_id: int, number: int) -> Pull | None:
        return next(iter(self._where([repository_id], "number = :number", number=number)), None)

    def open(self, repository_ids: list[int]) -> list[Pull]:
        return self._where(repository_ids, "is_open")

    def opened_since(self, repository_ids: list[int], since: float) -> list[Pull]:
        return self._where(repository_ids, "opened_at >= :since", since=since)

    def update(self, repository_id: int, judgement: JudgedPull) -> None:
        number, opened_at = judgement.conversation.number, judgement.conversation.opened_at.timestamp()
        earlier = self.get(repository_id, number)
        card = to_json(_card(judgement, earlier.card if earlier else None))
        sql = """INSERT INTO pulls (repository_id, number, opened_at, is_open, card)
                 VALUES (:id, :number, :at, TRUE, :card)
                 ON CONFLICT (repository_id, number) DO UPDATE SET is_open = TRUE, card = :card"""
        self._database.change(sql, id=repository_id, number=number, at=opened_at, card=card)
        if verdict := judgement.verdict:
            sql = """INSERT INTO diffs (repository_id, number, head, diff) VALUES (:id, :number, :head, :diff)
                     ON CONFLICT (repository_id, number) DO UPDATE SET head = :head, diff = :diff"""
            self._database.change(sql, id=repository_id, number=number, head=verdict.head, diff=to_json(verdict.diff))

    def diff(self, repository_id: int, number: int, head: str) -> tuple[Excerpt, ...]:
        sql = f"SELECT diff FROM diffs WHERE {_OF_PULL} AND head = :head"
        rows = self._database.rows(sql, id=repository_id, number=number, head=head)
        return from_json(rows[0].diff, tuple[Excerpt, ...], "a stored diff") if rows else ()

    def close(self, repository_id: int, number: int) -> None:
        self._database.change(f"DELETE FROM diffs WHERE {_OF_PULL}", id=repository_id, number=number)
        self._database.change(f"UPDATE pulls SET is_open = FALSE WHERE {_OF_PULL}", id=repository_id, number=number)

    def _where(self, ids: list[int], condition: str, **values: Any) -> list[Pull]:
        if not ids:
            return []
        sql = f"SELECT * FROM pulls WHERE repository_id IN :ids AND {condition}"
        return [
            Pull(row.repository_id, row.number, row.opened_at, bool(row.is_open), from_json(row.card, Card, "a card"))
            for row in self._database.rows(sql, ids=ids, **values)
        ]


def _card(judgement: JudgedPull, earlier: Card | None) -> Card:
    conversation, state = judgement.conversation, judgement.state
    # An error says nothing of the change, so the first verdict is the first that is not one.
    first = earlier.first_state if earlier and earlier.first_state is not State.ERROR else state
    card = Card(judgement.title, conversation.pull.author, conversation.head, state, first, time.time())
    card = replace(card, is_draft=conversation.is_draft, observing=judgement.observing, problem=judgement.problem)
    if earlier:
        card = replace(card, agent=earlier.agent, sightings=earlier.sightings, rules=earlier.rules)
    if judgement.verdict:
        card = _with_verdict(card, judgement, judgement.verdict)
    return replace(card, since=earlier.since) if earlier and _is_the_same_wait(earlier, card) else card


def _is_the_same_wait(earlier: Card, card: Card) -> bool:
    """One person's doing their part does not shorten the wait for another."""
    is_unchanged = (earlier.head, earlier.state, earlier.is_draft) == (card.head, card.state, card.is_draft)
    return is_unchanged and {step.who for step in card.steps} <= {step.who for step in earlier.steps}


def _with_verdict(card: Card, judgement: JudgedPull, verdict: Verdict) -> Card:
    signatures = verdict.signatures
    cannot_approve = {*signatures.disqualified, *signatures.approvers}
    named = {step.who[1:].lower() for step in verdict.next_steps if re.fullmatch(r"@[\w-]+", step.who)}
    teams = {name.lower(): members for name, members in judgement.snapshot.teams.items()}
    owners = (owner.removeprefix("@").lower() for owner in signatures.code_owners)
    code_owners = {login.lower() for owner in owners for login in teams.get(owner, (owner,))}
    sightings = dict(_sightings(verdict, judgement.withheld))
    # A check that did not finish has not shown that anything was fixed.
    is_complete = all(outcome.result.status not in (Status.ERROR, Status.NOT_RUN) for outcome in verdict.outcomes)
    for id, seen in card.sightings.items():
        sightings.setdefault(id, replace(seen, fate="fixed") if is_complete else seen)
    awaits_author = bool(signatures.changes_requested_by)
    wants_reviewer = any(step.who == "An independent reviewer" for step in verdict.next_steps)
    return replace(
        card,
        steps=verdict.next_steps,
        called_on=tuple(sorted(named if awaits_author else named | (code_owners - cannot_approve))),
        wants_any_reviewer=wants_reviewer and not code_owners,
        cannot_approve=tuple(sorted(cannot_approve)),
        size=verdict.size,
        unexamined=len({file.path for outcome in verdict.outcomes for file in outcome.result.unexamined}),
        paths=judgement.paths[:_MOST_PATHS],
        agent=replace(verdict.agent, models=verdict.agent.models or card.agent.models),
        sightings=dict(itertools.islice(sightings.items(), _MOST_SIGHTINGS)),
        rules={**card.rules, **{id: requirement.rule for id, requirement in verdict.requirements.items()}},
        awaits_author=awaits_author,
    )


def _sightings(verdict: Verdict, withheld: bool) -> Iterator[tuple[str, Sighting]]:
    """Without the findings that only say who is awaited."""
    for finding in verdict.findings:
        if not finding.waiting_for:
            fate = finding.settled.how if finding.settled else "open"
            is_withheld = withheld and is_about_security(finding)
            yield finding.id, Sighting(finding.requirement, finding.severity, fate, is_withheld)
