import time

import pytest
from github import Auth

from prgate.github.client import ATTEMPTS, Client, DeniedError, GitHubError, UnavailableError
from prgate.github.overview import read_ending, summarize_open_pulls
from prgate.model.errors import PrgateError


def test_pages_are_followed(hub, shop, connect):
    for index in range(205):
        shop.set_status("a" * 40, f"job-{index}", "success")
    remote = connect(shop)
    statuses = list(remote.client.pages(f"{remote.path}/commits/{'a' * 40}/status", "statuses"))
    assert len({status["context"] for status in statuses}) == 205
    assert len(hub.requests) == 3


@pytest.mark.parametrize("status", [500, 502, 503, None])
def test_server_errors_and_dropped_connections_are_retried(hub, shop, connect, pauses, status):
    hub.fail("GET", status, times=3)
    assert connect(shop).client.get("/repos/acme/shop")["name"] == "shop"
    assert pauses == [0.5, 1, 2]


def test_a_time_out_is_retried(hub, shop, connect):
    hub.fail("GET", delay=0.5)
    assert connect(shop, timeout=1).client.get("/repos/acme/shop")["name"] == "shop"
    hub.fail("GET", delay=1.5)
    with pytest.raises(UnavailableError, match="did not answer in time"):
        connect(shop, timeout=1).client.request("GET", "/repos/acme/shop", repeatable=False)


def test_retries_end(hub, shop, connect):
    hub.fail("GET", times=100)
    with pytest.raises(UnavailableError, match="502 to GET /repos/acme/shop"):
        connect(shop).client.get("/repos/acme/shop")
    assert len(hub.requests) == ATTEMPTS


@pytest.mark.parametrize(
    ("status", "message", "headers", "seconds"),
    [
        (403, "Slow down", {"Retry-After": 7}, 7),
        (403, "You have exceeded a secondary rate limit", {}, 60),
        (429, "Too many requests", {}, 60),
        (403, "API rate limit exceeded", {"x-ratelimit-remaining": 0}, 101),
    ],
)
def test_rate_limits_are_waited_out_even_for_a_post(hub, shop, connect, pauses, status, message, headers, seconds):
    pull = shop.open_pull("owner", {"a.txt": "a"})
    hub.fail("POST", status, message=message, headers=headers | {"x-ratelimit-reset": int(time.time()) + 100})
    connect(shop).client.request("POST", "/repos/acme/shop/issues/1/comments", {"body": "a"}, repeatable=False)
    assert pauses == [pytest.approx(seconds, rel=0.1)]
    assert len(pull.comments) == 1


def test_a_long_rate_limit_is_an_error_that_says_when_it_lifts(hub, shop, connect, pauses):
    token = hub.token()
    hub.tokens[token].remaining = 0
    with pytest.raises(UnavailableError, match=r"rate limit exceeded.*lifts in 3[56]\d\d s"):
        summarize_open_pulls(connect(shop, token))
    assert not pauses


def test_refusals_are_not_retried_and_never_quote_the_token(hub, shop, connect):
    with pytest.raises(DeniedError, match="Resource not accessible"):
        read_ending(connect(shop, hub.token({})), 1)
    with pytest.raises(GitHubError, match=r"401.*Bad credentials") as caught:
        summarize_open_pulls(connect(shop, "expired-token"))
    assert "expired-token" not in str(caught.value)
    assert len(hub.requests) == 2


def test_a_redirected_write_is_not_taken_for_done(hub, shop, connect):
    hub.fail("POST", 307, message="Moved Permanently")
    with pytest.raises(GitHubError, match="307"):
        connect(shop).client.request("POST", "/repos/acme/shop/statuses/a", {"state": "pending"})


def test_an_address_that_is_not_one_is_named():
    with pytest.raises(PrgateError, match="'nowhere' is not the address of an API"):
        Client("nowhere", Auth.Token("unused"))


def test_pull_requests_are_listed_where_the_merge_queue_may_not_be_read(hub, shop, connect):
    shop.open_pull("owner", {"a.txt": "a"})
    hub.fail("graphql", 403, message="Resource not accessible by integration")
    assert [summary.number for summary in summarize_open_pulls(connect(shop))] == [1]
    assert [b"mergeQueueEntry" in request.raw for request in hub.requests] == [True, False]
