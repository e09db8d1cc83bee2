import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from prgate.model import limits
from tests.support.pulls import policy, rule
from tests.support.repo import prgate

DEMO = Path(__file__).parents[2] / "scripts/demo.py"


@pytest.mark.parametrize(
    ("flag", "content", "said"),
    [
        ("--pull", b"{", "is not JSON"),
        ("--pull", b"[" * 100_000, "nested too deeply"),
        ("--pull", b"{}", "`author`"),
        ("--pull", b'{"author": "a", "reviews": [{"user": "b", "state": 1}]}', "$.reviews[0].state"),
        ("--pull", b'{"author": "a", "reviews": [{"user": "b", "state": "APROVED"}]}', "did you mean 'approved'?"),
        ("--pull", b'{"author": "a", "people": {"a": {"type": "User."}}}', "did you mean 'user'?"),
        ("--pull", b'{"author": "a", "people": {"a": {"permission": "write "}}}', "did you mean 'write'?"),
        ("--pull", b'{"author": "a", "schema": 2}', "reads only 1"),
        ("--pull", json.dumps({"author": "a", "body": "x" * (limits.DESCRIPTION_BYTES + 1)}).encode(), "256 KB"),
        ("--description", b"x" * (limits.DESCRIPTION_BYTES + 1), "256 KB"),
        ("--description", b"PK\3\4\0", "is not text"),
        ("--description", None, "No such file"),
        ("--policy", None, "No such file"),
        ("--base", None, "is not a commit"),
        ("--only", None, "unknown check"),
        ("--python", None, "needs --run-tests"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_one_message_and_status_2(repo, tmp_path, flag, content, said):
    if content is not None:
        (tmp_path / "input").write_bytes(content)
    run = repo.check(flag, tmp_path / "input", only="paths")
    [message] = run.stderr.splitlines()
    assert (run.status, run.verdict) == (2, "error")
    assert message.startswith("prgate: error: ")
    assert said in message


def test_a_snapshot_as_windows_saves_it(repo, tmp_path):
    (tmp_path / "pull.json").write_bytes('{"author": "claude[bot]",\r\n "body": null, "later": 1}'.encode("utf-16"))
    assert repo.check("--pull", tmp_path / "pull.json", only="owner").verdict == "fail"


def test_null_in_a_snapshot_reads_as_absent(repo):
    people = {"a": {"type": None, "permission": None, "emails": None}}
    nulls = {"title": None, "labels": None, "people": people, "reviews": [{"user": None, "state": "COMMENTED"}]}
    absent = {"people": {"a": {}}, "reviews": nulls["reviews"]}
    runs = [repo.check(only="owner,approval", pull={"author": "claude[bot]", **one}) for one in (nulls, absent)]
    assert (runs[0].verdict, runs[0].findings()) == ("fail", runs[1].findings())


def test_output_goes_to_a_file_and_the_status_stands(repo, tmp_path):
    repo.base(rule("check: paths, forbid: [a]"))
    repo.commit({"a": ""})
    run = repo.check("--output", tmp_path / "report.html", only="paths", format="html")
    assert (run.status, run.stdout) == (1, "")
    assert "Keep the house rule." in (tmp_path / "report.html").read_text()
    assert "cannot write" in repo.check("--output", tmp_path / "no/report", only="paths").stderr


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour(repo, no_color):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    command = [sys.executable, "-m", "prgate", "check", "--only", "gate-config"]
    subprocess.run(command, cwd=repo.path, env=environment, stdout=theirs, stderr=theirs, check=True)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"[1/1] gate-config" in shown
    assert (b"\x1b[" in shown) == (not no_color)


def test_help_loads_nothing_heavy():
    script = "import sys, prgate.cli.main as m; m.build_parser(m.command_names()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"yaml", "dataclasses", "subprocess"} & set(loaded)


def test_completion_offers_commands_and_flags():
    def offered(*words):
        typed = f"COMP_WORDS=(prgate {' '.join(words)}); COMP_CWORD={len(words)}"
        script = f'{prgate("completion", "bash").stdout}\n{typed}; _shtab_prgate; echo "${{COMPREPLY[@]}}"'
        return subprocess.run(["bash"], input=script, capture_output=True, text=True, check=True).stdout.split()

    assert offered("che") == ["check"]
    assert offered("check", "--format", "s") == ["sarif"]


def test_explain(repo, tmp_path):
    repo.write(policy("requirements: [{id: ours, rule: Be brief.}]"))
    assert "guidance: no check proves it" in prgate("explain", "ours", "--repo", repo.path).stdout
    assert "`max_lines`" in prgate("explain", "size", "--repo", tmp_path).stdout
    assert "did you mean 'named-owner'?" in prgate("explain", "named-ownr", "--repo", tmp_path).stderr
    assert "did you mean 'sql-parameters'?" in prgate("explain", "sql-injection", "--repo", tmp_path).stderr


def test_the_demo_fails_and_then_passes():
    shown = subprocess.run([sys.executable, DEMO], capture_output=True, text=True, check=True).stdout
    for expected in (
        "block[sql-parameters]",
        "review[same-answers]",
        "(hollow-tests)",
        "FAIL: ",
        "PASS: approved by @reviewer",
    ):
        assert expected in shown


def test_a_newcomers_slips_get_a_hint(repo):
    repo.base({"a.txt": "A\n"})
    assert "nothing was examined" in prgate("check", "--repo", repo.path, "--only", "size").stderr
    assert "a finding's id" in prgate("explain", "--repo", repo.path, "67b7194929").stderr
