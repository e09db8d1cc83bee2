"""What a change does to the assertions, cases and tests that were there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from prgate.checks.static.weakened_tests.cases import case_edits, cases_of, is_inlined
from prgate.checks.static.weakened_tests.edits import Edits, Stated, compare, shown, stated
from prgate.checks.static.weakened_tests.exits import Exits
from prgate.checks.static.weakened_tests.expectations import Expectations
from prgate.checks.static.weakened_tests.gains import Gains
from prgate.checks.static.weakened_tests.retired import Retired
from prgate.code.tree import Node, literals_in, words_in
from prgate.testing.conditions import negated
from prgate.testing.model import Loss, Routine
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite, is_setup

_DISCARDED = Node("name", "_")
# Each pair is read as one condition, so that a switch of framework is quiet, but the second accepts more.
_LAXER_MATCHERS = (("toBe", "toBeTruthy"), ("toBe", "toBeFalsy"), ("toStrictEqual", "toEqual"))
_COERCING_MATCHERS = (("strictEqual", "equal"), ("deepStrictEqual", "deepEqual"), ("strictEqual", "deepEqual"))
_PICTURES = re.compile(r"\s*(?:[^\w\x00-\x7f]\s*)+")
_STRICT_ASSERT = re.compile(r"""assert/strict|\bstrict(?: as |: ?)assert\b|assert["']?\)?\.strict\b""")


