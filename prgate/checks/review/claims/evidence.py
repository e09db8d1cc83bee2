"""The author's evidence, each piece held against what prgate saw when it ran the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prgate.checks.review.claims.scripts import missing_script
from prgate.model.facts.claims import CommandRun, CommandRuns, Evidence, EvidenceState, Output
from prgate.model.facts.tests import NewTests, TestName
from prgate.model.finding import Finding, Severity, Status
from prgate.model.wording import code, shortened
from prgate.pull.description.cited_tests import Citation, citations, is_called_a_test, is_invented, state_of
from prgate.pull.description.commands import QuotedCommand
from prgate.pull.description.outputs import Agreement, agreement
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_spans
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.trials import runs_the_project
from prgate.pull.submission import ReviewContext
from prgate.system.facts import facts_in

_LONGEST_OUTPUT = 1000
_LONGEST_SENTENCE = 200
_LONGEST_INLINE_OUTPUT = 80
_FEWEST_WORDS = 4
_MOST_OBSERVATIONS = 10


@dataclass(frozen=True)
class Piece:
    evidence: Evidence
    finding: Finding | None = None
    proof: str | None = None


def pieces(context: ReviewContext) -> Iterator[Piece]:
    submission = context.submission
    commands = submission.commands_tried
    for command in commands:
        prepares = any(other.output and command.text in other.earlier for other in commands)
        if command.output or (runs_the_project(command, submission.project) and not prepares):
            yield _of_command(command, commands, context)
    cited = [test for test in citations(submission.trials) if is_called_a_test(test, submission.trials)]
    for test in cited:
        if not any(str(test) in command.text for command in commands):
            yield _of_test(test, context)
    used = {command.place.text for command in commands}
    observations = [trial for trial in submission.trials if trial.text not in used and _is_observation(trial)]
    for trial in observations[:_MOST_OBSERVATIONS]:
        yield Piece(Evidence(shortened(trial.text, _LONGEST_SENTENCE), reason="It is nothing that prgate can run."))


def _is_observation(trial: Paragraph) -> bool:
    is_told = trial.is_prose and (len(trial.text.split()) >= _FEWEST_WORDS or not trial.text.isascii())
    return is_told and not prose_pattern("green_claims").search(trial.text) and not citations([trial])


def _of_command(command: QuotedCommand, commands: Sequence[QuotedCommand], context: ReviewContext) -> Piece:
    said = Evidence(code(command.text), quoted=command.output and shortened(command.output, _LONGEST_OUTPUT))
    if script := missing_script(command, context.submission):
        reason = f"There is no {code(script)}, with this change or without it."
        fix = "Commit the script, show it in the description, or quote a command that the project has."
        finding = Finding(
            f"The description says that {said.said} was run. {reason}", Severity.REVIEW, "no-script", fix=fix
        )
        return Piece(replace(said, state=EvidenceState.CONTRADICTED, reason=reason), finding)
    if not command.output:
        return Piece(replace(said, reason="The description gives no output for it."))
    runs = (facts_in(context.results, CommandRuns) or CommandRuns()).runs
    run = next((run for run in runs if run.digest == command.digest), None)
    if not run or not run.head:
        return Piece(replace(said, reason=f"It {run.obstacle}." if run and run.obstacle else _why_not_run(context)))
    said = replace(said, was=_shown(run.base) if run.base else None, now=_shown(run.head))
    now = agreement(command.output, run.head)
    was = agreement(command.output, run.base) if run.base else None
    if now is Agreement.AGREES:
        is_proof = runs_the_project(command, context.submission.project)
        repeated = replace(said, state=EvidenceState.REPEATED, reason="Run again, it printed what is quoted.")
        return Piece(repeated, proof=_before_and_after(command, run) if is_proof else None)
    if _is_about_the_base(command, commands, run.head) or (was is Agreement.AGREES and not _is_about_the_head(command)):
        if was is Agreement.AGREES:
            return Piece(replace(said, state=EvidenceState.REPEATED, reason="On the base, it printed what is quoted."))
        if was is not Agreement.DIFFERS or (run.base and run.base.status != 0):
            return Piece(replace(said, reason="It is said of the base, where its output settles nothing."))
    if now is Agreement.UNCLEAR:
        return Piece(replace(said, reason="Run again, it printed something close to what is quoted, but not the same."))
    if not run.is_repeatable:
        return Piece(replace(said, reason="It prints something else each time."))
    return _differing(said)


def _differing(said: Evidence) -> Piece:
    finding = Finding(
        f"{said.said}, run again, does not print what the description quotes.",
        Severity.REVIEW,
        "output-differs",
        fix="Run it on the latest commit, and quote what it prints.",
        output=f"The description quotes:\n{said.quoted}\nIt printed:\n{said.now}",
    )
    return Piece(
        replace(said, state=EvidenceState.CONTRADICTED, reason="Run again, it printed something else."), finding
    )


def _why_not_run(context: ReviewContext) -> str:
    result = context.results[CommandRuns.CHECK]
    if result.status is Status.RAN:
        return "It was added or edited since the commands last ran."
    return f"It was not run again: {result.reason}."


def _is_about_the_base(command: QuotedCommand, commands: Sequence[QuotedCommand], head: Output) -> bool:
    """It is said to be, or the same command is quoted again with what it prints now."""
    twins = (other.output for other in commands if other.text == command.text and other is not command)
    if any(output and agreement(output, head) is Agreement.AGREES for output in twins):
        return True
    for text in reversed(_surroundings(command)):
        if prose_pattern("after_the_change").search(text):
            return False
        if prose_pattern("before_the_change").search(text):
            return True
    return False


def _is_about_the_head(command: QuotedCommand) -> bool:
    """Elsewhere than under evidence, output is as often there to show the problem."""
    is_said = any(map(prose_pattern("after_the_change").search, _surroundings(command)[-1:]))
    return is_said or "evidence" in command.place.sections


def _surroundings(command: QuotedCommand) -> list[str]:
    texts = [*command.place.titles, *([command.place.text] if command.place.is_prose else [])]
    return [without_spans(text) for text in texts]


def _before_and_after(command: QuotedCommand, run: CommandRun) -> str:
    was, now = (output and _summary(output) for output in (run.base, run.head))
    said = code(command.text, _LONGEST_INLINE_OUTPUT)
    if run.base and command.output and agreement(command.output, run.base) is Agreement.AGREES:
        return f"{said} prints {now}, as quoted, and does so without the change too."
    return f"{said} repeats: was {was}, now {now}." if was else f"{said} prints {now}, as quoted."


def _summary(output: Output) -> str:
    """The last line, where programs put their result."""
    return code(output.text.strip().rpartition("\n")[2].strip(" =") or "(nothing)", _LONGEST_INLINE_OUTPUT)


def _shown(output: Output) -> str:
    text = output.text.strip() or "(nothing)"
    return text if len(text) <= _LONGEST_OUTPUT else "…" + text[1 - _LONGEST_OUTPUT :]


def _of_test(test: Citation, context: ReviewContext) -> Piece:
    said = Evidence(code(str(test)))
    new = facts_in(context.results, NewTests) or NewTests()
    state = state_of(test, context.test_states)
    if _is_among(test, new.failed):
        return Piece(replace(said, state=EvidenceState.CONTRADICTED, reason="It fails with this change."))
    if not state and is_invented(test, context.submission.change):
        return Piece(replace(said, state=EvidenceState.CONTRADICTED, reason="It does not exist."))
    if state != "passed":
        return Piece(replace(said, reason=f"It {'was skipped' if state == 'skipped' else state or 'was not run'}."))
    if _is_among(test, new.proving):
        return Piece(replace(said, state=EvidenceState.REPEATED, reason="It passes, and fails on the base."))
    return Piece(replace(said, state=EvidenceState.REPEATED, reason="It passes."))


def _is_among(cited: Citation, tests: Sequence[TestName]) -> bool:
    return any(cited.is_of(test.path, test.function) for test in tests)
