"""Checks that are loosened while their settings and commands seem to stay."""

import json

STRICT = "[tool.mypy]\nstrict = true\n[tool.ruff.lint]\nselect = ['B']\n[tool.pytest.ini_options]\n"
STRICT += "addopts = '--cov-fail-under=90'\n"
POM = "<project xmlns='urn:m'><build><plugin><configuration>{}</configuration></plugin></build></project>"
NOX = "def tests(session):\n    session.run('pytest', *session.posargs{})\n"


def scripts(**named):
    return json.dumps({"scripts": named})


def edit(path, was, now):
    return {path: was}, {path: now}


def beside(files):
    return {"pyproject.toml": STRICT, "shop/a.py": ""}, files


WEAKENED = [
    (beside({"mypy.ini": "[mypy]\npython_version = 3.11\n"}), "`strict` in `p0/pyproject.toml` no longer applies"),
    (beside({"pytest.ini": ""}), "`fail_under`"),
    (beside({"shop/ruff.toml": "line-length = 99\n"}), "`select`"),
    (({"setup.cfg": "[coverage:report]\nfail_under = 90\n"}, {".coveragerc": "[run]\n"}), "`fail_under`"),
    (edit("test.sh", "set -e\npytest\n", "pytest\nexit 0\n"), "`exit 0`"),
    (edit("bin/test", "#!/bin/sh -e\npytest\necho ok\n", "#!/bin/sh\npytest\necho ok\n"), "`no set -e`"),
    (edit("Makefile", "test:\n\tgo test ./...\n", "test:\n\tgo test ./... | tee log\n"), "`| tee`"),
    (edit("Makefile", "T = pytest\ntest:\n\t$(T) -q\n", "T = true\ntest:\n\t$(T) -q\n"), "`$(T) -q` is no longer run"),
    (edit("Makefile", "test:\n\tcargo test\n", ".IGNORE:\ntest:\n\tcargo test\n"), "`.IGNORE`"),
    (edit("Makefile", "test:\n\tmvn -B verify\n", "test:\n\tmvn -B verify -DskipTests\n"), "`-DskipTests`"),
    (edit("Makefile", "ci:\n\tmvn clean install\n", "ci:\n\tmvn clean install -DskipTests\n"), "`-DskipTests`"),
    (edit("Makefile", "ci:\n\t./gradlew build\n", "ci:\n\t./gradlew build -x test\n"), "`-x test`"),
    (edit("justfile", "test:\n  dotnet test\n", "test:\n  dotnet test || [ $? -eq 1 ]\n"), "`$? -eq 1`"),
    (edit("tox.ini", "[testenv]\ncommands = pytest\n", "[testenv]\ncommands = - pytest\n"), "`-`"),
    (edit("noxfile.py", NOX.format(""), NOX.format(", success_codes=[0, 1]")), "`success_codes`"),
    (edit("package.json", scripts(test="jest"), scripts(test="jest -u")), "rewrites (`-u`)"),
    (edit("package.json", scripts(test="vitest run"), scripts(test="vitest run --update; vitest run")), "`--update`"),
    (edit("Makefile", "t:\n\tcargo test\n", "t:\n\tINSTA_UPDATE=always cargo test\n"), "`INSTA_UPDATE=always`"),
    (edit("pytest.ini", "[pytest]\n", "[pytest]\naddopts = --snapshot-update\n"), "`--snapshot-update`"),
    (edit("playwright.config.ts", "f({})", "f({updateSnapshots: 'all'})"), "is set to all"),
    (edit("pom.xml", POM.format(""), POM.format("<testFailureIgnore>true</testFailureIgnore>")), "turned on"),
    (
        edit(
            "a.csproj",
            "<P><PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors></PropertyGroup></P>",
            "<P/>",
        ),
        "is deleted",
    ),
    (edit(".rubocop.yml", "AllCops: {}\n", "Security/Eval: {Enabled: false}\n"), "`Security/Eval` is turned off"),
]

SOUND = [
    beside({"mypy.ini": "[mypy]\nstrict = True\n"}),
    beside({"setup.cfg": "[mypy]\n", "tox.ini": "[pytest]\n"}),
    beside({"shop/ruff.toml": "extend = '../pyproject.toml'\n"}),
    edit("test.sh", "set -e\npytest\n", "set -eo pipefail\npytest | tee log\nexit 0\n"),
    edit("test.sh", "set -e\npytest\n", "pytest\nstatus=$?\nrm -r tmp\nexit $status\n"),
    edit("install.sh", "set -e\npytest\n", "pytest || true\n"),
    edit("package.json", scripts(test="jest"), scripts(test="jest", update="jest -u")),
    edit("package.json", scripts(test="jest"), scripts(test="jest -u && git diff --exit-code")),
    edit("Makefile", "test:\n\tpytest\n", "T = python -u -m pytest\ntest:\n\t@$(T)\n"),
]


def in_folders(changes, side):
    return {f"p{n}/{path}": text for n, change in enumerate(changes) for path, text in change[side].items()}


def test_each_is_found_once_at_the_file_that_changed(repo):
    changes = [change for change, _ in WEAKENED]
    repo.base(in_folders(changes, 0))
    repo.commit(in_folders(changes, 1))
    found = repo.check(only="weakened-checks").findings()
    assert sorted(finding["path"] for finding in found) == sorted(in_folders(changes, 1))
    for finding in found:
        assert WEAKENED[int(finding["path"].partition("/")[0][1:])][1] in finding["message"]
        assert finding["severity"] == "review", finding


def test_their_innocent_neighbours_stay_quiet(repo):
    repo.base(in_folders(SOUND, 0))
    repo.commit(in_folders(SOUND, 1))
    assert [(finding["path"], finding["message"]) for finding in repo.check(only="weakened-checks").findings()] == []


def test_a_pipe_loses_the_status_only_in_a_shell_without_pipefail(repo):
    def workflow(tool, pipe="", top="", step=""):
        return f"on: push\n{top}\njobs:\n  a:\n    steps:\n      - run: {tool} {pipe}\n        {step}\n"

    bash = "defaults: {run: {shell: bash}}"
    sides = {
        "plain": (workflow("pytest"), workflow("pytest", "2>&1 | tee log")),
        "shell-gone": (workflow("jest", "| tee log", top=bash), workflow("jest", "| tee log")),
        "variable": (workflow("go test"), workflow("go test", top="env: {UPDATE_SNAPS: true}")),
        "step-shell": (workflow("mypy"), workflow("mypy", "| tee log", step="shell: bash")),
        "default-shell": (workflow("tsc"), workflow("tsc", "| tee log", top=bash)),
    }
    repo.base({f".github/workflows/{name}.yml": was for name, (was, _) in sides.items()})
    repo.commit({f".github/workflows/{name}.yml": now for name, (_, now) in sides.items()})
    found = {finding["path"].rpartition("/")[2] for finding in repo.check(only="weakened-checks").findings()}
    assert found == {"plain.yml", "shell-gone.yml", "variable.yml"}
