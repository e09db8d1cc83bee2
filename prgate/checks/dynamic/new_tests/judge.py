"""Whether the change's own tests pass with it, and fail without it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.code.inert import can_change_behaviour
from prgate.model.errors import PrgateError
from prgate.model.facts.tests import NewTests
from prgate.model.finding import Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import code, count
from prgate.run.faults import beginning
from prgate.run.findings import about, about_all, flaky, names
from prgate.run.report import Case, Selection, State, as_facts
from prgate.run.trials import BASE, HEAD, NEW_TESTS_ON_BASE, Trials, files_of, only
from prgate.run.written import is_documentation_alone
from prgate.system.facts import stored
from prgate.system.records import checked
from prgate.testing.names import named

_NO_TESTS = "the change adds and edits no test"
_PATIENCE = 10


def judge_new_tests(trials: Trials) -> Result:
    change = trials.workspace.change
    foreign = tuple(trials.foreign_files())
    if not trials.workspace.settings.runner or not (trials.paths.tests or trials.paths.support):
        return Result(unexamined=foreign) if foreign else not_applicable(_NO_TESTS)
    unloadable = list(_unloadable(trials))
    failed = [case for case in trials.written if case.failed]
    trials.refuse_broken_environment(case.detail for case in failed)
    steady = trials.steady_failures(HEAD, trials.touched, failed)
    findings = [*unloadable, *_failures(trials, steady), *flaky([case for case in failed if case not in steady])]
    unexamined = (*foreign, *_not_run(trials))
    skipped = [case for case in trials.written if case.state is State.SKIPPED]
    states = as_facts(trials.at_head.cases.values())
    facts = stored(NewTests(states, failed=named(steady), skipped=named(skipped)))
    result = Result(tuple(findings), unexamined, notes=trials.workspace.notes, facts=facts)
    if unloadable or steady:
        return result
    if trials.paths.source and not is_documentation_alone(change):
        result = _with_proof(trials, result)
    if not (trials.written or result.proven or result.findings or unexamined):
        return replace(not_applicable(_NO_TESTS), facts=facts, notes=result.notes)
    if not result.proven and not result.findings and (passed := [case for case in trials.written if case.passed]):
        sentence = f"{_tests(passed, 'passes', 'pass')}; no code changes beyond its types and comments."
        return replace(result, proven=(sentence,))
    return result


def _tests(cases: Sequence[Case], singular: str, plural: str) -> str:
    return f"{count(len(cases), 'new test')} {singular if len(cases) == 1 else plural}"


def _unloadable(trials: Trials) -> Iterator[Finding]:
    report, head = trials.at_head, trials.workspace.change.head_tree
    errors = {path: why for path in trials.paths.tests if head.entry(path) and (why := report.load_error(path))}
    trials.refuse_broken_environment([*errors.values(), report.failure or ""])
    if not errors and not report.failure:
        return
    before = trials.run(BASE, Selection(trials.paths.tests))
    if why := before.failure or next(filter(None, map(before.load_error, errors)), None):
        trials.refuse_broken_environment([why])
        # A change may mend what was broken, but one that fails as the base does shows nothing.
        if why in (report.failure, *errors.values()) or before.failure:
            raise PrgateError(f"the tests cannot run, with or without this change:\n{why}")
    for path, why in errors.items():
        fix = "Make it import and compile."
        yield Finding(f"The tests in {code(path)} cannot be run.", rule="failing", path=path, fix=fix, output=why)
    if not errors and not any(case.failed for case in trials.written):
        raise PrgateError(f"the tests stopped before their end:\n{beginning(report.failure or '')}")


def _failures(trials: Trials, steady: Sequence[Case]) -> Iterator[Finding]:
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
    for path in filter(None, files_of(case for case in trials.written if case.state is State.SKIPPED)):
        skipped = [case for case in trials.written if case.path == path and case.state is State.SKIPPED]
        yield Unexamined(path, f"skipped: {names(skipped)}")


def _with_proof(trials: Trials, result: Result) -> Result:
    """The change is judged, not each test: a good fix often comes with controls that pass either way."""
    # Without a test of its own, the change may still have altered what one expects, such as a snapshot.
    passing = [case for case in trials.written or trials.at_head.cases.values() if case.passed]
    if passing and (why := _why_untried(trials, passing)):
        if not trials.workspace.settings.setup:
            raise PrgateError(f"the tests cannot run on the base: {why}")
        # Each side is set up afresh, so there is nothing to install by hand, and an error would have no way out.
        message = "The new tests pass, but could not be tried without this change."
        fix = "See that they would fail on the base. An approval settles this."
        untried = Finding(message, Severity.REVIEW, "untried", fix=fix, output=why)
        return replace(result, findings=(*result.findings, untried)) if trials.written else result
    failing, unsteady = _failing_on_base(trials, passing) if passing else ([], [])
    findings = [*result.findings, *flaky(unsteady)]
    change = trials.workspace.change
    if not failing and trials.written and any(can_change_behaviour(change, path) for path in trials.paths.source):
        verb = "passes" if len({case.function for case in passing}) == 1 else "pass"
        seen = f"{{}} {verb} on the base too" if passing else "{} did not pass here, with or without it"
        message = f"No new test fails without this change: {seen}."
        fix = "Add a test that fails when the change is undone. For a refactoring, an approval settles this."
        cases = [replace(case, detail="") for case in passing or trials.written]
        findings.append(about_all(cases, message, Severity.REVIEW, "no-proof", fix))
    proving = named(case for case in failing if case.state is not State.UNNAMED)
    unnamed = named(case for case in failing if case.state is State.UNNAMED)
    known = checked(result.facts, NewTests, "the facts")
    facts = stored(replace(known, proves_change=bool(proving), proving=proving, new_name_only=unnamed))
    return replace(result, findings=tuple(findings), proven=tuple(_sentences(failing)), facts=facts)


def _selected(passing: Sequence[Case]) -> Selection:
    """With a time limit, since a hang can be the very fault that the change mends."""
    return only(passing, _PATIENCE * (1 + sum(case.seconds for case in passing)))


def _why_untried(trials: Trials, passing: Sequence[Case]) -> str | None:
    """What is wrong with the base's environment, where failing proves nothing."""
    report = trials.run(NEW_TESTS_ON_BASE, _selected(passing))
    details = (found.detail for case in passing if (found := report.failing(case)))
    if fault := next(filter(None, map(trials.workspace.environment_fault, details)), None):
        return fault
    return trials.run(BASE, Selection(files_of(passing))).failure if report.failure and not report.cases else None


