"""Reads a pull request as it stands: its text, reviews, comments, threads and history, in one query."""

import functools
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from prgate.github.client import DeniedError
from prgate.github.remote import PAGE, Remote, all_nodes
from prgate.model.errors import PrgateError
from prgate.model.pull import BaseChange, Comment, Edit, Person, PullRequest, Review, Thread

MARKER = "<!-- prgate"
"""How the gate's comment starts."""

_ACTOR = "{ __typename login ... on User { databaseId } ... on Bot { databaseId } }"
_WRITING = f"author {_ACTOR} editor {_ACTOR} body lastEditedAt"
_FIELDS = f"""
    state isDraft createdAt title body author {_ACTOR} isCrossRepository
    headRefName headRefOid baseRefName baseRef {{ target {{ oid }} }}
"""
_HEAD_REPOSITORY = "headRepository { nameWithOwner }"
_LISTS = {
    "labels": "name",
    "reviews": f"{_WRITING} id state submittedAt commit {{ oid }}",
    "comments": f"{_WRITING} createdAt fullDatabaseId viewerDidAuthor",
    "reviewThreads": f"isResolved path line comments(first: 100) {{ nodes {{ author {_ACTOR} }} }}",
    "userContentEdits": "editedAt diff",
    "timelineItems": """
        __typename
        ... on HeadRefForcePushedEvent { createdAt beforeCommit { oid } afterCommit { oid } }
        ... on BaseRefChangedEvent { createdAt }
        ... on BaseRefForcePushedEvent { createdAt }
        ... on AutomaticBaseChangeSucceededEvent { createdAt }
        ... on ReviewDismissedEvent { previousReviewState review { id } }
    """,
}
_FILTERS = {
    "timelineItems": "itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT, BASE_REF_CHANGED_EVENT, "
    "BASE_REF_FORCE_PUSHED_EVENT, AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT, REVIEW_DISMISSED_EVENT]"
}


@dataclass(frozen=True)
class Push:
    at: datetime
    before: str | None
    after: str | None


@dataclass(frozen=True)
class GateComment:
    id: int
    body: str
    is_ours: bool
    """False for one that another bot wrote, such as the Action's as the App or a reviewer sees it."""


@dataclass(frozen=True)
class Conversation:
    pull: PullRequest
    """A snapshot that still lacks rights, teams, CI and dynamic results."""
    number: int
    head: str
    tip: str
    base_branch: str
    head_repository: str | None
    is_open: bool
    is_draft: bool
    is_from_fork: bool
    opened_at: datetime
    force_pushes: tuple[Push, ...]
    gate_comments: tuple[GateComment, ...]


def read_conversation(remote: Remote, number: int) -> Conversation:
    def ask(selection: str, after: str | None = None) -> Any:
        inside = f"pullRequest(number: $number) {{ {selection} }}"
        return remote.query(inside, "$number: Int!, $after: String", number=number, after=after)["pullRequest"]

    def page(name: str, after: str) -> Any:
        return ask(_selection(name), after)[name]

    essential = _FIELDS + " ".join(map(_selection, _LISTS))
    try:
        found = ask(f"{essential} {_HEAD_REPOSITORY}")
    except DeniedError:
        # A private fork may be closed to this repository's token.
        found = ask(essential)
    lists = {
        name: list(all_nodes(found[name], functools.partial(page, name), name)) if found[name] else []
        for name in _LISTS
    }
    if not found["baseRef"]:
        raise PrgateError(f"the base branch of pull request {number} no longer exists")
    return _conversation(remote, number, found, lists)


def _selection(name: str) -> str:
    return f"{name}(first: 100, after: $after, {_FILTERS.get(name, '')}) {{ {PAGE} nodes {{ {_LISTS[name]} }} }}"


class _Accounts(dict[str, Person]):
    def login(self, actor: Any) -> str | None:
        """Notes the account. GraphQL leaves "[bot]" off, which would confuse a bot with the user of that name."""
        if not actor:
            return None
        login: str = actor["login"]
        if actor["__typename"] == "Bot":
            login = login.removesuffix("[bot]") + "[bot]"
        self[login] = Person(actor["__typename"], id=actor.get("databaseId"))
        return login


