"""What the new tests expect, beside what the base gave them. Both are read from how each test fails on the base."""

import re
from collections.abc import Sequence
from dataclasses import replace

from prgate.code.changes import SymbolChange
from prgate.code.symbols import Symbol
from prgate.model.check import CheckContext
from prgate.model.facts.behaviour import RAISES, PinnedValue
from prgate.model.wording import shortened
from prgate.run.report import CaseResult, CaseState
from prgate.run.undoing import undoing_of

_MOST_VALUES = 20
_LONGEST_STATEMENT = 20
_WIDEST = 100
_WRITTEN = (
    r"assert (?P<call>.+?) (?:==|is) (?P<expected>.+)",
    r"(?:self\.)?assert(?:Equal|Is)\((?P<call>.+\)), (?P<expected>.+)\)",
    r"expect\((?P<call>.+)\)\.(?:resolves\.)?(?:to\.(?:deep\.)?)?(?:toBe|to\w*Equal|equal|eq)\((?P<expected>.+)\);?",
)
_EVALUATED = (
    r"^(?:AssertionError: )?assert (?P<actual>.+?) (?:==|is) (?P<expected>.+)",
    r"^AssertionError: (?:\w+ differ: )?(?P<actual>.+?) (?:!=|is not) (?P<expected>.+)",
    r"expected (?P<actual>.+?) to (?:be|\w* ?equal) (?P<expected>.+?)(?: //.*)?$",
    r"^Expected: (?P<expected>.+)\nReceived: (?P<actual>.+)",
)
_LITERAL = re.compile(r"""[-\d\[({"']|(?:True|False|None|expected\w*|want\w*)$""")
_ERROR = re.compile(r"^[\w.]*(?:Error|Exception)\b.*", re.MULTILINE)


def pinned_values(context: CheckContext, edited: Sequence[SymbolChange]) -> tuple[PinnedValue, ...]:
    """One for each test, since a test stops at its first failure."""
    values = []
    for case in undoing_of(context).tests[:_MOST_VALUES]:
        source = _failing_line(context, case)
        if case.state is not CaseState.UNNAMED and (read := expectation(case, source)):
            call, was, now = (shortened(text, _WIDEST) for text in read)
            value = PinnedValue(test=case.name, call=call, was=was, now=now)
            if symbol := _subject(source, edited):
                value = replace(value, path=symbol.path, line=symbol.first_line, function=symbol.qualified_name)
            values.append(value)
    # A runner may cut two long values down to the same text.
    return tuple(value for value in values if value.was != value.now)


def _subject(source: str, edited: Sequence[SymbolChange]) -> Symbol | None:
    words = re.findall(r"[\w$]+", source)
    return next((change.symbol for change in edited if change.symbol.name in words or len(edited) == 1), None)


def _failing_line(context: CheckContext, case: CaseResult) -> str:
    """With the lines that continue it."""
    lines = (context.change.head_tree.text(case.path) or "").split("\n")
    place = re.search(rf"{re.escape(case.path)}:(\d{{1,9}})", case.detail)
    if not place:
        return ""
    statement = ""
    for line in lines[int(place[1]) - 1 :][:_LONGEST_STATEMENT]:
        is_open = not statement or statement.endswith(("(", "[", "{"))
        statement += line.strip() if is_open else f" {line.strip()}"
        if sum(map(statement.count, "([{")) <= sum(map(statement.count, ")]}")):
            break
    return re.sub(r",? (?=[)\]}])", "", statement)[:1000]


def expectation(case: CaseResult, source: str) -> tuple[str, str, str] | None:
    """The call, what the base gave, and what the test expects."""
    written = next(filter(None, (re.fullmatch(pattern, source) for pattern in _WRITTEN)), None)
    evaluated = next(filter(None, (re.search(pattern, case.detail, re.MULTILINE) for pattern in _EVALUATED)), None)
    if not written:
        return _unexplained(case, source)
    call, expected = written["call"], written["expected"]
    is_reversed = bool(_LITERAL.match(call)) and not _LITERAL.match(expected) and "for " not in call
    if is_reversed:
        call, expected = expected, call
    if not evaluated:
        error = _ERROR.search(case.detail)
        if error and case.state is CaseState.RAISED:
            return call, RAISES + error[0], expected
        return _unexplained(case, source)
    actual, value = evaluated["actual"], evaluated["expected"]
    if is_reversed:
        actual, value = value, actual
    is_spelled_out = _LITERAL.match(expected) and not expected.isidentifier()
    return call, actual, expected if is_spelled_out else value


def _unexplained(case: CaseResult, source: str) -> tuple[str, str, str] | None:
    """For any other kind of assertion, the line itself and how it fails."""
    said = next((line for line in case.detail.split("\n") if line.strip() and not line.startswith(case.path)), "")
    return (source, said.strip(), "") if source and said else None
