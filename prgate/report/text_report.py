"""The report for a terminal, laid out like a compiler's."""

from collections.abc import Iterator
from dataclasses import dataclass

from prgate.model.finding import Finding, Status
from prgate.model.map import ChangeMap
from prgate.model.verdict import Verdict
from prgate.model.wording import shortened
from prgate.report import map_wording, summary
from prgate.report.escaping import printable, printable_lines
from prgate.report.overview import Overview

_STYLES = {
    **dict.fromkeys(("block", "fail", "error"), "1;31"),
    **dict.fromkeys(("review", "pending"), "1;33"),
    "warn": "1;36",
    "pass": "1;32",
    "bold": "1",
    "frame": "34",
    "faint": "2",
}
_LONGEST_LINE = 200
_MOST_ENTRIES = 10
_MOST_MOVES = 3


@dataclass(frozen=True)
class _Pen:
    colour: bool

    def __call__(self, text: str, style: str | None = None) -> str:
        safe = printable(text)
        return f"\x1b[{_STYLES[style]}m{safe}\x1b[0m" if self.colour and style else safe


def render(verdict: Verdict, colour: bool = False) -> str:
    pen = _Pen(colour)
    overview = Overview.of(verdict)
    # The most severe come last, nearest the prompt.
    findings = sorted(verdict.open_findings(), key=lambda finding: -finding.severity.rank)
    blocks = [
        *([_map(overview, overview.changes, pen)] if overview.changes and overview.changes.files else []),
        *(_finding(finding, pen) for finding in findings),
        _account(overview, pen),
        _conclusion(verdict, pen),
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _map(overview: Overview, changes: ChangeMap, pen: _Pen) -> Iterator[str]:
    yield pen(map_wording.sizes(changes), "bold")
    for number, entry in enumerate(overview.listed[:_MOST_ENTRIES], 1):
        name = f"{pen(shortened(entry.name, _LONGEST_LINE), 'bold')}  " if entry.name else ""
        place = pen(f"{entry.path}:{entry.line}", "frame")
        yield f"{number:>3}. {name}{place}  {pen(map_wording.extent(entry), 'faint')}"
        for phrases in (map_wording.reasons(entry), overview.known_of(entry)):
            if phrases:
                yield f"     {pen(shortened('; '.join(phrases), 2 * _LONGEST_LINE))}"
    if more := len(overview.listed[_MOST_ENTRIES:]) + changes.entries_left_out:
        yield pen(f"     and {more:,} more: --format html shows them in their diff", "faint")
    for sentence in (*map_wording.moves(changes)[:_MOST_MOVES], *overview.since_review):
        yield f"     {pen(sentence)}"


def _finding(finding: Finding, pen: _Pen) -> Iterator[str]:
    margin = " " * len(str(finding.line or 0))
    yield f"{pen(f'{finding.severity}[{finding.requirement}]', finding.severity)}: {pen(finding.message, 'bold')}"
    if finding.path:
        yield f"{margin}{pen('-->', 'frame')} {pen(summary.place(finding))}"
    if finding.source and finding.line:
        source = shortened(finding.source.strip().expandtabs(4), _LONGEST_LINE)
        yield f"{pen(f'{finding.line} |', 'frame')} {pen(source)}"
    notes = [
        *(("via", f"{step.path}:{step.line}: {step.note}") for step in finding.trace),
        *(("was/now", f"{row.label}: {row.was} -> {row.now}") for row in finding.comparisons),
    ]
    yield from (f"{margin} {pen(f'= {label}:', 'frame')} {pen(text)}" for label, text in notes)
    if finding.output:
        yield from (f"{margin} {pen('|', 'frame')} {line}" for line in printable_lines(finding.output))
    yield f"{margin} {pen('= fix:', 'frame')} {pen(finding.fix)}"
    yield f"{margin} {pen(f'= id: {finding.id} ({finding.check})', 'faint')}"


def _account(overview: Overview, pen: _Pen) -> Iterator[str]:
    verdict = overview.verdict

    def checks(status: Status) -> str:
        return ", ".join(outcome.check for outcome in verdict.outcomes if outcome.result.status is status)

    rows = [
        ("Change", summary.extent(verdict)),
        *(("Languages", line) for line in map_wording.tiers(overview.changes)),
        *summary.people(verdict),
        ("Ran", checks(Status.RAN)),
        ("Not applicable", checks(Status.NOT_APPLICABLE)),
        *((statement.label, statement.text) for statement in (*overview.proven, *overview.said)),
        *(("Settled", _settled(finding)) for finding in verdict.findings if finding.settled),
        *(("Not examined", f"{gap.checks}: {gap.reason}") for gap in summary.gaps(verdict)),
        *(("Note", note) for note in overview.notes),
    ]
    previous = None
    for label, text in rows:
        for line in (text or "").splitlines():
            margin = "" if label == previous else label
            yield f"{pen(margin.rjust(14), 'faint')}  {pen(line)}"
            previous = label


def _settled(finding: Finding) -> str:
    subject = f"{finding.requirement} {printable(summary.place(finding))}".strip()
    return f"{subject}, {summary.settlement(finding)}"


def _conclusion(verdict: Verdict, pen: _Pen) -> Iterator[str]:
    observing = " (observe mode: not enforced)" if verdict.observing else ""
    yield f"{pen(verdict.state.upper(), verdict.state)}: {pen(summary.headline(verdict) + observing, 'bold')}"
    yield from (f"  {pen(step.who)}: {pen(step.what)}" for step in verdict.next_steps)
