"""The summary that a reviewer sees on the pull request."""

from prgate.model.verdict import Verdict
from prgate.report.markup import markdown_templates
from prgate.report.summary import Findings

_CUT = "\n\n_The rest does not fit here._\n"


def render(verdict: Verdict, *, budget: int | None = None, withhold_security: bool = False) -> str:
    """At most `budget` bytes of UTF-8, saying what was cut. Security findings can be reduced to a count."""
    template = markdown_templates().get_template("summary.md.j2")
    most = max(len(verdict.findings), len(verdict.notes), len(verdict.next_steps), 1000)
    while True:
        text = template.render(verdict=verdict, findings=Findings.of(verdict, withhold_security), most=most)
        size = len(text.encode())
        if budget is None or size <= budget:
            return text
        if most == 0:
            # At a line's end, since half a code span would let its text out.
            return text.encode()[: budget - len(_CUT)].decode(errors="ignore").rpartition("\n")[0] + _CUT
        most = min(most - 1, most * budget // size)
