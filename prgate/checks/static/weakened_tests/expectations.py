"""The expected values of one test that a change edits, less those that are only spelled anew."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from prgate.checks.static.weakened_tests.cases import cases_of
from prgate.checks.static.weakened_tests.demands import Demand, shown
from prgate.checks.static.weakened_tests.differences import differences
from prgate.checks.static.weakened_tests.edits import inputs_of
from prgate.checks.static.weakened_tests.loss import Follows, Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.tree import FALSE, NOTHING, NULL, TRUE, Node, literals_in, substituted, words_in
from prgate.testing.conditions import operands
from prgate.testing.model import TestFunction
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite

_SHORTEST_ECHO = 4
_INVENTORY = 10
_MESSAGES = ("message", "Message", "getMessage", "Error")


class Expectations:
    def __init__(self, pairing: Pairing, product: ProductChange, old: TestFunction, new: TestFunction) -> None:
        self._pairing, self._product, self._old, self._new = pairing, product, old, new

    def of_same_subject(self, was: Demand, now: Demand) -> Iterator[Loss]:
        if was.claim.relation != now.claim.relation:
            keeps_its_values = literals_in(was.claim.expected) and self._survives(was, now)
            if not (keeps_its_values and now.claim.strength > was.claim.strength):
                yield self.in_full(was, now)
            return
        is_respelled = literals_in(was.claim.expected) == literals_in(now.claim.expected) != []
        for key, gone, come in differences(was.claim.expected, now.claim.expected):
            if is_respelled and not (gone and come and gone.kind == come.kind and gone.parts == come.parts):
                continue
            if gone and self._is_news(gone, come):
                row = self.row(now.written, key or _label(now.claim.subject), gone, come)
                yield replace(row, follows=row.follows or self._followed(was, now, gone, come))

    def _followed(self, was: Demand, now: Demand, gone: Node, come: Node | None) -> Follows | None:
        if self._is_growth(was, now):
            return Follows.CONTENT
        if come and (self._follows_signature(now, gone, come) or self._follows_message(now, gone, come)):
            return Follows.INTERFACE
        return None

    def _follows_message(self, now: Demand, gone: Node, come: Node) -> bool:
        is_message = now.expects_error or now.claim.subject.last_name in _MESSAGES
        are_texts = gone.kind == come.kind == "string"
        return is_message and are_texts and self._product.rewrites_message(gone.value, come.value)

    def _follows_signature(self, now: Demand, gone: Node, come: Node) -> bool:
        """An expected call, or an expected object, gains or loses an argument as its function or class does."""
        subject = now.claim.subject
        callee = subject.arguments[0] if subject.is_call("arguments") and gone.kind == "list" else come
        if gone.kind != come.kind or gone.dotted != come.dotted or not gone.parts:
            return False
        shorter, longer = sorted((gone.parts, come.parts), key=len)
        rest = iter(longer)
        is_kept = all(part in rest for part in shorter)
        return is_kept and self._product.has_new_signature(callee.last_name.removeprefix("mock_"))

    def _is_growth(self, was: Demand, now: Demand) -> bool:
        """A long list is now longer, or the test also names what a short one gains."""
        subject, sizes = now.claim.subject, (was.claim.expected.value, now.claim.expected.value)
        is_length = subject.is_call("len") and subject.arguments and now.claim.relation == "=="
        if not (is_length and all(map(str.isdecimal, sizes))):
            return False
        before, after = map(float, sizes)
        named = [
            _count_named(suite, test, subject.arguments[0])
            for suite, test in ((self._pairing.base, self._old), (self._pairing.head, self._new))
        ]
        return before < after and (after - before <= max(before / _INVENTORY, named[1] - named[0]))

    def of_another_subject(self, was: Demand, now: Demand) -> Iterator[Loss]:
        is_reversed = {was.claim.relation, now.claim.relation} == {"truthy", "falsy"}
        if is_reversed or (not self._survives(was, now) and self._is_news(was.claim.expected, now.claim.expected)):
            yield self.in_full(was, now)

    def row(self, place: Node, label: str, was: Node, now: Node | None) -> Loss:
        name = f"{self._new.name}: {label}" if label else self._new.name
        line = place.line or self._new.written.line
        if now is None:
            return Loss("expectation", self._new.path, line, name, was.text)
        row = Loss("expectation", self._new.path, line, name, was.text, now.text)
        are_texts = was.kind == now.kind == "string"
        if are_texts and self._product.rewords(was.value, now.value):
            row = replace(row, follows=Follows.CONTENT)
        elif self._product.follows_rename(was.text, now.text):
            row = replace(row, follows=Follows.INTERFACE)
        if are_texts and "\n" in was.value:
            # Without its quotes, which would be the first place where the two differ.
            return replace(row, was_in_full=" ".join(was.value.split()), now_in_full=" ".join(now.value.split()))
        return row

    def in_full(self, was: Demand, now: Demand) -> Loss:
        """For two assertions that are not alike enough to show a part alone."""
        row = self.row(now.written, "", *shown(was, now))
        if self._is_read_anew(was, now):
            row = replace(row, follows=Follows.INTERFACE)
        return replace(row, was_in_full=was.surroundings, now_in_full=now.surroundings)

    def _is_read_anew(self, was: Demand, now: Demand) -> bool:
        """It asks through something that the change adds, and expects nothing that it did not."""
        if was.claim.subject == now.claim.subject or was.expects_error != now.expects_error:
            return False
        is_empty = was.claim.relation == "falsy" and now.claim.expected == NULL
        is_part = was.claim.relation == "==" and now.claim.relation in ("==", "truthy", "falsy")
        expected = {"truthy": TRUE, "falsy": FALSE}.get(now.claim.relation, now.claim.expected)
        is_kept = is_empty or (is_part and expected in was.claim.expected.walk())
        return is_kept and not self._product.new_names.isdisjoint(words_in(now.claim.subject))

    def is_another_value(self, gone: Node, come: Node) -> bool:
        if not set(self._new.parameters).isdisjoint(words_in(come) - set(self._old.parameters)):
            return False
        if self._fills_in(gone, come):
            return False
        was, now = self._literals(gone, come)
        if was and not literals_in(come) and set(was) <= {*now, *self._listed}:
            return False
        if was == now:
            # With no literal to go by, only a constant's name tells of another value.
            is_local = not words_in(gone).isdisjoint(self._pairing.base.flow(self._old).variables)
            is_constant = gone.last_name[:1].isupper() and gone.last_name != come.last_name and not is_local
            is_function = self._is_called(gone) and self._new.path.endswith((".go", ".cs"))
            return not was and is_constant and not is_function and not self._product.has_removed(gone)
        return bool(was and now) or not self._product.has_removed(gone)

    def _fills_in(self, gone: Node, come: Node) -> bool:
        """The same text, with a part of it now taken from a constant or a fixture."""
        if come.kind == "template":
            pieces, names = come.value.split("{}"), list(come.parts)
        else:
            terms = list(operands(come, "+"))
            pieces = [term.value if term.kind == "string" else "" for term in terms]
            names = [term for term in terms if term.kind != "string"]
        if gone.kind != "string" or not names or not any(pieces) or not all(map(self._is_given, names)):
            return False
        has_same_ends = gone.value.startswith(pieces[0]) and gone.value.endswith(pieces[-1])
        return has_same_ends and all(piece in gone.value for piece in pieces)

    def _is_given(self, node: Node) -> bool:
        """Not something that the test works out, which could be the very result that it checks."""
        is_outer_name = node.kind == "name" and node.value not in self._pairing.head.flow(self._new).variables
        return is_outer_name or node.last_name.isupper()

    def _is_called(self, name: Node) -> bool:
        """In Go and C#, a capital letter marks no constant or class."""
        return any(node.kind == "call" and node.parts[0] is name and not node.is_new for node in self._old.body.walk())

    def _is_news(self, gone: Node, come: Node | None) -> bool:
        is_another = self.is_another_value(gone, come) if come else not self._product.has_removed(gone)
        return is_another and not self._is_echo(*self._literals(gone, come or NOTHING))

    def _literals(self, gone: Node, come: Node) -> tuple[list[str], list[str]]:
        before, after = self._pairing.base.values(self._old), self._pairing.head.values(self._new)
        return literals_in(substituted(gone, before)), literals_in(substituted(come, after))

    def _survives(self, was: Demand, now: Demand) -> bool:
        kept = {*literals_in(now.assertion.condition), *literals_in(now.claim.expected)}
        if was.claim.relation == "contains" and now.claim.relation == "==":
            return all(any(value in text for text in kept) for value in literals_in(was.claim.expected))
        return set(literals_in(was.claim.expected)) <= kept

    @cached_property
    def _inputs(self) -> tuple[set[str], set[str]]:
        """Those that it was fed and is not, and the reverse."""
        before, after = inputs_of(self._pairing.base, self._old), inputs_of(self._pairing.head, self._new)
        return set(before - after), set(after - before)

    @cached_property
    def _listed(self) -> set[str]:
        """The values in its table of cases."""
        return {value for table in cases_of(self._pairing.head, self._new) for value in literals_in(table)}

    def _is_echo(self, was: list[str], now: list[str]) -> bool:
        """The test now feeds in another value, and expects that one back."""
        gone, come = set(was) - set(now), set(now) - set(was)
        return bool(gone or come) and _all_within(gone, self._inputs[0]) and _all_within(come, self._inputs[1])


def _count_named(suite: Suite, test: TestFunction, collection: Node) -> int:
    """How many items it asserts to be in the collection, or in a list made from that."""
    conditions = (assertion.condition for assertion in suite.assertions(test) if assertion.condition.is_op("in"))
    wholes = (condition.parts[1] for condition in conditions)
    return sum(
        whole == collection or collection in substituted(whole, suite.flow(test).values).walk() for whole in wholes
    )


def _all_within(values: set[str], inputs: set[str]) -> bool:
    long = [text for text in inputs if len(text) >= _SHORTEST_ECHO]
    return all(value in inputs or any(text in value for text in long) for value in values)


def _label(subject: Node) -> str:
    """For a subject that policies/assertions.yml made up, such as `message(a)`, its name alone."""
    return subject.dotted if subject.kind == "call" and not subject.origin and subject.dotted != "len" else subject.text
