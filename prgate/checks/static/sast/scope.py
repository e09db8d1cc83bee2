"""Chooses what to scan: the units that a change can affect, and those that pass them request data."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import PurePosixPath

from prgate.checks.static.sast.definitions import writes_in
from prgate.checks.static.sast.module import Module, Unit
from prgate.checks.static.sast.pack import flow_settings
from prgate.checks.static.sast.program import Program, calls_of
from prgate.checks.static.sast.syntax import Node, arguments, function_name, parameters
from prgate.code.files import is_test_code
from prgate.model.change import FileChange

CALL_DEPTH = 3
CALLER_FILES = 40
"""At each depth."""

_GLOBS = {"python": ["*.py"], "go": ["*.go"], "javascript": ["*.js", "*.jsx", "*.mjs", "*.cjs", "*.ts", "*.tsx"]}


@dataclass
class Scope:
    program: Program
    changed: set[Unit]
    """Only flaws that touch one of these can be the change's."""
    scanned: set[Unit] = field(default_factory=set)
    callers: defaultdict[Node, list[Node]] = field(default_factory=lambda: defaultdict(list))
    """The calls of each function that lie in scanned units."""
    is_cut_short: bool = False
    has_input: bool = False
    """Whether Semgrep found a source in what was scanned."""

    @property
    def modules(self) -> list[Module]:
        return sorted({unit.module for unit in self.scanned}, key=lambda module: module.path)

    def is_changed(self, node: Node) -> bool:
        return node.module.unit_of(node) in self.changed


def changed_units(files: Iterable[FileChange], base: Program, head: Program) -> tuple[set[Unit], set[Unit]]:
    """At the base and at the head. Texts are compared, since a file that git takes for binary has no hunks."""
    before: set[Unit] = set()
    after: set[Unit] = set()
    for file in files:
        old = base.module(file.old.path) if file.old else None
        new = head.module(file.new.path) if file.new else None
        units = [unit for module in (old, new) if module for unit in module.units]
        if old and new and (old.grammar, old.is_test) == (new.grammar, new.is_test):
            imports = base.imports(old).items() ^ head.imports(new).items()
            units = _affected(old.units, new.units, {name.partition(".")[0] for name, _ in imports})
        before.update(unit for unit in units if unit.module is old)
        after.update(unit for unit in units if unit.module is new)
    return before, after


def _affected(old: list[Unit], new: list[Unit], names: set[str]) -> list[Unit]:
    """Those that differ, and those that use an import or a value that does."""
    if any(name.startswith("*") for name in names):
        return old + new
    count = Counter((unit.heading, unit.text) for unit in new)
    count.subtract((unit.heading, unit.text) for unit in old)
    affected = fresh = [unit for unit in old + new if count[unit.heading, unit.text]]
    rest = [unit for unit in old + new if not count[unit.heading, unit.text]]
    # By the heading of their class. A field called `name` has nothing to do with every other `name` in the file.
    values = defaultdict(set, {"": names})

    def uses_one(unit: Unit) -> bool:
        return any(found and not found.isdisjoint(unit.words) for found in (values[""], values[unit.heading]))

    while fresh:
        for unit in (unit for unit in fresh if not unit.is_function):
            values[unit.heading].update(write.name for write in writes_in(unit.node))
        fresh, rest = list(filter(uses_one, rest)), list(filterfalse(uses_one, rest))
        affected = affected + fresh
    return affected


def scope_of(program: Program, changed: set[Unit]) -> Scope:
    """Functions beyond the change matter only to request data, so they are scanned only near some."""
    scope = Scope(program, changed, set(changed))
    own = {unit for unit in changed if not unit.module.is_test}
    if not any(map(takes_input, own)) and not _serves(program, {unit.module for unit in own}):
        return scope
    above = _callers(scope, {unit for unit in own if unit.is_function})
    serving = own | {unit for unit in above if takes_input(unit)}
    for _ in range(CALL_DEPTH):
        serving |= {unit for unit, calling in above.items() if not calling.isdisjoint(serving - own)}
    # A caller's other callees count only as its sources and sanitizers, so they are not followed further.
    near = _with_callees(program, serving, depth=1)
    near = near | _with_callees(program, own, CALL_DEPTH) if any(map(takes_input, near)) else set()
    scope.scanned |= near
    for unit in sorted(near, key=lambda unit: (unit.module.path, unit.start)):
        for call in unit.calls:
            for function in program.targets(call):
                scope.callers[function].append(call)
    return scope