class Weakening:
    def __init__(self, pairing: Pairing, retired: Retired) -> None:
        self._pairing, self._retired = pairing, retired
        self._base, self._head = pairing.base, pairing.head
        edited = (pair for pair in pairing.kept if pairing.differs(*pair) and not is_setup(pair[0]))
        self._edits = {(old, new): compare(self._base, old, self._head, new) for old, new in edited}

    def losses(self) -> Iterator[Loss]:
        for (old, new), edits in self._edits.items():
            # A test that no longer runs is reported as that, and what is left of its assertions is beside the point.
            if _never_runs(self._head, new):
                continue
            expectations = Expectations(self._pairing, self._retired, old, new)
            yield from self._loosened(old, new, edits)
            yield from (row for pair in edits.edited for row in expectations.of_same_subject(*pair))
            yield from (row for pair in edits.rewritten for row in expectations.of_another_subject(*pair))
            yield from self._removed(old, new, edits, expectations)
            yield from self._cases(old, new, expectations)
        yield from self._deleted()

    def _deleted(self) -> Iterator[Loss]:
        by_file = defaultdict(list)
        for old in self._pairing.removed:
            if old.is_test and old.path not in self._pairing.shelved:
                by_file[old.path].append(old)
        for path, tests in by_file.items():
            rest = [old for old in tests if not self._has_lost_its_feature(old)]
            # When a whole file goes, mostly with its feature, the other tests in it are that feature's too.
            if self._head.tree.entry(path) or len(rest) > len(tests) / 2:
                yield from (Loss("deleted", path, None, old.name, old.name) for old in rest if not self._may_go(old))

    @cached_property
    def _gains(self) -> Gains:
        head, added = self._head, self._pairing.added
        in_new = (one for new in added for one in stated(head, new, head.assertions(new)))
        in_edited = (one for edits in self._edits.values() for one in edits.gained)
        rows = [row for new in added for table in cases_of(head, new) for row in table.parts]
        # Cases also move into the parameters of a fixture.
        rows += (given for new in added for one in new.function.parts[2].parts if (given := one.keyword("params")))
        for old, new in self._edits:
            before = {row for table in cases_of(self._base, old) for row in table.parts}
            rows += (row for table in cases_of(head, new) for row in table.parts if row not in before)
        return Gains([*in_new, *in_edited], rows)

    def _loosened(self, old: Routine, new: Routine, edits: Edits) -> Iterator[Loss]:
        for was, now in edits.loosened:
            # Text that left the code along with the expectation is an edit of both.
            is_edit = was.claim.relation == now.claim.relation == "contains" and self._is_reworded(was, now)
            rule = "expectation" if is_edit else "loosened"
            before, after = shown(was, now)
            yield Loss(rule, new.path, now.written.line, new.name, before.text, after.text, is_edit)
        for was, now in edits.same:
            if self._is_laxer(new, was.written, now.written):
                yield Loss("loosened", new.path, now.written.line, new.name, was.written.text, now.written.text)
        exits = Exits(self._base, old, self._head, new)
        for was, now in (*edits.same, *edits.edited):
            guards = [guard for guard in now.assertion.guards if guard.kind not in ("handler", "case")]
            is_anew = guards and not was.assertion.guards and not now.assertion.is_nested
            if is_anew and not self._is_case_of(new, guards[0]) and not _has_other_branch(now, guards[0], edits):
                only = f"checked only if {guards[0].text}"
                yield Loss("loosened", new.path, now.written.line, new.name, was.written.text, only)
            elif not is_anew and (leave := exits.new_way_past(was.written, now.written)):
                cut = f"cut short by a new {leave.text}"
                yield Loss("loosened", new.path, leave.line, new.name, was.written.text, cut)

    def _is_laxer(self, test: Routine, was: Node, now: Node) -> bool:
        names = (was.last_name, now.last_name)
        if names in _COERCING_MATCHERS and "assert" in now.dotted.split("."):
            return not _STRICT_ASSERT.search(self._head.module(test.path).root.source)
        return names in _LAXER_MATCHERS

    def _is_reworded(self, was: Stated, now: Stated) -> bool:
        dropped = was.claim.expected.value.split(now.claim.expected.value or "\0")
        if len(dropped) > 1 and now.claim.expected.kind == "string" and _PICTURES.fullmatch("".join(dropped)):
            return True
        return any(part.strip() in self._retired.removed for part in dropped if part.strip())

    def _is_case_of(self, test: Routine, guard: Node) -> bool:
        """A test that gains a table of cases, or a helper that gains a parameter, often branches on it."""
        columns = {word for table in cases_of(self._head, test) for word in words_in(table)}
        return bool(words_in(guard) & (columns | set(test.parameters if test.tables or not test.is_test else ())))

    def _removed(self, old: Routine, new: Routine, edits: Edits, expectations: Expectations) -> Iterator[Loss]:
        lost = [was for was in edits.removed if not self._is_excused(old, new, was)]
        come = [one for one in edits.added if not one.claim.is_vague and self._head.is_certain(new, one.assertion)]
        if lost and sum(one.claim.strength for one in come) >= sum(one.claim.strength for one in lost):
            # As much is demanded as before, of something else.
            for was in (one for one in lost if not one.claim.is_vague):
                now = max(come, key=lambda one: (one.likeness(was), one.claim.strength))
                if literals_in(was.claim.expected) or was.claim.relation != now.claim.relation:
                    yield expectations.row(now.written, "", *shown(was, now))
        else:
            yield from (
                Loss("assertion-removed", new.path, new.written.line, new.name, was.written.text) for was in lost
            )

    def _is_excused(self, old: Routine, new: Routine, was: Stated) -> bool:
        subject, flow = was.claim.subject, self._base.flow(old)
        if was.written.kind == "raise" and not was.written.parts:
            # It passed on an error, which now nothing catches.
            return not any(node.kind == "handler" for node in new.body.walk())
        if was.claim.is_vague:
            # That a thing exists is implied by any other assertion about it; an error needs no check once it is gone.
            is_implied = was.claim.is_vague and any(
                subject in one.condition.walk() for one in self._head.assertions(new)
            )
            is_gone = subject.kind == "name" and _mentions(new, subject) < _mentions(old, subject) - 1
            owner = next((one for one in subject.walk() if one.kind == "name"), subject)
            is_gone |= was.claim.relation == "!=" and owner.value in flow.variables and not _mentions(new, owner)
            if is_implied or (is_gone and _mentions(new, _DISCARDED) <= _mentions(old, _DISCARDED)):
                return True
        if self._gains.has_assertion(was) or self._is_waited_for(new, was):
            return True
        sources = [was.assertion.condition, *(flow.values[name] for name in words_in(subject) if name in flow.values)]
        return any(self._retired.is_used_by(source, flow.variables) for source in sources)

    def _is_waited_for(self, test: Routine, was: Stated) -> bool:
        """As in `wait_until(lambda: len(sent) == 1)`, where the helper fails when time runs out."""
        given = (part for one in self._head.assertions(test) for part in one.written.arguments)
        return any(one.kind == "function" and one.parts[1].parts == (was.assertion.condition,) for one in given)

    def _cases(self, old: Routine, new: Routine, expectations: Expectations) -> Iterator[Loss]:
        for edit in case_edits(self._base, old, self._head, new):
            if edit.now is not None:
                if expectations.is_another_value(edit.was, edit.now):
                    yield expectations.row(edit.now, edit.label, edit.was, edit.now)
            elif not (
                self._retired.is_used_by(edit.was) or self._gains.has_case(edit.was) or is_inlined(edit.was, old, new)
            ):
                yield Loss("case-removed", new.path, new.written.line, new.name, edit.was.text)

    def _has_lost_its_feature(self, old: Routine) -> bool:
        imports = self._base.module(old.path).imports
        imported = [Node("import", imports[word][0]) for word in words_in(old.body) if word in imports]
        local = {*self._base.flow(old).variables, *old.parameters}
        return any(self._retired.is_used_by(node, local) for node in (old.body, *old.tables, *imported))

    def _may_go(self, old: Routine) -> bool:
        """It was not running, or what it asserted is asserted elsewhere."""
        if _never_runs(self._base, old):
            return True
        if any(new.is_test and old.body == new.body for _, new in self._pairing.kept if new.path == old.path):
            return True
        claims = stated(self._base, old, self._base.assertions(old))
        return all(map(self._gains.has_assertion, [one for one in claims if not one.claim.is_vague] or claims))


def _never_runs(suite: Suite, routine: Routine) -> bool:
    return any(mark.kind == "skip" and not mark.conditions for mark in suite.marks(routine))


def _has_other_branch(now: Stated, guard: Node, edits: Edits) -> bool:
    """As much is demanded of the same thing when the condition does not hold."""
    others = (one.claim for one in edits.gained if negated(guard) in one.assertion.guards)
    return any((one.subject, one.relation) == (now.claim.subject, now.claim.relation) for one in others)


def _mentions(routine: Routine, name: Node) -> int:
    return sum(node == name for node in routine.body.walk())
