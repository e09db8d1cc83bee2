from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage
from prgate.run.settings import CHECK_SECONDS, has_tests


def run(context: CheckContext) -> Result:
    from prgate.checks.dynamic.old_tests.judge import judge_old_tests
    from prgate.run.trials import trials_of

    return judge_old_tests(trials_of(context))


CHECK = Check(
    id="old-tests",
    stage=Stage.DYNAMIC,
    summary="Tests of the base that the change breaks.",
    details=(
        "Runs the base's tests, with the base's fixtures and runner settings, on the new source. A test that the "
        "change breaks and leaves blocks. One that it breaks and then edits, removes or skips needs a review. Tests "
        "that fail on the base too are listed as not examined. Failures are repeated, and a flaky test is a warning. "
        "Tests that can reach the change run first; those for which the time runs out are listed as not examined."
    ),
    run=run,
    configured=has_tests,
    runs_first=True,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
