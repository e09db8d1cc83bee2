"""Replays what the real programs sent. `make agents PRGATE_RECORD=1` records it anew."""

import io
import json
import subprocess
import sys

import pytest

from tests.agents import recordings
from tests.mcp_server.clients import command
from tests.support.repo import prgate

RECORDED = ("claude", "codex", "gemini", "copilot", "copilot-with-claude-settings")
EXPECTED_BY_TOOL = {
    "get_requirements": "- finished [block]",
    "explain_requirement": "Leave vendor/ alone.",
    "check_change": "- finished [block] notes.txt:1",
    "check_description": "Drafted by prgate",
}


@pytest.fixture
def notes(repo):
    recordings.prepare(repo, "claude")
    repo.write({"notes.txt": "UNFINISHED\n"})
    return repo


def form_of(answer):
    """Without the words of its reason, which no agent depends on."""
    if not isinstance(answer, dict):
        return answer
    return {key: bool(value) if key.lower().endswith("reason") else form_of(value) for key, value in answer.items()}


@pytest.mark.parametrize("name", RECORDED)
def test_each_hook_event_gets_the_answer_that_the_agent_obeyed(notes, name, monkeypatch):
    calls = recordings.load(name, notes)["hook_calls"]
    assert sum(bool(call["answer"]) for call in calls) >= 3
    for call in calls:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(call["event"]).encode())))
        run = prgate("hook")
        assert (run.status, run.stderr) == (0, "")
        assert form_of(json.loads(run.stdout or "{}")) == form_of(call["answer"]), call["event"]


def exchange(server, message):
    """The reply, if the message is a request."""
    print(json.dumps(message), file=server.stdin, flush=True)
    if "id" not in message:
        return None
    return next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == message["id"])


@pytest.mark.parametrize("name", RECORDED[:4])
def test_each_agents_mcp_messages_are_answered(notes, name):
    requests = [message for message in recordings.load(name, notes)["mcp_messages"] if "method" in message]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    texts = {}
    with subprocess.Popen(command(notes), text=True, **pipes) as server:
        for request in requests:
            reply = exchange(server, request)
            if request["method"] == "tools/call":
                texts[request["params"]["name"]] = reply["result"]["content"][0]["text"]
            elif request["method"] in ("initialize", "tools/list"):
                assert "result" in reply
        assert server.communicate()[1] == ""
    for tool, expected in EXPECTED_BY_TOOL.items():
        assert expected in texts[tool]
