"""Whether the change's own tests pass with it, and fail without it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.checks.dynamic.new_tests.logic import files_with_logic
from prgate.code.changes import ChangedFile
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.facts.tests import NewTests
from prgate.model.finding import Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import code, listing
from prgate.run.faults import beginning
from prgate.run.findings import about, about_all, flaky, names
from prgate.run.on_base import Proof, new_tests, tried_on_base
from prgate.run.report import CaseResult, CaseState, Selection, as_facts
from prgate.run.trials import BASE, HEAD, Trials, files_of, trials_of
from prgate.run.written import is_documentation_alone
from prgate.system.facts import stored
from prgate.testing.changed import changed_tests
from prgate.testing.names import named
from prgate.testing.rigged import rigged_tests

_NO_TESTS = "the change adds and edits no test"
_ADD_A_TEST = "Add a test that fails when the change is undone. For a refactoring, an approval settles this."
_RUN_IT = "Make it run here: install what it needs with the policy's `tests.setup`, or drop the skip."


def judge_new_tests(context: CheckContext) -> Result:
    trials, change = trials_of(context), context.change
    foreign = tuple(trials.foreign_files())
    if not trials.workspace.settings.runner:
        return Result(unexamined=foreign) if foreign else not_applicable(_NO_TESTS)
    logic = files_with_logic(change, trials.paths.source)
    if not (trials.paths.tests or trials.paths.support):
        untested = tuple(_untested(trials, logic))
        return Result(untested, foreign) if untested or foreign else not_applicable(_NO_TESTS)
    unloadable = list(_unloadable(trials))
    failed = [case for case in trials.written if case.failed]
    trials.refuse_broken_environment(case.detail for case in failed)
    steady = trials.steady_failures(HEAD, trials.touched, failed)
    skipped = _skipped(context, trials)
    findings = [*unloadable, *_failures(trials, steady), *flaky([case for case in failed if case not in steady])]
    proof = Proof()
    if not (unloadable or steady) and trials.paths.source and not is_documentation_alone(change):
        proof, doubts = _proof(context, trials, logic, skipped)
        findings += doubts
    if not any(finding.rule == "no-proof" for finding in findings):
        findings += about(skipped, "Skipped, so nothing is proven by {}.", Severity.WARN, "skipped", _RUN_IT)
    proven = tuple(proof.sentences())
    if not (proven or findings) and (passed := [case for case in trials.written if case.passed]):
        proven = (f"{new_tests(passed, 'passes', 'pass')}; no code changes beyond its types and comments.",)
    unexamined = (*foreign, *_not_run(trials))
    has_result = trials.written or proven or findings or unexamined
    result = Result(tuple(findings), unexamined, proven) if has_result else not_applicable(_NO_TESTS)
    return replace(result, notes=trials.workspace.notes, facts=stored(_facts(trials, proof, steady, skipped)))


def _facts(trials: Trials, proof: Proof, failed: Sequence[CaseResult], skipped: Sequence[CaseResult]) -> NewTests:
    # A function passes on the base only if all of its cases do.
    failing = {(case.path, case.function) for case in (*proof.proving, *proof.new_name_only, *proof.flaky)}
    passing = (case for case in proof.passing if case in trials.written and (case.path, case.function) not in failing)
    return NewTests(
        as_facts(trials.at_head.cases.values()),
        proves_change=bool(proof.proving),
        proving=named(proof.proving),
        new_name_only=named(proof.new_name_only),
        passing_on_base=named(passing),
        failed=named(failed),
        skipped=named(skipped),
    )


def _skipped(context: CheckContext, trials: Trials) -> list[CaseResult]:
    """A runner says nothing of the tests in a file that skips itself when it is imported."""
    report = trials.at_head
    seen = {case.path for case in report.cases.values()}
    silent = {path for path in trials.paths.tests if seen.isdisjoint((path, "")) and report.load_error(path) is None}
    unseen = (test for test in changed_tests(context.shared, context.change) if test.path in silent)
    skipped = [case for case in trials.written if case.state is CaseState.SKIPPED]
    return [*skipped, *(CaseResult(test.path, test.runner_id, CaseState.SKIPPED, line=test.line) for test in unseen)]


def _unloadable(trials: Trials) -> Iterator[Finding]:
    report, head = trials.at_head, trials.workspace.change.head_tree
    errors = {path: why for path in trials.paths.tests if head.entry(path) and (why := report.load_error(path))}
    trials.refuse_broken_environment([*errors.values(), report.failure or ""])
    if not errors and not report.failure:
        return
    before = trials.run(BASE, Selection(trials.paths.tests))
    if why := before.failure or next(filter(None, map(before.load_error, errors)), None):
        trials.refuse_broken_environment([why])
        # A change may fix what was broken, but one that fails as the base does shows nothing.
        if why in (report.failure, *errors.values()) or before.failure:
            raise PrgateError(f"the tests cannot run, with or without this change:\n{why}")
    for path, why in errors.items():
        fix = "Make it import and compile."
        yield Finding(f"The tests in {code(path)} cannot be run.", rule="failing", path=path, fix=fix, output=why)
    if not errors and not any(case.failed for case in trials.written):
        raise PrgateError(f"the tests stopped before their end:\n{beginning(report.failure or '')}")


def _failures(trials: Trials, steady: Sequence[CaseResult]) -> Iterator[Finding]:
    inherited = [case for case in steady if case.id in trials.at_base.cases and trials.at_base.failing(case)]
    fix = "Make the code do what the test says, or correct the test."
    own = [case for case in steady if case not in inherited]
    yield from about(own, "New or edited, and failing with this change: {}.", Severity.BLOCK, "failing", fix)
    yield from about(inherited, "Edited, and failing as before this change: {}.", Severity.REVIEW, "failing", fix)


def _not_run(trials: Trials) -> Iterator[Unexamined]:
    report, head = trials.at_head, trials.workspace.change.head_tree
    seen = {case.path for case in report.cases.values()}
    for path in trials.paths.tests:
        if head.entry(path) and path not in seen and "" not in seen and report.load_error(path) is None:
            yield Unexamined(path, "the runner finds no test there")
    for path in filter(None, files_of(case for case in trials.written if case.state is CaseState.SKIPPED)):
        skipped = [case for case in trials.written if case.path == path and case.state is CaseState.SKIPPED]
        yield Unexamined(path, f"skipped: {names(skipped)}")


def _proof(
    context: CheckContext, trials: Trials, logic: Sequence[ChangedFile], skipped: Sequence[CaseResult]
) -> tuple[Proof, list[Finding]]:
    """The change is judged, not each test: a good fix often comes with controls that pass either way."""
    reasons = {(test.path, test.runner_id): test.why for test in rigged_tests(context.shared, context.change)}
    # Without a test of its own, the change may still have altered what one expects, such as a snapshot.
    passed = [case for case in trials.written or trials.at_head.cases.values() if case.passed]
    rigged = [case for case in passed if (case.path, case.function) in reasons]
    passing = [case for case in passed if (case.path, case.function) not in reasons]
    proof = tried_on_base(trials, passing)
    if proof.why_untried:
        return proof, list(_untried(trials, proof.why_untried))
    findings = list(flaky(proof.flaky))
    if proof.proving or proof.new_name_only or not logic:
        return proof, findings
    if rigged:
        why = reasons[rigged[0].path, rigged[0].function].replace("{", "{{").replace("}", "}}")
        findings.append(_no_proof(rigged[:1], f"No new test proves this change: {{}} {why}."))
    elif trials.written and passing:
        verb = "passes" if len({case.function for case in passing}) == 1 else "pass"
        findings.append(_no_proof(passing, f"No new test fails without this change: {{}} {verb} on the base too."))
    elif skipped:
        findings.append(_no_proof(skipped, "No new test proves this change: the runner skipped {}.", _RUN_IT))
    elif trials.written:
        message = "No new test fails without this change: {} did not pass here, with or without it."
        findings.append(_no_proof(trials.written, message))
    else:
        findings += _untested(trials, logic)
    return proof, findings


def _no_proof(cases: Sequence[CaseResult], message: str, fix: str = _ADD_A_TEST) -> Finding:
    return about_all([replace(case, detail="") for case in cases], message, Severity.REVIEW, "no-proof", fix)


def _untested(trials: Trials, logic: Sequence[ChangedFile]) -> Iterator[Finding]:
    """Leaving a test out must not be an easier way to a pass than writing a weak one."""
    if paths := [file.path for file in logic if trials.workspace.settings.can_run(file.path)]:
        message = f"No new test comes with the changed logic of {listing(map(code, paths), most=3)}."
        yield Finding(message, Severity.REVIEW, "untested", paths[0], fix=_ADD_A_TEST, other_paths=tuple(paths[1:]))


def _untried(trials: Trials, why: str) -> Iterator[Finding]:
    if not trials.workspace.settings.setup:
        raise PrgateError(f"the tests cannot run on the base: {why}")
    # Each side is set up afresh, so there is nothing to install by hand, and an error would have no way out.
    if trials.written:
        message = "The new tests pass, but could not be tried without this change."
        fix = "See that they would fail on the base. An approval settles this."
        yield Finding(message, Severity.REVIEW, "untried", fix=fix, output=why)
