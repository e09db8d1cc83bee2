import pytest

from prgate.engine.rulebook import policy_from_file
from prgate.model.errors import PolicyError
from prgate.run.detection import detect_runner
from prgate.run.settings import projects_in, typed_command
from prgate.system.git.change import open_change


@pytest.fixture
def policy(tmp_path):
    def read(text):
        (tmp_path / "policy.yml").write_text(text)
        return policy_from_file(tmp_path / "policy.yml")

    return read


@pytest.mark.parametrize(
    ("files", "settings", "expected"),
    [
        ({"tests/test_a.py": ""}, "", "python -m pytest"),
        ({"a.py": ""}, "", None),
        ({"go.mod": "", "a_test.go": ""}, "", "go test ./..."),
        ({"package.json": '{"devDependencies": {"jest": "29"}}', "a.test.js": ""}, "", "npx jest"),
        ({"vitest.config.ts": "", "a.test.ts": ""}, "", "npx vitest run"),
        ({"package.json": '{"scripts": {"test": "nyc mocha"}}', "a.test.js": ""}, "", "npm test"),
        ({"package.json": '{"scripts": {"test": "tape test/*.js"}}', "test/a.js": ""}, "", "npm test"),
        ({"package.json": '{"scripts": {"test": "node run.js"}}', "a.test.js": ""}, "", None),
        ({}, "tests: {runner: pytest, arguments: [-m, not slow]}", "python -m pytest -m 'not slow'"),
        ({"api/test_a.py": ""}, "tests: {directory: ./api/}", "cd api && python -m pytest"),
        ({"pom.xml": "", "src/test/java/ATest.java": ""}, "", "mvn test"),
        ({"build.gradle": "", "gradlew": ""}, "tests: {runner: gradle, setup: ./gradlew build}", "./gradlew test"),
        ({}, "tests: {command: mvn test, reports: target/*.xml}", "mvn test"),
    ],
)
def test_the_command(repo, policy, files, settings, expected):
    repo.base(files)
    with open_change(repo.path, "main", "main") as change:
        [project] = projects_in(policy(settings), change.head_tree)
        assert typed_command(project, change.head_tree) == expected


def test_among_several_runners_the_change_decides(repo):
    repo.base({"go.mod": "", "a_test.go": "", "test_a.py": "", "test_b.py": ""})
    with open_change(repo.path, "main", "main") as change:
        assert detect_runner(change.head_tree) == "pytest"
        assert detect_runner(change.head_tree, changed=["a.go"]) == "go"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tests: {runner: pytests}", "pytest"),
        ("tests: {runner: junit}", "needs 'command'"),
        ("tests: {directory: ../other}", "directory"),
        ("tests: {projects: [{folder: a}]}", "folder"),
        ("tests: {projects: [{directory: ../a}]}", "directory"),
        ("tests: {services: {mysql: {}}}", "needs 'run'"),
        ("probes: [{name: api}]", "needs 'run' or 'serve'"),
        ("probes: [{name: api, serve: x}]", "needs 'requests'"),
    ],
)
def test_mistakes_are_named(policy, text, message):
    with pytest.raises(PolicyError, match=message):
        policy(text)


def test_a_file_of_requests_is_part_of_the_policy(policy):
    assert policy("probes: [{name: api, serve: x, requests: probes/api.http}]").files == ("probes/api.http",)
