import pytest

from prgate.app.work.queue import retry_delay
from prgate.github.client import DeniedError, GitHubError, UnavailableError
from tests.support.app_in_process import approved_pull


def test_an_outage_is_tried_longer_than_a_refusal_and_never_before_a_limit_lifts():
    def delays(error):
        return [retry_delay(error, tried) for tried in range(5)]

    assert delays(UnavailableError("down")) == [2, 10, 30, 120, None]
    assert delays(UnavailableError("limited", wait=900))[:2] == [900, 900]
    assert delays(DeniedError("no")) == [2, None, None, None, None]


def test_a_token_is_reused_until_it_is_refused(app, gate, shop):
    pull = approved_pull(shop)
    gate.settle()
    assert sum(request.path.endswith("/access_tokens") for request in app.hub.requests) == 1
    app.hub.tokens.clear()
    pull.dismiss(pull.reviews[0])
    with pytest.raises(GitHubError, match="401"):
        gate.settle()
    gate.sweep()
    assert app.state(pull.head) == "pending"


def test_a_check_that_the_app_may_not_publish_stays_due(app, gate, shop):
    app.rights["checks"] = "read"
    approved_pull(shop)
    with pytest.raises(DeniedError, match="not accessible"):
        gate.settle()
    assert gate.store.checks.backlog()[0] == 1
