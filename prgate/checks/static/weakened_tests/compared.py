"""The tests and helpers whose assertions a change can have altered, directly or through what they depend on."""

from collections.abc import Iterator
from dataclasses import replace

from prgate.code.tree import FALSE, TRUE, words_in
from prgate.testing.claims import EXPECTED_NAME
from prgate.testing.conditions import COMPARISONS
from prgate.testing.model import TestFunction
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite, is_builder

_VERDICTS = (*COMPARISONS, "and", "not")
_COMPARING_CALLS = ("all", "isclose", "every", "DeepEqual", "Equal", "equals", "Equals", "isEqual", "SequenceEqual")

Pair = tuple[TestFunction, TestFunction]


def compared_pairs(pairing: Pairing) -> list[Pair]:
    edited = [(old, new) for old, new in pairing.kept if pairing.differs(old, new)]
    predicates = {old: new for old, new in edited if _returns_verdict(pairing.base, old) and _is_asserted(pairing, new)}
    pairs = [(old, new) for old, new in edited if not is_builder(old) and old not in predicates]
    pairs += ((replace(old, is_predicate=True), replace(new, is_predicate=True)) for old, new in predicates.items())
    return list(dict.fromkeys((*pairs, *_with_edited_values(pairing))))


def _returns_verdict(suite: Suite, helper: TestFunction) -> bool:
    if helper.is_test or helper.is_setup or helper.is_fixture:
        return False
    results = [node.parts[0] for node in helper.body.walk() if node.kind == "return" and node.parts]
    if suite.framework(helper).RETURNS_LAST_VALUE:
        results += helper.body.parts[-1:]
    return any(result.is_op(*_VERDICTS) or result.is_call(*_COMPARING_CALLS) or result == FALSE for result in results)


def _is_asserted(pairing: Pairing, helper: TestFunction) -> bool:
    """Some test passes or fails by what it returns."""
    for _, test in pairing.tests_naming([helper.name], helper.path):
        for assertion in pairing.head.flow(test).assertions:
            condition = assertion.condition
            terms = condition.parts if condition.is_op("==") and TRUE in condition.parts else [condition]
            if any(term.is_call(helper.name) for term in terms):
                return True
    return False


def _with_edited_values(pairing: Pairing) -> Iterator[Pair]:
    """Tests whose expected value comes from a fixture, a set-up function or another file."""
    names: dict[str, set[str]] = {}
    for old, new in pairing.support():
        if old and (new.is_fixture or new.is_setup):
            names.setdefault(new.path, set()).update({new.name} if new.is_fixture else words_in(new.body))
    for file in pairing.files:
        for before in pairing.base.readable(file.paths[:1]):
            for after in pairing.head.readable([file.path]):
                edited = (name for name, value in after.values.items() if before.values.get(name, value) != value)
                names.setdefault(file.path, set()).update(edited)
    for path, words in names.items():
        yield from pairing.tests_naming(list(filter(EXPECTED_NAME.search, words)), path)
