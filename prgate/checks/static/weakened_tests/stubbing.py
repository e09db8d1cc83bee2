"""Tests in which a stub, or a copy, has taken the place of the code that they checked."""

import re
from collections.abc import Iterator, Mapping

from prgate.checks.static.weakened_tests.loss import Loss
from prgate.code.tree import Node, is_literal, literals_in, substituted, words_in
from prgate.testing.files import is_setup_file
from prgate.testing.mocks import MOCK, ending, is_spy, stubs_in
from prgate.testing.model import TestFunction
from prgate.testing.own_copies import own_copy
from prgate.testing.pairing import Pairing, is_edited
from prgate.testing.subjects import calls_examined, known_values, traced
from prgate.testing.suite import Suite

_MODULE_MOCKS = ("jest.mock", "vi.mock", "jest.doMock", "mock.module")
_MAY_STUB = re.compile(r"(?i)mock|patch|setattr|stub|spy|double|allow|fake|substitute|when\(|\.fn\(|lambda|=>")

TestPair = tuple[TestFunction, TestFunction]


def stubbed_subjects(pairing: Pairing) -> Iterator[Loss]:
    for old, new in dict.fromkeys(_suspects(pairing)):
        found = _patched(pairing, old, new) or _replaced(pairing, old, new) or _copied(pairing, old, new)
        if found:
            subject, stub, path = found
            yield Loss("stubbed", path, stub.line, new.name, subject.text, stub.text)


def _suspects(pairing: Pairing) -> Iterator[TestPair]:
    """The tests that are edited, or that name what an edited helper, fixture or set-up provides or replaces."""
    for old, new in pairing.kept:
        if old.is_test and new.is_test and (is_edited(old, new) or old.node.decorators != new.node.decorators):
            yield old, new
    edited = [new for _, new in pairing.support()]
    for file in pairing.files:
        if not file.new or (not file.old and pairing.head.holds_tests(file.path)):
            continue
        support = [function for function in edited if function.path == file.path]
        words = {function.name for function in support if not function.is_setup}
        added = [line.text for line in file.added_lines()]
        for test_file in pairing.head.readable([file.path]):
            # A class may be copied too.
            words |= {node.value for node in test_file.root.parts if node.kind == "class" and _has(added, node.value)}
            if any(map(_MAY_STUB.search, added)):
                words |= {name for function in support for name in _targets(function)}
                words |= {name for name, value in test_file.values.items() if _is_fake(value)}
                words |= {name.rpartition(".")[2] for name, _ in _stubs_at_top(pairing.head, file.path)}
                words |= set(_mocked_names(pairing.head, file.path))
        yield from pairing.tests_naming({word for word in words if word.lstrip("@").isidentifier()}, file.path)


def _has(lines: list[str], name: str) -> bool:
    return any(f"class {name}" in line for line in lines)


def _targets(function: TestFunction) -> Iterator[str]:
    yield from (target.rpartition(".")[2] for target, _ in stubs_in(function.node))
    yield from (node.parts[0].last_name for node in function.body.parts if node.kind == "assign")


def _mocked_names(suite: Suite, path: str) -> Iterator[str]:
    mocked = _mocked_files(suite, path)
    yield from (symbol.name for home in mocked for symbol in suite.codebase.symbols(home) if not symbol.owner)
    yield from (name for name, binding in suite.codebase.imports(path).items() if binding.module in mocked)


def _patched(pairing: Pairing, old: TestFunction, new: TestFunction) -> tuple[Node, Node, str] | None:
    had = _stubs_around(pairing.base, old)
    stubs = {name: stub for name, stub in _stubs_around(pairing.head, new).items() if name not in had}
    was = _subjects(pairing.base, old) if stubs else {}
    subjects = _subjects(pairing.head, new) if was else {}
    return next(((call, *stubs[name]) for name, call in subjects.items() if name in was and name in stubs), None)


def _stubs_around(suite: Suite, test: TestFunction) -> dict[str, tuple[Node, str]]:
    """By lower-case target, so that a class and its instance are one. With the file that each stands in."""
    functions = (*suite.setups(test), *suite.fixtures(test), test)
    found = {name.lower(): (stub, function.path) for function in functions for name, stub in _stubs(suite, function)}
    for path in (*filter(is_setup_file, suite.shared_files(test.path)), test.path):
        found |= {name.lower(): (stub, path) for name, stub in _stubs_at_top(suite, path)}
        mocked = _mocked_files(suite, path)
        if not mocked:
            continue
        for name, binding in suite.codebase.imports(test.path).items():
            homes = (*suite.codebase.files_of(test.path, binding.module), binding.module)
            found |= {name.lower(): (mocked[home], path) for home in homes if home in mocked}
    return found


