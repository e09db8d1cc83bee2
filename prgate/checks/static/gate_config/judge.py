"""One finding for each edit to what judges later changes."""

from prgate.checks.static.gate_config.following import Judges
from prgate.checks.static.gate_config.workflow_edits import edited_parts
from prgate.code.changes import changed_code
from prgate.code.codebase import Codebase
from prgate.model.change import Change, FileChange
from prgate.model.check import CheckContext
from prgate.model.finding import Comparison, Finding, Result, Severity
from prgate.model.policy import Policy
from prgate.model.wording import code, listing, shortened
from prgate.policy.globs import matches
from prgate.pull.description.template import is_template
from prgate.pull.people.code_owners import CODEOWNERS_PATHS
from prgate.run.settings import projects_in

# Without a closing slash, so that a link put in a folder's place counts too.
_CI_FOLDERS = {"/.github/workflows": "decides what CI runs", "/.github/actions": "is run by CI"}
_FOLDERS = {"/.prgate": "holds the gate's policy", **_CI_FOLDERS}
_FIX = "Check that the change weakens no check, and widens no one's rights."
_LONGEST_DEFINITION = 400


def judge_gate_files(context: CheckContext) -> Result:
    change, sides = context.change, changed_code(context.change)
    before, after = _judges(context.policy, sides.base), _judges(context.policy, sides.head)
    programs = before.files | after.files
    findings = []
    for file in change.files:
        roles = {path: role for path in file.paths if (role := _role(path, context.policy.files, programs))}
        if roles:
            findings.append(_for_file(file, *roles.popitem(), change))
        elif rows := _changed_tasks(before.tasks.get(file.paths[0], {}), after.tasks.get(file.path, {})):
            names = listing(code(row.label) for row in rows)
            message = f"{code(file.path)} is {file.status}, and changes {names}, which the gate's policy runs."
            findings.append(Finding(message, Severity.REVIEW, path=file.path, fix=_FIX, comparisons=tuple(rows)))
    return Result(tuple(findings))


def _judges(policy: Policy, codebase: Codebase) -> Judges:
    judges = Judges(codebase)
    commands = [enforcement.options["run"] for enforcement in policy.enforcements("command")]
    for script in commands:
        judges.follow(script)
    projects = projects_in(policy, codebase.tree) if "tests" in policy.settings else []
    for project in projects:
        judges.follow(project.setup or "", project.setup_directory)
        for script in (project.command, project.prepare):
            judges.follow(script or "", project.directory)
    for probe in policy.settings.get("probes") or ():
        judges.follow(probe.get("serve") or probe.get("run", ""), only_tasks=True)
    return judges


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
    return next((role for folder, role in _FOLDERS.items() if matches(path.lower(), [folder])), None)


def _for_file(file: FileChange, path: str, role: str, change: Change) -> Finding:
    message = f"{code(path)} is {file.status}, and it {role}."
    parts = edited_parts(file, change) if role in _CI_FOLDERS.values() else None
    if parts is None:
        return Finding(message, Severity.REVIEW, path=path, fix=_FIX)
    if parts:
        return Finding(message, Severity.REVIEW, path=path, fix=f"Read the edit to {listing(parts)}. {_FIX}")
    return Finding(message, Severity.WARN, path=path, fix="Only its labels, comments, layout or limits changed.")


def _changed_tasks(before: dict[str, list[str]], after: dict[str, list[str]]) -> list[Comparison]:
    names = (name for name in dict.fromkeys([*before, *after]) if before.get(name) != after.get(name))
    return [Comparison(name, _spelled(before.get(name)), _spelled(after.get(name))) for name in names]


def _spelled(definition: list[str] | None) -> str:
    return shortened("\n".join(definition or ["not run"]), _LONGEST_DEFINITION)
