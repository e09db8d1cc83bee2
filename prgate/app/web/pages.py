"""The pages. Each starts from what GitHub says the visitor may read, and looks up only that."""

import re
import time
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from prgate.app.store.record import Entry
from prgate.app.store.tables import Store
from prgate.app.web import review_queue
from prgate.app.web.recorded_verdict import recorded_verdict
from prgate.app.web.rendering import PRIVATE, PageError, page
from prgate.app.web.trends import trends_of
from prgate.app.web.visitors import Visitor, Visitors, not_found
from prgate.github.sign_in import Access
from prgate.report.summary import Findings

DAYS = (7, 30, 90, 365)

_MERGES_SHOWN = 50
_LARGEST = 2**63 - 1


class Pages:
    def __init__(self, store: Store, visitors: Visitors, server_url: str) -> None:
        self._store = store
        self._visitors = visitors
        self._server_url = server_url

    def routes(self) -> APIRouter:
        router = APIRouter()
        router.get("/")(self.queue)
        router.get("/trends")(self.trends)
        router.get("/record")(self.record)
        router.get("/repos/{owner}/{name}/pulls/{number}")(self.pull)
        router.get("/repos/{owner}/{name}/record.jsonl")(self.export)
        return router

    def queue(self, request: Request, repository: str = "") -> Response:
        visitor = self._visitors.of(request)
        chosen, items = self._chosen(visitor, repository), []
        pulls = self._store.cards.open(list(chosen))
        for id in {pull.repository_id for pull in pulls}:
            here = [pull for pull in pulls if pull.repository_id == id]
            items += review_queue.items_of(chosen[id], here, self._store.checks.of(id))
        return self._page("queue", visitor, repository, sections=review_queue.sections(items, visitor.login))

    def trends(
        self, request: Request, repository: str = "", days: Annotated[int, Query(ge=1, le=365)] = 30
    ) -> Response:
        visitor = self._visitors.of(request)
        chosen, now = self._chosen(visitor, repository), time.time()
        since = now - days * 86400
        writable = {id for id, access in chosen.items() if access.can_write}
        trends = trends_of(self._store.cards.opened_since(list(chosen), since), writable, since, now)
        return self._page("trends", visitor, repository, trends=trends, days=days, choices=sorted({*DAYS, days}))

    def record(self, request: Request, repository: str = "", commit: str = "") -> Response:
        visitor = self._visitors.of(request)
        chosen, commit = self._chosen(visitor, repository), commit.strip().lower()
        found = self._pulls_with(visitor, chosen, commit) if commit else []
        if len(found) == 1:
            return RedirectResponse(f"/repos/{found[0][0].name}/pulls/{found[0][1]}", 303, PRIVATE)
        merges = [
            (chosen[merge.repository_id], merge, self._store.cards.get(merge.repository_id, merge.number))
            for merge in self._store.record.merges(list(chosen), _MERGES_SHOWN)
        ]
        exportable = sorted(access.name for access in chosen.values() if access.can_write)
        shown = {"commit": commit, "found": found, "merges": merges, "exportable": exportable}
        return self._page("record", visitor, repository, github=self._server_url, **shown)

    def pull(
        self,
        request: Request,
        owner: str,
        name: str,
        number: Annotated[int, Path(ge=1, le=_LARGEST)],
        entry: Annotated[int | None, Query(ge=1, le=_LARGEST)] = None,
    ) -> Response:
        visitor = self._visitors.of(request)
        access = self._visitors.repository(visitor, f"{owner}/{name}")
        checks = self._store.checks.of_pull(access.id, number)
        if not (pull := self._store.cards.get(access.id, number)):
            if merge := self._store.record.latest(access.id, number, "merge"):
                by = f" by @{merge.details['merged_by']}" if merge.details["merged_by"] else ""
                raise PageError(200, f"#{number} has no verdict", f"It was merged{by} before prgate had judged it.")
            if not checks:
                raise not_found()
            problem = next((check.problem for check in checks if check.problem), None)
            raise PageError(200, f"#{number} has no verdict yet", problem or "It is being checked. Reload in a moment.")
        history = self._store.record.history(access.id, number)
        latest = _latest_verdict(history)
        shown = self._store.record.get(access.id, number, entry) if entry else latest
        if not shown or shown.kind != "verdict":
            raise not_found()
        verdict = recorded_verdict(shown.details["report"])
        others = [other for other in self._store.cards.open([access.id]) if other.number != number]
        return page(
            "pull",
            visitor=visitor,
            item=review_queue.items_of(access, [pull, *others], checks)[0],
            on_github=f"{self._server_url}/{access.name}/pull/{number}",
            history=history,
            merge=next((one for one in history if one.kind == "merge"), None),
            shown=shown,
            is_latest=shown == latest,
            verdict=verdict,
            findings=verdict and Findings.of(verdict, shown.details["withheld"] and not access.can_write),
        )

    def export(self, request: Request, owner: str, name: str) -> Response:
        access = self._visitors.repository(self._visitors.of(request), f"{owner}/{name}")
        if not access.can_write:
            raise PageError(403, "Write access is needed", "The record holds security findings in full.")
        lines = (entry.line() for entry in self._store.record.everything(access.id))
        headers = PRIVATE | {"Content-Disposition": f'attachment; filename="{name}-record.jsonl"'}
        return StreamingResponse(lines, media_type="application/jsonl", headers=headers)

    def _chosen(self, visitor: Visitor, name: str) -> dict[int, Access]:
        chosen = [self._visitors.repository(visitor, name)] if name else self._visitors.repositories(visitor)
        return {access.id: access for access in chosen}

    def _pulls_with(self, visitor: Visitor, chosen: Mapping[int, Access], commit: str) -> list[tuple[Access, int]]:
        if not re.fullmatch(r"[0-9a-f]{7,64}", commit):
            raise PageError(400, "That is not a commit's hash", "Give at least its first 7 characters.")
        found = self._store.record.pulls_with(list(chosen), commit)
        if not found and len(chosen) == 1:
            (access,) = chosen.values()
            numbers = self._visitors.github.pulls_with(visitor.token, access.name, commit)
            found = [(access.id, number) for number in numbers if self._store.cards.get(access.id, number)]
        return [(chosen[id], number) for id, number in found]

    def _page(self, name: str, visitor: Visitor, repository: str, **values: Any) -> Response:
        names = {access.name for access in self._visitors.repositories(visitor)} | {repository}
        return page(name, visitor=visitor, repository=repository, repositories=sorted(names - {""}), **values)


def _latest_verdict(history: list[Entry]) -> Entry | None:
    return next((entry for entry in history if entry.kind == "verdict"), None)
