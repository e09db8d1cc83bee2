"""One finding for each of an agent's files, or skills, that a change touches."""

from collections.abc import Iterator
from dataclasses import replace

from prgate.checks.static.agent_config import grants
from prgate.model.change import Change, FileChange, Tree
from prgate.model.check import CheckContext
from prgate.model.errors import LimitError
from prgate.model.finding import Finding, Result, Severity, Unexamined
from prgate.model.wording import code, count, shortened
from prgate.policy.agent_files import kind_of, skill_file

_ROLES = {
    "instructions": "which agents obey",
    "settings": "which sets what agents may do",
    "hook": "which runs with the rights of whoever uses an agent here",
    "skill": "which agents follow and run",
}
_FIX = "Read it as code that will run with your rights, and keep only what the task needs."
_FIX_SKILL = (
    "Read all of it. If it was copied, give its address and full commit hash as `source` under `metadata` in SKILL.md."
)
# Where the scripts that run without being asked are named.
_LAUNCHERS = (".claude/settings.json", ".cursor/hooks.json", ".gemini/settings.json", ".codex/config.toml")
_MOST_GRANTS = 6
_MOST_LINES_SHOWN = 6


def judge_agent_files(context: CheckContext) -> Result:
    change = context.change
    launched = "\n".join(_text(change.head_tree, path) for path in _LAUNCHERS)
    skills: dict[str, list[FileChange]] = {}
    findings, unexamined = [], []
    for file in change.files:
        skill = skill_file(file.path, change.head_tree if file.new else change.base_tree)
        kind = "skill" if skill else next(filter(None, map(kind_of, reversed(file.paths))), None)
        if not kind and grants.launches(launched, file.path):
            kind = "hook"
        if not kind and grants.is_for_editor(file.path):
            before, after = (grants.parse_settings(file.path, text or "{}") for text in _sides(file, change))
            kind = "settings" if before != after else None
        if not kind or _is_only_reformatted(file, kind, change):
            continue
        if file.new and file.opaque:
            unexamined.append(Unexamined(file.path, file.opaque))
        if skill:
            skills.setdefault(skill, []).append(file)
        else:
            findings.append(_for_file(file, kind, change))
    findings += (_for_skill(path, files, change) for path, files in skills.items())
    return Result(tuple(findings), tuple(unexamined))


def _text(tree: Tree, path: str) -> str:
    try:
        return tree.text(path) or ""
    except LimitError:
        return ""


def _sides(file: FileChange, change: Change) -> tuple[str, str]:
    """A file moved in from where agents do not look is all new to them."""
    was_loaded = file.status != "renamed" or kind_of(file.paths[0])
    return _text(change.base_tree, file.paths[0]) if was_loaded else "", _text(change.head_tree, file.path)


def _is_only_reformatted(file: FileChange, kind: str, change: Change) -> bool:
    if not (file.status == "modified" and file.old and file.new and file.old.mode == file.new.mode):
        return False
    before, after = _sides(file, change)
    if file.opaque or not file.new.is_regular:
        return False
    if kind == "settings" and (settings := grants.parse_settings(file.path, after)) is not None:
        return bool(settings == grants.parse_settings(file.path, before))
    # In a script, white space has meaning.
    return before.split() == after.split() if file.path.lower().endswith((".md", ".mdc")) else before == after


def _grants(file: FileChange, kind: str, change: Change) -> Iterator[str]:
    if file.new and file.new.is_symlink:
        yield f"is a link to {code(next((line.text for line in file.added_lines()), 'another file'))}"
    elif not file.opaque:
        before, after = _sides(file, change)
        settings = grants.parse_settings(file.path, after or "{}") if kind == "settings" else None
        if settings is None:
            yield from grants.in_text(before, after)
        else:
            yield from grants.in_settings(grants.parse_settings(file.path, before), settings)


def _for_file(file: FileChange, kind: str, change: Change) -> Finding:
    message = f"{code(file.path)}, {_ROLES[kind]}, is {file.status}"
    if kind == "instructions" and file.status == "modified":
        added, removed = (
            sum(1 for line in side if line.text.strip()) for side in (file.added_lines(), file.removed_lines())
        )
        message += f" ({count(added, 'line')} added, {removed:,} removed)"
    granted = list(_grants(file, kind, change))
    if file.status == "added" and ".local." in file.path:
        granted.append("is one person's own file, and is not meant to be committed")
    finding = Finding(f"{message}.{_sentence(granted)}", Severity.REVIEW, kind, file.path, fix=_FIX)
    # A short edit can be judged from the report.
    edit = [
        f"{sign} {text}"
        for hunk in file.hunks
        for sign, side in (("-", hunk.removed), ("+", hunk.added))
        for text in side
    ]
    is_short = kind == "instructions" and 0 < len(edit) <= _MOST_LINES_SHOWN
    return replace(finding, output="\n".join(shortened(line, 300) for line in edit)) if is_short else finding


def _for_skill(path: str, files: list[FileChange], change: Change) -> Finding:
    is_there, was_there = (bool(tree.entry(path)) for tree in (change.head_tree, change.base_tree))
    status = _status_of_skill(files, is_there, was_there)
    granted = list(dict.fromkeys(grant for file in files for grant in _grants(file, "skill", change)))
    if scripts := [file for file in files if file.new and (file.new.mode == "100755" or grants.is_script(file.path))]:
        granted.append(f"{'brings' if status == 'added' else 'changes'} {count(len(scripts), 'script')}")
    source, is_pinned = grants.skill_source(_text(change.head_tree, path))
    needs_pin = is_there and not is_pinned and (status == "added" or source)
    if needs_pin:
        granted.append(f"comes from {code(source, 100)}, with no commit named" if source else "names no source")
    name = path.rpartition("/")[0] or path
    finding = Finding(f"The skill {code(name)} is {status}.{_sentence(granted)}", Severity.REVIEW, "skill", path)
    # One finding stands for the whole folder, so its id must change with any file there.
    content = " ".join(f"{file.path}:{file.new.oid[:10] if file.new else ''}" for file in files)
    others = tuple(file.path for file in files if file.path != path)
    return replace(finding, fix=_FIX_SKILL if needs_pin else _FIX, identity=content, other_paths=others)


def _status_of_skill(files: list[FileChange], is_there: bool, was_there: bool) -> str:
    if all(file.status == "renamed" and kind_of(file.paths[0]) for file in files):
        return "moved"
    if not is_there:
        return "deleted"
    return "modified" if was_there else "added"


def _sentence(granted: list[str]) -> str:
    if len(granted) > _MOST_GRANTS:
        granted = [*granted[:_MOST_GRANTS], f"and makes {count(len(granted) - _MOST_GRANTS, 'more such change')}"]
    return f" It {'; '.join(granted)}." if granted else ""