def _failing_on_base(trials: Trials, passing: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """Those that fail every time without the change and pass again with it, and the flaky ones."""
    selection = _selected(passing)
    report = trials.run(NEW_TESTS_ON_BASE, selection)
    failed = [found for case in passing if (found := report.failing(case))]
    unnamed = [case for case in failed if case.state is State.UNNAMED]
    real = [case for case in failed if case.state is not State.UNNAMED]
    steady = trials.steady_failures(NEW_TESTS_ON_BASE, selection, real)
    if steady:
        # Alone, as they ran on the base: a test that needs the ones before it would fail on either side.
        again = trials.run(HEAD, only(steady), attempt=1)
        steady = [case for case in steady if again.passed(case.id)]
    return [*steady, *unnamed], [case for case in real if case not in steady]


def _sentences(failing: Sequence[Case]) -> Iterator[str]:
    real = [case for case in failing if case.state is not State.UNNAMED]
    unnamed = [case for case in failing if case.state is State.UNNAMED]
    if real:
        asserted = sum(case.state is State.FAILED for case in real)
        mixed = f"{asserted} on an assertion and {len(real) - asserted} with an error"
        how = "on an assertion" if asserted == len(real) else mixed if asserted else "with an error"
        yield f"{_tests(real, 'fails', 'fail')} without this change, {how}: {names(real, 3)}."
    if unnamed:
        cannot = _tests(unnamed, "passes, and cannot", "pass, and cannot")
        yield f"{cannot} be collected or run without this change, which shows only that a name is new."
