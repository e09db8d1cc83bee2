"""The `/prgate` commands in a pull request's comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from prgate.model.pull import PullRequest

_COMMAND = re.compile(r"/prgate[ \t]+(own|approve|waive)[.!]?(?:[ \t]+(\S+))?(?:[ \t]+(.*))?", re.IGNORECASE)
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(pre|code|blockquote)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_LONGEST_COMMENT = 65_536


@dataclass(frozen=True)
class Command:
    user: str
    verb: str
    target: str
    reason: str
    at: datetime | None


def commands(pull: PullRequest) -> list[Command]:
    found = []
    for comment in pull.comments:
        user = (comment.user or "").lower()
        # Anyone with write access can edit another's comment, and so put words in their mouth.
        if user and (comment.edited_by is None or comment.edited_by.lower() == user):
            found += [Command(user, *parts, comment.at) for parts in parse_commands(comment.body or "")]
    return found


def parse_commands(body: str) -> Iterator[tuple[str, str, str]]:
    """The verb, target and reason of each line that starts with a command, outside quotes, lists and code."""
    if "/prgate" not in body.lower():
        return
    from markdown_it import MarkdownIt

    visible = _HIDDEN.sub(lambda hidden: "\u2026" + "\n" * hidden[0].count("\n"), body[:_LONGEST_COMMENT])
    for token in MarkdownIt("commonmark").parse(visible.removeprefix("\ufeff")):
        if token.type != "inline" or token.level != 1:
            continue
        spans = [child.content for child in token.children or () if child.type == "code_inline"]
        for line in map(str.strip, token.content.split("\n")):
            match = _COMMAND.fullmatch(line)
            if match and not any(line in span for span in spans):
                verb, target, reason = (
                    match[1].lower(),
                    (match[2] or "").strip("`:,.").lower(),
                    match[3] or "",
                )
                # "/prgate own is not something I will type" is no acceptance.
                if verb == "waive" or not (reason or (verb == "own" and target)):
                    yield verb, target, reason.strip()
