"""Proposes rules from what a repository already asks for: in its tools' settings, its guides and its history."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import yaml

from prgate.engine.rule_trials import try_on_history
from prgate.engine.rulebook import policy_from_text, policy_in
from prgate.engine.suggest.guides import read_guides
from prgate.engine.suggest.habits import Habits
from prgate.engine.suggest.tools import from_tools
from prgate.model.errors import PrgateError
from prgate.model.policy import Policy
from prgate.model.trial import Suggestion, Suggestions
from prgate.system.git.state import open_state

_MOST_RULES = 100
_MOST_GUIDANCE = 25


def suggest(repo: Path, branch: str | None, last: int) -> Suggestions:
    with open_state(repo, branch) as state:
        tree = state.working or state.tip
        if tree is None or state.tip is None:
            raise PrgateError(f"{repo} has no commits to learn from")
        policy = policy_in(tree)
        tools = list(from_tools(tree))
        guides = read_guides(tree, policy)
        habits = Habits(policy)
    # Tools come first: their settings say more exactly what a sentence on the same subject means.
    stated = _merged((*tools, *guides.rules))[:_MOST_RULES]
    candidates = [rule for rule in _merged((*stated, *habits.candidates)) if not policy.requirement(rule.id)]
    trial_policy = _policy_of(candidates)
    requirements = [requirement for requirement in trial_policy.requirements if requirement.source]
    trials = try_on_history(repo, branch, last, trial_policy, requirements, habits.observe)
    kept = (habit for habit in habits.kept(trials) if not policy.requirement(habit.id))
    rules = _merged((*(rule for rule in stated if not policy.requirement(rule.id)), *kept))
    said = {requirement.rule for requirement in policy.requirements}
    guidance = [rule for rule in _merged(guides.guidance) if rule.record and rule.record["rule"] not in said]
    # One that names something is of more use to an agent than one that only exhorts.
    guidance.sort(key=lambda rule: "`" not in rule.origins[0].quote)
    return Suggestions(
        rules=tuple(rules),
        trials=trials,
        guidance=tuple(guidance[:_MOST_GUIDANCE]),
        guidance_left_out=len(guidance[_MOST_GUIDANCE:]),
        conflicts=tuple(guides.conflicts),
        bots=dict(habits.bots),
    )


def _merged(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """One for each id: the first, with the origins of all."""
    by_id: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        first = by_id.get(suggestion.id, suggestion)
        by_id[suggestion.id] = replace(first, origins=tuple(dict.fromkeys((*first.origins, *suggestion.origins))))
    return list(by_id.values())


def _policy_of(suggestions: list[Suggestion]) -> Policy:
    presets = [suggestion.id for suggestion in suggestions if suggestion.record is None]
    records = [{"id": suggestion.id, **suggestion.record} for suggestion in suggestions if suggestion.record]
    document = yaml.safe_dump({"extends": presets, "requirements": records})
    return policy_from_text(document, "the suggested policy")
