import json
import re
import secrets
import subprocess

import httpx
import pytest

from prgate_mcp.main import main
from tests.mcp_server.clients import answer, command, drive, http_server, refusal
from tests.support.programs import NODE_MODULES, npm_package
from tests.support.repo import prgate

TRANSPORTS = ("stdio", "http")
TOOLS = ["get_requirements", "explain_requirement", "check_change", "check_description", "try_rule"]

INSPECTOR = NODE_MODULES / ".bin/mcp-inspector"
POLICY = ".prgate/policy.yml"
SHOP = """\
import sqlite3

from flask import Flask, request

app = Flask(__name__)


@app.route("/find")
def find():
    return sqlite3.connect("shop.db").execute({}).fetchall()
"""
INJECTED = SHOP.format('"SELECT id FROM items WHERE name = \'" + request.args["name"] + "\'"')
FIXED = SHOP.format('"SELECT id FROM items WHERE name = ?", (request.args["name"],)')


def rule(id):
    return f"requirements: [{{id: {id}, rule: Leave {id}/ alone., enforced_by: [{{check: paths, forbid: [{id}/]}}]}}]\n"


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_one_requirement_is_delivered_then_violated_then_cited_by_the_gate(repo, transport):
    repo.base({"requirements.txt": "flask\n"})
    repo.switch("change")
    task = "Let customers find items by name"

    async def scenario(session):
        assert [tool.name for tool in (await session.list_tools()).tools] == TOOLS
        told = await answer(session, "get_requirements", task=task, paths=["shop.py"])
        assert "- sql-parameters [block]: " in told
        assert told == prgate("requirements", "--repo", repo.path, "--task", task, "shop.py").stdout
        repo.write({"shop.py": INJECTED})
        checked = await answer(session, "check_change")
        assert checked.startswith("FAIL")
        assert "- sql-parameters [block] shop.py:10: " in checked
        repo.commit({})
        gate = repo.check(only="sast")
        assert [(one["requirement"], one["line"]) for one in gate.findings()] == [("sql-parameters", 10)]
        explained = await answer(session, "explain_requirement", id="sql-parameters")
        assert "Wrong" in explained
        assert "Right" in explained
        repo.write({"shop.py": FIXED})
        mended = await answer(session, "check_change")
        assert mended.startswith("PASS")
        draft = await answer(session, "check_description")
        unfilled = await answer(session, "check_description", body=draft)
        assert unfilled.startswith("FAIL")
        assert all(gate.report["rulebook"] in text for text in (told, checked, explained, mended, draft, unfilled))

    drive(repo, transport, scenario)


def test_bad_arguments_get_an_error_that_names_the_cause(repo, tmp_path):
    (repo.path / "link").symlink_to(tmp_path)
    cases = [
        ("get_requirements", {"paths": ["../secret"]}, "outside the repository"),
        ("get_requirements", {"paths": [str(tmp_path)]}, "outside the repository"),
        ("get_requirements", {"paths": ["link/a.py"]}, "outside the repository"),
        ("get_requirements", {"paths": ["a\0b"]}, "not a usable path"),
        ("get_requirements", {"paths": "a.py"}, "paths must be a list of strings"),
        ("get_requirements", {"paths": ["a"] * 1001}, "paths is longer than the limit of 1,000"),
        ("get_requirements", {"path": ["a.py"]}, "no argument 'path'; did you mean 'paths'?"),
        ("explain_requirement", {}, "'id' is a required property"),
        ("explain_requirement", {"id": "sql-parameter"}, "did you mean 'sql-parameters'?"),
        ("check_change", {"run_tests": "yes"}, "run_tests must be true or false"),
        ("check_change", {"run_tests": True}, "`prgate-mcp --run-tests`"),
        ("check_description", {"body": "a" * 300_000}, "larger than the limit"),
        ("check_changes", {}, "did you mean 'check_change'?"),
    ]

    async def scenario(session):
        for tool, arguments, cause in cases:
            assert cause in await refusal(session, tool, **arguments)
        assert "Test command" in await answer(session, "get_requirements", task=None, paths=[str(repo.path / "new.py")])

    drive(repo, "stdio", scenario)


