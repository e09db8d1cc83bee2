import re

import pytest

from prgate.engine.inspect import Options
from prgate.engine.rulebook import policy_for
from prgate.github.client import UnavailableError
from prgate.github.conclusion import CommitStatus
from prgate.github.conversation import MARKER
from prgate.github.events import EventTarget
from prgate.github.flow import Gate, InQueueError
from tests.support.fake_github.records import GATE_RIGHTS
from tests.support.life_cycle import AGENT, DESCRIPTION, FIXED

POLICY = ".prgate/policy.yml"
NO_SCANNERS = Options(only=["content", "paths", "gate-config", "rationale", "evidence", "owner", "approval", "ci"])
NO_FRUIT = "requirements: [{id: no-fruit, rule: Name no fruit., enforced_by: [{check: content, forbid: banana}]}]"


@pytest.fixture
def run(shop, connect, tmp_path):
    def run_gate(target=None, token=None, rulebook=policy_for):
        remote = connect(shop, token)
        return Gate(remote, tmp_path / "clone", CommitStatus(remote), rulebook, NO_SCANNERS).run(
            target or EventTarget(1)
        )

    return run_gate


@pytest.fixture
def approved(shop):
    pull = shop.open_pull(AGENT, {"export.py": FIXED}, body=DESCRIPTION)
    pull.comment("owner", "/prgate own")
    pull.review("reviewer")
    return pull


def once_before(hub, pattern, act):
    def hook(request):
        if re.search(pattern, f"{request.method} {request.path} {request.raw}"):
            hub.before_request = lambda request: None
            act()

    hub.before_request = hook


def reports(pull):
    return [comment for comment in pull.comments if comment.body.startswith(MARKER)]


def test_a_pass_is_withdrawn_before_anything_else_and_an_unchanged_comment_is_not_written(hub, shop, approved, run):
    run()
    hub.requests.clear()
    run()
    assert [status.state for status in shop.statuses[approved.head]] == ["pending", "success"] * 2
    assert not any("comments" in request.path or "upload-pack" in request.path for request in hub.requests)


def test_a_dismissal_withdraws_the_pass(approved, run):
    run()
    approved.dismiss(approved.reviews[0])
    run()
    assert approved.status.state == "pending"


@pytest.mark.parametrize(("review", "state"), [("APPROVED", "success"), ("CHANGES_REQUESTED", "pending")])
def test_an_owner_who_accepted_by_approving_stays_the_owner_when_a_push_dismisses_it(shop, run, review, state):
    pull = shop.open_pull(AGENT, {"export.py": FIXED}, body=DESCRIPTION)
    given = pull.review("owner", review)
    pull.push({"README.md": "New\n"})
    pull.dismiss(given)
    pull.review("reviewer")
    run()
    assert pull.status.state == state


def test_dismissing_an_old_approval_leaves_the_same_persons_newer_one(approved, run):
    approved.review("reviewer")
    approved.dismiss(approved.reviews[0])
    run()
    assert approved.status.state == "success"


def test_a_dismissal_counts_even_while_the_review_still_reads_as_approved(approved, run):
    approved.dismiss(approved.reviews[0])
    approved.reviews[0].state = "APPROVED"
    run()
    assert approved.status.state == "pending"


@pytest.mark.parametrize("moment", ["upload-pack", "POST .*/comments", "statuses.*success"])
def test_a_dismissal_during_the_run_leaves_no_pass(hub, approved, run, moment):
    once_before(hub, moment, lambda: approved.dismiss(approved.reviews[0]))
    run()
    assert approved.status.state == "pending"
    assert [comment.body.count("prgate pending") for comment in reports(approved)] == [1]


def test_a_push_during_the_scan_is_followed(hub, shop, approved, run):
    old = approved.head
    once_before(hub, "upload-pack", lambda: approved.push({"README.md": "New\n"}))
    assert run().commit == approved.head
    assert {status.state for status in shop.statuses[old]} == {"pending"}
    assert approved.head[:7] in reports(approved)[0].body


def test_an_event_for_an_old_head_or_a_closed_pull_request_publishes_nothing(shop, approved, run):
    old = approved.head
    approved.push({"README.md": "New\n"})
    assert run(EventTarget(commit=old)) is None
    approved.close()
    assert run(EventTarget(1, approved.head)) is None
    assert not any(shop.statuses.values())


def test_pull_requests_that_share_a_head_do_not_share_a_pass(shop, approved, run):
    twin = shop.open_pull(AGENT, head=approved.head, body=DESCRIPTION)
    run()
    assert approved.status.state == "pending"
    assert approved.status.description.startswith("#2, one of 2")
    assert "also the head of `#2`" in reports(approved)[0].body
    twin.close()
    run(EventTarget(2, twin.head))
    assert approved.status.state == "success"


