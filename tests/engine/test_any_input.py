"""Whatever a description, snapshot or policy holds, the answer is a verdict or a clear error, never a crash."""

import contextlib
import json
from dataclasses import replace
from datetime import date

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from prgate.checks import all_checks
from prgate.engine.decide import decide
from prgate.engine.gate import judge
from prgate.engine.inspect import Options, inspect
from prgate.engine.rulebook import policy_for
from prgate.model.errors import PrgateError
from prgate.model.finding import Stage
from prgate.model.pull import Comment, PullRequest
from prgate.policy.document import parse
from prgate.policy.layers import LayerOrigin, read_layers
from prgate.policy.load import load_policy
from prgate.policy.schema import policy_schema
from prgate.report import render
from prgate.system.git.change import open_change
from prgate.system.records import from_json
from tests.support.damage import damaged
from tests.support.pulls import BODY, PEOPLE, agent_change, comment, pull, review
from tests.support.repo import Repo

RULES = [
    {"check": "paths", "forbid": ["shop/**"]},
    {"check": "changed-together", "when": ["shop/"], "also": ["CHANGELOG.md"]},
    {"check": "size", "max_lines": 1, "ignore": ["docs/"]},
    {"check": "commits", "subject": "^fix", "require_trailers": ["Signed-off-by"]},
    {"check": "content", "paths": ["*.py"], "forbid": "round", "header": "^#"},
    {"check": "description", "title": "^fix", "sections": ["Risk"], "checkboxes": {"section": "Why", "need": "one"}},
    {"check": "ci", "require": ["unit"]},
]
POLICY = {
    "approvals": 1,
    "extends": ["signed-off"],
    "severity": {"weak-random": "warn"},
    "headings": {"rationale": ["Grund"]},
    "teams": {"shop/core": ["reviewer"]},
    "requester_patterns": ["asked by @(\\w+)"],
    "tests": {"runner": "pytest"},
    "probes": [{"name": "api", "serve": "python server.py", "requests": ["GET /"]}],
    "requirements": [{"id": "house", "rule": "Keep it.", "applies_to": {"paths": ["**"]}, "enforced_by": RULES}],
    "waivers": [{"requirement": "house", "paths": ["docs/"], "reason": "Prose.", "expires": "2999-01-01"}],
}
QUICK = [*(one["check"] for one in RULES), *(check.id for check in all_checks() if check.stage is not Stage.STATIC)]
AT = "2026-01-02T03:04:05Z"
FINDING = {
    "message": "It fails.",
    "severity": "review",
    "path": "shop/price.py",
    "line": 2,
    "source": "return 1",
    "cwe": [89],
    "other_paths": ["a"],
    "trace": [{"path": "a", "line": 1, "note": "Here."}],
    "comparisons": [{"label": "a", "was": "1", "now": "2"}],
    "output": "Lost.",
    "requirement": "house",
}
FACTS = {"proves_change": True, "differences": [["GET /", "api"]], "tests": {"tests/test_a.py": {"test_a": "passed"}}}
MARKDOWN = [
    *("\n## Why\n", "\n## Evidence\n", "\nOwner: ", "\nScope: ", "\n## Acceptance criteria\n", "\n## Risk\n"),
    *("\n", "\n\n", " ", "`", "\n```\n", "**", "- [x] ", "- [ ] ", "> ", "|", "\n|-|-|\n", "---", "<!--", "-->"),
    *("<b>", "<br>", "<h2>", "</h2>", "&#0;", "[", "](", ")", "{", ",", "}", "*", "/", "\\", "..", "::", "é", "\0"),
    *("\udc80", "@reviewer", "#1", "http://[", "abcdef1", "total", "test_a", "tests/test_a.py", "pytest -k ", "shop/"),
    *("/prgate ", "own", "approve ", "waive "),
]


class Shop:
    def __init__(self, change):
        self.change, self.head, self.policy = change, change.head, policy_for(change)
        self.outcomes = inspect(change, self.policy, Options(QUICK, cache=False))

    def decide(self, pull):
        return decide(self.policy, self.change, self.outcomes, today=date(2026, 1, 1), pull=pull, only=QUICK)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop") / "repo")
    agent_change(repo, {".prgate/policy.yml": yaml.safe_dump(POLICY), "CODEOWNERS": "* @shop/core"})
    with open_change(repo.path, "main", "change") as change:
        yield Shop(change)


def snapshot(head):
    return pull(
        body=f"{BODY}\n## Acceptance criteria\n- It adds up: `test_a`\n",
        people={login: PEOPLE[login] for login in ("requester", "reviewer")},
        reviews=[review("reviewer", head, at=AT)],
        comments=[comment("reviewer", f"/prgate approve {head}", at=AT, edited_by="reviewer")],
        threads=[{"users": ["reviewer"], "resolved": False, "path": "a", "line": 1}],
        teams={"shop/core": ["reviewer"]},
        edits=[{"before": "Scope: shop/", "at": AT}],
        base_changes=[{"at": AT}],
        ci={"unit": "success"},
        labels=["a"],
        branch="claude/a",
        earlier_heads=[head],
        marks=["a"],
        requesters=["a"],
    )


def assert_sound(verdict):
    assert [one.result.reason for one in verdict.outcomes if "crashed" in (one.result.reason or "")] == []
    assert all(render(verdict, format) for format in ("text", "markdown", "html", "sarif"))
    assert json.loads(render(verdict, "json"))["verdict"] == "fail"


def read(value):
    with contextlib.suppress(PrgateError):
        return from_json(json.dumps(value), PullRequest, "the snapshot")


@given(st.lists(st.sampled_from(MARKDOWN), max_size=30).map("".join))
def test_any_description_or_comment(shop, text):
    sound = read(snapshot(shop.head))
    assert_sound(shop.decide(replace(sound, title=text, body=text, comments=(Comment("reviewer", text),))))


@given(st.data())
def test_any_snapshot(shop, data):
    if found := read(data.draw(damaged(snapshot(shop.head)))):
        assert_sound(shop.decide(found))


@given(damaged({"findings": [FINDING], "facts": FACTS, "proven": ["So."], "status": "ran", "reason": "Why."}))
@example({"facts": {"differences": None, "tests": "\udc80"}})
def test_any_reported_results(shop, result):
    outcomes = [{"check": check, "stage": "dynamic", "result": result} for check in ("new-tests", "behaviour")]
    if found := read(snapshot(shop.head) | {"dynamic": {"head": shop.head, "outcomes": outcomes}}):
        assert_sound(shop.decide(found))


@given(damaged(POLICY))
def test_any_policy(shop, value):
    try:
        document = parse(yaml.safe_dump(value), "policy.yml")
        policy = load_policy(read_layers(document, LayerOrigin({}.get), policy_schema(all_checks())))
    except PrgateError as error:
        assert "policy.yml" in str(error)  # noqa: PT017
    else:
        assert_sound(judge(shop.change, policy, Options(QUICK, cache=False), pull=read(pull(body=""))))
