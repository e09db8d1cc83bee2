"""Who is looking, and what GitHub lets them see. A session is an encrypted cookie, so a visit stores nothing."""

import base64
import hmac
import json
import re
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from prgate.app.settings import AppSettings
from prgate.app.web.rendering import PRIVATE, PageError
from prgate.github.sign_in import RepositoryAccess, SignIn

CALLBACK_PATH = "/login/callback"
RIGHTS_SECONDS = 60

# As long as GitHub's tokens for people last.
_SESSION_SECONDS = 8 * 3600
_SIGN_IN_SECONDS = 600
_LOCAL_PATH = re.compile(r"/(?!/)[\w./?=&%-]{0,500}", re.ASCII)
_REPOSITORY = re.compile(r"[\w-]+/(?!\.\.?$)[\w.-]+", re.ASCII)


class SignInNeededError(Exception):
    pass


@dataclass(frozen=True)
class Visitor:
    login: str
    token: str = field(repr=False)


class Visitors:
    def __init__(self, settings: AppSettings) -> None:
        self._settings = settings
        key = hmac.digest(settings.private_key.encode(), f"cookies {settings.client_secret}".encode(), "sha256")
        self._cipher = Fernet(base64.urlsafe_b64encode(key))
        self._is_secure = (settings.url or "").lower().startswith("https://")
        self._rights: dict[str, tuple[float, list[RepositoryAccess]]] = {}

    @property
    def github(self) -> SignIn:
        settings = self._settings
        if not (settings.client_id and settings.client_secret):
            advice = (
                "The pages need `PRGATE_CLIENT_ID`, `PRGATE_CLIENT_SECRET` and `PRGATE_URL`. The gate works without."
            )
            raise PageError(503, "Sign-in is not set up", advice)
        return SignIn(settings.server_url, settings.api_url, settings.client_id, settings.client_secret)

    def of(self, request: Request) -> Visitor:
        if self.github and (visitor := self.signed_in(request)):
            return visitor
        raise SignInNeededError

    def signed_in(self, request: Request) -> Visitor | None:
        session = self._read(request, "session", _SESSION_SECONDS)
        return Visitor(**session) if session else None

    def repositories(self, visitor: Visitor) -> list[RepositoryAccess]:
        now = time.monotonic()
        self._rights = {token: kept for token, kept in list(self._rights.items()) if now - kept[0] < RIGHTS_SECONDS}
        kept = self._rights.get(visitor.token) or (now, self.github.repositories(visitor.token))
        self._rights[visitor.token] = kept
        return kept[1]

    def repository(self, visitor: Visitor, name: str) -> RepositoryAccess:
        """The answer is the same for a repository that is hidden as for one that does not exist."""
        if access := _REPOSITORY.fullmatch(name) and self.github.repository(visitor.token, name):
            return access
        raise not_found()

    def routes(self) -> APIRouter:
        router = APIRouter()
        router.get("/login")(self._begin)
        router.get(CALLBACK_PATH)(self._finish)
        router.post("/logout")(self._end)
        return router

    def _begin(self, next: str = "/") -> Response:
        state = secrets.token_urlsafe(24)
        response = RedirectResponse(self.github.address(f"{self._settings.url}{CALLBACK_PATH}", state), 303, PRIVATE)
        back = next if _LOCAL_PATH.fullmatch(next) else "/"
        self._write(response, "sign-in", {"state": state, "next": back}, _SIGN_IN_SECONDS)
        return response

    def _finish(self, request: Request, code: str = "", state: str = "") -> Response:
        begun = self._read(request, "sign-in", _SIGN_IN_SECONDS)
        if not begun or not hmac.compare_digest(state.encode(), begun["state"].encode()):
            raise PageError(400, "Sign-in did not finish", "It was not begun in this browser, or it took too long.")
        if not code:
            raise PageError(403, "Sign-in did not finish", "GitHub did not grant it.")
        token = self.github.token_for(code)
        response = RedirectResponse(begun["next"], 303, PRIVATE)
        self._write(response, "session", {"login": self.github.login_of(token), "token": token}, _SESSION_SECONDS)
        self._write(response, "sign-in", None, 0)
        return response

    def _end(self, request: Request) -> Response:
        """Another site's form arrives without the cookie, and so changes nothing."""
        response = RedirectResponse("/", 303, PRIVATE)
        if session := self._read(request, "session", _SESSION_SECONDS):
            self.github.revoke(session["token"])
            self._rights.pop(session["token"], None)
            self._write(response, "session", None, 0)
        return response

    def _cookie(self, name: str) -> str:
        """The prefix keeps a sibling domain from planting one."""
        return f"{'__Host-' if self._is_secure else ''}prgate-{name}"

    def _read(self, request: Request, name: str, seconds: int) -> Any:
        try:
            sealed = request.cookies.get(self._cookie(name), "").encode()
            return json.loads(self._cipher.decrypt(sealed, seconds)).get(name)
        except InvalidToken:
            return None

    def _write(self, response: Response, name: str, value: object, seconds: int) -> None:
        sealed = self._cipher.encrypt(json.dumps({name: value}).encode()).decode()
        response.set_cookie(self._cookie(name), sealed, seconds, secure=self._is_secure, httponly=True, samesite="lax")


def not_found() -> PageError:
    return PageError(404, "Not found", "There is nothing here, or your GitHub account may not read it.")
