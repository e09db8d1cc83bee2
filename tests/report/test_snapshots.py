"""Whole reports, as people see them. PRGATE_UPDATE_SNAPSHOTS=1 writes them anew."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from prgate.engine import gate
from prgate.engine.inspect import Options
from prgate.model.facts.behaviour import CallDifference, Differences, Mutants, MutatedLine
from prgate.model.pull import PullRequest
from prgate.report import render
from prgate.system.facts import stored
from prgate.system.records import checked
from tests.support.pulls import AFTER, BEFORE, policy, pull, review, rule
from tests.support.repo import BY_AGENT, Repo

SNAPSHOTS = Path(__file__).with_name("snapshots")
CHECKS = ("content", "gate-config", "new-tests", "mutation", "behaviour", "claims", "owner", "approval")
TEST = "from shop.price import total\n\n\ndef test_total():\n    assert total([0.1, 0.2]) == 0.3\n"


def small(repo):
    repo.base(BEFORE | {"shop/__init__.py": ""} | policy("tests: {runner: pytest}"))
    head = repo.commit(AFTER | {"tests/test_price.py": TEST}, BY_AGENT)
    call = CallDifference("shop/price.py", 2, "total", "total([0.1, 0.2])", "0.30000000000000004", "0.3")
    results = {
        "new-tests": {"proven": ["`test_total` fails without the change and passes with it."]},
        "mutation": {"facts": stored(Mutants(survivors=(MutatedLine(call.path, 2, "return round(sum(prices), 3)"),)))},
        "behaviour": {"facts": stored(Differences(calls=(replace(call, pinned_by="test_total"),)))},
    }
    outcomes = [{"check": check, "stage": "dynamic", "result": result} for check, result in results.items()]
    return pull(dynamic={"head": head, "outcomes": outcomes})


def large(repo):
    def helpers(numbers):
        return "".join(
            f"def helper_{n}(items):\n    kept = items[{n}:]\n    return sorted(kept)\n\n\n" for n in numbers
        )

    def report(number):
        return f"def report_{number}(rows):\n    if rows:\n        print(rows[{number}])\n"

    verify = "def verify_token(token):\n    return decode(token, check_expiry=True)\n"
    house_rule = rule(r"check: content, paths: ['shop/**'], forbid: 'print\(rows.[0-4]\b'")
    repo.base({"shop/auth.py": verify, "shop/tools.py": helpers(range(12))} | house_rule)
    reviewed = repo.commit(
        {"shop/tools.py": helpers(range(8)), "shop/lists.py": helpers(range(8, 12))}
        | {f"shop/report_{number}.py": report(number) for number in range(12)}
        | {"CODEOWNERS": "* @reviewer\n", "README.md": "# Shop\n", "uv.lock": "version = 1\n"},
        BY_AGENT,
    )
    repo.commit({"shop/auth.py": verify.replace("True", "False")}, BY_AGENT)
    return pull(reviews=[review("reviewer", reviewed)])


def clean(repo):
    repo.base(BEFORE)
    repo.commit(AFTER | {"README.md": "Totals are rounded.\n"})


@pytest.fixture(scope="module", params=[small, large, clean], ids=lambda make: make.__name__)
def case(request, tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("snapshot") / "repo")
    snapshot = request.param(repo)
    snapshot = snapshot and checked(snapshot | {"url": "https://github.example/acme/shop/pull/7"}, PullRequest, "it")
    verdict = gate.check(repo.path, "main", "change", Options(("map", *CHECKS), cache=False, diff=True), pull=snapshot)
    # A new check, or a new bundled requirement, should not outdate every snapshot.
    outcomes = tuple(outcome for outcome in verdict.outcomes if outcome.check in CHECKS)
    return request.param.__name__, replace(verdict, outcomes=outcomes, rulebook="RULEBOOK"), repo


def shown(verdict, format):
    text = render(verdict, format)
    if format == "json":
        return json.dumps(json.loads(text)["changes"], indent=1) + "\n"
    return re.sub(r"(?s)<style>.*</style>\n", "", text)


@pytest.mark.parametrize(
    ("format", "suffix"), [("text", "txt"), ("markdown", "md"), ("html", "html"), ("json", "json")]
)
def test_the_whole_report_is_as_it_was_read(case, format, suffix):
    name, verdict, repo = case
    text = shown(verdict, format)
    for commit in repo.git("rev-list", "--all").split():
        text = text.replace(commit, "COMMIT").replace(commit[:7], "COMMIT")
    for number, finding in enumerate(verdict.findings, 1):
        text = text.replace(finding.id, f"FINDING{number}")
    if os.environ.get("PRGATE_UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / f"{name}.{suffix}").write_text(text, encoding="utf-8")
    assert text == (SNAPSHOTS / f"{name}.{suffix}").read_text(encoding="utf-8")
