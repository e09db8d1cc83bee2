import sys

import pytest
import yaml

from tests.support.repo import prgate

PYTHON = {"shop.py": "", "tests/test_shop.py": "def test_adds():\n    assert 1 + 1 == 2\n"}
VITEST = {"package.json": '{"devDependencies": {"vitest": "3"}}', "a.test.ts": ""}
BACKEND_CI = """
on: pull_request
jobs:
  lint:
    steps: [{run: pip install ruff}, {run: ruff check}]
  unit:
    strategy: {matrix: {python: ["3.10", "3.12", "3.14", pypy3.11]}}
    defaults: {run: {working-directory: api}}
    env: {MODE: test, TOKEN: "${{ secrets.TOKEN }}"}
    services:
      cache: {image: "redis:7", ports: ["6380:6379"]}
    steps:
      - {uses: actions/setup-python@v6, with: {python-version: "${{ matrix.python }}"}}
      - run: sudo apt-get install -y libpq-dev
      - run: docker compose up -d db search
      - run: pip install -r needs.txt && mkdir data
      - run: python manage.py migrate
      - run: pytest
"""
COMPOSE = """
services:
  db: {image: "postgres:17", environment: ["POSTGRES_USER=${DB_USER?}", "POSTGRES_DB=${DB:-shop}"]}
  search: {image: elasticsearch}
"""


def init(repo, *arguments):
    run = prgate("init", "--repo", repo.path, "--action", "acme/prgate@v1", *arguments)
    assert run.status == 0, run
    return run.stdout


def written(repo):
    assert prgate("policy", "lint", "--repo", repo.path).status == 0
    policy, workflow = (repo.path / path for path in (".prgate/policy.yml", ".github/workflows/prgate-pr.yml"))
    steps = yaml.safe_load(workflow.read_text())["jobs"]["tests"]["steps"]
    return yaml.safe_load(policy.read_text())["tests"], steps[1:-1]


def test_what_ci_does_before_the_tests_is_learnt(repo):
    files = {f"api/{path}": text for path, text in {**PYTHON, "pyproject.toml": ""}.items()}
    repo.base({**files, ".github/workflows/ci.yml": BACKEND_CI, "compose.yml": COMPOSE, ".env": "DB_USER='app'\n"})
    assert "ci.yml also starts `search`" in init(repo)
    tests, (python, packages) = written(repo)
    assert tests == {
        "wait": False,
        "directory": "api",
        "runner": "pytest",
        "python": "3.12",
        "setup": "pip install -r needs.txt && mkdir data",
        "services": {"redis": {"port": 6380}, "postgres": {"user": "app", "database": "shop"}},
        "prepare": "python manage.py migrate",
        "env": {"MODE": "test"},
    }
    assert python["with"] == {"python-version": "3.12"}
    assert packages["run"].endswith("libpq-dev redis-server postgresql")


def test_a_workspace_is_installed_once_with_its_own_package_manager(repo):
    packages = {f"packages/{name}/{path}": text for name in "ab" for path, text in VITEST.items()}
    top = {"package.json": '{"packageManager": "pnpm@10.1.0+sha512.ab"}', "pnpm-lock.yaml": "", ".nvmrc": "22\n"}
    repo.base({**top, **packages, **{f"api/{path}": text for path, text in PYTHON.items()}, "api/setup.py": ""})
    init(repo)
    tests, (node,) = written(repo)
    assert tests["setup"] == "npx --yes pnpm@10.1.0 install --frozen-lockfile"
    assert {project["directory"]: project.get("setup") for project in tests["projects"]} == {
        "packages/a": None,
        "packages/b": None,
        "api": "pip install pytest -e .",
    }
    assert node["with"]["node-version-file"] == ".nvmrc"


@pytest.mark.parametrize(
    ("files", "setup", "inputs"),
    [
        ({**VITEST, "yarn.lock": "__metadata:\n"}, "corepack yarn install --immutable", None),
        ({**PYTHON, "pyproject.toml": "[project]\nrequires-python = '<3.12'"}, "-e .", {"python-version": "3.11"}),
        ({"pom.xml": "", "mvnw": "", "src/test/java/ATest.java": ""}, "./mvnw --batch-mode test", None),
        ({"Cargo.toml": "", "src/lib.rs": ""}, "cargo fetch", None),
    ],
)
def test_manifests_name_the_installer_and_the_version(repo, files, setup, inputs):
    repo.base(files)
    init(repo)
    tests, steps = written(repo)
    assert setup in tests["setup"]
    assert [step["with"] for step in steps] == ([inputs] if inputs else [])


def test_pull_requests_wait_only_once_the_setup_has_worked(repo, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    repo.base(PYTHON)
    assert "has not been tried" in init(repo)
    policy = repo.path / ".prgate/policy.yml"
    policy.write_text(policy.read_text().replace("pip install pytest", "no-such-installer"))
    assert "A program is missing" in init(repo, "--try-tests")
    assert written(repo)[0]["wait"] is False
    policy.write_text(policy.read_text().replace("no-such-installer", "echo installed"))
    assert "pytest works, and 1 test of a sample passed" in init(repo, "--try-tests")
    assert "wait" not in written(repo)[0]


def test_doctor_does_not_call_an_untried_setup_sound(repo, monkeypatch):
    monkeypatch.setattr("prgate.cli.onboarding.planted_flaws.scanners", lambda: iter(()))
    repo.base({**PYTHON, ".prgate/policy.yml": "tests: {setup: exit 3}"})
    assert "?     tests       their setup was not tried" in prgate("doctor", "--repo", repo.path).stdout
    assert "the setup `exit 3` exits with 3" in prgate("doctor", "--repo", repo.path, "--try-tests").stdout
