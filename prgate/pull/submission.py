"""What a review check examines: the change with its description, its people and the findings so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from prgate.model.change import Change
from prgate.model.facts.outline import Outline
from prgate.model.facts.tests import NewTests, OldTests, TestStates
from prgate.model.finding import Finding, Result, not_applicable, not_requested
from prgate.model.policy import Enforcement, Policy
from prgate.model.pull import PullRequest
from prgate.model.verdict import Authorship
from prgate.pull.people.accounts import Accounts
from prgate.pull.people.approvals import Approvals, approvals
from prgate.pull.people.authorship import authorship
from prgate.pull.people.commands import Command, commands
from prgate.pull.people.ownership import Ownership, ownership
from prgate.pull.people.reviews import Reviews
from prgate.system.facts import facts_in

# Most runs have no description, so its readers are imported where they are first used.
if TYPE_CHECKING:
    from prgate.pull.description.commands import QuotedCommand
    from prgate.pull.description.footprint import Footprint
    from prgate.pull.description.mentions import DescribedNames
    from prgate.pull.description.names import ProjectNames
    from prgate.pull.description.paragraphs import Paragraph
    from prgate.pull.description.sections import Description

NO_DESCRIPTION = not_requested("no description was given")
NO_PULL_REQUEST = not_requested("still to come on the pull request")

_SHORTEST_TELLING_NAME = 4


@dataclass(frozen=True)
class Submission:
    """Everything here derives from commits and the snapshot, which never change, so deciding stays pure."""

    policy: Policy
    change: Change
    pull: PullRequest | None
    draft: str | None
    """A description given by itself, which is judged whoever wrote the change."""
    outline: Outline = field(default_factory=Outline)
    """Empty where the inspection drew none."""

    @property
    def body(self) -> str | None:
        return self.draft if self.draft is not None or not self.pull else self.pull.body or ""

    @cached_property
    def description(self) -> "Description":
        return self._read(self.body or "")

    @cached_property
    def paragraphs(self) -> list["Paragraph"]:
        from prgate.pull.description.paragraphs import paragraphs

        return list(paragraphs(self.description))

    @cached_property
    def reason(self) -> str:
        if not self.body:
            return ""
        from prgate.pull.description.reasons import reason

        return reason(self.paragraphs)

    @cached_property
    def commands_quoted(self) -> list["QuotedCommand"]:
        from prgate.pull.description.commands import quoted_commands

        return quoted_commands(self.paragraphs)

    @cached_property
    def trials(self) -> list["Paragraph"]:
        from prgate.pull.description.trials import trials

        return list(trials(self.paragraphs, self.commands_quoted))

    @cached_property
    def commands_tried(self) -> list["QuotedCommand"]:
        """Those that are said to have been run, and are no mere instructions."""
        places = {trial.text for trial in self.trials}
        return [command for command in self.commands_quoted if command.place.text in places]

    @cached_property
    def mentions(self) -> "DescribedNames":
        from prgate.pull.description.mentions import DescribedNames
        from prgate.pull.description.paragraphs import Paragraph

        return DescribedNames([Paragraph(self.pull.title if self.pull else ""), *self.paragraphs])

    @cached_property
    def project(self) -> "ProjectNames":
        from prgate.pull.description.names import ProjectNames

        defined = (name.rpartition(".")[2] for names in self.outline.defined.values() for name in names)
        return ProjectNames(self.change, [name for name in defined if len(name) >= _SHORTEST_TELLING_NAME])

    @cached_property
    def footprint(self) -> "Footprint":
        from prgate.pull.description.footprint import Footprint

        return Footprint(self.change)

    @cached_property
    def accounts(self) -> Accounts:
        return Accounts(self.policy, self.pull)

    @cached_property
    def agent(self) -> Authorship:
        branch = None if self.pull else self.change.branch
        return authorship(self.policy, self.change.commits, self.pull, self.body or "", branch)

    @property
    def is_accountable(self) -> bool:
        return self.agent.detected or self.policy.accountability == "everyone"

    @property
    def exemption(self) -> Result | None:
        """Why no rationale, evidence or owner is asked for."""
        if self.body is None:
            return NO_DESCRIPTION
        if self.draft is None and not self.is_accountable:
            return not_applicable("no sign that an agent wrote this change")
        return None

    @cached_property
    def commands(self) -> list[Command]:
        return commands(self.pull) if self.pull else []

    @cached_property
    def ownership(self) -> Ownership:
        if self.body is None:
            return Ownership()
        return ownership(self.description, self.pull, self.accounts, self.commands, self.policy.solo)

    @cached_property
    def approvals(self) -> Approvals | None:
        if not self.pull:
            return None
        positions = Reviews(self.change, self.pull, self.accounts, self.commands, self._read).positions()
        people = (self.accounts, self.ownership, self.agent.requesters, positions)
        return approvals(self.policy, self.change, self.pull, *people)

    def _read(self, markdown: str) -> "Description":
        from prgate.pull.description.reading import as_the_author_wrote

        return as_the_author_wrote(markdown, self.policy, self.change.tip_tree)


@dataclass(frozen=True)
class ReviewContext:
    """The input of one review check."""

    submission: Submission
    enforcements: tuple[Enforcement, ...]
    results: Mapping[str, Result]
    """What the checks before it observed. `facts_in` reads their facts."""
    findings: tuple[Finding, ...]
    """The findings judged so far."""

    @cached_property
    def test_states(self) -> TestStates:
        old = facts_in(self.results, OldTests) or OldTests()
        new = facts_in(self.results, NewTests) or NewTests()
        return {**old.tests, **new.tests}
