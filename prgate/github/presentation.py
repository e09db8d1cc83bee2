"""What people read of a judgement on GitHub, wherever it is shown."""

from collections.abc import Sequence

from prgate.github.case import JudgedPull
from prgate.github.comment import COMMENT_CHARACTERS, Memory, remembered
from prgate.github.conclusion import Conclusion
from prgate.model.finding import Finding
from prgate.model.wording import listing, shortened
from prgate.report import markdown_report
from prgate.report.markup import markdown_text
from prgate.report.summary import is_about_security

_LONGEST_PROBLEM = 2000


def markdown(judgement: JudgedPull, conclusion: Conclusion, budget: int, notes: Sequence[str] = ()) -> str:
    """The report in at most `budget` bytes, under whatever a reader must know first."""
    if others := [f"#{other.conversation.number}" for other in conclusion.judgements if other is not judgement]:
        notes = [
            f"This commit is also the head of {listing(others)}, so its status is the worst of the verdicts.",
            *notes,
        ]
    if conclusion.commit != judgement.conversation.head:
        notes = ["This is the verdict on the change as the merge queue merged it.", *notes]
    notes = [shortened(note, _LONGEST_PROBLEM) for note in notes]
    if judgement.verdict:
        withheld = judgement.withheld
        return markdown_report.render(judgement.verdict, budget=budget, withhold_security=withheld, preface=notes)
    top = "".join(f"> {markdown_text(note)}\n\n" for note in notes)
    problem = markdown_text(shortened(judgement.problem or "", _LONGEST_PROBLEM))
    advice = "Nothing was judged. Once that is fixed, comment `/prgate` to run the gate again."
    return f"{top}## \u26a0\ufe0f prgate error\n\n{problem}\n\n{advice}\n"


def comment_body(judgement: JudgedPull, conclusion: Conclusion) -> str:
    memory = remembered(judgement.conversation)
    if judgement.verdict:
        memory |= Memory(judgement.verdict.agent.marks, judgement.verdict.agent.requesters)
    heading = memory.heading()
    return heading + markdown(judgement, conclusion, COMMENT_CHARACTERS - len(heading))


def annotated(judgement: JudgedPull) -> list[Finding]:
    """The findings to mark in the diff, the most severe first."""
    findings = judgement.verdict.open_findings() if judgement.verdict else ()
    return [found for found in findings if found.path and not (judgement.withheld and is_about_security(found))]
