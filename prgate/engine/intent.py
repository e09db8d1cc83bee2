"""Weighs a call that answers differently by what the description says, and by who wrote the change."""

from dataclasses import replace

from prgate.model.errors import PrgateError
from prgate.model.facts.behaviour import CALL_RULE, Differences
from prgate.model.finding import Finding, Outcome, Result, Severity, Status
from prgate.pull.submission import Submission
from prgate.system.facts import facts_in, stored


def with_intent(outcome: Outcome, submission: Submission) -> Outcome:
    """A difference that the description names is only shown. Any other asks for a review if an agent wrote it."""
    result = outcome.result
    try:
        facts = facts_in({outcome.check: result}, Differences)
    except PrgateError as error:
        return replace(outcome, result=Result(status=Status.ERROR, reason=str(error)))
    if not facts or not facts.calls:
        return outcome
    calls = tuple(
        replace(call, is_described=any(map(submission.mentions.has_symbol, call.names))) for call in facts.calls
    )
    described = {(call.path, call.line): call for call in calls if call.is_described}
    findings, notes = [], list(result.notes)
    for finding in result.findings:
        if finding.rule != CALL_RULE:
            findings.append(finding)
        elif call := described.get((finding.path or "", finding.line or 0)):
            notes.append(f"{call.sentence} The description names it.")
        else:
            findings.append(_undescribed(finding, submission))
    weighed = replace(result, findings=tuple(findings), notes=tuple(notes), facts=stored(replace(facts, calls=calls)))
    return replace(outcome, result=weighed)


def _undescribed(finding: Finding, submission: Submission) -> Finding:
    severity = Severity.REVIEW if submission.is_accountable else Severity.WARN
    if submission.body is None:
        return replace(finding, severity=severity)
    message = f"{finding.message.removesuffix('.')}, and the description does not mention it."
    return replace(finding, severity=severity, message=message)
