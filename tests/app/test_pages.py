import json
import re

import requests

from prgate.app.web import visitors
from prgate.app.web.recorded_verdict import recorded_verdict
from prgate.report.json_report import render
from tests.support.app_in_process import agents_pull, approved_pull, on_both_databases
from tests.support.life_cycle import FIXED, FLAWED, WRITERS

PATHS = ("/", "/trends", "/record", "/repos/acme/shop/pulls/1", "/repos/acme/shop/record.jsonl")


def queue_of(gate, login):
    text = gate.browser_of(login).get(gate.url).text
    sections = re.findall(r"<h2>(.*?) <(.*?)</section>", text, re.DOTALL)
    return {title: [int(number) for number in re.findall(r"<h3>.*?pulls/(\d+)", body)] for title, body in sections}


def everything_stored(store):
    tables = ("deliveries", "repositories", "checks", "record", "pulls")
    return [store.database.rows(f"SELECT * FROM {table}") for table in tables]


@on_both_databases
def test_the_queue_shows_each_person_their_own_turn(gate, shop):
    shop.permissions[shop.hub.account("reader").login] = "read"
    agents_pull(shop)
    agents_pull(shop, {"export.py": FLAWED})
    agents_pull(shop, {"export.py": FIXED + "\nDRAFT = 1\n"}).is_draft = True
    agents_pull(shop, {"export.py": FIXED + "\nMORE = 1\n"}, by="third").comment("owner", "/prgate own")
    gate.settle()
    rest = {"Needs a fix": [2], "Drafts": [3]}
    assert queue_of(gate, "reviewer") == {"Ready for you": [1, 4], **rest}
    assert (
        queue_of(gate, "owner") == queue_of(gate, "third") == {"Ready for you": [1], "Waiting on others": [4], **rest}
    )
    assert queue_of(gate, "reader") == {"Ready for you": [], "Waiting on others": [1, 4], **rest}
    reader = gate.browser_of("reader")
    assert "#2</a> (<code>export.py</code>)" in reader.get(gate.url).text
    assert all(reader.get(gate.url + path).ok for path in PATHS[:-1])


def test_the_queue_gives_an_errors_cause_and_the_trends_leave_it_out(gate, shop):
    shop.push({".prgate/policy.yml": "aprovals: 2\n"})
    agents_pull(shop)
    gate.settle()
    browser = gate.browser_of("reviewer")
    assert "did you mean" in browser.get(gate.url).text
    assert "No pull request that was opened in that time has been judged" in browser.get(f"{gate.url}/trends").text


def test_a_visitor_without_rights_sees_nothing_and_stores_nothing(app, gate, store, shop, monkeypatch):
    pull = approved_pull(shop, title="Secret plans")
    gate.settle()
    pull.merge("third")
    gate.settle()
    before = everything_stored(store)
    assert {requests.get(gate.url + path).status_code for path in PATHS} == {401}
    assert requests.get(gate.url, cookies={"prgate-session": "made-up"}).status_code == 401
    stranger = gate.browser_of("stranger")
    paths = (*PATHS, "/?repository=acme/shop", f"/record?commit={pull.merge_commit}", "/repos/acme/none/pulls/1")
    answers = [stranger.get(gate.url + path) for path in paths]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 404, 404, 404, 200, 404]
    assert not any("Secret" in answer.text or "acme/shop" in answer.text for answer in answers)
    assert answers[3].text == answers[-1].text
    assert everything_stored(store) == before

    member = gate.browser_of("third")
    assert "Secret plans" in member.get(f"{gate.url}/record").text
    del shop.permissions["third"]
    assert member.get(gate.url + PATHS[3]).status_code == 404
    monkeypatch.setattr(visitors, "RIGHTS_SECONDS", 0)
    assert "Secret plans" not in member.get(f"{gate.url}/record").text


def test_withheld_detail_is_shown_only_to_those_who_can_write(app, gate, store):
    files = {".prgate/policy.yml": "withhold_security_findings: true\n"}
    shop = app.install(app.hub.repository("acme/shop", files, WRITERS))
    app.public.add(shop.name)
    pull = shop.open_pull("outsider", {"export.py": FLAWED}, fork=True)
    gate.settle()
    report = store.record.latest(shop.id, 1, "verdict").details["report"]
    assert json.loads(render(recorded_verdict(report))) == report
    (requirement,) = {one["requirement"] for one in report["findings"] if one["check"] == "sast"}
    writer, outsider = gate.browser_of("third"), gate.browser_of("outsider")
    for path in (PATHS[3], "/trends?repository=acme/shop", PATHS[4]):
        assert requirement in writer.get(gate.url + path).text
        assert requirement not in outsider.get(gate.url + path).text
    assert "shown only to people with write access" in outsider.get(gate.url + PATHS[3]).text
    assert "subprocess" not in json.dumps(app.check(pull.head))


def test_signing_in_and_out(app, gate, shop):
    app.at_the_browser = "third"
    with requests.Session() as session:
        for wanted, reached in (("/trends?days=7", "/trends?days=7"), ("//example.invalid", "/"), ("/\\x", "/")):
            at_github = session.get(f"{gate.url}/login", params={"next": wanted}, allow_redirects=False)
            callback = session.get(at_github.headers["Location"], allow_redirects=False).headers["Location"]
            assert requests.get(callback).status_code == 400, "another browser cannot finish it"
            assert session.get(callback, allow_redirects=False).headers["Location"] == reached
        bad = ("/trends?days=0", "/record?commit=%25", "/repos/acme/shop/pulls/" + "9" * 30)
        assert {session.get(gate.url + path).status_code for path in bad} == {400}
        copied = session.cookies.get_dict()
        assert not any(token in str(copied) for token in app.hub.tokens)
        assert session.post(f"{gate.url}/logout").status_code == 401
    assert requests.get(gate.url, cookies=copied).status_code == 401
