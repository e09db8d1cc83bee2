"""What the record says happened to a pull request, at the times when it happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from prgate.app.store.record import Record, RecordEntry
from prgate.app.web.recorded_verdict import recorded_verdict
from prgate.model.finding import Finding
from prgate.model.wording import at
from prgate.report.summary import is_about_security, waivers

_ACCEPTED = {
    "author": "{} named themselves as the owner",
    "command": "{} accepted ownership with a `/prgate` comment",
    "review": "{} accepted ownership by approving",
}


@dataclass(frozen=True)
class HistoryEvent:
    at: float
    commit: str | None = None
    text: str = ""
    verdict: RecordEntry | None = None


@dataclass(frozen=True)
class MergeRow:
    entry: RecordEntry
    owner: str | None
    owner_accepted: bool
    waived: int
    """How many findings that would have stood in the way."""
    waivers: Sequence[Finding]
    """Those of them that the reader may see."""

    @property
    def at(self) -> float:
        return _time_of_merge(self.entry)


def merge_of(entry: RecordEntry, record: Record, can_write: bool) -> MergeRow:
    """Ownership lasts across pushes, so it holds even where the merged commit was never judged. Nothing else does."""
    details, pull = entry.details, (entry.repository_id, entry.number)
    judged = record.get(*pull, details["verdict_id"]) if details["verdict_id"] else None
    verdict = judged and recorded_verdict(judged.details["report"])
    if not judged or not verdict:
        return MergeRow(entry, *record.ownership(*pull), waived=0, waivers=())
    is_withheld = judged.details["withheld"] and not can_write
    shown = [finding for finding in waivers(verdict) if not (is_withheld and is_about_security(finding))]
    return MergeRow(entry, details["owner"], details["owner_accepted"], len(waivers(verdict)), shown)


def events(history: Sequence[RecordEntry]) -> list[HistoryEvent]:
    """Newest first, like `history`. An acceptance stands before the first verdict that knew of it."""
    clicks = {(entry.details["login"].lower(), round(entry.at)) for entry in history if entry.kind == "acceptance"}
    told: set[tuple[str, int | None]] = set(clicks)
    found: list[HistoryEvent] = []
    for entry in reversed(history):
        if entry.kind == "verdict":
            found += [*_new_acceptances(entry, told), HistoryEvent(entry.at, entry.commit, verdict=entry)]
        elif entry.kind == "acceptance":
            found.append(HistoryEvent(entry.at, text=f"{at(entry.details['login'])} clicked “Accept ownership”"))
        else:
            by = f" by {at(entry.details['merged_by'])}" if entry.details["merged_by"] else ""
            found.append(HistoryEvent(_time_of_merge(entry), entry.commit, f"Merged{by}"))
    return found[::-1]


def _new_acceptances(verdict: RecordEntry, told: set[tuple[str, int | None]]) -> Iterator[HistoryEvent]:
    people = verdict.details["report"].get("people", {})
    for acceptance in people.get("acceptances", ()):
        login = acceptance["login"]
        time = round(datetime.fromisoformat(acceptance["at"]).timestamp()) if acceptance["at"] else None
        if (key := (login, time)) not in told:
            told.add(key)
            yield HistoryEvent(time or verdict.at, text=_ACCEPTED[acceptance["how"]].format(at(login)))
    # The first release recorded only that the owner had accepted.
    if people.get("owner_accepted") and all(login != people["owner"] for login, _ in told):
        told.add((people["owner"], None))
        yield HistoryEvent(verdict.at, text=f"{at(people['owner'])} had accepted ownership by now")


def _time_of_merge(entry: RecordEntry) -> float:
    """The entry's own time is when the App noticed."""
    return datetime.fromisoformat(entry.details["merged_at"]).timestamp()
