"""Addresses of places on GitHub."""

import hashlib
import re

_PAGE = re.compile(r"https?://[\w.:-]+(?:/[\w.-]+)+", re.ASCII)


def to_diff(page: str | None, path: str | None, line: int | None = None, *, on_base: bool = False) -> str | None:
    """`page` is a pull request's or a commit's. A snapshot can give any text for it."""
    if not page or not path or not _PAGE.fullmatch(page):
        return None
    tab = "/files" if page.split("/")[-2] == "pull" else ""
    file = hashlib.sha256(path.encode(errors="replace")).hexdigest()
    side = "L" if on_base else "R"
    return f"{page}{tab}#diff-{file}" + (f"{side}{line}" if line else "")


def to_commit(repository: str | None, commit: str) -> str | None:
    return f"{repository}/commit/{commit}" if repository and _PAGE.fullmatch(repository) else None
