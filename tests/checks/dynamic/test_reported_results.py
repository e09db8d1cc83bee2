"""The untrusted run's results reach the trusted side as JSON, and acceptance criteria are tied to them."""

import json

from prgate.engine.inspect import Options, inspect
from prgate.engine.rulebook import policy_for
from prgate.model.check import Execution
from prgate.model.pull import DynamicResults
from prgate.system.git.change import open_change
from prgate.system.records import to_json
from tests.support.shop import FIX, SHOP, kinds, policy, proven, suite

CRITERIA = """\
## Acceptance criteria
- [x] Fifty ships free: `tests/test_limit.py::test_limit`
- [x] Small orders still pay
  - `test_small`
- [x] Gifts are wrapped (test_later)
- [x] Refunds work (`test_refund`)
- [ ] It feels fast
"""


def test_criteria_are_judged_from_reported_results(repo, python):
    repo.base({**SHOP, "tests/test_gifts.py": suite("import pytest", later="pytest.skip()"), **policy(tests={})})
    repo.commit(FIX)
    checks = ["new-tests", "old-tests", "mutation"]
    with open_change(repo.path, "main", "change") as change:
        outcomes = inspect(change, policy_for(change), Options(checks, execution=Execution(str(python))))
    pull = {"author": "requester", "body": CRITERIA}
    only = ",".join([*checks, "criteria"])

    waiting = repo.check(only=only, pull=pull)
    assert waiting.outcome("new-tests")["status"] == "not_run"
    assert proven(waiting, "criteria") == ""
    assert any("and not run: `tests/test_limit.py::test_limit`" in note for note in waiting.report["notes"])

    run = repo.check(only=only, pull={**pull, "dynamic": json.loads(to_json(DynamicResults(change.head, outcomes)))})
    assert kinds(run) == [("block", "invented-test"), ("review", "not-passed"), ("warn", "no-test")]
    assert run.findings()[-1]["message"] == "No test is named for 1 of 5 criteria: “It feels fast”."
    fifty, small = run.outcome("criteria")["proven"]
    assert ("Fifty ships free" in fifty, "Small orders still pay" in small) == (True, True)
    assert proven(run, "mutation") == "4 of 4 mutants were caught."
