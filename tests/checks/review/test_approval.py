"""Who counts as an independent approver, and for how long."""

import pytest

from tests.support.pulls import AFTER, BODY, PEOPLE, agent_change, comment, judge, policy, review
from tests.support.repo import AGENT

REVIEWER = "reviewer <reviewer@example.com>"
OWNED = {"author": "claude[bot]", "comments": [comment("requester", "/prgate own")]}
LONG = "".join(f"step({number})\n" for number in range(30))
EARLY, LATE = "2026-01-01T10:00:00Z", "2026-01-01T11:00:00Z"


def verdict(repo, *reviews, **fields):
    return judge(repo, reviews=list(reviews), **fields).verdict


def bring_in_main(repo, how, files=None, by="requester"):
    repo.base(files or {"README.md": "Shop\n"})
    repo.switch("change")
    repo.git(how, "-q", "main", author=by)
    return repo.git("rev-parse", "HEAD")


def test_only_an_independent_human_with_write_access_counts(repo):
    head = agent_change(repo)
    people = {**PEOPLE, "ghost": PEOPLE["second"], "renamed": {**PEOPLE["second"], "id": 175728472}}
    for user in ["requester", "outsider", "stranger", "cursoragent", "coderabbitai[bot]", "ghost", "renamed", None]:
        assert verdict(repo, review(user, head), people=people) == "pending", user
    assert verdict(repo, review("Reviewer", head, "approved")) == "pass"
    assert "@outsider cannot write" in judge(repo, reviews=[review("outsider", head)]).findings()[0]["message"]


def test_the_owner_is_not_independent(repo):
    head = agent_change(repo)
    assert verdict(repo, review("reviewer", head), body=BODY.replace("@requester", "@reviewer")) == "pending"


@pytest.mark.parametrize(
    ("author", "message", "fields", "expected"),
    [
        (AGENT, f"Round\n\nCo-authored-by: {REVIEWER}", {}, "pending"),
        (AGENT, "Round\n\nCo-authored-by: R <1+Reviewer@users.noreply.github.com>", {}, "pending"),
        (AGENT, "Round", {"body": f"{BODY}\nRequested by: @reviewer"}, "pending"),
        (AGENT, "Round", {"edits": [{"before": "Task started by @reviewer"}]}, "pending"),
        (AGENT, "Round", {"requesters": ["Reviewer"]}, "pending"),
        ("requester", f"Apply a suggestion\n\nCo-authored-by: {REVIEWER}", {}, "pass"),
    ],
)
def test_whoever_asked_the_agent_is_not_independent(repo, author, message, fields, expected):
    head = agent_change(repo, message=message, author=author)
    assert verdict(repo, review("reviewer", head), **OWNED, **fields) == expected


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_bringing_the_branch_up_to_date_does_not_disqualify(repo, how):
    first = agent_change(repo)
    head = bring_in_main(repo, how, by="reviewer")
    repo.git("reflog", "expire", "--expire=all", "--all")
    assert verdict(repo, review("reviewer", head), earlier_heads=[first]) == "pass"
    assert verdict(repo, review("reviewer", first)) == "pass"


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_an_edit_hidden_in_an_update_does(repo, how):
    first = agent_change(repo)
    bring_in_main(repo, how, by="reviewer")
    repo.write({"extra": "x"})
    repo.git("add", "extra")
    repo.git("commit", "-q", "--amend", "--no-edit", author="reviewer")
    assert verdict(repo, review("reviewer", repo.git("rev-parse", "HEAD")), earlier_heads=[first]) == "pending"


def test_an_unknown_commit_address_is_shown_to_the_approver(repo):
    agent_change(repo, author="Someone <laptop@example.org>")
    assert "laptop@example.org" in judge(repo).report["notes"][0]


def test_a_reviewer_who_pushed_counts_again_once_another_approves_the_same_content(repo):
    first = agent_change(repo)
    head = repo.commit({"fix": "x"}, "Fix", "reviewer")
    pushed = review("reviewer", head)
    assert verdict(repo, pushed) == "pending"
    assert verdict(repo, pushed, review("outsider", head)) == "pending"
    assert verdict(repo, pushed, comments=[comment("requester", f"/prgate approve {first}")]) == "pending"
    assert verdict(repo, pushed, comments=[comment("requester", f"/prgate approve {head[:7]}")]) == "pass"
    assert verdict(repo, pushed, review("requester", head), author="claude[bot]") == "pass"


def test_a_persons_last_decisive_review_stands(repo):
    head = agent_change(repo)
    histories = {
        "APPROVED COMMENTED PENDING": "pass",
        "CHANGES_REQUESTED APPROVED": "pass",
        "APPROVED CHANGES_REQUESTED COMMENTED": "pending",
        "APPROVED DISMISSED": "pending",
    }
    found = {states: verdict(repo, *(review("reviewer", head, s) for s in states.split())) for states in histories}
    assert found == histories


def test_a_maintainers_request_for_changes_holds_the_verdict(repo):
    first = agent_change(repo)
    approval = review("reviewer", repo.commit({"more": ""}))
    verdicts = {"second": "pending", "outsider": "pass", "coderabbitai[bot]": "pass"}
    assert {user: verdict(repo, approval, review(user, first, "CHANGES_REQUESTED")) for user in verdicts} == verdicts


