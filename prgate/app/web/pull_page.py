"""What one pull request's page shows."""

from dataclasses import replace
from typing import Any

from prgate.app.store.cards import Pull
from prgate.app.store.record import RecordEntry
from prgate.app.store.tables import Store
from prgate.app.web import review_queue
from prgate.app.web.history import events, merge_of
from prgate.app.web.recorded_verdict import recorded_verdict
from prgate.app.web.rendering import PageError
from prgate.app.web.visitors import Visitor, not_found
from prgate.github.sign_in import RepositoryAccess
from prgate.model.verdict import Verdict
from prgate.report.annotated_diff import AnnotatedDiff
from prgate.report.overview import Overview


def pull_page(
    store: Store, visitor: Visitor, access: RepositoryAccess, number: int, entry: int | None, url: str
) -> dict[str, Any]:
    """The template's values. `entry` names an earlier verdict, and `url` is the pull request's on GitHub."""
    pull = store.cards.get(access.id, number)
    if not pull:
        raise _why_there_is_none(store, access, number)
    history = store.record.history(access.id, number)
    latest = next((recorded for recorded in history if recorded.kind == "verdict"), None)
    shown = store.record.get(access.id, number, entry) if entry else latest
    if not shown or shown.kind != "verdict":
        raise not_found()
    others = [other for other in store.cards.open([access.id]) if other.number != number]
    item = review_queue.items_of(access, [pull, *others], store.checks.of_pull(access.id, number))[0]
    merged = next((recorded for recorded in history if recorded.kind == "merge"), None)
    is_current = shown == latest and pull.is_open and item.state != "checking"
    values = {
        "item": item,
        "on_github": url,
        "events": events(history),
        "merge": merged and merge_of(merged, store.record, access.can_write),
        "standing": _standing(pull, merged),
        "shown": shown,
        "is_latest": shown == latest,
        "is_of_merged_head": not merged or merged.details["head"] == shown.details["head"],
        "steps": item.steps if is_current else (),
        "verdict": None,
    }
    if verdict := recorded_verdict(shown.details["report"]):
        verdict = replace(verdict, url=url)
        overview = Overview.of(verdict, shown.details["withheld"] and not access.can_write)
        excerpts = store.cards.diff(access.id, number, verdict.head) if shown == latest else ()
        values |= {"verdict": verdict, "overview": overview, "diff": AnnotatedDiff(overview, excerpts)}
        values["unread"] = _unread(verdict, visitor)
    return values


def _why_there_is_none(store: Store, access: RepositoryAccess, number: int) -> PageError:
    if merge := store.record.latest(access.id, number, "merge"):
        by = f" by @{merge.details['merged_by']}" if merge.details["merged_by"] else ""
        return PageError(200, f"#{number} has no verdict", f"It was merged{by} before prgate had judged it.")
    if not (checks := store.checks.of_pull(access.id, number)):
        return not_found()
    problem = next((check.problem for check in checks if check.problem), None)
    return PageError(200, f"#{number} has no verdict yet", problem or "It is being checked. Reload in a moment.")


def _standing(pull: Pull, merged: RecordEntry | None) -> str:
    if merged:
        return "merged"
    if not pull.is_open:
        return "closed"
    return "draft" if pull.card.is_draft else "open"


def _unread(verdict: Verdict, visitor: Visitor) -> tuple[str, ...]:
    """The entries that changed since the visitor's own last review."""
    reviews = verdict.changes.since_review if verdict.changes else ()
    return next((since.entries for since in reviews if since.reviewer == visitor.login.lower()), ())
