import pytest
import yaml

from prgate.cli.onboarding.workflows import UNKNOWN_ACTION
from tests.support.repo import AGENT, prgate

ACTION = "acme/prgate@" + "1" * 40
AWAITS_CI = "requirements: [{id: ci, rule: Pass., enforced_by: [{check: ci, require: [unit (3.12)]}]}]"
GATE = ".github/workflows/prgate-gate.yml"
PYTHON = {"shop.py": "", "tests/test_shop.py": ""}


def init(repo, *arguments):
    return prgate("init", "--repo", repo.path, "--action", ACTION, *arguments)


def read(repo, path=".prgate/policy.yml"):
    return yaml.load((repo.path / path).read_text(), yaml.BaseLoader)


def contents(repo):
    return {path: path.read_bytes() for path in repo.path.rglob("*") if path.is_file()}


def test_it_writes_a_sound_policy_and_names_the_setting_left(repo):
    repo.base(PYTHON)
    run = init(repo)
    assert (run.status, run.stdout.count("  wrote ")) == (0, 4)
    assert "Require status checks to pass > add `prgate`" in run.stdout
    assert prgate("policy", "lint", "--repo", repo.path).status == 0
    assert "tests" in read(repo, ".github/workflows/prgate-pr.yml")["jobs"]


@pytest.mark.parametrize(
    ("files", "runner", "setup"),
    [
        (
            {**PYTHON, "uv.lock": "", "pyproject.toml": "[dependency-groups]\ntest = []"},
            "pytest",
            "uv sync --frozen --group test",
        ),
        (
            {**PYTHON, "pyproject.toml": "\ufeff[project.optional-dependencies]\r\ndev = []\r\n"},
            "pytest",
            "-e '.[dev]'",
        ),
        ({**PYTHON, "pyproject.toml": "[broken", "requirements.txt": ""}, "pytest", "pytest -r requirements.txt"),
        (
            {"a.test.ts": "", "package.json": '{"devDependencies": {"vitest": "3"}}', "package-lock.json": ""},
            "vitest",
            "npm ci",
        ),
        ({"a_test.go": "", "go.mod": ""}, "go", "go mod download"),
    ],
)
def test_the_runner_and_its_setup_are_detected(repo, files, runner, setup):
    repo.base(files)
    init(repo)
    assert read(repo)["tests"]["runner"] == runner
    assert read(repo)["tests"]["setup"].endswith(setup)


@pytest.mark.parametrize(("files", "layout"), [({"main.zig": ""}, "split"), (PYTHON, "single")])
def test_results_that_nothing_would_deliver_are_not_awaited(repo, files, layout):
    repo.base(files)
    init(repo, "--layout", layout)
    assert "tests" not in read(repo)


@pytest.mark.parametrize(
    ("other", "solo"),
    [(AGENT, True), ("renovate[bot]", True), ("Maintainer <home@example.com>", True), ("colleague", False)],
)
def test_a_lone_maintainer_is_detected(repo, other, solo):
    repo.commit({"a.txt": ""}, author=other, branch="main")
    assert ("`solo: true`" in init(repo).stdout) == solo
    assert ("solo" in read(repo)) == solo


def test_a_team_is_not_hidden_by_its_bots(repo, monkeypatch):
    monkeypatch.setattr("prgate.cli.onboarding.survey._RECENT_COMMITS", 2)
    for number, author in enumerate(["colleague", "maintainer", "renovate[bot]"]):
        repo.commit({f"{number}.txt": ""}, author=author, branch="main")
    assert "2 recent committers" in init(repo).stdout


def test_templates_in_a_folder_are_asked_for_the_sections_too(repo):
    repo.base({".github/PULL_REQUEST_TEMPLATE/feature.md": "Say what.\n"})
    assert "Add an Owner section" in init(repo).stdout


def test_repeating_it_changes_nothing_even_after_windows_saved_a_file(repo):
    repo.base(PYTHON)
    init(repo)
    repo.write({GATE: b"\xef\xbb\xbf" + (repo.path / GATE).read_bytes().replace(b"\n", b"\r\n")})
    before = contents(repo)
    assert prgate("init", "--repo", repo.path).stdout.count("unchanged") == 2
    assert contents(repo) == before


