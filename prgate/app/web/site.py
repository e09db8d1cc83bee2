"""Puts the routes together, and gives every failure a page that says what to do."""

import logging
from collections.abc import Callable
from urllib.parse import urlencode

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from prgate.app.logs import log
from prgate.app.settings import AppSettings
from prgate.app.store.tables import Store
from prgate.app.web.health import health_routes
from prgate.app.web.pages import Pages
from prgate.app.web.rendering import PageError, message, stylesheet
from prgate.app.web.visitors import SignInNeededError, Visitors, not_found
from prgate.app.web.webhook import webhook_routes
from prgate.github.client import DeniedError, GitHubError
from prgate.model.errors import PrgateError

_FAILURES = (PageError, SignInNeededError, PrgateError, HTTPException, RequestValidationError, sa.exc.SQLAlchemyError)


def empty_site() -> FastAPI:
    site = FastAPI(openapi_url=None, exception_handlers=dict.fromkeys(_FAILURES, _explain))
    site.state.visitors = None
    site.get("/style.css")(stylesheet)
    return site


def whole_site(settings: AppSettings, store: Store, is_working: Callable[[], bool]) -> FastAPI:
    site, visitors = empty_site(), Visitors(settings)
    site.state.visitors = visitors
    site.include_router(webhook_routes(settings, store))
    site.include_router(health_routes(store, is_working))
    site.include_router(visitors.routes())
    site.include_router(Pages(store, visitors, settings.server_url).routes())
    return site


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, SignInNeededError) or (isinstance(error, GitHubError) and error.status == 401):
        here = request.url.path + (f"?{request.url.query}" if request.url.query else "")
        link = ("Sign in with GitHub", f"/login?{urlencode({'next': here})}")
        return message(401, "Sign in", "You will see the repositories that your GitHub account can read.", link=link)
    failure = _as_page_error(error)
    visitors: Visitors | None = request.app.state.visitors
    # The tabs keep the filter, unless it may be what was not found.
    repository = "" if failure.status == 404 else request.query_params.get("repository", "")
    navigation = {"visitor": visitors and visitors.signed_in(request), "repository": repository}
    return message(failure.status, failure.title, failure.explanation, ("Go to the review queue", "/"), **navigation)


def _as_page_error(error: Exception) -> PageError:
    if isinstance(error, PageError):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return PageError(400, "The address is not valid", f"`{first['loc'][-1]}`: {first['msg']}.")
    if isinstance(error, HTTPException):
        return not_found() if error.status_code == 404 else PageError(error.status_code, error.detail, "")
    log("a page failed", level=logging.WARNING, problem=error)
    if isinstance(error, DeniedError):
        return PageError(403, "GitHub refused", str(error))
    if isinstance(error, PrgateError):
        return PageError(503, "This page is unavailable", f"{error}. Try again in a moment.")
    return PageError(503, "This page is unavailable", "The database did not answer. Try again in a moment.")