def _serves(program: Program, modules: set[Module]) -> bool:
    """One search spares a library or a command-line tool the search for callers."""
    languages = {module.language for module in modules}
    words = [word for language in sorted(languages) for word in flow_settings(language)["input_words"]]
    globs = [glob for language in sorted(languages) for glob in _GLOBS[language]]
    if any(re.search(rf"{word}\b(?<!\w{word})", module.text) for module in modules for word in words):
        return True
    return any(not is_test_code(path) for path in program.tree.grep(words, globs))


def takes_input(unit: Unit) -> bool:
    return unit.mentions(flow_settings(unit.module.language)["input_hint"])


def _with_callees(program: Program, units: set[Unit], depth: int) -> set[Unit]:
    found, fresh = set(units), units
    for _ in range(depth):
        calls = ((call, node) for unit in fresh for call in unit.calls for node in program.targets(call))
        called = ((call, node.module.unit_of(node)) for call, node in calls)
        fresh = {unit for call, unit in called if unit and (arguments(call) or takes_input(unit))} - found
        found |= fresh
    return found


def _callers(scope: Scope, units: set[Unit]) -> dict[Unit, set[Unit]]:
    """Each unit that leads to one of these, with the units that call it."""
    above: dict[Unit, set[Unit]] = {unit: set() for unit in units}
    fresh = units
    for _ in range(CALL_DEPTH):
        functions = {node: unit for unit in fresh for node in unit.functions if _passes_data(node)}
        fresh = set()
        for call in _calls_to(scope, functions):
            if not (caller := call.module.unit_of(call)):
                continue
            for function in functions.keys() & scope.program.targets(call):
                fresh |= {caller} - above.keys()
                above.setdefault(caller, set())
                above[functions[function]].add(caller)
    return above


def _passes_data(function: Node) -> bool:
    unit = function.module.unit_of(function)
    return bool(function_name(function) and (parameters(function) or (unit and takes_input(unit))))


def _calls_to(scope: Scope, functions: Collection[Node]) -> Iterator[Node]:
    names = {name for name in map(function_name, functions) if not name.startswith("__") and name != "constructor"}
    homes = {node.module for node in functions}
    globs = sorted({glob for module in homes for glob in _GLOBS[module.language]})
    found = {path for path in scope.program.tree.grep(sorted(names), globs) if not is_test_code(path)}
    paths = sorted(found - {module.path for module in homes})
    # A file that calls into a module names it or its package, unless it is in that package. The nearest come first.
    places = {word for module in homes for word in PurePosixPath(module.path).with_suffix("").parts[-2:]}
    folders = {PurePosixPath(module.path).parent for module in homes}
    if len(paths) > CALLER_FILES:
        importing = set(scope.program.tree.grep(sorted(places), globs))
        paths = [path for path in paths if path in importing or PurePosixPath(path).parent in folders]
        paths.sort(key=lambda path: -max(len(posixpath.commonpath([path, folder])) for folder in folders))
    scope.is_cut_short |= len(paths) > CALLER_FILES
    for module in filter(None, [*homes, *map(scope.program.module, paths[:CALLER_FILES])]):
        # Reading the imports means parsing the file.
        is_renamed = any(f"{name} as " in module.text for name in names)
        imports = scope.program.imports(module) if is_renamed else {}
        aliases = {alias for alias, imported in imports.items() if imported.name in names}
        yield from calls_of(module, names | aliases)
