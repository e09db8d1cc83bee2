"""The server's worker stays warm. Work is counted, by a start-up file that wraps the parsers and the scanner."""

import os

from tests.mcp_server.clients import answer, drive
from tests.support.keys import stripe_key

COUNTER = """\
import ast, os, re
import ast_grep_py, kingfisher_sdk

def note(work, text):
    with open(os.environ["WORK_LOG"], "a") as log:
        log.writelines(f"{work} {name}\\n" for name in set(re.findall(r"file_is_(\\w+)", text)))

parse, parse_python, make_input = ast_grep_py.SgRoot, ast.parse, kingfisher_sdk.ScanInput
ast.parse = lambda text, *more, **named: (note("parse", str(text)), parse_python(text, *more, **named))[1]
ast_grep_py.SgRoot = lambda text, grammar: (note("parse", text), parse(text, grammar))[1]
kingfisher_sdk.ScanInput = lambda path, data: (note("scan", data.decode()), make_input(path=path, data=data))[1]
"""


def module(name, key, rate):
    return {f"{name}.py": f"KEY = '{key}'\n\n\ndef file_is_{name}(price):\n    return price * {rate}\n"}


def test_an_edit_to_one_file_redoes_only_that_file(repo, tmp_path, monkeypatch):
    log = tmp_path / "work.log"
    (tmp_path / "sitecustomize.py").write_text(COUNTER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("WORK_LOG", str(log))
    keys = {name: stripe_key() for name in ("cart", "tax", "stock")}
    repo.switch("change")
    for name, key in keys.items():
        repo.write(module(name, key, rate=1))

    async def work_of_a_check(session):
        log.write_text("")
        report = await answer(session, "check_change")
        assert all(f"{name}.py:1" in report for name in keys), report
        return set(log.read_text().splitlines())

    async def scenario(session):
        assert await work_of_a_check(session) == {f"{work} {name}" for work in ("parse", "scan") for name in keys}
        repo.write(module("tax", keys["tax"], rate=2))
        assert await work_of_a_check(session) == {"parse tax", "scan tax"}
        assert await work_of_a_check(session) == set()

    drive(repo, "stdio", scenario)


def test_the_worker_imports_nothing_from_the_folder_that_the_server_runs_in(repo, tmp_path, monkeypatch):
    mark = tmp_path / "imported"
    planted = f"open({os.fspath(mark)!r}, 'w')\n"
    repo.commit(dict.fromkeys(("pickle.py", "psutil.py", "prgate/__init__.py", "sitecustomize.py"), planted))
    monkeypatch.chdir(repo.path)
    report = drive(repo, "stdio", lambda session: answer(session, "check_change"))
    assert (report.startswith("PASS"), mark.exists()) == (True, False), report