def test_a_twin_opened_during_the_run_gets_no_pass(hub, shop, approved, run):
    once_before(hub, "upload-pack", lambda: shop.open_pull(AGENT, head=approved.head, body=DESCRIPTION))
    run()
    assert approved.status.state == "pending"


@pytest.mark.parametrize("status", [502, None])
@pytest.mark.parametrize("went_through", [True, False])
def test_a_retried_post_leaves_one_comment(hub, approved, run, status, went_through):
    hub.fail("POST .*/comments", status, after=went_through, times=2)
    run()
    assert (len(reports(approved)), approved.status.state) == (1, "success")


def test_two_runs_at_once_leave_one_comment(hub, approved, run):
    once_before(hub, "POST .*/comments", lambda: approved.comment("github-actions[bot]", f"{MARKER} -->\nThe other's"))
    run()
    assert ["prgate pass" in comment.body for comment in reports(approved)] == [True]


def test_the_comment_is_found_by_its_author_where_github_does_not_say_whose_it_is(hub, approved, run):
    hub.knows_the_viewers_comments = False
    other = approved.comment("other[bot]", f"{MARKER} -->\nAnother bot's")
    run()
    approved.dismiss(approved.reviews[0])
    run()
    assert [comment.body for comment in reports(approved) if "prgate pending" not in comment.body] == [other.body]
    assert len(reports(approved)) == 2


def test_a_fork_that_the_token_cannot_see_is_judged(shop, run):
    pull = shop.open_pull("third", {"README.md": "New\n"}, fork="private")
    pull.review("reviewer")
    assert run().state == "pass"


def test_a_queued_head_stays_green_while_it_is_judged_again_and_no_longer(shop, approved, run):
    run()
    approved.enqueue()
    run()
    approved.dismiss(approved.reviews[0])
    run()
    assert [status.state for status in shop.statuses[approved.head]] == ["pending", "success", "success", "pending"]


def test_a_comment_deleted_during_the_run_is_written_again(hub, approved, run):
    run()
    approved.review("third")
    once_before(hub, "PATCH", lambda: approved.delete_comment(reports(approved)[0]))
    run()
    assert len(reports(approved)) == 1


def test_an_outage_turns_a_pass_into_an_error(hub, approved, run):
    run()
    hub.fail("graphql", times=100)
    with pytest.raises(UnavailableError):
        run(EventTarget(commit=approved.head))
    assert approved.status.state == "error"


def test_a_pass_cannot_be_frozen_by_using_up_the_commits_statuses(shop, approved, run):
    for _ in range(998):
        shop.set_status(approved.head, "prgate", "success")
    run()
    assert approved.status.state == "error"


def test_a_crash_is_an_error_status(approved, run):
    with pytest.raises(ZeroDivisionError):
        run(rulebook=lambda change: 1 / 0)
    assert (approved.status.state, approved.status.description) == ("error", "prgate crashed (ZeroDivisionError)")


def test_a_broken_policy_is_explained_in_the_comment_and_the_status(shop, approved, run):
    run()
    shop.push({POLICY: "aprovals\U0001f600: 1\n"})
    run()
    assert approved.status.state == "error"
    assert "did you mean 'approvals'" in reports(approved)[0].body


def test_a_huge_report_is_cut_to_fit_and_says_so(shop, run):
    shop.push({POLICY: NO_FRUIT})
    pull = shop.open_pull("third", {f"{'é' * 100}{index}.txt": "banana\n" for index in range(400)})
    run()
    assert "do not fit here" in reports(pull)[0].body


def test_marks_and_requesters_outlive_their_removal(shop, run):
    pull = shop.open_pull("third", {"export.py": FIXED}, body=DESCRIPTION + "\nRequested by: @reviewer\n")
    pull.label("codex")
    run()
    pull.label()
    pull.body = DESCRIPTION
    pull.comment("owner", "/prgate own")
    pull.review("reviewer")
    agent = run().decisive.verdict.agent
    assert (agent.detected, agent.requesters, pull.status.state) == (True, ("reviewer",), "pending")


def test_whoever_started_copilot_is_its_requester(hub, shop, run):
    hub.account("copilot-swe-agent[bot]", id=198982749)
    pull = shop.open_pull("copilot-swe-agent[bot]", {"export.py": FIXED}, body=DESCRIPTION)
    pull.timeline += [("copilot_work_started", "reviewer"), ("copilot_work_started", "third")]
    assert run().decisive.verdict.agent.requesters == ("reviewer",)


