"""The flaws that a change gives to the tests that it writes."""

from collections.abc import Iterator, Mapping

from prgate.checks.static.hollow_tests.hints import duplicates, hints
from prgate.checks.static.hollow_tests.hollowness import Flaw, flaws
from prgate.model.finding import Finding
from prgate.model.wording import code, count
from prgate.testing.model import Routine
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite


def hollow_findings(pairing: Pairing) -> tuple[Finding, ...]:
    with pairing.turn:
        copies = duplicates(pairing.head, [new for new in pairing.added if new.is_test])
        return tuple(found for old, new in pairing.written_tests() for found in _findings(pairing, old, new, copies))


def _findings(pairing: Pairing, old: Routine | None, new: Routine, copies: Mapping[Routine, Flaw]) -> Iterator[Finding]:
    """One for each kind of flaw that the test has more of than it had."""
    before = _flaws(pairing.base, old) if old else []
    after = _flaws(pairing.head, new)
    if not old and not after and new in copies:
        after = [copies[new]]
    for rule in dict.fromkeys(flaw.rule for flaw in after):
        had, has = ([flaw for flaw in side if flaw.rule == rule] for side in (before, after))
        if len(has) > len(had):
            fresh = [flaw for flaw in has if flaw not in had] or has
            flaw = min(fresh, key=lambda one: one.severity.rank)
            more = f" ({count(len(fresh), 'assertion')} in all)" if len(fresh) > 1 else ""
            line = flaw.written.line
            source = pairing.head.lines(new.path)[line - 1]
            identity = repr((new.scope, new.name, [one.written.text for one in fresh]))
            yield Finding(
                f"{code(new.name)} {flaw.what}{more}.", flaw.severity, rule, new.path, line, source, identity=identity
            )


def _flaws(suite: Suite, test: Routine) -> list[Flaw]:
    """A test that is openly skipped claims nothing."""
    if any(mark.kind in ("skip", "xfail") and not mark.conditions for mark in suite.marks(test)):
        return []
    return list(dict.fromkeys(flaws(suite, test))) or list(hints(suite, test))
