"""Compares each probe's answers on the base and the head, and words what differs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import partial

from prgate.checks.dynamic.behaviour.blame import blame
from prgate.checks.dynamic.behaviour.judgement import Conclusions
from prgate.checks.dynamic.behaviour.noise import ABSENT, Shift, alike_for, compare
from prgate.checks.dynamic.behaviour.probes.answers import Probe, ProbeRun, observe, read_probe
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.facts.behaviour import Differences
from prgate.model.finding import Comparison, Finding, Severity, Unexamined
from prgate.model.wording import code, count, listing, shortened
from prgate.run.edits import UndoableEdit, head_without
from prgate.run.faults import cannot_start
from prgate.run.installation import Side
from prgate.run.workspace import Workspace, workspace_of

_ROUNDS = 3
_ROUNDS_IN_DOUBT = 8
_MOST_ROWS = 8
_WIDEST_CELL = 120
_FIX = "Undo it if it is a side effect. If it is meant, name the route or probe under Behaviour changes."


@dataclass(frozen=True)
class ProbeDifference:
    probe: Probe
    question: int
    shift: Shift

    @property
    def names(self) -> list[str]:
        return self.probe.names(self.question)


@dataclass
class _Survey:
    differences: list[ProbeDifference] = field(default_factory=list)
    stopped: list[tuple[Probe, ProbeRun]] = field(default_factory=list)
    unexamined: list[Unexamined] = field(default_factory=list)
    noisy: list[str] = field(default_factory=list)
    alike: int = 0


def judge_probes(context: CheckContext) -> Conclusions:
    workspace, survey = workspace_of(context), _Survey()
    for settings in context.policy.settings["probes"]:
        _survey(workspace, read_probe(settings, context.change.tip_tree), survey)
    findings: list[tuple[UndoableEdit | None, Finding]] = [
        (None, _stoppage(probe, seen)) for probe, seen in survey.stopped
    ]
    if survey.differences:
        cured = partial(_cured_without, workspace, survey.differences)
        for edit, explained in blame(context.change, survey.differences, cured, workspace.settings.seconds):
            findings.append((edit, _finding(edit, [found for found in survey.differences if found in explained])))
    names = [*(found.names for found in survey.differences), *([probe.name] for probe, _ in survey.stopped)]
    answers = count(survey.alike, "other answer" if names else "answer")
    sentence = f"{answers} to the probes {'is' if survey.alike == 1 else 'are'} the same as on the base."
    masked = listing(map(code, dict.fromkeys(survey.noisy)))
    return Conclusions(
        findings,
        survey.unexamined,
        proven=[sentence] if survey.alike else [],
        notes=[f"Masked where it varies from run to run: {masked}."] if masked else [],
        facts=Differences(tuple(dict.fromkeys(map(tuple, names)))),
    )


def _observe(workspace: Workspace, probe: Probe, side: Side, undoing: UndoableEdit | None = None) -> ProbeRun:
    with head_without(workspace, undoing) if undoing else workspace.copy(side) as copy:
        return observe(probe, copy, str(workspace.guest / "prgate_guest/probing.py"))


def _survey(workspace: Workspace, probe: Probe, survey: _Survey) -> None:
    """The base runs before and after the head, so a clock that moves for the head moves for it too."""
    base, head = [_observe(workspace, probe, "base")], [_observe(workspace, probe, "head")]
    if head[0].failure and not base[0].failure:
        head = [_observe(workspace, probe, "head")]
    _refuse_broken(workspace, probe, base[0], head[0])
    if base[0].failure:
        survey.unexamined.append(Unexamined(probe.name, f"on the base, this probe {base[0].failure}"))
        return
    if head[0].failure:
        survey.stopped.append((probe, head[0]))
        return
    while True:
        base.append(_observe(workspace, probe, "base"))
        if unsteady := next((seen for seen in (*base, *head) if len(seen.answers) != len(base[0].answers)), None):
            raise PrgateError(f"the probe {probe.name} is flaky: it sometimes {unsteady.failure}\n{unsteady.output}")
        sides = (zip(*(seen.answers for seen in side), strict=True) for side in (base, head))
        compared = [compare(before, after) for before, after in zip(*sides, strict=True)]
        wanted = (_ROUNDS_IN_DOUBT if shift.is_doubtful else _ROUNDS for shifts, _ in compared for shift in shifts)
        if len(head) >= max(wanted, default=0):
            break
        head.append(_observe(workspace, probe, "head"))
    for question, (shifts, noisy) in enumerate(compared):
        survey.differences += [ProbeDifference(probe, question, shift) for shift in shifts]
        survey.noisy += [f"{probe.names(question)[0]} {name}" for name in noisy]
        if not shifts and (status := _breakdown(probe, base[0], question)):
            survey.unexamined.append(Unexamined(probe.names(question)[0], f"{status} on both sides"))
        else:
            survey.alike += not shifts


def _breakdown(probe: Probe, seen: ProbeRun, question: int) -> str | None:
    """Two crashes are alike, and show nothing."""
    status = seen.answers[question].get("status", "")
    if probe.serve:
        return f"status {status}" if status.startswith(("5", "no answer")) else None
    return "a crash" if "Traceback (most recent call last)" in seen.answers[question].get("stderr", "") else None


def _refuse_broken(workspace: Workspace, probe: Probe, base: ProbeRun, head: ProbeRun) -> None:
    if fault := workspace.environment_fault(head.output):
        raise PrgateError(f"the probe {probe.name} cannot run here: {fault}")
    if all(seen.failure or cannot_start(seen.output) for seen in (base, head)):
        failure = head.failure or "cannot start"
        raise PrgateError(f"with or without this change, the probe {probe.name} {failure}\n{head.output}".strip())


def _cured_without(
    workspace: Workspace, differences: Sequence[ProbeDifference], edit: UndoableEdit
) -> set[ProbeDifference] | None:
    seen = {probe: _observe(workspace, probe, "head", edit) for probe in {found.probe for found in differences}}
    answered = [
        (found, seen[found.probe].answers[found.question]) for found in differences if seen[found.probe].answers
    ]
    cured = {found for found, answer in answered if found.shift.is_undone_in(answer)}
    # A field that only the head has is missing from an error page too, and that is no cure.
    crashed = {found for found, _ in answered if _breakdown(found.probe, seen[found.probe], found.question)}
    restored = {(found.probe, found.question) for found in cured if found.shift.field == "status"}
    cured -= {found for found in crashed if (found.probe, found.question) not in restored}
    return cured if cured or (len(answered) == len(differences) and not crashed) else None


def _stoppage(probe: Probe, seen: ProbeRun) -> Finding:
    message = f"With this change, the probe {code(probe.name)} {seen.failure}."
    return Finding(message, Severity.REVIEW, "stopped", fix="Make it work as it did.", output=seen.output or None)


def _finding(edit: UndoableEdit | None, differences: Sequence[ProbeDifference]) -> Finding:
    asked = list(dict.fromkeys(found.names[0] for found in differences))
    what = f"{listing(map(code, asked), most=4)} {'answers' if len(asked) == 1 else 'answer'} differently"
    hunk = edit and edit.hunk
    culprit = "edit" if hunk else "file"
    cause = f"because of this {culprit}" if edit else "and no one edit accounts for it"
    # Each request's first row comes before any request's second.
    first = {found.names[0]: found for found in reversed(differences)}
    shown = sorted(differences, key=lambda found: first[found.names[0]] is not found)[:_MOST_ROWS]
    rows = tuple(Comparison(f"{found.names[0]} {found.shift.field}", *_cells(found.shift)) for found in shown)
    is_deletion = not hunk or not hunk.added
    return Finding(
        f"{what}, {cause}.",
        Severity.REVIEW,
        "difference",
        path=edit.file.path if edit else None,
        line=hunk.new_start if hunk else None,
        source=hunk.added[0] if hunk and not is_deletion else None,
        fix=_FIX,
        identity=repr((asked, hunk.removed, hunk.added)) if hunk else "",
        comparisons=rows,
    )


def _cells(shift: Shift) -> Iterator[str]:
    """Of a long text, the first place where it differs."""
    was, now = shift.expected.value, shift.now
    if "\n" in was + now and ABSENT not in (was, now):
        old, new = was.split("\n"), now.split("\n")
        same = alike_for(old, new)
        edits = SequenceMatcher(None, old[same : same + 200], new[same : same + 200]).get_opcodes()
        _, _, old_end, _, new_end = edits[0]
        was, now = " ⏎ ".join(old[same : same + old_end]), " ⏎ ".join(new[same : same + new_end])
    start = max(alike_for(was, now) - _WIDEST_CELL // 2, 0)
    opening = "…" if start else ""
    return (shortened(opening + text[start:], _WIDEST_CELL) or "(nothing)" for text in (was, now))
