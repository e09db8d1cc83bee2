"""An access check that a function, a route, a class or a file has lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from prgate.checks.static.sast.habits.conditions import Guard, checks_in, exits, heading_of, named_in
from prgate.checks.static.sast.habits.files import File, HabitRule, label
from prgate.checks.static.sast.habits.guards import Guards
from prgate.checks.static.sast.habits.words import is_one_of, mentions, pattern, snake
from prgate.code.tree import NOTHING, Node
from prgate.model.finding import Finding

ACCESS_CHECK_REMOVED = HabitRule(
    "access-check-removed", 862, "Put it back, or say in the description what replaces it."
)
_FILE = ""
"""The name under which a file's own settings are kept."""


@dataclass
class Protected:
    """A function, a route, a class or a file."""

    node: Node
    guards: set[Guard] = field(default_factory=set)
    runs_first: list[Node] = field(default_factory=list)
    """Decorators, middleware and calls whose answer is not kept. Each may be a check under any name."""


class FileSides:
    """The two sides of one file."""

    def __init__(self, old: File | None, new: File) -> None:
        self.old, self.new = old, new

    @cached_property
    def before(self) -> dict[str, Protected]:
        return _protected_in(self.old) if self.old else {}

    @cached_property
    def after(self) -> dict[str, Protected]:
        return _protected_in(self.new)

    def gained(self, name: str) -> set[Guard]:
        earlier = self.before[name].guards if name in self.before else set()
        return self.after[name].guards - earlier

    def uses(self, file: File) -> bool:
        codebase, path = self.new.codebase, self.new.path
        return file.path in (path, *codebase.lookup(path).siblings(path), *codebase.imported_files(path))


def removed_checks(comparisons: Sequence[FileSides], base: Guards, head: Guards) -> Iterator[Finding]:
    """A check that is reworded, or moved to a function that is now called or to a caller, is still there."""
    for comparison in comparisons:
        old_file, new_file = comparison.old, comparison.new
        if old_file is None:
            continue
        reported: set[Guard] = set()
        for name, old in sorted(comparison.before.items(), key=_smallest_first):
            new = comparison.after.get(name)
            if new is None or (old.node == new.node and old.guards == new.guards and old.runs_first == new.runs_first):
                continue
            dropped = [node for node in old.runs_first if node.dotted not in {kept.dotted for kept in new.runs_first}]
            lost = (old.guards | set(base.before(old_file.path, _unnamed(dropped, new)))) - new.guards - reported
            lost = {guard for guard in lost if _still_matters(guard, new)}
            if not lost:
                continue
            gained = comparison.gained(name) | _gained_by_calls(old, new, new_file, head)
            gained |= _gained_above(name, [other for other in comparisons if other.uses(new_file)], head)
            lost = {guard for guard in lost if not any(_makes_up_for(guard, other) for other in gained)}
            if lost:
                reported |= lost
                yield _finding(name, new, lost, new_file)


def _smallest_first(item: tuple[str, Protected]) -> tuple[bool, bool, int]:
    """What a file or a class loses, its routes lose too. What a nested function loses, so does the outer one."""
    name, protected = item
    return name != _FILE, protected.node.kind != "class", protected.node.last_line - protected.node.line


def _protected_in(file: File) -> dict[str, Protected]:
    return file.derived("protected", lambda: _protected(file))


def _protected(file: File) -> dict[str, Protected]:
    found = {_FILE: Protected(Node("block"), set(_settings(file.root.parts)))}
    for node in (statement for statement in file.root.parts if statement.kind == "class"):
        heading = heading_of(node)
        found[node.value] = Protected(node, {*named_in(heading), *_settings(node.parts[1].parts)}, heading)
    for function in file.functions:
        if function.name and not is_interface(function.node):
            protected = found.setdefault(function.name, Protected(function.node))
            _add(protected, function.node, heading_of(function.node))
    for route in file.routes:
        protected = found.setdefault(label(route), Protected(route.node))
        is_changed = route.function and file.is_changed(route.function)
        _add(protected, route.function if route.function and is_changed else NOTHING, route.guards)
    return found


