"""The requests of a probe: lines in the policy, a .http file or a .har recording.

Only the path is kept of an address. Every request goes to the server that the probe starts.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote, urlencode

import msgspec

from prgate.model.change import Tree
from prgate.model.errors import PrgateError
from prgate.system.records import from_json

_REQUEST_LINE = re.compile(r"(?:([A-Za-z]+)\s+)?(\S+)\s*")
_VERSION = re.compile(r"\sHTTP/[\d.]+$")
_ADDRESS = re.compile(r"(?:(?:https?:)?//)?([^/?#]*)([^#]*)(?:#.*)?", re.IGNORECASE | re.DOTALL)
_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+)\s*:\s*(.*)", re.ASCII)
_DEFINITION = re.compile(r"@([\w.-]+)\s*=\s*(.*)")
_VARIABLE = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")
_NOT_REPLAYED = (
    "host",
    "content-length",
    "connection",
    "accept-encoding",
    "transfer-encoding",
    "if-none-match",
    "if-modified-since",
)


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: tuple[tuple[str, str], ...] = ()
    body: str = ""

    def __str__(self) -> str:
        return f"{self.method} {self.target}"

    @property
    def route(self) -> str:
        return self.target.partition("?")[0]


def read_requests(source: str | Iterable[str], tree: Tree) -> list[Request]:
    if not isinstance(source, str):
        return list(map(from_line, source))
    text = tree.text(source.removeprefix("./"))
    if text is None:
        raise PrgateError(f"the policy names {source}, which is not a file on the base branch")
    requests = from_har(text, source) if source.lower().endswith(".har") else list(from_http(text, source))
    if not requests:
        raise PrgateError(f"{source} holds no request")
    return requests


def _request(method: str, address: str, headers: Iterable[tuple[str, str]], body: str) -> Request:
    path = _split(address)[1]
    target = quote(path if path.startswith("/") else f"/{path}", safe="!$%&'()*+,/:;=?@[]~", errors="replace")
    kept = [(name, " ".join(value.split())) for name, value in headers if name.lower() not in _NOT_REPLAYED]
    kept = [(name, value) for name, value in kept if _HEADER.fullmatch(f"{name}:")]
    if body and not any(name.lower() == "content-type" for name, _ in kept):
        kept.append(("Content-Type", "application/json" if body[0] in "[{" else "application/x-www-form-urlencoded"))
    return Request(method.upper(), target, tuple(kept), body)


def _split(address: str) -> tuple[str, str]:
    found = _ADDRESS.fullmatch(address)
    return (found[1], found[2]) if found else ("", address)


def from_line(line: str) -> Request:
    """`GET /health`, or `POST /orders {"item": "tea"}`."""
    method, target, *body = (f"GET {line}" if line.startswith("/") else line).split(maxsplit=2)
    return _request(method, target, (), "".join(body).strip())


def from_http(text: str, name: str) -> Iterator[Request]:
    variables: dict[str, str] = {}

    def filled(line: str) -> str:
        return _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), line)

    for block in re.split(r"^[ \t]*###.*$", text, flags=re.MULTILINE):
        head: list[str] = []
        lines = iter(block.split("\n"))
        for line in map(str.strip, lines):
            if not head and (defined := _DEFINITION.fullmatch(line)):
                variables[defined[1]] = filled(defined[2])
            elif len(head) == 1 and line.startswith(("?", "&")):
                head[0] = _VERSION.sub("", head[0]) + filled(line)
            elif line and not line.startswith(("#", "//")):
                head.append(filled(line))
            elif head and not line:
                break
        if head:
            yield _http_request(head, filled("\n".join(lines)), name)


def _http_request(head: list[str], rest: str, name: str) -> Request:
    # An editor's own settings usually supply the address, which is not needed.
    first = _REQUEST_LINE.fullmatch(re.sub(r"^(\w+\s+)?\{\{[^{}]*\}\}", r"\1host", _VERSION.sub("", head[0])))
    headers = [_HEADER.fullmatch(line) for line in head[1:]]
    body = re.split(r"^> ", rest, flags=re.MULTILINE)[0].strip()
    if not first or not all(headers):
        line = head[headers.index(None) + 1] if first else head[0]
        raise PrgateError(f"{name}: {line[:80]!r} is not a {'header' if first else 'request'}")
    if unknown := _VARIABLE.search("\n".join((_split(first[2])[1], *head[1:], body))):
        raise PrgateError(f"{name}: the variable {unknown[1][:80]!r} has no `@name = value` line above it")
    if body.startswith("< "):
        raise PrgateError(f"{name}: a body cannot come from another file, as in {body[:80]!r}")
    return _request(first[1] or "GET", first[2], ((header[1], header[2]) for header in headers if header), body)


class _Pair(msgspec.Struct):
    name: str
    value: str = ""


class _Posted(msgspec.Struct):
    text: str = ""
    params: tuple[_Pair, ...] = ()


class _Sent(msgspec.Struct, rename="camel"):
    method: str
    url: str
    headers: tuple[_Pair, ...] = ()
    post_data: _Posted | None = None


class _Entry(msgspec.Struct):
    request: _Sent


class _Log(msgspec.Struct):
    entries: tuple[_Entry, ...]


class _Har(msgspec.Struct):
    log: _Log


def from_har(text: str, name: str) -> list[Request]:
    """A browser also records fonts and trackers, so only the host with the most requests is replayed."""
    sent = [entry.request for entry in from_json(text, _Har, name).log.entries]
    sent = [request for request in sent if request.url.lower().startswith(("http:", "https:", "/"))]
    if odd := next((request for request in sent if not re.fullmatch(r"[A-Za-z-]+", request.method)), None):
        raise PrgateError(f"{name}: {odd.method[:40]!r} is not a method, in the request for {odd.url[:80]!r}")
    hosts = Counter(_split(request.url)[0] for request in sent)
    main = max(hosts, key=hosts.__getitem__, default=None)
    return [
        _request(
            request.method,
            request.url,
            ((pair.name, pair.value) for pair in request.headers),
            _posted(request.post_data),
        )
        for request in sent
        if _split(request.url)[0] == main
    ]


def _posted(data: _Posted | None) -> str:
    return data.text or urlencode([(pair.name, pair.value) for pair in data.params]) if data else ""
