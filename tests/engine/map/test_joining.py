"""What stands beside each entry, and what a reviewer has yet to see."""

import json

from prgate.model.facts.behaviour import CallDifference, Differences, Mutants, MutatedLine, UndoneEdit, UndoneEdits
from prgate.model.facts.tests import NewTests
from prgate.model.facts.tests import TestName as Named
from prgate.system.facts import stored
from tests.support.pulls import policy, pull, review, rule

NAMES = ("pack", "ship", "bill", "mail")
DYNAMIC = "map,new-tests,mutation,behaviour,unproven-edits"


def shop(**factors):
    """Each function takes six lines, and returns on its fourth."""
    bodies = (
        f"def {name}(n):\n    a = n\n    b = a\n    return {name}_of(b) * {factors.get(name, 1)}\n\n\n"
        for name in NAMES
    )
    return {"shop/work.py": "".join(bodies)}


def reported(head, *facts, **more):
    outcomes = [{"check": one.CHECK, "stage": "dynamic", "result": {"facts": stored(one)}} for one in facts]
    return pull(dynamic={"head": head, "outcomes": outcomes, **more})


def entries_of(run):
    return {entry["name"]: entry for entry in run.report["changes"]["entries"]}


def test_what_running_showed_stands_beside_its_entry_in_every_report(repo):
    repo.base(shop() | policy("tests: {runner: pytest}") | {"shop/__init__.py": ""})
    test = "from shop.work import mail\n\n\ndef test_mail():\n    assert mail(1) == 5\n"
    head = repo.commit(shop(pack=2, ship=3, bill=4, mail=5) | {"tests/test_work.py": test})
    path = "shop/work.py"
    snapshot = reported(
        head,
        UndoneEdits((UndoneEdit(path, 4, "test_pack"),)),
        Mutants(survivors=(MutatedLine(path, 10, "return ship_of(b) / 3"),), uncovered=(MutatedLine(path, 9),)),
        Differences(calls=(CallDifference(path, 16, "bill", "bill(1)", "1", "4"),)),
        NewTests(proving=(Named("tests/test_work.py", "test_mail"),)),
    )
    entries = entries_of(repo.check(only=DYNAMIC, pull=snapshot))
    assert next(iter(entries)) == "bill", "an answer that no test expects comes first"
    assert {name: [seen["kind"] for seen in entry["observations"]] for name, entry in entries.items()} == {
        "pack": ["proven"],
        "ship": ["survived", "uncovered"],
        "bill": ["differs"],
        "mail": ["reached"],
    }
    assert [name for name, entry in entries.items() if "untested" in entry["reasons"]] == ["bill"]
    for format in ("text", "markdown", "html"):
        text = repo.check(only=DYNAMIC, pull=snapshot, format=format).stdout
        for words in ("test_pack", "1 mutant survived; 1 line that no test runs", "bill(1)", "test_mail"):
            assert words in text, format


def test_a_finding_lifts_its_entry_until_it_is_settled(repo):
    repo.base(shop() | rule(r"check: content, forbid: '\* 7'"))
    repo.commit(shop(pack=2, ship=7))
    run = repo.check(only="map,content")
    (finding,) = run.findings()
    assert [(name, entry["findings"]) for name, entry in entries_of(run).items()] == [
        ("ship", [{"id": finding["id"], "requirement": "house", "severity": "block"}]),
        ("pack", []),
    ]
    waiver = [{"user": "reviewer", "body": f"/prgate waive {finding['id']} Meant."}]
    assert list(entries_of(repo.check(only="map,content", pull=pull(comments=waiver)))) == ["pack", "ship"]


def test_a_rule_that_is_broken_everywhere_does_not_crowd_out_a_safeguard(repo):
    guard = "def is_admin(user):\n    return user.level > {}\n"
    repo.base(shop() | {"shop/roles.py": guard.format(8)} | rule(r"check: content, forbid: '\* 7'"))
    repo.commit(shop(pack=7, ship=7, bill=7) | {"shop/roles.py": guard.format(0)})
    assert list(entries_of(repo.check(only="map,content"))) == ["pack", "is_admin", "ship", "bill"]


def test_an_earlier_releases_results_hold_nothing_up(repo):
    repo.base(shop() | policy("tests: {runner: pytest}"))
    head = repo.commit(shop(pack=2))
    run = repo.check(only=DYNAMIC, pull=reported(head, NewTests(), Mutants()))
    assert run.verdict == "pass"
    assert {run.outcome(check)["status"] for check in ("behaviour", "unproven-edits")} == {"not_run"}
    assert "an earlier release" in run.outcome("behaviour")["reason"]
    current = reported(head, NewTests(), Mutants(), known_checks=DYNAMIC.split(","))
    assert repo.check(only=DYNAMIC, pull=current).verdict == "pending"


def test_a_map_that_cannot_be_drawn_is_said_and_holds_nothing_up(repo, monkeypatch):
    monkeypatch.setattr("prgate.engine.map.outline.sorted_lines", lambda code: 1 / 0)
    repo.commit(shop())
    run = repo.check("--no-cache", only="map,paths")
    assert (run.verdict, run.report["changes"]) == ("pass", None)
    assert "could not be mapped" in json.dumps(run.report["notes"])


def since(repo, *reviews):
    changes = repo.check(only="map", pull=pull(reviews=list(reviews))).report["changes"]
    names = {entry["id"]: entry["name"] for entry in changes["entries"]}
    return {
        told["reviewer"]: sorted([*map(names.get, told["entries"]), *told["paths"]]) if told["is_known"] else None
        for told in changes["since_review"]
    }


def test_each_reviewer_is_told_what_changed_since_their_own_review(repo):
    repo.base(shop())
    first = repo.commit(shop(pack=2, ship=2))
    second = repo.commit(shop(pack=2, ship=3) | {"notes.md": "Text\n"})
    head = repo.commit(shop(pack=2, ship=3, mail=2))
    reviews = [
        review("reviewer", first, "CHANGES_REQUESTED"),
        review("second", first),
        review("second", second, "COMMENTED"),
    ]
    others = [review("maintainer", head), review("outsider", first), review("coderabbitai[bot]", first)]
    assert since(repo, *reviews, *others) == {"reviewer": ["mail", "notes.md", "ship"], "second": ["mail"]}
    assert since(repo, review("reviewer", "a" * 40)) == {"reviewer": None}


def test_what_a_rebase_brought_is_left_out(repo):
    repo.base(shop() | {"other.py": "a = 1\n"})
    seen = review("reviewer", repo.commit(shop(pack=2, bill=2)))
    repo.base(shop(ship=9) | {"other.py": "a = 2\n"})
    repo.switch("change")
    repo.git("rebase", "main")
    assert since(repo, seen) == {"reviewer": []}
    assert "the patch is the same" in repo.check(only="map", pull=pull(reviews=[seen]), format="markdown").stdout
    repo.commit(shop(pack=2, ship=9, bill=2, mail=2))
    assert since(repo, seen) == {"reviewer": ["mail"]}
    repo.commit(shop(ship=9, bill=2))
    assert since(repo, seen) == {"reviewer": ["shop/work.py"]}, "an edit that was taken back is a change too"
