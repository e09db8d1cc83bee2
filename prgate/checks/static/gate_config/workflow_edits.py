"""Says which parts of a workflow or an action an edit touches."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from prgate.code.config import read_settings, table
from prgate.code.errors import UnreadableError
from prgate.model.change import Change, FileChange
from prgate.model.wording import code

# None of these decides what runs, with which rights, or whether it passes. A job's name does: branch rules hold it.
_COSMETIC = ("description", "run-name", "timeout-minutes", "fail-fast", "max-parallel", "retention-days", "fetch-depth")
_TOP_PARTS = {"on": "its triggers", "permissions": "its permissions", "env": "its variables", "runs": "its steps"}
_TOOLCHAIN = re.compile(r"(?i)(?:python|node|go|ruby|java|dotnet|php|bun|deno)(?:[-_]versions?)?")
_VERSION = re.compile(r"v?(\d{1,4}(?:\.\d{1,4})*)(?:\.x)?")
_PATH = re.compile(r"(?!\./)[\w.][\w./-]*")


def edited_parts(file: FileChange, change: Change) -> list[str] | None:
    """Empty for a routine edit, which changes nothing that is checked. None where the two sides cannot be compared."""
    is_plain_edit = file.status == "modified" and file.old and file.new and file.old.mode == file.new.mode
    if not is_plain_edit or not file.path.endswith((".yml", ".yaml")):
        return None
    try:
        before, after = (read_settings(tree, file.path) for tree in (change.base_tree, change.head_tree))
    except UnreadableError:
        return None
    if not (table(before) and table(after)):
        return None
    renames = {other.paths[0]: other.path for other in change.files if other.status == "renamed"}
    return list(_differing(_substance(before), _substance(after), renames))


def sharing_an_edit(files: Iterable[FileChange]) -> list[list[FileChange]]:
    """In groups, each joined by hunks that are the same but for their indentation."""
    groups: list[list[FileChange]] = []
    for file in files:
        joined = [group for group in groups if any(_edits(file) & _edits(other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(other for group in joined for other in group), file])
    return groups


def _edits(file: FileChange) -> set[tuple[str, ...]]:
    edits = (tuple("".join("".join(side).split()) for side in (hunk.removed, hunk.added)) for hunk in file.hunks)
    return set(filter(any, edits))


def _differing(before: dict[str, Any], after: dict[str, Any], renames: Mapping[str, str]) -> Iterator[str]:
    for key in dict.fromkeys([*after, *before]):
        if key == "jobs":
            old, new = table(before, key), table(after, key)
            for job in dict.fromkeys([*new, *old]):
                if not _is_routine(old.get(job), new.get(job), "", renames):
                    yield f"the job {code(job)}"
        elif not _is_routine(before.get(key), after.get(key), key, renames):
            yield _TOP_PARTS.get(key, code(key))


def _is_routine(old: Any, new: Any, key: str, renames: Mapping[str, str]) -> bool:
    """The value is the same, names a file by its new name, or moves on to a newer version."""
    if old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_is_routine(old[name], new[name], name, renames) for name in old)
    if isinstance(old, list) and isinstance(new, list):
        if _TOOLCHAIN.fullmatch(str(key)):
            return all(item in new for item in old) and all(item in old or _version(item) for item in new)
        return len(old) == len(new) and all(_is_routine(*pair, key, renames) for pair in zip(old, new, strict=True))
    if key == "uses":
        # A commit, unlike a tag, can be a stranger's in a fork.
        (action, _, was), (other, _, now) = str(old).partition("@"), str(new).partition("@")
        return action == other and () < _version(was) < _version(now)
    if _TOOLCHAIN.fullmatch(str(key)):
        return () < _version(old) < _version(new)
    return isinstance(old, str) and _PATH.sub(lambda path: renames.get(path[0], path[0]), old) == new


def _version(value: Any) -> tuple[int, ...]:
    """Empty for anything else."""
    version = _VERSION.fullmatch(str(value))
    return tuple(map(int, version[1].split("."))) if version else ()


def _substance(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return [_substance(item, key) for item in value]
    if not isinstance(value, dict) or key in ("env", "matrix"):
        return value
    ignored = (*_COSMETIC, "name") if key == "steps" else _COSMETIC
    kept = {name: inner for name, inner in value.items() if name not in ignored or not _is_plain(inner)}
    return {name: _substance(inner, name) for name, inner in kept.items()}


def _is_plain(value: Any) -> bool:
    """A job may itself be called `description`, and an expression in a label can print a secret."""
    return not isinstance(value, dict) and "secrets" not in str(value)
