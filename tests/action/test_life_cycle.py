import pytest

from prgate.system.sandbox import sandbox_problem
from tests.support.app_in_process import quick_policy
from tests.support.fake_github.webhooks import relayed
from tests.support.life_cycle import walk, walk_with_quoted_commands


@pytest.mark.parametrize("layout", ["single", "split"])
def test_a_pull_request_from_flaw_to_approval_and_on(shop, workflow, layout):
    def deliver(event):
        job = workflow.run(relayed(shop, event) if layout == "split" else event)
        assert job.status == 0, job.log

    walk(shop, deliver)


@pytest.mark.skipif(bool(sandbox_problem()), reason="quoted commands run only in a sandbox")
def test_quoted_commands_run_in_the_untrusted_job_and_are_judged_in_the_trusted_one(shop, workflow):
    shop.push({".prgate/policy.yml": quick_policy(tests={})})
    walk_with_quoted_commands(shop, workflow, lambda: workflow.run(shop.hub.take_events()[-1]))
