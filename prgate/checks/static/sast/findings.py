"""Keeps the flaws that a change introduces, and words one finding for each."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import groupby, product

from prgate.checks.static.sast.flaws import Flaw
from prgate.checks.static.sast.scope import Scope
from prgate.checks.static.sast.syntax import CALLS, FUNCTIONS, NAMES, Node, callee, function_name, tokens
from prgate.code.introduced import introduced
from prgate.model.finding import MASK, Finding, Severity, Step

_LONGEST_TRACE = 12
_STRING = re.compile(r"""(["'`])(?:\\.|(?!\1)[^\\])*\1""")


def _function(node: Node) -> str:
    function = node.enclosing(FUNCTIONS)
    return function_name(function) if function else ""


def _code(flaw: Flaw) -> str:
    """The flagged code. A taint rule matches an argument, which says little without its call."""
    call = flaw.sink.enclosing(CALLS) if flaw.flow else None
    return tokens((call if call and flaw.sink.statement.holds(call) else flaw.sink).text)


def _origin(flaw: Flaw) -> str:
    return tokens(flaw.path[0].text) if flaw.flow else ""


def new_flaws(head: Iterable[Flaw], base: Iterable[Flaw]) -> list[Flaw]:
    """Each flaw at the base accounts for one at the head that is no graver, the closest first."""
    new, old = _gravest(head), _gravest(base)
    likenesses: list[Callable[[Flaw], Hashable]] = [
        lambda flaw: (flaw.sink.module.path, _function(flaw.sink), _code(flaw), _origin(flaw)),
        lambda flaw: (_function(flaw.sink), _code(flaw), _origin(flaw)),
        lambda flaw: (_code(flaw), _origin(flaw)),
        _after_an_edit,
    ]
    earlier = set(old)

    def key(likeness: Callable[[Flaw], Hashable], severity: Severity, flaw: Flaw) -> Hashable:
        takes_part = flaw.severity.rank <= severity.rank if flaw in earlier else flaw.severity is severity
        return (flaw.rule.id, likeness(flaw)) if takes_part else flaw

    severities = sorted(Severity, key=lambda severity: severity.rank)
    return introduced(old, new, [partial(key, *pair) for pair in product(likenesses, severities)])


def _after_an_edit(flaw: Flaw) -> Hashable:
    """An old setting or hint is not raised again for every edit of its line. A proven flow is."""
    if flaw.flow and flaw.severity is Severity.BLOCK:
        return flaw
    return flaw.sink.module.path, _function(flaw.sink), _origin(flaw)


def _order(flaw: Flaw) -> tuple[object, ...]:
    # A traced flaw says more than a pattern, and our rules say more than Bandit's.
    return (flaw.severity.rank, not flaw.flow, flaw.rule.id[0].isupper(), flaw.sink.module.path, flaw.sink.start)


def _gravest(flaws: Iterable[Flaw]) -> list[Flaw]:
    found: dict[Hashable, Flaw] = {}
    for flaw in sorted(flaws, key=_order):
        found.setdefault((flaw.rule.id, flaw.sink, flaw.path[0]), flaw)
    return list(found.values())


def as_findings(flaws: Iterable[Flaw], scope: Scope) -> list[Finding]:
    """One for each weakness of a statement, however many rules and origins show it."""
    seen: set[tuple[Node, int]] = set()
    findings = []
    for flaw in sorted(flaws, key=_order):
        # A path that is built once, then tested, read and deleted, is one flaw.
        is_built = flaw.flow and flaw.flow.is_joined and flaw.sink.kind in NAMES
        places = {flaw.sink.statement, *(flaw.path[-2:-1] if is_built else ())}
        weaknesses = {(place, cwe) for place in places for cwe in flaw.rule.cwe}
        if seen.isdisjoint(weaknesses):
            findings.append(_finding(flaw, scope))
        seen |= weaknesses
    return findings


def _finding(flaw: Flaw, scope: Scope) -> Finding:
    """It stands at the sink, or else at the last changed place that leads there."""
    place = next(node for node in reversed(flaw.path) if scope.is_changed(node))
    source = place.module.lines[place.line - 1]
    code = _STRING.sub("", source).strip() if flaw.rule.hides_strings else _code(flaw)
    return Finding(
        _message(flaw, place),
        flaw.severity,
        rule=flaw.rule.id,
        path=place.module.path,
        line=place.line,
        source=_STRING.sub(rf"\1{MASK}\1", source) if flaw.rule.hides_strings else source,
        fix=flaw.rule.fix,
        identity=f"{_function(flaw.sink)} {code}",
        cwe=flaw.rule.cwe,
        trace=_trace(flaw),
    )


def _message(flaw: Flaw, place: Node) -> str:
    if flaw.flow is None:
        return flaw.rule.message
    name = _brief(flaw.path[0])
    subject = {
        "request": "Request data",
        "tool": f"The tool argument `{name}`",
        "parameter": f"The parameter `{name}`",
        "unknown": "A value that is not constant",
    }[flaw.flow.origin]
    where = "" if place is flaw.sink else f" in `{_function(flaw.sink) or flaw.sink.module.path}`"
    doubt = " A check or a call on the way may make it safe." if flaw.flow.is_doubtful else ""
    return f"{subject} {flaw.rule.message}{where}.{doubt}"


def _brief(node: Node) -> str:
    return re.split(r"[(\n\"'`]", node.text)[0].rstrip("[")[:60]


def _trace(flaw: Flaw) -> tuple[Step, ...]:
    if len(flaw.path) < 2:
        return ()
    notes = [f"`{_brief(flaw.path[0])}` enters", *map(_note, flaw.path[1:-1]), f"it {flaw.rule.message}"]
    steps = [Step(node.module.path, node.line, note) for node, note in zip(flaw.path, notes, strict=True) if note]
    middle = [next(group) for _, group in groupby(steps[1:-1], lambda step: (step.path, step.line))]
    ends = {(step.path, step.line) for step in (steps[0], steps[-1])}
    middle = [step for step in middle if (step.path, step.line) not in ends or step.note.startswith("passed")]
    return (steps[0], *middle[-_LONGEST_TRACE:], steps[-1]) if middle or len(ends) > 1 else ()


def _note(node: Node) -> str:
    if node.kind in CALLS:
        return f"passed to `{_brief(callee(node))}`"
    target = node.field("left", "name", "alias")
    return f"assigned to `{_brief(target)}`" if target else f"received as `{_brief(node)}`"
