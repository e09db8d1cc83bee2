"""Compares a project's checks before and after a change."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.checks.static.weakened_checks.loosening import loosening
from prgate.checks.static.weakened_checks.pipelines import Command, pipeline_kind
from prgate.checks.static.weakened_checks.settings import Key
from prgate.checks.static.weakened_checks.sides import Side, project_of
from prgate.model.change import FileChange
from prgate.model.finding import Comparison, Severity
from prgate.model.wording import code, listing
from prgate.system.data import bundled

_CI = ("workflow", "pipeline")


@dataclass(frozen=True)
class Weakening:
    rule: str
    sentence: str
    severity: Severity
    row: Comparison
    clue: str
    """Text by which to find its line."""


def weakened_settings(file: FileChange, base: Side, head: Side) -> Iterator[Weakening]:
    old, new = base.settings.get(file.paths[0], {}), head.settings.get(file.path, {})
    folder = project_of(file.path)
    if old == new or (folder and not (base.tree.children(folder) and head.tree.children(folder))):
        return
    base.read_neighbours(folder)
    head.read_neighbours(folder)
    before, after = base.pooled(folder) | old, head.pooled(folder) | new
    for key in old | new:
        # A setting that moves to another file is reported there, if at all.
        has_moved = key not in new and key in after and after[key] != before[key] and _is_newly_set(key, base, head)
        found = loosening(key, before.get(key), after.get(key), before, after)
        if not found or has_moved or _is_adopted_or_replaced(key, base.tools_in(folder), head.tools_in(folder)):
            continue
        name, scope = key.spelling
        label = f"{key.tool} {name}" + (f" for {scope}" if scope else "")
        setting = f"{key.tool}'s {code(name)}" + (f" for {code(scope)}" if scope else "")
        sentence = f"{setting} {found.how} {listing(map(code, found.items))}".strip()
        was, now = (", ".join(side.get(key, ())) or "not set" for side in (before, after))
        clue = found.items[0] if found.items else key.name.rpartition(".")[2]
        yield Weakening("setting", sentence, found.severity, Comparison(label, was, now), clue)


def _is_newly_set(key: Key, base: Side, head: Side) -> bool:
    return any(key in some and key not in base.settings.get(path, {}) for path, some in head.settings.items())


def _is_adopted_or_replaced(key: Key, had: set[str], has: set[str]) -> bool:
    """A tool's first settings weaken nothing, nor do the last of one that gives way to another."""
    tools = bundled("safeguards.yml")["tools"]
    if key.kind == "floor":
        return False
    rivals = (name for name in has if name in tools and tools[name]["purpose"] == tools[key.tool]["purpose"])
    return key.tool not in had or (key.tool not in has and any(rivals))


def weakened_steps(file: FileChange, files: list[FileChange], base: Side, head: Side) -> Iterator[Weakening]:
    """`files` are all the changed ones, any of which may take a command over."""
    old, new = base.commands.get(file.paths[0], []), head.commands.get(file.path, [])
    folder = project_of(file.path)
    if folder and not head.tree.children(folder):
        return
    was = Counter(_enforced([one for other in files for one in base.commands.get(other.paths[0], [])]))
    now = Counter(_enforced([one for other in files for one in head.commands.get(other.path, [])]))
    arrivals = list(now - was)
    excused = list((Counter(new) - Counter(old)).elements())
    for command in Counter(_enforced(old)) - Counter(_enforced(new)):
        if now[command] >= was[command]:
            continue
        same = [one for one in excused if one.excuse and one.program == command.program]
        if successor := next((one for one in same if one.text == command.text), same[0] if same else None):
            row = Comparison(command.text, "must pass", (successor.excuse or "").replace("`", ""))
            yield Weakening(
                "step", f"{code(command.text, 80)} {successor.excuse}", Severity.REVIEW, row, _clue(successor)
            )
        elif narrower := _narrowing(command, arrivals):
            sentence = f"{code(command.text, 80)} now runs only {listing(map(code, sorted(narrower.paths)))}"
            row = Comparison(command.program, command.text, narrower.text)
            yield Weakening("step", sentence, Severity.REVIEW, row, narrower.program)
        elif not any(_stands_in(one, command) for one in arrivals) and (severity := _loss(command, file, head)):
            row = Comparison(command.text, "must pass", "not run")
            yield Weakening("step", f"{code(command.text, 80)} is no longer run", severity, row, command.program)


def _enforced(commands: list[Command]) -> list[Command]:
    return [command for command in commands if not command.excuse]


def _clue(command: Command) -> str:
    quoted = re.search("`(.*)`", command.excuse or "")
    return quoted[1] if quoted else command.program


def _narrowing(lost: Command, arrivals: list[Command]) -> Command | None:
    """The one command that takes over, if it is pointed at only a part of what was tested."""
    successors = [one for one in arrivals if one.purpose == lost.purpose == "test"]
    if len(successors) != 1 or not lost.includes(successors[0]):
        return None
    parts = successors[0].paths
    is_part = parts and parts != lost.paths and all(re.search(r"\btests?/", path) for path in parts)
    return successors[0] if is_part else None


def _stands_in(arrival: Command, lost: Command) -> bool:
    """A runner of other commands, such as `make check` or `tox`, may stand in for anything."""
    is_runner = re.match(r"tox|nox|pre-commit|prek|.*\bcheck$", arrival.program) and arrival.program != "ty check"
    return arrival.purpose == lost.purpose or bool(is_runner) or {arrival.purpose, lost.purpose} == {"test", "coverage"}


def _loss(command: Command, file: FileChange, head: Side) -> Severity | None:
    head.read_neighbours(project_of(file.path))
    is_ci = pipeline_kind(file.paths[0]) in _CI
    everything = [(pipeline_kind(path), one) for path, some in head.commands.items() for one in _enforced(some)]
    remaining = [one for kind, one in everything if not is_ci or kind in _CI]
    if any(one.program.startswith(("pre-commit", "prek")) for one in remaining):
        remaining += [one for kind, one in everything if kind == "hooks"]
    if any(one.includes(command) for one in remaining):
        return None
    if command.paths and not any(head.tree.entry(path) or head.tree.children(path) for path in command.paths):
        return Severity.WARN
    # Two linters often overlap; two test commands seldom do.
    is_covered = any(one.purpose == command.purpose for one in remaining) and not (is_ci and command.purpose == "test")
    return Severity.WARN if is_covered else Severity.REVIEW
