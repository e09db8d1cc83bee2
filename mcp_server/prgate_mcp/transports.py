"""Serves over standard input and output, or over streamable HTTP."""

import hmac
import socket
import sys
from typing import Any

import anyio
import uvicorn
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.shared.message import SessionMessage
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from prgate.model.errors import PrgateError

_PATH = "/mcp"
_IDLE_SECONDS = 24 * 60 * 60


async def serve_stdio(server: Server[Any, Any]) -> None:
    passed_on, for_server = anyio.create_memory_object_stream[SessionMessage | Exception]()
    async with stdio_server() as (reader, writer), anyio.create_task_group() as tasks:
        tasks.start_soon(server.run, for_server, writer, server.create_initialization_options())
        async with passed_on:
            async for message in reader:
                if refusal := _unknown_method(server, message):
                    await writer.send(refusal)
                else:
                    await passed_on.send(message)


def _unknown_method(server: Server[Any, Any], message: SessionMessage | Exception) -> SessionMessage | None:
    """Newer clients open with `server/discover`, for which the SDK would log a hundred lines of validation errors."""
    if isinstance(message, Exception) or not isinstance(request := message.message.root, types.JSONRPCRequest):
        return None
    served: list[Any] = [types.InitializeRequest, *server.request_handlers]
    if any(kind.model_fields["method"].default == request.method for kind in served):
        return None
    error = types.ErrorData(code=types.METHOD_NOT_FOUND, message="Method not found")
    return SessionMessage(types.JSONRPCMessage(types.JSONRPCError(jsonrpc="2.0", id=request.id, error=error)))


async def serve_http(server: Server[Any, Any], host: str, port: int, token: str | None) -> None:
    name = f"[{host}]" if ":" in host else host
    sessions = StreamableHTTPSessionManager(
        server, security_settings=None if token else _local_pages_only(name), session_idle_timeout=_IDLE_SECONDS
    )

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if token and not _bears(token, Headers(scope=scope)):
            refusal = PlainTextResponse("Send the server's bearer token.\n", 401, {"WWW-Authenticate": "Bearer"})
            await refusal(scope, receive, send)
        elif scope["path"].rstrip("/") != _PATH:
            await PlainTextResponse(f"The server is at {_PATH}.\n", 404)(scope, receive, send)
        else:
            await sessions.handle_request(scope, receive, send)

    config = uvicorn.Config(application, lifespan="off", ws="none", log_level="warning", timeout_graceful_shutdown=1)
    with _listening(host, port) as listener:
        print(f"prgate-mcp: listening on http://{name}:{listener.getsockname()[1]}{_PATH}", file=sys.stderr, flush=True)
        async with sessions.run():
            await uvicorn.Server(config).serve([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise PrgateError(f"cannot listen on {host} port {port}: {error}") from error
    # Connections inherit this. Without it, an answer's last bytes wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _local_pages_only(name: str) -> TransportSecuritySettings:
    """With no token, a web page could otherwise reach the server by pointing its own domain at loopback."""
    hosts = [host + port for host in {name, "localhost", "127.0.0.1", "[::1]"} for port in ("", ":*")]
    return TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=[f"http://{host}" for host in hosts])


def _bears(token: str, headers: Headers) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode("latin-1"), token.encode())
