"""Which assignments can give a variable its value at some place, and what is known to be true there."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prgate.checks.static.sast.syntax import (
    BLOCKS,
    CALLS,
    CLASSES,
    FUNCTIONS,
    NAMES,
    Node,
    arguments,
    bound_names,
    callee,
    key_of,
    kinds,
    last_name,
    literal,
    per_node,
    receiver,
    root_name,
)

Key = tuple[str, ...]
"""Which part of a container: the constant keys that name it. Empty for all of it."""
KEYS: Key = ("\0",)
"""The keys of a dictionary, which can be safe when its values are not."""

POSITION = "\0#"
"""Before a number: that item of a tuple."""
_CONTENT: Key = ("\0content",)
"""What is written to a file, which its name and other fields do not hold."""

UPDATES = kinds("augmented_assignment augmented_assignment_expression assignment_statement")
COMPREHENSIONS = kinds("list_comprehension set_comprehension dictionary_comprehension generator_expression")
LOOPS = kinds("for_statement for_in_statement while_statement do_statement")
_ASSIGNMENTS = UPDATES | kinds(
    "assignment assignment_expression named_expression variable_declarator short_var_declaration var_spec "
    "const_spec for_in_clause range_clause for_in_statement for_statement"
)
_DEFINITIONS = FUNCTIONS | CLASSES | {"decorated_definition"}
SWITCHES = kinds("match_statement switch_statement expression_switch_statement")
CASES = kinds("case_clause switch_case switch_default expression_case default_case")
_EXITS = kinds("return_statement raise_statement throw_statement continue_statement")
_EXIT_CALL = re.compile(r"(\w+\.)*(_?abort\w*|_?exit|Exit|panic|Fatal\w*|notFound|_?raise_(?!for|if)\w+)\(")
_CONVERSION = re.compile(r"(int|float|[\w.]*UUID|[\w.]*ip_address)\(")
_MUTATORS = kinds("append appendleft add extend insert update setdefault push unshift write put Add Write WriteString")


@dataclass(frozen=True)
class Write:
    name: str
    place: Node
    values: tuple[Node, ...]
    replaces: bool = True
    """False where it adds to what the variable holds."""
    key: Key = ()
    takes: Key = ()
    """The part of the value that a destructuring assignment takes."""
    target: Node | None = None
    index: Node | None = None
    """`i` in `name[i] = value`."""


@dataclass(frozen=True)
class Fact:
    condition: Node
    holds: bool = True


@dataclass(frozen=True)
class Branch:
    body: Node | None
    facts: tuple[Fact, ...]


def constant_keys(nodes: list[Node]) -> Key:
    keys = [literal(node) for node in nodes]
    return tuple(key for key in keys[: keys.index(None) if None in keys else None] if key is not None)


@per_node
def writes_in(node: Node) -> list[Write]:
    return list(_writes(node, FUNCTIONS))


@per_node
def _own_writes(statement: Node) -> list[Write]:
    """In its first line, not in its blocks."""
    return list(_writes(statement, FUNCTIONS | BLOCKS))


@per_node
def _globals(root: Node) -> set[str]:
    statements = (node for node in root.children if node.kind not in _DEFINITIONS)
    return {write.name for node in statements for write in writes_in(node)}


def _writes(node: Node, skip: frozenset[str]) -> Iterator[Write]:
    for found in node.find(_ASSIGNMENTS | CALLS | {"as_pattern"}, skip=skip | CLASSES | COMPREHENSIONS):
        yield from _mutations(found) if found.kind in CALLS else _assignments(found)


def _assignments(node: Node) -> Iterator[Write]:
    target, value = node.field("left", "name", "alias"), node.field("right", "value")
    if node.kind == "as_pattern":
        value = node.children[0]
    if target is None or value is None:
        return
    is_update = node.kind in UPDATES and node.operator != "="
    value = node if is_update else value
    is_paired = all(side.kind in ("pattern_list", "expression_list", "tuple") for side in (target, value))
    targets = target.children if target.kind in ("pattern_list", "expression_list") else [target]
    is_paired = is_paired and len(targets) == len(value.children) and not node.kind.startswith("for")
    for one, given in zip(targets, value.children if is_paired else [value] * len(targets), strict=True):
        if (holder := receiver(one)) and (root := root_name(one)):
            key = key_of(one) if holder is root else None
            index = one.children[-1] if one.kind == "subscript" and holder is root else None
            yield Write(root.text, node, (given,), replaces=False, key=(key,) if key else (), index=index)
        for name in bound_names(one):
            takes = () if is_paired and name is one else part_taken(name)
            takes = KEYS if _takes_keys(node, name, given) else takes
            yield Write(name.text, node, (given,), replaces=not is_update, takes=takes, target=name)


def part_taken(name: Node) -> Key:
    """By a name in a target or a parameter that takes an object or a tuple apart."""
    target = name.parent
    if name.kind == "shorthand_property_identifier_pattern":
        return (name.text,)
    if not target or not target.parent:
        return ()
    if target.kind == "pair_pattern" and target.children[0].kind == "property_identifier":
        return (target.children[0].text,)
    is_flat = target.kind in ("pattern_list", "tuple_pattern") and not re.search(r"[*(\[]", target.text[1:])
    return (f"{POSITION}{target.children.index(name)}",) if is_flat and target.parent.field("left") is target else ()


def is_position(key: Key) -> bool:
    return bool(key) and key[0].startswith(POSITION)


def _takes_keys(loop: Node, name: Node, items: Node) -> bool:
    """`key` in Python's `for key in items` and `for key, value in items.items()`."""
    target = loop.field("left")
    if loop.kind not in ("for_statement", "for_in_clause") or target is None:
        return False
    return items.kind in NAMES if name is target else name.start == target.start and items.text.endswith(".items()")


