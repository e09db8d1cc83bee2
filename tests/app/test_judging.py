import json

import pytest

from prgate.app.store.checks import CheckKey
from prgate.app.work.sweep import STALLED_SECONDS, sweep
from prgate.engine import result_cache
from prgate.github.artifacts import RESULTS_FILE, artifact_name
from prgate.github.client import UnavailableError
from tests.support.app_in_process import InProcess, agents_pull, approved_pull, on_both_databases, quick_policy
from tests.support.fake_github import webhooks
from tests.support.keys import stripe_key
from tests.support.life_cycle import DESCRIPTION, FIXED, FLAWED, WRITERS

NEEDS_UNIT = {"id": "unit", "rule": "Pass the unit tests.", "enforced_by": [{"check": "ci", "require": ["unit"]}]}


def repository(app, files=None, name="acme/shop", **policy):
    return app.install(app.hub.repository(name, InProcess.files(**policy) | (files or {}), WRITERS))


def test_findings_are_annotated_in_batches_and_leave_with_the_flaw(app, gate, shop):
    pull = agents_pull(shop, {"notes.txt": "".join(f"run({line}, shell=True)\n" for line in range(120))})
    gate.settle()
    run = app.check(pull.head)
    flagged = {one["start_line"] for one in run["annotations"] if one["annotation_level"] == "failure"}
    assert (run["conclusion"], flagged) == ("failure", set(range(1, 121)))
    assert run["details_url"] == f"{gate.url}/repos/acme/shop/pulls/1"
    assert len(app.runs) == 1, "the App's own check and comment set off no further job"


@on_both_databases
def test_only_the_named_owners_click_accepts_and_it_lasts_across_pushes(app, gate, shop):
    pull = agents_pull(shop)
    pull.review("reviewer")
    gate.settle()
    app.click(pull, "third")
    gate.settle()
    assert app.state(pull.head) == "pending"
    app.click(pull, "Owner")
    gate.settle()
    assert (app.state(pull.head), app.check(pull.head)["actions"]) == ("success", [])
    pull.push({"export.py": FIXED + "\nMORE = 1\n"})
    pull.review("reviewer")
    gate.settle()
    assert app.state(pull.head) == "success"


def test_an_outage_shows_as_an_error_and_a_rerun_mends_it(app, gate, shop):
    pull = approved_pull(shop)
    gate.settle()
    pull.label("ready")
    app.hub.fail("/permission", 502, times=5)
    with pytest.raises(UnavailableError):
        gate.settle()
    assert app.state(pull.head) == "error"
    for name in ("check_run", "check_suite"):
        before = app.check(pull.head)
        app.emit(shop, name, "rerequested", **{name: {"head_sha": pull.head, "app": {"id": app.id}}})
        gate.settle()
        assert (app.state(pull.head), app.check(pull.head) is before) == ("success", False)


def test_a_burst_of_events_is_judged_once(app, gate, shop):
    pull = approved_pull(shop)
    gate.settle()
    gate.jobs.judge(CheckKey(shop.id, pull.number))
    gate.settle()
    assert len(app.runs) == 1


def test_a_review_is_decided_without_a_scan_even_after_the_base_moved(app, gate, shop, monkeypatch):
    pull, scanned = agents_pull(shop), []
    pull.comment("owner", "/prgate own")
    gate.settle()
    monkeypatch.setattr(result_cache, "remember", lambda check, *_: scanned.append(check))
    shop.push({"other.txt": "Other\n"})
    pull.review("reviewer")
    gate.settle()
    assert (app.state(pull.head), scanned) == ("success", [])
    pull.push({"export.py": FLAWED})
    gate.settle()
    assert "content" in scanned


