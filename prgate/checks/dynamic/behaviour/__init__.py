from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage, not_applicable
from prgate.model.policy import Policy
from prgate.run.settings import CHECK_SECONDS


def _has_probes(policy: Policy) -> bool:
    return bool(policy.settings.get("probes"))


def run(context: CheckContext) -> Result:
    if not _has_probes(context.policy):
        return not_applicable("the policy has no probes")
    from prgate.checks.dynamic.behaviour.probes.judge import judge_behaviour

    return judge_behaviour(context)


CHECK = Check(
    id="behaviour",
    stage=Stage.DYNAMIC,
    summary="Probes that answer differently with the change.",
    details=(
        "Sends the policy's requests to, and runs its commands on, the base and the head. What varies between runs "
        "of the base, such as clocks and ids, is masked and named. JSON is compared by field. Each difference is "
        "traced to its hunk by undoing one at a time, so one cause is one finding. It sees only what is probed."
    ),
    run=run,
    configured=_has_probes,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
