import subprocess
import sys

import pytest

CHECK = "api-breaks"
PROJECT = {"pyproject.toml": "[project]\nname = 'shop'\n", "src/shop/__init__.py": ""}
DATA = "from dataclasses import dataclass\n@dataclass\nclass Line:\n"

BREAKS = [
    ("def f(): ...", "", "`f` is removed"),
    ("def f(a, b): ...", "def f(b): ...", "loses the parameter `a`"),
    ("def f(a): ...", "def f(a, b): ...", "new required parameter, `b`"),
    ("def f(a=1): ...", "def f(b=2, a=1): ...", "takes `a` in another position"),
    ("def f(a=1): ...", "def f(a=2): ...", "another default for `a`"),
    ("def f(a): ...", "def f(*, a): ...", "changes how `a` is passed"),
    ("class C:\n    def m(self): ...", "class C: ...", "`C.m` is removed"),
    ("class C:\n    def __init__(self):\n        self.a = 1", "class C:\n    def __init__(self): ...", "`C.a`"),
    ("class C(ValueError): ...", "class C: ...", "loses a base class"),
    (DATA + "    a: int", DATA + "    a: int\n    b: int", "new required parameter, `b`"),
    ("def gone_with_its_module(): ...", None, "the module `shop.m10` is removed"),
    ("def f(a=2): ...", "def f(a=None):\n    if a is None:\n        a = 0", "another default for `a`"),
    ("def f(a=2): ...", "def f(a=None):\n    return a or 2", "another default for `a`"),
]
SOUND = [
    ("def f(a): ...", "def f(a: int, b=1, *, c=2) -> int: ..."),
    ("def _f(a): ...", ""),
    ("import os\nLIMIT = 1", "LIMIT = 2"),
    ("import logging\nlogger = logging.getLogger()", ""),
    ("def f(a): ...", "def g(a): ...\nf = g"),
    ("def moved(a): ...", "from ._home import moved"),
    ("def f(a): ...", "def __getattr__(name): ..."),
    ("N = 2\ndef f(a=N): ...", "N = 2\ndef f(a=None):\n    if a is None:\n        a = N"),
    (
        "class C:\n    def m(self, a=2): ...",
        "class C:\n    def m(self, a=None):\n        self.a = 2 if a is None else a",
    ),
    ("def f(a=[]): ...", "def f(a=None):\n    a = a or []"),
    ("def f(a=5): ...", "LIMIT = 5\ndef f(a=LIMIT): ..."),
    ("class C:\n    def m(self): ...", "from ._home import Base\nclass C(Base): ..."),
    ("import click\n@click.command()\ndef f(a): ...", "import click\n@click.command()\ndef f(a, b): ..."),
]


def modules(cases, side):
    return {f"src/shop/m{n:02}.py": case[side] and case[side] + "\n" for n, case in enumerate(cases)}


def findings(repo):
    return repo.check(only=CHECK).findings()


def test_each_break_needs_review(repo):
    repo.base({**PROJECT, **modules(BREAKS, 0)})
    repo.commit(modules(BREAKS, 1))
    found = findings(repo)
    assert [finding["severity"] for finding in found] == ["review"] * len(BREAKS)
    for finding, (_, _, message) in zip(found, BREAKS, strict=True):
        assert message in finding["message"]
    assert found[4]["comparisons"] == [{"label": "shop.m04.f", "was": "(a=1)", "now": "(a=2)"}]


def test_compatible_changes_stay_quiet(repo):
    repo.base({**PROJECT, **modules(SOUND, 0)})
    repo.commit({**modules(SOUND, 1), "src/shop/_home.py": "def moved(a): ...\nclass Base:\n    def m(self): ...\n"})
    assert [(finding["path"], finding["message"]) for finding in findings(repo)] == []


