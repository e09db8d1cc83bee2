import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.pull.people.code_owners import parse_code_owners
from tests.support.pulls import agent_change, judge, policy, review

FILE = """\
*            @all
*.js         @Script  # not @commented
/docs/*      @writer
apps/        @shop/apps
**/logs      logs@example.com
/app/[id]/   @routes
/my\\ notes   @notes
/free/
!*.js        @negated
*.md         not-an-owner
"""


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("a.md", ("@all",)),
        ("x/a.js", ("@script",)),
        ("x/a.JS", ("@all",)),
        ("docs/a.js", ("@writer",)),
        ("docs/deep/a", ("@all",)),
        ("x/apps/y/a", ("@shop/apps",)),
        ("x/logs/a", ("logs@example.com",)),
        ("app/[id]/page", ("@routes",)),
        ("app/i/page", ("@all",)),
        ("my notes", ("@notes",)),
        ("free/a", ()),
    ],
)
def test_patterns(path, owners):
    assert parse_code_owners(FILE).of(path) == owners


@given(st.text("ab/*[]\\#@! \n\t", max_size=40), st.text("ab/", min_size=1, max_size=8))
def test_the_last_line_wins_whatever_comes_before(text, path):
    assert parse_code_owners(f"{text}\n* @last").of(path) == ("@last",)


def test_a_code_owner_from_the_base_must_approve_both_sides_of_a_rename(repo):
    owners = {".github/CODEOWNERS": "\ufeff/auth/\tsecond@example.com\r\n", "CODEOWNERS": "* @reviewer"}
    head = agent_change(repo, {**owners, "auth/a": "text\n"}, {"auth/a": None, "a": "text\n", ".github/CODEOWNERS": ""})
    waiting = judge(repo, reviews=[review("reviewer", head)])
    assert waiting.verdict == "pending"
    assert waiting.report["people"]["code_owners"] == ["second@example.com"]
    assert judge(repo, reviews=[review("second", head)]).verdict == "pass"


@pytest.mark.parametrize(
    ("owners", "settings", "teams", "expected", "noted"),
    [
        ("@shop/core", "", {"Shop/Core": ["Reviewer"]}, "pass", None),
        ("@shop/core", "teams: {shop/core: [reviewer]}", {"shop/core": ["second"]}, "pending", None),
        ("@shop/core", "teams: {'@shop/core': ['@second']}", {}, "pending", None),
        ("@absent", "", {}, "pending", None),
        ("@shop/core", "", {}, "pass", "cannot be read"),
        ("@requester @outsider", "", {}, "pass", "none of the code owners"),
        ("@shop/core", "code_owner_fallback: false", {}, "pending", None),
        ("@requester", "code_owner_fallback: false", {}, "pending", None),
    ],
)
def test_teams_and_fallbacks(repo, owners, settings, teams, expected, noted):
    head = agent_change(repo, {"CODEOWNERS": f"* {owners}", **policy(settings)})
    run = judge(repo, reviews=[review("reviewer", head)], teams=teams)
    assert run.verdict == expected
    assert [noted in note for note in run.report["notes"]] == ([True] if noted else [])
