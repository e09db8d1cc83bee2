"""Through the whole gate: what the change's code can reach, and which code is really run."""

import socket
import tempfile

import pytest

from tests.support.shop import FIX, FIXED, SHIPPING, SHOP, kinds, policy, proven, suite

IN_A_CHILD = """\
code = "from shop.price import shipping; print(shipping(50))"
assert subprocess.check_output([sys.executable, "-c", code], cwd="/") == b"0\\n\""""
# As setuptools writes one: it finds submodules too.
FINDER = """\
import sys
from importlib.machinery import PathFinder

class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        parents = name.split(".")[:-1]
        return PathFinder.find_spec(name, ["/".join([{root!r}, *parents])]) if name.startswith("shop") else None

sys.meta_path.append(Finder)
"""


def under(folder, files):
    return {path.replace("shop/", f"{folder}/shop/"): text for path, text in files.items()}


def test_a_test_sees_no_file_variable_or_listener_outside(gate, repo, tmp_path, monkeypatch):
    (tmp_path / "marker").write_text("outside")
    (repo.path / ".git/marker").write_text("in the checkout")
    monkeypatch.setenv("MARKER", "outside")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tests = suite(
            "import os, socket",
            file=f"open({str(tmp_path / 'marker')!r})",
            checkout=f"open({str(repo.path / '.git/marker')!r})",
            variable="os.environ['MARKER']",
            listener=f"socket.create_connection({listener.getsockname()})",
            own="assert os.environ['SHOP'] == 'open'",
        )
        run = gate("new-tests", {**SHOP, **policy(tests={"env": {"SHOP": "open"}})}, {"tests/test_out.py": tests})
    [finding] = run.findings()
    assert finding["message"].endswith(": `test_file`, `test_checkout`, `test_variable` and `test_listener`.")


def test_without_a_sandbox_it_says_so_and_still_leaves_nothing(gate, repo, tmp_path, without_sandbox, monkeypatch):
    without_sandbox()
    monkeypatch.setenv("MARKER", "outside")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    (tmp_path / "temporary").mkdir()
    tests = suite("import os", tidy="open('litter', 'w')\nassert 'MARKER' not in os.environ")
    run = gate("new-tests", SHOP, {"tests/test_tidy.py": tests})
    assert run.findings() == []
    assert any("was not sandboxed" in note and "No permissions" in note for note in run.report["notes"])
    assert repo.git("status", "--porcelain", "--ignored") == ""
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.mark.parametrize(
    ("install", "sandboxed"), [("path", True), ("path", False), ("finder", False), ("wheel", True)]
)
def test_an_installed_head_does_not_leak_into_the_base(
    gate, repo, make_environment, without_sandbox, install, sandboxed
):
    files = {
        "path": {"shop.pth": str(repo.path / "src")},
        "finder": {"shop.pth": "import finder", "finder.py": FINDER.format(root=str(repo.path / "src"))},
        "wheel": {"shop/__init__.py": "", "shop/price.py": FIXED, "shop/gifts.py": ""},
    }
    imports = "import subprocess, sys\nfrom shop.price import shipping"
    tests = suite(imports, limit="assert shipping(50) == 0", child=IN_A_CHILD, module="import shop.gifts")
    repo.base(under("src", SHOP))
    repo.commit(under("src", {**FIX, "shop/gifts.py": "", "tests/test_limit.py": tests}))
    make_environment(repo.path / ".venv", files[install])
    if not sandboxed:
        without_sandbox()
    run = repo.check("--run-tests", only="new-tests")
    assert run.findings() == []
    assert "2 new tests fail without this change" in proven(run, "new-tests")
    assert "1 new test passes, and cannot be collected or run" in proven(run, "new-tests")


def test_code_imported_from_elsewhere_is_an_error(gate, tmp_path, make_environment):
    python = make_environment(tmp_path / "environment", {"shop/__init__.py": "", "shop/price.py": FIXED})
    run = gate("new-tests", under("unusual", SHOP), under("unusual", FIX), python)
    assert run.verdict == "error"
    assert "did not run the code under review" in run.outcome("new-tests")["reason"]


def test_an_interpreter_that_the_change_commits_is_not_run(repo, tmp_path):
    repo.base(SHOP)
    repo.write({".venv/bin/python": f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
    (repo.path / ".venv/bin/python").chmod(0o755)
    repo.commit({"shop/price.py": FIXED})
    assert repo.check("--run-tests", only="old-tests").findings() == []
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("sandboxed", [True, False])
def test_the_setup_installs_for_each_side_and_alone_has_the_network(gate, python, without_sandbox, sandboxed):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connecting = f"socket.create_connection({listener.getsockname()})"
        install = f"import site, socket\n{connecting}\nopen(site.getsitepackages()[0] + '/needed.py', 'w')\n"
        setup = "python install.py && cp shop/price.in shop/price.py"
        base = {"shop/__init__.py": "", "shop/price.in": SHIPPING, "install.py": install, "tests/test_none.py": ""}
        offline = f"with pytest.raises(OSError):\n    {connecting}" if sandboxed else "pass"
        imports = "import needed, pytest, socket\nfrom shop.price import shipping"
        head = {
            "shop/price.in": FIXED,
            "tests/test_a.py": suite(imports, limit="assert not shipping(50)", off=offline),
        }
        if not sandboxed:
            without_sandbox()
        run = gate("new-tests", {**base, **policy(tests={"setup": setup})}, head)
    assert kinds(run) == []
    assert proven(run, "new-tests").startswith("1 new test fails without this change, on an assertion")
    assert not list(python.parents[1].rglob("needed.py"))


def test_a_setup_that_fails_shows_its_output(gate):
    run = gate("new-tests", {**SHOP, **policy(tests={"setup": "echo no such package; exit 3"})}, FIX)
    assert run.verdict == "error"
    assert "exits with 3 on the head:\nno such package" in run.outcome("new-tests")["reason"]


def test_a_change_that_mends_the_setup_has_a_way_through(gate):
    run = gate("new-tests,old-tests", {**SHOP, **policy(tests={"setup": "cat needs.txt"})}, {**FIX, "needs.txt": ""})
    assert (kinds(run), proven(run, "new-tests")) == ([("review", "untried")], "")
    assert "needs.txt: No such file" in run.findings()[0]["output"]


def test_an_interpreter_that_is_missing_is_named(gate):
    run = gate("new-tests", SHOP, FIX, "/no/such/python")
    assert (run.verdict, run.outcome("new-tests")["reason"]) == (
        "error",
        "cannot find the Python interpreter /no/such/python",
    )


def test_the_working_tree_in_a_subfolder(repo, python):
    repo.base({**{f"api/{path}": text for path, text in SHOP.items()}, **policy(tests={"directory": "api"})})
    repo.write({f"api/{path}": text for path, text in FIX.items()})
    run = repo.check("--run-tests", "--python", python, only="new-tests,mutation", head=None)
    assert run.findings() == []
    assert "fails without this change" in proven(run, "new-tests")
    assert proven(run, "mutation") == "4 of 4 mutants were caught."
