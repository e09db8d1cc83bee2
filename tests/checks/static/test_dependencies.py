import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.code.manifests.declarations import Package
from prgate.code.manifests.look_alikes import Likeness, likeness
from prgate.code.manifests.readers import reader_of

PROJECT = '[project]\nname = "shop"\ndependencies = ["flask>=3", "PyYAML"]\n'
GO_MOD = "module shop.example/shop\n\nrequire (\n\tgithub.com/spf13/cobra v1.8.0\n)\n"


def found(repo):
    findings = repo.check(only="dependencies").findings()
    return sorted((one["path"], one["requirement"], one["severity"]) for one in findings)


def test_a_look_alike_blocks_in_every_kind_of_manifest(repo):
    manifests = {
        "a/pyproject.toml": "[dependency-groups]\ndev = [\"Reqeusts[socks]>=2; os_name == 'nt'\"]\n",
        "b/pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.11"\ndjnago = "*"\n',
        "requirements/dev.txt": "\ufeff# Tools\r\nnumppy==1.0 \\\r\n  --hash=sha256:00\r\n",
        "Requirements.txt": "colourama\r\n".encode("utf-16"),
        "setup.py": 'NEEDS = ["urlib3"]\nsetup(install_requires=NEEDS + [])\n',
        "setup.cfg": "[options]\ninstall_requires =\n    matplotlb\n",
        "Pipfile": '[packages]\njeIlyfish = "*"\n',
        "package.json": '{"devDependencies": {"lodash": "npm:lodahs@1"}}',
        "go.mod": "module shop\nrequire github.com/siruspen/logrus v1.0.0\n",
    }
    repo.commit(manifests)
    assert found(repo) == sorted((path, "real-packages", "block") for path in manifests)
    assert all(one["line"] for one in repo.check(only="dependencies").findings())


@pytest.mark.parametrize(
    ("ecosystem", "name", "expected"),
    [
        ("npm", "crossenv", Likeness("cross-env", True)),
        ("npm", "expresss", Likeness("express", True)),
        ("npm", "@typse/node", Likeness("@types/node", True)),
        ("pypi", "request", Likeness("requests", False)),
        ("pypi", "sklearn", Likeness("scikit-learn", False)),
        ("pypi", "dateutil-python", Likeness("python-dateutil", False)),
        ("pypi", "Typing_Extensions", None),
        ("pypi", "scapy", None),
        ("pypi", "pymssql", None),
        ("npm", "@types/rest", None),
        ("go", "github.com/go-chi/chi/v5", None),
    ],
)
def test_likeness(ecosystem, name, expected):
    assert likeness(Package(ecosystem, name)) == expected


def test_new_packages_are_one_finding_a_manifest(repo):
    repo.base({"pyproject.toml": PROJECT})
    repo.commit({"pyproject.toml": PROJECT.replace('"PyYAML"', '"PyYAML", "httpx", "tea-slugs"')})
    (finding,) = repo.check(only="dependencies").findings()
    assert (finding["severity"], finding["line"]) == ("review", 3)
    assert "`tea-slugs` and `httpx` (well known)" in finding["message"]


def test_versions_moves_and_the_projects_own_packages_are_quiet(repo):
    repo.base(
        {
            "pyproject.toml": PROJECT,
            "go.mod": GO_MOD,
            "web/package.json": '{"name": "@shop/web", "dependencies": {"react": "18"}}',
            "tools/requirements.txt": "reqeusts\n",
        }
    )
    repo.commit(
        {
            "pyproject.toml": '[project]\nname = "shop"\noptional-dependencies.all = ["shop[web]", "Flask==3.1"]\n',
            "requirements.txt": "-r tools/requirements.txt\n-e .\npyyaml\nblinker==1\n    # via flask\n",
            "tools/requirements.txt": "reqeusts==2\n",
            "go.mod": GO_MOD.replace("v1.8.0", "v1.9.0\n\tgithub.com/spf13/pflag v1.0.0 // indirect"),
            "app/package.json": '{"dependencies": {"react": "19", "@shop/web": "*", "ui": "workspace:*"}}',
            "docs/requirements.txt": "The shop must sell tea.\n",
        }
    )
    assert found(repo) == []


