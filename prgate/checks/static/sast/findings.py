"""Rules, the flaws that they find, and one finding for each flaw."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from prgate.code.source import SourceFile
from prgate.model.finding import MASK, Finding, Severity, Step

_STRING = re.compile(r"""(["'`])(?:\\.|(?!\1)[^\\])*\1""")


@dataclass(frozen=True, eq=False)
class FlawRule:
    id: str
    message: str
    fix: str
    cwe: tuple[int, ...]
    severity: Severity
    hides_strings: bool = False


@dataclass(frozen=True, eq=False)
class Flaw:
    rule: FlawRule
    severity: Severity
    message: str
    path: str
    source: SourceFile
    line: int
    function: str
    code: str
    """The tokens of the flagged code. With `function`, the finding's identity."""
    places: Sequence[Hashable]
    """Its statement, and any other place at which a flaw of the same weakness is the same flaw."""
    is_traced: bool = False
    trace: tuple[Step, ...] = ()


def as_findings(flaws: Iterable[Flaw]) -> list[Finding]:
    """One for each weakness of a statement, however many rules and origins show it."""
    seen: set[tuple[Hashable, int]] = set()
    findings = []
    for flaw in sorted(flaws, key=_order):
        weaknesses = {(place, cwe) for place in flaw.places for cwe in flaw.rule.cwe}
        if seen.isdisjoint(weaknesses):
            findings.append(_finding(flaw))
        seen |= weaknesses
    return findings


def _order(flaw: Flaw) -> tuple[object, ...]:
    # A traced flaw says more than a pattern, and our rules say more than Bandit's.
    return flaw.severity.rank, not flaw.is_traced, flaw.rule.id[0].isupper(), flaw.path, flaw.line


def _finding(flaw: Flaw) -> Finding:
    line, code = flaw.source.lines[flaw.line - 1], flaw.code
    if flaw.rule.hides_strings:
        line, code = _STRING.sub(rf"\1{MASK}\1", line), _STRING.sub("", line).strip()
    return Finding(
        flaw.message,
        flaw.severity,
        rule=flaw.rule.id,
        path=flaw.path,
        line=flaw.line,
        source=line,
        fix=flaw.rule.fix,
        identity=f"{flaw.function} {code}",
        cwe=flaw.rule.cwe,
        trace=flaw.trace,
    )
