from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage, not_applicable


def run(context: CheckContext) -> Result:
    from prgate.testing.pairing import paired_tests

    pairing = paired_tests(context.shared, context.change)
    if not pairing.files and not pairing.unexamined:
        return not_applicable("no test code changed")

    from prgate.checks.static.hollow_tests.findings import hollow_findings

    return Result(hollow_findings(pairing), tuple(pairing.unexamined))


CHECK = Check(
    id="hollow-tests",
    stage=Stage.STATIC,
    summary="New or edited tests that cannot fail, or that check nothing visible.",
    details=(
        "Blocks what provably cannot fail: empty tests, tautologies, swallowed or unreachable assertions, and failures "
        "turned into skips. A test of its own copy of the code needs a review. Warns of tests with no visible check, "
        "tests of their own mocks or of source text, expected values computed by the code under test, and duplicates. "
        "Reads Python, JavaScript, TypeScript, Go, Java, Rust, C# and Ruby, and follows calls into helpers and "
        "fixtures. Tests in other languages are listed as not examined."
    ),
    run=run,
)
