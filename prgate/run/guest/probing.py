"""Runs one probe and records its answers. It is inside the sandbox, since only there can the server be reached."""

from __future__ import annotations

import contextlib
import hashlib
import http.client
import json
import os
import socket
import subprocess
import sys
import time
import zlib
from pathlib import Path
from typing import Any

_HOST = "127.0.0.1"
_LONGEST_BODY = 1024 * 1024


def _text(raw: bytes) -> str:
    with contextlib.suppress(UnicodeError):
        if len(raw) <= _LONGEST_BODY:
            return raw.decode()
    return f"{len(raw)} bytes with the digest {hashlib.sha256(raw).hexdigest()[:16]}"


def _run(command: str, out: Path) -> dict[str, Any]:
    with (out / "stdout").open("w+b") as stdout, (out / "stderr").open("w+b") as stderr:
        status = subprocess.run(command, shell=True, stdout=stdout, stderr=stderr).returncode
    return {"status": status, **{name: _text((out / name).read_bytes()) for name in ("stdout", "stderr")}}


def _is_listening(server: subprocess.Popen[bytes], port: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    # A command that exits with success may have left the server in the background.
    while time.monotonic() < deadline and not server.poll():
        with contextlib.suppress(OSError), socket.create_connection((_HOST, port), 1):
            return True
        time.sleep(0.02)
    return False


def _ask(request: dict[str, Any], port: int, cookies: dict[str, str], seconds: float) -> dict[str, Any]:
    headers = {name.lower(): value.encode() for name, value in request["headers"]}
    if cookies:
        headers["cookie"] = "; ".join(cookies.values()).encode("latin-1")
    try:
        with contextlib.closing(http.client.HTTPConnection(_HOST, port, timeout=seconds)) as connection:
            connection.request(request["method"], request["target"], request["body"].encode() or None, headers)
            response = connection.getresponse()
            body = response.read(64 * _LONGEST_BODY)
    except (OSError, http.client.HTTPException) as error:
        return {"status": f"no answer ({'timed out' if isinstance(error, TimeoutError) else 'connection lost'})"}
    for cookie in response.headers.get_all("set-cookie", []):
        cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
    if response.getheader("content-encoding") in ("gzip", "deflate"):
        with contextlib.suppress(zlib.error):
            body = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(body, 64 * _LONGEST_BODY)
    return {"status": response.status, "headers": response.getheaders(), "body": _text(body)}


def _serve(plan: dict[str, Any]) -> tuple[int, list[dict[str, Any]] | None]:
    with socket.create_server((_HOST, 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen(plan["serve"], shell=True, env={**os.environ, "PORT": str(port)})
    if not _is_listening(server, port, plan["seconds"]):
        return port, None
    cookies: dict[str, str] = {}
    return port, [_ask(request, port, cookies, plan["seconds"]) for request in plan["requests"]]


def main(out: Path) -> None:
    plan = json.loads((out / "plan").read_text())
    port, answers = _serve(plan) if plan["serve"] else (0, [_run(plan["run"], out)])
    (out / "report").write_text(json.dumps({"port": port, "answers": answers}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
