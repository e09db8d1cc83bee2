"""The report for programs. Keys are only ever added."""

import json
import re
from dataclasses import asdict
from typing import Any

import msgspec

from prgate import __version__
from prgate.model.finding import Finding, Outcome
from prgate.model.map import ChangeMap
from prgate.model.verdict import State, Verdict
from prgate.report.escaping import printable

SCHEMA = 1

_SURROGATE = re.compile("[\ud800-\udfff]")


def render(verdict: Verdict) -> str:
    return dumps(as_data(verdict))


def render_error(message: str) -> str:
    """For a run that ended before any check could."""
    agent = {"detected": False, "marks": []}
    empty: dict[str, Any] = {"base": None, "head": None, "agent": agent, "checks": [], "findings": []}
    return dumps({"schema": SCHEMA, "verdict": State.ERROR, "error": message, **empty})


def dumps(data: object) -> str:
    return json.dumps(_well_formed(data), indent=2) + "\n"


def _well_formed(value: Any) -> Any:
    """Strict parsers refuse the lone surrogates that stand for the bytes of a name that is not UTF-8."""
    if isinstance(value, str):
        return _SURROGATE.sub(lambda match: printable(match[0]), value)
    if isinstance(value, dict):
        return {_well_formed(key): _well_formed(item) for key, item in value.items()}
    return [_well_formed(item) for item in value] if isinstance(value, list | tuple) else value


def as_data(verdict: Verdict) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "prgate": __version__,
        "verdict": verdict.state,
        "mode": "observe" if verdict.observing else "enforce",
        "base": verdict.base,
        "head": verdict.head,
        "working_tree": verdict.is_working_tree,
        "rulebook": verdict.rulebook,
        "size": asdict(verdict.size),
        "agent": {"detected": verdict.agent.detected, **asdict(verdict.agent)},
        "people": {"judged": verdict.judged_people, **msgspec.to_builtins(verdict.signatures)},
        "rationale": verdict.rationale,
        "next_steps": [asdict(step) for step in verdict.next_steps],
        "notes": verdict.notes,
        "checks": [_check(outcome) for outcome in verdict.outcomes],
        "findings": [_finding(finding) for finding in verdict.findings],
        "claims": msgspec.to_builtins(verdict.claims),
        "changes": verdict.changes and _changes(verdict.changes),
    }


def _changes(changes: ChangeMap) -> dict[str, Any]:
    return {"lines": changes.lines, **msgspec.to_builtins(changes)}


def _check(outcome: Outcome) -> dict[str, Any]:
    reasons = {file.path: file.reason for file in outcome.result.unexamined}
    return {
        "id": outcome.check,
        "stage": outcome.stage,
        "status": outcome.result.status,
        "reason": outcome.result.reason,
        "unexamined": list(reasons),
        "unexamined_reasons": reasons,
        "proven": outcome.result.proven,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    data = asdict(finding)
    keys = ("id", "check", "requirement", "severity", "path", "line", "message", "fix", "settled")
    details = ("rule", "source", "other_paths", "cwe", "trace", "comparisons", "output", "waiting_for")
    return {key: data[key] for key in (*keys, *details)}
