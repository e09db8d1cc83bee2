"""The new tests that prove a change, and which of its edits they need."""

import contextlib
import time
from collections.abc import Iterable
from functools import cached_property

from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.run.edits import UndoableEdit, head_without
from prgate.run.on_base import tried_on_base
from prgate.run.report import CaseResult, Report
from prgate.run.trials import only, run_in, trials_of
from prgate.run.workspace import PEERS
from prgate.system.process import CancelledError
from prgate.testing.rigged import rigged_tests

_PATIENCE = 10


def undoing_of(context: CheckContext) -> "Undoing":
    return context.shared.get("undoing", lambda: Undoing(context))


class BudgetSpentError(PrgateError):
    pass


class Undoing:
    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._trials = trials_of(context)
        self._needed_by: dict[UndoableEdit, CaseResult | None] = {}
        self._seconds_left = self._trials.workspace.settings.behaviour_seconds

    @cached_property
    def rigged(self) -> set[tuple[str, str]]:
        """The tests that prove nothing, by file and function."""
        return {(test.path, test.runner_id) for test in rigged_tests(self._context.shared, self._context.change)}

    @cached_property
    def tests(self) -> list[CaseResult]:
        """The new tests that pass at head and fail on the base, as they fail there."""
        trials = self._trials
        if not trials.workspace.settings.runner or not trials.paths.test_code:
            return []
        passing = [case for case in trials.written if case.passed and (case.path, case.function) not in self.rigged]
        proof = tried_on_base(trials, passing)
        return [*proof.proving, *proof.new_name_only]

    def needed_by(self, edit: UndoableEdit) -> CaseResult | None:
        """A test of the proof that fails when the edit is undone. Raises OutOfTimeError once the budget is spent."""
        return self._own_test_for(edit) or self._dependent_test_for(edit)

    def _dependent_test_for(self, edit: UndoableEdit) -> CaseResult | None:
        """A fix in a library may be proven by a test of a project that uses it."""
        peers: list[CheckContext] = self._trials.workspace.project.whole.shared.get(PEERS, list)
        for peer in peers:
            if peer.shared is not self._context.shared and edit.file in peer.change.files:
                try:
                    if test := undoing_of(peer)._own_test_for(edit):
                        return test
                except (CancelledError, BudgetSpentError):
                    raise
                except PrgateError:
                    continue  # That project reports why its tests cannot run.
        return None

    def _own_test_for(self, edit: UndoableEdit) -> CaseResult | None:
        if not self.tests:
            return None
        if edit not in self._needed_by:
            self._needed_by[edit] = self.tests[0] if self._is_the_whole_change(edit) else self._first_failure(edit)
        return self._needed_by[edit]

    def pinning(self, edits: Iterable[UndoableEdit]) -> str:
        """The name of a test that needs any of these edits. Empty if there is none, or no time to find it."""
        with contextlib.suppress(BudgetSpentError):
            return next((test.function for edit in edits if (test := self.needed_by(edit))), "")
        return ""

    def _is_the_whole_change(self, edit: UndoableEdit) -> bool:
        is_only_file = self._trials.paths.source == (edit.file.path,)
        return is_only_file and edit.file.hunks == (edit.hunk,)

    def _first_failure(self, edit: UndoableEdit) -> CaseResult | None:
        if self._seconds_left <= 0:
            raise BudgetSpentError("`behaviour_seconds` ran out")
        workspace, started = self._trials.workspace, time.monotonic()
        seconds = sum(self._trials.at_head.cases[case.id].seconds for case in self.tests)
        try:
            with head_without(workspace, edit) as copy:
                report = run_in(workspace, copy, only(self.tests, _PATIENCE * (1 + seconds)))
        except CancelledError:
            raise
        except PrgateError as error:
            # They pass with the edit, so a hang without it is a failure like any other.
            report = Report(failure=str(error))
        self._seconds_left -= time.monotonic() - started
        return next((case for case in self.tests if report.failing(case)), None)