def _conversation(remote: Remote, number: int, found: Any, lists: Mapping[str, list[Any]]) -> Conversation:
    accounts = _Accounts()
    head, tip = found["headRefOid"], found["baseRef"]["target"]["oid"]
    reviews = [review for review in lists["reviews"] if review["submittedAt"]]

    def events(*kinds: str) -> list[Any]:
        return [item for item in lists["timelineItems"] if item["__typename"] in kinds]

    forced = events("HeadRefForcePushedEvent")
    # A base that is rewound adds what it dropped to the change, under an unchanged head.
    retargeted = events("BaseRefChangedEvent", "BaseRefForcePushedEvent", "AutomaticBaseChangeSucceededEvent")
    pushes = tuple(
        Push(_time(item["createdAt"]), _oid(item["beforeCommit"]), _oid(item["afterCommit"])) for item in forced
    )
    pull = PullRequest(
        author=accounts.login(found["author"]) or "ghost",
        number=number,
        title=found["title"],
        body=found["body"],
        branch=found["headRefName"],
        labels=tuple(label["name"] for label in lists["labels"]),
        reviews=tuple(_reviews(reviews, events("ReviewDismissedEvent"), accounts)),
        comments=_commands(lists["comments"], reviews, accounts),
        threads=tuple(_thread(thread, accounts) for thread in lists["reviewThreads"]),
        edits=tuple(_edits(lists["userContentEdits"])),
        base_changes=tuple(BaseChange(_time(item["createdAt"])) for item in retargeted),
        earlier_heads=tuple(dict.fromkeys(push.before for push in pushes if push.before)),
        people=accounts,
        repository=remote.name,
        head=head,
        base=tip,
    )
    return Conversation(
        pull=pull,
        number=number,
        head=head,
        tip=tip,
        base_branch=found["baseRefName"],
        head_repository=(found.get("headRepository") or {}).get("nameWithOwner"),
        is_open=found["state"] == "OPEN",
        is_draft=found["isDraft"],
        is_from_fork=found["isCrossRepository"],
        opened_at=_time(found["createdAt"]),
        force_pushes=pushes,
        gate_comments=tuple(_gate_comments(lists["comments"], remote)),
    )


def _reviews(reviews: list[Any], dismissals: list[Any], accounts: _Accounts) -> Iterator[Review]:
    """GitHub overwrites a dismissed review's state, but an owner who accepted by approving has still accepted.

    The dismissal follows its review directly, so that it does not cancel one that the same person gave in between.
    """
    dismissed = {event["review"]["id"]: event["previousReviewState"] for event in dismissals if event["review"]}
    for given in reviews:
        user, commit, at = accounts.login(given["author"]), _oid(given["commit"]), _time(given["submittedAt"])
        states = (dismissed[given["id"]], "DISMISSED") if given["id"] in dismissed else (given["state"],)
        yield from (Review(user, state, commit, at) for state in states)


def _commands(comments: list[Any], reviews: list[Any], accounts: _Accounts) -> tuple[Comment, ...]:
    """Only what may hold a command. The gate's own comment quotes commands, perhaps under a person's token."""
    written = [(comment, comment["createdAt"]) for comment in comments]
    written += [(review, review["submittedAt"]) for review in reviews if review["state"] != "DISMISSED"]
    return tuple(
        Comment(
            user=accounts.login(item["author"]),
            body=item["body"],
            at=_time(item["lastEditedAt"] or at),
            edited_by=(accounts.login(item["editor"]) or "ghost") if item["lastEditedAt"] else None,
        )
        for item, at in sorted(written, key=lambda pair: pair[1])
        if "/prgate" in item["body"].lower() and not item["body"].startswith(MARKER)
    )


def _gate_comments(comments: list[Any], remote: Remote) -> Iterator[GateComment]:
    """GitHub does not document `viewerDidAuthor` for a bot's token, so where it is false the logins are compared."""
    for comment in (comment for comment in comments if comment["body"].startswith(MARKER)):
        author = comment["author"] or {}
        bot = author["login"].removesuffix("[bot]") if author.get("__typename") == "Bot" else None
        if comment["viewerDidAuthor"] or bot:
            is_ours = comment["viewerDidAuthor"] or remote.viewer == f"{bot}[bot]"
            yield GateComment(int(comment["fullDatabaseId"]), comment["body"], is_ours)


def _thread(thread: Any, accounts: _Accounts) -> Thread:
    users = tuple(accounts.login(comment["author"]) for comment in thread["comments"]["nodes"] if comment)
    return Thread(users, thread["isResolved"], thread["path"], thread["line"])


def _edits(revisions: list[Any]) -> Iterator[Edit]:
    """GitHub lists revisions newest first, the original included. Despite its name, `diff` is the whole text."""
    newest_first = sorted(revisions, key=lambda revision: revision["editedAt"], reverse=True)
    for earlier, later in itertools.pairwise(reversed(newest_first)):
        yield Edit(earlier["diff"] or "", _time(later["editedAt"]))


def _oid(commit: Any) -> str | None:
    return commit["oid"] if commit else None


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text)
