"""Reads what someone typed into the record's search field."""

import re
from dataclasses import dataclass

ADVICE = (
    "Give a pull request's number such as `#4`, at least 4 characters of a commit's hash, or the address of either."
)

_REPOSITORY = r"(?P<repository>[\w-]+/[\w.-]+)"
_NUMBER = r"(?P<number>[0-9]{1,9})"
_COMMIT = r"(?P<commit>[0-9a-f]{4,64})"
_SITE = r"(?:https?://)?[^/\s]+"
_FORMS = (
    rf"(?:{_REPOSITORY} ?)?(?:#|pr ?#?){_NUMBER}",
    rf"{_SITE}(?:/repos)?/{_REPOSITORY}/pulls?/{_NUMBER}(?:[/?#]\S*)?",
    rf"{_SITE}/{_REPOSITORY}/commits?/{_COMMIT}(?:[/?#.]\S*)?",
    rf"{_REPOSITORY}@{_COMMIT}",
    # Digits alone may be either.
    _NUMBER,
    _COMMIT,
)


@dataclass(frozen=True)
class RecordQuery:
    repository: str | None = None
    number: int | None = None
    commit: str | None = None


def read_search(text: str) -> RecordQuery | None:
    """None for what is neither a pull request nor a commit."""
    matches = filter(None, (re.fullmatch(form, text, re.IGNORECASE | re.ASCII) for form in _FORMS))
    parts = {name: value.lower() for match in matches for name, value in match.groupdict().items() if value}
    if not parts:
        return None
    return RecordQuery(
        parts.get("repository"), int(parts["number"]) if "number" in parts else None, parts.get("commit")
    )
