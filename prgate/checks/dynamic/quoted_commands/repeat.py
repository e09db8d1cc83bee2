"""Runs a description's commands on both sides of the change, within limits of number and time."""

import time
from collections.abc import Iterator, Sequence

from prgate.checks.dynamic.quoted_commands.obstacles import obstacle
from prgate.checks.dynamic.quoted_commands.session import run_session
from prgate.code.files import is_test_code, language_of
from prgate.model.check import CheckContext
from prgate.model.facts.claims import CommandRun, CommandRuns, Output
from prgate.model.finding import Result, not_applicable
from prgate.pull.description.commands import QuotedCommand
from prgate.pull.description.outputs import Agreement, agreement, without_noise
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.submission import Submission
from prgate.run.faults import SetupError
from prgate.run.installation import Side
from prgate.run.workspace import Workspace, workspace_of
from prgate.system.facts import stored
from prgate.system.sandbox import sandbox_problem

MOST_COMMANDS = 20
SECONDS_A_RUN = 60.0
SECONDS_IN_ALL = 300.0


def repeat_commands(context: CheckContext, description: str) -> Result:
    commands = Submission(context.policy, context.change, None, description).commands_quoted
    wanted = list({command.digest: command for command in commands if command.output}.values())
    if not wanted:
        return not_applicable("the description quoted no command with its output when the tests ran")
    if problem := sandbox_problem():
        return not_applicable(f"quoted commands run only in a sandbox, and {problem}")
    runs = [
        CommandRun(command.digest, obstacle=f"comes after the first {MOST_COMMANDS} commands, which are all that run")
        for command in wanted[MOST_COMMANDS:]
    ]
    workspace, deadline = workspace_of(context), time.monotonic() + SECONDS_IN_ALL
    for session in _sessions(wanted[:MOST_COMMANDS]):
        try:
            runs += _repeated(session, workspace) if time.monotonic() < deadline else _out_of_time(session)
        except SetupError:
            runs += (
                CommandRun(command.digest, obstacle="needs the project's setup, which failed") for command in session
            )
    return Result(notes=workspace.notes, facts=stored(CommandRuns(tuple(runs))))


def _out_of_time(session: Sequence[QuotedCommand]) -> list[CommandRun]:
    reason = f"comes after the {SECONDS_IN_ALL:g} s that the commands have in all"
    return [CommandRun(command.digest, obstacle=reason) for command in session]


def _sessions(commands: Sequence[QuotedCommand]) -> list[list[QuotedCommand]]:
    sessions: list[list[QuotedCommand]] = []
    for command in commands:
        script = _script(sessions[-1]) if sessions else None
        if script and command.earlier[: len(script)] == script:
            sessions[-1].append(command)
        else:
            sessions.append([command])
    return sessions


def _script(session: Sequence[QuotedCommand]) -> tuple[str, ...]:
    return (*session[-1].earlier, session[-1].text)


def _repeated(session: Sequence[QuotedCommand], workspace: Workspace) -> Iterator[CommandRun]:
    head, stopped = _run(session, workspace, "head")
    base, _ = _run(session, workspace, "base") if head else ([], "")
    again = None
    for command in session:
        place = len(command.earlier)
        if place >= len(head):
            yield CommandRun(command.digest, obstacle=stopped)
            continue
        now, was = head[place], base[place] if place < len(base) else None
        found = agreement(command.output or "", now)
        if found is Agreement.AGREES or (found is Agreement.UNCLEAR and now.status == 0):
            yield CommandRun(command.digest, now, was)
        elif reason := _excuse(command, head[: place + 1], was, workspace):
            yield CommandRun(command.digest, obstacle=reason)
        else:
            again = _run(session, workspace, "head")[0] if again is None else again
            is_repeatable = place < len(again) and without_noise(again[place].text) == without_noise(now.text)
            yield CommandRun(command.digest, now, was, is_repeatable=is_repeatable)


def _excuse(command: QuotedCommand, head: Sequence[Output], base: Output | None, workspace: Workspace) -> str | None:
    """`head` are the outputs of its block so far, its own last."""
    if not command.is_python and prose_pattern("placeholders").search(command.text):
        return "has a gap for its reader to fill"
    if reason := obstacle(command, head[-1], base, workspace):
        return reason
    # `git stash` or `pip install` would have made it print something else.
    prepared = zip(command.earlier, head, strict=False)
    if any(output.status != 0 and not prose_pattern("activations").match(text) for text, output in prepared):
        return "comes after a command that failed here"
    return None


def _run(session: Sequence[QuotedCommand], workspace: Workspace, side: Side) -> tuple[list[Output], str]:
    script = _script(session)
    with workspace.copy(side, _borrowed(script, workspace) if side == "base" else ()) as copy:
        return run_session(copy, script, is_python=session[0].is_python, seconds=SECONDS_A_RUN)


def _borrowed(script: Sequence[str], workspace: Workspace) -> list[str]:
    """The change's tests, and a new script that is named, show the base's behaviour only if copied to it."""
    files = workspace.change.written
    edits_code = any(file.old and language_of(file.path) and not is_test_code(file.path) for file in files)
    named = [file.path for file in files if edits_code and not file.old and any(file.path in text for text in script)]
    return [*named, *(file.path for file in files if is_test_code(file.path))]
