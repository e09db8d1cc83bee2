"""What the base branch's policy forbids an agent to do, before there is a diff to show it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from prgate.engine.gate import judge
from prgate.engine.inspect import Options
from prgate.engine.rulebook import policy_for, policy_in
from prgate.model.change import Entry, FileChange
from prgate.model.finding import Finding, Severity
from prgate.system.git.change import open_change
from prgate.system.git.state import open_state


def guards(folder: Path, base: str | None) -> tuple[dict[str, str], list[list[str]]]:
    """The forbidden commands with their reasons, and each list of paths that might block."""
    with open_state(folder, base) as state:
        policy = policy_in(state.tip)
    if policy.mode == "observe":
        return {}, []
    commands = policy.settings["forbidden_commands"].items()
    blocking = {requirement.id for requirement in policy.in_force if policy.severity_of(requirement) is Severity.BLOCK}
    rules = [enforcement.options for enforcement in policy.enforcements("paths") if enforcement.requirement in blocking]
    return (
        {command: "" if why is True else why for command, why in commands if why},
        [list(options[name]) for options in rules for name in ("forbid", "forbid_new") if name in options],
    )


def blocked_edits(folder: Path, base: str | None, paths: Sequence[str]) -> Sequence[Finding]:
    """What the gate would block if these paths were written."""
    with open_change(folder, base) as change:
        # An agent that has already touched a file must be free to put it back.
        untouched = (path for path in paths if path not in change.paths)
        files = tuple(FileChange(change.base_tree.entry(path), Entry(path, "100644", "")) for path in untouched)
        verdict = judge(replace(change, files=files), policy_for(change), Options(only=["paths"], cache=False))
    return verdict.open_findings(Severity.BLOCK)