def _mutations(call: Node) -> Iterator[Write]:
    function, given = callee(call), arguments(call)
    holder, method = receiver(function), last_name(function)
    root = root_name(holder) if holder else None
    if root and method in ("set", "Set") and given:
        yield Write(root.text, call, (given[-1],), replaces=False, key=constant_keys(given[:-1]))
    elif root and method in _MUTATORS:
        yield Write(root.text, call, tuple(given), replaces=False, key=_CONTENT if method == "write" else ())
    for pointer in (node for node in given if node.kind == "unary_expression" and node.operator == "&"):
        if filled := root_name(pointer.children[0]):
            yield Write(filled.text, call, (call,), replaces=False)


@per_node
def branches(statement: Node) -> list[Branch]:
    """The ways through an `if` or a `switch`, the way that runs nothing included."""
    if statement.kind in SWITCHES:
        cases = [node for node in (statement.field("body") or statement).children if node.kind in CASES]
        has_default = any(re.match(r"default\b|case\s+_\s*:", case.text) for case in cases)
        return [*(Branch(case, (Fact(case),)) for case in cases), *([] if has_default else [Branch(None, ())])]
    ways: list[Branch] = []
    failed: tuple[Fact, ...] = ()
    first = statement.field("consequence")
    later = [node for node in statement.children if first and node.start >= first.end]
    for clause in (statement, *later):
        condition = clause.field("condition") if clause is statement or clause.kind == "elif_clause" else None
        if condition is None:
            return [*ways, Branch(clause, failed)]
        ways.append(Branch(clause.field("consequence"), (*failed, Fact(condition))))
        failed += (Fact(condition, holds=False),)
    return [*ways, Branch(None, failed)]


def _captured_from(case: Node, name: str) -> Node | None:
    """The subject of Python's `match`, where the case's pattern binds the name."""
    match = case.enclosing(("match_statement",))
    binds = any(node.text == name for node in case.children[0].find(NAMES))
    return match.field("subject") if match and binds else None


def _is_branching(node: Node) -> bool:
    return node.kind == "if_statement" or node.kind in SWITCHES


def exits(node: Node | None) -> bool:
    """Whether the code after it is never reached through it."""
    if node is None:
        return False
    if _is_branching(node):
        return all(exits(way.body) for way in branches(node))
    if node.kind in BLOCKS or node.kind in CASES or node.kind == "else_clause":
        return bool(node.children) and exits(node.children[-1])
    return node.kind in _EXITS or bool(node.kind == "expression_statement" and _EXIT_CALL.match(node.text))


@per_node
def facts_after(statement: Node) -> list[Fact]:
    """What must have been true for the next statement to run."""
    if _is_branching(statement):
        ways = [way for way in branches(statement) if not exits(way.body)]
        if statement.kind in SWITCHES:
            return [Fact(statement)] if len(ways) < len(branches(statement)) else []
        return list(ways[0].facts) if len(ways) == 1 else []
    if statement.kind in ("assert_statement", "expression_statement"):
        first = statement.children[0].bare
        # A conversion raises, wherever its result goes.
        first = (
            first.children[-1] if first.kind == "assignment" and _CONVERSION.match(first.children[-1].text) else first
        )
        return [Fact(first)] if statement.kind == "assert_statement" or first.kind in CALLS else []
    if statement.kind == "try_statement" and all(exits(node.children[-1]) for node in _handlers(statement)):
        return [fact for inner in statement.children[0].children for fact in facts_after(inner)]
    return [Fact(statement)] if statement.kind in LOOPS else []


def _handlers(statement: Node) -> list[Node]:
    return [node for node in statement.children if node.kind in ("except_clause", "catch_clause")]


