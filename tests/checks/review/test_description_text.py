"""Rationale, evidence, owner and scope, as people and agents write them."""

import pytest

from tests.support.pulls import AFTER, BEFORE, BODY, EVIDENCE, WHY, policy, rule
from tests.support.repo import Repo

TEXT_CHECKS = "rationale,evidence,owner,scope"
TEMPLATE = """\
## Why
Explain which problem this solves, as in #1, and why this is the way to solve it.

## Evidence
<!-- What did you run? -->
- [ ] I ran `python -m shop --self-test` and saw no errors

Owner: @your-login
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop") / "repo")
    old_tests = {"tests/test_old.py": "def test_kept(): ...\n", "tests/test_gone.py": "def test_removed(): ...\n"}
    repo.base(
        {**BEFORE, **old_tests, ".github/PULL_REQUEST_TEMPLATE.md": TEMPLATE, "shop/web.py": 'TAX_RATE = "/basket"'}
    )
    repo.commit({**AFTER, "tests/test_price.py": "def test_total_rounds():\n    x = 1\n", "tests/test_gone.py": None})
    return repo


def complaints(shop, text, only=TEXT_CHECKS):
    return sorted(finding["check"] for finding in shop.check(only=only, description=text).findings())


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        BODY.replace("\n", "\r\n").encode("utf-16"),
        "\ufeff" + BODY.upper().replace("TOTAL", "total").replace("PYTHON -M", "python -m"),
        BODY.replace("## Why", "###### 1. 🤔 Why is this needed?").replace(
            "## Evidence", "# How has this been tested?"
        ),
        BODY.replace("## Why\n", "**Motivation and context**: ").replace("## Evidence\n", "Verification: "),
        BODY.replace("## Why\n", "- __Rationale:__ ").replace("Owner: ", "## Owner\n- "),
        BODY.replace("## Why\n", "Why\n===\n### The bug\n").replace("Owner: ", "## Owner: "),
        BODY.replace("## Evidence\n", "<details><summary>Test plan</summary>\n\n").replace(
            "Owner:", "</details>\n\nOwner:"
        ),
        BODY.replace("## Evidence\n", "**Testing**\n**Before:** broken\n**After:** "),
        BODY.replace("## Why", "## :bulb: Why").replace("## Evidence", "## Manual checks"),
        BODY.replace("## Why\n", "***Why***\n").replace("Owner: ", "## Owner "),
        BODY.replace("Owner: @requester", "Owned by _@requester_"),
        BODY.replace("Owner: @requester", "Ticket: none<br>Owner - @requester"),
        BODY.replace("Owner: @requester", "| Field | Value |\n|---|---|\n| **Owner** | @requester |"),
        BODY.replace("`0.3`.\n", "`0.3`.\n---\n"),
        "<details>\n\n<summary>Original prompt</summary>\n\n> Scope: docs/**\n> Tests: add tests/test_tax.py\n\n"
        f"</details>\n\n{BODY}",
        BODY.replace("@requester", "[Requester](https://github.com/requester)"),
        TEMPLATE.replace("solve it.", "solve it. Receipts printed what `total` returned in full.")
        .replace("-->", "-->\n![receipt](https://example.com/a.png)")
        .replace("your-login", "requester"),
    ],
)
def test_sections_are_found_however_they_are_marked(shop, text):
    assert complaints(shop, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        TEMPLATE,
        TEMPLATE.replace("[ ]", "[x]"),
        f"<!--\n{BODY}\n-->",
        f"<details>\n<!--\n\n{BODY}\n-->",
        f"```\n{BODY}\n```",
        "## Why\n[//]: # (see #12 for the reason)\n## Evidence\n## Owner\nNobody <!-- @requester -->",
        "## Why\n## Evidence\n## Owner\n\n🤖 Generated with [Claude Code](https://claude.com/claude-code)",
    ],
)
def test_what_a_reader_cannot_see_or_the_author_did_not_write_is_not_content(shop, text):
    assert complaints(shop, text) == ["evidence", "owner", "rationale"]


@pytest.mark.parametrize(
    ("reason", "is_grounded"),
    [
        ("Receipts showed fifteen decimals, as reported in SHOP-41.", True),
        ("Customers complained at https://example.com/forum/9 about receipts.", True),
        ("The sum in price.py was never rounded.", True),
        ("Receipts printed whatever total returned.", True),
        ("TAX_RATE made the fractions longer still.", True),
        ("The /basket page showed fifteen decimals.", True),
        ("Receipts crashed with `ValueError: too long`.", True),
        ("Die Funktion `total` lieferte zu viele Nachkommastellen.", True),
        ("`total`が小数を丸めていませんでした。", True),
        ("This improves maintainability and/or follows `best practices`, e.g. UTF-8.", False),
        ("The `compute_grand_sum` helper in shop/billing.py was wrong.", False),
        ("Mejora la calidad del código y sigue las mejores prácticas.", False),
        ("Receipts showed 19.989999 instead of 19.99 for two teas.", True),
        ("Printing a receipt raised OverflowError, as issue 12 reports.", True),
        ("This makes the code follow PEP-8 and best practices.", False),
        ("This improves the quality.\n\nCo-Authored-By: Claude <noreply@anthropic.com>", False),
        ("This improves the quality.\n- [ ] I read https://example.com/guide", False),
        ("The total function kept every decimal.", True),
        ("Receipts showed too many decimals:\n```\nTea 19.989999\n```", True),
        ("Receipts showed too many decimals:\n```\nreturn sum(prices)\n```", True),
        ("This improves the total quality of the project.", False),
        ("This follows best practices throughout.\n```\nbetter code\n```", False),
        ("shop/price.py", False),
        ("It is better.\n\n## Changes\nRounds `total` in shop/price.py.", False),
    ],
)
def test_rationale(shop, reason, is_grounded):
    assert complaints(shop, f"## Why\n{reason}", "rationale") == ([] if is_grounded else ["rationale"])


@pytest.mark.parametrize(
    "reason", ["Customers saw a total that was too long.", "The page showed only:\n```\nOops\n```"]
)
def test_a_rationale_that_may_name_something_gets_a_warning(shop, reason):
    run = shop.check(only="rationale", description=f"## Why\n{reason}")
    assert (run.verdict, [finding["severity"] for finding in run.findings()]) == ("pass", ["warn"])


def test_a_setting_is_not_taken_for_an_invented_test(repo):
    repo.base({**BEFORE, "settings.yml": "test_payment_gateway: local\n"})
    repo.commit(AFTER)
    settings = (
        "It is the same in `test_mode`. With `test_card_numbers` enabled, all tests pass. "
        "I set test_clock_speed to 2. `test_payment_gateway` was local."
    )
    assert complaints(repo, EVIDENCE + settings, "evidence") == []
    assert complaints(repo, f"{EVIDENCE}`test_mode` passes. Added `test_tax`.", "evidence") == ["evidence"] * 2


@pytest.mark.parametrize(
    ("evidence", "is_enough"),
    [
        ("```\n$ curl localhost:8000/basket\n0.3\n```", True),
        ("All tests pass. I also put 0.1 and 0.2 in a basket, and the receipt said 0.3.", True),
        ("Einen Warenkorb mit 0,1 und 0,2 angelegt; der Beleg zeigt 0,3 statt 0,30000004.", True),
        ("`pytest tests/test_price.py::test_total_rounds` passes.", True),
        ("Added test_total_rounds, which fails without the fix.", True),
        ("`pytest -k test_total` passes.", True),
        ('<img src="https://example.com/receipt.png">', True),
        ("Dropped `tests/test_gone.py`; `python -m shop total 1` still prints `1`.", True),
        ("Ran `./shop --db test_db` and https://example.com/tests/test_other.py agrees.", True),
        ("- [x] All 42 tests pass\n- [x] `ruff check .` is clean\n- [x] No regressions in shop/price.py", False),
        ("Ran `uv run pytest -q` and `npm run lint`.", False),
        (
            "```\n$ python -m pytest\ncollected 2 items\ntests/test_old.py .. [100%]\n=== 2 passed in 0.1s ===\n```",
            False,
        ),
        ("`pytest tests/test_old.py` passes.", False),
        ("CI: https://github.com/shop/shop/actions/runs/1", False),
        ("| Basket | Before | After |\n|---|---|---|\n| 0.1, 0.2 | 0.30000004 | 0.3 |", True),
        ("- Before: 0.30000004\n- After: 0.3", True),
        ("`total([1])` gives `1`.", True),
        ("All tests pass, and a basket of 0.1 and 0.2 now shows 0.3.", True),
        ("`python -m unittest tests.test_price.test_total_rounds` passes.", True),
        ("There is no tests/test_tax.py yet. Ran `python -m shop total 1` and saw `1`.", True),
        ("Tests pass on 3.11, 3.12 and 3.13, and lint is clean.", False),
        ("I couldn't run `python -m shop total 0.1 0.2` here.", False),
        ("Unable to run `python -m shop total 0.1 0.2` in the sandbox.", False),
        ("- ✅ `python -m compileall -q shop`\n- ✅ `git diff --check`\n- `python manage.py test -v 2`", False),
        ("The existing tests cover `total` already.", False),
        ("```\n$ npm test\n> shop@1.0.0 test\n> jest\nTests: 2 passed, 2 total\n```", False),
        ("```\n$ pytest\ntests/test_old.py ..\n2 passed\n```", False),
        ("All tests pass.\n\nCloses https://github.com/shop/shop/issues/12", False),
        ("All tests pass.\n\nMade with [Cursor](https://cursor.com)", False),
        ("All tests pass.\n\n🤖 Generated with [Some Tool](https://example.com)", False),
        ("All tests pass.\n\nCo-Authored-By: Claude Opus 4.5 <noreply@anthropic.com>", False),
        (
            "All tests pass.\n\n<!-- This is an auto-generated comment: release notes by coderabbit.ai -->\n"
            "* **Tests**\n  * Totals of 0.1 and 0.2 are rounded.\n"
            "<!-- end of auto-generated comment: release notes by coderabbit.ai -->",
            False,
        ),
        ("Checked that `total([0.1, 0.2])` returns `0.3` and all tests pass.", True),
        ("A basket of 0.1 and 0.2 shows 0.3 with no errors.", True),
        ("Added `test_total_rounds`, for a case that was never tested.", True),
        ("None of the receipts changed: `total([1, 2])` is `3`.", True),
        ("Ran the full test suite (142 tests) on Python 3.12.", False),
        ("Tests for `total` in `price.py` and lint pass.", False),
        ("```\n<paste output here>\n```", False),
        ("Tested manually and it works as expected.", False),
        ("Alle 42 Tests sind erfolgreich durchgelaufen.", False),
        ("- [ ] Run `python -m shop total 0.1 0.2`\n  and see `0.3`", False),
        ("I have not run `python -m shop total 0.1 0.2` yet.", False),
        ("All tests pass.\n\n🤖 Generated with [Claude Code](https://claude.com/claude-code)", False),
    ],
)
def test_evidence(shop, evidence, is_enough):
    assert complaints(shop, f"## Evidence\n{evidence}", "evidence") == ([] if is_enough else ["evidence"])


@pytest.mark.parametrize(
    "cited", ["tests/test_tax.py", "tests/test_price.py::test_tax", "test_total_is_exact", "web/price.test.ts"]
)
def test_an_invented_test_spoils_any_evidence(shop, cited):
    [finding] = shop.check(only="evidence", description=f"{EVIDENCE}And `{cited}` passes.").findings()
    assert cited in finding["message"]


def test_an_invented_test_is_found_by_its_dotted_name(shop):
    text = f"{EVIDENCE}`python -m unittest tests.test_price.PriceTest.test_tax` passes."
    [finding] = shop.check(only="evidence", description=text).findings()
    assert "test_tax" in finding["message"]


@pytest.mark.parametrize(("path", "found"), [("docs/guide.md", 0), ("docs/conf.py", 1), ("requirements.txt", 1)])
def test_documentation_alone_needs_no_evidence(repo, path, found):
    repo.commit({"README": "Shop", path: "x"})
    assert len(complaints(repo, WHY, "evidence")) == found


@pytest.mark.parametrize(
    "owner", ["@Copilot", "@claude[bot]", "@dependabot", "@shop/team", "TBD", "a@example.com", "TBD\n\ncc @reviewer"]
)
def test_who_cannot_be_the_owner(shop, owner):
    assert complaints(shop, f"Owner: {owner}", "owner") == ["owner"]


@pytest.mark.parametrize(
    ("scope", "outside"),
    [
        ("Scope: shop/**, tests/**", 0),
        ("## Scope\n- `shop/price.py`\n- tests/", 0),
        ("## Scope\n```\n{shop,tests}/*.py\n```", 0),
        ("Scope: shop and tests", 0),
        ("Scope: only the **rounding**, and its tests and/or docs.", 0),
        ("**Scope:** shop/**", 2),
        ("Scope: `docs/`", 3),
        ("Scope: `docs/new.md`", 3),
        ("*Scope:*\n- `shop/`", 2),
        ("Scope: these folders:\n- `shop/`", 2),
        ("Scope: `shop/**`\n\nI also tidied `tests/`.", 2),
        ("## Scope\n`shop/**` only; nothing in `tests/` is touched.", 2),
        ("## Scope\nNo changes to `shop/web.py`.", 0),
        ("## Scope\nRounds `price.total` to `0.01`, as shown on `/basket`.", 0),
    ],
)
def test_scope(shop, scope, outside):
    assert len(complaints(shop, scope, "scope")) == outside


def test_headings_can_be_added(repo):
    repo.base({**BEFORE, ".prgate/policy.yml": "headings: {rationale: [Begründung], evidence: [検証], owner: [Dueño]}"})
    repo.commit(AFTER)
    text = BODY.replace("Why", "BEGRÜNDUNG").replace("Evidence", "検証").replace("Owner", "Dueño")
    assert complaints(repo, text) == []


def test_the_template_comes_from_the_base(repo):
    repo.base({"pull_request_template.md": BODY})
    repo.commit({"pull_request_template.md": None, **AFTER})
    assert complaints(repo, BODY) == ["evidence", "owner", "rationale"]


def test_without_a_description_the_text_checks_are_not_requested(shop):
    run = shop.check(only=TEXT_CHECKS + ",approval")
    assert {run.outcome(check)["status"] for check in [*TEXT_CHECKS.split(","), "approval"]} == {"not_requested"}
    assert run.verdict == "pass"


def test_a_label_of_the_template_ends_the_section_before_it(repo):
    template = "**Risk**\n\n**Rollback**\n"
    repo.base({**rule("check: description, sections: [Risk]"), "pull_request_template.md": template})
    assert complaints(repo, f"{template}Revert it.", "description") == ["description"]


def test_a_solo_maintainers_draft_needs_no_owner(repo):
    repo.base(policy("solo: true"))
    assert complaints(repo, WHY, "owner") == []
    assert complaints(repo, "Owner: @Copilot", "owner") == ["owner"]
