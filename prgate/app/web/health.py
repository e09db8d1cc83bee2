"""For a load balancer, a container platform and Prometheus."""

from collections.abc import Callable

import sqlalchemy as sa
from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from prgate.app import metrics
from prgate.app.store.tables import Store

_NO_DATABASE = "the database is unavailable\n"


def health_routes(store: Store, is_working: Callable[[], bool]) -> APIRouter:
    router = APIRouter()

    @router.get("/healthz")
    async def health() -> Response:
        return PlainTextResponse("ok\n")

    @router.get("/readyz")
    def readiness() -> Response:
        try:
            store.deliveries.count_waiting()
        except sa.exc.SQLAlchemyError:
            return PlainTextResponse(_NO_DATABASE, 503)
        return PlainTextResponse("ok\n") if is_working() else PlainTextResponse("the worker is not running\n", 503)

    @router.get("/metrics")
    def measurements() -> Response:
        try:
            return Response(metrics.exposition(store), media_type=CONTENT_TYPE_LATEST)
        except sa.exc.SQLAlchemyError:
            return PlainTextResponse(_NO_DATABASE, 503)

    return router