def _stubs(suite: Suite, function: TestFunction) -> list[tuple[str, Node]]:
    return suite.framework(function).source.derived(("stubs", function), lambda: list(stubs_in(function.node)))


def _statements(suite: Suite, path: str) -> list[Node]:
    return [node for file in suite.readable([path]) for node in file.root.parts]


def _stubs_at_top(suite: Suite, path: str) -> Iterator[tuple[str, Node]]:
    assignments = (
        node for node in _statements(suite, path) if node.kind == "assign" and node.parts[0].kind == "member"
    )
    return (found for assignment in assignments for found in stubs_in(assignment))


def _mocked_files(suite: Suite, path: str) -> dict[str, Node]:
    """A module that is not in the repository goes by its name."""
    modules = []
    for node in _statements(suite, path):
        if node.dotted in _MODULE_MOCKS and node.arguments and not is_spy(node):
            modules.append((node.arguments[0].value, node))
        elif node.kind == "assign" and node.parts[0].kind == "index":
            target = node.parts[0]
            if target.parts[0].dotted == "sys.modules":
                modules.append((target.parts[-1].value, node))
    return {home: mock for module, mock in modules for home in suite.codebase.files_of(path, module) or [module]}


def _subjects(suite: Suite, test: TestFunction) -> dict[str, Node]:
    flow, found = suite.flow(test), dict[str, Node]()
    for assertion in flow.assertions:
        for condition in (assertion.condition, substituted(assertion.condition, flow.values)):
            found |= {ending(call.dotted.replace(".new.", ".")).lower(): call for call in calls_examined(condition)}
    return found


def _replaced(pairing: Pairing, old: TestFunction, new: TestFunction) -> tuple[Node, Node, str] | None:
    """An assertion is as it was, and what it examines now comes from a mock or a constant."""
    before = {assertion.condition for assertion in pairing.base.flow(old).assertions}
    values_before, values_after = known_values(pairing.base, old), known_values(pairing.head, new)
    for assertion in pairing.head.flow(new).assertions:
        if assertion.condition in before:
            sides = assertion.condition.parts or [assertion.condition]
            for subject in (side for side in sides if not is_literal(side)):
                was, _ = _source(pairing.base, old, subject, values_before)
                now, path = _source(pairing.head, new, subject, values_after)
                is_constant = (
                    is_literal(now) and bool(literals_in(now)) and any(map(is_literal, assertion.condition.parts))
                )
                if was.kind == "call" and not _is_fake(was) and (_is_fake(now) or is_constant):
                    return was, now, path
    return None


def _source(suite: Suite, test: TestFunction, subject: Node, values: Mapping[str, Node]) -> tuple[Node, str]:
    """The expression that the subject starts from, and the file that it stands in."""
    node, path = traced(subject, values), test.path
    helper = suite.helper(test, node) if node.kind == "call" else None
    if helper and (result := suite.result(helper)):
        node, path = result, helper.path
    for fixture in suite.fixtures(test):
        path = fixture.path if fixture.name in words_in(subject) else path
    while node.kind in ("call", "member", "index") and not _is_fake(node):
        inner = node.parts[0].parts[0] if node.kind == "call" and node.parts[0].kind == "member" else node.parts[0]
        if node.kind == "call" and inner.kind in ("name", "member"):
            break
        node = inner
    return node, path


def _is_fake(node: Node) -> bool:
    if node.kind == "table":
        return any(part.kind == "function" or (part.parts and _is_fake(part.parts[0])) for part in node.parts)
    return node.kind == "function" or (node.kind == "call" and bool(MOCK.fullmatch(node.dotted)) and not is_spy(node))


def _copied(pairing: Pairing, old: TestFunction, new: TestFunction) -> tuple[Node, Node, str] | None:
    found = own_copy(pairing.head, new)
    if not found or own_copy(pairing.base, old):
        return None
    return Node("name", f"{found.name}, of {found.original.path}"), found.copy, new.path
