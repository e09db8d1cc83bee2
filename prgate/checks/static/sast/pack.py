"""The rule pack in policies/semgrep/, and the rules that Semgrep is given from it.

A folder holds one language. Its flow.yml names the sources and sanitizers once; a taint rule adds its
sinks and any sanitizers of its own.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from prgate.checks.static.sast.pruning import Formula, Vocabulary
from prgate.model.finding import Severity
from prgate.system.data import bundled, bundled_folder

LANGUAGES = {"python": ["python"], "javascript": ["javascript", "typescript"], "go": ["go"]}
SEVERITIES = {
    **dict.fromkeys(("ERROR", "CRITICAL", "HIGH"), Severity.BLOCK),
    **dict.fromkeys(("WARNING", "MEDIUM"), Severity.REVIEW),
}
SOURCES = ("request", "tool")
CLEAN = "clean"
SINK, MARK = "sink", "mark"
SHARED = "_"
"""Joins the names of rules that have the same sanitizers, which are then sought once."""


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    message: str
    fix: str
    cwe: tuple[int, ...]
    severity: Severity
    """For a taint rule: when request data reaches its sink."""
    formula: Formula = field(default_factory=dict)
    is_taint: bool = False
    sanitizers: tuple[Formula, ...] = ()
    certainty: Mapping[str, str] = field(default_factory=dict)
    """The severity for other origins, such as `parameter` or `joined-parameter`."""
    guards: str = "any"
    harmless_after: str = ""
    """Constant text after which a joined value can do no harm."""
    joined_after: str = "(?s)."
    """What must stand before a value for it to count as joined."""
    serves_text: bool = False
    """Request text that is served as it is counts as joined."""
    binds_structs: bool = False
    """A Go struct or map that is passed whole does no harm, though its fields may."""
    constant: bool = False
    """The match must be a constant."""
    literal: bool = False
    """The match must be a string, written out."""
    context: str = ""
    """What the sink's function must mention."""
    unless: str = ""
    """What the sink's function must not mention."""
    named: str = ""
    """What the statement, or its function's name, must mention."""
    hides_strings: bool = False

    @property
    def needs_joining(self) -> bool:
        levels = {"request": "on", "tool": "on", **self.certainty}
        return self.is_taint and all(level == "off" or origin.startswith("joined-") for origin, level in levels.items())

    @property
    def fires_without_input(self) -> bool:
        return bool(self.severities_without_input)

    @property
    def severities_without_input(self) -> set[str]:
        if not self.is_taint:
            return {self.severity.value}
        return {level for origin, level in self.certainty.items() if origin.endswith(("parameter", "unknown"))}


def flow_settings(language: str) -> Mapping[str, Any]:
    settings: Mapping[str, Any] = bundled(f"semgrep/{language}/flow.yml")
    return settings


@cache
def rules_for(language: str) -> tuple[Rule, ...]:
    return tuple(_rule(record) for file in bundled_folder(f"semgrep/{language}") for record in file.get("rules", ()))


def _rule(record: Mapping[str, Any]) -> Rule:
    is_taint, metadata = record.get("mode") == "taint", record["metadata"]
    formula = {key: value for key, value in record.items() if key.startswith("pattern")}
    return Rule(
        **{**metadata, "cwe": tuple(metadata["cwe"])},
        id=record["id"],
        message=record["message"],
        severity=SEVERITIES.get(record["severity"], Severity.WARN),
        formula={"pattern-either": record["pattern-sinks"]} if is_taint else formula,
        is_taint=is_taint,
        sanitizers=tuple(record.get("pattern-sanitizers", ())),
    )


def search_rules(language: str, rules: Iterable[Rule], vocabulary: Vocabulary | None) -> Iterator[Formula]:
    """The rules that find sinks and mark sources and sanitizers, with the patterns that could match, or else all."""
    possible = vocabulary.possible if vocabulary else list
    settings = flow_settings(language)
    has_input = not vocabulary or vocabulary.has(settings["input_hint"])
    marks = {name: possible(settings[name]) for name in SOURCES if has_input}
    for rule in rules:
        for sinks in possible([rule.formula]):
            yield _semgrep_rule(SINK, language, rule.id, sinks)
            if rule.is_taint:
                marks |= {rule.id: possible(rule.sanitizers), CLEAN: marks.get(CLEAN) or possible(settings[CLEAN])}
    for name, patterns in marks.items():
        sharing = [other for other in marks if marks[other] == patterns]
        if patterns and CLEAN in marks and name == sharing[0]:
            yield _semgrep_rule(MARK, language, SHARED.join(sharing), {"pattern-either": patterns})


def taint_rule(language: str, rule: Rule) -> Formula:
    """The rule as Semgrep's own taint analysis takes it."""
    settings = flow_settings(language)
    taint = {
        "mode": "taint",
        "pattern-sources": settings["request"],
        "pattern-sanitizers": [*settings[CLEAN], *rule.sanitizers],
        "pattern-sinks": rule.formula["pattern-either"],
    }
    return _semgrep_rule(SINK, language, rule.id, taint)


def standalone_rules(language: str) -> list[Formula]:
    """What someone who ran Semgrep alone on the pack would give it."""
    return [
        taint_rule(language, rule) if rule.is_taint else _semgrep_rule(SINK, language, rule.id, rule.formula)
        for rule in rules_for(language)
    ]


def _semgrep_rule(role: str, language: str, name: str, formula: Formula) -> Formula:
    head = {"id": f"{role}.{language}.{name}", "languages": LANGUAGES[language]}
    return {**head, "message": name, "severity": "INFO", **formula}
