"""The kinds of sink in policies/taint.yml: what gets through to each, and how severe that is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from prgate.checks.static.sast.findings import FlawRule
from prgate.checks.static.sast.taint.marks import ALL, UNCLEAR, Marks
from prgate.checks.static.sast.taint.values import Taint
from prgate.model.finding import Severity
from prgate.system.data import bundled

_LIKE_A_TOOL = ("model", "archive")


@dataclass(frozen=True)
class Threat:
    """One way of doing harm at a sink."""

    says: str
    unless: tuple[tuple[str, ...], ...] = ()
    """Any one of these sets of marks stops it."""
    after: str = ""
    """It arises only where the text before the data matches this."""
    needs: str = ""
    """It arises only for data with this trait or mark."""

    def applies(self, taint: Taint, marks: Marks) -> bool:
        if self.needs and self.needs not in taint.traits | taint.marks:
            return False
        return not any(map(marks.issuperset, self.unless)) and bool(re.search(self.after, taint.before))


@dataclass(frozen=True, eq=False)
class SinkKind:
    """The head of policies/taint.yml explains the keys."""

    name: str
    rules: Mapping[str, FlawRule]
    levels: Mapping[str, Mapping[str, str]]
    """By language."""
    threats: tuple[Threat, ...]
    reads: str = "text"
    cleaned_by: tuple[str, ...] = ()
    despite: str = ""
    nearly: tuple[str, ...] = ()
    partly: Mapping[str, str] = field(default_factory=dict)
    harmless_after: str = ""
    unsure_after: str = ""
    joined_after: str = "(?s)."
    quoted_after: str = ""
    evidence: str = ""
    unless_declared: str = ""
    harms_a_visitor: bool = False
    needs_certainty: bool = False
    one_for_each_source: bool = False
    guarded_by: tuple[str, ...] = ()
    takes_whole_statements: bool = False
    reports_lost_guards: bool = True
    lesser_than: str = ""

    def getting_through(self, taint: Taint, marks: Marks) -> list[Threat]:
        """What data like this can still do, if it has these marks."""
        marks = marks - {ALL} if self.despite in marks else marks
        if not marks.isdisjoint((ALL, self.name, *self.cleaned_by, *self.nearly)):
            return []
        return [threat for threat in self.threats if threat.applies(taint, marks)]

    def is_partly_guarded(self, taint: Taint) -> bool:
        relevant = {mark for threat in self.threats for enough in threat.unless for mark in enough}
        return not taint.marks.isdisjoint((UNCLEAR, *relevant, *self.partly))

    def level(self, language: str, taint: Taint) -> Severity | None:
        """For data that nothing guards."""
        levels = self.levels[language]
        origin = "tool" if taint.origin in _LIKE_A_TOOL and taint.origin not in levels else taint.origin
        named = (levels.get(f"{situation}{origin}") for situation in self._situations(taint))
        level = next(filter(None, named), "off")
        if level == "off":
            return None
        return Severity(level) if origin == taint.origin else at_most(Severity(level), Severity.REVIEW)

    def _situations(self, taint: Taint) -> list[str]:
        is_joined = bool(re.search(self.joined_after, taint.before))
        holds = {
            "quoted-": is_joined and self.quoted_after and re.search(self.quoted_after, taint.before),
            "split-": "split" in taint.traits,
            "joined-": is_joined,
            "text-": "json" not in taint.traits,
            "": True,
        }
        return [situation for situation, is_so in holds.items() if is_so]


def at_most(severity: Severity, cap: Severity) -> Severity:
    return max(severity, cap, key=lambda level: level.rank)


@cache
def sink_kinds() -> Mapping[str, SinkKind]:
    return {name: _kind(name, dict(record)) for name, record in bundled("taint.yml").items()}


def _kind(name: str, record: dict[str, Any]) -> SinkKind:
    message, cwe, shared = record.pop("message"), tuple(record.pop("cwe")), record.pop("levels")
    rules, levels = {}, {}
    for language, own in record.pop("rules").items():
        levels[language] = {**shared, **own.get("levels", {})}
        severities = (Severity(level) for level in levels[language].values() if level != "off")
        worst = min(severities, key=lambda level: level.rank, default=Severity.REVIEW)
        rules[language] = FlawRule(
            own.get("id", f"{language}-{name}"), own.get("message", message), own["fix"], cwe, worst
        )
    threats = tuple(
        Threat(**{**threat, "unless": tuple(map(_marks, threat.get("unless", ())))})
        for threat in record.pop("threats", [{"says": ""}])
    )
    return SinkKind(name, rules, levels, threats, **record)


def _marks(written: str | list[str]) -> tuple[str, ...]:
    return (written,) if isinstance(written, str) else tuple(written)
