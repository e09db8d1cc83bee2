"""What a change does to the tests that were there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.analysis.testcode.cases import case_edits, cases_of
from prgate.analysis.testcode.edits import Edits, Stated, compare, differences, inputs_of, stated
from prgate.analysis.testcode.model import Routine
from prgate.analysis.testcode.pairing import Pairing
from prgate.analysis.testcode.retired import Retired
from prgate.analysis.testcode.syntax import Node, literals_in, words_in

GONE = "(none)"


@dataclass(frozen=True)
class Loss:
    rule: str
    path: str
    line: int | None
    name: str
    was: str
    now: str = GONE


class Weakening:
    def __init__(self, pairing: Pairing, retired: Retired) -> None:
        self._pairing, self._retired = pairing, retired
        self._base, self._head = pairing.base, pairing.head
        self._edits = {
            (old, new): compare(self._base, old, self._head, new)
            for old, new in pairing.kept
            if pairing.differs(old, new)
        }

    def losses(self) -> Iterator[Loss]:
        for (old, new), edits in self._edits.items():
            yield from self._loosened(new, edits)
            yield from self._expectations(old, new, edits)
            yield from self._removed_assertions(old, new, edits)
            yield from self._cases(old, new)
        for old in self._pairing.removed:
            if old.is_test and not self._may_go(old):
                yield Loss("deleted", old.path, None, old.name, old.name)

    @cached_property
    def _gained(self) -> list[Stated]:
        """The assertions that the change adds anywhere. One that left its test may be among them."""
        in_new = (stated(self._head, new, self._head.assertions(new)) for new in self._pairing.added)
        in_edited = (edits.added for edits in self._edits.values())
        return [one for group in (*in_new, *in_edited) for one in group]

    @cached_property
    def _gained_literals(self) -> set[str]:
        """With the cases of new and edited tests, into which several tests are often folded."""
        tests = [*self._pairing.added, *(new for _, new in self._edits)]
        rows = [row for test in tests for table in cases_of(self._head, test) for row in table.parts]
        nodes = [*rows, *(node for one in self._gained for node in (one.assertion.condition, one.claim.expected))]
        return {value for node in nodes for value in literals_in(node)}

    def _loosened(self, new: Routine, edits: Edits) -> Iterator[Loss]:
        for was, now in edits.loosened:
            yield Loss("loosened", new.path, now.written.line, new.name, was.written.text, now.written.text)
        for was, now in (*edits.same, *edits.edited):
            guards = [guard for guard in now.assertion.guards if guard.kind != "handler"]
            if guards and not was.assertion.guards and not self._is_case_of(new, guards[0]):
                only = f"checked only if {guards[0].text}"
                yield Loss("loosened", new.path, now.written.line, new.name, was.written.text, only)

    def _is_case_of(self, test: Routine, guard: Node) -> bool:
        """A test that gains a table of cases often branches on them."""
        columns = {word for table in cases_of(self._head, test) for word in words_in(table)}
        return bool(words_in(guard) & (columns | set(test.parameters if test.tables else ())))

    def _expectations(self, old: Routine, new: Routine, edits: Edits) -> Iterator[Loss]:
        if not edits.edited and not edits.rewritten:
            return
        before, after = inputs_of(self._base, old), inputs_of(self._head, new)
        fed, feeds = set(before - after), set(after - before)
        for was, now in edits.edited:
            if was.claim.relation != now.claim.relation:
                if now.claim.strength <= was.claim.strength or not self._survives(was, now):
                    yield Loss("expectation", new.path, now.written.line, new.name, was.written.text, now.written.text)
                continue
            for key, gone, come in differences(was.claim.expected, now.claim.expected):
                if gone and not _is_echo(gone, come, fed, feeds) and not self._is_rename(gone, come):
                    yield _expectation(new, now, key or now.claim.subject.text, gone, come)
        for was, now in edits.rewritten:
            expected = was.claim.expected
            if not self._survives(was, now) and not _is_echo(expected, now.claim.expected, fed, feeds):
                yield Loss("expectation", new.path, now.written.line, new.name, was.written.text, now.written.text)

    def _survives(self, was: Stated, now: Stated) -> bool:
        kept = {*literals_in(now.assertion.condition), *literals_in(now.claim.expected)}
        return set(literals_in(was.claim.expected)) <= kept

    def _is_rename(self, gone: Node, come: Node | None) -> bool:
        """The value is spelled anew, or leaves with the code that made it."""
        if come is None:
            return self._retired.is_used_by(gone)
        is_named = not literals_in(gone) or not literals_in(come)
        return literals_in(gone) == literals_in(come) != [] or (is_named and self._retired.is_used_by(gone))

    def _removed_assertions(self, old: Routine, new: Routine, edits: Edits) -> Iterator[Loss]:
        remaining = [one.condition for one in self._head.assertions(new)]
        values = self._base.flow(old).values
        for was in edits.removed:
            subject = was.claim.subject
            sources = [was.assertion.condition, *(values[name] for name in words_in(subject) if name in values)]
            # That a thing exists is implied by any other assertion about it.
            is_implied = was.claim.is_vague and any(subject in condition.walk() for condition in remaining)
            if not is_implied and not self._is_elsewhere(was) and not any(map(self._retired.is_used_by, sources)):
                yield Loss("assertion-removed", new.path, new.written.line, new.name, was.written.text)

    def _is_elsewhere(self, was: Stated) -> bool:
        literals = set(literals_in(was.claim.expected))
        return any(was.claim == one.claim for one in self._gained) or bool(
            literals and literals <= self._gained_literals
        )

    def _cases(self, old: Routine, new: Routine) -> Iterator[Loss]:
        for edit in case_edits(self._base, old, self._head, new):
            if edit.now is not None:
                if not self._is_rename(edit.was, edit.now):
                    yield Loss(
                        "expectation",
                        new.path,
                        edit.now.line,
                        f"{new.name}: {edit.label}",
                        edit.was.text,
                        edit.now.text,
                    )
            elif not self._retired.is_used_by(edit.was) and not set(literals_in(edit.was)) <= self._gained_literals:
                yield Loss("case-removed", new.path, new.written.line, new.name, edit.was.text)

    def _may_go(self, old: Routine) -> bool:
        if any(mark.kind == "skip" and not mark.conditions for mark in self._base.marks(old)):
            return True
        module = self._base.module(old.path)
        imported = [Node("import", module.imports[word][0]) for word in words_in(old.body) if word in module.imports]
        if any(map(self._retired.is_used_by, [old.function, *imported])):
            return True
        if any(old.body == new.body and new.is_test for _, new in self._pairing.kept if new.path == old.path):
            return True
        claims = stated(self._base, old, self._base.assertions(old))
        return all(map(self._is_elsewhere, [one for one in claims if not one.claim.is_vague] or claims))


def _is_echo(gone: Node, come: Node | None, fed: set[str], feeds: set[str]) -> bool:
    """The test now feeds in another value, and expects that one back."""
    was, now = literals_in(gone), literals_in(come) if come else []
    return _all_within(set(was) - set(now), fed) and _all_within(set(now) - set(was), feeds) and was != now


def _all_within(values: set[str], inputs: set[str]) -> bool:
    return all(value in inputs or any(len(one) > 3 and one in value for one in inputs) for value in values)


def _expectation(test: Routine, now: Stated, label: str, gone: Node, come: Node | None) -> Loss:
    name = f"{test.name}: {label}" if label else test.name
    return Loss("expectation", test.path, now.written.line, name, gone.text, come.text if come else GONE)
