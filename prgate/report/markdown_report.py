"""The summary that a reviewer sees on the pull request."""

from collections.abc import Mapping, Sequence

from prgate.model.verdict import Verdict
from prgate.report import first_screen, map_wording, summary
from prgate.report.markup import markdown_templates
from prgate.report.overview import Overview

_CUT = "\n\n_The rest does not fit here._\n"
_MOST_ITEMS = 1000
# The comment's hidden first line, and the first fold's own.
_RESERVED_LINES = 2


def render(
    verdict: Verdict, *, budget: int | None = None, withhold_security: bool = False, preface: Sequence[str] = ()
) -> str:
    """At most `budget` bytes of UTF-8, saying what was cut. Security findings can be reduced to a count."""
    overview = Overview.of(verdict, withhold_security)
    most = max(len(verdict.findings), len(verdict.notes), len(verdict.next_steps), _MOST_ITEMS)
    while True:
        text = _rendered(overview, preface, most)
        size = len(text.encode())
        if budget is None or size <= budget:
            return text
        if most == 0:
            # At a line's end, since half a code span would let its text out.
            return text.encode()[: budget - len(_CUT)].decode(errors="ignore").rpartition("\n")[0] + _CUT
        most = min(most - 1, most * budget // size)


def _rendered(overview: Overview, preface: Sequence[str], most: int) -> str:
    """No list has more than `most` items."""
    sections = _sections(overview)
    values = {"verdict": overview.verdict, "overview": overview, "sections": sections, "preface": preface, "most": most}
    top, folds = (markdown_templates().get_template(f"comment/{name}.md.j2") for name in ("top", "folds"))
    frame = top.render(values, shown=dict.fromkeys(sections, 0))
    shown = first_screen.shares(sections, first_screen.LINES - _RESERVED_LINES - frame.count("\n"), max(most, 1))
    return top.render(values, shown=shown) + folds.render(values, shown=shown)


def _sections(overview: Overview) -> Mapping[str, Sequence[object]]:
    return {
        "steps": overview.verdict.next_steps,
        "to_fix": overview.findings.to_fix,
        "to_review": overview.findings.to_review,
        "entries": overview.listed,
        "moves": map_wording.moves(overview.changes) if overview.changes else [],
        "since_review": overview.since_review,
        "said": overview.said,
        "proven": overview.proven,
        "gaps": summary.gaps(overview.verdict),
        "notes": overview.notes,
    }
