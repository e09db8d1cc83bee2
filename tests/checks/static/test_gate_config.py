import json

import pytest

from tests.support.pulls import policy, rule


@pytest.mark.parametrize(
    ("base", "found"),
    [
        (rule("check: command, run: ./tools/lint.py shop.py"), ["tools/lint.py"]),
        (rule("check: command, run: 'ruff check shop.py && uv run python -u tools/lint.py'"), ["tools/lint.py"]),
        (policy("tests: {setup: bash tools/lint.py}"), ["tools/lint.py"]),
        (rule("check: command, run: ruff check tools/lint.py shop.py"), []),
    ],
)
def test_a_script_that_the_policy_runs_is_part_of_it_and_its_targets_are_not(repo, base, found):
    repo.base({**base, "tools/lint.py": "raise SystemExit(1)\n", "shop.py": ""})
    repo.commit({"tools/lint.py": "", "shop.py": "x = 1\n"})
    assert [finding["path"] for finding in repo.check(only="gate-config").findings()] == found


MAKEFILE = (
    "RUFF ?= ruff\n.PHONY: lint\nall: lint\nlint: style\n\t$(RUFF) check\nstyle:\n\t./style.sh\ndocs:\n\tmkdocs\n"
)
MAKE = {"Makefile": MAKEFILE, "style.sh": '. "$(dirname "$0")/lib/rules.sh"\n', "lib/rules.sh": "grep a\n"}
PACKAGE = '{"version": "1", "scripts": {"lint": "run-s lint:*", "lint:js": "node ci/lint.js", "dev": "vite"}}'
NPM = {"package.json": PACKAGE, "ci/lint.js": "require('./rules');\n", "ci/rules.js": "a();\n"}
TOOL = {
    "tool/__init__.py": "",
    "tool/__main__.py": "from tool import rules\nimport shop\n",
    "tool/rules.py": "a = 1\n",
    "shop.py": "",
}
TOX = "[testenv]\ncommands = pytest\n[testenv:lint]\ndeps = ruff==1\ncommands = ruff check\n"
POE = "[project]\nversion = '1'\n[tool.poe.tasks]\nall = ['lint']\nlint = {cmd = 'ruff check'}\n"

# The command, the files, an edit, and whether it alters the judge.
EDITS = [
    ("make lint", MAKE, {"Makefile": MAKEFILE.replace("$(RUFF) check", "@true")}, True),
    ("make", MAKE, {"Makefile": MAKEFILE.replace("?= ruff", "?= true")}, True),
    ("make -j 2 lint", MAKE, {"Makefile": MAKEFILE.replace("lint: style", "lint:")}, True),
    ("make lint", MAKE, {"Makefile": MAKEFILE + "SHELL := /bin/true\n"}, True),
    ("make lint", MAKE, {"GNUmakefile": "lint:\n\ttrue\n"}, True),
    ("make lint", MAKE, {"style": ""}, True),
    ("make lint", MAKE, {"lib/rules.sh": "true\n"}, True),
    ("make lint", {"Makefile": "include mk/*.mk\n", "mk/a.mk": MAKEFILE}, {"mk/a.mk": "lint:\n"}, True),
    (
        "make lint",
        MAKE,
        {"Makefile": "# Tasks.\n" + MAKEFILE.replace("mkdocs", "sphinx").replace("\t.", "\t@.")},
        False,
    ),
    ("just lint", {"justfile": "lint: a\n  ruff\na:\n  b\n"}, {"justfile": "lint: a\n  ruff\na:\n  -b\n"}, True),
    ("npm run lint", NPM, {"package.json": PACKAGE.replace("node ci", "echo ci")}, True),
    ("pnpm lint", NPM, {"package.json": PACKAGE.replace('"dev"', '"prelint"')}, True),
    ("yarn lint", NPM, {"ci/rules.js": ""}, True),
    ("npm run lint", NPM, {"package.json": PACKAGE.replace("vite", "next").replace('"1"', '"2"')}, False),
    ("python -m tool", TOOL, {"tool/__main__.py": ""}, True),
    ("uv run python -m tool", TOOL, {"tool/rules.py": ""}, True),
    ("python -m tool shop.py", TOOL, {"shop.py": "a = 1\n"}, False),
    ("python -m ruff check", TOOL, {"ruff.py": ""}, True),
    ("ruff check --config ci/ruff.toml", {"ci/ruff.toml": "a = 1\n"}, {"ci/ruff.toml": ""}, True),
    ("tox -e lint", {"tox.ini": TOX}, {"tox.ini": TOX.replace("ruff check", "true")}, True),
    ("tox -e py312", {"tox.ini": TOX}, {"tox.ini": TOX.replace("pytest", "true")}, True),
    ("tox -e lint", {"tox.ini": TOX}, {"tox.ini": TOX.replace("==1", "==2").replace("pytest", "pytest -q")}, False),
    ("poetry run poe all", {"pyproject.toml": POE}, {"pyproject.toml": POE.replace("ruff check", "true")}, True),
    ("poe all", {"pyproject.toml": POE}, {"pyproject.toml": POE.replace("'1'", "'2'")}, False),
    ("nox -s lint", {"noxfile.py": "a = 1\n"}, {"noxfile.py": ""}, True),
    ("bundle exec rake lint", {"lib/tasks/lint.rake": "a\n"}, {"lib/tasks/lint.rake": ""}, True),
    ("go run ./cmd/lint ./...", {"cmd/lint/main.go": "package main\n"}, {"cmd/lint/more.go": "package main\n"}, True),
]


