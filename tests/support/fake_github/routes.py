"""The table of routes. Any module can add to it with `@route`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode


@dataclass
class Request:
    hub: Any
    method: str
    path: str
    query: dict
    headers: Any
    raw: bytes
    json: Any = None
    token: Any = None
    repo: Any = None
    status: int | None = None
    """What it was answered; None if the connection was dropped."""


@dataclass
class Response:
    body: Any = None
    """Bytes are sent as they are; anything else as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)


class RefusalError(Exception):
    def __init__(self, status, message, headers=None):
        self.response = Response({"message": message}, status, headers or {})


@dataclass(frozen=True)
class Route:
    method: str
    template: str
    pattern: re.Pattern
    handle: Callable
    needs: str | None
    api: bool
    described: bool
    anonymous: bool


ROUTES: list[Route] = []


def route(method, template, *, needs=None, api=True, described=True, anonymous=False):
    """Register `handle(request, **placeholders)`; {owner} and {repo} arrive as `request.repo`.

    `template` is spelt as in the OpenAPI description, unless `described` is false. `needs` is a right such as
    "statuses:write". With `api` false the route is on the web host. `anonymous` routes check their own caller.
    """

    def register(handle):
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template))
        ROUTES.append(Route(method, template, pattern, handle, needs, api, described and api, anonymous))
        return handle

    return register


def paged(request, items, key=None, **beside):
    """One page of `items`, under `key` if given, with a link to the next as GitHub writes it."""
    size, page = min(int(request.query.get("per_page", 30)), 100), int(request.query.get("page", 1))
    shown, headers = items[(page - 1) * size : page * size], {}
    if page * size < len(items):
        path = request.path
        if request.repo:
            path = path.replace(f"/repos/{request.repo.name}", f"/repositories/{request.repo.id}")
        query = urlencode(request.query | {"page": page + 1})
        headers["Link"] = f'<{request.hub.url}{path}?{query}>; rel="next"'
    return Response({"total_count": len(items), key: shown, **beside} if key else shown, headers=headers)