def _add(protected: Protected, function: Node, before: Sequence[Node]) -> None:
    inline = [node for node in before if node.kind == "function"]
    protected.guards.update(named_in(before), *map(checks_in, (function, *inline)))
    protected.runs_first += [*before, *(call for part in function.parts for call in _called_for_effect(part))]


def _called_for_effect(node: Node) -> Iterator[Node]:
    """Not in the callbacks that it makes."""
    for part in (part for part in node.parts if part.kind != "function"):
        if node.kind == "block" and part.kind == "call":
            yield part
        yield from _called_for_effect(part)


def _settings(statements: Sequence[Node]) -> Iterator[Guard]:
    for statement in statements:
        value = statement.parts[1] if statement.kind == "assign" else statement
        names = (value.last_name, statement.parts[0].last_name) if statement.kind == "assign" else (value.last_name,)
        if value.kind != "function" and any(is_one_of("settings", name) for name in names):
            yield from named_in([value])


def is_interface(function: Node) -> bool:
    """A component that hides a button decides nothing, unless it runs on the server and waits for its data."""
    is_async = re.match(r"(export\s+)?(default\s+)?async\b", function.source)
    return not is_async and any(node.kind.startswith("jsx_") for node in function.walk())


def _unnamed(dropped: list[Node], new: Protected) -> list[Node]:
    """Those that are not known by their names, and are not called in another way now."""
    still_used = {node.dotted for part in (new.node, *new.runs_first) for node in part.walk()}
    callees = (node.parts[0] if node.kind == "call" and not node.is_call("Depends") else node for node in dropped)
    return [
        node for node in callees if node.kind != "function" and (node.kind == "call" or node.dotted not in still_used)
    ]


def _still_matters(guard: Guard, new: Protected) -> bool:
    """A check that went with all that it protected leaves nothing open, nor one that is now spelled out."""
    refusals = (node.parts[0] for node in new.node.walk() if node.kind == "if" and exits(node.parts[1]))
    if any(part.value == guard.name for test in refusals for part in test.walk()):
        return False
    return not guard.protected or not set(guard.protected).isdisjoint(new.node.walk())


def _gained_by_calls(old: Protected, new: Protected, file: File, head: Guards) -> set[Guard]:
    earlier = {node.dotted for node in old.node.walk() if node.kind == "call"}
    added = [node for node in new.runs_first if node not in old.runs_first and node.dotted not in earlier]
    gained = set(head.before(file.path, added))
    for dotted in {node.dotted for node in new.node.walk() if node.kind == "call"} - earlier:
        gained.update(head.called(file.path, dotted))
    return gained


def _gained_above(name: str, comparisons: Sequence[FileSides], head: Guards) -> set[Guard]:
    """What the change adds to routers, to the function's class, and to its callers."""
    owner, _, short = name.rpartition(".")
    gained: set[Guard] = set()
    for comparison in comparisons:
        for other, protected in comparison.after.items():
            earlier = comparison.before[other].runs_first if other in comparison.before else protected.runs_first
            guards = comparison.gained(other)
            wrappers = [node for node in protected.runs_first if node not in earlier and not node.is_statement]
            names = (node.value for node in protected.node.walk() if node.kind in ("name", "member"))
            if (guards or wrappers) and (other in (_FILE, owner) or short in names):
                gained |= {*guards, *head.before(comparison.new.path, wrappers)}
    return gained


def _makes_up_for(lost: Guard, gained: Guard) -> bool:
    is_part = gained.code < lost.code
    is_weaker = lost.is_privilege and pattern("signed_in").fullmatch(snake(gained.name))
    return not (is_part or is_weaker or mentions("weaker", gained.name))


def _finding(name: str, protected: Protected, lost: set[Guard], file: File) -> Finding:
    guard = max(lost, key=lambda guard: (len(guard.name), guard.name))
    subject = "This file" if name == _FILE else f"`{name}`"
    message = f"{subject} no longer has the access check `{guard.name}`."
    return file.finding(ACCESS_CHECK_REMOVED, protected.node, message, identity=message)
