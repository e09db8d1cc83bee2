"""Crashes and the cache, shown with checks made for the purpose."""

import os
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from prgate.checks import all_checks
from prgate.model.finding import Finding, Result
from tests.support.pulls import policy, rule

RULES = "requirements: [{id: a, rule: A., enforced_by: [{check: paths, forbid: [a]}, {check: commits, subject: x}]}]"


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    monkeypatch.setenv("PRGATE_CACHE_DIR", str(tmp_path / "cache"))
    checks = {check.id: check for check in all_checks()}
    monkeypatch.setattr("prgate.engine.running.all_checks", lambda: tuple(checks.values()))
    return lambda id, **fields: checks.update({id: replace(checks[id], **fields)})


def crash(subject):
    raise KeyError("lost")


def test_a_crash_is_that_checks_error_and_the_others_still_report(repo, stand_in):
    stand_in("commits", run=crash)
    repo.base(policy(RULES))
    repo.commit({"b": ""})
    run = repo.check(only="paths,commits")
    assert (run.verdict, run.status, run.outcome("paths")["status"]) == ("error", 2, "ran")
    assert "KeyError" in run.outcome("commits")["reason"]
    repo.commit({"a": ""})
    assert repo.check(only="paths,commits").verdict == "fail"


def test_a_check_that_could_only_warn_does_not_hold_the_gate(repo, stand_in):
    stand_in("commits", run=crash)
    repo.base(rule("check: commits, subject: x", "warn"))
    run = repo.check(only="commits")
    assert (run.verdict, run.outcome("commits")["status"]) == ("pass", "error")


def test_checks_run_side_by_side(repo, stand_in):
    both = threading.Barrier(2, timeout=60)
    for id in ("paths", "commits"):
        stand_in(id, run=lambda subject: Result(proven=(str(both.wait()),)))
    repo.base(policy(RULES))
    assert repo.check(only="paths,commits").verdict == "pass"


def test_a_result_is_reused_only_for_the_same_content_and_options(repo, stand_in):
    runs = []

    def count(subject):
        runs.append(subject)
        return Result((Finding("Found.", path=os.fsdecode(b"caf\xe9"), requirement="house"),))

    def is_run(*arguments):
        before = len(runs)
        assert len(repo.check(*arguments, only="commits", head=None).findings()) == 1
        return len(runs) > before

    stand_in("commits", run=count)
    repo.base(rule("check: commits, subject: x"))
    assert [is_run(), is_run(), is_run("--no-cache")] == [True, False, True]
    repo.write({"a": "1"})
    assert [is_run(), is_run()] == [True, False]
    other = repo.path.parent / "policy.yml"
    for text, expected in [
        (rule("check: commits, subject: x", "warn"), False),
        (rule("check: commits, subject: y"), True),
    ]:
        other.write_text(*text.values())
        assert is_run("--policy", other) is expected
    for entry in filter(Path.is_file, Path(os.environ["PRGATE_CACHE_DIR"]).rglob("*")):
        entry.write_bytes(entry.read_bytes().replace(b"Found", b"Wrong"))
    assert is_run()


def test_an_error_is_not_cached(repo, stand_in):
    repo.base(policy(RULES))
    stand_in("commits", run=crash)
    assert repo.check(only="commits").verdict == "error"
    stand_in("commits", run=lambda subject: Result())
    assert repo.check(only="commits").verdict == "pass"


def test_a_cache_that_cannot_be_written_changes_nothing(repo, monkeypatch):
    monkeypatch.setenv("PRGATE_CACHE_DIR", "/dev/null/cache")
    repo.base(policy(RULES))
    repo.commit({"a": ""})
    assert repo.check(only="paths").verdict == "fail"
