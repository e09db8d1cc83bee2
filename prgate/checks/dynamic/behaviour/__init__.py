from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage
from prgate.model.policy import Policy
from prgate.run.settings import CHECK_SECONDS, has_tests


def _is_configured(policy: Policy) -> bool:
    return has_tests(policy) or bool(policy.settings.get("probes"))


def run(context: CheckContext) -> Result:
    from prgate.checks.dynamic.behaviour.judge import judge_behaviour

    return judge_behaviour(context)


CHECK = Check(
    id="behaviour",
    stage=Stage.DYNAMIC,
    summary="Calls of changed functions, and probes, that answer differently with the change.",
    details=(
        "Records the calls that the base's tests make of the changed Python, JavaScript and TypeScript functions, "
        "varies their arguments, and makes them on both sides. It also sends the policy's requests to, and runs its "
        "commands on, both sides. What varies between runs of the base, such as clocks and ids, is masked. Each "
        "difference is traced to its edit by undoing one at a time, so one cause is one finding. A call that a new "
        "test pins, or whose function the description names, is only shown. Equal answers are no proof of equal "
        "behaviour: it says how many calls it compared, and which functions it could not call."
    ),
    run=run,
    configured=_is_configured,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
