from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    from prgate.checks.static.weakened_tests.judge import judge_weakening

    return judge_weakening(context)


CHECK = Check(
    id="weakened-tests",
    stage=Stage.STATIC,
    summary="Assertions loosened or removed, expected values edited, and tests skipped, deleted or not collected.",
    details=(
        "Compares each test before and after, with all that decides its result: its fixtures, set-up, helpers, "
        "expected-value files and runner settings. Reads Python, JavaScript, TypeScript, Go, Java, Rust, C# and Ruby, "
        "so moves, renames and reformatting stay quiet, as do skips for a platform and tests that leave with their "
        "feature. Edited expectations form one was / now table. Also finds product code that singles out a test's "
        "input, or asks whether it is under test. In other languages only a deleted test file is seen."
    ),
    run=run,
)
