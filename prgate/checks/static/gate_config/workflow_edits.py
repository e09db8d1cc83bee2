"""Says which parts of a workflow or an action an edit touches."""

from collections.abc import Iterator
from typing import Any

from prgate.code.config import read_settings, table
from prgate.code.errors import UnreadableError
from prgate.model.change import Change, FileChange
from prgate.model.wording import code

# None of these decides what runs, with which rights, or whether it passes. A job's name does: branch rules hold it.
_COSMETIC = ("description", "run-name", "timeout-minutes", "fail-fast", "max-parallel", "retention-days", "fetch-depth")
_TOP_PARTS = {"on": "its triggers", "permissions": "its permissions", "env": "its variables", "runs": "its steps"}


def edited_parts(file: FileChange, change: Change) -> list[str] | None:
    """Empty if only labels, comments, layout or time limits changed. None where the two sides cannot be compared."""
    is_plain_edit = file.status == "modified" and file.old and file.new and file.old.mode == file.new.mode
    if not is_plain_edit or not file.path.endswith((".yml", ".yaml")):
        return None
    try:
        before, after = (read_settings(tree, file.path) for tree in (change.base_tree, change.head_tree))
    except UnreadableError:
        return None
    if not (table(before) and table(after)):
        return None
    return list(_differing(_substance(before), _substance(after)))


def _differing(before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    for key in dict.fromkeys([*after, *before]):
        if key == "jobs":
            old, new = table(before, key), table(after, key)
            yield from (f"the job {code(job)}" for job in dict.fromkeys([*new, *old]) if old.get(job) != new.get(job))
        elif before.get(key) != after.get(key):
            yield _TOP_PARTS.get(key, code(key))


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
