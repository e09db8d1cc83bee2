"""A verdict as an agent reads it: the most severe findings first, within a fixed size."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from prgate.model.facts.claims import Claims
from prgate.model.finding import Finding, Severity, Stage, Status
from prgate.model.verdict import Verdict
from prgate.model.wording import code, listing, shortened
from prgate.policy.tokens import tokens
from prgate.report import summary
from prgate.report.escaping import printable
from prgate.system.facts import facts_in

_FINDING_TOKENS = 1100
_LONGEST_LINE = 300
_MOST_DETAILS = 6
_MOST_PER_LABEL = 4


def render(verdict: Verdict) -> str:
    observing = " Observe mode: not enforced." if verdict.observing else ""
    lines = [
        f"{verdict.state.upper()}: {summary.headline(verdict)}.{observing}",
        *finding_lines(sorted(verdict.open_findings(), key=_urgency)),
        *_labelled("Proven", summary.proven(verdict), most=8),
        *_labelled("Not examined", [f"{gap.checks}: {gap.reason}" for gap in summary.gaps(verdict)], most=8),
        *_labelled("Note", verdict.notes),
        f"{summary.extent(verdict)}; rulebook {verdict.rulebook}",
    ]
    return joined(lines)


def _urgency(finding: Finding) -> tuple[bool, bool]:
    """What blocks, and then what the change altered: an agent that is shown a side effect usually undoes it."""
    return finding.severity is not Severity.BLOCK, finding.check != "behaviour"


def render_description(verdict: Verdict) -> str:
    """For a verdict on the description alone."""
    failed = [ran for ran in verdict.outcomes if ran.stage is Stage.REVIEW and ran.result.status is Status.ERROR]
    claims = facts_in({outcome.check: outcome.result for outcome in verdict.outcomes}, Claims) or Claims()
    lines = [
        f"{verdict.state.upper()}: {summary.headline(verdict)}. Only the description was judged.",
        *finding_lines(verdict.open_findings()),
        *_labelled("Evidence", [f"{piece.state}: {piece.said} {piece.reason}" for piece in claims.evidence], most=6),
        *_labelled("Not described", [f"{gap.kind} {code(gap.name)}" for gap in claims.not_described], most=6),
        *_labelled("Not examined", [f"{outcome.check}: {outcome.result.reason}" for outcome in failed]),
        *_labelled("Note", verdict.notes),
        f"rulebook {verdict.rulebook}",
    ]
    return joined(lines)


def joined(lines: Iterable[str]) -> str:
    return "".join(_fitted(line) + "\n" for line in lines)


def finding_lines(findings: Sequence[Finding]) -> list[str]:
    """`findings` are in order of urgency. Those that do not fit are counted."""
    lines: list[str] = []
    told: set[str] = set()
    for shown, finding in enumerate(findings):
        more = list(_finding(finding, told))
        if shown and tokens(joined([*lines, *more])) > _FINDING_TOKENS:
            left = Counter(f"{unshown.severity} {unshown.requirement}" for unshown in findings[shown:])
            counts = listing((f"{number} {kind}" for kind, number in left.items()), most=6)
            return [*lines, f"Not shown: {counts}. Fix those above and check again, or run `prgate check`."]
        lines += more
        told.add(finding.fix)
    return lines


def _finding(finding: Finding, told: set[str]) -> Iterator[str]:
    place = f" {shortened(summary.place(finding), 120)}" if finding.path else ""
    yield f"- {finding.requirement} [{finding.severity}]{place}: {finding.message}"
    details = [
        *([f"| {finding.source.strip()}"] if finding.source and finding.line else []),
        *(f"via {step.path}:{step.line}: {step.note}" for step in finding.trace),
        *(f"{row.label}: was {shortened(row.was, 110)}, now {shortened(row.now, 110)}" for row in finding.comparisons),
        *(f"| {line.expandtabs(4)}" for line in (finding.output or "").rstrip().splitlines()[-_MOST_DETAILS:]),
    ]
    if finding.severity is not Severity.WARN:
        yield from (f"  {detail}" for detail in details[:_MOST_DETAILS])
        if len(details) > _MOST_DETAILS:
            yield f"  ({len(details) - _MOST_DETAILS} more lines)"
    if finding.fix not in told:
        yield f"  Fix: {finding.fix}"


def _labelled(label: str, sentences: Sequence[str], most: int = _MOST_PER_LABEL) -> Iterator[str]:
    yield from (f"{label}: {sentence}" for sentence in sentences[:most])
    if len(sentences) > most:
        yield f"{label}: {len(sentences) - most} more; `prgate check` lists them."


def _fitted(line: str) -> str:
    return shortened(printable(line[: 2 * _LONGEST_LINE]), _LONGEST_LINE)
