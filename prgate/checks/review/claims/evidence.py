"""The author's evidence, each piece held against what prgate saw when it ran the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.checks.review.claims.commands import of_command
from prgate.checks.review.claims.ruling import Piece
from prgate.model.facts.claims import Evidence, EvidenceState
from prgate.model.facts.tests import NewTests, TestName
from prgate.model.finding import Finding
from prgate.model.wording import code, shortened
from prgate.pull.description.cited_tests import Citation, citations, is_called_a_test, is_invented, state_of
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.trials import runs_the_project
from prgate.pull.submission import ReviewContext
from prgate.system.facts import facts_in

_LONGEST_SENTENCE = 200
_FEWEST_WORDS = 4
_MOST_OBSERVATIONS = 10


def pieces(context: ReviewContext) -> Iterator[Piece]:
    submission = context.submission
    commands = submission.commands_tried
    for command in commands:
        prepares = any(other.output and command.text in other.earlier for other in commands)
        if command.output or (runs_the_project(command, submission.project) and not prepares):
            yield of_command(command, commands, context)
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
    if _is_said_to_fail(test, context) and _is_among(test, new.passing_on_base):
        reason = "It passes on the base too."
        message = f"The description says that {said.said} fails without the change. {reason}"
        finding = Finding(
            message, rule="contradicted", fix="Make the test need the change, or correct the description."
        )
        return Piece(replace(said, state=EvidenceState.CONTRADICTED, reason=reason), finding)
    return Piece(replace(said, state=EvidenceState.REPEATED, reason="It passes."))


def _is_among(cited: Citation, tests: Sequence[TestName]) -> bool:
    return any(cited.is_of(test.path, test.function) for test in tests)


def _is_said_to_fail(test: Citation, context: ReviewContext) -> bool:
    trials = (trial for trial in context.submission.trials if prose_pattern("fails_on_the_base").search(trial.text))
    return bool(test.names) and any(citations([trial]) == [test] for trial in trials)
