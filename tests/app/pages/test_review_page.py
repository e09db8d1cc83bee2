"""The diff in the App and in a file, and the page of a replay."""

import re

from prgate.model.facts.behaviour import CallDifference, Differences, Mutants, MutatedLine
from prgate.system.facts import stored
from tests.support import keys
from tests.support.app_in_process import agents_pull
from tests.support.browser import PHONE
from tests.support.life_cycle import FIXED, FLAWED, WRITERS
from tests.support.pulls import policy, pull, rule
from tests.support.repo import BY_AGENT, prgate

PULL = "/repos/acme/shop/pulls/1"
SHIPPING = "def shipping(total):\n    if total > 50:\n        return 0\n    return 5\n"
WORDS_THAT_BREAK = """() => [...document.querySelectorAll('.comparisons code')].flatMap(code =>
    [...code.firstChild.data.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(code.firstChild, word.index);
        range.setEnd(code.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]))"""


def open_file(browser, folder, html):
    assert html.startswith("<!doctype html>")
    (folder / "page.html").write_text(html)
    browser.open((folder / "page.html").as_uri())


def under(browser, code):
    """The row below the one that shows the code."""
    return browser.page.locator(".diff tr.added", has_text=code).locator("+ tr").inner_text()


def test_the_app_shows_the_diff_in_the_maps_order(gate, shop, visit, browser, look_over):
    agents_pull(shop, {"a.py": SHIPPING, "export.py": FLAWED, "README.md": "# The shop\n"})
    text = visit(PULL)
    assert browser.page.locator("main > .part > summary code").all_inner_texts() == ["export_stock", "shipping"]
    assert "which the policy forbids" in under(browser, "shell=True")
    assert browser.page.locator(".diff .keyword").first.inner_text() == "def"
    assert "# The shop" not in text, "documentation is folded"
    assert "# The shop" in browser.page.content()
    look_over("review")
    assert "shipping" not in visit(PULL, "stranger")


def test_the_map_and_the_diff_do_not_give_a_withheld_finding_away(app, visit, browser):
    shop = app.install(app.hub.repository("acme/shop", policy("withhold_security_findings: true"), WRITERS))
    app.public.add(shop.name)
    hidden = FIXED.replace("(rows))", "(rows))  # \u202e")
    opened = shop.open_pull("outsider", {"a.py": SHIPPING, "export.py": hidden}, fork=True)
    for login, order, remarks in (
        ("third", ["export_stock", "shipping"], 1),
        ("outsider", ["shipping", "export_stock"], 0),
    ):
        visit(PULL, login)
        assert browser.page.locator(".map a").all_inner_texts() == order
        assert browser.page.locator(".remark").count() == browser.page.locator(".map .known").count() == remarks
    assert re.findall(r"^\d\. \[`(\w+)", opened.comments[0].body, re.MULTILINE) == ["shipping", "export_stock"]


def test_the_file_has_what_running_showed_at_its_lines_and_fits_a_phone(repo, browser, look_over, tmp_path):
    password = keys.drawn(18)
    repo.base({"price.py": SHIPPING} | policy("tests: {runner: pytest}"))
    edited = SHIPPING.replace("> 50", ">= 50").replace("return 5", "return 7")
    head = repo.commit({"price.py": edited, "db.yml": f"url: postgres://shop:{password}@db/shop\n"})
    rows = [{"label": "GET /shipping?total=50", "was": '{"shipping_charge": 5}', "now": '{"shipping_charge": 0}'}]
    results = {
        "mutation": {
            "facts": stored(
                Mutants(
                    survivors=(MutatedLine("price.py", 2, "if total >= 51:"),), uncovered=(MutatedLine("price.py", 4),)
                )
            )
        },
        "behaviour": {
            "facts": stored(Differences(calls=(CallDifference("price.py", 4, "shipping", "shipping(1)", "5", "7"),))),
            "findings": [{"message": "A probe answers differently.", "severity": "review", "comparisons": rows}],
        },
    }
    outcomes = [{"check": check, "stage": "dynamic", "result": result} for check, result in results.items()]
    snapshot = pull(dynamic={"head": head, "outcomes": outcomes})
    html = repo.check(only="map,mutation,behaviour", pull=snapshot, format="html").stdout
    assert password not in html
    open_file(browser, tmp_path, html)
    assert "no test fails with if total >= 51:" in under(browser, ">= 50")
    assert "shipping(1) was 5 and is 7" in under(browser, "return 7")
    assert "no test runs this" in browser.page.locator(".diff tr.added", has_text="return 7").inner_text()
    look_over("file")
    browser.look_like(PHONE, "light")
    was, now = (browser.page.locator(f"[data-label={label}]").bounding_box() for label in ("Was", "Now"))
    assert was["x"] == now["x"], "they are stacked"
    assert browser.evaluate(WORDS_THAT_BREAK) == []


def test_a_block_can_be_judged_on_a_replays_page_even_on_a_phone(repo, browser, look_over, tmp_path):
    repo.git("remote", "add", "origin", f"https://me:{keys.drawn(12)}@github.example/acme/shop.git")
    repo.base(rule("check: content, forbid: shell=True"))
    commit = repo.base({"export.py": FLAWED}, BY_AGENT)
    html = prgate("replay", "--repo", repo.path, "--base", "main", "--last=1", "--only=content", "--format=html").stdout
    open_file(browser, tmp_path, html)
    text, block = browser.page.inner_text("main"), browser.page.locator(".finding.block")
    assert "replay of acme/shop" in text
    assert "An agent's pull request (1 of these) will also need a reason, evidence, a human owner and an" in text
    assert "Keep the house rule." in browser.page.locator(".chart").first.inner_text()
    for words in ("def export_stock():", "shell=True)", "Fix: Keep the house rule."):
        assert words in block.inner_text()
    address = block.get_by_role("link").get_attribute("href")
    assert re.fullmatch(rf"https://github.example/acme/shop/commit/{commit}#diff-[0-9a-f]{{64}}R7", address)
    look_over("replay")
    browser.look_like(PHONE, "light")
    numbers = [cell.bounding_box() for cell in browser.page.locator(".chart td[data-label]").all()]
    assert max(box["x"] + box["width"] for box in numbers) <= PHONE[0]
