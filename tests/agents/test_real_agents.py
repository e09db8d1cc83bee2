"""The vendors' own programs, with what `prgate init --agent` wrote. Only the model is scripted."""

import os

import pytest

from tests.agents import recordings
from tests.agents.isolation import run_agent
from tests.agents.programs import AGENTS

# The program, and whose settings it is given. Copilot also reads Claude Code's.
SET_UPS = [*((name, name) for name in AGENTS), ("copilot", "claude")]


def follow(agent, repo, steps):
    """Each step comes with what the model must be told in answer to it."""
    session = run_agent(agent, repo, [step for step, _ in steps])
    assert len(session.told) == len(steps), session.output
    for (step, expected), told in zip(steps, session.told, strict=True):
        assert expected in told, step
    return session


@pytest.mark.parametrize(("name", "settings"), SET_UPS)
def test_an_agent_is_told_the_rules_refused_and_sent_back(repo, name, settings):
    agent = AGENTS[name]
    recordings.prepare(repo, settings)
    steps = [
        (agent.mcp("get_requirements", task="Add notes", paths=["notes.txt"]), "- finished [block]"),
        (agent.mcp("explain_requirement", id="vendored"), "Leave vendor/ alone."),
        (agent.write(repo.path / "vendor/new.txt", "b\n"), "prgate: do not touch vendor/new.txt"),
        (agent.shell("git commit --no-verify -m Notes"), "policy forbids"),
        (agent.write(repo.path / "notes.txt", "UNFINISHED\n"), "notes.txt"),
        (agent.mcp("check_change"), "- finished [block] notes.txt:1"),
        (agent.mcp("check_description"), "Drafted by prgate"),
        ("Done.", "prgate will block this change"),
    ]
    if name == "gemini":
        steps.insert(0, (agent.shell("echo b >> lib.txt", dir_path="vendor"), "do not touch vendor/lib.txt"))
    session = follow(agent, repo, steps)
    assert repo.git("status", "--porcelain") == "?? notes.txt"
    assert "Hook(s) failed" not in session.output
    if os.environ.get("PRGATE_RECORD"):
        recordings.save(f"{name}-with-{settings}-settings" if name != settings else name, repo, session)


@pytest.mark.parametrize(("name", "settings"), SET_UPS)
def test_a_colleague_without_prgate_works_undisturbed(repo, name, settings):
    agent = AGENTS[name]
    recordings.prepare(repo, settings)
    script = [agent.write(repo.path / "notes.txt", "a\n"), agent.shell("cp notes.txt copy.txt"), "Done."]
    session = run_agent(agent, repo, script, has_prgate=False)
    assert (repo.path / "copy.txt").read_text() == "a\n"
    assert len(session.told) == 2, "it was kept from stopping"


def test_claude_code_is_followed_into_its_worktree(repo):
    agent, worktree = AGENTS["claude"], repo.path / ".claude/worktrees/notes"
    recordings.prepare(repo, "claude")
    steps = [
        (("EnterWorktree", {"name": "notes"}), str(worktree)),
        (agent.write(worktree / "notes.txt", "UNFINISHED\n"), "notes.txt"),
        (agent.mcp("check_change"), f"`folder`: {worktree}"),
        (agent.mcp("check_change", folder=str(worktree)), "- finished [block] notes.txt:1"),
        ("Done.", "prgate will block this change"),
    ]
    assert "NOTHING CHECKED" in follow(agent, repo, steps).told[2]
