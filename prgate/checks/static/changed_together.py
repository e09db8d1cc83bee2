import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from prgate.code.changes import ChangedFile, SymbolChange, changed_code
from prgate.code.files import Role, is_test_code, language_of
from prgate.code.symbols import SymbolKind
from prgate.model.change import Change, FileChange, Line
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.policy.schema import GLOBS

_COMMENT = re.compile(r"\s*(#|//|/\*|\*( |/|$)|--\s)")
_BOOKKEEPING = re.compile(r"__all__|VERSION|\w*version__")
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
    if any(matches(file.path, options.get("also", ())) and _is_updated(file, change) for file in change.files):
        return True
    return bool(options.get("also_tests")) and _has_test(change)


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
    return [file.path for file in changed_code(change).files if matches(file.path, when) and _changes_logic(file)]


def _changes_logic(file: ChangedFile) -> bool:
    """False for a test, a deletion, a move, a new version number, and an edit to comments, types or imports."""
    if not file.diff.new or not file.diff.hunks or not language_of(file.path):
        return False
    if file.tier < 2:
        return _code_in(file.diff.removed_lines()) != _code_in(file.diff.added_lines()) and file.role is not Role.TEST
    changed = [change for change in file.symbols if change.changes_logic and not change.symbol.is_inline_test]
    return any(map(_is_logic, changed)) and not _only_imports(file) and file.role is not Role.TEST


def _only_imports(file: ChangedFile) -> bool:
    """Wherever they stand, in a function too."""
    sides = (
        (file.code.base, file.diff.paths[0], file.diff.removed_lines()),
        (file.code.head, file.path, file.diff.added_lines()),
    )
    for codebase, path, lines in sides:
        importing = {imported.line for imported in codebase.all_imports(path) if not imported.is_call}
        if _code_in(line for line in lines if line.number not in importing):
            return False
    return True


def _is_logic(change: SymbolChange) -> bool:
    if change.symbol.kind is SymbolKind.MODULE:
        return change.symbol.definition.shape.tokens != (change.old.definition.shape.tokens if change.old else ())
    return not _BOOKKEEPING.fullmatch(change.symbol.name)


def _code_in(lines: Iterable[Line]) -> str:
    return "".join("".join(line.text.split()) for line in lines if not _COMMENT.match(line.text))


def _has_test(change: Change) -> bool:
    updated = [file for file in changed_code(change).files if _is_updated(file.diff, change)]
    if any(is_test_code(file.path) for file in updated):
        return True
    # Rust, and Vitest, can keep tests in the file that they test.
    is_inline = any(changed.new and changed.symbol.is_inline_test for file in updated for changed in file.symbols)
    return is_inline or any("import.meta.vitest" in line.text for file in updated for line in file.diff.added_lines())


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
