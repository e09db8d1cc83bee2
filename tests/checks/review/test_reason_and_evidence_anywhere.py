"""Descriptions with other headings or none, and descriptions that are huge, foreign or all markup."""

import pytest

from tests.support.pulls import AFTER, BEFORE, EVIDENCE, WHY
from tests.support.repo import Repo

TEMPLATE = "## Checklist\n- [ ] I ran `./shop --self-test`, because a reviewer cannot be expected to do that\n"
TEXT_CHECKS = "rationale,evidence,claims"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop") / "repo")
    repo.base({**BEFORE, ".github/pull_request_template.md": TEMPLATE})
    repo.commit({**AFTER, "tests/test_price.py": "def test_total_rounds():\n    x = 1\n"})
    return repo


def severities(shop, check, text):
    return [finding["severity"] for finding in shop.check(only=check, description=text).findings()]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("## 📝 Summary of the change\n`total` returned long fractions.", []),
        ("Receipts showed fifteen decimals for two teas (#12).", []),
        ("## Description\n- Round `total`, so that receipts show cents", []),
        ("## Motivation\nCustomers distrust long receipts.\n## Changes\n- Updated `total`", []),
        ("## Zusammenfassung\n- `total` lieferte viel zu viele Nachkommastellen", []),
        ("## 概要\n`total`が小数を丸めていませんでした。", []),
        ("Make `total` give sums with exactly two decimal places on printed receipts and invoices.", ["warn"]),
        ("## Changes\n- Updated `total` in `shop/price.py` to round\n- Added `tests/test_price.py`", ["block"]),
        ("## Why\n- `shop/price.py`: rounding\n- New test\n\nFixes #12", ["block"]),
        ("Various improvements to make things more robust, as discussed in #12.", ["block"]),
        ("Updated `total`.\n\n" + TEMPLATE.replace("[ ]", "[x]").replace("expected ", "expected\n"), ["block"]),
    ],
)
def test_the_reason(shop, text, found):
    assert severities(shop, "rationale", text) == found


@pytest.mark.parametrize(
    ("text", "is_enough"),
    [
        ("Covered by `tests/test_price.py::test_total_rounds`.", True),
        ("## Tests\n- Deleted `tests/test_draft.py` (of this branch)\n- New `test_total_rounds`", True),
        ("## Changes\n- New `test_total_rounds`", True),
        ("## Sample\n```console\n$ python -m shop total 0.1 0.2\n0.3\n```\n## Testing\nAll tests pass.", True),
        ("I verified that a basket of 0.1 and 0.2 shows 0.3.", True),
        ("## Nachweis\n`python -m shop total 0.1 0.2` ergibt `0.3`.", True),
        ("Adds regression tests for the cents (`tests/test_price.py`).", True),
        ("## Changes\n- Added `tests/test_price.py`", False),
        ("## Benchmark results\n| Call | Was | Now |\n|-|-|-|\n| sum | 46.0 us | 23.3 us |", True),
        ("Manually tested a basket of odd prices: its total is rounded.", True),
        ("Manually tested it in a browser, and everything looks right.", False),
        ("## Usage\n```\npython -m shop total 0.1 0.2\n```", False),
        ("## Evidence\n```\n$ echo ok\nok\n$ cat shop/price.py | wc -l\n2\n```", False),
        ('## Evidence\n`python -c "print(0.1 + 0.2)"` prints `0.30000000000000004`.', False),
        ("## Evidence\n```\n>>> round(0.1 + 0.2, 2)\n0.3\n```", False),
        ("## Evidence\n```\n>>> from shop.price import total\n>>> total([0.1, 0.2])\n0.3\n```", True),
    ],
)
def test_the_evidence(shop, text, is_enough):
    assert severities(shop, "evidence", f"{WHY}## Notes\n{text}") == ([] if is_enough else ["block"])


def test_a_new_test_is_evidence_whatever_it_is_called(repo):
    source = "pub fn total() -> u8 {{ {} }}\n"
    test = "#[test]\nfn total_is_two() {\n    assert_eq!(total(), 2);\n}\n"
    repo.base({"src/lib.rs": source.format(1)})
    repo.commit({"src/lib.rs": source.format(2) + test})
    for said, findings in (("total_is_two", 0), ("total_is_three", 1)):
        run = repo.check(only="evidence,weakened-tests", description=f"## Validation\n- cargo test {said}")
        assert len(run.findings("evidence")) == findings


def test_a_finding_gives_a_sentence_to_complete_and_no_heading(shop):
    reason, evidence = sorted(shop.check(only=TEXT_CHECKS, description="Updated `total`.").findings(), key=str)[::-1]
    assert "Without this change, `total` …" in reason["fix"]
    assert "I ran `…`" in evidence["fix"]
    assert "section" not in reason["message"] + evidence["message"]


@pytest.mark.parametrize(
    "filler",
    [
        "Added `a_b`, ",
        "`",
        "[a](",
        "<b>",
        "> - ",
        "| a | b |\n",
        "# Why\n",
        "test_a.",
        "```\n$ a '\n```\n",
        "小数",
        "a/",
        "We tidied that line, no behaviour change. ",
        pytest.param("word " * 2000 + ":\n" + "- go\n" * 1990, id="a long title above a long list"),
    ],
)
def test_a_huge_description_gets_a_verdict(shop, filler):
    text = WHY + EVIDENCE + "## Notes\n" + filler * (20_000 // len(filler))
    run = shop.check(only=TEXT_CHECKS, description=text)
    assert run.findings("rationale") + run.findings("evidence") == []
    assert run.outcome("claims")["status"] == "ran"


def test_a_description_past_the_limit_is_refused(shop):
    run = shop.check(only=TEXT_CHECKS, description="a " * 200_000)
    assert (run.status, "description is larger than the limit" in run.stderr) == (2, True)


@pytest.mark.parametrize("format", ["html", "markdown", "text"])
def test_a_quoted_sentence_stays_text(shop, format):
    text = WHY + "Added `shop/money.py` for &lt;script&gt;alert(1)&lt;/script&gt; \x1b[2J @everyone."
    shown = shop.check(only="claims", description=text, format=format).stdout
    assert "shop/money.py" in shown
    assert "\x1b" not in shown
    assert format == "text" or "<script>alert" not in shown
