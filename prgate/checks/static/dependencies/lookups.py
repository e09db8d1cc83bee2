"""Asks the registries and the OSV service that the policy names. No address is built in."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import quote, urlsplit

from prgate.code.config import items, table
from prgate.code.manifests.declarations import Package
from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.system.process import stop_if_cancelled

_OSV_ECOSYSTEMS = {"pypi": "PyPI", "npm": "npm", "go": "Go"}
_QUERIES_PER_BATCH = 1000
_SECONDS = 15
_LARGEST_ANSWER = 100 * limits.MEGABYTE


@dataclass(frozen=True)
class Listing:
    exists: bool
    first_published: datetime | None = None


class Lookups:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings

    def _may_name(self, package: Package) -> bool:
        is_private = any(fnmatchcase(package.name.lower(), glob.lower()) for glob in self._settings.get("private", ()))
        return not (is_private or package.is_local or package.source)

    def listing(self, package: Package) -> Listing | None:
        """None where the policy has no registry to ask."""
        if not (registry := self._settings.get(package.ecosystem)) or not self._may_name(package):
            return None
        if package.ecosystem == "go":
            # A module's dates are its commits', which its author sets, so they prove no age.
            escaped = "".join(f"!{letter.lower()}" if letter.isupper() else letter for letter in package.name)
            return Listing(_ask(registry, f"{_path(escaped, '/!')}/@v/list", "text/plain") is not None)
        if package.ecosystem == "npm":
            answer = _ask(registry, _path(package.name, "@"), "application/json")
            dates = [table(_parsed(answer), "time").get("created")]
        else:
            answer = _ask(registry, f"{_path(package.key[1], '')}/", "application/vnd.pypi.simple.v1+json, */*;q=0.1")
            dates = [table(file).get("upload-time") for file in items(table(_parsed(answer)).get("files"))]
        return Listing(answer is not None, min(_moments(dates), default=None))

    def advisories(self, packages: Sequence[Package]) -> dict[Package, list[str]]:
        """The ids of the advisories against each pinned version."""
        pinned = [package for package in dict.fromkeys(packages) if package.version and self._may_name(package)]
        found: dict[Package, list[str]] = {}
        if "osv" not in self._settings:
            return found
        for start in range(0, len(pinned), _QUERIES_PER_BATCH):
            batch = pinned[start : start + _QUERIES_PER_BATCH]
            body = json.dumps({"queries": list(map(_query, batch))}).encode()
            answer = _ask(self._settings["osv"], "v1/querybatch", "application/json", body)
            results = items(table(_parsed(answer)).get("results"))
            if len(results) != len(batch):
                raise PrgateError(f"{_host(self._settings['osv'])} did not answer as an OSV service does")
            for package, result in zip(batch, results, strict=True):
                found[package] = sorted(str(table(vuln).get("id")) for vuln in items(table(result).get("vulns")))
        return found


def _query(package: Package) -> dict[str, Any]:
    name = package.key[1] if package.ecosystem == "pypi" else package.name
    version = (package.version or "").removeprefix("v")
    return {"package": {"name": name, "ecosystem": _OSV_ECOSYSTEMS[package.ecosystem]}, "version": version}


def _path(name: str, safe: str) -> str:
    """A name comes from the change, and must not lead to another of the server's pages."""
    return quote(name.replace("..", "").lstrip("./"), safe=safe, errors="replace") or "-"


def _host(address: str) -> str:
    return urlsplit(address).hostname or address


def _parsed(answer: bytes | None) -> Any:
    try:
        return json.loads(answer or b"null")
    except (ValueError, RecursionError):
        return None


def _moments(dates: list[Any]) -> Iterator[datetime]:
    for text in dates:
        try:
            moment = datetime.fromisoformat(text)
        except (TypeError, ValueError):
            continue
        yield moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _ask(service: str, path: str, accept: str, body: bytes | None = None) -> bytes | None:
    """None for a page that does not exist. Any other failure is an error, never a pass."""
    from http.client import HTTPException
    from urllib import error, request

    class SameHost(request.HTTPRedirectHandler):
        def redirect_request(self, *arguments: Any, **named: Any) -> request.Request | None:
            is_same = urlsplit(arguments[-1])[:2] == urlsplit(service)[:2]
            return super().redirect_request(*arguments, **named) if is_same else None

    stop_if_cancelled()
    headers = {"Accept": accept, "User-Agent": "prgate", **({"Content-Type": "application/json"} if body else {})}
    try:
        asked = request.Request(f"{service.rstrip('/')}/{path}", body, headers)
        with request.build_opener(SameHost).open(asked, timeout=_SECONDS) as answer:
            content: bytes = answer.read(_LARGEST_ANSWER)
            return content
    except error.HTTPError as refusal:
        refusal.close()
        if refusal.code in (404, 410):
            return None
        raise PrgateError(f"the lookup at {_host(service)} failed with status {refusal.code}") from refusal
    except (OSError, HTTPException, ValueError) as failure:
        raise PrgateError(f"the lookup at {_host(service)} failed: {getattr(failure, 'reason', failure)}") from failure
