import pytest

from tests.support.pulls import policy, rule


@pytest.mark.parametrize(
    ("base", "found"),
    [
        (rule("check: command, run: ./tools/lint.py shop.py"), ["tools/lint.py"]),
        (rule("check: command, run: 'ruff check shop.py && uv run python -u tools/lint.py'"), ["tools/lint.py"]),
        (policy("tests: {setup: bash tools/lint.py}"), ["tools/lint.py"]),
        (rule("check: command, run: ruff check tools/lint.py shop.py"), []),
    ],
)
def test_a_script_that_the_policy_runs_is_part_of_it_and_its_targets_are_not(repo, base, found):
    repo.base({**base, "tools/lint.py": "raise SystemExit(1)\n", "shop.py": ""})
    repo.commit({"tools/lint.py": "", "shop.py": "x = 1\n"})
    assert [finding["path"] for finding in repo.check(only="gate-config").findings()] == found
