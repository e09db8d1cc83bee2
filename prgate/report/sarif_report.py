"""SARIF 2.1.0, as GitHub's code scanning reads it."""

import os
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from prgate import __version__
from prgate.model.finding import Finding, Severity, Status
from prgate.model.verdict import Verdict
from prgate.report import summary
from prgate.report.escaping import printable
from prgate.report.json_report import dumps

_LEVELS = {Severity.BLOCK: "error", Severity.REVIEW: "warning", Severity.WARN: "note"}
_MOST_TAGS = 10
# Code scanning makes a check of this name, which must not be taken for the required status.
_UPLOADED_NAME = "prgate code scanning"


def render(verdict: Verdict, *, for_upload: bool = False) -> str:
    """Code scanning ignores suppressions and refuses a result with no place, so an upload has neither."""
    findings = [found for found in verdict.findings if not for_upload or (found.path and not found.settled)]
    by_rule: dict[str, list[Finding]] = {}
    for finding in findings:
        by_rule.setdefault(_rule_id(finding), []).append(finding)
    rules = [_rule(verdict, id, its_findings[0]) for id, its_findings in by_rule.items()]
    run = {
        "tool": {
            "driver": {
                "name": _UPLOADED_NAME if for_upload else "prgate",
                "semanticVersion": __version__,
                "rules": rules,
            }
        },
        "invocations": [_invocation(verdict)],
        "results": [_result(finding) for finding in findings],
        "properties": {"verdict": verdict.state, "rulebook": verdict.rulebook},
    }
    return dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule_id(finding: Finding) -> str:
    """Tags belong to a rule, so kinds of finding with their own weaknesses need their own rules."""
    return f"{finding.requirement}/{finding.rule}" if finding.rule and finding.cwe else finding.requirement


def _message(text: str) -> dict[str, str]:
    """Square brackets would make a link."""
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", printable(text))}


def _tags(cwes: Sequence[int]) -> list[str]:
    if not cwes:
        return []
    return ["security", *(f"external/cwe/cwe-{number}" for number in dict.fromkeys(cwes))][:_MOST_TAGS]


def _rule(verdict: Verdict, id: str, finding: Finding) -> dict[str, Any]:
    requirement = verdict.requirements.get(finding.requirement)
    rule = requirement.rule if requirement else finding.fix or id
    return {
        "id": id,
        "shortDescription": {"text": rule},
        "fullDescription": {"text": (requirement and requirement.why) or rule},
        "help": {"text": f"{rule} See `prgate explain {finding.requirement}`."},
        "properties": {"tags": _tags(finding.cwe)},
    }


def _location(path: str, line: int | None) -> dict[str, Any]:
    place = {"artifactLocation": {"uri": quote(os.fsencode(path))}, "region": {"startLine": max(line or 1, 1)}}
    return {"physicalLocation": place}


def _result(finding: Finding) -> dict[str, Any]:
    result: dict[str, Any] = {
        "ruleId": _rule_id(finding),
        "level": _LEVELS[finding.severity],
        "message": _message(f"{finding.message} {finding.fix}".strip()),
        "locations": [_location(finding.path, finding.line)] if finding.path else [],
        "partialFingerprints": {"primaryLocationLineHash": finding.id},
        "properties": {"check": finding.check, "requirement": finding.requirement, "tags": _tags(finding.cwe)},
    }
    if finding.trace:
        steps = [
            {"location": {**_location(step.path, step.line), "message": _message(step.note)}} for step in finding.trace
        ]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    if settled := finding.settled:
        why = printable(f"{settled.how} by {settled.by}: {settled.reason}")
        result["suppressions"] = [{"kind": "external", "status": "accepted", "justification": why}]
    return result


def _invocation(verdict: Verdict) -> dict[str, Any]:
    gaps = [{"level": "warning", "message": _message(f"{gap.checks}: {gap.reason}")} for gap in summary.gaps(verdict)]
    finished = all(outcome.result.status is not Status.ERROR for outcome in verdict.outcomes)
    return {"executionSuccessful": finished, "toolExecutionNotifications": gaps}
