"""Says which changed source files the scan could not examine, or not fully."""

from collections.abc import Collection, Iterable, Iterator

from prgate.checks.static.sast.module import Module, grammar_of
from prgate.checks.static.sast.scope import Scope
from prgate.checks.static.sast.semgrep import Gap
from prgate.code.files import language_of
from prgate.code.languages.python.source import parse_python
from prgate.model.change import Change
from prgate.model.finding import Finding, Severity, Unexamined

UNREADABLE = "unreadable-source"


def without_rules(change: Change, scanned: Collection[str]) -> Iterator[Unexamined]:
    """`scanned` are the files that the repository's own rules cover."""
    for file in change.written:
        language = language_of(file.path)
        if language and not grammar_of(change.head_tree, file.path):
            own = "only the repository's own rules cover" if file.path in scanned else "there are no rules for"
            yield Unexamined(file.path, f"{own} {language}")


def unreadable(change: Change, scope: Scope, gaps: Iterable[tuple[Module, Gap]]) -> dict[str, str]:
    """The files whose changed code a scanner could not read, each with the reason."""
    reasons = dict(_too_large(change, scope))
    changed = {unit.module for unit in scope.changed}
    for module, gap in gaps:
        units = [unit for unit in module.units if unit in (scope.changed if module in changed else scope.scanned)]
        spans = ((unit.node.line, unit.node.line + unit.node.text.count("\n")) for unit in units)
        if gap.lines is None or any(first < gap.lines.stop and gap.lines.start <= last for first, last in spans):
            reasons.setdefault(module.path, gap.reason)
    for module in changed:
        if problem := _syntax_problem(module, scope):
            reasons.setdefault(module.path, problem)
    return reasons


def _too_large(change: Change, scope: Scope) -> Iterator[tuple[str, str]]:
    for file in change.written:
        is_new_code = language_of(file.path) if file.opaque else file.hunks
        if is_new_code and file.path in scope.program.too_large:
            yield file.path, "it, or one line of it, is too large to scan"


def _syntax_problem(module: Module, scope: Scope) -> str | None:
    """Semgrep does not even parse a file in which it sees no word of a rule, so its silence proves nothing."""
    if module.language == "python":
        problem = parse_python(module.only(scope.changed).encode(errors="replace")).problem
        return f"this Python cannot parse it ({problem}), so Bandit did not scan it" if problem else None
    if module.syntax_errors:
        return f"it does not parse at line {module.text.count(chr(10), 0, module.syntax_errors[0][0]) + 1}"
    return None


def unreadable_finding(path: str, reason: str, change: Change) -> Finding:
    entry = change.head_tree.entry(path)
    return Finding(
        f"The security scan of this file is incomplete: {reason}.",
        Severity.REVIEW,
        rule=UNREADABLE,
        path=path,
        fix="Mend the syntax or split the file. For syntax newer than prgate's Python, run prgate on a newer one.",
        identity=entry.oid if entry else path,
    )