def test_nothing_is_replaced_unasked_and_a_policy_or_template_never(repo, monkeypatch):
    own = {".prgate/policy.yaml": "approvals: 2\n", "docs/PULL_REQUEST_TEMPLATE.md": "Say what.\n", GATE: "mine\n"}
    repo.base(own)
    assert "Add an Owner section" in init(repo).stdout
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "")
    init(repo)
    assert {path: (repo.path / path).read_text() for path in own} == own
    monkeypatch.setattr("builtins.input", lambda question: "y")
    assert f"replaced   {GATE}" in init(repo).stdout
    init(repo, "--force")
    assert repo.git("status", "--short").split() == ["M", GATE, "??", ".github/workflows/prgate-pr.yml"]


def test_an_unknown_address_is_a_placeholder_that_a_second_run_fills_in(repo, monkeypatch):
    monkeypatch.setattr("prgate.cli.onboarding.action_address.installed_from", lambda: None)
    assert "Run this again with --action" in prgate("init", "--repo", repo.path).stdout
    assert UNKNOWN_ACTION in (repo.path / GATE).read_text()
    init(repo)
    assert ACTION in (repo.path / GATE).read_text()


def test_the_address_defaults_to_where_prgate_was_installed_from(repo, tmp_path, monkeypatch):
    record = tmp_path / "site/prgate-1.dist-info/direct_url.json"
    record.parent.mkdir(parents=True)
    (record.parent / "METADATA").write_text("Name: prgate\n")
    record.write_text(f'{{"url": "https://github.com/acme/prgate.git", "vcs_info": {{"commit_id": "{"1" * 40}"}}}}')
    monkeypatch.syspath_prepend(tmp_path / "site")
    prgate("init", "--repo", repo.path)
    assert ACTION in (repo.path / GATE).read_text()


def test_workflows_that_the_policy_waits_for_wake_the_gate(repo):
    repo.base(
        {
            ".prgate/policy.yml": AWAITS_CI,
            ".github/workflows/ci.yml": "name: 'C++: tests'\non: [push]\njobs: {unit: {}}",
            ".github/workflows/docs.yml": "on: push\njobs: {docs: {}}",
            ".github/workflows/broken.yml": "[",
        }
    )
    init(repo)
    assert read(repo, GATE)["on"]["workflow_run"]["workflows"] == ["prgate-pr", r"C\+\+: tests"]


@pytest.mark.parametrize("name", ["unit (${{ matrix.python }})", "${{ format('{0} (x)', 'un') }}it", "unit / all"])
def test_a_job_is_recognised_however_its_name_is_built(repo, name):
    ci = yaml.safe_dump({"name": "CI", "on": "push", "jobs": {"job": {"name": name}}})
    repo.base({".prgate/policy.yml": AWAITS_CI, ".github/workflows/ci.yml": ci})
    init(repo, "--layout", "single")
    triggers = read(repo, ".github/workflows/prgate.yml")["on"]
    assert (triggers["workflow_run"]["workflows"], "status" in triggers) == (["CI"], False)


@pytest.mark.parametrize(("layout", "path"), [("split", GATE), ("single", ".github/workflows/prgate.yml")])
def test_ci_outside_github_actions_wakes_the_gate(repo, layout, path):
    repo.base({".prgate/policy.yml": AWAITS_CI})
    init(repo, "--layout", layout)
    assert {"status", "check_run"} <= read(repo, path)["on"].keys()
    assert """fromJSON('["unit (3.12)"]')""" in read(repo, path)["jobs"]["gate"]["if"]


def test_an_agent_can_be_connected_too(repo):
    assert "unknown agent 'clod'" in init(repo, "--agent", "clod").stderr
    assert not repo.git("status", "--short")
    init(repo, "--agent", "claude", "--agent", "cursor")
    assert all("prgate" in (repo.path / path).read_text() for path in (".mcp.json", ".cursor/mcp.json", GATE))


def test_a_second_layout_is_warned_of(repo):
    init(repo, "--layout", "single")
    assert "Delete .github/workflows/prgate.yml" in init(repo, "--layout", "split").stdout


def test_bad_input_writes_nothing(repo, tmp_path):
    (tmp_path / "outside").mkdir()
    assert "cannot open a git repository" in prgate("init", "--repo", tmp_path / "outside").stderr
    assert "OWNER/REPO@REF" in init(repo, "--action", "a/b@c\n  run: x").stderr
    (repo.path / ".github").symlink_to(tmp_path / "outside")
    assert "leads outside the repository" in init(repo).stderr
    assert not (repo.path / ".prgate").exists()


@pytest.mark.parametrize("layout", ["split", "single"])
def test_the_gate_does_not_block_its_own_set_up(repo, layout):
    repo.base(PYTHON)
    init(repo, "--layout", layout)
    assert [one for one in repo.check(head=None).findings() if one["severity"] == "block"] == []
