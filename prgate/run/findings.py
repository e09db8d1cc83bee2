"""Findings about tests: one for each file, so that one fault behind fifty tests does not fill the report."""

from collections.abc import Iterable, Iterator, Sequence

from prgate.model.finding import Finding, Severity
from prgate.model.wording import code, listing
from prgate.run.faults import beginning
from prgate.run.report import CaseResult

_MOST_FILES = 10


def names(cases: Iterable[CaseResult], most: int = 4) -> str:
    return listing(map(code, dict.fromkeys(case.function for case in cases)), most=most)


def about(cases: Sequence[CaseResult], message: str, severity: Severity, rule: str, fix: str) -> Iterator[Finding]:
    """`message` has {} where the tests' names go."""
    by_file: dict[str, list[CaseResult]] = {}
    for case in cases:
        by_file.setdefault(case.path, []).append(case)
    groups = list(by_file.values()) if len(by_file) <= _MOST_FILES else [list(cases)]
    for group in groups:
        yield about_all(group, message, severity, rule, fix)


def about_all(cases: Sequence[CaseResult], message: str, severity: Severity, rule: str, fix: str) -> Finding:
    first = cases[0]
    return Finding(
        message.format(names(cases)),
        severity,
        rule,
        path=first.path or None,
        line=first.line if first.path else None,
        fix=fix,
        identity=" ".join(sorted(case.id for case in cases)),
        other_paths=tuple(sorted({case.path for case in cases} - {first.path, ""})),
        output=beginning(first.detail) or None,
    )


def flaky(cases: Sequence[CaseResult]) -> Iterator[Finding]:
    message = "Flaky: {} both passed and failed on the same code."
    return about(cases, message, Severity.WARN, "flaky", "Take the clock, chance or the order of tests out of it.")
