import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.pull.people.commands import parse_commands
from tests.support.pulls import BODY, agent_change, comment, judge, policy, pull, review, rule


def owner_findings(repo, **fields):
    return [finding["severity"] for finding in judge(repo, **fields).findings("owner")]


def test_the_owner_is_the_author_or_can_write(repo):
    agent_change(repo)
    outsiders = BODY.replace("@requester", "@outsider")
    assert owner_findings(repo, body=outsiders, author="outsider") == []
    assert owner_findings(repo, body=outsiders) == ["block"]
    assert owner_findings(repo, body=BODY.replace("@requester", "@nobody")) == ["block"]
    assert owner_findings(repo, body=BODY.replace("@requester", "Requester")) == []


def test_anyone_else_accepts_from_their_own_account_and_it_lasts(repo):
    first = agent_change(repo)
    head = repo.commit({"more": ""})
    by_bot = {"author": "claude[bot]"}
    assert owner_findings(repo, **by_bot, reviews=[review("reviewer", head)]) == ["review"]
    assert owner_findings(repo, **by_bot, comments=[comment("reviewer", "/prgate own")]) == ["review"]
    assert owner_findings(repo, **by_bot, comments=[comment("Requester", "/prgate own")]) == []
    assert owner_findings(repo, **by_bot, reviews=[review("requester", first)]) == []


@pytest.mark.parametrize(("editor", "found"), [("requester", []), ("claude[bot]", ["review"])])
def test_an_edited_comment_counts_only_if_its_author_edited_it(repo, editor, found):
    agent_change(repo)
    edited = comment("requester", "/prgate own", edited_by=editor)
    assert owner_findings(repo, author="claude[bot]", comments=[edited]) == found


@pytest.mark.parametrize(
    ("body", "counts"),
    [
        ("/prgate own", True),
        ("Looks right.\r\n/PRGATE Own  \r\nThanks", True),
        ("> Who owns this?\n\n/prgate own", True),
        ("> /prgate own", False),
        ("> They said\n/prgate own", False),
        ("```\n/prgate own\n```", False),
        ("    /prgate own", False),
        ("`/prgate own`", False),
        ("`type\n/prgate own\nhere`", False),
        ("Well <!--\n/prgate own\n-->", False),
        ("<blockquote>\n\n/prgate own\n\n</blockquote>", False),
        ("I will not /prgate own", False),
        ("/prgate own is not for me", False),
        ("/prgate owner", False),
    ],
)
def test_a_command_starts_a_line_and_is_not_quoted_or_in_code(body, counts):
    assert list(parse_commands(body)) == ([("own", "", "")] if counts else [])


@given(st.lists(st.sampled_from(["/prgate own", "text", "", "- a", "```", "<pre>", "# h"]), max_size=8))
def test_quoting_a_comment_never_repeats_its_commands(lines):
    assert not list(parse_commands("\n".join(f"> {line}" for line in lines)))


def waive(repo, check, user="reviewer", reason="Agreed in planning."):
    id = judge(repo).findings(check)[0]["id"]
    return {"comments": [comment(user, f"/prgate waive {id} {reason}")]}


def test_a_waiver_needs_a_reason_and_someone_who_could_approve(repo):
    agent_change(repo, rule("check: paths, forbid: ['shop/**']"))
    settled = judge(repo, **waive(repo, "paths")).report["findings"][-1]["settled"]
    assert settled == {"how": "waived", "by": "@reviewer", "reason": "Agreed in planning."}
    for refused in [{"user": "requester"}, {"user": "outsider"}, {"user": "coderabbitai[bot]"}, {"reason": ""}]:
        run = judge(repo, **waive(repo, "paths", **refused))
        assert run.verdict == "fail"
        assert "has no effect" in run.report["notes"][-1]


def test_owner_approval_and_locked_requirements_cannot_be_waived(repo):
    locked = "requirements: [{id: a, rule: A., locked: true, enforced_by: [{check: size, max_files: 0}]}]"
    agent_change(repo, policy(locked))
    findings = judge(repo, body="").findings()
    waivers = [comment("reviewer", f"/prgate waive {finding['id']} Fine.") for finding in findings]
    assert [finding["check"] for finding in judge(repo, body="", comments=waivers).findings()] == [
        "size",
        "owner",
        "approval",
    ]


def test_a_waiver_of_a_finding_with_no_path_lapses_when_the_patch_changes(repo):
    agent_change(repo, rule("check: size, max_files: 0"))
    waiver = waive(repo, "size")
    repo.base({"other": ""})
    repo.switch("change")
    repo.git("rebase", "-q", "main", author="requester")
    assert not judge(repo, **waiver).findings("size")
    repo.commit({"shop/price.py": "TOTAL = 0\n"})
    assert judge(repo, **waiver).findings("size")


@pytest.mark.parametrize(
    ("more", "verdict"),
    [
        (" (cc @reviewer)", "pass"),
        (", reviewer: @reviewer", "pass"),
        ("\n\nRounds to two places, as requested by @reviewer.", "pass"),
        (" and @reviewer", "pending"),
        ("\nRequested by: A Reviewer (reviewer@example.com)", "pending"),
        ("\n\nOpened on behalf of @reviewer.", "pending"),
    ],
)
def test_a_mention_disqualifies_only_an_owner_or_a_requester(repo, more, verdict):
    head = agent_change(repo)
    assert judge(repo, body=BODY.rstrip() + more, reviews=[review("reviewer", head)]).verdict == verdict


def test_a_waiver_of_missing_ci_lapses_when_the_patch_changes(repo):
    agent_change(repo, base=rule("check: ci, require: [unit]"))
    [finding] = judge(repo).findings("ci")
    waiver = [comment("reviewer", f"/prgate waive {finding['id']} The runner is down.")]
    assert judge(repo, comments=waiver).findings("ci") == []
    repo.commit({"more": "1"})
    assert len(judge(repo, comments=waiver).findings("ci")) == 1


def test_either_id_that_the_first_release_gave_a_swallowed_assertion_waives_it(repo):
    test = "def test_total():\n    try:\n        assert total([1]) == 1\n    except AssertionError:\n        pass\n"
    agent_change(repo, head={"tests/test_a.py": test})
    # The first run is fresh, and the second is from the cache.
    for id in ("7fb567e71a", "e7707ab792"):
        run = repo.check(only="hollow-tests", pull=pull(comments=[comment("reviewer", f"/prgate waive {id} Known.")]))
        assert [(found["id"], bool(found["settled"])) for found in run.report["findings"]] == [("7fb567e71a", True)]
