"""Suggested rules as a policy to copy from, and the trial of a draft rule."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from prgate.model.trial import ExampleRun, Origin, Suggestion, Suggestions, Trial
from prgate.model.wording import code, count, listing, shortened
from prgate.report.escaping import printable

_WIDTH = 118
_MOST_ORIGINS = 3
_MOST_STOPPED = 3
_OFTEN = 0.2


def render_suggestions(found: Suggestions) -> str:
    """Valid as a policy file."""
    if not (found.rules or found.guidance or found.conflicts or found.bots):
        return "# prgate found no rule that the policy lacks, in the tools' settings, the guides or the history.\n"
    lines = _comment("Nothing is adopted yet. Copy what you agree with into .prgate/policy.yml.")
    for conflict in found.conflicts:
        lines += ["", *_comment(f"Conflict. {_quoted(conflict.origin)}"), *_comment(conflict.advice)]
    lines += ["", "version: 1"]
    presets = [rule for rule in found.rules if rule.record is None]
    if presets:
        lines += ["", "extends:", *(line for rule in presets for line in _entry(rule, found.trials))]
    if len(presets) < len(found.rules) or found.guidance:
        lines += ["", "requirements:"]
        lines += [line for rule in found.rules if rule.record for line in _entry(rule, found.trials)]
    if found.guidance:
        more = f" {count(found.guidance_left_out, 'more sentence')} left out." if found.guidance_left_out else ""
        lines += _comment(f"Guidance: agents are told, and nothing checks it.{more}", "  ")
        lines += [line for rule in found.guidance for line in _entry(rule, {})]
    if found.bots:
        lines += ["", *_comment("A bot's pull request is taken for an agent's. List those that write no code:")]
        lines += [
            "# automation:",
            *(printable(f"#   - {bot}  # {count(n, 'commit')}") for bot, n in found.bots.items()),
        ]
    return "\n".join(lines).rstrip() + "\n"


def render_trial(id: str, examples: ExampleRun, trial: Trial) -> str:
    if examples.untried:
        lines = [f"Examples: not run, since {examples.untried}."]
    else:
        lines = [f"Examples: {fault.rstrip('.')}." for fault in examples.faults]
    lines = lines or ["Examples: the wrong one is caught, and the right one passes."]
    lines += _history(trial)
    lines.append(
        f"{code(id)} is not in force. Add it to .prgate/policy.yml in a pull request, for a person to approve."
    )
    return "\n".join(map(printable, lines)) + "\n"


def _entry(rule: Suggestion, trials: Mapping[str, Trial]) -> Iterator[str]:
    for origin in rule.origins[:_MOST_ORIGINS]:
        is_the_rule = rule.record and rule.record["rule"] == origin.quote
        yield from _comment(origin.place if is_the_rule else _quoted(origin), "  ")
    if rule.id in trials:
        yield from (line for sentence in _history(trials[rule.id]) for line in _comment(sentence, "  "))
    yield from _yaml(rule)
    yield ""


def _history(trial: Trial) -> list[str]:
    lines = []
    if trial.judged:
        advice = " That is many: consider `severity: warn`." if len(trial.stopped) > _OFTEN * trial.judged else ""
        lines.append(f"It would have stopped {len(trial.stopped)} of the last {count(trial.judged, 'merge')}.{advice}")
        for stopped in trial.stopped[:_MOST_STOPPED]:
            lines.append(f"  {stopped.sha[:7]} {shortened(stopped.title, 70)}")
    if trial.untried:
        lines.append(f"History cannot try its {listing(map(code, trial.untried))} check.")
    return lines


def _quoted(origin: Origin) -> str:
    return f"{origin.place}: {shortened(origin.quote, 200)}".rstrip(": ")


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(printable(text), _WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}#   ")


def _yaml(rule: Suggestion) -> Iterator[str]:
    """One line a field, and one a check."""
    import yaml

    def inline(value: Any) -> str:
        return str(yaml.safe_dump([value], sort_keys=False, default_flow_style=True, width=float("inf"))).strip()[1:-1]

    if rule.record is None:
        yield f"  - {rule.id}"
        return
    yield f"  - id: {inline(rule.id)}"
    yield from (f"    {key}: {inline(value)}" for key, value in rule.record.items() if key != "enforced_by")
    if checks := rule.record.get("enforced_by"):
        yield "    enforced_by:"
        yield from (f"      - {inline(check)}" for check in checks)
