"""What the base branch's policy forbids an agent to do, before there is a diff to show it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from prgate.analysis.submission import Submission
from prgate.engine.judging import judged
from prgate.engine.rulebook import policy_for, policy_in
from prgate.engine.settling import waived
from prgate.model.finding import Finding, Outcome, Result, Severity, Stage
from prgate.policy.globs import matches
from prgate.system.git.change import open_change
from prgate.system.git.workspace import open_workspace


def guards(folder: Path, base: str | None) -> tuple[dict[str, str], list[list[str]]]:
    """The forbidden commands with their reasons, and each list of forbidden paths."""
    with open_workspace(folder, base) as workspace:
        policy = policy_in(workspace.tip)
    if policy.mode == "observe":
        return {}, []
    commands = {command: why for command, why in policy.settings["forbidden_commands"].items() if why}
    reasons = {command: "" if why is True else why for command, why in commands.items()}
    return reasons, [list(enforcement.options.get("forbid", ())) for enforcement in policy.enforcements("paths")]


def blocked_edits(folder: Path, base: str | None, paths: Sequence[str]) -> list[Finding]:
    """The findings that would block if these paths were edited, after severities and waivers."""
    with open_change(folder, base) as change:
        policy = policy_for(change)
        foreseen = tuple(
            Finding("", path=path, identity=path, requirement=enforcement.requirement)
            for enforcement in policy.enforcements("paths")
            for path in paths
            # An agent that has already touched the file must be free to put it back.
            if matches(path, enforcement.options.get("forbid", ())) and path not in change.paths
        )
        findings = judged(Outcome("paths", Stage.STATIC, Result(foreseen)), policy, change)
        submission, today = Submission(policy, change, None, None), datetime.now(UTC).date()
        settled = [waived(finding, submission, today) for finding in findings]
    return [finding for finding in settled if finding.severity is Severity.BLOCK and not finding.settled]
