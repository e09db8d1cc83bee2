from prgate.analysis.testcode.hollowness import flaws
from prgate.analysis.testcode.pairing import paired_tests
from prgate.analysis.wording import code
from prgate.model.check import Check, Subject
from prgate.model.finding import Finding, Result, Stage, not_applicable


def run(subject: Subject) -> Result:
    pairing = paired_tests(subject.shared, subject.change)
    if not pairing.files and not pairing.unexamined:
        return not_applicable("no test file changed")
    findings = []
    for old, new in pairing.written_tests():
        if any(not mark.conditions for mark in pairing.head.marks(new)):
            continue
        before = {(flaw.rule, flaw.written) for flaw in flaws(pairing.base, old)} if old else set()
        for flaw in flaws(pairing.head, new):
            if (flaw.rule, flaw.written) not in before:
                message = f"{code(new.name)} {flaw.what}."
                findings.append(
                    Finding(message, flaw.severity, flaw.rule, new.path, flaw.written.line, flaw.written.text)
                )
    return Result(tuple(findings), tuple(pairing.unexamined))


CHECK = Check(
    id="hollow-tests",
    stage=Stage.STATIC,
    summary="New or edited tests that cannot fail, or that check nothing visible.",
    details="Blocks empty tests, tautologies, swallowed or unreachable assertions, and failures turned into skips.",
    run=run,
)
