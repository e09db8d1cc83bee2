import json

import pytest

from tests.support.fake_github import webhooks
from tests.support.fake_github.hub import FakeGitHub
from tests.support.fake_github.job import Workflow
from tests.support.fake_github.records import GATE_RIGHTS, READ_ONLY, Event
from tests.support.life_cycle import AGENT, DESCRIPTION, FIXED, FLAWED
from tests.support.repo import prgate

POLICY = ".prgate/policy.yml"
NO_FRUIT = "requirements: [{id: no-fruit, rule: Name no fruit., enforced_by: [{check: content, forbid: banana}]}]"


def test_a_job_leaves_a_status_a_summary_annotations_and_files(hub, shop, workflow):
    pull, token = shop.open_pull("third", {"export.py": FLAWED}), hub.token()
    job = workflow.judge(GITHUB_TOKEN=token)
    assert (job.status, job.outputs["verdict"], job.report["verdict"]) == (0, "fail", "fail")
    assert pull.status.target_url == f"{hub.url}/acme/shop/actions/runs/7"
    assert ",file=export.py,line=7::" in job.log
    assert job.summary in pull.comments[0].body
    assert len(job.sarif_errors) == 1
    assert token not in job.log + job.summary


def test_annotations_are_escaped_and_the_excess_is_counted(shop, workflow):
    shop.push({POLICY: NO_FRUIT})
    shop.open_pull("third", {f"a,b::error::%0A##[stop-commands]{index}.txt": "banana\n" for index in range(12)})
    job = workflow.judge()
    commands = [line for line in job.log.splitlines() if line.startswith("::")]
    assert len(commands) == 10
    assert all("file=a%2Cb%3A%3Aerror%3A%3A%250A" in line and line.count("::") == 2 for line in commands)
    assert "##[" not in job.log
    assert "2 findings went without an annotation" in job.summary


def test_a_read_only_job_does_not_pass_while_pending(hub, shop, workflow):
    shop.open_pull(AGENT, {"export.py": FIXED}, body=DESCRIPTION)
    assert workflow.judge(GITHUB_TOKEN=hub.token(READ_ONLY)).status == 3


def test_in_observe_mode_a_job_that_cannot_finish_warns_and_succeeds(hub, shop, workflow):
    shop.push({POLICY: "mode: observe\n"})
    pull = shop.open_pull("third", {"README.md": "New\n"})
    hub.fail("POST .*/comments", 422, message="Refused")
    job = workflow.judge()
    assert (job.status, job.outputs["verdict"], pull.status.state) == (0, "error", "success")
    assert "::warning title=prgate::GitHub answered 422" in job.log


def test_what_the_token_may_not_do_is_said_and_the_status_still_stands(hub, shop, workflow):
    pull = shop.open_pull("third", {"README.md": "New\n"})
    job = workflow.judge(GITHUB_TOKEN=hub.token(GATE_RIGHTS | {"pull_requests": "read"}), PRGATE_UPLOAD_SARIF="True")
    assert (job.status, pull.status.state) == (0, "success")
    assert "The comment was not written" in job.summary
    assert "security-events: write" in job.summary


@pytest.mark.parametrize(
    ("author", "fork", "withheld"),
    [("stranger", True, True), (AGENT, True, True), (AGENT, False, False), ("third", True, False)],
)
def test_security_findings_can_be_withheld_from_outsiders(shop, workflow, author, fork, withheld):
    shop.push({POLICY: "withhold_security_findings: true\n"})
    pull = shop.open_pull(author, {"orders.py": FLAWED}, fork=fork)
    job = workflow.judge()
    assert ["orders.py:7" not in text for text in (pull.comments[0].body, job.summary)] == [withheld] * 2
    assert ("file=orders.py,line=7" not in job.log) == withheld
    assert len(job.sarif_errors) == 1


def test_a_pull_request_can_be_judged_by_hand(shop, workflow):
    pull = shop.open_pull("third", {"README.md": "New\n"})
    workflow.run(webhooks.event(shop, "workflow_dispatch", inputs={"pull": " #1"}))
    assert pull.status.state == "success"


def test_enterprise_addresses(hub, tmp_path, monkeypatch):
    with FakeGitHub(tmp_path / "enterprise", enterprise=True) as server:
        repo = server.repository(writers=["third"])
        pull = repo.open_pull("third", {"README.md": "New\n"})
        Workflow(repo, tmp_path / "jobs", monkeypatch).judge(**server.environment(server.token()))
    assert pull.status.state == "success"
    assert "/api/graphql" in {request.path for request in server.requests}


@pytest.mark.parametrize(
    ("event", "settings", "complaint"),
    [
        (Event("push", {}), {}, "does not run on the event push"),
        (Event("pull_request_target", {}), {}, "does not run on the event pull_request_target"),
        (Event("pull_request", {}), {}, "not that of a pull_request event"),
        (Event("pull_request", []), {}, "is not a JSON object"),
        (Event("workflow_dispatch", {"inputs": {"pull": "main"}}), {}, "must be a pull request's number"),
        (Event("workflow_run", {}), {"PRGATE_MODE": "tests"}, "runs only on pull_request"),
        (None, {"PRGATE_MODE": "gates"}, "is `gate` or `tests`, not 'gates'"),
        (None, {"PRGATE_UPLOAD_SARIF": "yes"}, "is `true` or `false`"),
        (None, {"GITHUB_TOKEN": ""}, "lacks GITHUB_TOKEN"),
        (None, {"GITHUB_TOKEN": "expired"}, "Bad credentials"),
        (None, {"GITHUB_REPOSITORY": "../x"}, "does not name a repository"),
        (None, {"PRGATE_MODE": "tests", "GITHUB_WORKSPACE": "/nonexistent"}, "needs an actions/checkout step"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_misuse_fails_the_job_and_says_why(hub, shop, workflow, event, settings, complaint):
    shop.open_pull("third", {"README.md": "New\n"})
    job = workflow.run(event or hub.take_events()[-1], **settings)
    assert (job.status, complaint in job.log) == (2, True), job.log


def test_outside_a_workflow_it_says_where_it_belongs(hub, monkeypatch):
    monkeypatch.delenv("GITHUB_EVENT_NAME", raising=False)
    assert "runs in a GitHub Actions job" in prgate("action").stderr


def test_a_reviewer_gets_the_gates_verdict_and_can_replay_it_offline(hub, shop, workflow, repo, tmp_path):
    pull = shop.open_pull(AGENT, {"export.py": FIXED}, body=DESCRIPTION)
    pull.review("reviewer")
    shop.push({"README.md": "New\n"})
    pull.update(rebase=True)
    expected = workflow.judge().report
    hub.requests.clear()

    repo.git("remote", "add", "origin", f"{hub.url}/acme/shop.git")
    by_number = prgate("check", "--repo", repo.path, "--pr", "1", "--format", "json")
    saved = tmp_path / "pull.json"
    by_address = prgate("check", "--pr", f"{hub.url}/acme/shop/pull/1/files", "--format", "json", "--save-pull", saved)
    assert all(request.method == "GET" or request.path.endswith(("graphql", "upload-pack")) for request in hub.requests)
    hub.requests.clear()
    replayed = prgate(*by_address.stderr.split("run: prgate ")[1].split(), "--format", "json")

    assert by_number.report == by_address.report == replayed.report == expected
    assert (replayed.status, hub.requests) == (3, [])
    assert json.loads(saved.read_text())["people"]["reviewer"]["permission"] == "write"
