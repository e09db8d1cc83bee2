import pytest

from tests.support.shop import policy, proven

LINTER = "! git grep -n TODO -- '*.py'"


def checking(command):
    return policy(
        requirements=[{"id": "lint", "rule": "No TODO.", "enforced_by": [{"check": "command", "run": command}]}]
    )


def test_a_pass_is_shown(gate):
    run = gate("command", checking(LINTER), {"a.py": "done = 1\n"})
    assert (run.findings(), proven(run, "command")) == ([], f"`{LINTER}` passes.")


def test_a_failure_cites_the_rule_and_the_place(gate):
    [finding] = gate("command", checking(LINTER), {"a.py": "\n# TODO\n"}).findings()
    assert (finding["requirement"], finding["severity"], finding["path"], finding["line"]) == (
        "lint",
        "block",
        "a.py",
        2,
    )


def test_an_old_complaint_is_not_this_changes_even_if_it_moves(gate):
    run = gate("command", {**checking(LINTER), "a.py": "# TODO\n"}, {"a.py": "\n\n# TODO\n"})
    assert run.findings() == []
    assert any("fails on the base too" in note for note in run.report["notes"])


def test_a_second_copy_of_it_is(gate):
    [finding] = gate("command", {**checking(LINTER), "a.py": "# TODO\n"}, {"a.py": "# TODO\n# TODO\n"}).findings()
    assert finding["output"] == "a.py:2:# TODO"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-linter", "no-such-linter: not found"),
        ("python -m absent", "No module named 'absent'"),
        ("git grep --no-such-option", "with 129"),
    ],
)
def test_a_command_that_cannot_judge_is_an_error(gate, command, cause):
    run = gate("command", checking(command), {"a.py": ""})
    assert (run.verdict, cause in run.outcome("command")["reason"]) == ("error", True)


def test_a_check_that_crashes_on_both_sides_is_an_error_and_hides_no_other(gate):
    both = [{"check": "command", "run": command} for command in ("python check.py", LINTER)]
    base = {
        "check.py": "raise KeyError('old')",
        **policy(requirements=[{"id": "a", "rule": "A.", "enforced_by": both}]),
    }
    run = gate("command", base, {"a.py": "# TODO\n"})
    assert "KeyError: 'old'" in run.outcome("command")["reason"]
    assert [finding["path"] for finding in run.report["findings"]] == ["a.py"]


def test_a_failure_that_names_no_file_counts_though_the_base_fails_too(gate):
    run = gate("command", {**checking("! grep -q TODO *.py"), "a.py": "# TODO\n"}, {"b.py": "# TODO\n"})
    assert (run.verdict, [finding["requirement"] for finding in run.findings()]) == ("fail", ["lint"])


def test_deleting_the_check_fails_it(gate):
    run = gate("command", {**checking("bash check"), "check": "exit 0\n"}, {"check": None})
    assert run.verdict == "fail"