def test_sources_and_install_scripts(repo):
    def lock(host, **more):
        entry = {"version": "1.0.0", "resolved": f"https://{host}/a.tgz", "funding": {"url": f"https://x.{host}"}}
        return json.dumps({"packages": {"node_modules/a": entry | more}}, indent=1)

    scripts = {"postinstall": "npm run setup", "setup": "node a.js"}
    repo.base({"go.mod": GO_MOD, "c/package.json": json.dumps({"scripts": scripts})})
    repo.base({f"{folder}/package-lock.json": lock("registry.example") for folder in "de"})
    changed = {
        "a/requirements.txt": "git+https://git.example/shop/tea.git@main#egg=tea\n",
        "b/requirements.txt": "--extra-index-url https://wheels.example/simple\n",
        "pyproject.toml": '[project]\ndependencies = ["cake"]\n[tool.uv.sources]\ncake = {git = "https://git.example/c"}\n',
        "package.json": '{"overrides": {"a": {"ms": "someone/ms#fix"}}}',
        ".npmrc": "@shop:registry=https://packages.example\n",
        "go.mod": GO_MOD + "replace github.com/spf13/cobra => git.example/cobra v1.8.1\n",
        "c/package.json": json.dumps({"scripts": scripts | {"setup": "node b.js"}}),
        "d/package-lock.json": lock("other.example"),
        "e/package-lock.json": lock("registry.example", hasInstallScript=True),
    }
    repo.commit(changed)
    assert found(repo) == sorted((path, "package-sources", "review") for path in changed)


def test_only_an_import_that_nothing_accounts_for_is_undeclared(repo):
    repo.base({"pyproject.toml": PROJECT, "go.mod": GO_MOD, "package.json": '{"dependencies": {"react": "18"}}'})
    repo.base({"shop/old.py": "import jinja2\n", "libs/a/src/tills/__init__.py": "", "uv.lock": 'name = "werkzeug"\n'})
    repo.commit(
        {
            "shop/fine.py": "import os, yaml\nimport yaml\nimport jinja2\nimport tills\nimport werkzeug\nimport shop\n"
            'try:\n    import ujson\nexcept ImportError:\n    pass\n"""\nimport prose\n"""\n',
            "tests/test_shop.py": "import pytest\n",
            "web/fine.ts": 'import fs from "fs";\nimport a from "@/a";\nimport b from "react/jsx";\n',
            "fine.go": 'package a\nimport (\n\t"fmt"\n\t"github.com/spf13/cobra/doc"\n\t"shop.example/shop/a"\n)\n',
            "shop/new.py": "from bs4 import BeautifulSoup\n",
            "web/new.ts": 'import {\n  z,\n} from "zod";\n',
            "new.go": 'package a\nimport "github.com/google/uuid"\n',
        }
    )
    assert found(repo) == [(path, "new-dependencies", "warn") for path in ("new.go", "shop/new.py", "web/new.ts")]


def test_what_cannot_be_read_is_not_passed(repo):
    repo.commit({"package.json": '{"dependencies": ', "Cargo.toml": "[dependencies]\n"})
    assert found(repo) == [("package.json", "new-dependencies", "review")]
    unexamined = repo.check(only="dependencies").outcome("dependencies")["unexamined"]
    assert set(unexamined) == {"package.json", "Cargo.toml"}


WORDS = [
    "require",
    "replace",
    "=>",
    "(",
    ")",
    "\n",
    " ",
    "-e",
    "git+https://a/b",
    "a",
    "==",
    "@",
    "[",
    "]",
    "=",
    "1",
    "#",
]
KEYS = st.sampled_from(
    ["name", "dependencies", "overrides", "scripts", "install", "packages", "node_modules/a", "pnpm"]
)
VALUES = st.recursive(st.none() | st.text(), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))


@given(st.lists(st.sampled_from(WORDS)).map("".join), VALUES)
def test_manifests_of_any_shape_give_only_named_packages(text, value):
    texts = dict.fromkeys(("requirements.txt", "go.mod"), text)
    texts |= dict.fromkeys(("package.json", "package-lock.json"), json.dumps(value))
    declared = [one for path, content in texts.items() for one in reader_of(path)(content)]
    assert all(isinstance(one.key[1], str) for one in declared if isinstance(one, Package))


def test_mending_a_manifest_adds_only_what_is_new_in_it(repo):
    repo.base({"pyproject.toml": PROJECT + "broken\n"})
    repo.commit({"pyproject.toml": PROJECT})
    assert found(repo) == []
