import sys

from tests.support.repo import prgate
from tests.support.shop import FIX, SHOP, policy

TEXT_CHECKS = "rationale,evidence,owner,scope,description"
PRICE = {"shop/price.py": "def total(prices):\n    return sum(prices)\n"}


def describe(repo, *arguments):
    run = prgate("describe", "--repo", repo.path, *arguments)
    assert run.status == 0, run.stderr
    return run.stdout


def unmet(repo, description):
    return {finding["requirement"] for finding in repo.check(only=TEXT_CHECKS, description=description).findings()}


def test_a_draft_gives_the_facts_and_passes_only_once_it_is_filled_in(repo):
    repo.commit(PRICE, "Add totals")
    draft = describe(repo)
    assert "- `Add totals`\n\n- `shop/price.py` added (+2 -0)\n" in draft
    assert unmet(repo, draft) == {"grounded-rationale", "evidence-beyond-ci", "named-owner"}
    answers = {
        "## Why\n": "Receipts had no sum at all (#12).\n",
        "## Evidence\n": "`python -m shop total 1 2` prints `3`.\n",
        "## Owner\n": "@maintainer\n",
    }
    for heading, text in answers.items():
        draft = draft.replace(heading, heading + text)
    assert unmet(repo, draft) == set()


def test_text_from_the_change_cannot_fill_a_draft_in(repo):
    repo.commit({"a`\n## Owner\n@ada.py": "a = 1\n"}, "Owner: @ada")
    repo.commit(PRICE, "` Why: `total` was missing from shop/price.py, see #12 \x1b[2J")
    draft = describe(repo)
    assert "\x1b" not in draft
    assert unmet(repo, draft) == {"grounded-rationale", "evidence-beyond-ci", "named-owner"}


def test_the_policys_own_sections_and_the_templates_boxes_are_offered_empty(repo):
    template = "## AI assistance\n- [ ] None\n- [x] Some\n"
    settings = """\
extends: disclosure-checkbox
requirements: [{id: risks, rule: Name them., enforced_by: [{check: description, sections: [Risks, Motivation]}]}]
"""
    repo.base({".prgate/policy.yml": settings, ".github/pull_request_template.md": template})
    repo.commit(PRICE)
    draft = describe(repo)
    assert "## AI assistance\n\n- [ ] None\n- [ ] Some\n" in draft
    assert "## Risks" in draft
    assert "## Motivation" not in draft
    assert {"risks", "disclosure-checkbox"} <= unmet(repo, draft)


def test_a_large_change_gets_a_short_draft(repo):
    repo.commit({f"shop/{number}.txt": "a\n" for number in range(200)})
    assert "and 189 more files" in describe(repo)


def test_the_weightiest_proof_comes_first(repo):
    repo.base({**SHOP, **policy(probes=[{"name": "hello", "run": "echo hello"}], tests={"mutation_seconds": 1})})
    repo.commit(FIX)
    evidence = describe(repo, "--run-tests", "--python", sys.executable).partition("## Evidence")[2]
    places = [evidence.index(words) for words in ("fails without this change", "still passes", "to the probes")]
    assert places == sorted(places)


def test_a_drafts_claims_are_true_and_leave_nothing_out(repo):
    repo.base({**PRICE, "shop/tax.py": "def rate():\n    return 0.2\n\n\ndef gone():\n    return 1\n"})
    repo.commit({"shop/price.py": "def total(prices):\n    return 0\n", "shop/tax.py": "def rate():\n    return 0.1\n"})
    draft = describe(repo)
    assert "- Changed `total` in `shop/price.py`.\n" in draft
    assert "- Removed `gone` from `shop/tax.py`.\n" in draft
    claims = repo.check(only="claims", description=draft).report["claims"]
    assert ({claim["state"] for claim in claims["claims"]}, claims["not_described"]) == ({"confirmed"}, [])
