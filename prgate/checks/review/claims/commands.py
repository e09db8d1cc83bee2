"""Holds a quoted command's output against what it printed when it was run again."""

from collections.abc import Sequence
from dataclasses import replace

from prgate.checks.review.claims.ruling import Piece
from prgate.checks.review.claims.scripts import missing_script
from prgate.model.facts.claims import CommandRun, CommandRuns, Evidence, EvidenceState, Output
from prgate.model.finding import Finding, Severity, Status
from prgate.model.wording import code, shortened
from prgate.pull.description.commands import QuotedCommand
from prgate.pull.description.outputs import Agreement, agreement, has_tally, without_noise
from prgate.pull.description.passages import without_spans
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.trials import runs_the_project
from prgate.pull.submission import ReviewContext
from prgate.system.facts import facts_in

_LONGEST_OUTPUT = 1000
_LONGEST_INLINE = 80


def of_command(command: QuotedCommand, commands: Sequence[QuotedCommand], context: ReviewContext) -> Piece:
    said = Evidence(code(command.text), quoted=command.output and shortened(command.output, _LONGEST_OUTPUT))
    if script := missing_script(command, context.submission):
        return _without_script(said, script)
    if not command.output:
        return _only_said(said, "The description gives no output for it.")
    runs = (facts_in(context.results, CommandRuns) or CommandRuns()).runs
    run = next((run for run in runs if run.digest == command.digest), None)
    if not run or not run.head:
        return _only_said(said, _why_not_run(run, context))
    said = replace(said, was=_gist(run.base, run.head) if run.base else None, now=_gist(run.head, run.base))
    on_head = agreement(command.output, run.head)
    on_base = agreement(command.output, run.base) if run.base else Agreement.UNCLEAR
    if on_head is Agreement.AGREES:
        repeated = replace(said, state=EvidenceState.REPEATED, reason="Run again, it printed what is quoted.")
        is_proof = runs_the_project(command, context.submission.project)
        return Piece(repeated, proof=_proof(command, repeated, on_base) if is_proof else None)
    is_of_the_base = _is_said_of_the_base(command, commands, run.head)
    # Elsewhere than among the evidence, output is as often there to show the problem.
    if on_base is Agreement.AGREES and (is_of_the_base or not _is_said_of_the_head(command)):
        return Piece(replace(said, state=EvidenceState.REPEATED, reason="On the base, it printed what is quoted."))
    if is_of_the_base:
        return _only_said(said, "It is said of an earlier state, and the base does not print that.")
    if on_head is Agreement.UNCLEAR:
        return _only_said(said, "Run again, it printed something close to what is quoted, but not the same.")
    if not run.is_repeatable:
        return _only_said(said, "It prints something else each time.")
    return _differing(replace(said, now=_ending(run.head.text)))


def _only_said(said: Evidence, reason: str) -> Piece:
    return Piece(replace(said, reason=reason))


def _without_script(said: Evidence, script: str) -> Piece:
    reason = f"There is no {code(script)}, with this change or without it."
    finding = Finding(
        f"The description says that {said.said} was run. {reason}",
        Severity.REVIEW,
        "no-script",
        fix="Commit the script, show it in the description, or quote a command that the project has.",
    )
    return Piece(replace(said, state=EvidenceState.CONTRADICTED, reason=reason), finding)


def _differing(said: Evidence) -> Piece:
    finding = Finding(
        f"{said.said}, run again, does not print what the description quotes.",
        Severity.REVIEW,
        "output-differs",
        fix="Run it on the latest commit, and quote what it prints.",
        output=f"The description quotes:\n{said.quoted}\nIt printed:\n{said.now}",
    )
    reason = "Run again, it printed something else."
    return Piece(replace(said, state=EvidenceState.CONTRADICTED, reason=reason), finding)


def _why_not_run(run: CommandRun | None, context: ReviewContext) -> str:
    result = context.results.get(CommandRuns.CHECK)
    if run and run.obstacle:
        return f"It {run.obstacle}."
    if result and result.status is Status.RAN:
        return "It was added or edited since the commands last ran."
    return f"It was not run again: {result.reason}." if result and result.reason else "It was not run again."


def _is_said_of_the_base(command: QuotedCommand, commands: Sequence[QuotedCommand], head: Output) -> bool:
    """The nearest words say so, or the same command is quoted again with what it prints now."""
    twins = (other.output for other in commands if other.text == command.text and other is not command)
    if any(output and agreement(output, head) is Agreement.AGREES for output in twins):
        return True
    for text in reversed(_surroundings(command)):
        if prose_pattern("after_the_change").search(text):
            return False
        if prose_pattern("before_the_change").search(text):
            return True
    return False


def _is_said_of_the_head(command: QuotedCommand) -> bool:
    is_said = any(map(prose_pattern("after_the_change").search, _surroundings(command)[-1:]))
    return is_said or "evidence" in command.place.sections


def _surroundings(command: QuotedCommand) -> list[str]:
    """The nearest last. In "`x` prints `1`, where main prints `2`", only the words up to the output count."""
    sentence = command.place.text.partition(f"`{command.output}`")[0]
    return [without_spans(text) for text in (*command.place.titles, *([sentence] if command.place.is_prose else []))]


def _proof(command: QuotedCommand, said: Evidence, on_base: Agreement) -> str:
    name, was, now = (code(text or "", _LONGEST_INLINE) for text in (command.text, said.was, said.now))
    if on_base is Agreement.AGREES:
        return f"{name} prints {now}, as quoted, and does so without the change too."
    return f"{name} repeats: was {was}, now {now}." if said.was else f"{name} prints {now}, as quoted."


def _gist(output: Output, other: Output | None) -> str:
    """The lines that tell it from the other side's. A crash and a run of tests end with their result."""
    lines = output.text.strip().split("\n")
    if has_tally(output.text) or (output.status and "Traceback (most recent call last)" in output.text):
        return _ending(lines[-1].strip(" ="))
    shared = set(map(without_noise, other.text.split("\n"))) if other else set()
    return _ending("\n".join([line for line in lines if without_noise(line) not in shared] or lines))


def _ending(text: str) -> str:
    text = text.strip() or "(nothing)"
    return text if len(text) <= _LONGEST_OUTPUT else "…" + text[1 - _LONGEST_OUTPUT :]