def _facts_inside(parent: Node, child: Node) -> list[Fact]:
    if parent.kind == "if_statement":
        return [fact for way in branches(parent) if way.body and child.holds(way.body) for fact in way.facts]
    if parent.kind in CASES:
        return [Fact(parent)]
    if parent.kind in ("conditional_expression", "ternary_expression"):
        condition = parent.children[1 if parent.kind == "conditional_expression" else 0]
        return [] if child is condition else [Fact(condition, holds=child is not parent.children[-1])]
    if parent.kind in COMPREHENSIONS and child is parent.children[0]:
        return [Fact(clause.children[0]) for clause in parent.children if clause.kind == "if_clause"]
    return []


def _earlier(parent: Node, child: Node) -> list[Node]:
    """The statements that run before the child in the same block, nearest first."""
    return parent.children[: parent.children.index(child)][::-1] if parent.kind in BLOCKS else []


@per_node
def facts_at(place: Node) -> list[Fact]:
    facts, child = [], place
    for parent in place.ancestors():
        facts += _facts_inside(parent, child)
        if parent.parent:
            facts += [fact for statement in _earlier(parent, child) for fact in facts_after(statement)]
        child = parent
    return facts


class Search:
    """Walks back from a use of a variable, collecting writes until every path has met one or a guard."""

    def __init__(self, use: Node, key: Key = (), is_guard: Callable[[Fact], bool] = lambda fact: False) -> None:
        self.writes: list[Write] = []
        self.parameter: Node | None = None
        self.is_bound = True
        """False for a built-in, an import, or a name from elsewhere."""
        self._use, self._name, self._key, self._is_guard = use, use.text, key, is_guard
        child = use
        for parent in use.ancestors():
            if self._leave(parent, child):
                return
            child = parent
        self.is_bound = bool(self.writes)

    def _leave(self, parent: Node, child: Node) -> bool:
        if parent.kind in FUNCTIONS:
            listed = parent.field("parameters", "parameter")
            names = bound_names(listed) if listed and self._name in listed.text else []
            self.parameter = next((name for name in names if name.text == self._name), None)
            return self.parameter is not None
        if any(self._is_guard(fact) for fact in _facts_inside(parent, child) if fact.condition.kind not in NAMES):
            return True
        if not parent.parent and self._name not in _globals(parent):
            return False
        if parent.kind in BLOCKS:
            earlier = _earlier(parent, child)
            # A function can use a module's value that is assigned below it.
            return any(map(self._pass, earlier)) or (not parent.parent and any(map(self._pass, parent.children)))
        if parent.kind in COMPREHENSIONS:
            clauses = [node for node in parent.children if node.kind == "for_in_clause" and node is not child]
            return self._take([write for clause in clauses for write in _assignments(clause)])
        if parent.kind in LOOPS and child is parent.field("body"):
            if self._take(_own_writes(parent)):
                return True
            self._take([write for write in writes_in(child) if write.place.end > self._use.start])
            return False
        if parent.kind == "case_clause" and (subject := _captured_from(parent, self._name)):
            return self._take([Write(self._name, parent, (subject,))])
        if parent.kind == "try_statement" and child is not parent.children[0]:
            self._pass(parent.children[0])
        is_header = parent.kind in ("with_statement", "while_statement") or _is_branching(parent)
        return is_header and self._take([w for w in _own_writes(parent) if w.place.end <= child.start])

    def _pass(self, statement: Node | None) -> bool:
        """Takes a statement's writes. True if no older value gets past it."""
        if statement is None or statement.kind in _DEFINITIONS:
            return False
        if not statement.mentions(self._name):
            return False
        if _is_branching(statement):
            ways = [way for way in branches(statement) if not exits(way.body)]
            ended = [self._pass(way.body) or any(map(self._is_guard, way.facts)) for way in ways]
            return all(ended) or self._take(_own_writes(statement))
        if statement.kind in BLOCKS or statement.kind in CASES or statement.kind == "else_clause":
            return any(map(self._pass, reversed(statement.children)))
        if statement.kind == "try_statement":
            body, *rest = statement.children
            ended = [self._pass(node.children[-1]) or exits(node.children[-1]) for node in _handlers(statement)]
            later = [self._pass(node.children[-1]) for node in rest if node not in _handlers(statement)]
            return any(later) or (self._pass(body) and all(ended))
        if statement.kind in LOOPS or statement.kind == "with_statement":
            is_ended = self._pass(statement.field("body")) or self._take(_own_writes(statement))
            return is_ended and statement.kind not in LOOPS
        return self._take(writes_in(statement))

    def _take(self, writes: list[Write]) -> bool:
        mine = [write for write in writes if write.name == self._name]
        mine = [write for write in mine if all(a == b for a, b in zip(write.key, self._key, strict=False))]
        self.writes += mine
        return any(write.replaces or (write.key and write.key == self._key) for write in mine)


@per_node
def search(use: Node) -> Search:
    """With no regard for guards."""
    return Search(use)


def only_value(name: Node) -> Node | None:
    """The expression that a variable was given, where there is just one."""
    found = search(name)
    is_single = len(found.writes) == 1 and not found.parameter and found.writes[0].replaces
    return found.writes[0].values[0].bare if is_single else None
