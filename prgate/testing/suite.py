"""What the tests of one commit assert, with calls followed into helpers, fixtures and set-up."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from prgate.code.codebase import Codebase
from prgate.code.tree import Node, substituted, words_in
from prgate.testing.claims import EXPECTED_NAME
from prgate.testing.flow import AssertionFlow, follow
from prgate.testing.index import TestIndex
from prgate.testing.model import Assertion, Framework, Mark, Masking, TestFunction
from prgate.testing.tautologies import constant_truth

_CHECKING_NAME = re.compile(
    r"_*([aA]ssert|[eE]xpect|[vV]erify|check|ensure|validate|[sS]hould|refute|(get|find)(All)?By)(?![a-z])"
)
_ASSERTING_NAME = re.compile(r"[aA]ssert|^_*[eE]xpect(?![a-z])|^refute")
_HELPER_DEPTH = 3
# How a wrapper runs the test that it is given, besides calling a parameter.
_RUNS_THE_TEST = ("yield", "super")


def is_builder(function: TestFunction) -> bool:
    """It is called for what it returns, and asserts only to be safe."""
    if function.is_test or function.is_predicate:
        return False
    if _CHECKING_NAME.match(function.name) or _ASSERTING_NAME.search(function.name):
        return False
    return any(statement.kind == "return" and statement.parts for statement in function.body.parts)


class Suite(TestIndex):
    def __init__(self, codebase: Codebase) -> None:
        super().__init__(codebase)
        self._flows: dict[TestFunction, AssertionFlow] = {}
        self._values: dict[TestFunction, dict[str, Node]] = {}
        self._provided: dict[TestFunction, dict[str, Node]] = {}
        self._assertions: dict[TestFunction, list[Assertion]] = {}

    def framework(self, function: TestFunction) -> Framework:
        return self.file(function.path).framework

    def flow(self, function: TestFunction) -> AssertionFlow:
        if function not in self._flows:
            framework = self.framework(function)
            key = ("assertion flow", function.path, id(function.node), function.is_predicate)
            make = partial(follow, function.body, framework, function.is_predicate)
            self._flows[function] = framework.source.derived(key, make)
        return self._flows[function]

    def values(self, function: TestFunction) -> dict[str, Node]:
        """What the names that it mentions are set to: in it, in its file or, for an expected value, further away."""
        if function not in self._values:
            flow, shared = self.flow(function), self.file(function.path).values
            mentioned = set().union(*map(words_in, (function.body, *function.tables)))
            outer = mentioned - {*flow.variables, *function.parameters}
            found = {name: shared[name] for name in outer if name in shared}
            if any(map(EXPECTED_NAME.search, mentioned - flow.variables.keys())):
                further = self.provided(function) | dict(self._imported_values(function, outer))
                found |= {name: value for name, value in further.items() if EXPECTED_NAME.search(name)}
            self._values[function] = found | flow.values
        return self._values[function]

    def _imported_values(self, function: TestFunction, names: set[str]) -> Iterator[tuple[str, Node]]:
        for name in filter(EXPECTED_NAME.search, names & self.codebase.imports(function.path).keys()):
            symbol = self.codebase.resolve(function.path, name)
            for file in self.readable([symbol.path] if symbol and self.is_test_code(symbol.path) else []):
                if symbol and symbol.name in file.values:
                    yield name, file.values[symbol.name]

    def fixtures(self, test: TestFunction) -> list[TestFunction]:
        """Those that it names as parameters, or as RSpec's `let` is named, in its body."""
        used = test.names & self.file(test.path).named.keys()
        named = (self.helper(test, Node("name", name)) for name in dict.fromkeys((*test.parameters, *sorted(used))))
        return [fixture for fixture in named if fixture and fixture.is_fixture]

    def provided(self, test: TestFunction) -> dict[str, Node]:
        """What its set-up assigns and its fixtures return, by the dotted name that the test would use."""
        if test not in self._provided:
            statements = (node for setup in self.setups(test) for node in setup.body.parts if node.kind == "assign")
            assigned = {node.parts[0].dotted: node.parts[1] for node in statements if node.parts[0].dotted}
            returned = {fixture.name: value for fixture in self.fixtures(test) if (value := self.result(fixture))}
            self._provided[test] = assigned | returned
        return self._provided[test]

    def result(self, function: TestFunction) -> Node | None:
        """What it returns or yields, if it does so in one place."""
        results = [node.parts[0] for node in function.body.walk() if node.kind in ("return", "yield") and node.parts]
        if not results and self.framework(function).RETURNS_LAST_VALUE:
            results = list(function.body.parts[-1:])
        return substituted(results[0], self.flow(function).values) if len(results) == 1 else None

    def marks(self, function: TestFunction) -> list[Mark]:
        """A condition that always holds is no condition, and a mark whose condition never holds is no mark."""
        setups = (setup for setup in self.file(function.path).setups if function.is_test and setup.encloses(function))
        inherited = (mark for setup in setups for mark in self.flow(setup).marks)
        found = []
        for mark in (*function.marks, *self.flow(function).marks, *inherited):
            truths = {condition: self._truth(function, condition) for condition in mark.conditions}
            if False not in truths.values():
                found.append(replace(mark, conditions=tuple(term for term, truth in truths.items() if not truth)))
        return found

    def _truth(self, function: TestFunction, condition: Node) -> bool | None:
        """Only a name in capitals is taken never to change."""
        constants = {name: value for name, value in self.file(function.path).values.items() if name.isupper()}
        return constant_truth(substituted(condition, constants))

    def assertions(self, function: TestFunction) -> list[Assertion]:
        """Its own, and its calls of whatever asserts or is named as if it did."""
        if function not in self._assertions:
            flow = self.flow(function)
            # Set first, because helpers may call each other.
            self._assertions[function] = flow.assertions
            checks = [call for call in flow.calls if self._is_check(function, call.written)]
            self._assertions[function] = self._masked(function, [*function.declared, *flow.assertions, *checks])
        return self._assertions[function]

    def _masked(self, function: TestFunction, assertions: list[Assertion]) -> list[Assertion]:
        """With those marked whose failure a decorator, or a helper that is handed them, would catch."""
        wrapped = [(decorator, function.body) for decorator in function.node.decorators]
        for node in function.body.walk():
            if node.kind == "with":
                wrapped += ((item, node.parts[1]) for item in node.parts[0].parts)
            elif node.kind == "call":
                wrapped += ((node, argument) for argument in node.arguments if argument.kind == "function")
        for wrapper, inside in wrapped:
            helper = self.helper(function, wrapper) if wrapper.dotted else None
            if helper and (masking := self.masking_by(helper)):
                covered = set(map(id, inside.walk()))
                assertions = [
                    replace(assertion, masking=masking, is_nested=False)
                    if id(assertion.written) in covered
                    else assertion
                    for assertion in assertions
                ]
        return assertions

    def masking_by(self, wrapper: TestFunction) -> Masking | None:
        """How it hides the failure of the test or the block that it runs, if it does so every time."""
        if not any(node.kind == "try" or node.is_call("suppress") for node in wrapper.body.walk()):
            return None
        functions = (node for node in wrapper.node.walk() if node.kind == "function")
        given = {parameter.value for function in functions for parameter in function.parts[0].parts} - {"self"}
        flow = self.flow(wrapper)
        runs = [call for call in flow.calls if _runs_what_is_given(call.written, given)]
        is_retry = any(id(call.written) in map(id, body.walk()) for _, body in flow.loops for call in runs)
        if not runs or is_retry or flow.assertions or not all(call.masking for call in runs):
            return None
        return runs[0].masking

    def _is_check(self, function: TestFunction, call: Node) -> bool:
        framework = self.framework(function)
        if call.is_call(*framework.GROUPS) or framework.fails_on_error(call) or call.kind != "call":
            return False
        helper = self.helper(function, call)
        if helper and self.assertions(helper):
            return True
        if helper is None and framework.hands_over_tester(call):
            return True
        return bool(_CHECKING_NAME.match(call.last_name)) and not (helper and not helper.body.parts)

    def is_certain(self, function: TestFunction, assertion: Assertion) -> bool:
        """It is there to assert: not a validator of the product's, nor a helper that sets things up."""
        call = assertion.written
        if call.kind == "raise":
            # A fake raises errors for the code to handle, and so does a validator that a decorator hands to it.
            is_helper = _CHECKING_NAME.match(function.name) and not (function.scope and function.node.decorators)
            return function.is_test or "Assertion" in call.text or bool(is_helper)
        if assertion.condition is not call or _ASSERTING_NAME.search(call.last_name):
            return True
        helper = self.helper(function, call)
        if helper is None:
            return self.framework(function).hands_over_tester(call) and call.is_statement
        is_direct = call.dotted.removeprefix("self.").isidentifier() or not helper.scope
        if _CHECKING_NAME.match(helper.name) or not is_direct or is_builder(helper):
            return bool(_CHECKING_NAME.match(helper.name))
        written = (inner.written for inner in self.assertions(helper))
        return any(node.kind != "raise" or "Assertion" in node.text for node in written)

    def expanded(self, function: TestFunction, assertion: Assertion, depth: int = _HELPER_DEPTH) -> list[Assertion]:
        """For a call of a helper, what the helper asserts of these arguments. Otherwise the assertion itself."""
        call = assertion.written
        helper = self.helper(function, call) if depth and assertion.condition is call else None
        if not helper or not self.assertions(helper):
            return [assertion]
        given = dict(zip(helper.parameters, call.arguments, strict=False))
        given |= {part.value: part.parts[0] for part in call.parts[1:] if part.kind == "keyword"}
        values = self.flow(helper).values
        return [
            replace(
                assertion,
                condition=substituted(substituted(inner.condition, values), given),
                masking=assertion.masking or inner.masking,
            )
            for own in self.assertions(helper)
            for inner in self.expanded(helper, own, depth - 1)
        ]


def _runs_what_is_given(call: Node, parameters: set[str]) -> bool:
    owner, _, method = call.dotted.partition(".")
    is_run = method in ("", "call", "apply", "run", "execute", "evaluate", "Invoke")
    return call.kind == "yield" or (is_run and (owner in parameters or owner in _RUNS_THE_TEST))
