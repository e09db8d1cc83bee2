"""Makes the planned calls on both sides, confirms what differs, and traces it to its edit."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import pairwise

from prgate.checks.dynamic.behaviour.blame import fewest_causes
from prgate.checks.dynamic.behaviour.calls.differences import AnswerDifference, differences, is_comparable
from prgate.checks.dynamic.behaviour.calls.neighbours import interleaved
from prgate.checks.dynamic.behaviour.calls.planning import planned_calls
from prgate.checks.dynamic.behaviour.calls.records import Answer, Caller, PlannedCall, Rounds
from prgate.checks.dynamic.behaviour.calls.survey import survey
from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.code.changes import changed_code
from prgate.run.copy import Copy
from prgate.run.edits import UndoableEdit, head_without
from prgate.run.installation import Side
from prgate.run.workspace import Workspace

Answers = dict[str, list[Answer]]

_LEARNING = Rounds((0, 1), cpu_seconds=0.3)
_ONCE = Rounds((0,), cpu_seconds=0.3)
_CONFIRMING = Rounds((2, 3, 4), cpu_seconds=1, is_one_by_one=True)
# With these, a coin passes for a difference less than once in a hundred million calls.
_CONFIRMING_BY_CHANCE = Rounds(tuple(range(5, 17)), cpu_seconds=1, is_one_by_one=True)
_TRACING = Rounds((2,), cpu_seconds=1, is_one_by_one=True)
_CONVINCING_REPEATS = 20
_MOST_EXAMPLES = 16
_MOST_TESTS = 4
_SHARE_OF_A_RUN = 1 / 6


class CallComparison:
    """Each run may take a share of the budget, and makes the calls that it has time for. Tracing gets the rest."""

    def __init__(self, workspace: Workspace, caller: Caller, targets: Sequence[Callee]) -> None:
        self._workspace, self._caller = workspace, caller
        budget = workspace.settings.behaviour_seconds
        self._seconds, self._deadline = _SHARE_OF_A_RUN * budget, time.monotonic() + budget
        code = changed_code(workspace.change)
        self.survey = survey(workspace, caller, targets, self._seconds)
        self.calls = planned_calls(code, self.survey, may_vary=workspace.is_sandboxed)
        self.compared: Counter[Callee] = Counter()
        self.differing: Counter[Callee] = Counter()
        self.unrepeated: Counter[Callee] = Counter()
        """The calls that the base answered, and the head did not."""
        self.is_cut_short = False
        self.differences = self._confirmed(*self._suspects()) if self.calls else []

    def _make(
        self, side: Side, calls: Sequence[PlannedCall], rounds: Rounds, without: UndoableEdit | None = None
    ) -> Answers:
        place: AbstractContextManager[Copy]
        place = head_without(self._workspace, without) if without else self._workspace.copy(side)
        answers = defaultdict(list)
        started = time.monotonic()
        with place as copy:
            for event in self._caller.make(copy, side, calls, rounds, self._seconds):
                if event.event == "answer" and event.answer:
                    answers[event.id].append(event.answer)
        is_late = time.monotonic() - started > self._seconds / 2
        self.is_cut_short |= is_late and any(call.id not in answers for call in calls)
        return answers

    def _suspects(self) -> tuple[list[AnswerDifference], Answers]:
        base: dict[str, list[Answer]] = defaultdict(list)
        # The survey has answered already for the calls that need their tests.
        if unanswered := [call for call in self.calls if call.steps or not call.needs_test]:
            base.update(self._make("base", unanswered, _LEARNING))
        for call in self.calls:
            if call.is_recorded and call.site and call.site.answer:
                base[call.id].append(call.site.answer)
        answered = [call for call in _with_fitting_guesses(self.calls, base) if base[call.id]]
        head = self._make("head", answered, _ONCE) if answered else {}
        suspects: list[AnswerDifference] = []
        for call in answered:
            if call.id not in head:
                self.unrepeated[call.target] += 1
            elif is_comparable(call, base[call.id][0], head[call.id][0]):
                self.compared[call.target] += 1
                suspects += differences(call, base[call.id], head[call.id])
        return suspects, base

    def _confirmed(self, suspects: Sequence[AnswerDifference], base: Answers) -> list[AnswerDifference]:
        examples = [call for target in self.compared for call in _examples(suspects, target)]
        found = self._repeated(examples, suspects, base, _CONFIRMING)
        if doubtful := _doubtful(found, self.calls, base):
            witnesses = list(dict.fromkeys(difference.call for difference in doubtful))
            borne_out = {again.kind for again in self._repeated(witnesses, found, base, _CONFIRMING_BY_CHANCE)}
            by_chance = {difference.kind for difference in doubtful} - borne_out
            found = [difference for difference in found if difference.kind not in by_chance]
        kinds = {difference.kind for difference in found}
        calls = {suspect.call for suspect in suspects if suspect.kind in kinds}
        self.differing.update(call.target for call in calls)
        return found

    def _repeated(
        self, calls: Sequence[PlannedCall], suspects: Sequence[AnswerDifference], base: Answers, rounds: Rounds
    ) -> list[AnswerDifference]:
        """Adds to `base`. It runs before and after the head, so a clock that moves for the head moves for it too."""
        again = self._make("base", calls, rounds) if calls else {}
        for id, answers in again.items():
            base[id] += answers
        steady = [call for call in calls if call.id in again and _still_differs(call, suspects, base)]
        head = self._make("head", steady, rounds) if steady else {}
        answered = (call for call in steady if call.id in head)
        return [difference for call in answered for difference in differences(call, base[call.id], head[call.id])]

    def why_not(self, targets: Sequence[Callee]) -> str:
        """Why no call of these functions was compared."""
        if obstacle := next((self.survey.obstacles[t] for t in targets if t in self.survey.obstacles), None):
            return obstacle
        if any(self.unrepeated[target] for target in targets):
            return "the base's calls could not be repeated with the change"
        if any(self.survey.sites[target] for target in targets):
            return "its calls wait, or use files or the network, and could not be observed"
        unreached = "no test reached it in time" if self.survey.is_cut_short else "no test reaches it"
        if not self._workspace.is_sandboxed:
            return f"{unreached}, and calls are made up only in a sandbox"
        return f"{unreached}, and no call could be made up"

    def causes(self, edits: Sequence[UndoableEdit]) -> Iterator[tuple[UndoableEdit | None, set[AnswerDifference]]]:
        """None for the differences that undoing no one edit cures."""
        calls = list(dict.fromkeys(difference.call for difference in self.differences))
        cures: dict[UndoableEdit, set[AnswerDifference] | None] = {}
        unexplained = set(self.differences)
        for edit in edits:
            if not unexplained or time.monotonic() > self._deadline:
                break
            answers = self._make("head", calls, _TRACING, without=edit)
            cured = {one for one in self.differences if any(map(one.is_undone_in, answers.get(one.call.id, ())))}
            cures[edit] = cured
            unexplained -= cured
        return fewest_causes(cures, self.differences)


def _with_fitting_guesses(calls: Sequence[PlannedCall], base: Answers) -> list[PlannedCall]:
    """Where types were guessed, only the first guess that the base accepts is followed up."""
    fitting: dict[Callee, object] = {}
    for call in calls:
        if call.guess and not call.steps and base[call.id] and base[call.id][0].failure != "type":
            fitting.setdefault(call.target, call.guess)
    return [call for call in calls if not call.guess or not call.is_doubtful or fitting.get(call.target) == call.guess]


def _doubtful(found: Iterable[AnswerDifference], calls: Iterable[PlannedCall], base: Answers) -> list[AnswerDifference]:
    """The plainest of each kind, unless the base has often agreed with itself on that part, and never disagreed."""
    repeated: Counter[Callee] = Counter()
    varying: set[tuple[Callee, str]] = set()
    for call in calls:
        for first, second in pairwise(answer.flat for answer in base.get(call.id, ())):
            repeated[call.target] += 1
            varying.update((call.target, field) for field in first if first[field] != second.get(field))
    plainest: dict[tuple[Callee, str], AnswerDifference] = {}
    for difference in sorted(found, key=lambda difference: difference.effort):
        if difference.kind in varying or repeated[difference.call.target] < _CONVINCING_REPEATS:
            plainest.setdefault(difference.kind, difference)
    return list(plainest.values())


def _still_differs(call: PlannedCall, suspects: Iterable[AnswerDifference], base: Answers) -> bool:
    head = next(suspect.head for suspect in suspects if suspect.call is call)
    return any(differences(call, base[call.id], [head]))


def _examples(suspects: Iterable[AnswerDifference], target: Callee) -> list[PlannedCall]:
    """The plainest of each kind, since another kind of difference may have another cause."""
    by_field: dict[str, dict[object, list[AnswerDifference]]] = defaultdict(lambda: defaultdict(list))
    for suspect in sorted((found for found in suspects if found.call.target is target), key=lambda found: found.effort):
        call = suspect.call
        kind = (suspect.base.failure, suspect.head.failure, call.is_recorded, call.site and call.site.lines)
        by_field[suspect.shift.field][kind].append(suspect)
    examples: dict[PlannedCall, None] = {}
    tests: set[str] = set()
    has_endless = False
    for suspect in interleaved(interleaved(kinds.values()) for kinds in by_field.values()):
        test = {suspect.call.site.test} if suspect.call.site and suspect.call.needs_test else set()
        is_endless = suspect.base.is_endless or suspect.head.is_endless
        if len(examples) < _MOST_EXAMPLES and len(tests | test) <= _MOST_TESTS and not (is_endless and has_endless):
            examples[suspect.call] = None
            tests |= test
            has_endless |= is_endless
    return list(examples)
