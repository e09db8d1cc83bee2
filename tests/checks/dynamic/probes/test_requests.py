import contextlib
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from prgate.checks.dynamic.behaviour.probes.requests import Request, from_har, from_http, from_line, read_requests
from prgate.model.errors import PrgateError
from prgate.system.git.change import open_change
from tests.support.damage import damaged

JSON = ("Content-Type", "application/json")
HTTP_FILE = """\
@base = https://shop.example/v1
@item = green tea
# @name search
GET {{base}}/search HTTP/1.1
    ?page=2
    &size=5
Accept: text/html
Host: shop.example

### Order
// A comment
post {{from_the_editor}}/orders

{"item": "{{item}}"}

> {% client.test() %}
###
localhost:8000/health
"""


def test_lines():
    assert from_line("/health") == Request("GET", "/health")
    assert from_line("get /thé?q=a%20b") == Request("GET", "/th%C3%A9?q=a%20b")
    assert from_line('POST /orders {"a": 1}') == Request("POST", "/orders", (JSON,), '{"a": 1}')


@pytest.mark.parametrize("saved", [HTTP_FILE.encode(), HTTP_FILE.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_http_file(repo, saved):
    repo.base({"api.http": saved})
    with open_change(repo.path, "main", "main") as change:
        assert read_requests("./api.http", change.tip_tree) == [
            Request("GET", "/v1/search?page=2&size=5", (("Accept", "text/html"),)),
            Request("POST", "/orders", (JSON,), '{"item": "green tea"}'),
            Request("GET", "/health"),
        ]
        with pytest.raises(PrgateError, match="not a file on the base branch"):
            read_requests("other.http", change.tip_tree)


@pytest.mark.parametrize(
    ("text", "message"),
    [("GET /a/{{id}}", "'id' has no"), ("GET /a\nnot a header", "is not a header"), ("POST /a\n\n< ./b.json", "file")],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(PrgateError, match=message):
        list(from_http(text, "api.http"))


def test_a_har_file_is_replayed_for_its_main_host():
    headers = [{"name": ":authority", "value": "shop.example"}, {"name": "Accept", "value": "*/*"}]
    form = {"params": [{"name": "item", "value": "green tea"}]}
    sent = [
        {"method": "GET", "url": "https://fonts.example/a.woff"},
        {"method": "GET", "url": "https://shop.example/?a=1#top", "headers": headers},
        {"method": "POST", "url": "https://shop.example/orders", "postData": form},
        {"method": "GET", "url": "data:image/png;base64,AAAA"},
    ]
    home, order = from_har(json.dumps({"log": {"entries": [{"request": one} for one in sent]}}), "a.har")
    assert home == Request("GET", "/?a=1", (("Accept", "*/*"),))
    assert (str(order), order.body) == ("POST /orders", "item=green+tea")
    with pytest.raises(PrgateError, match=r"a\.har is not valid"):
        from_har("{}", "a.har")


SENT = {
    "method": "POST",
    "url": "https://shop.example/a?b=1",
    "headers": [{"name": "Accept", "value": "*/*"}],
    "postData": {"text": "", "params": [{"name": "a", "value": "1"}]},
}


def test_null_in_a_har_file_reads_as_absent():
    sent = {**SENT, "headers": None, "postData": {"text": "a", "params": None}}
    assert from_har(json.dumps({"log": {"entries": [{"request": sent}]}}), "a.har")[0].body == "a"


@given(damaged({"log": {"entries": [{"request": SENT}]}}))
@example({"log": {"entries": [{"request": {**SENT, "method": "é"}}]}})
def test_any_recording_gives_requests_for_our_own_server_or_a_clear_error(recording):
    with contextlib.suppress(PrgateError):
        for request in from_har(json.dumps(recording), "a.har"):
            assert request.target.startswith("/")
            assert f"{request}".isascii()


@given(st.lists(st.sampled_from([*HTTP_FILE.split("\n"), "{{", "GET", "//", "a b c", ":"]) | st.text(max_size=9)))
def test_any_text_gives_requests_for_our_own_server_or_a_clear_error(lines):
    with contextlib.suppress(PrgateError):
        for request in from_http("\n".join(lines), "api.http"):
            assert request.target.startswith("/")
            assert request.target.isascii()
            assert not any(character.isspace() for character in request.target)
