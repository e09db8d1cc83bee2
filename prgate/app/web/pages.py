"""The pages. Each starts from what GitHub says the visitor may read, and looks up only that."""

import time
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from prgate.app.store.tables import Store
from prgate.app.web import review_queue
from prgate.app.web.history import merge_of
from prgate.app.web.pull_page import pull_page
from prgate.app.web.rendering import PRIVATE, PageError, page
from prgate.app.web.search import ADVICE, RecordQuery, read_search
from prgate.app.web.trends import trends_of
from prgate.app.web.visitors import Visitor, Visitors
from prgate.github.sign_in import RepositoryAccess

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
        shown = {"trends": trends, "accesses": chosen, "days": days, "choices": sorted({*DAYS, days})}
        return self._page("trends", visitor, repository, **shown)

    def record(self, request: Request, repository: str = "", commit: str = "") -> Response:
        """`commit` is whatever was typed into the search field."""
        visitor = self._visitors.of(request)
        chosen, typed = self._chosen(visitor, repository), commit.strip()
        search = read_search(typed)
        found = self._pulls_with(visitor, chosen, search) if search else []
        if len(found) == 1:
            return RedirectResponse(f"/repos/{found[0][0].name}/pulls/{found[0][1]}", 303, PRIVATE)
        merges = []
        for entry in self._store.record.merges(list(chosen), _MERGES_SHOWN):
            access, pull = chosen[entry.repository_id], self._store.cards.get(entry.repository_id, entry.number)
            merges.append((access, merge_of(entry, self._store.record, access.can_write), pull))
        return self._page(
            "record",
            visitor,
            repository,
            status=400 if typed and not search else 200,
            typed=typed,
            search=search,
            advice=ADVICE,
            found=found,
            merges=merges,
            exportable=sorted(access.name for access in chosen.values() if access.can_write),
            github=self._server_url,
        )

    def pull(
        self,
        request: Request,
        owner: str,
        name: str,
        number: Annotated[int, Path(ge=1, le=_LARGEST)],
        entry: Annotated[int | None, Query(ge=1, le=_LARGEST)] = None,
        repository: str = "",
    ) -> Response:
        visitor = self._visitors.of(request)
        access = self._visitors.repository(visitor, f"{owner}/{name}")
        values = pull_page(
            self._store, visitor, access, number, entry, f"{self._server_url}/{access.name}/pull/{number}"
        )
        return page("pull", visitor=visitor, repository=access.name if repository else "", **values)

    def export(self, request: Request, owner: str, name: str) -> Response:
        access = self._visitors.repository(self._visitors.of(request), f"{owner}/{name}")
        if not access.can_write:
            raise PageError(403, "Write access is needed", "The record holds security findings in full.")
        lines = (entry.line() for entry in self._store.record.everything(access.id))
        headers = PRIVATE | {"Content-Disposition": f'attachment; filename="{name}-record.jsonl"'}
        return StreamingResponse(lines, media_type="application/jsonl", headers=headers)

    def _chosen(self, visitor: Visitor, name: str) -> dict[int, RepositoryAccess]:
        chosen = [self._visitors.repository(visitor, name)] if name else self._visitors.repositories(visitor)
        return {access.id: access for access in chosen}

    def _pulls_with(
        self, visitor: Visitor, chosen: Mapping[int, RepositoryAccess], search: RecordQuery
    ) -> list[tuple[RepositoryAccess, int]]:
        if search.repository:
            readable = (*chosen.values(), *self._visitors.repositories(visitor))
            chosen = {access.id: access for access in readable if access.name.lower() == search.repository}
        found = [(id, search.number) for id in chosen if search.number and self._is_recorded(id, search.number)]
        if search.commit:
            found += self._store.record.pulls_with(list(chosen), search.commit)
        if search.commit and not found and len(chosen) == 1:
            (access,) = chosen.values()
            numbers = self._visitors.github.pulls_with(visitor.token, access.name, search.commit)
            found = [(access.id, number) for number in numbers if self._is_recorded(access.id, number)]
        return [(chosen[id], number) for id, number in dict.fromkeys(found) if number]

    def _is_recorded(self, repository_id: int, number: int) -> bool:
        store = self._store
        return bool(store.cards.get(repository_id, number) or store.record.latest(repository_id, number, "merge"))

    def _page(self, name: str, visitor: Visitor, repository: str, **values: Any) -> Response:
        names = {access.name for access in self._visitors.repositories(visitor)} | {repository}
        return page(name, visitor=visitor, repository=repository, repositories=sorted(names - {""}), **values)
