from prgate.analysis.description.template import is_template
from prgate.analysis.people.code_owners import CODEOWNERS_PATHS
from prgate.analysis.wording import code
from prgate.model.check import Check, Subject
from prgate.model.finding import Finding, Result, Severity, Stage
from prgate.policy.globs import matches

# Without a closing slash, so that a link put in a folder's place counts too.
_FOLDERS = {
    "/.prgate": "holds the gate's policy",
    "/.github/workflows": "decides what CI runs",
    "/.github/actions": "is run by CI",
}


def run(subject: Subject) -> Result:
    findings = []
    for file in subject.change.files:
        roles = {path: role for path in file.paths if (role := _role(path, subject.policy.files))}
        if roles:
            path, role = roles.popitem()
            message = f"{code(path)} is {file.status}, and it {role}."
            fix = "Check that the change weakens no check, and widens no one's rights."
            findings.append(Finding(message, Severity.REVIEW, path=path, fix=fix))
    return Result(tuple(findings))


def _role(path: str, referred_to: tuple[str, ...]) -> str | None:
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
        "Covers `.prgate/`, every file that the policy refers to, CODEOWNERS, the description template, "
        "`.github/workflows/` and `.github/actions/`. The change is still judged by the base branch's copies."
    ),
    run=run,
)
