import re
from collections.abc import Sequence

from prgate.model.check import Check
from prgate.model.finding import Finding, Result, Severity, Stage
from prgate.pull.description.names import ISSUE, Project, is_command, prose_pattern
from prgate.pull.description.passages import Passage, without_links
from prgate.pull.submission import ReviewContext

_NAMES = re.compile(r"(?<![!-~])[!-~]*[./_#]\w[!-~]*", re.ASCII)
_OUTPUT = re.compile(r"\d\D*+\d|\w: \S|Error|Exception")
_UNQUOTED_OUTPUT = re.compile(r"\b[A-Z]\w{1,60}(?:Error|Exception)\b|(?<![\d.])\d+[.,]\d{4,}")
_FEWEST_LETTERS = 12


def run(context: ReviewContext) -> Result:
    submission = context.submission
    if submission.exemption:
        return submission.exemption
    section = submission.description.section("rationale")
    if not section:
        state = "no Why section" if section is None else "a Why section with nothing of the author's in it"
        return Result((Finding(f"The description has {state}.", rule="missing"),))
    section = tuple(passage for passage in section if passage.ticked is not False)
    if not _gives_a_reason(section):
        return Result((Finding("The rationale is too short to give a reason.", rule="missing"),))
    if _is_grounded(section, submission.project):
        return Result()
    if _may_be_grounded(section, submission.project):
        message = "The rationale names nothing for certain: what could be code in it could also be ordinary words."
        return Result((Finding(message, Severity.WARN, "ungrounded"),))
    message = "The rationale names nothing real in this project: no issue, path, symbol, command, output or link."
    return Result((Finding(message, rule="ungrounded"),))


def _gives_a_reason(section: Sequence[Passage]) -> bool:
    """Counts letters, not words, since some languages are written without spaces. Those say more with each."""
    prose = _NAMES.sub("", without_links(" ".join(passage.text for passage in section if passage.kind != "code")))
    return sum(2 if ord(letter) > 0x2E80 else 1 for letter in prose if letter.isalpha()) >= _FEWEST_LETTERS


def _is_grounded(section: Sequence[Passage], project: Project) -> bool:
    # Each line of a block is judged as if it stood between backticks.
    blocks = (passage.text.replace("`", "") for passage in section if passage.kind == "code")
    lines = [Passage(f"`{line.strip()}`") for block in blocks for line in block.split("\n") if line.strip()]
    section = [*(passage for passage in section if passage.kind != "code"), *lines]
    for passage in section:
        quotes_a_run = any(is_command(span) or _OUTPUT.search(span) for span in passage.spans)
        if quotes_a_run or _UNQUOTED_OUTPUT.search(passage.text):
            return True
        if passage.all_links or ISSUE.search(passage.text):
            return True
    return project.is_named_in(section)


def _may_be_grounded(section: Sequence[Passage], project: Project) -> bool:
    """A doubt goes the author's way, unless the text is of the kind that fits any change."""
    if any(prose_pattern("stock_phrases").search(passage.text) for passage in section):
        return False
    return any(passage.kind == "code" for passage in section) or project.may_be_named_in(section)


CHECK = Check(
    id="rationale",
    stage=Stage.REVIEW,
    summary="A description with no reason, or with one that names nothing real in this project.",
    details=(
        "The Why section must hold a sentence that names an issue, a link, a command or its output, or a path, "
        "symbol or commit that exists. Its language does not matter. If all that it has is a block of other text, or "
        "an ordinary word that is also a function's name, it gets a warning, or a block when it is stock praise. "
        "Whether the reason is true is for the approver."
    ),
    run=run,
)
