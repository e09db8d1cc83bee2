"""A briefing as an agent reads it: short enough to be followed, and complete without a second call."""

from collections.abc import Iterator, Sequence

from prgate.model.briefing import Briefing
from prgate.model.finding import Severity
from prgate.model.policy import Policy, Requirement
from prgate.model.wording import code, listing, shortened
from prgate.policy.tokens import tokens
from prgate.report.escaping import printable
from prgate.system.data import bundled

MOST_RULES = 25
MOST_TOKENS = 1500

_LONGEST_RULE = 600
_LONGEST_FACT = 400
_MOST_NAMED = 12
# The best matches get what must keep working before lesser ones get a line at all.
_TOLD_IN_FULL = 5
_ALWAYS_NEEDED = {
    "rationale": "`## Why` (name the issue, path or symbol)",
    "evidence": "`## Evidence` (what you ran and saw, beyond passing tests)",
    "owner": "`Owner: @login` (a human)",
}
_GUARDED = {"gate-config": "`.prgate/`, CODEOWNERS, workflows", "agent-config": "agents' instructions and settings"}


def render(briefing: Briefing) -> str:
    ranked = briefing.ranked
    facts = [printable(shortened(fact, _LONGEST_FACT)) for fact in _facts(briefing)]
    brief = [_line(requirement, briefing) for requirement in ranked[:MOST_RULES]]
    full = [_with_keep_working(line, requirement) for line, requirement in zip(brief, ranked, strict=False)]
    # No line of the repository's own gives way to advice on another.
    own = sum(bool(requirement.source) for requirement in ranked)
    lines = brief[:1]

    def text(lines: Sequence[str]) -> str:
        return _laid_out(briefing, lines, facts)

    for index in range(len(brief)):
        longer = [*lines[:index], full[index] if own <= index < own + _TOLD_IN_FULL else brief[index]]
        if tokens(text(longer)) > MOST_TOKENS:
            break
        lines = longer
    for index in range(len(lines)):
        longer = [*lines[:index], full[index], *lines[index + 1 :]]
        lines = longer if tokens(text(longer)) <= MOST_TOKENS else lines
    return text(lines)


def _laid_out(briefing: Briefing, lines: Sequence[str], facts: Sequence[str]) -> str:
    omissions = {"Left out for space": briefing.ranked[len(lines) :], "For other paths": briefing.elsewhere}
    named = [
        f"{title} (see explain_requirement): {listing((shortened(rule.id, 60) for rule in left), most=_MOST_NAMED)}."
        for title, left in omissions.items()
        if left
    ]
    heading = f"Rules for this task, the most pressing first (rulebook {briefing.policy.digest}):"
    return "\n".join([heading, *lines, *named, "", *facts]) + "\n"


def _line(requirement: Requirement, briefing: Briefing) -> str:
    force: str = briefing.policy.severity_of(requirement) if requirement.enforced_by else "guidance"
    if requirement in briefing.proposed:
        force = "proposed"
    return f"- {requirement.id} [{force}]: {_one_line(requirement.rule)}"


def _with_keep_working(line: str, requirement: Requirement) -> str:
    return f"{line} Keep: {_one_line(requirement.keep_working)}" if requirement.keep_working else line


def _one_line(text: str) -> str:
    return printable(shortened(" ".join(text.split()), _LONGEST_RULE))


def _facts(briefing: Briefing) -> Iterator[str]:
    policy = briefing.policy
    yield f"Test command: {listing(map(code, briefing.test_commands), most=3) or 'not known'}."
    runs = (enforcement.options["run"] for enforcement in policy.enforcements("command"))
    if linters := [code(run) for run in runs if run]:
        yield f"Must also pass: {listing(linters)}."
    yield f"Code owners: {listing(briefing.owners, most=8) or 'none named'}."
    if forbidden := _protected(policy, Severity.BLOCK, "forbid"):
        yield f"Protected, do not touch: {listing(forbidden, most=12)}."
    if closed := _protected(policy, Severity.BLOCK, "forbid_new"):
        yield f"Add no file at: {listing(closed, most=12)}."
    guarded = [what for check, what in _GUARDED.items() if policy.enforcements(check)]
    if guarded := [*guarded, *_protected(policy, Severity.REVIEW, "forbid")]:
        yield f"Changed only with a human's approval: {', '.join(guarded)}."
    if commands := [command for command, why in policy.settings["forbidden_commands"].items() if why]:
        yield f"Never run: {_forbidden_commands(commands)}."
    if needs := list(dict.fromkeys(_description_needs(policy))):
        yield f"The description needs: {'; '.join(needs)}."
    yield from briefing.notes
    yield "If a fact that you need is missing, stop and ask; never invent it. Call check_change when you have edited."


def _protected(policy: Policy, severity: Severity, option: str) -> list[str]:
    ids = {requirement.id for requirement in policy.in_force if policy.severity_of(requirement) is severity}
    enforced = (enforcement for enforcement in policy.enforcements("paths") if enforcement.requirement in ids)
    globs = (glob for enforcement in enforced for glob in enforcement.options.get(option, ()))
    return list(dict.fromkeys(map(code, globs)))


def _forbidden_commands(commands: list[str]) -> str:
    """The bundled ones are spellings of one thing, and the first stands for them all."""
    usual = [command for command in commands if command in bundled("defaults/governance.yml")["forbidden_commands"]]
    return listing(map(code, [*(command for command in commands if command not in usual), *usual[:1]]), most=8)


def _description_needs(policy: Policy) -> Iterator[str]:
    yield from (need for check, need in _ALWAYS_NEEDED.items() if policy.enforcements(check))
    for options in (enforcement.options for enforcement in policy.enforcements("description")):
        yield from (code(f"## {name}") for name in options.get("sections", ()))
        if boxes := options.get("checkboxes"):
            yield f"{boxes.get('need', 'all')} of the boxes under {code(boxes['section'])} ticked"
        if options.get("linked_issue"):
            yield "a linked issue"
        if "title" in options:
            yield f"a title that matches {code(options['title'])}"
