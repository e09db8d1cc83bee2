"""Access control from a project's habits, and what its handlers give away.

habit_examples.txt is one change. `=== path` starts a file, whose lines begin with `+`, `-` or a space as in a diff.
A comment `review: RULE` or `warn: RULE` marks the one finding that its line must get, and `silent: RULE` a look-alike.
"""

import random
import re
from pathlib import Path

import pytest

from prgate.checks.static.sast.habits import habit_findings
from prgate.checks.static.sast.habits.automaton import is_exponential
from prgate.policy.load import load_policy
from prgate.system.git.change import open_change
from tests.support.repo import Repo

PARTS = re.split(r"(?m)^=== (.+)\n", Path(__file__).with_name("habit_examples.txt").read_text())


def side(other_sign):
    texts = (
        "".join(f"{line[1:]}\n" for line in diff.splitlines() if not line.startswith(other_sign))
        for diff in PARTS[2::2]
    )
    return {path: text for path, text in zip(PARTS[1::2], texts, strict=True) if text}


HEAD = side("-")
MARKS = {
    (path, number, *found.groups())
    for path, text in HEAD.items()
    for number, line in enumerate(text.split("\n"), 1)
    if (found := re.search(r" (review|warn|silent): ([a-z-]+)$", line))
}


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("habits") / "repo")
    repo.base(side("+"))
    repo.commit(HEAD)
    with open_change(repo.path, "main", "change") as change:
        return habit_findings(change)


@pytest.mark.parametrize("path", HEAD)
def test_each_line_gets_the_finding_that_it_is_marked_with(findings, path):
    found = [(path, found.line, found.severity.value, found.rule) for found in findings if found.path == path]
    assert sorted(found) == sorted(mark for mark in MARKS if mark[0] == path and mark[2] != "silent")


def test_every_rule_has_a_silent_example_and_one_requirement():
    rules = {rule for *_, outcome, rule in MARKS if outcome != "silent"}
    assert {rule for *_, outcome, rule in MARKS if outcome == "silent"} == rules
    claimed = [rule for enforcement in load_policy(None).enforcements("sast") for rule in enforcement.options["rules"]]
    assert [rule for rule in rules if claimed.count(rule) != 1] == []


def test_a_missing_owner_check_names_a_handler_that_has_one(findings):
    assert next(found.message for found in findings if found.path == "owner/api.py") == (
        "`remove` takes any item by its id, and does not test whose it is as `read` does."
    )


@pytest.mark.parametrize(
    "expression", [r"(a+)+$", r"(a|aa)+b", r"^(\d*,?)*;", r'"(\\.|[^"])*"', r"(.*\n?)*x", r"(x+x+)+y"]
)
def test_an_ambiguous_loop_that_can_fail_is_exponential(expression):
    assert is_exponential(expression)


@pytest.mark.parametrize(
    "expression",
    [
        r"(a+)+",
        r"(a+b)+$",
        r'"(\\.|[^"\\])*"',
        r"(\w+\.)*\w+$",
        r"([0-9a-f]{2})+$",
        r"(a++)+$",
        r"(a+){2}$",
        r"(",
        r"(\b\w+\b\s*)+$",
    ],
)
def test_other_expressions_are_not(expression):
    assert not is_exponential(expression)


def test_any_text_is_judged_and_one_without_a_repeated_group_is_never_exponential():
    chance = random.Random(3)
    for _ in range(500):
        expression = "".join(
            chance.choices(["a", "b", ".", "\\w", "(", ")", "(?:", "|", "*", "+", "?", "$", "[", "{2,}"], k=9)
        )
        assert not is_exponential(expression) or re.search(r"\)[*+{]", expression)
