"""One finding for each edit to what judges later changes."""

from collections.abc import Mapping
from dataclasses import replace

from prgate.checks.static.gate_config.following import judges_of
from prgate.checks.static.gate_config.workflow_edits import edited_parts, sharing_an_edit
from prgate.code.changes import changed_code
from prgate.model.change import FileChange
from prgate.model.check import CheckContext
from prgate.model.finding import Comparison, Finding, Result, Severity
from prgate.model.wording import code, listing, shortened
from prgate.policy.globs import matches
from prgate.pull.description.template import is_template
from prgate.pull.people.code_owners import CODEOWNERS_PATHS

# Without a closing slash, so that a link put in a folder's place counts too.
_CI_FOLDERS = {"/.github/workflows": "decides what CI runs", "/.github/actions": "is run by CI"}
_FOLDERS = {"/.prgate": "holds the gate's policy", **_CI_FOLDERS}
_FIX = "Check that the change weakens no check, and widens no one's rights."
_ROUTINE = "Only its labels, comments, layout or limits changed, or it follows a newer version or a renamed file."
_LONGEST_DEFINITION = 400


def judge_gate_files(context: CheckContext) -> Result:
    change, sides = context.change, changed_code(context.change)
    before, after = judges_of(context.policy, sides.base), judges_of(context.policy, sides.head)
    programs = before.files | after.files
    findings = []
    workflows: dict[FileChange, list[str]] = {}
    for file in change.files:
        roles = {path: role for path in file.paths if (role := _role(path, context.policy.files, programs))}
        parts = edited_parts(file, change) if roles.get(file.path) in _CI_FOLDERS.values() else None
        if parts:
            workflows[file] = parts
        elif roles:
            findings.append(_for_file(file, *roles.popitem(), is_routine=parts is not None))
        elif rows := _changed_tasks(before.tasks.get(file.paths[0], {}), after.tasks.get(file.path, {})):
            names = listing(code(row.label) for row in rows)
            message = f"{code(file.path)} is {file.status}, and changes {names}, which the gate's policy runs."
            findings.append(Finding(message, Severity.REVIEW, path=file.path, fix=_FIX, comparisons=tuple(rows)))
    findings += (_for_workflows({file: workflows[file] for file in group}) for group in sharing_an_edit(workflows))
    return Result(tuple(findings))


def _role(path: str, referred_to: tuple[str, ...], programs: set[str]) -> str | None:
    if path in programs:
        return "is run by the gate's policy"
    if path.lower() in map(str.lower, CODEOWNERS_PATHS):
        return "says who must approve"
    if is_template(path):
        return "is the template for descriptions"
    if matches(path, [f"/{name}" for name in referred_to]):
        return "is part of the gate's policy"
    if path == ".github":
        return _FOLDERS["/.github/workflows"]
    return _folders_role(path)


def _folders_role(path: str) -> str | None:
    return next((role for folder, role in _FOLDERS.items() if matches(path.lower(), [folder])), None)


def _for_file(file: FileChange, path: str, role: str, is_routine: bool) -> Finding:
    message = f"{code(path)} is {file.status}, and it {role}."
    if is_routine:
        return Finding(message, Severity.WARN, path=path, fix=_ROUTINE)
    return Finding(message, Severity.REVIEW, path=path, fix=_FIX)


def _for_workflows(edits: Mapping[FileChange, list[str]]) -> Finding:
    """Each file comes with the parts of it that changed."""
    first, *others = edits
    finding = _for_file(first, first.path, _folders_role(first.path) or "", is_routine=False)
    parts = listing(dict.fromkeys(part for parts in edits.values() for part in parts))
    finding = replace(finding, fix=f"Read the edit to {parts}. {_FIX}")
    if not others:
        return finding
    paths = tuple(file.path for file in others)
    return replace(
        finding,
        message=f"{finding.message} It shares an edit with {listing(map(code, paths), most=len(paths))}.",
        other_paths=paths,
        identity=repr([(file.path, hunk.removed, hunk.added) for file in edits for hunk in file.hunks]),
    )


def _changed_tasks(before: dict[str, list[str]], after: dict[str, list[str]]) -> list[Comparison]:
    names = (name for name in dict.fromkeys([*before, *after]) if before.get(name) != after.get(name))
    return [Comparison(name, _spelled(before.get(name)), _spelled(after.get(name))) for name in names]


def _spelled(definition: list[str] | None) -> str:
    return shortened("\n".join(definition or ["not run"]), _LONGEST_DEFINITION)
