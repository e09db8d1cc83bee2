"""Whether the base's own tests still pass on the new code."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.checks.dynamic.old_tests.schedule import Progress, run_old_tests
from prgate.code.files import language_of
from prgate.model.errors import PrgateError
from prgate.model.facts.tests import OldTests
from prgate.model.finding import Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import count
from prgate.run.faults import beginning
from prgate.run.findings import about, flaky, names
from prgate.run.report import CaseResult, CaseState, Report, Selection, as_facts
from prgate.run.trials import BASE, HEAD, OLD_TESTS_ON_HEAD, Trials, files_of, only
from prgate.run.written import is_documentation_alone
from prgate.system.facts import stored
from prgate.testing.files import holds_tests
from prgate.testing.names import named

_WHOLE = Selection()


def judge_old_tests(trials: Trials) -> Result:
    if not trials.workspace.settings.runner:
        return not_applicable("no test runner was found: name one under `tests` in the policy")
    if is_documentation_alone(trials.workspace.change):
        return not_applicable("the change is to documentation alone")
    if not trials.paths.source and not trials.paths.support:
        return _judge_test_files(trials)
    progress = run_old_tests(trials)
    after = progress.report
    if not progress.is_whole and after == Report():
        return Result(
            tuple(_unfinished(trials, progress)), tuple(_out_of_time(trials, progress)), notes=trials.workspace.notes
        )
    vanished = _vanished(trials, after) - set(progress.unfinished)
    before = _control(trials, after, vanished)
    if not after.cases and not before.cases:
        if why := after.failure or before.failure or next(iter(after.unloadable.values()), None):
            trials.refuse_broken_environment([why])
            raise PrgateError(f"the tests cannot run, with or without this change:\n{why}")
        return not_applicable("the base has no tests")
    broken, unsteady = _broken(trials, before, after, progress.selection)
    by_support, also_unsteady = _broken_by_support(trials, after)
    if not broken:
        _refuse_empty_proof(trials, before, after)
    silenced = [case for case in after.cases.values() if case.state is CaseState.SKIPPED and before.passed(case.id)]
    silenced += [case for case in before.cases.values() if case.passed and case.path in vanished]
    findings = [*_findings(trials, broken, by_support, silenced), *flaky([*unsteady, *also_unsteady])]
    passed = sum(case.passed for case in after.cases.values())
    sentence = f"{count(passed, 'test')} of the base still {'passes' if passed == 1 else 'pass'}."
    current = (case for case in after.cases.values() if case.path not in trials.paths.tests)
    return Result(
        (*findings, *_unfinished(trials, progress)),
        (*_unexamined(before, after), *_out_of_time(trials, progress), *_other_languages(trials)),
        proven=() if broken or by_support or not passed else (sentence,),
        notes=trials.workspace.notes,
        facts=stored(OldTests({} if trials.paths.support else as_facts(current), named([*broken, *by_support]))),
    )


def _judge_test_files(trials: Trials) -> Result:
    """With the source as it was, only the neighbours of what changed can have been broken."""
    if not trials.paths.tests or not trials.at_base.cases:
        return not_applicable("the change leaves the source and the base's tests as they are")
    broken, unsteady = _broken_by_support(trials, trials.at_base)
    return Result((*_findings(trials, [], broken, []), *flaky(unsteady)), notes=trials.workspace.notes)


def _control(trials: Trials, after: Report, vanished: set[str]) -> Report:
    """The base by itself, for just what did not pass. A failure gets the company of its file, and a skip needs none."""
    files = {*files_of(case for case in after.cases.values() if case.failed), *after.unloadable, *vanished}
    skipped = [case for case in after.cases.values() if case.state is CaseState.SKIPPED and case.path not in files]
    base = trials.workspace.change.base_tree
    if not after.cases or not all(map(base.entry, (*files, *files_of(skipped)))):
        return trials.run(BASE, _WHOLE)
    whole_files = trials.run(BASE, Selection(tuple(sorted(files)))) if files else Report()
    return whole_files.joined(trials.run(BASE, only(skipped))) if skipped else whole_files


def _vanished(trials: Trials, after: Report) -> set[str]:
    """The base's test files of which pytest says nothing, as it does of one that skips itself when imported."""
    settings, seen = trials.workspace.settings, set(files_of(after.cases.values()))
    if settings.runner != "pytest" or after.failure:
        return set()
    tests = (path for path in trials.workspace.change.base_tree.paths if settings.can_run(path) and holds_tests(path))
    return {path for path in tests if path not in seen and after.load_error(path) is None}


def _broken(
    trials: Trials, before: Report, after: Report, company: Selection
) -> tuple[list[CaseResult], list[CaseResult]]:
    """The tests that pass without the change and fail with it, every time; and the flaky ones."""
    failed = [found for case in before.cases.values() if case.passed and (found := after.failing(case))]
    # After a setup for each side, a package that only the head lacks is the change's own doing.
    if not trials.workspace.settings.setup:
        trials.refuse_broken_environment(case.detail for case in failed)
    steady = trials.steady_failures(OLD_TESTS_ON_HEAD, company, failed)
    if steady:
        # A test that fails only after the others must have that chance on the base too.
        alone = trials.run(OLD_TESTS_ON_HEAD, only(failed), attempt=1)
        again = trials.run(BASE, Selection(files_of(steady)) if all(map(alone.failing, steady)) else company, attempt=1)
        steady = [case for case in steady if again.passed(case.id)]
    kept = {case.id for case in steady}
    return steady, [case for case in failed if case.id not in kept]


