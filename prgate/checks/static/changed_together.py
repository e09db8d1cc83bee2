from prgate.analysis.wording import code, listing
from prgate.model.check import Check, Subject
from prgate.model.finding import Finding, Result, Stage
from prgate.policy.globs import matches
from prgate.policy.schema import GLOBS


def run(subject: Subject) -> Result:
    change = subject.change
    # Deleting the changelog, or moving it, adds no line to it.
    edited = [file.path for file in change.files if file.new and (not file.old or file.old.oid != file.new.oid)]
    findings = []
    for enforcement in subject.enforcements:
        when, also = enforcement.options["when"], enforcement.options["also"]
        triggers = [path for path in change.paths if matches(path, when)]
        if triggers and not any(matches(path, also) for path in edited):
            findings.append(
                Finding(
                    f"The change touches {listing(map(code, when), 'or')} but not {listing(map(code, also), 'or')}.",
                    path=triggers[0],
                    other_paths=tuple(triggers[1:]),
                    identity=repr(triggers),
                    requirement=enforcement.requirement,
                )
            )
    return Result(tuple(findings))


CHECK = Check(
    id="changed-together",
    stage=Stage.STATIC,
    summary="Files that changed without the files that must change with them.",
    details="One finding covers all the files that set the rule off; a waiver by path must cover them all.",
    run=run,
    options={
        "when": {**GLOBS, "description": "Paths that set the rule off."},
        "also": {**GLOBS, "description": "At least one of these must be added or edited too."},
    },
    needs=(("when",), ("also",)),
)
