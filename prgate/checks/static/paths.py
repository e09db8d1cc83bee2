from prgate.analysis.wording import code
from prgate.model.check import Check, Subject
from prgate.model.finding import Finding, Result, Stage
from prgate.policy.globs import matches
from prgate.policy.schema import GLOBS


def run(subject: Subject) -> Result:
    findings = []
    for enforcement in subject.enforcements:
        for file in subject.change.files:
            forbidden = [path for path in file.paths if matches(path, enforcement.options["forbid"])]
            if forbidden:
                what = f"renamed to {code(file.path)}" if file.status == "renamed" else file.status
                message = f"{code(file.paths[0])} is {what}, and the policy forbids touching that path."
                findings.append(Finding(message, path=forbidden[0], requirement=enforcement.requirement))
    return Result(tuple(findings))


CHECK = Check(
    id="paths",
    stage=Stage.STATIC,
    summary="Changes to paths that the policy forbids.",
    details="Adding, editing and deleting all count, and so does either side of a rename.",
    run=run,
    options={"forbid": {**GLOBS, "description": "Paths that the change must not touch."}},
    needs=(("forbid",),),
)
