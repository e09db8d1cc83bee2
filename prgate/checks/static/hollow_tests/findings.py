"""The smells that a change gives to the tests that it writes."""

from collections.abc import Iterator, Mapping

from prgate.checks.static.hollow_tests.hints import duplicates, hints
from prgate.checks.static.hollow_tests.hollowness import smells
from prgate.checks.static.hollow_tests.smell import Smell
from prgate.model.finding import Finding, Severity
from prgate.model.wording import code, count
from prgate.testing.model import TestFunction
from prgate.testing.own_copies import own_copy
from prgate.testing.pairing import Pairing
from prgate.testing.rigged import OWN_COPY
from prgate.testing.suite import Suite


def hollow_findings(pairing: Pairing) -> tuple[Finding, ...]:
    with pairing.turn:
        copies = duplicates(pairing.head, [new for new in pairing.added if new.is_test])
        found = [finding for old, new in pairing.written_tests() for finding in _findings(pairing, old, new, copies)]
    # The tests of one copy have one cause.
    first_of_copy = {(finding.path, finding.line): finding for finding in reversed(found) if finding.rule == OWN_COPY}
    return tuple(finding for finding in found if finding.rule != OWN_COPY or finding in first_of_copy.values())


def _findings(
    pairing: Pairing, old: TestFunction | None, new: TestFunction, copies: Mapping[TestFunction, Smell]
) -> Iterator[Finding]:
    """One for each kind of smell that the test has more of than it had."""
    before = _smells(pairing.base, old) if old else []
    after = _smells(pairing.head, new)
    if not old and not after and new in copies:
        after = [copies[new]]
    for rule in dict.fromkeys(smell.rule for smell in after):
        had, has = ([smell for smell in side if smell.rule == rule] for side in (before, after))
        if len(has) > len(had):
            fresh = [smell for smell in has if smell not in had] or has
            smell = min(fresh, key=lambda smell: smell.severity.rank)
            more = f" ({count(len(fresh), 'assertion')} in all)" if len(fresh) > 1 else ""
            line = smell.written.line
            source = pairing.head.framework(new).source.lines[line - 1]
            identity = repr((new.scope, new.name, [smell.written.text for smell in fresh]))
            yield Finding(
                f"{code(new.name)} {smell.what}{more}.", smell.severity, rule, new.path, line, source, identity=identity
            )


def _smells(suite: Suite, test: TestFunction) -> list[Smell]:
    """A test that is openly skipped claims nothing."""
    if any(mark.kind in ("skip", "xfail") and not mark.conditions for mark in suite.marks(test)):
        return []
    if found := own_copy(suite, test):
        return [Smell(OWN_COPY, Severity.REVIEW, found.copy, found.complaint)]
    return list(dict.fromkeys(smells(suite, test))) or list(hints(suite, test))
