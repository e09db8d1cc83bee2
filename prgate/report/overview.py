"""A verdict as one reader may see it, arranged so that no section repeats another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from prgate.model.facts.claims import Claims, ClaimState, Evidence, EvidenceState, OmissionKind
from prgate.model.map import ChangeMap, MapEntry, Observation, ObservationKind
from prgate.model.reading_order import in_reading_order
from prgate.model.verdict import Verdict
from prgate.model.wording import code, listing, shortened
from prgate.report import map_wording, summary
from prgate.report.summary import Findings

_CLAIM_LABELS = {
    ClaimState.CONTRADICTED: "Contradicted",
    ClaimState.CONFIRMED: "Confirmed",
    ClaimState.NOT_CHECKED: "Only said",
}
_LABEL_ORDER = ("Contradicted", "Repeated", "Not described", "Confirmed", "Only said")
_TOP_ENTRIES = 3
_LONGEST_OUTPUT = 80
_LONGEST_SENTENCE = 200


@dataclass(frozen=True)
class EvidenceLine:
    label: str
    text: str


@dataclass(frozen=True)
class Overview:
    verdict: Verdict
    findings: Findings
    changes: ChangeMap | None

    @classmethod
    def of(cls, verdict: Verdict, withhold_security: bool = False) -> "Overview":
        findings, changes = Findings.of(verdict, withhold_security), verdict.changes
        if changes and findings.withheld:
            # Even its place in the order would give a withheld finding away.
            shown = {finding.id for finding in findings.shown}
            entries = (
                replace(entry, findings=tuple(finding for finding in entry.findings if finding.id in shown))
                for entry in changes.entries
            )
            changes = replace(changes, entries=in_reading_order(entries))
        return cls(verdict, findings, changes)

    @property
    def entries(self) -> tuple[MapEntry, ...]:
        return self.changes.entries if self.changes else ()

    @cached_property
    def listed(self) -> list[MapEntry]:
        """Without those that only repeat another's edit."""
        return [entry for entry in self.entries if not entry.same_edit_as or entry.findings or entry.observations]

    def known_of(self, entry: MapEntry) -> list[str]:
        return list(map_wording.known(entry, self._difference_of(entry)))

    @property
    def since_review(self) -> list[str]:
        changes = self.changes
        return [map_wording.since_review(since, changes) for since in changes.since_review] if changes else []

    @cached_property
    def proven(self) -> list[EvidenceLine]:
        """What prgate saw by itself. Commands that it repeated are among what was `said`."""
        repeated = self._results_of("claims") if self.verdict.claims and self.verdict.claims.evidence else set()
        sentences = (sentence for sentence in summary.proven(self.verdict) if sentence not in repeated)
        return [EvidenceLine("Proven", sentence) for sentence in sentences if not self._is_in_the_map(sentence)]

    @cached_property
    def said(self) -> list[EvidenceLine]:
        """What became of the description's evidence and claims, and what it leaves out."""
        claims = self.verdict.claims
        if not claims:
            return []
        statements = [*map(_evidence, claims.evidence), *_claims(claims), *self._omissions(claims)]
        return sorted(dict.fromkeys(statements), key=lambda statement: _LABEL_ORDER.index(statement.label))

    @cached_property
    def notes(self) -> list[str]:
        return [note for note in self.verdict.notes if not self._is_in_the_map(note)]

    def _difference_of(self, entry: MapEntry) -> Observation | None:
        """The first that no finding tells."""
        told = {(finding.path, finding.line) for finding in self.findings.shown if finding.check == "behaviour"}
        differences = (*entry.observed(ObservationKind.DIFFERS), *entry.observed(ObservationKind.PINNED))
        return next((seen for seen in differences if (entry.path, seen.line) not in told), None)

    def _is_in_the_map(self, sentence: str) -> bool:
        """Only the top of the map is sure to be shown in every report."""
        differences = filter(None, map(self._difference_of, self.listed[:_TOP_ENTRIES]))
        return any(seen.subject.removesuffix(".") in sentence for seen in differences)

    def _results_of(self, check: str) -> set[str]:
        outcomes = (outcome for outcome in self.verdict.outcomes if outcome.check == check)
        return {sentence for outcome in outcomes for sentence in outcome.result.proven}

    def _omissions(self, claims: Claims) -> Iterator[EvidenceLine]:
        """The map marks its own entries."""
        in_the_map = (OmissionKind.LOGIC, OmissionKind.REMOVED_NAME) if self.changes else ()
        omissions = [omission for omission in claims.not_described if omission.kind not in in_the_map]
        if omissions:
            yield EvidenceLine("Not described", listing(f"{left.kind} {code(left.name, 80)}" for left in omissions))


def _evidence(evidence: Evidence) -> EvidenceLine:
    label, said = evidence.state.capitalize(), shortened(evidence.said, _LONGEST_SENTENCE)
    if evidence.state is EvidenceState.CONTRADICTED:
        # Its finding says how.
        return EvidenceLine(label, said)
    if evidence.state is EvidenceState.ONLY_SAID or not evidence.now:
        return EvidenceLine(label, _with_remark(said, evidence.reason))
    now = code(evidence.now.strip(), _LONGEST_OUTPUT)
    if evidence.was is None:
        return EvidenceLine(label, f"{said} prints {now}.")
    if evidence.was == evidence.now:
        return EvidenceLine(label, f"{said} prints {now}, as it does without the change.")
    was = code(evidence.was.strip(), _LONGEST_OUTPUT) if evidence.was.strip() else "nothing"
    return EvidenceLine(label, f"{said} printed {was} and now prints {now}.")


def _claims(claims: Claims) -> Iterator[EvidenceLine]:
    for claim in claims.claims:
        fact = "" if claim.state is ClaimState.CONTRADICTED else claim.fact
        sentence = f"“{shortened(claim.sentence, _LONGEST_SENTENCE)}”"
        yield EvidenceLine(_CLAIM_LABELS[claim.state], _with_remark(sentence, fact))


def _with_remark(said: str, remark: str) -> str:
    return f"{said} — {remark}" if remark else said