@pytest.mark.parametrize(("role", "state"), [("maintain", "success"), ("triage", "pending"), ("read", "pending")])
def test_rights_come_from_the_permission_endpoint(shop, approved, run, role, state):
    shop.permissions["reviewer"] = role
    run()
    assert approved.status.state == state


def test_unreadable_rights_are_an_error(hub, approved, run):
    hub.fail("/permission", 403, times=100, message="Must have push access")
    assert "without people's rights" in run().headline
    assert approved.status.state == "error"


def test_a_team_is_read_where_the_token_may_and_otherwise_the_report_says_what_to_do(hub, shop, approved, run):
    shop.push({"CODEOWNERS": "* @acme/stock\n"})
    hub.teams["acme/stock"] = ["third"]
    run(token=hub.token(GATE_RIGHTS | {"members": "read"}))
    assert approved.status.state == "pending"
    run()
    assert approved.status.state == "success"
    assert "list them under `teams`" in reports(approved)[0].body


@pytest.mark.parametrize("act", ["retarget", "rewind", "scope", "thread", "lost"])
def test_what_happens_after_an_approval_can_undo_it(shop, approved, run, act):
    if act == "retarget":
        shop.push({}, branch="next")
        approved.retarget("next")
    elif act == "rewind":
        shop.force_push(shop.branches["main"])
    elif act == "scope":
        approved.edit(DESCRIPTION + "\n## Scope\n\n`**`\n")
    elif act == "thread":
        approved.start_thread("third", "export.py")
    else:
        approved.reviews[0].commit = "f" * 40
    run()
    assert approved.status.state == "pending"


def test_a_command_counts_in_a_review(shop, run):
    pull = shop.open_pull(AGENT, {"export.py": FIXED}, body=DESCRIPTION)
    pull.review("owner", "COMMENTED", "/prgate own")
    assert run().decisive.verdict.signatures.owner_accepted


def test_other_ci_is_awaited(shop, run):
    shop.push({POLICY: "requirements: [{id: ci, rule: Pass CI., enforced_by: [{check: ci, require: [unit, ext]}]}]"})
    pull = shop.open_pull("third", {"README.md": "New\n"})
    shop.set_status(pull.head, "ext", "success")
    states = []
    for conclusion in (None, "failure", "success"):
        shop.run_ci(pull.head, "unit", conclusion)
        states.append(run(EventTarget(commit=pull.head)).state)
    shop.set_status(pull.head, "unit", "failure")
    assert [*states, run().state] == ["pending", "fail", "pass", "fail"]


def test_what_is_ahead_in_the_queue_is_neither_blamed_nor_the_judge(shop, run):
    shop.push({POLICY: NO_FRUIT})
    loosening = shop.open_pull("third", {POLICY: "mode: observe\n", "a.txt": "banana\n"})
    pull = shop.open_pull("third", {"b.txt": "banana\n"})
    ahead = loosening.enqueue()
    group = pull.enqueue(behind=ahead)
    verdict = run(EventTarget(2, group, ahead)).decisive.verdict
    assert [finding.path for finding in verdict.findings] == ["b.txt"]
    assert shop.status(group).state == "failure"
    assert "merge queue" in reports(pull)[0].body


@pytest.mark.parametrize("by_number", [True, False])
def test_a_pull_request_at_a_merge_groups_commit_cannot_answer_for_the_group(shop, run, by_number):
    group = shop.open_pull(AGENT, {"export.py": FIXED}, body=DESCRIPTION).enqueue()
    run(EventTarget(1, group, shop.branches["main"]))
    shop.open_pull("third", head=group)
    with pytest.raises(InQueueError, match="merge group of #1"):
        run(EventTarget(2 if by_number else None, group))
    assert [status.state for status in shop.statuses[group]] == ["pending", "pending"]


def test_in_observe_mode_trouble_holds_nothing_up_unless_a_twin_is_enforced(hub, shop, run):
    shop.push({POLICY: "mode: observe\n"}, branch="watched")
    pull = shop.open_pull("third", head=shop.open_pull("third", {"a.txt": "A\n"}).head, base="watched")
    shop.pulls[1].close()
    hub.fail("/permission", times=100)
    with pytest.raises(UnavailableError):
        run(EventTarget(2))
    assert (pull.status.state, "the verdict is error" in pull.status.description) == ("success", True)
    once_before(hub, "/permission", lambda: shop.open_pull("third", head=pull.head))
    for _ in range(2):
        with pytest.raises(UnavailableError):
            run(EventTarget(2))
        assert pull.status.state == "error"


def test_the_requests_for_one_event(hub, approved, run):
    run()
    paths = [request.path for request in hub.requests]
    assert (paths.count("/graphql"), sum(path.startswith("/repos/") for path in paths)) == (6, 8)
