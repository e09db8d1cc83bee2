"""The sast check from start to end."""

from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import filterfalse

from prgate.checks.static.sast import own_rules, patterns
from prgate.checks.static.sast.coverage import unreadable_finding, without_rules
from prgate.checks.static.sast.defences import lost_defences
from prgate.checks.static.sast.edits import edits_of
from prgate.checks.static.sast.findings import Flaw, as_findings
from prgate.checks.static.sast.habits import habit_findings
from prgate.checks.static.sast.packs import scan_change
from prgate.checks.static.sast.taint.search import FlowSearch
from prgate.code.changes import changed_code
from prgate.code.codebase import Codebase
from prgate.model.check import CheckContext
from prgate.model.finding import Finding, Result, Severity, Status, Unexamined

_UNVALIDATED = "validation-removed"


def inspect(context: CheckContext, *, is_quick: bool = True) -> Result:
    """The option lets tests and benchmarks show that the short cuts lose nothing."""
    change, code = context.change, changed_code(context.change)
    claimed = {rule for enforcement in context.enforcements for rule in enforcement.options.get("rules", ())}
    wants_all = not all("rules" in enforcement.options for enforcement in context.enforcements)

    def is_wanted(rule: str) -> bool:
        return wants_all or rule in claimed

    edits = edits_of(code)
    search = FlowSearch(edits, is_quick=is_quick)
    with ThreadPoolExecutor(1) as pool:
        scanning = pool.submit(copy_context().run, lambda: patterns.new_flaws(edits, is_wanted, is_quick=is_quick))
        traced = [flaw for flaw in search.new_flaws() if is_wanted(flaw.rule.id)]
        matched, scanner_gaps = scanning.result()
    own, packs = _by_own_rules(context, claimed), scan_change(change)

    habits = _untraced(habit_findings(change), traced, code.head)
    lost = [flaw for flaw in _unreported(lost_defences(edits), [*traced, *matched], habits) if is_wanted(flaw.rule.id)]

    gaps = {gap.path: gap.reason for gap in own.unexamined} | scanner_gaps | dict(search.gaps) | edits.unreadable
    findings = (
        *as_findings((*traced, *matched, *lost)),
        *habits,
        *own.findings,
        *packs.findings,
        *(unreadable_finding(path, reason, change) for path, reason in sorted(gaps.items())),
    )
    examined = {*edits.examined, *gaps, *packs.facts["scanned"], *(gap.path for gap in packs.unexamined)}
    unexamined = (
        *without_rules(code, examined, own.facts["scanned"]),
        *packs.unexamined,
        *(Unexamined(*gap) for gap in sorted(gaps.items())),
    )
    if not (findings or edits.base.files or edits.head.files or own.facts["scanned"] or packs.facts["scanned"]):
        return Result(
            unexamined=unexamined, status=Status.NOT_APPLICABLE, reason="no code that it has rules for changed"
        )
    return Result(findings, unexamined, notes=tuple(search.notes))


def _untraced(habits: list[Finding], traced: list[Flaw], head: Codebase) -> list[Finding]:
    """That a function has lost a validation goes without saying where a flow through it is reported."""
    flawed = [head.symbol_at(flaw.path, flaw.line) for flaw in traced if flaw.severity is not Severity.WARN]

    def is_told(finding: Finding) -> bool:
        return finding.rule == _UNVALIDATED and head.symbol_at(finding.path or "", finding.line or 0) in flawed

    return list(filterfalse(is_told, habits))


def _unreported(lost: Iterable[Flaw], flaws: list[Flaw], habits: list[Finding]) -> list[Flaw]:
    """A lost defence says least, so it gives way to any other finding that tells of the loss."""
    serious = [flaw for flaw in flaws if flaw.severity is not Severity.WARN]
    told = {(flaw.path, flaw.rule.cwe[0]) for flaw in serious}
    unvalidated = {finding.path for finding in habits if finding.rule == _UNVALIDATED}
    return [flaw for flaw in lost if (flaw.path, flaw.rule.cwe[0]) not in told and flaw.path not in unvalidated]


def _by_own_rules(context: CheckContext, claimed: Collection[str]) -> Result:
    change, listed = context.change, context.policy.settings.get("sast", {}).get("rules", ())
    # A change to nothing but the rules is not held to them, or broken ones could never be fixed.
    rules = {} if own_rules.are_rules(change.paths, listed) else own_rules.read_rules(change.tip_tree, listed)
    return own_rules.run_rules(rules, change, claimed) if rules else Result(facts={"scanned": []})
