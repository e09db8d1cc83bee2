"""Flaws that no flow of data shows: departures from a project's own access control, and what handlers give away."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from prgate.checks.static.sast.habits.backtracking import backtracking_patterns
from prgate.checks.static.sast.habits.credentials import clear_passwords, logged_secrets
from prgate.checks.static.sast.habits.dropped import dropped_steps
from prgate.checks.static.sast.habits.error_details import error_details
from prgate.checks.static.sast.habits.files import File, Sides
from prgate.checks.static.sast.habits.guards import Guards
from prgate.checks.static.sast.habits.ineffective import ineffective_guards
from prgate.checks.static.sast.habits.ownership import missing_owner_checks
from prgate.checks.static.sast.habits.removed import FileSides, removed_checks
from prgate.checks.static.sast.habits.sizes import unbounded_sizes
from prgate.checks.static.sast.habits.unguarded import unguarded_routes
from prgate.checks.static.sast.habits.whole_records import whole_records
from prgate.checks.static.sast.sources import LANGUAGES
from prgate.code.changes import ChangedFile, changed_code
from prgate.code.errors import UnreadableError
from prgate.code.files import Role
from prgate.code.introduced import introduced
from prgate.code.tree import NOTHING
from prgate.model.change import Change
from prgate.model.finding import Finding
from prgate.system.process import stop_if_cancelled

_RULES_OF_ONE_FILE = (
    error_details,
    whole_records,
    logged_secrets,
    clear_passwords,
    unbounded_sizes,
    backtracking_patterns,
)


def habit_findings(change: Change) -> list[Finding]:
    code = changed_code(change)
    sides = (_sides(file) for file in code.files if _is_read(file))
    files = [(old, new) for old, new in sides if new.root is not NOTHING]
    base, head = Guards(code.base), Guards(code.head)
    on_server = [(old, new) for old, new in files if not new.runs_in_browser]
    comparisons = [FileSides(old, new) for old, new in on_server]

    def ineffective(file: File) -> Iterator[Finding]:
        return ineffective_guards(file, head if file.codebase is code.head else base)

    access = _introduced(on_server, ineffective)
    access += _elsewhere(removed_checks(comparisons, base, head), access, files)
    reported = {finding.path for finding in access}
    access += _elsewhere(unguarded_routes(comparisons, head), access, files)
    for old, new in on_server:
        stop_if_cancelled()
        access += _elsewhere(missing_owner_checks(old, new, base, head), access, files)
    dropped = [finding for finding in dropped_steps(files) if finding.path not in reported]
    access += _elsewhere(dropped, access, files)
    return [*access, *(finding for rule in _RULES_OF_ONE_FILE for finding in _introduced(files, rule))]


def _is_read(file: ChangedFile) -> bool:
    if not file.diff.new or not (file.diff.hunks or file.diff.opaque):
        return False
    try:
        language = file.code.head.source(file.path).language
    except UnreadableError:
        return False
    return language.folder in LANGUAGES and file.role is not Role.TEST


def _sides(file: ChangedFile) -> Sides:
    """The lines next to a hunk count as changed, so that a function is changed on both sides or on neither."""
    diff, code = file.diff, file.code
    removed = [range(hunk.old_start - 1, hunk.old_start + len(hunk.removed) + 1) for hunk in diff.hunks]
    added = [range(hunk.new_start - 1, hunk.new_start + len(hunk.added) + 1) for hunk in diff.hunks]
    old = File(code.base, diff.old.path, tuple(removed) or None) if diff.old else None
    return old, File(code.head, file.path, tuple(added) or None)


def _introduced(files: list[Sides], rule: Callable[[File], Iterable[Finding]]) -> list[Finding]:
    """The base is read only if the head has something, and code that has moved is not new."""
    stop_if_cancelled()
    after = list(dict.fromkeys(finding for _, new in files for finding in rule(new)))
    before = dict.fromkeys(finding for old, _ in files if old and after and old.root.parts for finding in rule(old))
    return introduced(before, after, [partial(_key, with_path=True), partial(_key, with_path=False)])


def _key(finding: Finding, with_path: bool) -> tuple[object, ...]:
    return finding.rule, finding.severity, finding.identity, with_path and finding.path


def _elsewhere(found: Iterable[Finding], reported: list[Finding], files: list[Sides]) -> list[Finding]:
    """A handler with one finding about its access needs no other."""
    handlers = [handler for _, new in files for handler in new.handlers] if reported else []

    def place(finding: Finding) -> object:
        holding = (handler for handler in handlers if handler.holds(finding))
        return next(holding, (finding.path, finding.line))

    taken = {place(finding) for finding in reported}
    return [finding for finding in found if place(finding) not in taken]
