from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage
from prgate.run.settings import CHECK_SECONDS, has_tests


def run(context: CheckContext) -> Result:
    from prgate.checks.dynamic.mutation.judge import judge_mutants

    return judge_mutants(context)


CHECK = Check(
    id="mutation",
    stage=Stage.DYNAMIC,
    summary="Changed lines that can be broken with no test noticing, or that no test runs.",
    details=(
        "Makes one small edit at a time to the changed lines of Python, JavaScript and TypeScript, and runs the "
        "tests that reach it. A test that the product answers by special case catches nothing. Logging, time-outs, "
        "types, moved code and the commonest edits that change nothing are left alone; some that change nothing "
        "remain, so a survivor is a warning. It stops at the time budget, and says how much was left out."
    ),
    run=run,
    options={
        "minimum": {
            "type": "number",
            "minimum": 0,
            "maximum": 100,
            "description": "The percentage of mutants that must be caught. Those on lines that no test runs count.",
        }
    },
    configured=has_tests,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
