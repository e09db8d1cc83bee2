"""A replay as tables for a terminal, as one self-contained page, or as JSON."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from prgate import __version__
from prgate.model.replay import FINDINGS_SHOWN, Replay, Replayed, Ruling
from prgate.report import replay_tallies as tallies
from prgate.report.escaping import printable
from prgate.report.json_report import SCHEMA, dumps
from prgate.report.replay_tallies import ReplayTally

_STYLES = {
    Ruling.BLOCK: "bold red",
    Ruling.ERROR: "bold magenta",
    Ruling.REVIEW: "yellow",
    Ruling.WARN: "cyan",
    Ruling.PASS: "green",
}
_SEVERITIES = (Ruling.BLOCK, Ruling.REVIEW, Ruling.WARN)
_FINDING_KEYS = ("id", "check", "requirement", "severity", "path", "line", "message")


def render_replay(replay: Replay, format: str, *, colour: bool = False, width: int = 120) -> str:
    if format == "html":
        from prgate.report.markup import html_templates

        template = html_templates().get_template("replay.html.j2")
        return template.render(replay=replay, tallies=tallies, Ruling=Ruling, FINDINGS_SHOWN=FINDINGS_SHOWN)
    return dumps(_as_data(replay)) if format == "json" else _as_text(replay, colour, width)


def _as_text(replay: Replay, colour: bool, width: int) -> str:
    output = io.StringIO()
    console = Console(file=output, width=width, force_terminal=colour, color_system="standard" if colour else None)
    for table in _tables(replay):
        if table.row_count:
            console.print(table, "")
    console.print(*(Text(printable(note), "dim") for note in tallies.notes(replay)), sep="\n")
    console.print(Text(tallies.headline(replay) + ".", "bold"))
    return "\n".join(line.rstrip() for line in output.getvalue().split("\n"))


def _tables(replay: Replay) -> Iterator[Table]:
    """The totals come last, nearest the prompt."""
    changes = Table("Commit", "Date", "Result", "Change", "Requirements", box=None, pad_edge=False)
    for column in changes.columns:
        column.overflow, column.no_wrap = "fold", column.header in ("Commit", "Date", "Result")
    for change in replay.changes:
        if change.ruling not in (Ruling.WARN, Ruling.PASS) or change.reverted_by:
            changes.add_row(change.sha[:7], str(change.day), *_cells(change))
    yield changes
    rulings = [ruling for ruling in Ruling if ruling is not Ruling.ERROR or tallies.overall(replay).rulings[ruling]]
    yield _tally_table("Requirement", tallies.by_requirement(replay), _SEVERITIES)
    yield _tally_table("Agent", tallies.by_agent(replay), rulings)
    yield _tally_table("Model", tallies.by_model(replay), rulings)


def _cells(change: Replayed) -> Iterator[Text]:
    yield Text(change.ruling, _STYLES[change.ruling])
    reverted = f" (reverted by {change.reverted_by[:7]})" if change.reverted_by else ""
    yield Text.assemble(printable(change.title[:200]), (reverted, "bold"))
    rulings = {id: Ruling(severity) for id, severity in change.requirements.items()}
    severe = (Text(id, _STYLES[ruling]) for id, ruling in rulings.items() if ruling is not Ruling.WARN)
    yield Text(", ").join([*severe, *(Text(printable(error)) for error in change.errors)])


def _tally_table(title: str, rows: Sequence[ReplayTally], rulings: Sequence[Ruling]) -> Table:
    table = Table(title, box=None, pad_edge=False)
    for heading in ("Changes", *(ruling.capitalize() for ruling in rulings), "Reverted"):
        table.add_column(heading, justify="right")
    for row in rows:
        numbers = {ruling: row.rulings[ruling] for ruling in rulings}
        counts = (Text(f"{number:,}", _STYLES[ruling] if number else "dim") for ruling, number in numbers.items())
        table.add_row(Text(printable(row.name)), f"{row.changes:,}", *counts, f"{row.reverted:,}")
    return table


def _as_data(replay: Replay) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "prgate": __version__,
        "repository": replay.repository,
        "branch": replay.branch,
        "rulebook": replay.rulebook,
        "not_replayed": replay.not_replayed,
        "changes": [
            {
                "commit": change.sha,
                "date": str(change.day),
                "title": change.title,
                "result": change.ruling,
                "agents": change.agents,
                "models": change.models,
                "reverted_by": change.reverted_by,
                "errors": change.errors,
                "unexamined": change.unexamined,
                "findings": [{key: getattr(finding, key) for key in _FINDING_KEYS} for finding in change.findings],
            }
            for change in replay.changes
        ],
    }
