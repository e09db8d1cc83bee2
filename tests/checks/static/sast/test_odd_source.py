"""Whatever a file holds, following it ends without an error, and blanking its comments moves nothing."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.checks.static.sast.identity import tokens
from prgate.checks.static.sast.sources import without_comments
from prgate.checks.static.sast.taint import regexes
from prgate.checks.static.sast.taint.marks import ALL
from prgate.code.parsing import parse

PIECES = [
    *("def f(a, *b):", "function f(a) {", "func f(a string) {", "class A:", "if a not in b:", "if (!a) {", "else:"),
    *("for a in b:", "try:", "except E:", "match a:", "case a:", "switch a {", "default:", "return a", "@a", "}"),
    *("a = b", "a += f(a)", "a, b := b, a", "f(a)", "a.get()", "'{}'.format(a)", "f'{a}'", "`${a}`", "a % ()", "é"),
    *("x = a if a else b", "[a for a in a]", "(", ")", "\n", "\n", "\n    ", "\n    ", "\n        ", " ", "await"),
    *("eval(a)", "a[b] = a", "{a: ...b}", "import a", "=>", "?", ":", ",", "*", "# a", "// a", "/* a */", "a[]"),
]
SOURCES = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
PATTERNS = st.lists(st.sampled_from([*"a.^$|+()-/", r"\w", r"\.", "[a-z]", "[^/]", r"\S", "(?:"]), max_size=8)


@given(SOURCES, st.sampled_from(["python", "javascript", "typescript", "go"]))
def test_blanking_comments_moves_nothing(text, language):
    blanked = without_comments(parse(text, language))
    assert [len(line) for line in blanked.split("\n")] == [len(line) for line in text.split("\n")]


def test_any_text_is_followed_or_listed_as_unreadable(change_scanner):
    chance = random.Random(0)
    texts = ["".join(chance.choices(PIECES, k=chance.randrange(25))) for _ in range(100)]
    files = {f"{number}.{suffix}": text for number, text in enumerate(texts) for suffix in ("py", "ts", "go")}
    result = change_scanner({}, files)()
    unreadable = {finding.path for finding in result.findings if finding.rule == "unreadable-source"}
    assert {gap.path for gap in result.unexamined} == unreadable


def test_a_long_chain_of_assignments_is_followed_to_its_end(change_scanner):
    text = "def f(a):\n" + "    a += ' '\n" * 2000 + "    eval(a)\n"
    assert [finding.line for finding in change_scanner({}, {"a.py": text})().findings] == [2002]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@given(PATTERNS.map("".join), st.text("a./-; ", max_size=4))
def test_text_that_a_pattern_accepts_holds_nothing_that_it_is_said_to_rule_out(pattern, text):
    try:
        is_accepted = re.search(pattern, text)
    except re.error:
        return
    regex = regexes.Regex(pattern)
    marks = (
        regexes.when_matched(regex, from_start=False, to_end=False) if is_accepted else regexes.when_not_found(regex)
    )
    assert [mark for mark in (regexes.DANGEROUS if ALL in marks else marks) if mark in text] == []


def test_layout_is_no_part_of_codes_identity():
    assert tokens('run("a #b", c)') == tokens("run(\n    'a #b',  # why\n    c,\n)") != tokens('run("a #c", c)')
