from collections import Counter
from collections.abc import Mapping
from typing import Any

from prgate.code.files import is_test_code
from prgate.code.logic import changes_logic
from prgate.model.change import Change, FileChange
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.policy.schema import GLOBS

_RELEASE_NOTES = (
    "{changelog,changes,news,history,releases,release?notes,releasenotes,whatsnew}{,.md,.rst,.txt,.adoc}",
    "{.changeset,changelog,changelog.d,changes,news,newsfragments,releases,release?notes}/*.{md,rst,txt}",
)


def run(context: CheckContext) -> Result:
    findings = []
    for enforcement in context.enforcements:
        options = enforcement.options
        if not _is_accompanied(context.change, options) and (triggers := _triggers(context, options)):
            cause = listing(map(code, options["when"]), "or")
            if options.get("only_logic"):
                cause = f"logic in {listing(map(code, triggers), most=3)}"
            wanted = [*map(code, options.get("also", ())), *(["any test"] if options.get("also_tests") else [])]
            findings.append(
                Finding(
                    f"The change touches {cause} but not {listing(wanted, 'or')}.",
                    path=triggers[0],
                    other_paths=tuple(triggers[1:]),
                    identity=repr(triggers),
                    requirement=enforcement.requirement,
                )
            )
    return Result(tuple(findings))


def _is_accompanied(change: Change, options: Mapping[str, Any]) -> bool:
    for file in change.files:
        is_wanted = matches(file.path, options.get("also", ())) or (
            options.get("also_tests") and is_test_code(file.path)
        )
        if is_wanted and _is_updated(file, change):
            return True
    return False


def _is_updated(file: FileChange, change: Change) -> bool:
    """Deleting, moving or emptying a file does not update it, and nor does white space."""
    if not file.new:
        return False
    if file.opaque or not file.new.is_regular:
        return True
    added = Counter(word for line in file.added_lines() for word in line.text.split())
    removed = Counter(word for line in file.removed_lines() for word in line.text.split())
    if added - removed:
        return True
    # A lock file or a manual may rightly only lose lines. Release notes must gain one.
    is_emptied = not (change.head_tree.text(file.path) or "").strip()
    return bool(removed - added) and not is_emptied and not matches(file.path.lower(), _RELEASE_NOTES)


def _triggers(context: CheckContext, options: Mapping[str, Any]) -> list[str]:
    change, when = context.change, options["when"]
    if not options.get("only_logic"):
        return [path for path in change.paths if matches(path, when)]
    return [file.path for file in change.files if matches(file.path, when) and changes_logic(context, file)]


CHECK = Check(
    id="changed-together",
    stage=Stage.STATIC,
    summary="Files that changed without the files that must change with them.",
    details=(
        "Deleting, moving or emptying one of `also`, or changing only its white space, does not count, and a changelog "
        "must gain text. One finding covers all the files that set the rule off; a waiver by path must cover them all."
    ),
    run=run,
    options={
        "when": {**GLOBS, "description": "Paths that set the rule off."},
        "only_logic": {
            "type": "boolean",
            "description": "Only source code sets it off, and not a test, a deletion, a move, comments or layout.",
        },
        "also": {**GLOBS, "description": "At least one of these must be added or edited too."},
        "also_tests": {"type": "boolean", "description": "Any test, fixture or snapshot counts as one of `also`."},
    },
    needs=(("when",), ("also", "also_tests")),
)
