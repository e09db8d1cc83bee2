import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import wrap

from prgate.code.files import is_documentation
from prgate.model.change import Change
from prgate.model.check import Check
from prgate.model.facts.tests import NewTests
from prgate.model.finding import Finding, Result, Stage, Status, not_applicable
from prgate.model.wording import code
from prgate.pull.description.cited_tests import Citation, citations, exists, is_called_a_test, is_invented
from prgate.pull.description.names import is_command, prose_pattern, without_launcher
from prgate.pull.description.passages import Passage, without_links, without_spans
from prgate.pull.submission import ReviewContext, Submission
from prgate.system.facts import facts_in

_SENTENCE_END = re.compile(r"(?<=[.;!])\s+(?=[^`]*(?:`[^`]*`[^`]*)*$)")
_CLAUSE_END = re.compile(r",? (?:and|but|with) (?=[A-Za-z`])| [-–—] ")
_ABOUT_TESTS = re.compile(r"\b(?:tests?|suites?|ci)\b|^(?:on|under|python|node) ", re.IGNORECASE)
_RESULT = re.compile(r"`[^`]*[\d(][^`]*`|^\W*(?:before|after|was|now|expected|actual)\W+\d", re.IGNORECASE)
_OBSERVED_VALUE = re.compile(r"""(?<![\w#])\d[\d.,:]*|"[^"]{2,}"|“[^”]{2,}”|`[^`]+`|(?<![\w/])/[a-z]\w+""")
_LONGEST_PASSAGE = 2000
_FEWEST_WORDS = 4


def run(context: ReviewContext) -> Result:
    submission = context.submission
    if submission.exemption:
        return submission.exemption
    section = submission.description.section("evidence")
    done = list(_done(section or ()))
    claims = list(_claims(done))
    cited = citations([*claims, *(passage for passage in done if passage.kind == "code")])
    invented = [one for one in cited if is_called_a_test(one, done) and is_invented(one, submission.change)]
    if invented:
        return Result(tuple(map(_invention, invented)))
    if all(map(is_documentation, submission.change.paths)):
        return not_applicable("the change is to documentation alone")
    new_tests = facts_in(context.results, NewTests)
    if new_tests and new_tests.proves_change:
        return Result()
    if any(_is_specific(citation, submission.change) for citation in citations(done)) or _shows_more(
        done, claims, submission
    ):
        return Result()
    proof = context.results.get(NewTests.CHECK)
    if proof and proof.status is Status.NOT_RUN:
        return Result(
            status=Status.NOT_RUN, reason="the description gives none; awaiting new-tests, which may prove it"
        )
    if section:
        return Result((Finding("The evidence shows nothing beyond passing tests.", rule="only-ci"),))
    state = "no Evidence section" if section is None else "an Evidence section with nothing of the author's in it"
    return Result((Finding(f"The description has {state}.", rule="missing"),))


def _invention(citation: Citation) -> Finding:
    message = f"The evidence cites {code(str(citation))}, which does not exist."
    return Finding(message, rule="invented-test", fix="Cite only tests that are in the repository, and that you ran.")


def _done(section: Sequence[Passage]) -> Iterator[Passage]:
    """Whole paragraphs, without the unticked boxes: those are plans."""
    paragraphs: list[Passage] = []
    for passage in section:
        if passage.continues and paragraphs:
            last = paragraphs.pop()
            passage = replace(last, text=f"{last.text} {passage.text}", links=last.links + passage.links)
        paragraphs.append(passage)
    return (paragraph for paragraph in paragraphs if paragraph.ticked is not False)


def _claims(section: Sequence[Passage]) -> Iterator[Passage]:
    """The sentences, but for those that say what was not done."""
    for paragraph in (without_links(passage.text) for passage in section if passage.kind != "code"):
        for piece in wrap(paragraph, _LONGEST_PASSAGE, break_on_hyphens=False):
            sentences = _SENTENCE_END.split(piece)
            yield from (Passage(one) for one in sentences if not prose_pattern("not_done").search(without_spans(one)))


def _is_specific(citation: Citation, change: Change) -> bool:
    """Running a whole file that the change never touched says only that tests pass."""
    is_touched = any(f"/{file.path}".endswith(f"/{citation.path}") for file in change.written)
    return (bool(citation.names) or is_touched) and exists(citation, change.head_tree)


def _shows_more(section: Sequence[Passage], claims: Sequence[Passage], submission: Submission) -> bool:
    if any(not prose_pattern("ci_links").search(link) for passage in section for link in passage.all_links):
        return True
    if any(_is_transcript(passage.text) for passage in section if passage.kind == "code"):
        return True
    claims = [_without_ci(claim) for claim in claims]
    if any(is_command(span) for claim in claims for span in claim.spans):
        return True
    observations = [claim for claim in claims if not _is_green(claim.text)]
    if sum(len(_RESULT.findall(claim.text)) for claim in observations) > 1:
        return True
    told = [claim for claim in observations if len(claim.text.split()) >= _FEWEST_WORDS or not claim.text.isascii()]
    asides = [clause for claim in claims if _is_green(claim.text) for clause in _asides(claim.text)]
    has_values = any(len(_OBSERVED_VALUE.findall(text)) > 1 for text in (*(claim.text for claim in told), *asides))
    return has_values or submission.project.is_named_in(told) or submission.project.may_be_named_in(told)


def _is_green(text: str) -> bool:
    return bool(prose_pattern("green_claims").search(text))


def _asides(sentence: str) -> Iterator[str]:
    """What a sentence says beside its claim that tests pass."""
    for clause in _CLAUSE_END.split(sentence):
        if not _is_green(clause) and not _ABOUT_TESTS.search(clause) and len(clause.split()) >= _FEWEST_WORDS:
            yield clause


def _is_ci_command(text: str) -> bool:
    commands = [without_launcher(part) for part in text.split("&&")]
    matches = [(prose_pattern("ci_commands").match(command), command) for command in commands]
    return all(match and not command[match.end() : match.end() + 1].strip() for match, command in matches)


def _without_ci(sentence: Passage) -> Passage:
    text = sentence.text
    for span in filter(_is_ci_command, sentence.spans):
        text = text.replace(f"`{span}`", "tests")
    return Passage("" if _is_ci_command(text) else text)


def _is_transcript(block: str) -> bool:
    """Whether it holds a command or output other than a clean run of what CI runs."""
    lines = (line.strip()[:_LONGEST_PASSAGE] for line in block.replace("\\\n", " ").split("\n"))
    return any(
        re.search(r"\b[1-9]\d* failed|^FAILED ", line)
        or not (
            line.startswith("#")
            or _is_ci_command(line)
            or prose_pattern("runner_output").search(line)
            or _is_green(line)
        )
        for line in lines
    )


CHECK = Check(
    id="evidence",
    stage=Stage.REVIEW,
    summary='Nothing beyond "tests pass", or cited tests that do not exist.',
    details=(
        "Evidence is a command other than the test suite or a linter, its output, a link or a picture, an "
        "observation with its values, or a particular test that exists. Unticked boxes are plans, not evidence. "
        "A change to documentation alone needs none, and a new test that prgate saw fail on the base is enough. "
        "prgate does not rerun what the description says was run."
    ),
    run=run,
)
