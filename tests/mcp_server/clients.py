"""Starts the installed server, and connects the SDK's own client to it."""

import asyncio
import contextlib
import os
import subprocess

import httpx
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from prgate.system.process import find_program


def command(repo, *flags):
    return [find_program("prgate-mcp"), "--repo", str(repo.path), *map(str, flags)]


@contextlib.contextmanager
def http_server(repo, *flags, token=""):
    """Yields its address, on a free port of loopback."""
    line = command(repo, "--transport", "http", "--port", 0, *flags)
    env = {**os.environ, "PRGATE_MCP_TOKEN": token}
    with subprocess.Popen(line, env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            announcement = server.stderr.readline()
            assert "listening on http://127.0.0.1:" in announcement
            yield announcement.split()[-1]
        finally:
            server.terminate()


@contextlib.asynccontextmanager
async def _streams(repo, transport, flags):
    if transport == "stdio":
        program, *arguments = command(repo, *flags)
        with open(os.devnull, "w") as log:  # noqa: PTH123
            async with stdio_client(
                StdioServerParameters(command=program, args=arguments, env=dict(os.environ)), log
            ) as pair:
                yield pair
    else:
        with http_server(repo, *flags) as address:
            async with (
                httpx.AsyncClient(trust_env=False, timeout=300) as http,
                streamable_http_client(address, http_client=http) as (reader, writer, _),
            ):
                yield reader, writer


def drive(repo, transport, scenario, *flags):
    """Runs `await scenario(session)`."""

    async def run():
        async with _streams(repo, transport, flags) as streams, ClientSession(*streams) as session:
            await session.initialize()
            return await scenario(session)

    return asyncio.run(run())


async def answer(session, tool, **arguments):
    result = await session.call_tool(tool, arguments)
    assert not result.isError, result.content[0].text
    return result.content[0].text


async def refusal(session, tool, **arguments):
    result = await session.call_tool(tool, arguments)
    assert result.isError, result.content[0].text
    return result.content[0].text