def _broken_by_support(trials: Trials, after: Report) -> tuple[list[CaseResult], list[CaseResult]]:
    """Untouched tests that pass on the new source, but not with the change's own fixtures and helpers."""
    if not trials.paths.test_code:
        return [], []
    written = {case.id for case in trials.written}
    untouched = (case for case in after.cases.values() if case.passed and case.id not in written)
    ran = (case for case in untouched if case.id in trials.at_head.cases or case.path not in trials.paths.tests)
    failed = [found for case in ran if (found := trials.at_head.failing(case))]
    if not trials.paths.support:
        failed = [case for case in failed if case.path in trials.paths.tests]
    trials.refuse_broken_environment(case.detail for case in failed)
    steady = trials.steady_failures(HEAD, trials.touched, failed)
    return steady, [case for case in failed if case not in steady]


def _refuse_empty_proof(trials: Trials, before: Report, after: Report) -> None:
    if before.failure and (
        unexplained := [case for case in after.cases.values() if case.failed and case.id not in before.cases]
    ):
        raise PrgateError(f"{names(unexplained)} failed, and could not be tried on the base:\n{before.failure}")
    if after.failure:
        trials.refuse_broken_environment([after.failure])
        raise PrgateError(f"the tests stopped before their end:\n{after.failure}")
    if not any(case.passed for case in after.cases.values()):
        details = [*(case.detail for case in after.cases.values() if case.failed), *after.unloadable.values()]
        trials.refuse_broken_environment(details)
        # A test that reaches its assertion, or one of the change's own that passes, shows that the environment works.
        has_asserted = any(case.state is CaseState.FAILED for case in after.cases.values())
        if not has_asserted and not any(case.passed for case in trials.at_head.cases.values()):
            why = f":\n{beginning(details[0])}" if details else ": all are skipped"
            raise PrgateError(f"no test of the base passes here, with or without this change{why}")


def _findings(
    trials: Trials, broken: Sequence[CaseResult], by_support: Sequence[CaseResult], silenced: Sequence[CaseResult]
) -> Iterator[Finding]:
    written = {case.id for case in trials.written} if broken else set()
    left, edited, removed = [*by_support], [], []
    for case in broken:
        is_touched = trials.paths.support or case.path in trials.paths.tests or (trials.paths.tests and not case.path)
        if not is_touched or (trials.at_head.failing(case) and case.id not in written):
            left.append(case)
        elif now := trials.at_head.cases.get(case.id):
            edited.append(replace(case, line=now.line))
        else:
            removed.append(replace(case, line=None))
    fix = "Fix the code. If the new behaviour is meant, update the test and say why in the description."
    yield from about(left, "This change breaks {}, which passed before it.", Severity.BLOCK, "broken", fix)
    fix = "Check that the new behaviour is meant: the old test says that it was not."
    yield from about(edited, "This change breaks {}, and edits the tests to agree.", Severity.REVIEW, "edited", fix)
    yield from about(removed, "This change breaks {}, and removes what it broke.", Severity.REVIEW, "removed", fix)
    message = "With this change's source the runner skips {}, which passed before it."
    yield from about(silenced, message, Severity.REVIEW, "skipped", "Check why it no longer runs.")


def _out_of_time(trials: Trials, progress: Progress) -> Iterator[Unexamined]:
    settings = trials.workspace.settings
    reason = f"not run in the {settings.seconds:g} s that `tests.seconds` allows"
    if not progress.is_whole:
        yield from (Unexamined(path, reason) for path in progress.unfinished or [settings.directory or "the suite"])


def _unfinished(trials: Trials, progress: Progress) -> Iterator[Finding]:
    """Tests that can reach the change are the ones that could have failed, so their absence needs a person."""
    missed = [path for path in progress.reaching if path in progress.unfinished]
    if missed:
        message = f"The time ran out before {count(len(missed), 'test file')} that can reach this change had run."
        fix = "Raise `tests.seconds` in the policy, or see that they pass elsewhere. An approval settles this."
        identity = f"unfinished in {trials.workspace.settings.directory}"
        yield Finding(message, Severity.REVIEW, "unfinished", fix=fix, identity=identity)


def _other_languages(trials: Trials) -> Iterator[Unexamined]:
    """Changed code whose own tests are for another runner."""
    settings = trials.workspace.settings
    others = [path for path in trials.paths.source if language_of(path) and not settings.can_run(path)]
    tests = filter(holds_tests, trials.workspace.change.base_tree.paths) if others else ()
    tested = {language_of(path) for path in tests if not settings.can_run(path)}
    reason = f"has tests that {settings.runner} does not run"
    return (Unexamined(path, reason) for path in others if language_of(path) in tested)


def _unexamined(before: Report, after: Report) -> Iterator[Unexamined]:
    for path in after.unloadable:
        if before.load_error(path) is not None:
            yield Unexamined(path, "cannot be loaded, with or without this change")
    for path in files_of(case for case in after.cases.values() if case.failed and not before.passed(case.id)):
        yield Unexamined(path or "the suite", "has tests that fail without this change too")
