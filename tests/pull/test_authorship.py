import pytest

from prgate.engine.rulebook import policy_in
from prgate.model.change import Commit, Identity
from prgate.model.pull import Edit, Person, PullRequest
from prgate.pull.people.authorship import authorship
from tests.support.pulls import judge, policy

PERSON = Identity("Requester", "requester@example.com")
NO_REPLY = "@users.noreply.github.com"


def detect(message="", writer=PERSON, author="requester", **fields):
    pull = PullRequest(author, **fields)
    return authorship(policy_in(None), [Commit("1", (), writer, writer, f"Fix\n\n{message}")], pull, pull.body)


@pytest.mark.parametrize(
    ("signs", "agent"),
    [
        ({"message": "CO-AUTHORED-BY: Claude <NoReply@Anthropic.com>"}, "Claude Code"),
        ({"message": f"Co-authored-by: Copilot <223556219+Copilot{NO_REPLY}>"}, "Copilot"),
        ({"message": "amp-thread-id: T-1"}, "Amp"),
        ({"message": "Made-with: Cursor"}, "Cursor"),
        ({"writer": Identity("Requester (aider)", PERSON.email)}, "Aider"),
        ({"writer": Identity("Renamed", f"158243242+renamed[bot]{NO_REPLY}")}, "Devin"),
        ({"author": "openhands-agent"}, "OpenHands"),
        ({"author": "newcomer", "people": {"newcomer": Person("Bot")}}, "newcomer"),
        ({"branch": "x1y2z3-codex/fix"}, "Codex"),
        ({"labels": ("Codex",)}, "Codex"),
        ({"body": "<!-- START COPILOT CODING AGENT TIPS -->"}, "Copilot"),
        ({"edits": (Edit("Generated with [Claude Code](x)"),)}, "Claude Code"),
        ({"marks": ("Jules: branch jules-1",)}, "Jules"),
    ],
)
def test_marks(signs, agent):
    assert detect(**signs).agents == (agent,)


@pytest.mark.parametrize(
    "signs",
    [
        {"writer": Identity("Claude", "claude@anthropic.com")},
        {"writer": Identity("A maintainer", "paul@aider.chat")},
        {"message": f"Co-authored-by: Copilot <175728472+Copilot{NO_REPLY}>"},
        {"message": f"Co-authored-by: coderabbitai[bot] <1+coderabbitai[bot]{NO_REPLY}>"},
        {"branch": "fix-claude/thing", "body": "Adds support for Claude Code. <!-- CURSOR_SUMMARY -->"},
        {"author": "dependabot[bot]", "body": "Release notes: Generated with [Claude Code]"},
    ],
)
def test_look_alikes(signs):
    assert not detect(**signs).detected


def test_the_model_is_named():
    assert detect("Co-Authored-By: Claude Opus 4.5 <noreply@anthropic.com>").models == ("Claude Opus 4.5",)


def test_a_repository_extends_the_lists(repo):
    repo.base(policy("agents: [{name: Ours, branches: [^ours/]}]\nautomation: ['release[bot]']"))
    assert judge(repo, branch="ours/fix").report["agent"]["marks"] == ["Ours: branch ours/fix"]
    assert judge(repo, branch="codex/fix").report["agent"]["detected"]
    assert judge(repo, author="release[bot]", body="").verdict == "pass"


def test_everyone_can_be_held_accountable(repo):
    repo.base(policy("accountability: everyone"))
    assert [finding["check"] for finding in judge(repo, body="").findings()] == ["owner", "approval"]
