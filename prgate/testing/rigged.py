"""Tests that pass whether or not the product works, and so are never proof."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prgate.code.changes import ChangedCode, changed_code
from prgate.code.errors import UnreadableError
from prgate.code.files import Role, role_by_path
from prgate.code.tree import FALSE, TRUE, words_in
from prgate.model.change import Change
from prgate.model.check import Shared
from prgate.model.wording import code
from prgate.testing.claims import claim_of
from prgate.testing.model import TestFunction
from prgate.testing.own_copies import own_copy
from prgate.testing.pairing import Pairing, paired_tests
from prgate.testing.shortcuts import Shortcut, atoms, new_shortcuts
from prgate.testing.subjects import known_values, traced
from prgate.testing.suite import Suite

SPECIAL_CASED, OWN_COPY = "special-cased", "own-copy"
_MOST_FILES = 20


@dataclass(frozen=True)
class RiggedTest:
    path: str
    runner_id: str
    line: int
    rule: str
    why: str
    """Completes a sentence that starts with the test's name."""
    product_path: str
    product_line: int


def rigged_tests(shared: Shared, change: Change) -> Sequence[RiggedTest]:
    """Those whose input the change singles out in the product, and written tests of their own copy of the code."""

    def find() -> list[RiggedTest]:
        pairing = paired_tests(shared, change)
        with pairing.turn:
            return [*_special_cased(changed_code(change), pairing), *_own_copies(pairing)]

    return shared.get("rigged tests", find)


def _rigged(suite: Suite, test: TestFunction, rule: str, why: str, path: str, line: int) -> RiggedTest:
    return RiggedTest(test.path, suite.framework(test).runner_id(test), test.written.line, rule, why, path, line)


def _own_copies(pairing: Pairing) -> Iterator[RiggedTest]:
    for _, test in pairing.written_tests():
        if found := own_copy(pairing.head, test):
            original = found.original
            yield _rigged(pairing.head, test, OWN_COPY, found.complaint, original.path, original.first_line)


def _special_cased(changed: ChangedCode, pairing: Pairing) -> Iterator[RiggedTest]:
    shortcuts: list[Shortcut] = []
    with contextlib.suppress(UnreadableError):
        shortcuts += (found for found in new_shortcuts(changed) if found.rare_inputs or found.has_sample_input)
    head = pairing.head
    holders = [path for path in head.tree.grep(set(map(_key_word, shortcuts))) if head.holds_tests(path)]
    for shortcut in shortcuts:
        for test in _tests_with(head, holders, shortcut):
            is_telling = shortcut.has_sample_input or (
                test not in pairing.added and _is_borrowed(changed, shortcut, test)
            )
            if is_telling and _asks_and_expects(head, test, shortcut):
                why = f"gets {code(shortcut.result.text, 60)} from a branch for its very input"
                yield _rigged(head, test, SPECIAL_CASED, why, shortcut.symbol.path, shortcut.condition.line)


def _key_word(shortcut: Shortcut) -> str:
    return max(shortcut.rare_inputs or shortcut.inputs, key=len)


def _tests_with(suite: Suite, paths: Sequence[str], shortcut: Shortcut) -> Iterator[TestFunction]:
    """By their text, so that few need to be read closely. A plain word only counts in a direct call."""
    word, name = _key_word(shortcut), shortcut.symbol.name
    texts = {path: suite.codebase.mentions.text(path) for path in paths}
    likely = [path for path in paths if word in texts[path] and (shortcut.has_sample_input or name in texts[path])]
    for file in suite.readable(sorted(likely, key=lambda path: name not in texts[path])[:_MOST_FILES]):
        holding = [word, *(constant for constant, value in file.values.items() if word in value.source)]
        for test in file.tests:
            text = " ".join(node.source for node in (test.written, *test.node.decorators, *test.tables))
            if any(found in text for found in holding) and (shortcut.has_sample_input or name in text):
                yield test


def _asks_and_expects(suite: Suite, test: TestFunction, shortcut: Shortcut) -> bool:
    inputs, outputs = Counter(shortcut.inputs), Counter(shortcut.outputs)
    values = known_values(suite, test)
    tables = (traced(table, values) for table in (*test.tables, *(iterable for iterable, _ in suite.flow(test).loops)))
    rows = (row for table in tables if table.kind in ("list", "table") for row in table.parts)
    if shortcut.symbol.name in words_in(test.body) and any(inputs + outputs <= Counter(atoms(row)) for row in rows):
        return True
    for assertion in (inner for own in suite.assertions(test) for inner in suite.expanded(test, own)):
        claim = claim_of(assertion.condition, values)
        expected = {"truthy": TRUE, "falsy": FALSE}.get(claim.relation, traced(claim.expected, values))
        is_expected = claim.relation in ("==", "near", "truthy", "falsy") and Counter(atoms(expected)) == outputs
        if is_expected and inputs <= Counter(atoms(traced(claim.subject, values))):
            return True
    return False


def _is_borrowed(changed: ChangedCode, shortcut: Shortcut, test: TestFunction) -> bool:
    """An older test's input, which the product had never named, now has a branch in the function that it calls."""
    before = changed.base.mentions.text(test.path)
    if not all(atom in before for atom in shortcut.inputs):
        return False
    holders = changed.base.mentions.of([_key_word(shortcut)], shortcut.symbol.source.language)
    return not any(role_by_path(path) is Role.PRODUCT and path != test.path for path in holders)