def test_a_maintainers_unanswered_thread_holds_the_verdict(repo):
    approval = review("reviewer", agent_change(repo))
    verdicts = {
        "second": "pending",
        "second reviewer": "pending",
        "second requester": "pass",
        "second claude[bot]": "pass",
        "outsider": "pass",
        "coderabbitai[bot]": "pass",
    }
    assert {
        users: verdict(repo, approval, threads=[{"users": users.split()}], **OWNED) for users in verdicts
    } == verdicts
    assert verdict(repo, approval, threads=[{"users": ["second"], "resolved": True}]) == "pass"


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_an_approval_survives_a_new_base_even_in_the_same_file(repo, how):
    first = agent_change(repo, {"steps": LONG}, {"steps": LONG + "last()\n"})
    bring_in_main(repo, how, {"steps": "first()\n" + LONG})
    assert verdict(repo, review("reviewer", first)) == "pass"


@pytest.mark.parametrize("rebased", [False, True])
@pytest.mark.parametrize(
    "edit", [LONG + " last()\n", LONG + "last()\r\n", LONG.replace("step(9)\n", "step(9)\nlast()\n")]
)
def test_it_survives_nothing_else(repo, edit, rebased):
    first = agent_change(repo, {"steps": LONG}, {"steps": LONG + "last()\n"})
    prefix = "first()\n" if rebased else ""
    if rebased:
        bring_in_main(repo, "rebase", {"steps": prefix + LONG})
    repo.commit({"steps": prefix + edit})
    assert verdict(repo, review("reviewer", first)) == "pending"


def test_it_is_stale_if_its_commit_cannot_be_found(repo):
    agent_change(repo)
    repo.git("branch", "abcdef1", "change")
    for commit in ["1" * 40, None, "change", "abcdef1", "--all"]:
        assert verdict(repo, review("reviewer", commit)) == "pending"


def test_it_does_not_cover_uncommitted_edits(repo):
    snapshot = {"author": "claude[bot]", "people": PEOPLE, "reviews": [review("reviewer", agent_change(repo))]}
    assert repo.check(only="approval", pull=snapshot, head=None).verdict == "pass"
    repo.write({"more": "x"})
    assert repo.check(only="approval", pull=snapshot, head=None).verdict == "pending"


@pytest.mark.parametrize(
    ("approved_at", "fields", "expected"),
    [
        (EARLY, {"base_changes": [{"at": LATE}]}, "pending"),
        (LATE, {"base_changes": [{"at": EARLY}]}, "pass"),
        (None, {"base_changes": [{"at": EARLY}]}, "pending"),
        (EARLY, {"edits": [{"at": LATE, "before": BODY + "\nScope: shop/**"}]}, "pending"),
        (EARLY, {"edits": [{"at": LATE, "before": BODY + "\n## Behavior changes\n/price"}]}, "pending"),
        (LATE, {"edits": [{"at": EARLY, "before": BODY + "\nScope: shop/**"}]}, "pass"),
        (EARLY, {"edits": [{"at": LATE, "before": BODY.replace("long", "lnog")}]}, "pass"),
    ],
)
def test_it_is_stale_once_the_base_or_a_declaration_changes(repo, approved_at, fields, expected):
    assert verdict(repo, review("reviewer", agent_change(repo), at=approved_at), **fields) == expected


def test_the_policy_can_ask_for_more_approvals(repo):
    head = agent_change(repo, policy("approvals: 2"))
    assert verdict(repo, review("reviewer", head), review("reviewer", head)) == "pending"
    assert verdict(repo, review("reviewer", head), review("second", head)) == "pass"


def test_a_review_finding_needs_an_approval_whoever_wrote_it_and_whatever_the_policy_asks(repo):
    repo.base(policy("approvals: 0"))
    repo.commit(AFTER)
    assert verdict(repo) == verdict(repo, author="claude[bot]", comments=OWNED["comments"]) == "pass"
    head = repo.commit({".github/workflows/ci.yml": "on: push"})
    assert verdict(repo) == "pending"
    run = judge(repo, reviews=[review("reviewer", head)])
    assert run.verdict == "pass"
    assert run.report["findings"][0]["settled"]["by"] == "@reviewer"


def test_solo_mode(repo):
    first = agent_change(repo, {**policy("solo: true"), "CODEOWNERS": "* @second"})
    head = repo.commit({"more": ""})
    signed = judge(repo, body="", comments=[comment("requester", f"/prgate approve {head}")])
    assert signed.verdict == "pass"
    assert "Solo mode" in signed.report["notes"][0]
    assert verdict(repo, review("requester", head), author="claude[bot]") == "pass"
    for user, text in [
        ("requester", f"/prgate approve {first}"),
        ("requester", "/prgate approve"),
        ("reviewer", f"/prgate approve {head}"),
    ]:
        assert verdict(repo, comments=[comment(user, text)]) == "pending"
    assert (
        verdict(repo, author="outsider", body="", comments=[comment("outsider", f"/prgate approve {head}")])
        == "pending"
    )
