"""The sast check from start to end."""

from collections.abc import Collection

from prgate.checks.static.sast import own_rules
from prgate.checks.static.sast.bandit import bandit_rules
from prgate.checks.static.sast.coverage import unreadable, unreadable_finding, without_rules
from prgate.checks.static.sast.findings import as_findings, new_flaws
from prgate.checks.static.sast.flaws import Scanner
from prgate.checks.static.sast.habits import habit_findings
from prgate.checks.static.sast.module import Unit
from prgate.checks.static.sast.pack import SOURCES, rules_for
from prgate.checks.static.sast.packs import scan_change
from prgate.checks.static.sast.program import Program
from prgate.checks.static.sast.scope import CALLER_FILES, Scope, changed_units, scope_of
from prgate.model.check import CheckContext
from prgate.model.finding import Result, Status, Unexamined


def inspect(context: CheckContext, *, short_cuts: bool = True, native: bool = True) -> Result:
    """The options let tests and benchmarks show that nothing is lost for speed."""
    change = context.change
    base, head = Program(change.base_tree), Program(change.head_tree)
    before, after = changed_units(change.files, base, head)
    if not short_cuts:
        before, after = (_all_units(side, change.paths) for side in (base, head))
    claimed = {rule for enforcement in context.enforcements for rule in enforcement.options.get("rules", ())}

    scope = scope_of(head, after)
    scanner = Scanner(scope, prune=short_cuts, native=native)
    if flaws := scanner.flaws(_wanted(context, scope, claimed)):
        # The base is scanned only for the rules that fired, and so usually not at all. Its callers and callees
        # matter only to outside data.
        has_input = not short_cuts or any(flaw.flow and flaw.flow.origin in SOURCES for flaw in flaws)
        old = scope_of(base, before) if has_input else Scope(base, before, set(before))
        earlier = Scanner(old, prune=short_cuts, native=native)
        flaws = new_flaws(flaws, earlier.flaws({flaw.rule.id for flaw in flaws}))

    listed = context.policy.settings.get("sast", {}).get("rules", ())
    # A change to nothing but the rules is not held to them, or broken ones could never be mended.
    theirs = {} if own_rules.are_rules(change.paths, listed) else own_rules.read_rules(change.tip_tree, listed)
    own = own_rules.run_rules(theirs, change, base, head, claimed) if theirs else Result(facts={"scanned": []})

    packs = scan_change(change)
    scanned = [*own.facts["scanned"], *packs.facts["scanned"]]

    gaps = {**{gap.path: gap.reason for gap in own.unexamined}, **unreadable(change, scope, scanner.gaps)}
    findings = (
        *as_findings(flaws, scope),
        *habit_findings(change),
        *own.findings,
        *packs.findings,
        *(unreadable_finding(path, reason, change) for path, reason in sorted(gaps.items())),
    )
    uncovered = (gap for gap in without_rules(change, own.facts["scanned"]) if gap.path not in packs.facts["scanned"])
    unexamined = (*uncovered, *packs.unexamined, *(Unexamined(*gap) for gap in sorted(gaps.items())))
    if not (findings or before or after or scanned):
        reason = "no Python, JavaScript, TypeScript or Go code changed"
        return Result(unexamined=unexamined, status=Status.NOT_APPLICABLE, reason=reason)
    cut = f"Callers of the changed functions were followed in only the nearest {CALLER_FILES} files that name them."
    return Result(findings, unexamined, notes=(cut,) if scope.is_cut_short else ())


def _all_units(program: Program, paths: Collection[str]) -> set[Unit]:
    return {unit for module in map(program.module, paths) if module for unit in module.units}


def _wanted(context: CheckContext, scope: Scope, claimed: set[str]) -> set[str]:
    if all("rules" in enforcement.options for enforcement in context.enforcements):
        return claimed
    return {*bandit_rules(), *(rule.id for module in scope.modules for rule in rules_for(module.language))}
