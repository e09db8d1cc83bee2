"""Looks for more than passing tests."""

import re
from collections.abc import Iterator, Sequence

from prgate.code.files import is_documentation, language_of
from prgate.model.change import Change
from prgate.model.facts.tests import NewTests, TestEdits
from prgate.model.finding import Finding, Result, Status, not_applicable
from prgate.model.map import LineKind
from prgate.model.wording import code
from prgate.pull.description.cited_tests import Citation, citations, exists, is_called_a_test, is_invented
from prgate.pull.description.commands import QuotedCommand
from prgate.pull.description.footprint import stems
from prgate.pull.description.names import NAME, specific_words
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import Passage, without_links
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.trials import is_routine, runs_the_project
from prgate.pull.submission import ReviewContext, Submission
from prgate.system.facts import facts_in

_CLAUSE_END = re.compile(r",? (?:and|but|with) (?=[A-Za-z`])| [-–—] ")
_ABOUT_TESTS = re.compile(r"\b(?:tests?|suites?|ci)\b|^(?:on|under|python|node) ", re.IGNORECASE)
_RESULT = re.compile(r"`[^`]*[\d(][^`]*`|^\W*(?:before|after|was|now|expected|actual)\W+\d", re.IGNORECASE)
_OBSERVED_VALUE = re.compile(r"""(?<![\w#])\d[\d.,:]*|"[^"]{2,}"|“[^”]{2,}”|`[^`]+`|(?<![\w/])/[a-z]\w+""")
_FAILING_TESTS = re.compile(r"\b[1-9]\d* failed|^FAILED ", re.MULTILINE)
_LONGEST_LINE = 2000
_FEWEST_WORDS = 4
_FEWEST_WORDS_OF_A_TRIAL = 6
_FEWEST_SHARED_WORDS = 2
_CONTAINERS = re.compile(r"^(?:\w+(?:::|\.))+")
_OF_THREE_WORDS = re.compile(r"(?:[a-z\d](?:[A-Z]|[_ ]+[A-Za-z]).*?){2}")
_TO_COMPLETE = (
    "Complete this, anywhere in the description: “I ran `…`, which printed `…`; without this change it prints `…`.” "
    "Or name a test that fails without the change."
)


def judge_evidence(context: ReviewContext) -> Result:
    submission = context.submission
    trials, change = submission.trials, submission.change
    cited = citations(trials)
    if invented := [test for test in cited if is_called_a_test(test, trials) and is_invented(test, change)]:
        return Result(tuple(map(_invention, invented)))
    if _is_documentation_alone(submission):
        return not_applicable("the change is to documentation alone")
    new_tests = facts_in(context.results, NewTests)
    is_proven = new_tests and new_tests.proves_change
    if is_proven or _cites_a_particular_test(submission) or _names_a_new_test(context) or _shows_more(submission):
        return Result()
    proof = context.results.get(NewTests.CHECK)
    if proof and proof.status is Status.NOT_RUN:
        reason = "the description gives none; awaiting new-tests, which may prove it"
        return Result(status=Status.NOT_RUN, reason=reason)
    return Result((_lacking(submission),))


def _is_documentation_alone(submission: Submission) -> bool:
    """Comments and docstrings are documentation too."""
    logic = {entry.path for entry in submission.outline.entries}
    inert = {file.path for file in submission.outline.files if set(file.lines) == {LineKind.INERT}} - logic
    return all(is_documentation(path) or (path in inert and language_of(path)) for path in submission.change.paths)


def _lacking(submission: Submission) -> Finding:
    idle = [command for command in submission.commands_tried if not runs_the_project(command, submission.project)]
    if idle:
        message = f"The description shows no evidence: {code(idle[0].text, 80)} runs nothing of this project."
    elif submission.trials:
        message = "The evidence shows nothing beyond passing tests."
    else:
        message = "The description does not say what was run, or what it showed."
    # Waivers hold ids that were made from these words.
    section = submission.description.section("evidence")
    if section:
        return Finding(
            message, rule="only-ci", fix=_TO_COMPLETE, identity="The evidence shows nothing beyond passing tests."
        )
    state = "no Evidence section" if section is None else "an Evidence section with nothing of the author's in it"
    return Finding(message, rule="missing", fix=_TO_COMPLETE, identity=f"The description has {state}.")


def _invention(citation: Citation) -> Finding:
    message = f"The evidence cites {code(str(citation))}, which does not exist."
    return Finding(message, rule="invented-test", fix="Cite only tests that are in the repository, and that you ran.")


