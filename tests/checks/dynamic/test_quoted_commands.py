"""A description's commands, run again on both sides, and its claims held against runs of the tests."""

import pytest

from prgate.checks.dynamic.quoted_commands import repeat
from prgate.system.sandbox import sandbox_problem
from tests.support.shop import FIX, SHOP, kinds, policy, proven, suite

CHECKS = "claims,quoted-commands"
WHY = "`shipping` charged for an order of exactly fifty.\n\n## Evidence\n"
FIFTY = 'python -c "from shop.price import shipping; print(shipping(50))"'

needs_sandbox = pytest.mark.skipif(bool(sandbox_problem()), reason="quoted commands run only in a sandbox")


def block(*lines):
    return "\n".join(["```", *lines, "```", ""])


def evidence(run):
    return [(piece["state"], piece["reason"]) for piece in run.report["claims"]["evidence"]]


@needs_sandbox
def test_output_that_agrees_is_proof_with_its_before_and_after(gate):
    text = (
        f"Before:\n{block(f'$ {FIFTY}', '5')}After:\n"
        + block(
            "$ source .venv/bin/activate", "$ echo 50 > order", f"$ uv run {FIFTY.replace('50', '$(cat order)')}", "0"
        )
        + block(">>> from shop.price import shipping", ">>> shipping(50)", "0")
        + "`python -m pytest -q tests/test_limit.py` — 1 passed"
    )
    run = gate(CHECKS, SHOP, FIX, description=WHY + text)
    assert run.findings() == []
    assert [state for state, _ in evidence(run)] == ["repeated"] * 4
    assert proven(run, "claims").count("was `5`, now `0`") == 2
    assert "was `1 failed" in proven(run, "claims")


@needs_sandbox
def test_output_that_differs_needs_a_review_and_both_texts_are_shown(gate):
    invented = 'python -c "from shop.price import free"'
    run = gate(CHECKS, SHOP, FIX, description=f"{WHY}`{FIFTY}` prints `17`.\n\n`{invented}` prints `True`.")
    assert kinds(run) == [("review", "output-differs")] * 2
    assert run.findings()[0]["output"] == "The description quotes:\n17\nIt printed:\n0"


@needs_sandbox
def test_what_the_sandbox_cannot_serve_is_only_said(gate, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "0")
    monkeypatch.setattr(repeat, "SECONDS_A_RUN", 3)
    monkeypatch.setattr(repeat, "MOST_COMMANDS", 6)
    reasons = {
        "shopctl --staging": "needs a program",
        "python -c \"raise OSError('Network is unreachable')\"": "needs a network",
        "python -c \"import os; print(os.environ['SHOP_TOKEN'])\"": "needs a secret",
        'python -c "import a_package_of_mine"': "needs a package",
        'python -c "import random; print(random.random())"': "something else each time",
        "sleep 600": "did not finish",
        "echo late": "after the first 6",
    }
    lines = [line for command in reasons for line in (f"$ {command}", "0")]
    text = block(*lines[:8]) + block(*lines[8:10]) + block(*lines[10:])
    run = gate(CHECKS, SHOP, FIX, description=WHY + text)
    assert run.findings() == []
    for (state, reason), expected in zip(evidence(run), reasons.values(), strict=True):
        assert (state, expected in reason) == ("only said", True), reason


def test_nothing_runs_without_a_sandbox(gate, without_sandbox, tmp_path):
    without_sandbox()
    run = gate(CHECKS, SHOP, FIX, description=WHY + block(f"$ touch {tmp_path}/ran", "done"))
    assert (run.verdict, (tmp_path / "ran").exists()) == ("pass", False)
    assert "only in a sandbox" in evidence(run)[0][1]


def test_assurances_are_held_against_the_tests(gate):
    tests = suite(limit="assert shipping(50) == 0", large="assert shipping(80) == 0")
    said = "Tidies `shipping`. No behaviour change.\n\nAll tests pass. `test_large` fails without the fix."
    run = gate("claims,new-tests,old-tests", SHOP, {**FIX, "tests/test_limit.py": tests}, description=said)
    messages = " ".join(finding["message"] for finding in run.findings("claims"))
    assert kinds(run, "claims") == [("block", "contradicted")] * 2
    assert ("test_limit` fails on the base" in messages, "passes on the base too" in messages) == (True, True)
    assert [claim["state"] for claim in run.report["claims"]["claims"]] == ["contradicted", "confirmed"]


def test_all_tests_pass_is_contradicted_by_one_that_fails(gate):
    wrong = {"tests/test_limit.py": suite(limit="assert shipping(50) == 0")}
    [finding] = gate("claims,new-tests", SHOP, wrong, description="All tests pass.").findings("claims")
    assert "test_limit` fails with this change" in finding["message"]


def test_an_earlier_releases_results_lack_the_check_and_hold_nothing_up(repo):
    repo.base({**SHOP, **policy(tests={})})
    results = {"head": repo.commit(FIX), "outcomes": []}
    pull = {"author": "requester", "body": f"{WHY}`{FIFTY}` prints `0`."}
    run = repo.check(only=CHECKS, pull={**pull, "dynamic": results})
    assert (run.verdict, run.outcome("quoted-commands")["status"]) == ("pass", "not_run")
    assert evidence(run)[0][0] == "only said"
    assert repo.check(only=CHECKS, pull=pull).verdict == "pending"
    current = {**results, "known_checks": ["quoted-commands"]}
    assert repo.check(only=CHECKS, pull={**pull, "dynamic": current}).verdict == "pending"
