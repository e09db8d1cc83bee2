"""Dependencies that come in without a line in a manifest."""

import json

from prgate.engine.gate import check
from prgate.engine.inspect import Options
from prgate.model.facts.dependencies import NewDependencies
from prgate.system.facts import facts_in

HOST = "https://packages.example"


def messages(repo):
    return {
        finding["path"]: (finding["severity"], finding["message"])
        for finding in repo.check(only="dependencies").findings()
    }


def package(scripts=(), **groups):
    return json.dumps({"scripts": dict(enumerate(scripts)), **groups}, indent=1)


def npm_lock(fetched, version="2.1.3", **more):
    entry = {"version": "2.1.3", "resolved": f"{HOST}/{fetched}/-/{fetched.rpartition('/')[2]}-{version}.tgz", **more}
    return json.dumps({"packages": {"node_modules/ms": entry}}, indent=1)


LOCKS = {
    "package-lock.json": npm_lock,
    "old/package-lock.json": lambda name: json.dumps(
        {"dependencies": {"ms": {"version": "1.0.0", "resolved": f"{HOST}/{name}/-/{name}-1.0.0.tgz"}}}
    ),
    "yarn.lock": lambda name: f'# yarn\nms@^2:\n  version "2.0.0"\n  resolved "{HOST}/{name}/-/{name}-2.0.0.tgz#0a"\n',
    "berry/yarn.lock": lambda name: f'"ms@npm:^2":\n  version: 2.0.0\n  resolution: "{name}@npm:2.0.0"\n',
    "pnpm-lock.yaml": lambda name: f"importers:\n  ms:\n    specifier: ^2\n    version: {name}@2.0.0\n",
    "bun.lock": lambda name: f'{{"packages": {{\n  "ms": ["{name}@2.0.0", ""],\n}}}}',
    "uv.lock": lambda name: (
        f'[[package]]\nname = "ms"\nversion = "1"\nsdist = {{ url = "{HOST}/a/{name}-1.tar.gz" }}\n'
    ),
}


def test_a_lock_file_that_fetches_another_package_needs_review(repo):
    repo.base({path: write("ms") for path, write in LOCKS.items()})
    swapped = {path: write(f"other{n}") for n, (path, write) in enumerate(LOCKS.items())}
    swapped["scope/package-lock.json"] = npm_lock("@other/ms")
    swapped["alias/package-lock.json"] = npm_lock("other", name="other")
    swapped["version/package-lock.json"] = npm_lock("ms", "0.7.0")
    repo.commit(swapped)
    found = messages(repo)
    assert set(found) == set(swapped)
    assert all(severity == "review" and " in place of `ms" in message for severity, message in found.values())


def test_a_declared_alias_is_no_substitute(repo):
    repo.base({"package.json": package(dependencies={"ms": "npm:tiny-ms@2"})})
    aliased = f'"ms@npm:tiny@^2":\n  version "2.0.0"\n  resolved "{HOST}/tiny/-/tiny-2.0.0.tgz"\n'
    repo.commit({"package-lock.json": npm_lock("tiny-ms", name="tiny-ms"), "yarn.lock": aliased})
    assert messages(repo) == {}


def test_what_scripts_and_commands_fetch_is_a_dependency(repo):
    cell = {"cell_type": "code", "source": ["%pip install -q made-up-g\n"]}
    doors = {
        "report.py": ('# /// script\n# dependencies = [\n#   "reqeusts>=2",\n# ]\n# ///\n', "block", "`reqeusts`"),
        "bin/tool": ('#!/usr/bin/env -S uv run\n# /// script\n# dependencies = ["made-up"]\n# ///\n', "review", "made"),
        "package.json": (package(["npx --yes made-up-a@latest --port 1"]), "review", "`made-up-a`,"),
        "Dockerfile": ("FROM a\nRUN apt update \\\n && pip3 install -r r.txt 'djnago>=4'\n", "block", "`djnago`"),
        "web.Dockerfile": ('RUN ["npm", "i", "-g", "@made/up-b"]\n', "review", "`@made/up-b`"),
        "Dockerfile.dev": (f"ENV PIP_INDEX_URL={HOST}/simple\nRUN pip install .\n", "review", HOST),
        "setup.sh": ("sudo python3 -m pip install made-up-c==$VERSION\n", "review", "`made-up-c`"),
        "Makefile": ("a:\n\tgo run github.com/made/up/cmd/x@v1 ./...\n", "review", "`github.com/made/up`"),
        "justfile": ("a:\n  uvx --from made-up-d tool\n", "review", "`made-up-d`,"),
        ".github/workflows/a.yml": ("jobs: {a: {steps: [run: uv run --with made-up-e a]}}", "review", "made-up-e"),
        "noxfile.py": ("def a(session):\n    session.install('-e', '.', 'made-up-f')\n", "review", "`made-up-f`,"),
        "a.ipynb": (json.dumps({"cells": [cell]}), "review", "`made-up-g`"),
        "release.sh": ("pip install build twine\n", "warn", "`build` (well known)"),
    }
    repo.commit({path: text for path, (text, _, _) in doors.items()})
    found = messages(repo)
    for path, (_, severity, words) in doors.items():
        assert found[path][0] == severity, path
        assert words in found[path][1]


def test_commands_that_fetch_nothing_new_stay_quiet(repo):
    tools = {"typescript": "5", "@playwright/test": "1", "dotenv-cli": "1"}
    lock = '{"packages": {"node_modules/a": {"version": "1", "bin": {"shop-gen": "a.js"}}}}'
    repo.base({"package.json": package(devDependencies=tools), "package-lock.json": lock})
    repo.base({"requirements.txt": "tea_slugs\n", "old.sh": f"pip install -i {HOST} made-up\n"})
    run = [
        "npx tsc",
        "npx playwright test",
        "npx dotenv -- a",
        "npx shop-gen",
        "npx --no-install b",
        "npm i --omit dev",
    ]
    repo.commit(
        {
            "package.json": package(run, devDependencies=tools),
            "Dockerfile": f"RUN pip install -i {HOST} -e .[dev] dist/*.whl tea_slugs made-up $EXTRA --target libs\n",
            "new.sh": "echo 'pip install other'\n# npx other\ngo run ./cmd/a\nuv run --python 3.12 other -i a\n",
        }
    )
    assert messages(repo) == {}


def test_the_review_stage_is_told_which_new_packages_users_will_get(repo):
    project = '[project]\ndependencies = ["httpx"]\n[dependency-groups]\ndev = ["mypy"]\n'
    repo.commit({"pyproject.toml": project, "requirements-dev.txt": "tox\n", "ci.sh": "pip install httpx nox\n"})
    verdict = check(repo.path, "main", "change", Options(only=["dependencies"]))
    facts = facts_in({outcome.check: outcome.result for outcome in verdict.outcomes}, NewDependencies)
    found = {package.name: package.is_runtime for package in facts.packages}
    assert found == {"httpx": True, "mypy": False, "tox": False, "nox": False}


def test_a_list_that_was_already_installed_may_take_a_usual_name(repo):
    repo.base({"Makefile": "docs:\n\tpip install -r docs.txt\n", "docs.txt": "mkdocs\n", "ideas.txt": "left-pad\n"})
    moved = {"docs-requirements.txt": "mkdocs\n", "requirements.txt": "left-pad\n"}
    repo.commit({"docs.txt": None, "ideas.txt": None, **moved})
    assert [finding["path"] for finding in repo.check(only="dependencies").findings()] == ["requirements.txt"]