def test_a_policy_edit_is_picked_up_but_only_the_base_branchs_judges(repo):
    async def scenario(session):
        before = await answer(session, "get_requirements")
        repo.base({POLICY: rule("vendor")})
        after = await answer(session, "get_requirements")
        assert after.splitlines()[1].startswith("- vendor [block]")
        assert after.splitlines()[0] != before.splitlines()[0]
        repo.switch("change")
        repo.write({POLICY: rule("assets"), "vendor/a.txt": "a\n", "assets/a.txt": "a\n"})
        edited = await answer(session, "get_requirements")
        assert "- vendor [block]" in edited
        assert "- assets [proposed]" in edited
        assert "only once it is merged" in await answer(session, "explain_requirement", id="assets")
        assert re.findall(r"- (\S+) \[block\]", await answer(session, "check_change")) == ["vendor"]
        repo.write({POLICY: "mod: observe\n"})
        assert "policy is broken: .prgate/policy.yml:1" in await answer(session, "get_requirements")
        repo.commit({})
        repo.git("branch", "-f", "main")
        assert "unknown key 'mod'" in await refusal(session, "get_requirements")

    drive(repo, "stdio", scenario)


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_the_inspector_drives_the_server(repo, transport, tmp_path):
    npm_package("@modelcontextprotocol/inspector")
    call = ["--method", "tools/call", "--tool-name", "get_requirements", "--tool-arg", "task=Query the database"]

    def inspect(*server):
        line = [INSPECTOR, "--cli", *server, *call, "--tool-arg", 'paths=["shop.py"]']
        done = subprocess.run(line, cwd=repo.path, capture_output=True, text=True, check=False, timeout=300)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["content"][0]["text"]

    if transport == "stdio":
        told = inspect(command(repo)[0])
    else:
        with http_server(repo) as address:
            told = inspect(address, "--transport", "http")
    assert told.splitlines()[1].startswith("- sql-parameters")


def test_a_newer_protocols_opening_request_is_declined_quietly(repo):
    request = json.dumps({"jsonrpc": "2.0", "id": "first", "method": "server/discover", "params": {}})
    done = subprocess.run(command(repo), input=f"{request}\n", capture_output=True, text=True, check=True, timeout=300)
    assert (json.loads(done.stdout)["error"]["code"], done.stderr) == (-32601, "")


def status(address, **headers):
    client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client}
    headers = {"Accept": "application/json, text/event-stream", **headers}
    return httpx.post(address, json=request, headers=headers, trust_env=False, timeout=60).status_code


def test_a_token_is_required_once_it_is_set(repo):
    token = secrets.token_hex()
    with http_server(repo, token=token) as address:
        assert status(address) == status(address, Authorization=f"Bearer {token[:-1]}") == 401
        assert status(address, Authorization=f"Bearer {token}") == 200


def test_without_a_token_web_pages_are_refused(repo):
    with http_server(repo) as address:
        assert status(address, Origin="https://pages.example") == 403
        assert status(address, Host="pages.example") == 421
        assert status(address) == 200


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--transport", "http", "--host", "0.0.0.0"], "needs a bearer token"),
        (["--transport", "http", "--host", ""], "needs a bearer token"),
        (["--port", "1"], "need --transport http"),
        (["--python", "python"], "needs --run-tests"),
        ([], "cannot open a git repository"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_served(tmp_path, capsys, monkeypatch, flags, cause):
    monkeypatch.delenv("PRGATE_MCP_TOKEN", raising=False)
    assert main(["--repo", str(tmp_path), *flags]) == 2
    assert cause in capsys.readouterr().err
