"""In each of these, webhooks are lost."""

import pytest

from prgate.app.work.sweep import OVERDUE_SECONDS, PASS_SECONDS, STALLED_SECONDS, sweep
from tests.support.app_in_process import InProcess, agents_pull, approved_pull, on_both_databases, quick_policy
from tests.support.life_cycle import FLAWED, WRITERS

AN_HOUR = 3600


@pytest.fixture
def passed(app, gate, shop):
    pull = approved_pull(shop)
    gate.sweep()
    assert app.state(pull.head) == "success"
    return pull


def test_current_verdicts_are_left_alone_while_the_base_moves(app, gate, shop, passed):
    shop.push({"other.txt": "Other\n"})
    passed.comment("third", "Nice.")
    gate.let_time_pass(AN_HOUR)
    gate.sweep()
    assert len(app.runs) == 1


@pytest.mark.parametrize(
    ("happen", "seconds", "state"),
    [
        pytest.param(lambda pull: pull.push({"export.py": FLAWED}), 0, "failure", id="push"),
        pytest.param(lambda pull: pull.edit("Trust me."), 0, "failure", id="edit"),
        pytest.param(lambda pull: pull.dismiss(pull.reviews[0]), AN_HOUR, "pending", id="dismissal"),
        pytest.param(lambda pull: pull.repo.push({"CODEOWNERS": "* @third\n"}), 0, "pending", id="code-owners"),
        pytest.param(
            lambda pull: pull.repo.push({".prgate/policy.yml": quick_policy(approvals=2)}), 0, "pending", id="policy"
        ),
        pytest.param(lambda pull: pull.repo.permissions.pop("reviewer"), PASS_SECONDS + 1, "pending", id="rights"),
    ],
)
def test_a_stale_pass_is_withdrawn(app, gate, passed, happen, seconds, state):
    gate.sweep()
    happen(passed)
    gate.let_time_pass(seconds)
    gate.sweep()
    assert app.state(passed.head) == state


def test_a_rewound_base_withdraws_a_pass_that_never_saw_what_was_dropped(app, gate, shop):
    clean = shop.branches["main"]
    shop.push({"export.py": FLAWED})
    pull = shop.open_pull("third", {"README.md": "New\n"})
    gate.sweep()
    assert app.state(pull.head) == "success"
    shop.force_push(clean)
    for _ in range(2):
        gate.sweep()
    assert (app.state(pull.head), len(app.runs)) == ("failure", 2)


def test_pull_requests_that_share_a_head_but_not_a_base_come_to_rest(app, gate, shop):
    shop.push({"CODEOWNERS": "* @third\n"}, branch="next")
    shop.open_pull("third", head=shop.open_pull("third", {"README.md": "New\n"}).head, base="next")
    for _ in range(2):
        gate.sweep()
    assert len(app.runs) == 2


def test_what_was_opened_and_merged_unseen_is_recorded_but_not_what_came_before_the_app(app, gate, shop):
    old = shop.open_pull("third", {"old.txt": "Old\n"})
    old.merge("third")
    gate.sweep()
    commit = agents_pull(shop).merge("third")
    old.comment("third", "Thanks.")
    for _ in range(2):
        gate.sweep()
    entries = [(entry.kind, entry.commit, entry.details["verdict"]) for entry in gate.store.record.everything()]
    assert (entries, gate.store.checks.of(shop.id)) == ([("merge", commit, None)], [])
    page = gate.browser_of("third").get(f"{gate.url}/record?commit={commit}")
    assert (page.status_code, "merged by @third before prgate had judged it" in page.text) == (200, True)


def test_a_pull_request_that_cannot_be_read_does_not_stop_the_sweep(app, gate, shop, passed):
    other = agents_pull(shop, {"export.py": FLAWED})
    app.hub.take_events()

    def refuse_one_conversation(request):
        if request.path.endswith("/graphql") and b"userContentEdits" in request.raw and not app.hub.failures:
            app.hub.fail("/graphql", 403)

    app.hub.before_request = refuse_one_conversation
    gate.sweep()
    assert (app.state(passed.head), app.state(other.head)) == ("success", "failure")


def test_a_merge_group_and_a_merge_are_found(app, gate, shop, passed):
    group = passed.enqueue()
    gate.sweep()
    assert app.state(group) == "success"
    commit = passed.merge("third")
    gate.sweep()
    assert (gate.store.record.latest(shop.id, 1, "merge").commit, gate.store.checks.of(shop.id)) == (commit, [])


@on_both_databases
def test_a_check_whose_job_never_ends_becomes_an_error_and_is_tried_again(app, gate, shop, passed):
    passed.label("ready")
    gate.receive()
    gate.jobs.clear()
    gate.let_time_pass(STALLED_SECONDS + 1)
    for _ in range(2):
        sweep(gate.context, shop.id)
    assert (app.state(passed.head), len(app.runs)) == ("error", 2)
    assert "30 minutes" in app.check(passed.head)["output"]["title"]
    gate.settle()
    assert app.state(passed.head) == "success"


def test_in_observe_mode_a_check_whose_job_never_ends_holds_nothing_up(app, gate, shop):
    shop.push({".prgate/policy.yml": quick_policy(mode="observe")})
    pull = agents_pull(shop)
    gate.receive()
    gate.let_time_pass(STALLED_SECONDS + 1)
    sweep(gate.context, shop.id)
    run = app.check(pull.head)
    assert (run["conclusion"], "30 minutes" in run["output"]["title"]) == ("success", True)


def test_ci_that_never_reports_becomes_an_error_until_it_does(app, gate):
    unit = {"id": "unit", "rule": "Pass the unit tests.", "enforced_by": [{"check": "ci", "require": ["unit"]}]}
    shop = app.install(app.hub.repository("acme/shop", InProcess.files(requirements=[unit]), WRITERS))
    pull = approved_pull(shop)
    gate.sweep()
    gate.let_time_pass(OVERDUE_SECONDS + 1)
    gate.sweep()
    assert (app.state(pull.head), "unit" in app.check(pull.head)["output"]["title"]) == ("error", True)
    shop.run_ci(pull.head, "unit", "success")
    gate.let_time_pass(AN_HOUR)
    gate.sweep()
    assert app.state(pull.head) == "success"


@on_both_databases
def test_installing_suspending_renaming_and_removing(app, gate):
    shop = app.hub.repository("acme/shop", InProcess.files(), WRITERS)
    pull = agents_pull(shop)
    app.hub.take_events()
    app.install(shop)
    gate.settle()
    assert app.state(pull.head) == "pending"

    app.installation_of(shop.name).suspended = True
    gate.sweep()
    assert gate.store.repositories.active() == []

    app.installation_of(shop.name).suspended = False
    app.uninstall(shop)
    shop.name = "acme/store"
    app.hub.repositories = {shop.name: shop}
    app.install(shop)
    pull.push({"export.py": FLAWED})
    gate.settle()
    assert app.state(pull.head) == "failure"

    app.uninstall(shop)
    gate.settle()
    pull.label("late")
    gate.settle()
    assert len(app.runs_at(pull.head)) == 1
    assert [entry.repository for entry in gate.store.record.everything(shop.id)] == ["acme/shop", "acme/store"]
