import socket
from pathlib import Path

import pytest

from tests.support.programs import program, require

STOCK = """
import os, subprocess

def count(least):
    query = f"select count(*) from stock where amount > {least}"
    return int(subprocess.check_output(["psql", os.environ["DATABASE_URL"], "-Atc", query]))
"""
POSTGRES = """
tests:
  services:
    postgres: {user: shop, password: p@ss word, database: stock}
  prepare: psql -c "create table stock (amount int); insert into stock values (1), (2)"
"""
ASKS = """
import os, socket

def test_answers():
    with socket.create_connection((os.environ["{0}_HOST"], os.environ["{0}_PORT"])) as server:
        server.sendall({1!r})
        assert server.recv(5) == {2!r}
"""


def test_a_fix_is_proven_against_a_real_postgresql(gate):
    require(list(Path("/usr/lib/postgresql").glob("*/bin/initdb")), "PostgreSQL")
    test = "from stock import count\n\ndef test_{}():\n    assert count({}) == {}\n"
    base = {".prgate/policy.yml": POSTGRES, "stock.py": STOCK, "test_all.py": test.format("all", 0, 2)}
    head = {"stock.py": STOCK.replace("amount >", "amount >="), "test_limit.py": test.format("limit", 2, 1)}
    run = gate("new-tests,mutation", base, head)
    assert "1 new test fails without this change, on an assertion" in run.stdout
    assert run.outcome("mutation")["status"] == "ran"


def test_redis(gate):
    program("redis-server")
    base = {".prgate/policy.yml": "tests: {runner: pytest, services: {redis: {}}}"}
    run = gate("new-tests", base, {"test_cache.py": ASKS.format("REDIS", b"PING\r\n", b"+PONG")})
    assert (run.verdict, run.findings(), run.outcome("new-tests")["status"]) == ("pass", [], "ran")


@pytest.mark.parametrize("is_sandboxed", [True, False])
def test_any_command_is_awaited(gate, without_sandbox, is_sandboxed):
    if not is_sandboxed:
        without_sandbox()
    service = "web-site: {run: 'sleep 0.5; exec python -m http.server --bind 127.0.0.1 $PORT'}"
    base = {".prgate/policy.yml": f"tests: {{runner: pytest, services: {{{service}}}}}"}
    run = gate("new-tests", base, {"test_site.py": ASKS.format("WEB_SITE", b"GET / HTTP/1.0\r\n\r\n", b"HTTP/")})
    assert (run.verdict, run.findings(), run.outcome("new-tests")["status"]) == ("pass", [], "ran")


def test_a_service_that_does_not_start_is_named(gate):
    base = {".prgate/policy.yml": "tests: {runner: pytest, services: {mail: {run: 'echo no spool; exit 3'}}}"}
    run = gate("new-tests", base, {"test_a.py": "def test_a():\n    assert 1\n"})
    assert run.outcome("new-tests")["reason"] == "`tests.services.mail` exits with 3\nno spool"


def test_without_a_sandbox_another_server_on_the_port_is_left_alone(gate, without_sandbox):
    without_sandbox()
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        base = {".prgate/policy.yml": f"tests: {{runner: pytest, services: {{postgres: {{port: {port}}}}}}}"}
        run = gate("new-tests", base, {"test_a.py": "def test_a():\n    assert 1\n"})
    assert f"port {port} is taken" in run.outcome("new-tests")["reason"]


CACHE = """
import os, socket

def ask(command):
    with socket.create_connection((os.environ["REDIS_HOST"], os.environ["REDIS_PORT"])) as server:
        server.sendall(command.encode() + b"\\r\\n")
        return server.recv(100).decode().split()[-1]

def is_large(size):
    return size > int(ask("GET limit"))

def greeting():
    return ask("ECHO Hello")
"""


def test_calls_edits_and_quoted_commands_have_the_services_too(gate):
    program("redis-server")
    base = {
        ".prgate/policy.yml": "tests: {services: {redis: {}}, prepare: redis-cli set limit 50}",
        "cache.py": CACHE,
        "test_cache.py": "from cache import *\n\ndef test_both():\n    assert greeting() and not is_large(3)\n",
    }
    head = {
        "cache.py": CACHE.replace("size >", "size >=").replace("Hello", "Hi"),
        "test_limit.py": "from cache import *\n\ndef test_limit():\n    assert is_large(50)\n",
    }
    description = "`is_large` missed the limit.\n\n## Evidence\n`redis-cli get limit` prints `50`."
    run = gate("behaviour,unproven-edits,quoted-commands,claims", base, head, description=description)
    assert [(found["check"], found["line"]) for found in run.findings()] == [("behaviour", 13), ("unproven-edits", 13)]
    assert run.findings()[0]["message"].startswith('`greeting()` was `"Hello"` and is `"Hi"`.')
    assert [piece["state"] for piece in run.report["claims"]["evidence"]] == ["repeated"]
