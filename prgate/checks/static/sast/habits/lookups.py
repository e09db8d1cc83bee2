"""The records that a handler fetches by an id from the request, and whether it tests whose they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from prgate.checks.static.sast.habits.conditions import checks_in
from prgate.checks.static.sast.habits.files import File, Handler
from prgate.checks.static.sast.habits.guards import Guards, node_of
from prgate.checks.static.sast.habits.records import (
    RecordKind,
    chains_in,
    links_of,
    model_of,
    reads,
    statements_in,
    writes,
)
from prgate.checks.static.sast.habits.values import Values, mentions_caller
from prgate.checks.static.sast.habits.words import is_one_of, last_word, mentions, snake, spelled
from prgate.code.routes import definition_of
from prgate.code.routes.route import items_of
from prgate.code.tree import Node

_BY_ID = re.compile(r"(?i)\bwhere\s+(\w+\.)?id\s*=|_by_(id|pk)|^get_or_404$")
_COMPARISONS = ("==", "!=", "in", "not in")


class OwnerTest(IntEnum):
    """Only a clear test shows a habit, and only a clear lack of one departs from it."""

    NONE = 0
    UNCLEAR = 1
    CLEAR = 2


@dataclass(frozen=True)
class Lookup:
    handler: Handler
    call: Node
    model: RecordKind
    test: OwnerTest
    changes_state: bool


def lookups_in(file: File, guards: Guards) -> list[Lookup]:
    """Of the whole file."""
    whole = File(file.codebase, file.path)
    return guards.derived.get(
        ("lookups", file.path), lambda: [found for handler in whole.handlers for found in lookups_of(handler, guards)]
    )


def lookups_of(handler: Handler, guards: Guards) -> list[Lookup]:
    """One for each kind of record."""
    values = Values(handler)
    chains = list(chains_in(handler.node.parts[1]))
    route = handler.route
    changes_state = route.changes_state if route and route.methods else any(map(writes, chains))
    found: dict[str, Lookup] = {}
    for chain in chains:
        ids = list(_ids_in(chain, values))
        helper = _helper(handler.file, chain) if ids else None
        model = _model(chain, helper) if ids else None
        if model:
            test = max(_test_in_lookup(chain, helper, values), *_later_tests(handler, chain, ids, values, guards))
            if model.kind not in found or found[model.kind].test < test:
                found[model.kind] = Lookup(handler, chain, model, test, changes_state)
    return list(found.values())


def _ids_in(chain: Node, values: Values) -> Iterator[Node]:
    is_by_id = any(_BY_ID.search(text) for text in (*statements_in(chain), snake(chain.last_name)))
    is_by_id |= any(node.kind == "keyword" and node.value in ("id", "_id", "pk") for node in chain.walk())
    for link in links_of(chain):
        for node in (node for argument in link.parts[1:] if argument.kind != "function" for node in argument.walk()):
            if (is_by_id or is_one_of("identifiers", last_word(node))) and values.is_request_data(node):
                yield node


def _helper(file: File, chain: Node) -> Node | None:
    symbol = definition_of(file.codebase, file.path, links_of(chain)[0].dotted)
    return node_of(symbol) if symbol and node_of(symbol).kind == "function" else None


def _model(chain: Node, helper: Node | None) -> RecordKind | None:
    if reads(chain) or writes(chain):
        return model_of(chain)
    inner = (model_of(call) for call in chains_in(helper) if reads(call)) if helper else ()
    return next(filter(None, inner), None)


def _test_in_lookup(chain: Node, helper: Node | None, values: Values) -> OwnerTest:
    """`Order.get(id=id, owner=user)`, `user.orders.get(id)`, `get_order(id, user.id)`, or a helper that does so."""
    links = links_of(chain)
    if any(_names_owner(node, values) for node in chain.walk()) or values.is_caller(links[0].parts[0]):
        return OwnerTest.CLEAR
    arguments = [item for link in links for argument in link.arguments for item in items_of(argument)]
    is_owner_in_sql = any(mentions("owners", word) for text in statements_in(chain) for word in text.split())
    if any(map(values.is_caller, arguments)) and (is_owner_in_sql or not statements_in(chain)):
        return OwnerTest.CLEAR
    if helper and any(_names_owner(node, values) for node in helper.walk()):
        return OwnerTest.CLEAR
    return (
        OwnerTest.UNCLEAR if values.involves_caller(chain) or (helper and mentions_caller(helper)) else OwnerTest.NONE
    )


def _names_owner(node: Node, values: Values) -> bool:
    """`owner=user`, or `order.owner_id != user.id`."""
    if node.kind == "keyword":
        return mentions("owners", node.value) and values.is_caller(node.parts[0])
    sides = node.parts if node.is_op(*_COMPARISONS) else ()
    if node.is_call("eq", "equals", "includes"):
        sides = (*node.parts[0].parts, *node.arguments)[-2:]
    return len(sides) == 2 and any(
        values.is_caller(caller) and not values.is_caller(other) and mentions("owners", spelled(other))
        for caller, other in (sides, sides[::-1])
    )


def _later_tests(handler: Handler, chain: Node, ids: list[Node], values: Values, guards: Guards) -> Iterator[OwnerTest]:
    """Those of the conditions and calls that involve the record."""
    filled = [argument.parts[0] for link in links_of(chain) for argument in link.arguments if argument.is_op("&")]
    yield OwnerTest.NONE
    for node in handler.node.walk():
        is_choice = node.kind in ("if", "assert", "conditional_expression")
        test = node.parts[0] if is_choice else node
        made_from = list(values.expanded(test)) if is_choice or node.kind == "call" else []
        if {*ids, *filled}.isdisjoint(made_from):
            continue
        if is_choice:
            if any(_names_owner(part, values) and {chain, *filled} & set(values.expanded(part)) for part in made_from):
                yield OwnerTest.CLEAR
            elif values.involves_caller(test) or any(checks_in(node)):
                yield OwnerTest.UNCLEAR
        elif is_one_of("permission_questions", node.last_name) or is_one_of("access_names", node.last_name):
            yield OwnerTest.CLEAR
        elif guards.called(handler.file.path, node.dotted):
            yield OwnerTest.CLEAR if values.involves_caller(node) else OwnerTest.UNCLEAR
        elif (reads(node) or writes(node)) and model_of(node) == model_of(chain) and values.involves_caller(node):
            yield OwnerTest.UNCLEAR
