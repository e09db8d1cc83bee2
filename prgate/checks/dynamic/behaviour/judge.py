"""Puts together what the probes and the calls showed, so that one edit behind both is one finding."""

from collections.abc import Iterator
from dataclasses import replace

from prgate.checks.dynamic.behaviour.calls.judge import judge_calls
from prgate.checks.dynamic.behaviour.judgement import Conclusions
from prgate.checks.dynamic.behaviour.probes.judge import judge_probes
from prgate.model.check import CheckContext
from prgate.model.facts.behaviour import CALL_RULE
from prgate.model.finding import Finding, Result, not_applicable
from prgate.run.workspace import workspace_of
from prgate.system.facts import stored


def judge_behaviour(context: CheckContext) -> Result:
    has_probes = context.policy.settings.get("probes") and _is_enforced(context, "difference")
    probes = judge_probes(context) if has_probes else Conclusions()
    calls = judge_calls(context) if _is_enforced(context, CALL_RULE) else Conclusions()
    if not has_probes and calls == Conclusions():
        return not_applicable("the change edits no function that could be compared, and the policy has no probes")
    has_run = has_probes or calls.findings or calls.proven
    return Result(
        tuple(_findings(probes, calls)),
        (*probes.unexamined, *calls.unexamined),
        proven=(*calls.proven, *probes.proven),
        notes=(*(workspace_of(context).notes if has_run else ()), *calls.notes, *probes.notes),
        facts=stored(replace(calls.facts, differences=probes.facts.differences)),
    )


def _is_enforced(context: CheckContext, rule: str) -> bool:
    return any(rule in enforcement.options.get("rules", [rule]) for enforcement in context.enforcements)


def _findings(probes: Conclusions, calls: Conclusions) -> Iterator[Finding]:
    left = list(calls.findings)
    for cause, finding in probes.findings:
        shared = [(edit, found) for edit, found in left if cause and edit and cause.holds(edit)]
        left = [other for other in left if other not in shared]
        messages = (found.message for _, found in shared[:1])
        yield replace(finding, message=" ".join([finding.message, *messages]))
    yield from (finding for _, finding in left)
