"""Where a workflow finds the Action."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from prgate.github.locating import parse_clone_url
from prgate.model.errors import PrgateError
from prgate.system.git.repository import Repository


def checked(address: str) -> str:
    if not re.fullmatch(r"[\w-]+/[\w.-]+(/[\w.-]+)*@\w[\w./-]*", address, re.ASCII):
        raise PrgateError(f"--action takes OWNER/REPO@REF, and {address!r} is not that")
    return address


def installed_from() -> str | None:
    """The GitHub repository and commit of this very prgate, if its installer recorded them."""
    try:
        record = json.loads(metadata.distribution("prgate").read_text("direct_url.json") or "{}")
        url, commit = record.get("url", ""), record.get("vcs_info", {}).get("commit_id")
        if url.startswith("file:"):
            folder = Path(url2pathname(urlsplit(url).path))
            clone = Repository.at(folder)
            # Only a commit that was pushed can be used.
            url, commit = clone.ask("remote", "get-url", "origin") or "", clone.resolve("origin/HEAD")
            if clone.checkout != folder.resolve():
                return None
    except (metadata.PackageNotFoundError, PrgateError, ValueError):
        return None
    server, name = parse_clone_url(url) or ("", "")
    return f"{name}@{commit}" if server == "https://github.com" and commit else None
