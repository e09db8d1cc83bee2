"""Rules that history nearly always keeps, and the bots that it shows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from prgate.engine.suggest.records import known
from prgate.model.change import Change
from prgate.model.policy import Policy
from prgate.model.trial import Origin, Suggestion, Trial
from prgate.policy.globs import matches
from prgate.pull.people.accounts import Accounts

_FEWEST_OCCASIONS = 10
_LEAST_SHARE_KEPT = 0.9


class Habits:
    """Each candidate is tried on history. It is a habit if it often had occasion to object, and seldom did."""

    def __init__(self, policy: Policy) -> None:
        self.candidates = [Suggestion(habit["id"], (), habit.get("record")) for habit in known("habits")]
        self.bots: Counter[str] = Counter()
        self._accounts = Accounts(policy, None)
        self._occasions: Counter[str] = Counter()

    def observe(self, change: Change) -> None:
        self._occasions.update(habit["id"] for habit in known("habits") if _is_occasion(habit, change))
        for author in (commit.author for commit in change.commits if commit.author.name.endswith("[bot]")):
            is_agent = self._accounts.agent_with_identity(author, is_author=True)
            if not is_agent and not self._accounts.is_automation(author.name.lower()):
                self.bots[author.name] += 1

    def kept(self, trials: Mapping[str, Trial]) -> Iterator[Suggestion]:
        for candidate in (candidate for candidate in self.candidates if candidate.id in trials):
            occasions = self._occasions[candidate.id]
            kept = occasions - len(trials[candidate.id].stopped)
            if occasions >= _FEWEST_OCCASIONS and kept >= _LEAST_SHARE_KEPT * occasions:
                origin = Origin("history", f"kept by {kept} of the {occasions} merges that it bears on")
                yield replace(candidate, origins=(origin,))


def _is_occasion(habit: Mapping[str, Any], change: Change) -> bool:
    files = (file for file in change.written if file.status == "added" or not habit.get("only_new"))
    return any(matches(file.path, habit.get("bears_on", ["**"])) for file in files)
