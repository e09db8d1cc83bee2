import pytest

from tests.support.fake_github.webhooks import relayed
from tests.support.life_cycle import walk


@pytest.mark.parametrize("layout", ["single", "split"])
def test_a_pull_request_from_flaw_to_approval_and_on(shop, workflow, layout):
    def deliver(event):
        job = workflow.run(relayed(shop, event) if layout == "split" else event)
        assert job.status == 0, job.log

    walk(shop, deliver)
