import pytest

from prgate.github.client import DeniedError
from prgate.github.conversation import MARKER, read_conversation
from prgate.github.pushes import reviews_as_given


@pytest.fixture
def pull(shop):
    return shop.open_pull("claude[bot]", {"a.txt": "a"}, body="first")


def test_a_bot_is_not_the_user_of_the_same_name(shop, pull, connect):
    pull.review("claude")
    pull.review(None)
    pull.review("reviewer", "PENDING")
    read = read_conversation(connect(shop), 1).pull
    assert read.author == "claude[bot]"
    assert [review.user for review in read.reviews] == ["claude", None]
    assert {login: person.type for login, person in read.people.items()} == {"claude[bot]": "Bot", "claude": "User"}


def test_long_lists_are_read_to_the_end(shop, pull, connect):
    for index in range(130):
        pull.comment("owner", f"/prgate waive {index} reason")
        pull.start_thread("reviewer", "a.txt")
    pull.review("reviewer", "CHANGES_REQUESTED")
    read = read_conversation(connect(shop), 1).pull
    assert (len(read.comments), len(read.threads), len(read.reviews)) == (130, 130, 131)
    assert read.reviews[-1].state == "CHANGES_REQUESTED"


def test_history_is_read_oldest_first(shop, pull, connect):
    first = pull.head
    pull.edit("second")
    pull.push({"a.txt": "b"}, amend=True)
    shop.push({"b.txt": "b"}, branch="next")
    pull.retarget("next")
    pull.edit("third")
    read = read_conversation(connect(shop), 1).pull
    assert [edit.before for edit in read.edits] == ["first", "second"]
    assert read.edits[0].at < read.base_changes[0].at < read.edits[1].at
    assert read.earlier_heads == (first,)
    assert read.base == shop.branches["next"]


def test_a_comment_says_who_edited_it(shop, pull, connect):
    pull.edit_comment(pull.comment("owner", "Looks odd"), "/prgate own", by="third")
    (comment,) = read_conversation(connect(shop), 1).pull.comments
    assert (comment.user, comment.edited_by) == ("owner", "third")


def test_the_gates_own_words_are_not_commands(hub, shop, pull, connect):
    pull.comment("owner", f"{MARKER} -->\n/prgate own")
    conversation = read_conversation(connect(shop, hub.token(login="owner")), 1)
    assert not conversation.pull.comments
    assert conversation.gate_comments[0].is_ours


def test_a_missing_pull_request_is_named(shop, connect):
    with pytest.raises(DeniedError, match="PullRequest with the number of 9"):
        read_conversation(connect(shop), 9)


@pytest.mark.parametrize(("fork", "forced"), [(False, False), (False, True), (True, True)])
def test_an_approval_that_github_moved_is_put_back(shop, connect, fork, forced):
    pull = shop.open_pull("owner", {"a.txt": "a"}, fork=fork)
    pull.push({"a.txt": "b"}, amend=True)
    seen, moved = pull.head, pull.review("reviewer")
    pull.push({"a.txt": "c"}, amend=forced)
    moved.commit = pull.push({"a.txt": "d"})
    pull.review("third")
    remote = connect(shop)
    assert [review.commit for review in reviews_as_given(remote, read_conversation(remote, 1))] == [seen, pull.head]
