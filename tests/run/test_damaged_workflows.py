"""Whatever a repository's workflows and manifests hold, what `init` learns from them is a valid policy."""

import json

import pytest
import yaml
from hypothesis import example, given

from prgate.cli.onboarding.learning.proposal import propose
from prgate.cli.onboarding.learning.toolchain import steps_for
from prgate.cli.onboarding.workflows import FOLDER, read_workflows
from prgate.engine.rulebook import policy_from_text
from prgate.run.settings import projects_in
from prgate.system.git.change import open_change
from tests.support.damage import damaged
from tests.support.repo import Repo

JOB = {
    "strategy": {"matrix": {"python": ["3.11", "3.12"], "include": [{"python": "3.13"}]}},
    "defaults": {"run": {"working-directory": "."}},
    "env": {"MODE": "test"},
    "services": {"db": {"image": "postgres", "env": {"POSTGRES_USER": "app"}, "ports": ["5433:5432"]}},
    "steps": [
        {"uses": "actions/setup-python@v6", "with": {"python-version": "${{ matrix.python }}"}},
        {"run": "sudo apt-get install libpq-dev && docker compose -f compose.yml up db"},
        {"run": "pip install -e . && mkdir data && python manage.py migrate"},
        {"run": "A=b pytest && npm test", "working-directory": ".", "env": {"B": "c"}},
    ],
}
FILES = {
    "test_a.py": "",
    "compose.yml": "services: {db: {image: redis}}",
    "package.json": '{"scripts": {"test": "mocha"}}',
    "test/a.js": "",
}


def workflow(**job):
    return {"on": ["pull_request"], "jobs": {"test": {**JOB, **job}}}


@pytest.fixture(scope="module")
def learn(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("learning") / "repo")
    repo.base(FILES)
    (repo.path / FOLDER).mkdir(parents=True)

    def projects(document):
        (repo.path / FOLDER / "ci.yml").write_text(json.dumps(document))
        workflows, tree = read_workflows(repo.path), change.head_tree
        text = yaml.safe_dump({"tests": propose(tree, workflows).tests})
        found = projects_in(policy_from_text(text, "policy.yml"), tree)
        steps_for(tree, found, workflows)
        return found

    with open_change(repo.path, "main", "main") as change:
        yield projects


def test_a_script_of_ci_is_read_by_bash_as_it_is_there(learn):
    projects = learn(workflow(steps=[{"run": "scripts/generate.sh && pytest"}]))
    assert "pip install pytest && bash -c scripts/generate.sh" in [project.setup for project in projects]


@given(damaged(workflow()))
@example(workflow(env={"my-variable": "a"}))
@example(workflow(services={"db": {"image": "redis", "ports": ["99999:6379"]}}))
@example(workflow(services={"db": {"image": "redis", "ports": ["1000:6379"]}}))
def test_any_workflow_gives_a_valid_policy(learn, document):
    assert {(project.runner, project.setup_directory) for project in learn(document)} == {("pytest", ""), ("mocha", "")}
