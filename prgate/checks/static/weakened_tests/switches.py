"""Tests that a change switches off without deleting them: by a mark, or by a name that is not collected."""

from collections import Counter
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.cases import cases_of
from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.skip_conditions import is_for_environment
from prgate.code.tree import words_in
from prgate.testing.frameworks.python import decorator_mark
from prgate.testing.model import Mark, TestFunction
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite


def switched_off(pairing: Pairing) -> Iterator[Loss]:
    set_up_anew = {new.path for _, new in pairing.support() if new.is_setup and pairing.head.flow(new).marks}
    for old, new in pairing.kept:
        if old.is_test and not new.is_test and not _is_called(pairing, new):
            yield _uncollected(old, new)
        elif new.is_test and new.why_not_run and not old.why_not_run:
            yield Loss("uncollected", new.path, new.written.line, new.name, "runs", new.why_not_run)
        elif new.is_test and (pairing.differs(old, new) or old.marks != new.marks or new.path in set_up_anew):
            yield from _new_marks(pairing, old, new)
            yield from _expected_to_fail(pairing, old, new)
    for new in pairing.added:
        if new.is_test:
            yield from _new_marks(pairing, None, new)
    for old in pairing.removed:
        if old.is_test and old.path in pairing.shelved:
            yield Loss("uncollected", old.path, None, old.name, "runs", pairing.shelved[old.path])
    yield from _shadowed(pairing)


def _uncollected(old: TestFunction, new: TestFunction) -> Loss:
    if old.path != new.path:
        return Loss("uncollected", old.path, None, old.name, "runs", new.path)
    now = f"{'.'.join((*new.scope, new.name))} is not collected"
    return Loss("uncollected", old.path, new.written.line, old.name, "runs", now)


def _is_called(pairing: Pairing, helper: TestFunction) -> bool:
    module = pairing.head.file(helper.path)
    others = (function for function in (*module.functions, *pairing.added) if function is not helper)
    return any(helper.name in words_in(other.node) for other in others)


def _new_marks(pairing: Pairing, old: TestFunction | None, new: TestFunction) -> Iterator[Loss]:
    before = Counter(_kind(mark) for mark in _marks(pairing.base, old)) if old else Counter()
    for mark in _marks(pairing.head, new):
        before[_kind(mark)] -= 1
        if before[_kind(mark)] >= 0:
            continue
        line = mark.written.line or new.written.line
        if mark.kind == "only":
            yield Loss("only", new.path, line, new.name, "runs with the others", mark.written.text)
        elif mark.kind == "rerun":
            if old:
                yield Loss("rerun", new.path, line, new.name, "must pass at once", mark.written.text)
        elif old and not is_for_environment(pairing.head, new, mark):
            yield Loss("skipped", new.path, line, new.name, "runs", mark.written.text)
        elif not mark.conditions and new.body.parts:
            yield Loss("born-skipped", new.path, line, new.name, "(new)", mark.written.text)


def _expected_to_fail(pairing: Pairing, old: TestFunction, new: TestFunction) -> Iterator[Loss]:
    """`#[should_panic]`, or JUnit's `expected`, turns the failure of an unchanged test into a pass."""
    if new.declared and not old.declared and old.body == new.body and pairing.base.assertions(old):
        annotation = new.declared[0].written
        yield Loss("skipped", new.path, annotation.line, new.name, "runs", annotation.text)


def _kind(mark: Mark) -> tuple[str, bool]:
    """A skip that becomes an expected failure, or gets another reason, switches off nothing more."""
    return mark.kind.replace("xfail", "skip"), bool(mark.conditions)


def _marks(suite: Suite, test: TestFunction) -> list[Mark]:
    rows = (row for table in cases_of(suite, test) for row in table.parts if row.is_call("param"))
    given = [marks for row in rows if (marks := row.keyword("marks"))]
    lists = (marks.parts if marks.kind == "list" else [marks] for marks in given)
    on_cases = (decorator_mark(decorator) for decorators in lists for decorator in decorators)
    return [*suite.marks(test), *filter(None, on_cases)]


def _shadowed(pairing: Pairing) -> Iterator[Loss]:
    """In Python, a second function of the same name replaces the first."""
    for new in pairing.added:
        if new.is_test and new.path.endswith(".py"):
            module = pairing.head.file(new.path)
            twins = [
                function for function in module.named[new.name] if function.is_test and function.scope == new.scope
            ]
            lines = [module.framework.source.lines[twin.written.line - 1] for twin in twins]
            columns = {len(line) - len(line.lstrip()) for line in lines}
            if twins[1:] and len({function.body for function in twins}) > 1 and columns <= {0, 4 * len(new.scope)}:
                now = f"replaced by the test of the same name on line {twins[-1].written.line}"
                yield Loss("uncollected", new.path, twins[0].written.line, new.name, "runs", now)
