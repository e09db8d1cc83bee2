"""Holds what is said of a file against the change."""

import posixpath
import re
from difflib import get_close_matches

from prgate.checks.review.claims.ruling import ClaimRuling, confirmed, contradicted, not_checked
from prgate.checks.review.claims.statements import StatedEdit, Verb
from prgate.code.files import is_documentation, language_of
from prgate.model.change import FileChange
from prgate.model.finding import Severity
from prgate.model.wording import code
from prgate.pull.description.footprint import is_called
from prgate.pull.submission import Submission

_FILE = re.compile(r"(?:\./)?(?P<path>[\w@.+\[\]()/-]+?)(?::\d[\d,-]*|#L\d[\dL-]*|::.*)?")
_SUFFIX = re.compile(r"\.[a-z]\w{0,9}$")
_CLOSE_ENOUGH = 0.8


def file_meant(name: str, submission: Submission) -> str | None:
    """The path that a name stands for. None for a symbol, a folder, a route, or a place outside the repository."""
    match = _FILE.fullmatch(name)
    path = match["path"] if match else ""
    if not path or path.startswith(("/", "../")) or path.endswith("/") or "..." in path:
        return None
    if path in ("README", "CHANGELOG") or submission.change.head_tree.entry(path):
        return path
    if not _SUFFIX.search(path):
        return None
    # `response.json` and Node.js are no files.
    is_plain = "/" in path or (
        (language_of(path) or is_documentation(path)) and not re.fullmatch(r"[A-Z]\w+\.js", path)
    )
    return path if is_plain or submission.project.is_path(path) else None


def of_file(statement: StatedEdit, path: str, submission: Submission) -> ClaimRuling | None:
    footprint = submission.footprint
    if files := footprint.files_called(path):
        return _of_changed_file(statement, files)
    if statement.verb is Verb.NOW:
        return None
    name = posixpath.basename(path)
    # "Added `.env` to the ignored files" and "removed the import from `utils.py`" edit some other file.
    if footprint.has(posixpath.splitext(name)[0] if statement.verb is Verb.REMOVED else name):
        return not_checked(f"The change does not touch {code(path)}, though it has that name in it.")
    changed = submission.change.paths
    is_news = path == "CHANGELOG" and any(is_documentation(other) or "change" in other.lower() for other in changed)
    if is_news or not footprint.is_complete:
        return not_checked(f"The change does not touch {code(path)} itself.")
    if any(is_called(other, path) for other in submission.change.head_tree.paths):
        severity = Severity.BLOCK if statement.is_plain else Severity.WARN
        return contradicted(f"The change does not touch {code(path)}.", severity)
    if statement.verb in (Verb.REMOVED, Verb.RENAMED) and not statement.is_place:
        return not_checked(f"There is no {code(path)}, and the base has none either.")
    added = {posixpath.basename(file.path): file.path for file in submission.change.files if not file.old}
    if near := get_close_matches(name, added, 1, _CLOSE_ENOUGH):
        return contradicted(f"There is no {code(path)}, though the change adds {code(added[near[0]])}.", Severity.WARN)
    return contradicted(f"There is no {code(path)}, with this change or without it.")


def _of_changed_file(statement: StatedEdit, files: list[FileChange]) -> ClaimRuling:
    file = files[0]
    fact = f"{code(file.path)} is {file.status}."
    statuses = {file.status for file in files}
    if statement.is_place or statement.verb in (Verb.CHANGED, Verb.NOW):
        return confirmed(fact)
    if statement.verb is Verb.ADDED and statuses == {"deleted"}:
        return contradicted(fact)
    if statement.verb is Verb.REMOVED and statuses <= {"added", "modified"} and len(files) == 1:
        return contradicted(f"{code(file.path)} is still there.", Severity.REVIEW)
    # People say "added" of a file that they added to.
    return not_checked(fact) if statuses == {"modified"} else confirmed(fact)
