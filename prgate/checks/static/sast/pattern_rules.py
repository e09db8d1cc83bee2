"""The rules in policies/semgrep/ and policies/bandit.yml: code that is a flaw whatever data reaches it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from prgate.checks.static.sast.findings import FlawRule
from prgate.model.finding import Severity
from prgate.system.data import bundled, bundled_folder

SEVERITIES = {
    **dict.fromkeys(("ERROR", "CRITICAL", "HIGH"), Severity.BLOCK),
    **dict.fromkeys(("WARNING", "MEDIUM"), Severity.REVIEW),
}
_SEMGREP_LANGUAGES = {"python": ["python"], "javascript": ["javascript", "typescript"], "go": ["go"]}


@dataclass(frozen=True, eq=False)
class PatternRule(FlawRule):
    mentions: str = ""
    """Code that does not match this cannot trip the rule, so no scanner is started for it."""
    formula: Mapping[str, Any] = field(default_factory=dict)
    """Empty for a test of Bandit's."""
    levels: tuple[str, ...] = ()
    """Those of Bandit's severities that count, if not all."""
    constant: bool = False
    """The match must be a constant."""
    literal: bool = False
    """The match must be a string, written out."""
    context: str = ""
    """What the code of its function must match."""
    unless: str = ""
    """What the code of its function must not match."""
    named: str = ""
    """What its statement, or its function's name, must match."""
    name_explained_by: str = ""
    """Code that accounts for its function's name, so that only the statement counts."""
    exempting: str = ""
    """`OPERAND ~ REGEX`: an argument of the call that makes it safe, by its qualified name."""


@cache
def semgrep_rules(language: str) -> tuple[PatternRule, ...]:
    return tuple(_rule(record) for file in bundled_folder(f"semgrep/{language}") for record in file["rules"])


def _rule(record: Mapping[str, Any]) -> PatternRule:
    metadata = record["metadata"]
    return PatternRule(
        **{**metadata, "cwe": tuple(metadata["cwe"])},
        id=record["id"],
        message=record["message"],
        severity=SEVERITIES.get(record["severity"], Severity.WARN),
        formula={key: value for key, value in record.items() if key.startswith("pattern")},
    )


@cache
def bandit_rules() -> dict[str, PatternRule]:
    return {
        id: PatternRule(id=id, **{**test, "cwe": tuple(test["cwe"]), "severity": Severity(test["severity"])})
        for id, test in bundled("bandit.yml").items()
    }


def for_semgrep(language: str, rule: PatternRule) -> dict[str, Any]:
    head = {"id": rule.id, "languages": _SEMGREP_LANGUAGES[language], "message": rule.id, "severity": "INFO"}
    return {**head, **rule.formula}
