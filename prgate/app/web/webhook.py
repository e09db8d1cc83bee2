"""Verifies a delivery, stores it, and only then answers."""

import asyncio
import re

import sqlalchemy as sa
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from prgate.app import metrics
from prgate.app.logs import log
from prgate.app.settings import AppSettings
from prgate.app.store.tables import Store
from prgate.github.webhooks import PAYLOAD_BYTES, could_be_signature, is_signed, notice_of
from prgate.model.errors import PrgateError
from prgate.report.escaping import printable
from prgate.system.text import in_units

WEBHOOK_PATH = "/webhook"

_NAME = re.compile(r"[\w-]{1,100}", re.ASCII)
_UNSIGNED = "X-Hub-Signature-256 is missing or wrong: give GitHub the secret in PRGATE_WEBHOOK_SECRET"


def webhook_routes(settings: AppSettings, store: Store) -> APIRouter:
    router = APIRouter()

    @router.post(WEBHOOK_PATH)
    async def receive(request: Request) -> JSONResponse:
        signature = request.headers.get("x-hub-signature-256", "")
        if not could_be_signature(signature):
            return _answer(401, "unsigned", _UNSIGNED)
        try:
            body = await _capped_body(request)
        except ClientDisconnect:
            return _answer(400, "malformed", "the body was cut short")
        if body is None:
            return _answer(413, "oversized", f"the body is larger than the limit of {in_units(PAYLOAD_BYTES)}")
        event, id = request.headers.get("x-github-event", ""), request.headers.get("x-github-delivery", "")
        # Not on the threads that the pages share, which a slow GitHub can fill.
        return await asyncio.to_thread(keep, body, signature, event, id)

    def keep(body: bytes, signature: str, event: str, id: str) -> JSONResponse:
        if not is_signed(body, signature, settings.webhook_secret):
            return _answer(401, "unsigned", _UNSIGNED)
        if not (_NAME.fullmatch(event) and _NAME.fullmatch(id)):
            return _answer(400, "malformed", "X-GitHub-Event or X-GitHub-Delivery is missing or malformed")
        try:
            notice = notice_of(event, body, settings.app_id)
            if notice is None:
                return _answer(200, "ignored")
            return _answer(202, "stored") if store.deliveries.add(id, event, notice) else _answer(200, "duplicate")
        except PrgateError as error:
            return _answer(400, "malformed", printable(str(error)))
        except sa.exc.SQLAlchemyError:
            log("a delivery was not stored, and is left to the sweep", crash=True, delivery=id)
            return _answer(503, "failed", "the database is unavailable")

    return router


async def _capped_body(request: Request) -> bytes | None:
    if int(request.headers.get("content-length", 0)) > PAYLOAD_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > PAYLOAD_BYTES:
            return None
    return bytes(body)


def _answer(status: int, outcome: str, problem: str | None = None) -> JSONResponse:
    metrics.DELIVERIES.labels(outcome).inc()
    return JSONResponse({"outcome": outcome} | ({"error": problem} if problem else {}), status)
