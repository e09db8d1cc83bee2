import pytest

from prgate.cli.onboarding import doctor, planted_flaws
from prgate.github.conversation import MARKER
from prgate.model.finding import Result
from tests.support.repo import prgate

AWAITS_CI = "requirements: [{id: ci, rule: Pass., enforced_by: [{check: ci, require: [unit]}]}]"
GATE = ".github/workflows/prgate-gate.yml"
REQUIRED = {
    "type": "required_status_checks",
    "parameters": {"required_status_checks": [{"context": "prgate"}], "strict_required_status_checks_policy": False},
}


@pytest.fixture
def project(hub, shop, repo, monkeypatch):
    monkeypatch.setattr(doctor, "sandbox_problem", lambda: None)
    repo.git("remote", "add", "origin", f"{hub.url}/acme/shop.git")
    prgate("init", "--repo", repo.path, "--action", "acme/prgate@v1")
    repo.base({GATE: (repo.path / GATE).read_text()})
    shop.rules.append(REQUIRED)
    shop.set_status(shop.open_pull("third", {"a.txt": "A\n"}).head, "prgate", "success")
    return repo


@pytest.fixture
def complaints(project, monkeypatch):
    monkeypatch.setattr(planted_flaws, "scanners", lambda: iter(()))

    def lines_that_are_not_ok():
        run = prgate("doctor", "--repo", project.path)
        assert run.status == ("FAIL" in run.stdout), run
        return [" ".join(line.split()) for line in run.stdout.splitlines()[:-2] if not line.startswith("ok")]

    return lines_that_are_not_ok


def test_a_sound_set_up_has_every_scanner_alive(hub, project):
    run = prgate("doctor", "--repo", project.path)
    assert run.stdout.endswith("0 problems, 0 warnings\n"), run.stdout
    assert run.stdout.count("found a planted") == 4
    assert all(request.method == "GET" or request.path == "/graphql" for request in hub.requests)


def test_a_scanner_that_finds_nothing_is_dead(project, monkeypatch):
    monkeypatch.setattr(planted_flaws, "_scanned", lambda flaws: {flaw.check: Result() for flaw in flaws})
    run = prgate("doctor", "--repo", project.path)
    assert (run.status, run.stdout.count("did not find a planted")) == (1, 4)


def test_a_missing_sandbox_is_a_warning(complaints, monkeypatch):
    monkeypatch.setattr(doctor, "sandbox_problem", lambda: "bwrap is not installed")
    assert complaints() == ["warn sandbox --run-tests would run unconfined here: bwrap is not installed"]


def test_a_gate_that_is_not_yet_on_the_default_branch_is_not_called_well(project, complaints):
    text = (project.path / GATE).read_text()
    project.base({GATE: None})
    project.commit({GATE: text})
    assert complaints() == ["warn workflows prgate-gate.yml does nothing until it is on the default branch"]


def test_the_status_must_be_required_by_a_ruleset_or_by_protection(shop, complaints):
    shop.rules.clear()
    shop.protected_contexts.append("unit")
    assert complaints()[0].startswith("FAIL status `prgate` is not required on main")
    shop.protected_contexts.append("prgate")
    assert complaints() == []


def test_token_rights(hub, project, complaints, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", hub.token({"contents": "read", "statuses": "read", "checks": "read"}))
    project.write({GATE: (project.path / GATE).read_text().replace("statuses: write", "statuses: read")})
    assert complaints() == [
        "FAIL workflows the token in prgate-gate.yml needs `statuses: write`",
        "FAIL token cannot read actions and pull-requests in acme/shop",
    ]


def test_what_the_latest_pull_requests_and_runs_show(shop, complaints):
    for _ in range(2):
        shop.pulls[1].comment("github-actions[bot]", f"{MARKER} -->")
    shop.open_pull("stranger", {"b.txt": "B\n"}, fork=True)
    shop.run_conclusions["prgate-pr.yml"] = ["action_required", "skipped"]
    held, unjudged, cluttered = complaints()
    assert held.startswith("warn runs prgate-pr.yml has 1 run waiting for approval")
    assert unjudged.startswith("warn verdicts there is none on #2 (from a fork)")
    assert "several comments on #1" in cluttered
    for pull in shop.pulls.values():
        pull.close()
    assert complaints()[1:] == ["? verdicts no pull request is open: open one, and run this again"]


def test_a_merge_queue_must_wake_the_gate(shop, project, complaints):
    shop.rules.append({"type": "merge_queue"})
    assert complaints() == []
    waking = ".github/workflows/prgate-pr.yml"
    project.write({waking: (project.path / waking).read_text().replace("  merge_group:\n", "")})
    assert complaints()[0].startswith("FAIL queue main has a merge queue")


def test_what_could_not_be_checked_is_not_called_well(complaints, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    assert complaints()[0].startswith("? github the token and the required status were not checked")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({".prgate/policy.yml": "aprovals: 1"}, "FAIL policy .prgate/policy.yml:1"),
        ({".prgate/policy.yml": "mode: observe"}, "holds nothing up"),
        ({".prgate/policy.yml": "tests: {}"}, "test results that no job delivers"),
        ({".github/workflows/prgate-pr.yml": None}, "no workflow wakes prgate-gate.yml"),
        ({GATE: None}, "none runs the gate"),
        ({"CODEOWNERS": "* @acme/stock"}, "cannot read @acme/stock"),
        ({".prgate/policy.yml": AWAITS_CI}, "no workflow reports unit"),
        (
            {
                ".prgate/policy.yml": AWAITS_CI,
                ".github/workflows/ci.yml": "name: pr\non: push\njobs: {unit: {}}",
            },
            "does not hear when pr finishes",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_leave_the_gate_stuck_or_toothless(project, complaints, files, complaint):
    project.write(files)
    (line,) = (line for line in complaints() if not line.startswith("? tests"))
    assert complaint in line