def test_a_team_owns_code_and_leaving_it_withdraws_the_pass(app, gate):
    shop = repository(app, {"CODEOWNERS": "*.py @acme/payments\n"})
    app.hub.teams["acme/payments"] = ["third", "dana"]
    shop.permissions[app.hub.account("dana").login] = "write"
    pull = approved_pull(shop)
    gate.settle()
    assert app.state(pull.head) == "pending"
    assert gate.store.cards.get(shop.id, 1).card.called_on == ("dana", "third")
    pull.review("third")
    gate.settle()
    assert app.state(pull.head) == "success"
    app.hub.teams["acme/payments"].remove("third")
    app.emit(shop, "membership", "removed", member={"login": "third"})
    gate.settle()
    assert app.state(pull.head) == "pending"


def test_a_merge_group_is_judged_and_follows_a_dismissal(app, gate, shop):
    pull = approved_pull(shop)
    shop.push({"other.txt": "Other\n"})
    group = pull.enqueue()
    gate.settle()
    assert app.state(group) == "success"
    pull.dismiss(pull.reviews[-1])
    gate.settle()
    assert app.state(group) == app.state(pull.head) == "pending"
    pull.dequeue()
    gate.settle()
    assert [check.key.merge_group for check in gate.store.checks.of(shop.id)] == [""]


def test_a_pull_request_at_a_merge_groups_commit_waits_until_the_group_is_gone(app, gate, shop):
    queued = agents_pull(shop)
    group = queued.enqueue()
    gate.settle()
    shop.open_pull("third", head=group)
    gate.receive()
    gate.let_time_pass(STALLED_SECONDS + 1)
    sweep(gate.context, shop.id)
    gate.settle()
    gate.sweep()
    assert (app.state(group), len(app.runs_at(group)), gate.store.checks.backlog()[0]) == ("pending", 1, 0)
    assert "merge group of #1" in gate.browser_of("third").get(f"{gate.url}/repos/acme/shop/pulls/2").text
    queued.dequeue()
    gate.settle()
    assert app.state(group) == "failure"


def test_other_ci_is_heard_only_where_the_policy_reads_it(app, gate, shop):
    strict = repository(app, name="acme/strict", requirements=[NEEDS_UNIT])
    relaxed, waiting = approved_pull(shop), approved_pull(strict, {"export.py": FIXED + "\nSTRICT = 1\n"})
    gate.settle()
    assert app.state(waiting.head) == "pending"
    for pull in (relaxed, waiting):
        pull.repo.run_ci(pull.head, "unit", "success")
    gate.settle()
    assert (app.state(waiting.head), len(app.runs_at(relaxed.head))) == ("success", 1)


def test_the_changes_code_is_never_run_and_its_results_come_from_the_artifact(app, gate, tmp_path):
    witness = tmp_path / "ran"
    lint = {"id": "lint", "rule": "Lint.", "enforced_by": [{"check": "command", "run": f"touch {witness}"}]}
    shop = repository(app, requirements=[lint])
    pull = approved_pull(shop)
    gate.settle()
    assert (app.state(pull.head), witness.exists()) == ("pending", False)
    results = {"head": pull.head, "outcomes": [{"check": "command", "stage": "dynamic", "result": {}}]}
    shop.upload_artifact(artifact_name(1, pull.head), pull.head, {RESULTS_FILE: json.dumps(results)})
    webhooks.emit(shop, webhooks.workflow_run(shop, "prgate-pr", "pull_request", pull.head, pull.branch))
    gate.settle()
    assert (app.state(pull.head), witness.exists()) == ("success", False)


def test_the_organisations_default_judges_only_repositories_without_a_policy(app, gate, shop):
    no_text = {"id": "no-text", "rule": "Write Markdown.", "enforced_by": [{"check": "paths", "forbid": ["*.txt"]}]}
    home = repository(app, name="acme/.github", requirements=[no_text])
    bare = app.install(app.hub.repository("acme/bare", writers=WRITERS))
    own, default = (repo.open_pull("third", {"a.txt": "A\n"}) for repo in (shop, bare))
    gate.settle()
    assert (app.state(own.head), app.state(default.head)) == ("success", "failure")
    assert "acme/.github" in default.comments[0].body
    for policy, state in (("mode: wrong\n", "error"), (quick_policy(), "success")):
        home.push({".prgate/policy.yml": policy})
        app.emit(home, "push", ref="refs/heads/main")
        gate.settle()
        assert app.state(default.head) == state
    assert len(app.runs_at(own.head)) == 1


