import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.github.conversation import MARKER
from prgate.github.events import EventTarget, target_of
from prgate.model.errors import PrgateError
from tests.support.fake_github import webhooks
from tests.support.fake_github.published import webhook_examples

HEARD = ("pull_request", "pull_request_review", "merge_group", "workflow_run", "check_suite", "check_run", "status")


@pytest.mark.parametrize("name", HEARD)
def test_every_recorded_payload_names_a_commit(name):
    assert all(target_of(name, payload).commit for payload in webhook_examples()[name])


def test_only_commands_on_pull_requests_wake_the_gate(hub, shop):
    pull = shop.open_pull("owner", {"a.txt": "a"})
    hub.take_events()
    pull.comment("owner", "Nice")
    pull.comment("prgate[bot]", f"{MARKER} -->\nComment /prgate own")
    pull.edit_comment(pull.comment("owner", "/prgate own"), "On second thoughts, no", by="owner")
    assert [target_of(event.name, event.payload) for event in hub.take_events()] == [
        None,
        None,
        EventTarget(1),
        EventTarget(1),
    ]
    assert not any(target_of("issue_comment", payload) for payload in webhook_examples()["issue_comment"])


def test_a_branch_named_like_the_queue_is_not_a_merge_group(shop):
    commit, branch = "a" * 40, f"gh-readonly-queue/release/2/pr-7-{'b' * 40}"
    queued, named = (webhooks.workflow_run(shop, "CI", trigger, commit, branch) for trigger in ("merge_group", "push"))
    assert target_of(queued.name, queued.payload) == EventTarget(7, commit, "b" * 40)
    assert target_of(named.name, named.payload) == EventTarget(commit=commit)


KEYS = st.sampled_from([*HEARD, "number", "head", "sha", "head_sha", "event", "comment", "body", "issue", "context"])
LEAVES = st.sampled_from([None, 1, "text", []])
VALUES = LEAVES | st.dictionaries(KEYS, LEAVES | st.dictionaries(KEYS, LEAVES, max_size=3), max_size=3)


@given(st.sampled_from([*HEARD, "issue_comment"]), st.dictionaries(KEYS, VALUES, max_size=4))
def test_a_malformed_payload_is_a_plain_error(name, payload):
    with contextlib.suppress(PrgateError):
        assert target_of(name, payload) is None
