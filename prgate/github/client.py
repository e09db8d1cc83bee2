"""Requests to GitHub, with the retries that are safe and errors that name their cause."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import requests
from github import Auth, Github

from prgate import __version__
from prgate.model.errors import LimitError, PrgateError

Value = TypeVar("Value")

ATTEMPTS = 5
MOST_PAGES = 100
# An error of any other type is taken for a passing fault.
_GRAPHQL_STATUSES = {
    "RATE_LIMITED": 429,
    "RATE_LIMIT": 429,
    "NOT_FOUND": 404,
    "FORBIDDEN": 403,
    "INSUFFICIENT_SCOPES": 403,
}
_SECONDARY_LIMIT_SECONDS = 60.0


class GitHubError(PrgateError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class DeniedError(GitHubError):
    """The token lacks a right, or the thing does not exist: GitHub does not always tell which."""


class UnavailableError(GitHubError):
    """Worth trying again later. A write may have taken effect all the same."""

    def __init__(self, message: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(message, status)
        self.wait = wait
        """The seconds until a rate limit lifts; None for other trouble."""


@dataclass(frozen=True)
class ApiAnswer:
    value: Any
    headers: Mapping[str, str]


class Client:
    """One per job: it is not safe to share between threads."""

    def __init__(
        self,
        api_url: str,
        auth: Auth.Auth,
        *,
        patience: float = 300.0,
        timeout: int = 30,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        """`patience` is the most seconds that one request waits for rate limits."""
        if urlsplit(api_url).scheme not in ("http", "https") or not urlsplit(api_url).hostname:
            raise PrgateError(f"{api_url!r} is not the address of an API, such as https://HOST/api/v3")
        self.auth = auth
        self.timeout = timeout
        self._patience = patience
        self._sleep = sleep
        # PyGithub's own retry repeats a POST that was answered 502, which leaves duplicate comments.
        self._requester = Github(
            auth=auth,
            base_url=api_url.rstrip("/"),
            timeout=timeout,
            user_agent=f"prgate/{__version__}",
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester

    def close(self) -> None:
        self._requester.close()

    def get(self, path: str, **query: Any) -> Any:
        return self.request("GET", path, query=query).value

    def pages(self, path: str, key: str | None = None, **query: Any) -> Iterator[Any]:
        """Every item of a list, which some routes put under a `key`."""
        query = {"per_page": 100, **query}
        for _ in range(MOST_PAGES):
            answer = self.request("GET", path, query=query)
            yield from answer.value[key] if key else answer.value
            links = requests.utils.parse_header_links(answer.headers.get("link", ""))
            following = next((link["url"] for link in links if link.get("rel") == "next"), None)
            if not following:
                return
            # Only the link's query is used, so that the token goes to no other host.
            query = dict(parse_qsl(urlsplit(following).query))
        raise LimitError(f"{path} has more than the limit of {MOST_PAGES * 100:,} items")

    def graphql(self, query: str, **variables: Any) -> Any:
        body = {"query": query, "variables": variables}
        return self.request("POST", self._requester.graphql_url, body).value["data"]

    def request(
        self, method: str, path: str, body: Any = None, *, query: Any = None, repeatable: bool = True
    ) -> ApiAnswer:
        """Unless `repeatable`, it is sent again only when GitHub is known to have refused it."""
        return self.retrying(lambda: self._send(method, path, body, query), repeatable=repeatable)

    def retrying(self, attempt: Callable[[], Value], *, repeatable: bool = True) -> Value:
        waited = 0.0
        for tried in range(ATTEMPTS - 1):
            try:
                return attempt()
            except UnavailableError as error:
                limited = error.wait is not None
                pause = max(error.wait or 0, 2.0**tried / 2)
                waited += pause if limited else 0
                if waited > self._patience or not (limited or repeatable):
                    raise
                self._sleep(pause)
        return attempt()

    def _send(self, method: str, path: str, body: Any, query: Any) -> ApiAnswer:
        what = f"{method} {urlsplit(path).path}"
        try:
            status, headers, text = self._requester.requestJson(method, path, query, input=body)
        except requests.RequestException as error:
            # The exception's own text can quote the request's headers.
            problem = "did not answer in time" if isinstance(error, requests.Timeout) else "could not be reached"
            raise UnavailableError(f"{self._requester.hostname} {problem} ({what})") from None
        try:
            value = json.loads(text) if text else None
        except ValueError:
            if status < 300:
                raise UnavailableError(f"the answer to {what} is not JSON: is the API's address right?") from None
            value = None
        _raise_for_trouble(what, status, headers, value if isinstance(value, dict) else {})
        return ApiAnswer(value, headers)


def _raise_for_trouble(what: str, status: int, headers: Mapping[str, str], value: Mapping[str, Any]) -> None:
    message = value.get("message", "no message")
    if status == 200 and value.get("errors"):
        first = value["errors"][0]
        status, message = _GRAPHQL_STATUSES.get(first.get("type"), 502), first.get("message", message)
    # An artifact is the one thing for which a redirection is the answer. Any other write was not carried out.
    if status < 300 or (status == 302 and what.endswith("/zip")):
        return
    text = f"GitHub answered {status} to {what}: {message}"
    if status == 429 or (status == 403 and ("retry-after" in headers or "rate limit" in message.lower())):
        wait = _rate_limit_seconds(headers)
        raise UnavailableError(f"{text} (the limit lifts in {wait:.0f} s)", status, wait)
    if status >= 500:
        raise UnavailableError(text, status)
    raise (DeniedError if status in (403, 404) else GitHubError)(text, status)


def _rate_limit_seconds(headers: Mapping[str, str]) -> float:
    if headers.get("retry-after", "").isdigit():
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdigit():
        return max(int(headers["x-ratelimit-reset"]) - time.time(), 0) + 1
    return _SECONDARY_LIMIT_SECONDS
