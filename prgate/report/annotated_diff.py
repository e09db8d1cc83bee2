"""The diff of the review page: in the map's order, with what is known at each line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prgate.model.excerpt import Excerpt
from prgate.model.map import LineKind, MapEntry, ObservationKind
from prgate.report import map_wording
from prgate.report.overview import Overview

_TONES = {ObservationKind.DIFFERS: "review", ObservationKind.SURVIVED: "warn"}
# The others are of a whole entry, or are marked in the margin.
_AT_A_LINE = (ObservationKind.DIFFERS, ObservationKind.PINNED, ObservationKind.SURVIVED, ObservationKind.PROVEN)
_TOLD_BY = {ObservationKind.DIFFERS: "behaviour", ObservationKind.SURVIVED: "mutation"}

Place = tuple[str, int | None]


@dataclass(frozen=True)
class Remark:
    tone: str
    text: str
    finding: str | None = None
    """Its id."""


class AnnotatedDiff:
    def __init__(self, overview: Overview, diff: Sequence[Excerpt]) -> None:
        self._overview = overview
        self._diff = diff
        self._of_entries: dict[str | None, list[Excerpt]] = defaultdict(list)
        for excerpt in diff:
            self._of_entries[excerpt.entry].append(excerpt)
        self._remarks: dict[Place, list[Remark]] = defaultdict(list)
        for place, remark in dict.fromkeys((*self._findings(), *self._observations())):
            self._remarks[place].append(remark)
        self.paths = {excerpt.path for excerpt in diff}
        self.uncovered = {
            (entry.path, seen.line) for entry in overview.entries for seen in entry.observed(ObservationKind.UNCOVERED)
        }

    def __bool__(self) -> bool:
        return bool(self._diff)

    def of(self, entry: MapEntry) -> list[Excerpt]:
        return self._of_entries.get(entry.id, [])

    def folded(self) -> Iterator[tuple[LineKind, list[Excerpt]]]:
        """What belongs to no entry."""
        for kind in LineKind:
            if excerpts := [excerpt for excerpt in self._of_entries.get(None, ()) if excerpt.kind is kind]:
                yield kind, excerpts

    def remarks(self, path: str, line: int | None) -> list[Remark]:
        return self._remarks.get((path, line), []) if line else []

    def has_remarks(self, excerpts: Sequence[Excerpt]) -> bool:
        return any(self.remarks(part.path, row.new) for part in excerpts for hunk in part.hunks for row in hunk)

    def _findings(self) -> Iterator[tuple[Place, Remark]]:
        for finding in self._overview.findings.shown:
            tone = "pass" if finding.settled else finding.severity.value
            yield (finding.path or "", finding.line), Remark(tone, finding.message, finding.id)

    def _observations(self) -> Iterator[tuple[Place, Remark]]:
        told = {(finding.check, finding.path, finding.line) for finding in self._overview.findings.shown}
        for entry in self._overview.entries:
            for seen in entry.observed(*_AT_A_LINE):
                if (_TOLD_BY.get(seen.kind), entry.path, seen.line) not in told:
                    yield (entry.path, seen.line), Remark(_TONES.get(seen.kind, "pass"), map_wording.observation(seen))
