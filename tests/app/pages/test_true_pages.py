"""The pages say no more than is true, to a reviewer, an auditor and a lead."""

from datetime import datetime

from prgate.app.web.rendering import moment
from tests.support.app_in_process import agents_pull, approved_pull
from tests.support.life_cycle import FIXED, FLAWED

PULL = "/repos/acme/shop/pulls/1"


def comment_on(pull):
    return next(comment.body for comment in pull.comments if comment.body.startswith("<!-- prgate"))


def section_of(browser, title):
    return browser.page.locator("section", has_text=title).locator("h2").inner_text().rpartition(" ")[0]


def test_tests_that_were_not_run_are_not_passed_over(shop, visit):
    pull = agents_pull(shop)
    for text in (visit(PULL), comment_on(pull)):
        not_examined = text.partition("Not examined")[2]
        assert "Tests were not run. To turn them on, add" in not_examined
        assert "Nothing:" not in not_examined


def test_a_merge_that_outran_the_gate_shows_no_pass_and_keeps_its_owner(gate, store, shop, visit, browser, look_over):
    pull = approved_pull(shop)
    gate.settle()
    approved = pull.head
    pull.push({"export.py": FLAWED})
    pull.merge("third")
    text = visit(PULL)
    assert f"Its last commit, {pull.head[:7]}, was not judged" in text
    assert "Owner: @owner · Approved by: nobody" in browser.page.inner_text("#merge")
    assert browser.page.inner_text("h2.verdict").startswith(f"Earlier verdict, on commit {approved[:7]}")
    assert browser.page.locator("#merge .pass, #merge.pass, h2 .pass").count() == 0
    look_over("outrun")
    assert "not judged\t@owner\tnobody" in visit("/record")
    assert store.record.latest(shop.id, 1, "merge").details["owner"] == "owner"


def test_an_approver_is_named_while_the_owner_has_yet_to_accept(shop, visit):
    pull = agents_pull(shop)
    pull.review("reviewer")
    assert "Owner: @owner (has not accepted) · Approved by: @reviewer" in visit(PULL)
    assert "(has not accepted) · **Approved by:** `@reviewer`" in comment_on(pull)


def test_a_waiver_is_in_the_list_of_merges_and_in_the_banner(gate, store, shop, visit, browser, look_over):
    pull = approved_pull(shop, {"export.py": FLAWED})
    gate.settle()
    findings = store.record.latest(shop.id, 1, "verdict").details["report"]["findings"]
    for block in (finding for finding in findings if finding["severity"] == "block"):
        pull.comment("third", f"/prgate waive {block['id']} Only staff can reach it.")
    gate.settle()
    pull.merge("third")
    assert "pass 1 waiver" in visit("/record")
    look_over("record")
    visit(PULL)
    banner = browser.page.inner_text("#merge")
    assert "with the verdict pass 1 waiver" in banner
    assert "plain-commands at export.py:7 was waived by @third: Only staff can reach it." in banner
    look_over("waived")


def test_the_history_has_the_time_of_the_merge_and_every_acceptance(app, gate, shop, visit, browser):
    def when(time):
        return moment(datetime.fromisoformat(time).timestamp())

    pull = agents_pull(shop)
    gate.settle()
    app.click(pull, "owner")
    accepted = pull.comment("owner", "/prgate own")
    gate.settle()
    pull.review("owner")
    gate.settle()
    pull.merge("third")
    pull.merged_at = "2031-05-06T07:08:09Z"
    visit(PULL)
    rows = browser.page.locator("#history + table tr").all_inner_texts()
    assert rows[1] == f"2031-05-06 07:08 UTC\t{pull.merge_commit[:7]}\tMerged by @third"
    assert [row.split("\t")[2] for row in rows if "wnership" in row] == [
        "@owner accepted ownership by approving",
        "@owner accepted ownership with a /prgate comment",
        "@owner clicked “Accept ownership”",
    ]
    assert any(row.startswith(when(accepted.at)) and "/prgate" in row for row in rows)


