"""Compares the commands that must pass before and after a change."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from prgate.checks.static.weakened_checks.pipelines import PipelineCommand
from prgate.checks.static.weakened_checks.sides import CheckSetup
from prgate.checks.static.weakened_checks.weakening import Weakening
from prgate.code.tasks.readers import TaskFile, kind_of
from prgate.model.change import FileChange
from prgate.model.finding import Comparison, Severity
from prgate.model.wording import code, listing


def weakened_steps(
    file: FileChange, files: list[FileChange], base: CheckSetup, head: CheckSetup
) -> Iterator[Weakening]:
    """`files` are all the changed ones, any of which may take a command over."""
    old, new = base.commands.get(file.paths[0], []), head.commands.get(file.path, [])
    lost = _enforced(old) - _enforced(new)
    folder = base.project_of(file.paths[0])
    if not lost or (folder and not head.tree.children(folder)) or not base.is_gating(file.paths[0]):
        return
    was = _enforced(command for other in files for command in base.commands.get(other.paths[0], []))
    now = _enforced(command for other in files for command in head.commands.get(other.path, []))
    arrivals = list(now - was)
    excused = [command for command in Counter(new) - Counter(old) if command.excuse]
    for command in lost:
        if now[command] >= was[command]:
            continue
        if successor := _excused_successor(command, excused):
            row = Comparison(command.text, "must pass", (successor.excuse or "").replace("`", ""))
            sentence = f"{code(command.text, 80)} {successor.excuse}"
            yield Weakening("step", sentence, Severity.REVIEW, row, _clue(successor))
        elif narrower := _narrowing(command, arrivals):
            sentence = f"{code(command.text, 80)} now runs only {listing(map(code, sorted(narrower.paths)))}"
            row = Comparison(command.program, command.text, narrower.text)
            yield Weakening("step", sentence, Severity.REVIEW, row, narrower.program)
        elif not any(_stands_in(arrival, command) for arrival in arrivals):
            head.read_neighbours(folder)
            if severity := _loss(command, base.is_ci(file.paths[0]), head):
                row = Comparison(command.text, "must pass", "not run")
                yield Weakening("step", f"{code(command.text, 80)} is no longer run", severity, row, command.program)


def _enforced(commands: Iterable[PipelineCommand]) -> Counter[PipelineCommand]:
    return Counter(command for command in commands if not command.excuse)


def _excused_successor(lost: PipelineCommand, excused: list[PipelineCommand]) -> PipelineCommand | None:
    same_program = [command for command in excused if command.program == lost.program]
    return max(same_program, key=lambda command: command.text == lost.text, default=None)


def _clue(command: PipelineCommand) -> str:
    quoted = re.search("`(.*)`", command.excuse or "")
    return quoted[1].removeprefix("no ") if quoted else command.program


def _narrowing(lost: PipelineCommand, arrivals: list[PipelineCommand]) -> PipelineCommand | None:
    """The one command that takes over, if it is pointed at only a part of what was tested."""
    successors = [arrival for arrival in arrivals if arrival.purpose == lost.purpose == "test"]
    if len(successors) != 1 or not lost.includes(successors[0]):
        return None
    parts = successors[0].paths
    is_part = parts and parts != lost.paths and all(re.search(r"\btests?/", path) for path in parts)
    return successors[0] if is_part else None


def _stands_in(arrival: PipelineCommand, lost: PipelineCommand) -> bool:
    """A runner of other commands, such as `make check` or `tox`, may stand in for anything."""
    is_runner = re.match(r"tox|nox|pre-commit|prek|.*\bcheck$", arrival.program) and arrival.program != "ty check"
    return arrival.purpose == lost.purpose or bool(is_runner) or {arrival.purpose, lost.purpose} == {"test", "coverage"}


def _loss(lost: PipelineCommand, is_from_ci: bool, head: CheckSetup) -> Severity | None:
    remaining = _remaining(head, TaskFile.CI if is_from_ci else None)
    if any(command.program.startswith(("pre-commit", "prek")) for command in remaining):
        remaining += _remaining(head, TaskFile.HOOKS)
    if any(command.includes(lost) for command in remaining):
        return None
    if lost.paths and not any(head.tree.entry(path) or head.tree.children(path) for path in lost.paths):
        return Severity.WARN
    # Two linters often overlap; two test commands seldom do.
    is_covered = any(command.purpose == lost.purpose for command in remaining)
    return Severity.WARN if is_covered and not (is_from_ci and lost.purpose == "test") else Severity.REVIEW


def _remaining(head: CheckSetup, kind: TaskFile | None) -> list[PipelineCommand]:
    paths = [path for path in head.commands if kind in (None, kind_of(head.tree, path))]
    return list(_enforced(command for path in paths for command in head.commands[path]))
