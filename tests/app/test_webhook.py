import contextlib
import http.client
import json
from urllib.parse import urlsplit

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from prgate.github.manifest import EVENTS
from prgate.github.webhooks import PAYLOAD_BYTES, Notice, notice_of
from prgate.model.errors import PrgateError
from prgate.system.records import from_json, to_json
from tests.support.app_in_process import agents_pull, on_both_databases
from tests.support.fake_github.app import Delivery
from tests.support.fake_github.published import webhook_example, webhook_examples

HEARD = (*EVENTS, "installation", "installation_repositories", "ping")


@pytest.fixture
def opened(app, shop):
    agents_pull(shop, title="A private title")
    return app.delivery(app.hub.take_events()[-1])


def stored(store):
    return store.database.rows("SELECT * FROM deliveries")


@on_both_databases
def test_a_delivery_is_stored_once_and_without_its_text(gate, store, opened):
    assert [gate.post(opened).status_code, gate.post(opened).json()] == [202, {"outcome": "duplicate"}]
    (row,) = stored(store)
    assert "acme/shop" in row.notice
    assert "private title" not in row.notice


def test_bad_deliveries_are_refused_and_store_nothing(app, gate, store, opened):
    payload = json.loads(opened.body)

    def without(name):
        return Delivery(opened.body, {key: value for key, value in opened.headers.items() if key != name})

    def with_payload(**changes):
        return app.signed("pull_request", json.dumps(payload | changes).encode())

    refusals = [
        (401, without("X-Hub-Signature-256")),
        (401, Delivery(opened.body, opened.headers | {"X-Hub-Signature-256": "sha256=" + "0" * 64})),
        (401, Delivery(opened.body, opened.headers | {"X-Hub-Signature-256": "sha256=é"})),
        (401, Delivery(opened.body + b" ", opened.headers)),
        (400, without("X-GitHub-Delivery")),
        (400, without("X-GitHub-Event")),
        *((400, app.signed("pull_request", body)) for body in (b"", b"{", b"[]", b"{}", b"\xff", b"[" * 100_000)),
        (400, with_payload(installation=None)),
        (400, with_payload(repository={"id": 1, "full_name": "../../app"})),
        (400, with_payload(repository={"id": 2**70, "full_name": "acme/shop"})),
        (400, with_payload(pull_request={"number": 1, "head": {"sha": "--upload-pack=x"}})),
    ]
    assert [gate.post(delivery).status_code for _, delivery in refusals] == [status for status, _ in refusals]
    assert not stored(store)


def test_an_oversized_body_is_refused_whether_or_not_it_says_its_length(app, gate, store, opened):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(gate.url).netloc)) as connection:
        connection.request("POST", "/webhook", headers=opened.headers | {"Content-Length": str(PAYLOAD_BYTES + 1)})
        assert connection.getresponse().status == 413
    padded = app.signed("pull_request", opened.body.ljust(PAYLOAD_BYTES + 1))
    answer = gate.post(Delivery(iter([padded.body]), padded.headers))
    assert (answer.status_code, "25 MB" in answer.text) == (413, True)
    assert not stored(store)


def test_a_delivery_that_cannot_be_stored_is_not_acknowledged(gate, store, opened):
    store.database.change("DROP TABLE deliveries")
    assert gate.post(opened).status_code == 503
    assert [requests.get(gate.url + path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


def test_every_recorded_payload_is_understood():
    kinds = set()
    for name in HEARD:
        for example in webhook_examples()[name]:
            if notice := notice_of(name, json.dumps({"installation": {"id": 1}} | example).encode(), app_id=1):
                assert from_json(to_json(notice), Notice, "it") == notice
                kinds.add(notice.kind)
    assert kinds >= {"judge", "ci", "push", "rights", "survey"}


VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.text()) | st.just({})


@given(st.sampled_from(HEARD), VALUES, st.data())
def test_a_damaged_payload_is_refused_or_can_be_stored(name, value, data):
    payload = json.loads(json.dumps({"installation": {"id": 1}} | webhook_example(name)))
    inside = payload[data.draw(st.sampled_from([key for key in payload if isinstance(payload[key], dict)]))]
    inside = data.draw(st.sampled_from([payload, inside]))
    inside[data.draw(st.sampled_from(("id", "number", "head", "ref", "login", "sha", "action")))] = value
    with contextlib.suppress(PrgateError):
        notice = notice_of(name, json.dumps(payload).encode(), app_id=1)
        assert notice is None or json.loads(to_json(notice))["installation"] >= 1