def _cites_a_particular_test(submission: Submission) -> bool:
    """Among the trials, any that exists. Elsewhere, one that the change itself writes."""
    if any(_is_particular(test, submission.change) for test in citations(submission.trials)):
        return True
    done = [paragraph for paragraph in submission.paragraphs if paragraph.ticked is not False]
    if any(test.names and test.names[-1] in submission.footprint.added_identifiers for test in citations(done)):
        return True
    # A file that is only listed among the edits is not offered as evidence.
    sentences = (sentence for paragraph in done for sentence in paragraph.sentences)
    offered = citations(said for said in sentences if prose_pattern("offers_tests").search(NAME.sub(" ", said.text)))
    return any(not test.names and _is_particular(test, submission.change) for test in offered)


def _names_a_new_test(context: ReviewContext) -> bool:
    """In most languages a test's name does not say that it is one. A short name may be met by chance."""
    submission = context.submission
    added = (facts_in(context.results, TestEdits) or TestEdits()).added
    names = {_CONTAINERS.sub("", test.function) for test in added}
    text = " ".join(paragraph.text for paragraph in submission.paragraphs if paragraph.ticked is not False)
    return any(name in text for name in names if _OF_THREE_WORDS.search(name))


def _is_particular(citation: Citation, change: Change) -> bool:
    """Running a whole file that the change never touched says only that tests pass."""
    is_touched = any(f"/{file.path}".endswith(f"/{citation.path}") for file in change.written)
    return (bool(citation.names) or is_touched) and exists(citation, change.head_tree)


def _shows_more(submission: Submission) -> bool:
    trials, commands = submission.trials, submission.commands_tried
    if any(not prose_pattern("ci_links").search(link) for trial in trials for link in trial.all_links):
        return True
    for command in commands:
        if runs_the_project(command, submission.project) and not is_routine(command):
            return True
        if is_routine(command) and not command.place.is_prose and _FAILING_TESTS.search(command.output or ""):
            return True
    accounted_for = {text for command in commands for text in (command.place.text, command.output)}
    if any(_is_output(trial.text) for trial in trials if not trial.is_prose and trial.text not in accounted_for):
        return True
    return _tells_an_observation([_without_commands(trial, commands) for trial in trials if trial.is_prose], submission)


def _without_commands(sentence: Paragraph, commands: Sequence[QuotedCommand]) -> Passage:
    """The commands that are left show nothing, and neither does their output."""
    text = without_links(sentence.text)
    for command in commands:
        if command.place.text == sentence.text:
            text = text.replace(f"`{command.text}`", "tests").replace(f"`{command.output}`", "")
    return Passage(text)


def _tells_an_observation(sentences: Sequence[Passage], submission: Submission) -> bool:
    observations = [sentence for sentence in sentences if not _is_green(sentence.text)]
    if sum(len(_RESULT.findall(sentence.text)) for sentence in observations) > 1:
        return True
    told = [said for said in observations if len(said.text.split()) >= _FEWEST_WORDS or not said.text.isascii()]
    asides = [clause for sentence in sentences if _is_green(sentence.text) for clause in _asides(sentence.text)]
    has_values = any(len(_OBSERVED_VALUE.findall(text)) > 1 for text in (*(said.text for said in told), *asides))
    if has_values or any(_is_a_trial_of_this_change(said.text, submission) for said in told):
        return True
    return submission.project.is_named_in(told) or submission.project.may_be_named_in(told)


def _is_a_trial_of_this_change(sentence: str, submission: Submission) -> bool:
    """ "Tested in a narrow terminal: it falls back to the block layout" has no value, and the change's own words."""
    if not prose_pattern("trials").search(sentence) or _ABOUT_TESTS.search(sentence):
        return False
    words = stems(" ".join(specific_words(sentence)))
    return len(words) >= _FEWEST_WORDS_OF_A_TRIAL and len(words & submission.footprint.stems) >= _FEWEST_SHARED_WORDS


def _is_green(text: str) -> bool:
    return bool(prose_pattern("green_claims").search(text) or prose_pattern("ci_commands").match(text))


def _asides(sentence: str) -> Iterator[str]:
    """What a sentence says beside its claim that tests pass."""
    for clause in _CLAUSE_END.split(sentence):
        if not _is_green(clause) and not _ABOUT_TESTS.search(clause) and len(clause.split()) >= _FEWEST_WORDS:
            yield clause


def _is_output(block: str) -> bool:
    """Whether a block with no command holds more than a clean run of what CI runs."""
    lines = (line.strip()[:_LONGEST_LINE] for line in block.split("\n") if not line.startswith("#"))
    is_clean = all(prose_pattern("runner_output").search(line) or _is_green(line) for line in lines)
    return not is_clean or bool(_FAILING_TESTS.search(block))
