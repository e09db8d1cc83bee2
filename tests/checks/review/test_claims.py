"""What a description says, held against a change that is only read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pulls import WHY, pull
from tests.support.repo import Repo

PRICE = "def total(prices):\n    return sum(prices)\n\n\ndef discount(price):\n    return price / 2\n"
BASE = {
    "README.md": "# Shop\n",
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\ndependencies = []\n[build-system]\nrequires = []\n',
    "shop/__init__.py": "from shop.price import total\nfrom shop.tax import old_rate\n",
    "shop/price.py": PRICE,
    "shop/tax.py": "def old_rate():\n    return 0.2\n\n\ndef tax_on(price):\n    return price / 5\n",
    "shop/basket.py": "from shop.price import total\n\n\ndef check_out(prices):\n    return total(prices)\n",
    "shop/receipt.py": "def format_line(name, price):\n    return f'{name} {price}'\n",
    "tests/test_receipt.py": "from shop.receipt import format_line\n\ndef test_a():\n    assert format_line('a', 3)\n",
    "tests/test_tax.py": "from shop.tax import tax_on\n\ndef test_tax():\n    assert tax_on(10) == 2\n",
}
HEAD = {
    ".gitignore": "local/prices.json\n",
    "pyproject.toml": BASE["pyproject.toml"].replace("dependencies = []", 'dependencies = ["babel"]'),
    "shop/__init__.py": "from shop.price import total\n",
    "shop/price.py": PRICE.replace("total(prices)", "total(prices, decimal_places=2)").replace(
        "sum(prices)", "round(sum(prices), decimal_places)"
    ),
    "shop/tax.py": "def tax_on(price):\n    return price / 4\n",
    "tests/test_price.py": "from shop.price import total\n\ndef test_rounds():\n    assert total([0.1, 0.2]) == 0.3\n",
    "tests/test_tax.py": BASE["tests/test_tax.py"].replace("== 2", "== 2.5"),
}
WITH_FACTS = "claims,api-breaks,dependencies,weakened-tests"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop") / "repo")
    repo.base(BASE)
    repo.commit(HEAD)
    return repo


def judged(repo, sentences):
    """Each sentence as a paragraph of one description."""
    return repo.check(only=WITH_FACTS, description=f"{WHY}## Summary\n" + "\n\n".join(sentences))


def states(run):
    return {claim["sentence"]: claim["state"] for claim in run.report["claims"]["claims"]}


def test_false_statements_block_and_the_finding_quotes_sentence_and_fact(shop):
    false = {
        "Added `round_money` to `shop/money.py`.": "There is no `shop/money.py`",
        "Adds a new `RoundingMode` enum.": "There is no `RoundingMode`",
        "This PR updates shop/receipt.py to pad names.": "does not touch `shop/receipt.py`",
        "Updated `total` and updated the README.": "does not touch `README`",
        "I have also removed the unused `format_line` helper.": "`shop/receipt.py` still has it",
        "Renamed `format_line` to `receipt_line`.": "There is no `receipt_line`",
        "Changed `format_line` to pad names.": "does not touch `format_line`",
        "Modified `discount()` so that it rounds.": "does not touch `discount`",
        "`tests/test_receipt.py` has been updated.": "does not touch `tests/test_receipt.py`",
        "Added 12 regression tests.": "adds 1 test",
        "`shop/basket.py`: added a coupon field": "does not touch `shop/basket.py`",
        "Docs only.": "edits the logic of",
        "Documentation changes only.": "edits the logic of",
        "This PR only touches tests.": "edits the logic of",
        "Test-only change.": "edits the logic of",
        "Risk: tests only": "edits the logic of",
        "There are no new dependencies.": "`babel`",
        "Dependencies: none": "`babel`",
        "No breaking changes.": "old_rate",
    }
    findings = [found for found in judged(shop, false).findings("claims") if found["rule"] == "contradicted"]
    assert {finding["severity"] for finding in findings} == {"block"}
    for sentence, fact in false.items():
        assert any(sentence in finding["message"] and fact in finding["message"] for finding in findings), sentence


def test_true_statements_are_confirmed(shop):
    true = [
        "Added a `decimal_places` parameter to `total`.",
        "Updated `price.total()` in `shop/price.py:1`.",
        "Removed `old_rate` from `shop/tax.py`.",
        "New `tests/test_price.py::test_rounds`.",
        "Added tests for the rounding.",
        "Unit tests added.",
        "Includes unit tests.",
        "`total` now rounds.",
    ]
    run = judged(shop, true)
    assert (states(run), run.findings("claims")) == (dict.fromkeys(true, "confirmed"), [])


@pytest.mark.parametrize(
    "innocent",
    [
        [
            "`tax_on` takes a quarter.",
            "I did not change `shop/receipt.py`.",
            "Added tests for `format_line`.",
            "Updated the `format_line` documentation.",
            "We could add `round_money` to `shop/money.py`.",
            "Added `round_money` at first, but it was needless.",
            "`format_line` was removed in #3.",
            "Updated `check_out` to round.",
            "`format_line` now shows cents.",
            "Added `local/prices.json` to the ignored files.",
            "Added the `--decimal-places` option and `SHOP_DECIMAL_PLACES`.",
            "Added 6 test cases.",
            "No breaking changes for callers of `total`.",
            "Updated Node.js.",
            "~~Added `shop/money.py`.~~",
            "> Added `shop/money.py`.",
            "- [ ] Add `shop/money.py`",
        ],
        ["## Follow-up\n- Add `shop/money.py`", "**Alternatives considered:**\n- Removed `format_line`"],
        ["## Steps to reproduce\n1. Create `shop/demo.py`", "## Testing\nAdded `print_debug` to `shop/receipt.py`."],
        ["## Changes\n- `shop/receipt.py`: unchanged\n- Reworded a comment in `shop/tax.py` (docs only)"],
        [
            "- [x] Updated `README.md` (if applicable)",
            "- [x] Updated `README.md`, or no update is necessary",
            "Updated `README.md`: N/A",
            "Created `debug_total.py` (deleted afterwards).",
            "Added `PAYMENT_KEY` to the repository secrets.",
            "`out/prices.json`: updated by the nightly job",
            "Added f\u0131ve tests.",
        ],
        ["## Files changed\n- `shop/receipt.py` (benefits automatically)\n- `shop/basket.py` - inherits the rounding"],
        ["Removed `format_line` (never mind, restored it).", "Added `round_money`. On second thought, it is needless."],
        ["- Removed `format_line`\n- Deleted `shop/basket.py`", "`format_line` is back. Put `shop/basket.py` back."],
        ["Added `round_money`, then inlined it.", "- Added `cents_of`\n- Removed `cents_of` again"],
        [
            "Evidence - tests only",
            "Testing: tests only",
            "Verified by unit tests only.",
            "Receipts: docs only",
            "## Docs\nComments only.",
        ],
        ["## Evidence\nTests only.", "### Removed\n- `total`: the long fractions\n- Support for `format_line`"],
        ["### Added\n- `format_line` tests\n- Docs for `round_money`\n  - `round_money`, once it exists"],
        ["## Deployment notes\n- Add `ROUND_MODE` to `config/live.yml`"],
        ["<details><blockquote>\n<li>Updated shop/receipt.py</li>\n</blockquote></details>"],
    ],
)
def test_context_plans_negations_and_rejected_alternatives_are_no_claims(shop, innocent):
    assert [finding["message"] for finding in judged(shop, innocent).findings("claims")] == []


def test_an_answer_under_a_heading_and_a_ticked_box_of_the_template_are_assurances(repo):
    box = "- [{}] There are no new dependencies\n"
    repo.base({**BASE, "pull_request_template.md": box.format(" ")})
    repo.commit(HEAD)
    assert judged(repo, [box.format(" ")]).findings("claims") == []
    run = judged(repo, [box.format("x"), "## Breaking changes\nNone."])
    assert states(run) == {"None.": "contradicted", "There are no new dependencies": "contradicted"}


@pytest.mark.parametrize(
    "text",
    [
        "- **`shop/receipt.py`** - Added padding",
        "| File | Change |\n|-|-|\n| `shop/receipt.py` | Added padding |",
        "| File | Change | Risk |\n|-|-|-|\n| `shop/receipt.py` | Added padding | Low |",
    ],
)
def test_a_file_that_labels_an_edit_is_said_to_be_changed(shop, text):
    assert list(states(judged(shop, [text])).values()) == ["contradicted"]


def test_the_title_of_a_list_is_the_verb_of_its_items(shop):
    added = "### Added\n- `decimal_places` option\n- `round_money`: rounds to cents\n- `shop/money.py`"
    removed = "### Removed\n- `old_rate`\n- `format_line` - no longer used"
    changed = "### Changes\n- `shop/receipt.py`: uses the new total\n- `shop/basket.py` - fix coupons"
    run = judged(shop, [added, removed, changed])
    confirmed = [sentence for sentence, state in states(run).items() if state == "confirmed"]
    assert confirmed == ["`decimal_places` option", "`old_rate`"]
    severities = [finding["severity"] for finding in run.findings("claims") if finding["rule"] == "contradicted"]
    assert severities == [*["block"] * 4, "warn"]


def test_tests_that_are_said_to_be_included_must_be(repo):
    repo.base(BASE)
    repo.commit({"shop/price.py": HEAD["shop/price.py"]})
    false = ["Includes unit tests.", "This PR comes with 3 regression tests.", "Covered by new tests."]
    run = judged(repo, [*false, "Ran the suite. Includes integration tests."])
    assert states(run) == dict.fromkeys(false, "contradicted")


def test_a_misspelt_name_is_only_a_warning(shop):
    [finding] = judged(shop, ["Added `decimal_spaces`."]).findings("claims")
    assert (finding["severity"], "`decimal_places`" in finding["message"]) == ("warn", True)


def test_a_description_of_another_change(shop):
    text = "`format_line` in `shop/receipt.py` ran two columns together (#14). It now pads them to twenty characters."
    findings = shop.check(only="claims", description=text).findings()
    assert [(finding["rule"], finding["severity"]) for finding in findings] == [
        ("contradicted", "block"),
        ("other-change", "review"),
    ]


def test_what_the_description_leaves_out_is_listed_and_is_no_finding(shop):
    def left_out(*sentences):
        run = judged(shop, sentences)
        assert run.findings("claims") == []
        return [(left["kind"], left["name"]) for left in run.report["claims"]["not_described"] if left["name"]]

    assert left_out("This does not touch `tax_on`, and the total tax stays.") == [
        ("new dependency", "babel"),
        ("removed public name", "old_rate"),
        ("edited expectation", "test_tax"),
        ("changed logic", "tax_on"),
    ]
    assert left_out("With Babel, `old_rate` goes, and `tax_on` takes a quarter, as test_tax expects.") == []


def test_a_script_that_does_not_exist_needs_a_review_unless_it_is_shown_or_called_temporary(shop):
    def findings(lead, block="$ python scripts/repro.py\n0.3"):
        return shop.check(only="claims", description=f"{WHY}## Evidence\n{lead}\n```\n{block}\n```").findings()

    [finding] = findings("I ran this.")
    assert (finding["severity"], "`scripts/repro.py`" in finding["message"]) == ("review", True)
    assert "`repro`" in findings("I ran this.", "$ npm run repro\n0.3")[0]["message"]
    assert findings("With a throwaway script:") == []
    assert findings("I ran this.", "$ cat > repro.py <<EOF\nimport shop\nEOF\n$ python repro.py\n0.3") == []
    assert findings("I ran this.", "$ cd shop\n$ python price.py\n0.3") == []


def test_docs_only_allows_comments_and_reworded_help(repo):
    source = 'def usage():\n    """{}"""\n    return "{}"\n'
    repo.base({"shop/cli.py": source.format("Old.", "Give the prices")})
    repo.commit({"shop/cli.py": source.format("New.", "Give the prices")})
    said = "`usage` was unclear. This is a docs-only change."
    assert states(repo.check(only="claims", description=said)) == {"This is a docs-only change.": "confirmed"}
    repo.commit({"shop/cli.py": source.format("New.", "List all the prices")})
    assert states(repo.check(only="claims", description=said)) == {"This is a docs-only change.": "not checked"}


def test_a_persons_description_is_judged_and_plain_automations_is_not(shop):
    body = "Added `shop/money.py`."
    assert shop.check(only="claims", pull=pull(body=body)).verdict == "fail"
    run = shop.check(only="claims", pull=pull(author="dependabot[bot]", body=body))
    assert run.outcome("claims")["status"] == "not_applicable"


def test_half_a_surrogate_pair_in_a_snapshot_stays_text(shop):
    body = "## Why\nReceipts printed this:\n```\nfifteen\ud800 decimals\n```"
    assert (
        shop.check(only="rationale", pull=pull(author="claude[bot]", body=body)).outcome("rationale")["status"] == "ran"
    )


FORMS = [
    "Added `{}`.",
    "Renamed `a_b` to `{}`.",
    "### Removed\n- `{}`",
    "Ran `{}`, which prints `1`.",
    "```\n$ {}\n1\n```",
]
PIECES = [
    "total",
    "shop",
    "/",
    ".",
    ".py",
    "::",
    "(",
    "[",
    "*",
    "-",
    "'",
    "\\",
    "<<E",
    "python -m ",
    "cd ",
    "é",
    "\n",
]
STATEMENTS = st.builds(str.format, st.sampled_from(FORMS), st.lists(st.sampled_from(PIECES), max_size=5).map("".join))


@settings(max_examples=8)
@given(st.lists(STATEMENTS, min_size=8, max_size=12))
def test_any_name_or_command_gets_a_ruling(shop, statements):
    run = shop.check(only="claims,evidence", description="\n\n".join(statements))
    assert {run.outcome(check)["status"] for check in ("claims", "evidence")} == {"ran"}
