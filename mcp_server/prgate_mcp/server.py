"""Speaks MCP. Tools run on threads, so that a slow one reports progress and can be cancelled."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any

from jsonschema import Draft202012Validator
from mcp import types
from mcp.server.lowlevel import Server

from prgate import __version__
from prgate.cli.main import explain_failure
from prgate.engine.inspect import Progress
from prgate.model.errors import PrgateError
from prgate.policy.document import nearest
from prgate.report.escaping import printable
from prgate.system.process import CancelScope
from prgate_mcp.tools import INSTRUCTIONS, TOOLS, Answer, Tool, Tools

_FIRST_REPORT_SECONDS = 0.1
_REPORT_SECONDS = 1.0
_CLEAN_UP_SECONDS = 5.0
_KINDS = {"array": "a list of strings", "boolean": "true or false", "string": "a string"}


class Calls:
    """The tool calls in progress."""

    def __init__(self) -> None:
        self._running: dict[CancelScope, threading.Event] = {}

    def run(self, cancel_scope: CancelScope, work: Callable[[], Answer]) -> Answer:
        ended = self._running[cancel_scope] = threading.Event()
        try:
            with cancel_scope.held():
                return work()
        finally:
            del self._running[cancel_scope]
            ended.set()

    def stop(self) -> None:
        """Kills their programs, and gives them a moment to remove their temporary folders."""
        running = dict(self._running)
        for cancel_scope in running:
            cancel_scope.cancel()
        for ended in running.values():
            ended.wait(_CLEAN_UP_SECONDS)


def build_server(tools: Tools, calls: Calls) -> Server[Any, Any]:
    server: Server[Any, Any] = Server("prgate", __version__, INSTRUCTIONS)
    listed = [_listed(tool, runs_code=tool.may_run_code and bool(tools.execution)) for tool in TOOLS]
    validators = {tool.name: Draft202012Validator(tool.inputSchema) for tool in listed}

    async def list_tools() -> list[types.Tool]:
        return listed

    async def call_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            # Some clients send null for an argument that they mean to leave out.
            given = {key: value for key, value in arguments.items() if value is not None}
            _validate(name, given, validators)
            answer, is_error = await _call(server, calls, partial(getattr(tools, name), **given)), False
        except Exception as error:
            answer, is_error = printable(explain_failure(error)), True
        texts = [answer] if isinstance(answer, str) else answer
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=text) for text in texts], isError=is_error
        )

    server.list_tools()(list_tools)  # type: ignore[no-untyped-call]
    # The SDK's own validation builds a validator on every call, and does not name the argument at fault.
    server.call_tool(validate_input=False)(call_tool)
    return server


def _listed(tool: Tool, runs_code: bool) -> types.Tool:
    required = {"required": list(tool.required)} if tool.required else {}
    return types.Tool(
        name=tool.name,
        description=tool.description,
        inputSchema={"type": "object", "properties": tool.arguments, **required, "additionalProperties": False},
        annotations=types.ToolAnnotations(
            readOnlyHint=not runs_code, destructiveHint=False, idempotentHint=True, openWorldHint=False
        ),
    )


def _validate(name: str, arguments: Mapping[str, Any], validators: Mapping[str, Draft202012Validator]) -> None:
    tool = next((tool for tool in TOOLS if tool.name == name), None)
    if not tool:
        raise PrgateError(f"unknown tool {name[:80]!r}{nearest(name[:80], validators)}")
    for key in arguments.keys() - tool.arguments.keys():
        raise PrgateError(f"{name} has no argument {key[:80]!r}{nearest(key[:80], tool.arguments)}")
    for error in validators[name].iter_errors(arguments):
        if not error.path:
            raise PrgateError(f"{name}: {error.message}")
        key = str(error.path[0])
        if error.validator == "type":
            raise PrgateError(f"{name}: {key} must be {_KINDS[tool.arguments[key]['type']]}")
        raise PrgateError(f"{name}: {key} is longer than the limit of {error.validator_value:,}")


async def _call(server: Server[Any, Any], calls: Calls, tool: Callable[[Progress], Answer]) -> Answer:
    context, cancel_scope, started = server.request_context, CancelScope(), time.monotonic()
    token = context.meta.progressToken if context.meta else None
    doing = "reading the change"

    def note(done: int, total: int, check: str) -> None:
        nonlocal doing
        doing = f"{check} (check {done + 1} of {total})"

    work = asyncio.ensure_future(asyncio.to_thread(calls.run, cancel_scope, partial(tool, note)))
    try:
        # The count must rise with every notification, also while one check takes minutes, so it counts them.
        for beat in count(1):
            if (await asyncio.wait([work], timeout=_REPORT_SECONDS if beat > 1 else _FIRST_REPORT_SECONDS))[0]:
                break
            if token is not None:
                message = f"{doing}, {time.monotonic() - started:.0f} s"
                await context.session.send_progress_notification(token, beat, None, message, str(context.request_id))
        return work.result()
    finally:
        cancel_scope.cancel()
        work.cancel()
