"""Puts beside each entry of the outline what the checks and the description say of it."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from prgate.engine.map.excerpts import excerpts
from prgate.engine.map.locating import Locator
from prgate.engine.map.since_review import since_reviews
from prgate.model.errors import PrgateError
from prgate.model.facts import Facts
from prgate.model.facts.behaviour import CallDifference, Differences, Mutants, UndoneEdits
from prgate.model.facts.claims import Claims, OmissionKind
from prgate.model.facts.outline import Outline
from prgate.model.facts.tests import NewTests
from prgate.model.finding import Finding, Result, Severity, Status
from prgate.model.map import ChangeMap, FindingReference, MapEntry, Observation, Reason
from prgate.model.map import ObservationKind as Kind
from prgate.model.reading_order import in_reading_order
from prgate.model.verdict import Verdict
from prgate.pull.submission import Submission
from prgate.system.facts import facts_in

MOST_ENTRIES = 300

_MOST_OBSERVATIONS = 100
_OF_TESTS = (Kind.PROVEN, Kind.PINNED, Kind.SURVIVED)

Wanted = TypeVar("Wanted", bound=Facts)


def readable_facts(results: Mapping[str, Result], kind: type[Wanted]) -> Wanted | None:
    """The map only informs, so facts that a change's own run garbled are left out of it and stop nothing."""
    with contextlib.suppress(PrgateError):
        return facts_in(results, kind)
    return None


def with_map(verdict: Verdict, results: Mapping[str, Result], submission: Submission, *, with_diff: bool) -> Verdict:
    result = results.get(Outline.CHECK)
    if result and result.status is Status.ERROR:
        return replace(verdict, notes=(*verdict.notes, f"The change could not be mapped: {result.reason}"))
    if not result:
        return verdict
    outline = submission.outline
    changes = _joined(outline, results, verdict.findings, submission)
    diff = excerpts(submission.change, changes, outline.regions, verdict.findings) if with_diff else ()
    return replace(verdict, changes=changes, diff=diff)


def _joined(
    outline: Outline, results: Mapping[str, Result], findings: Sequence[Finding], submission: Submission
) -> ChangeMap:
    locator = Locator(outline)
    found: dict[str | None, list[FindingReference]] = defaultdict(list)
    for finding in findings:
        # The entry counts its surviving mutants anyway.
        is_told = finding.check == Mutants.CHECK and finding.severity is Severity.WARN
        if not finding.settled and not finding.waiting_for and not is_told:
            reference = FindingReference(finding.id, finding.requirement, finding.severity)
            found[locator.entry_at(finding.path, finding.line)].append(reference)
    observed: dict[str | None, list[Observation]] = defaultdict(list)
    for path, observation in (*_compared(results), *_tested(results)):
        observed[locator.entry_at(path, observation.line)].append(observation)
    not_described = _not_described(outline, readable_facts(results, Claims), locator)
    new_tests = readable_facts(results, NewTests)

    def completed(entry: MapEntry) -> MapEntry:
        observations = list(dict.fromkeys(observed[entry.id]))[:_MOST_OBSERVATIONS]
        reasons = set(entry.reasons)
        if any(observation.kind in _OF_TESTS for observation in observations):
            # A run outweighs a reading of the source.
            reasons.discard(Reason.UNTESTED)
        else:
            observations += _reaching(entry, outline, new_tests)
        if entry.id in not_described:
            reasons.add(Reason.NOT_DESCRIBED)
        in_order = tuple(reason for reason in Reason if reason in reasons)
        return replace(entry, reasons=in_order, findings=tuple(found[entry.id]), observations=tuple(observations))

    entries = in_reading_order(map(completed, outline.entries))
    return ChangeMap(
        entries=entries[:MOST_ENTRIES],
        entries_left_out=len(entries[MOST_ENTRIES:]),
        moves=outline.moves,
        files=outline.files,
        since_review=since_reviews(submission, locator),
    )


def _compared(results: Mapping[str, Result]) -> Iterator[tuple[str, Observation]]:
    differences = readable_facts(results, Differences)
    if not differences:
        return
    for call in differences.calls:
        kind = Kind.PINNED if call.pinned_by else Kind.DIFFERS
        yield call.path, Observation(kind, call.line, call.sentence)
        if call.pinned_by:
            yield call.path, Observation(Kind.PROVEN, call.line, call.pinned_by)
    told = {(call.path, call.call) for call in differences.calls}
    for value in differences.pinned:
        if (value.path, value.call) not in told:
            sentence = CallDifference(call=value.call, was=value.was, now=value.now).sentence
            yield value.path, Observation(Kind.PINNED, value.line, sentence)
            yield value.path, Observation(Kind.PROVEN, value.line, value.test)
    for function in differences.functions:
        if function.calls and not function.differing:
            yield function.path, Observation(Kind.SAME, function.line, str(function.calls))


def _tested(results: Mapping[str, Result]) -> Iterator[tuple[str, Observation]]:
    if undone := readable_facts(results, UndoneEdits):
        needed = (edit for edit in undone.edits if edit.needed_by)
        yield from ((edit.path, Observation(Kind.PROVEN, edit.line, edit.needed_by)) for edit in needed)
    if mutants := readable_facts(results, Mutants):
        yield from ((mutant.path, Observation(Kind.SURVIVED, mutant.line, mutant.now)) for mutant in mutants.survivors)
        yield from ((line.path, Observation(Kind.UNCOVERED, line.line)) for line in mutants.uncovered)


def _reaching(entry: MapEntry, outline: Outline, new_tests: NewTests | None) -> list[Observation]:
    """A runner names a test with its class or suite, and the source does so with other separators."""
    if not new_tests or entry.kind != "function":
        return []
    reaching = {(path, _last_name(name)) for path, name in outline.tests.get(entry.id, ())}
    proving = (test for test in new_tests.proving if (test.path, _last_name(test.function)) in reaching)
    return [Observation(Kind.REACHED, entry.line, test.function) for test in proving]


def _last_name(test: str) -> str:
    return re.split(r"::|\.", test)[-1]


def _not_described(outline: Outline, claims: Claims | None, locator: Locator) -> set[str | None]:
    if not claims:
        return set()
    by_name = {(entry.path, entry.name): entry.id for entry in outline.entries}
    of_code = (OmissionKind.LOGIC, OmissionKind.REMOVED_NAME)
    return {
        by_name.get((omission.path or "", omission.name)) or locator.entry_at(omission.path, omission.line)
        for omission in claims.not_described
        if omission.kind in of_code
    }
