"""The gate's one comment: edited in place, and the keeper of what must not be forgotten."""

import base64
import contextlib
import json
import re
from dataclasses import dataclass

from prgate.github.client import DeniedError
from prgate.github.conversation import MARKER, Conversation, GateComment, read_conversation
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.system.records import from_json

COMMENT_CHARACTERS = 65_536

_MEMORY = re.compile(re.escape(MARKER) + r" ([\w+/=]+) -->")
_MOST_REMEMBERED = 20
_LONGEST_REMEMBERED = 120


@dataclass(frozen=True)
class Memory:
    """Agent marks and requesters, which stay even if they are edited away."""

    marks: tuple[str, ...] = ()
    requesters: tuple[str, ...] = ()

    def __or__(self, other: "Memory") -> "Memory":
        return Memory(_joined(self.marks, other.marks), _joined(self.requesters, other.requesters))

    def heading(self) -> str:
        """The hidden first line of the comment."""
        record = json.dumps(vars(self | Memory()), ensure_ascii=False).encode(errors="replace")
        return f"{MARKER} {base64.b64encode(record).decode()} -->\n"


def _joined(older: tuple[str, ...], newer: tuple[str, ...]) -> tuple[str, ...]:
    """The oldest are kept, so that a flood of new ones pushes nothing out."""
    return tuple(dict.fromkeys(text[:_LONGEST_REMEMBERED] for text in older + newer))[:_MOST_REMEMBERED]


def remembered(conversation: Conversation) -> Memory:
    memory = Memory()
    for comment in sorted(conversation.gate_comments, key=lambda comment: not comment.is_ours):
        if match := _MEMORY.match(comment.body):
            with contextlib.suppress(PrgateError, ValueError):
                memory |= from_json(base64.b64decode(match[1]), Memory, "the comment's memory")
    return memory


def write_comment(remote: Remote, conversation: Conversation, body: str) -> None:
    """`body` starts with a Memory's heading."""
    known = [conversation]

    def attempt() -> None:
        # A POST that timed out may have gone through, so every further attempt looks first.
        ours = _ours(known.pop() if known else read_conversation(remote, conversation.number))
        if not ours or not _update(remote, ours[0], body):
            path = f"{remote.path}/issues/{conversation.number}/comments"
            remote.client.request("POST", path, {"body": body}, repeatable=False)

    remote.client.retrying(attempt)


def remove_duplicates(remote: Remote, conversation: Conversation) -> bool:
    """Two runs at once can each write a first comment. Both keep the older. Returns whether it removed any."""
    removed = False
    for comment in _ours(conversation)[1:]:
        with contextlib.suppress(DeniedError):
            remote.client.request("DELETE", f"{remote.path}/issues/comments/{comment.id}")
            removed = True
    return removed


def _ours(conversation: Conversation) -> list[GateComment]:
    return [comment for comment in conversation.gate_comments if comment.is_ours]


def _update(remote: Remote, comment: GateComment, body: str) -> bool:
    """False if someone has just deleted it."""
    try:
        if comment.body.rstrip() != body.rstrip():
            remote.client.request("PATCH", f"{remote.path}/issues/comments/{comment.id}", {"body": body})
    except DeniedError as error:
        if error.status == 404:
            return False
        raise
    return True
