import re
from collections.abc import Iterator

from prgate.model.check import Check
from prgate.model.finding import Finding, Result, Stage
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.policy.schema import GLOBS
from prgate.pull.submission import ReviewContext, Submission

_ISSUE_NUMBER = re.compile(r"(?:(?<![\w&])#|\bGH-|/issues/)(\d{1,9})\b", re.IGNORECASE)
_ANY_NUMBER = "[0-9]*"
_MOST_ISSUES = 20


def run(context: ReviewContext) -> Result:
    submission = context.submission
    change = submission.change
    written = [file.path for file in change.written if any(line.text.strip() for line in file.added_lines())]
    findings, notes = [], []
    for enforcement in context.enforcements:
        options = enforcement.options
        triggers = [path for path in change.paths if matches(path, options.get("when", ["**"]))]
        wanted = [glob for name in options["named"] for glob in _filled_in(name, submission)]
        if triggers and not any(matches(path, wanted) for path in written):
            names = listing(map(code, wanted if submission.pull and wanted else options["named"]), "or")
            message = f"The change needs a file named {names}."
            findings.append(Finding(message, identity=repr(options["named"]), requirement=enforcement.requirement))
        elif triggers and not submission.pull:
            notes.append("The number in the companion file's name is still to be checked on the pull request.")
    return Result(tuple(findings), notes=tuple(dict.fromkeys(notes)))


def _filled_in(name: str, submission: Submission) -> Iterator[str]:
    """Any number will do for one that is not known yet."""
    pull = submission.pull
    name = name.replace("{pull}", str(pull.number) if pull and pull.number else _ANY_NUMBER)
    if "{issue}" not in name:
        yield name
    elif submission.body is None:
        yield name.replace("{issue}", _ANY_NUMBER)
    else:
        said = [pull.title if pull else ""]
        for passage in submission.description.own_words():
            said += [passage.text, *passage.links]
        numbers = list(dict.fromkeys(_ISSUE_NUMBER.findall(" ".join(said))))
        yield from (name.replace("{issue}", number) for number in numbers[:_MOST_ISSUES])


CHECK = Check(
    id="companion-file",
    stage=Stage.REVIEW,
    summary="A missing file that must be named after the pull request or its issue, such as a news fragment.",
    details=(
        "`{pull}` stands for the pull request's number, and `{issue}` for any issue that its title or description "
        "names. Before those are known, any number passes. The file must gain some text."
    ),
    run=run,
    options={
        "when": {**GLOBS, "description": "Paths that set the rule off. Without it, all."},
        "named": {**GLOBS, "description": "The change must write to a file that fits one of these."},
    },
    needs=(("named",),),
)
