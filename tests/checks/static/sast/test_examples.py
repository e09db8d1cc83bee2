"""Every file of examples/ goes through the real gate, in one scan.

A line `=== path` starts a file. A comment `block: RULE`, `review: RULE` or `warn: RULE` marks the one finding
that its line must get; `silent: RULE` marks a look-alike. No other line may get any.
"""

import re
from pathlib import Path

import pytest

from prgate.checks.static.sast.pattern_rules import bandit_rules, semgrep_rules
from prgate.checks.static.sast.sources import LANGUAGES
from prgate.checks.static.sast.taint.rules import sink_kinds
from prgate.policy.load import load_policy

RULES = [
    *(rule for kind in sink_kinds().values() if any(kind.levels.values()) for rule in kind.rules.values()),
    *(rule for language in LANGUAGES for rule in semgrep_rules(language)),
    *bandit_rules().values(),
]
EXAMPLES = {
    path.stem: dict(zip(parts[1::2], parts[2::2], strict=True))
    for path in sorted(Path(__file__).with_name("examples").glob("*.txt"))
    for parts in [re.split(r"(?m)^=== (.+)\n", path.read_text())]
}
FILES = {path: text for files in EXAMPLES.values() for path, text in files.items()}


def marks(files):
    lines = ((path, number, line) for path, text in files.items() for number, line in enumerate(text.split("\n"), 1))
    return {
        (path, number, *found.groups())
        for path, number, line in lines
        if (found := re.search(r"(?:#|//) (block|review|warn|silent): (\S+)$", line))
    }


def of_these_rules(result):
    """The project's habits have tests of their own."""
    ids = {"unreadable-source", *(rule.id for rule in RULES)}
    return [finding for finding in result.findings if finding.rule in ids]


@pytest.fixture(scope="module")
def scan(change_scanner):
    return change_scanner({}, FILES)


@pytest.fixture(scope="module")
def findings(scan):
    return of_these_rules(scan())


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_line_gets_the_finding_that_it_is_marked_with(findings, name):
    found = [(one.path, one.line, one.severity.value, one.rule) for one in findings if one.path in EXAMPLES[name]]
    assert sorted(found) == sorted(mark for mark in marks(EXAMPLES[name]) if mark[2] != "silent")


def test_every_pattern_under_semgreps_default_front_end_finds_the_same(scan, findings):
    assert of_these_rules(scan(is_quick=False)) == findings


def test_every_rule_has_a_firing_and_a_silent_example():
    ids = {rule.id for rule in RULES}
    assert {rule for *_, outcome, rule in marks(FILES) if outcome != "silent"} == ids
    assert {rule for *_, outcome, rule in marks(FILES) if outcome == "silent"} == ids


def test_every_rule_has_a_cwe_a_fix_and_one_requirement():
    claimed = [rule for one in load_policy(None).enforcements("sast") for rule in one.options["rules"]]
    assert [rule.id for rule in RULES if not (rule.cwe and rule.fix and claimed.count(rule.id) == 1)] == []
