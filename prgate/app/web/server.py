"""HTTP on uvicorn, until a signal or the site itself says stop."""

import socket

import uvicorn
from fastapi import FastAPI

from prgate.model.errors import PrgateError

_LAST_REQUEST_SECONDS = 5
# Longer than proxies keep an idle connection. One that is closed here just as they reuse it loses a delivery.
_IDLE_SECONDS = 620


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise PrgateError(f"cannot listen on {host}, port {port}: {error}") from error
    # Accepted connections inherit this. Without it an answer's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def server_for(site: FastAPI) -> uvicorn.Server:
    # No access log: it would hold the codes with which people sign in.
    config = uvicorn.Config(
        site,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_LAST_REQUEST_SECONDS,
    )
    return uvicorn.Server(config)
