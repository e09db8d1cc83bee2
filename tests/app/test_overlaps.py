"""In each of these, an event is dealt with in full just after a job has last read GitHub."""

import pytest

from prgate.app.work.sweep import sweep
from tests.support.app_in_process import approved_pull, quick_policy

POLICY = ".prgate/policy.yml"
NEEDS_UNIT = {"id": "unit", "rule": "Pass the unit tests.", "enforced_by": [{"check": "ci", "require": ["unit"]}]}


@pytest.fixture
def settle_with(gate, shop, monkeypatch):
    def settle(happen):
        answer = gate.store.checks.answer

        def answer_late(*arguments):
            monkeypatch.setattr(gate.store.checks, "answer", answer)
            happen()
            gate.receive()
            if gate.jobs.pop(("sweep", shop.id), "absent") is None:
                sweep(gate.context, shop.id)
            answer(*arguments)

        monkeypatch.setattr(gate.store.checks, "answer", answer_late)
        gate.settle()

    gate.settle()
    return settle


def test_a_ci_result_is_heard_by_the_first_job_whose_policy_reads_it(app, gate, shop, settle_with):
    pull = approved_pull(shop)
    gate.settle()
    shop.push({POLICY: quick_policy(requirements=[NEEDS_UNIT])})
    pull.label("ready")
    settle_with(lambda: shop.run_ci(pull.head, "unit", "failure"))
    assert app.state(pull.head) == "failure"


def test_a_stricter_policy_reaches_a_pull_requests_first_job(app, shop, settle_with):
    def tighten():
        shop.push({POLICY: quick_policy(approvals=2)})
        app.emit(shop, "push", ref="refs/heads/main")

    pull = approved_pull(shop)
    settle_with(tighten)
    assert app.state(pull.head) == "pending"