@pytest.mark.parametrize(
    ("files", "policy", "named"),
    [
        ({"rules.yml": "rules: []\n"}, {"sast": {"rules": ["rules.yml"]}}, "Semgrep rules"),
        ({".prgate/semgrep/ours.yml": "rules: []\n"}, {}, "Semgrep rules"),
        ({}, {"tests": {"runner": "pytest"}}, "tests, probes or a command"),
    ],
)
def test_a_default_that_could_not_be_carried_out_is_refused(app, gate, files, policy, named):
    repository(app, files, "acme/.github", **policy)
    pull = app.install(app.hub.repository("acme/bare", writers=WRITERS)).open_pull("third", {"a.txt": "A\n"})
    gate.settle()
    assert app.state(pull.head) == "error"
    assert named in pull.comments[0].body


def test_a_key_in_a_title_or_an_error_is_neither_stored_nor_published(app, gate, shop):
    key = stripe_key()
    shop.push({".prgate/policy.yml": f"mode: {key}\n"})
    pull = agents_pull(shop, title=f"Use {key}")
    gate.settle()
    stored = repr([gate.store.database.rows(f"SELECT * FROM {table}") for table in ("record", "pulls", "checks")])
    assert (app.state(pull.head), "Use [redacted]" in stored) == ("error", True)
    assert key[:20] not in stored + pull.comments[0].body + repr(app.check(pull.head))


def test_an_agents_mark_outlives_its_description_and_the_gates_comment(app, gate, shop):
    pull = shop.open_pull("owner", {"export.py": FIXED}, body=DESCRIPTION + "\nGenerated with [Claude Code]\n")
    gate.settle()
    pull.delete_comment(pull.comments[0])
    pull.edit(DESCRIPTION)
    gate.settle()
    assert app.state(pull.head) == "pending"


def test_a_pull_request_is_released_when_one_that_shared_its_commit_moves_on(app, gate, shop):
    good = approved_pull(shop)
    twin = shop.open_pull("claude[bot]", head=good.head)
    gate.settle()
    assert app.state(good.head) == "failure"
    twin.push({"export.py": FLAWED})
    gate.settle()
    assert app.state(good.head) == "success"


@on_both_databases
def test_the_record_says_who_owns_a_merged_change(app, gate, shop):
    pull = agents_pull(shop, {"export.py": FIXED, "notes.txt": "shell=True\n"}, title="Null \0 and \ud7ff")
    gate.settle()
    (flaw,) = (
        one
        for one in gate.store.record.latest(shop.id, 1, "verdict").details["report"]["findings"]
        if one["check"] == "content"
    )
    pull.comment("reviewer", f"/prgate waive {flaw['id']} It is only a note.")
    pull.comment("owner", "/prgate own")
    pull.review("reviewer")
    gate.settle()
    pull.label("no-news")
    gate.settle()
    commit = pull.merge("third")
    gate.settle()
    webhooks.pull_request(pull, "closed", "third")
    gate.settle()
    failed, passed, merge = (json.loads(entry.line()) for entry in gate.store.record.everything())
    assert (failed["verdict"], passed["verdict"], passed["commit"]) == ("fail", "pass", pull.head)
    assert [one["settled"]["reason"] for one in passed["report"]["findings"] if one["check"] == "content"] == [
        "It is only a note."
    ]
    facts = {"kind": "merge", "commit": commit, "owner": "owner", "approvers": ["reviewer"], "merged_by": "third"}
    assert merge | facts | {"verdict_id": passed["id"], "rulebook": passed["report"]["rulebook"]} == merge
    assert gate.store.checks.of(shop.id) == gate.store.cards.open([shop.id]) == []