def test_a_request_for_changes_makes_it_the_authors_turn_until_they_push(shop, visit, browser):
    pull = agents_pull(shop, title="Export the stock")
    pull.comment("owner", "/prgate own")
    pull.review("reviewer", "CHANGES_REQUESTED")
    for login in ("reviewer", "third"):
        assert "@claude[bot]: Make the changes that @reviewer requested" in visit("/", login)
        assert section_of(browser, "Export the stock") == "Waiting on the author"
    pull.push({"export.py": FIXED.replace("sorted(rows)", "sorted(rows, reverse=True)")})
    visit("/")
    assert section_of(browser, "Export the stock") == "Ready for you"
    assert f"Since @reviewer reviewed {pull.reviews[0].commit[:7]}: export_stock changed." in visit(PULL)
    assert "since your review" in browser.page.inner_text(".map")
    assert "since your review" not in visit(PULL, "third")


def test_a_merged_closed_or_draft_pull_request_asks_for_no_review(gate, store, shop, visit, browser):
    merged, closed, draft = (agents_pull(shop, {"export.py": f"{FIXED}\nA = {number}\n"}) for number in range(3))
    draft.is_draft = True
    assert "Review the change, and approve it" in visit(PULL)
    merged.merge("third")
    closed.close()
    for number, standing in enumerate(("merged", "closed", "draft"), 1):
        text = visit(f"/repos/acme/shop/pulls/{number}")
        assert browser.page.inner_text("h1 .badge") == standing
        assert "and approve" not in text
        assert ("Next\n" in text) == ("Mark it ready for review" in text) == (standing == "draft")
    assert "and approve" not in visit("/")
    assert [row.number for row in store.database.rows("SELECT number FROM diffs")] == [3], "code is not kept for longer"


def test_the_trends_tell_agents_from_people(shop, visit, browser, look_over):
    def by(model):
        return f"Export\n\nCo-Authored-By: Claude {model} <noreply@anthropic.com>"

    agents_pull(shop, {"export.py": FLAWED}, message=by("Opus 4.5"))
    agents_pull(shop, message=by("Sonnet 4.5"))
    shop.open_pull("third", {"export.py": FLAWED + "A = 1\n"}, branch="codex/export")
    for number in range(3):
        shop.open_pull("third", {"CODEOWNERS": f"{number} @third\n"})
    visit("/trends")
    writers = [row.split("\t")[:2] for row in browser.page.locator("#writers tr").all_inner_texts()[1:]]
    assert writers == [
        ["All agents", "3"],
        ["Claude Code", "2"],
        ["Claude Opus 4.5", "1"],
        ["Claude Sonnet 4.5", "1"],
        ["Codex", "1"],
        ["People (no agent's mark)", "3"],
    ]
    broken = browser.page.locator("#of-agents tr", has_text="plain-commands")
    for words in ("Use no shell.", "2 (67%)", "Claude Code: 1 of 2", "Codex: 1 of 1"):
        assert words in broken.inner_text()
    peoples_own = browser.page.locator("#of-people tr").nth(1).inner_text().split()[0]
    assert peoples_own not in browser.page.inner_text("#of-agents")
    look_over("trends")
    broken.get_by_role("link", name="#1").click()
    assert browser.page.url.endswith(PULL)


def test_the_record_finds_what_people_paste_or_says_what_it_takes(app, gate, shop, visit, browser, look_over):
    def search(text):
        browser.open(f"{gate.url}/record?repository=acme/shop")
        browser.page.get_by_label("Pull request or commit").fill(text)
        with browser.page.expect_navigation():
            browser.page.keyboard.press("Enter")

    pull = agents_pull(shop)
    visit("/record")
    site = f"{app.hub.url}/acme/shop"
    for text in (
        "#1",
        " 1 ",
        "Acme/Shop#1",
        pull.head[:5].upper(),
        f"{site}/pull/1/files",
        f"{site}/commit/{pull.head}",
    ):
        search(text)
        assert browser.page.url.endswith(PULL), text
    for text, message in (("#4", "Nothing in the record matches #4"), ("owner@example.com", "such as #4")):
        search(text)
        assert message in browser.page.inner_text("form.filters #problem")
        assert browser.page.get_by_label("Pull request or commit").input_value() == text
    look_over("search")
    browser.follow("Trends")
    assert browser.page.locator("select[name=repository]").input_value() == "acme/shop"
    for path in ("/repos/acme/shop/pulls/99", "/nowhere", "/trends?days=0&repository=acme/shop"):
        browser.open(gate.url + path)
        assert browser.page.locator("nav a").all_inner_texts() == ["Queue", "Trends", "Record"]
    browser.follow("Record")
    assert browser.page.url.endswith("/record?repository=acme/shop")