def test_exported_and_documented_names_need_review_and_others_warn(repo):
    names = ("_core", "query", "shown", "inner")
    exports = "from ._core import f_core\nfrom .query import query\nfrom .other import other\n"
    untouched = {"src/shop/other.py": "def other(): ...\n", "README.md": "from shop.shown import fshown\n"}

    def files(parameters):
        return {
            f"src/shop/{name}.py": f"def {'' if name == 'query' else 'f'}{name}({parameters}): ...\n" for name in names
        }

    repo.base({**PROJECT, "src/shop/__init__.py": exports, **untouched, **files("a")})
    repo.commit(files(""))
    assert {finding["path"].split("/")[-1]: finding["severity"] for finding in findings(repo)} == {
        "_core.py": "review",
        "query.py": "review",
        "shown.py": "review",
        "inner.py": "warn",
    }


def test_a_dropped_re_export_needs_review(repo):
    repo.base({**PROJECT, "src/shop/__init__.py": "from .price import total\n", "src/shop/price.py": "total = 1\n"})
    repo.commit({"src/shop/__init__.py": ""})
    assert [finding["message"] for finding in findings(repo)] == ["The public API breaks: `total` is removed."]


def test_a_package_list_outranks_a_module_list_and_a_removal_is_reported_once(repo):
    base = {
        "src/shop/__init__.py": "from .price import total\n__all__ = ['total']\n",
        "src/shop/price.py": "def total(): ...\n",
        "src/shop/run_internal/__init__.py": "",
        "src/shop/run_internal/steps.py": "__all__ = ['step']\ndef step(): ...\n",
        "src/shop/plumbing.py": "__all__ = ['pipe']\ndef pipe(): ...\n",
    }
    repo.base({**PROJECT, **base})
    repo.commit(dict.fromkeys(base, ""))
    assert [(finding["path"], finding["severity"]) for finding in findings(repo)] == [
        ("src/shop/price.py", "review"),
        ("src/shop/plumbing.py", "warn"),
    ]


@pytest.mark.parametrize(
    "manifest",
    [
        "[tool.ruff]\n",
        "[project]\nname = 'shop'\nclassifiers = ['Private :: Do Not Upload']\n",
        "[project]\nname = 'shop'\n[project.scripts]\nshop = 'shop:main'\n",
    ],
)
def test_what_nobody_imports_stays_quiet(repo, manifest):
    repo.base({**PROJECT, "pyproject.toml": manifest, "src/shop/price.py": "def total(): ...\n"})
    repo.commit({"src/shop/price.py": ""})
    assert findings(repo) == []


def test_none_of_the_code_runs_and_an_unparsed_module_is_listed(repo, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    repo.base({**PROJECT, "src/shop/__init__.py": trap, "src/shop/a.py": trap + "A = 1\n", "src/shop/b.py": "B = 1\n"})
    repo.commit({"src/shop/a.py": trap, "src/shop/b.py": "def (:\n"})
    run = repo.check(only=CHECK)
    assert [finding["path"] for finding in run.findings()] == ["src/shop/a.py"]
    assert run.outcome(CHECK)["unexamined"] == ["src/shop/b.py"]
    assert not (tmp_path / "ran").exists()


def test_griffe_is_not_loaded_when_only_a_body_changes(repo):
    repo.base({**PROJECT, "src/shop/price.py": "def total():\n    return 1\n"})
    repo.commit({"src/shop/price.py": "def total(tax=0):\n    return 2\n"})
    script = "import sys; from prgate.cli.main import main; sys.exit(main() or 'griffe' in sys.modules)"
    command = [sys.executable, "-c", script, "check", "--repo", repo.path, "--only", CHECK]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0


def test_what_a_subpackage_imports_for_its_own_use_is_not_offered(repo):
    money, cart = "class Price: ...\nclass Tax: ...\n", "from shop.money import Price, Tax\nFREE = Price()\n"
    repo.base(PROJECT | {"src/shop/money.py": money, "src/shop/cart/__init__.py": cart})
    repo.commit({"src/shop/cart/__init__.py": "FREE = 0\n"})
    [finding] = repo.check(only=CHECK).findings()
    assert [row["label"] for row in finding["comparisons"]] == ["shop.cart.Tax"]
