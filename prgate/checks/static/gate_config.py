import re

from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Severity, Stage
from prgate.model.policy import Policy
from prgate.model.wording import code
from prgate.policy.globs import matches
from prgate.pull.description.names import without_launcher
from prgate.pull.description.template import is_template
from prgate.pull.people.code_owners import CODEOWNERS_PATHS

# Without a closing slash, so that a link put in a folder's place counts too.
_FOLDERS = {
    "/.prgate": "holds the gate's policy",
    "/.github/workflows": "decides what CI runs",
    "/.github/actions": "is run by CI",
}
_SCRIPT = re.compile(r"""(?:(?:python[\d.]*|(?:ba|z)?sh|node|ruby|perl|source|\.) +(?:-\S+ +)*)?["']?([\w./-]+)""")


def run(context: CheckContext) -> Result:
    findings = []
    scripts = _scripts(context.policy)
    for file in context.change.files:
        roles = {path: role for path in file.paths if (role := _role(path, context.policy.files, scripts))}
        if roles:
            path, role = roles.popitem()
            message = f"{code(path)} is {file.status}, and it {role}."
            fix = "Check that the change weakens no check, and widens no one's rights."
            findings.append(Finding(message, Severity.REVIEW, path=path, fix=fix))
    return Result(tuple(findings))


def _scripts(policy: Policy) -> set[str]:
    """The programs that the policy's commands start. Their arguments, like a probe's server, are what is judged."""
    lines = [enforcement.options["run"] for enforcement in policy.enforcements("command")]
    lines += [(policy.settings.get("tests") or {}).get(key, "") for key in ("setup", "command")]
    commands = [part.strip() for line in lines for part in re.split(r"[;&|\n]+", line)]
    matches = (_SCRIPT.match(form) for command in commands for form in (command, without_launcher(command)))
    return {match[1].removeprefix("./") for match in matches if match}


def _role(path: str, referred_to: tuple[str, ...], scripts: set[str]) -> str | None:
    if path in scripts:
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


CHECK = Check(
    id="gate-config",
    stage=Stage.STATIC,
    summary="Changes to the files that decide how later changes are judged.",
    details=(
        "Covers `.prgate/`, every file that the policy refers to or runs, CODEOWNERS, the description template, "
        "`.github/workflows/` and `.github/actions/`. The change is still judged by the base branch's copies."
    ),
    run=run,
    # It reads other checks' options, which are not in its cache key.
    cacheable=lambda policy: False,
)
