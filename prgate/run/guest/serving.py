"""Starts the services of a plan, waits for them, prepares them, and runs a command: `serving.py PLAN COMMAND...`."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

assert sys.platform != "win32"

_POLL_SECONDS = 0.05
_STOP_SECONDS = 5
_NOT_FOUND = 127
_SHELL = ("/bin/sh", "-ec")


class NotStartedError(Exception):
    pass


def _answers(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _is_ready(service: dict[str, Any], env: dict[str, str]) -> bool:
    if not _answers(service["port"]):
        return False
    return not subprocess.run([*_SHELL, service["ready"] or ":"], env=env, capture_output=True).returncode


@contextlib.contextmanager
def _running(service: dict[str, Any], seconds: float) -> Iterator[None]:
    name, port = service["name"], service["port"]
    # Outside a sandbox, the tests would otherwise write to somebody's real database.
    if _answers(port):
        raise NotStartedError(f"port {port} is taken: give `tests.services.{name}` another `port`")
    # PostgreSQL refuses root. In a sandbox, nobody is root.
    user = "nobody" if os.geteuid() == 0 and service["package"] else None
    with (
        tempfile.TemporaryDirectory(prefix="prgate-service-", dir="/tmp" if user else None) as data,
        tempfile.TemporaryFile("a+", errors="replace") as log,
    ):
        if user:
            shutil.chown(data, user)
        env = {**os.environ, **service["env"], "PORT": str(port), "DATA": data}
        folder = data if service["package"] else None
        server = subprocess.Popen([*_SHELL, service["run"]], env=env, cwd=folder, user=user, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + seconds
            while not _is_ready(service, env):
                if server.poll() or time.monotonic() > deadline:
                    log.seek(0)
                    raise NotStartedError(f"{_why_not_ready(service, server.returncode, seconds)}\n{log.read()[-600:]}")
                time.sleep(_POLL_SECONDS)
            yield
        finally:
            server.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                server.wait(_STOP_SECONDS)


def _why_not_ready(service: dict[str, Any], status: int | None, seconds: float) -> str:
    key = f"`tests.services.{service['name']}`"
    if status == _NOT_FOUND and service["package"]:
        return f"{key} is not installed here (on Debian and Ubuntu: apt install {service['package']})"
    if status:
        return f"{key} exits with {status}"
    return f"{key} was not ready on port {service['port']} in {seconds:g} s: check its `port` and `ready`"


def main() -> int:
    plan = json.loads(sys.argv[1])
    with contextlib.ExitStack() as stack:
        try:
            for service in plan["services"]:
                stack.enter_context(_running(service, plan["seconds"]))
        except NotStartedError as error:
            Path(plan["failure"]).write_text(str(error))
            return 1
        if plan["prepare"]:
            command = [*_SHELL, plan["prepare"]]
            done = subprocess.run(command, cwd=plan["folder"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            if done.returncode:
                print(f"{done.stdout.decode(errors='replace')}\n`tests.prepare` exits with {done.returncode}")
                return 1
        return subprocess.call(sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
