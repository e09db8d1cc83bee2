from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, Unexamined
from prgate.model.wording import code, count, listing
from prgate.policy.globs import matches
from prgate.policy.schema import COUNT, GLOBS


def run(context: CheckContext) -> Result:
    findings, unexamined = [], []
    for enforcement in context.enforcements:
        options = enforcement.options
        ignored = options.get("ignore", ())
        files = [file for file in context.change.files if not all(matches(path, ignored) for path in file.paths)]
        lines = sum(file.changed_lines for file in files)
        problems = []
        if lines > options.get("max_lines", lines):
            largest = sorted((file for file in files if file.hunks), key=lambda file: -file.changed_lines)[:3]
            shares = listing(f"{code(file.path)} ({file.changed_lines:,})" for file in largest)
            problems.append(f"{count(lines, 'line')}, over the limit of {options['max_lines']:,}; most are in {shares}")
        if len(files) > options.get("max_files", len(files)):
            problems.append(f"{count(len(files), 'file')}, over the limit of {options['max_files']:,}")
        findings += [Finding(f"The change touches {what}.", requirement=enforcement.requirement) for what in problems]
        if "max_lines" in options:
            too_large = [file for file in files if file.opaque and file.opaque != "binary"]
            unexamined += [Unexamined(file.path, f"{file.opaque}, so its lines are not counted") for file in too_large]
    return Result(tuple(findings), tuple(dict.fromkeys(unexamined)))


CHECK = Check(
    id="size",
    stage=Stage.STATIC,
    summary="A change with more lines or files than the policy allows.",
    details="Added and removed lines both count. A plain rename or a binary file is one file and no lines.",
    run=run,
    options={
        "max_lines": {**COUNT, "description": "The most lines added and removed."},
        "max_files": {**COUNT, "description": "The most files touched."},
        "ignore": {**GLOBS, "description": "Paths that do not count."},
    },
    needs=(("max_lines", "max_files"),),
)
