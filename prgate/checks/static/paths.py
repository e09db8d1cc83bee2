from collections.abc import Iterator

from prgate.model.change import Change
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage
from prgate.model.policy import Enforcement
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.policy.schema import GLOBS, STRINGS


def run(context: CheckContext) -> Result:
    findings = []
    for enforcement in context.enforcements:
        findings += [*_touched(context.change, enforcement), *_created(context.change, enforcement)]
    return Result(tuple(findings))


def _touched(change: Change, enforcement: Enforcement) -> Iterator[Finding]:
    for file in change.files:
        forbidden = [path for path in file.paths if matches(path, enforcement.options.get("forbid", ()))]
        if forbidden:
            what = f"renamed to {code(file.path)}" if file.status == "renamed" else file.status
            message = f"{code(file.paths[0])} is {what}, and the policy forbids touching that path."
            yield Finding(message, path=forbidden[0], requirement=enforcement.requirement)


def _created(change: Change, enforcement: Enforcement) -> Iterator[Finding]:
    globs = enforcement.options.get("forbid_new", ())
    folders = enforcement.options.get("given_folders")
    if not globs or (folders and not any(map(change.head_tree.children, folders))):
        return
    arrived = (file for file in change.files if file.new and matches(file.path, globs))
    created = [file.path for file in arrived if not (file.old and matches(file.old.path, globs))]
    if created:
        yield Finding(
            f"The change adds {listing(map(code, created))}, which the repository should not keep.",
            path=created[0],
            other_paths=tuple(created[1:]),
            identity=repr(created),
            requirement=enforcement.requirement,
        )


CHECK = Check(
    id="paths",
    stage=Stage.STATIC,
    summary="Changes to paths that the policy forbids.",
    details=(
        "For `forbid`, adding, editing and deleting all count, and so does either side of a rename. "
        "For `forbid_new`, only adding a file or moving one there does, and one finding lists them all."
    ),
    run=run,
    options={
        "forbid": {**GLOBS, "description": "Paths that the change must not touch."},
        "forbid_new": {**GLOBS, "description": "Paths that the change must not create."},
        "given_folders": {**STRINGS, "description": "`forbid_new` applies only if one of these folders exists."},
    },
    needs=(("forbid", "forbid_new"),),
)
