"""The tables that drive a test: `parametrize`, `it.each`, and lists that the test loops over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from prgate.checks.static.weakened_tests.differences import differences
from prgate.code.tree import Node, likeness
from prgate.testing.claims import EXPECTED_NAME
from prgate.testing.model import TestFunction
from prgate.testing.suite import Suite

_TITLES = ("name", "id", "title", "desc", "description")
_ALIKE = 0.4
_MOST_COMPARISONS = 10_000


@dataclass(frozen=True)
class CaseEdit:
    label: str
    was: Node
    now: Node | None
    """None for a case that is gone; otherwise both are expected values."""


def cases_of(suite: Suite, test: TestFunction) -> list[Node]:
    tables = (_resolved(suite, test, table) for table in (*test.tables, *_checked_loops(suite, test)))
    return [_printed_table(table) if table.kind == "template" else table for table in tables if _is_table(table)]


def _resolved(suite: Suite, test: TestFunction, table: Node) -> Node:
    if table.is_call("items") and table.parts[0].kind == "member":
        table = table.parts[0].parts[0]
    return suite.values(test).get(table.value, table) if table.kind == "name" else table


def _checked_loops(suite: Suite, test: TestFunction) -> Iterator[Node]:
    """A loop that asserts nothing only prepares the test."""
    checks = {id(assertion.written) for assertion in suite.assertions(test)}
    for iterable, body in suite.flow(test).loops:
        if any(id(node) in checks for node in body.walk()):
            yield iterable


def _is_table(node: Node) -> bool:
    return node.kind in ("list", "table") or (node.kind == "template" and "|" in node.value)


def _printed_table(template: Node) -> Node:
    """Jest's table in a template literal, whose first line names the columns."""
    columns = re.findall(r"\w+", template.value.strip().partition("\n")[0]) or [""]
    starts = range(0, len(template.parts), len(columns))
    cells = ([*zip(columns, template.parts[start:], strict=False)] for start in starts)
    return Node(
        "list", parts=[Node("table", parts=[Node("keyword", key, [cell]) for key, cell in row]) for row in cells]
    )


def case_edits(base: Suite, old: TestFunction, head: Suite, new: TestFunction) -> Iterator[CaseEdit]:
    before = [row for table in cases_of(base, old) for row in table.parts]
    after = [row for table in cases_of(head, new) for row in table.parts]
    common = set(before) & set(after)
    gone, come = [row for row in before if row not in common], [row for row in after if row not in common]
    if len(gone) * len(come) > _MOST_COMPARISONS:
        # Too many to pair: only a table that got shorter has plainly lost cases.
        yield from (CaseEdit("", row, None) for row in gone[len(come) :])
        return
    features = {row: set(row.walk()) for row in (*gone, *come)}

    def closeness(was: Node, now: Node) -> float:
        return likeness(features[was], features[now]) + (_title(was) == _title(now))

    for was, now in sorted(product(gone, come), key=lambda pair: -closeness(*pair)):
        if was in gone and now in come and closeness(was, now) >= _ALIKE:
            gone.remove(was)
            come.remove(now)
            yield from _edited_expectations(was, now)
    if any(not _is_table(_resolved(head, new, table)) for table in new.tables if table not in old.tables):
        return  # The cases are now computed, and cannot be counted.
    # A test with one case is the same test without its table.
    if old.tables and not new.tables and (len(before) == 1 or _takes_cases_from_fixture(head, new)):
        return
    # A case that gave way to a new one is not lost.
    yield from (CaseEdit("", row, None) for row in gone[len(come) :])


def _takes_cases_from_fixture(suite: Suite, test: TestFunction) -> bool:
    return any(decorator.keyword("params") for fixture in suite.fixtures(test) for decorator in fixture.node.decorators)


def is_inlined(row: Node, old: TestFunction, new: TestFunction) -> bool:
    """The test has no table any more, and this is the case that it now spells out."""
    gained = set(new.body.walk()) - set(old.body.walk()) if old.tables and not new.tables else set()
    return bool(gained) and all(cell in gained for cell in _cells(row))


def _cells(row: Node) -> tuple[Node, ...]:
    if row.is_call("param"):
        return row.arguments
    return row.parts if row.kind in ("list", "table", "keyword") else (row,)


def _title(row: Node) -> Node:
    if row.kind == "keyword":
        return Node("string", row.value)
    named = (found for name in _TITLES if (found := row.keyword(name)))
    return next(named, next(iter(_cells(row)), row))


def _edited_expectations(was: Node, now: Node) -> Iterator[CaseEdit]:
    label = _title(now).text
    if was.kind == now.kind == "keyword" and was.parts[0].kind == "table":
        was, now = was.parts[0], now.parts[0]
    if was.kind == now.kind == "table":
        keys = [cell.value for cell in was.parts if EXPECTED_NAME.search(cell.value) or cell.value in ("out", "output")]
        pairs = [(was.keyword(key), now.keyword(key)) for key in keys]
    else:
        # With no names to go by, the same input with other values after it has a new expectation.
        is_same_input = _title(was) == _title(now) and len(_cells(was)) == len(_cells(now))
        pairs = [(_cells(was)[-1], _cells(now)[-1])] if is_same_input and _cells(was) else []
    for old, new in pairs:
        if not (old and new):
            continue
        for _, gone, come in differences(old, new):
            if gone and come and not (_is_repeated(gone, was) and _is_repeated(come, now)):
                yield CaseEdit(label, gone, come)


def _is_repeated(value: Node, row: Node) -> bool:
    """The case feeds this text in, and expects it back."""
    return value.kind == "string" and sum(node == value for node in row.walk()) > 1