def test_a_command_is_followed_to_what_it_runs_and_no_further(repo):
    script = "\n".join(f"(cd p{n} && {command})" for n, (command, *_) in enumerate(EDITS))
    repo.base(rule(f"check: command, run: {json.dumps(script)}"))
    repo.base({f"p{n}/{path}": text for n, (_, files, *_) in enumerate(EDITS) for path, text in files.items()})
    edits = {
        f"p{n}/{path}": (text, alters) for n, (*_, edit, alters) in enumerate(EDITS) for path, text in edit.items()
    }
    repo.commit({path: text for path, (text, _) in edits.items()})
    found = {finding["path"]: finding for finding in repo.check(only="gate-config").findings()}
    assert set(found) == {path for path, (_, alters) in edits.items() if alters}
    assert found["p0/Makefile"]["comparisons"][0]["now"] == "lint: style\ntrue"


def test_a_probes_task_is_part_of_the_judge_and_its_server_is_not(repo):
    probes = policy("probes: [{name: help, run: make help}]")
    repo.base({**probes, "Makefile": "help:\n\tpython shop.py -h\n", "shop.py": ""})
    repo.commit({"Makefile": "help:\n\tpython shop.py -h; cat saved.txt\n", "shop.py": "a = 1\n"})
    assert [finding["path"] for finding in repo.check(only="gate-config").findings()] == ["Makefile"]


def test_a_workflow_that_follows_a_version_or_a_rename_only_warns(repo):
    workflow = (
        "on: push\njobs:\n  unit:\n    strategy: {matrix: {python: ['3.11', '3.12']}}\n    steps:\n"
        "      - {uses: shop/setup@v4, with: {node-version: 20}}\n      - run: ./ci/old.sh\n"
    )
    edits = [
        ("@v4", "@v5.1", "warn"),
        ("20", "22", "warn"),
        ("'3.12'", "'3.12', '3.13'", "warn"),
        ("ci/old.sh", "ci/new.sh", "warn"),
        ("@v4", "@v3", "review"),
        ("@v4", f"@{'1' * 40}", "review"),
        ("shop/setup@v4", "other/setup@v5", "review"),
        ("'3.11', ", "", "review"),
        ("'3.12'", "'3.12', '3.13; id'", "review"),
        ("ci/old.sh", "ci/other.sh", "review"),
    ]
    paths = [f".github/workflows/{number}.yml" for number in range(len(edits))]
    repo.base({**dict.fromkeys(paths, workflow), "ci/old.sh": "pytest\n"})
    edited = {path: workflow.replace(was, now) for path, (was, now, _) in zip(paths, edits, strict=True)}
    repo.commit({**edited, "ci/old.sh": None, "ci/new.sh": "pytest\n"})
    found = {finding["path"]: finding["severity"] for finding in repo.check(only="gate-config").findings()}
    assert [found[path] for path in paths] == [severity for *_, severity in edits]


def test_one_edit_in_several_workflows_is_one_finding_whose_id_covers_them_all(repo):
    workflow = "on: push\njobs:\n  unit:\n    runs-on: small\n    steps:\n      - run: pytest\n"
    first, second, other = (f".github/workflows/{name}.yml" for name in "abc")
    repo.base(dict.fromkeys((first, second, other), workflow))
    larger = workflow.replace("small", "large")
    repo.commit({first: larger, second: larger, other: workflow.replace("push", "issues")})
    shared, alone = repo.check(only="gate-config").findings()
    assert (shared["path"], shared["other_paths"], alone["path"]) == (first, [second], other)
    repo.commit({second: larger.replace("pytest", "pytest -x")})
    assert repo.check(only="gate-config").findings()[0]["id"] != shared["id"]


def test_an_edit_to_a_workflows_labels_only_warns(repo):
    workflow = "on: push\njobs:\n  unit:\n    name: Unit\n    steps:\n      - {name: Test, run: pytest}\n"
    labels, job = ".github/workflows/labels.yml", ".github/workflows/job.yml"
    repo.base({labels: workflow, job: workflow})
    repo.commit(
        {labels: "# CI\n" + workflow.replace("Test,", "Run, timeout-minutes: 9,"), job: workflow.replace("U", "")}
    )
    found = {finding["path"]: finding for finding in repo.check(only="gate-config").findings()}
    assert (found[labels]["severity"], found[job]["severity"]) == ("warn", "review")
    assert "the job `unit`" in found[job]["fix"]
