from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage
from prgate.run.settings import CHECK_SECONDS, has_tests


def run(context: CheckContext) -> Result:
    from prgate.checks.dynamic.new_tests.judge import judge_new_tests

    return judge_new_tests(context)


CHECK = Check(
    id="new-tests",
    stage=Stage.DYNAMIC,
    summary="New or edited tests that fail, or none that fails without the change.",
    details=(
        "Runs the new and edited tests on the change, then on the base's source. One that fails there is enough, "
        "since a good fix often comes with controls. A test that only lacks a new name is told apart from one that "
        "fails on an assertion: it gives no finding, and does not count as evidence. Changes to tests, types, "
        "comments and documentation alone are excused; logic with no new test needs a review. A test that is skipped, "
        "that the code singles out or that runs its own copy of the code proves nothing. Failures are repeated, and a "
        "flaky test is a warning."
    ),
    run=run,
    configured=has_tests,
    runs_first=True,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
