"""The steps of a function that protect something: tests that turn a request away, cleaning calls, owners' filters."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from prgate.checks.static.sast.habits.conditions import exits, operands, refuses, statements_of
from prgate.checks.static.sast.habits.records import reads, writes
from prgate.checks.static.sast.habits.words import is_one_of, last_word, mentions, pattern, spelled
from prgate.code.tree import Node, is_literal

ACCESS, VALIDATION, ESCAPING = "access check", "validation", "escaping"
LONGEST_NAME = 80

_LONGEST_REJECTION = 4
"""In statements. A longer branch does work of its own."""
_STOPPING_CALLS = ("Fatal", "Fatalf", "panic", "fail")
_SCOPED_BY_THE_VIEW = ("self.get_object", "self.get_queryset")
_HOLDERS_OF_FILTERS = ("table", "keyword", "spread", "conditional_expression")
_CALL_WORDS = {ESCAPING: "escaping_calls", ACCESS: "access_calls", VALIDATION: "validation_calls"}
_TEST_WORDS = {ACCESS: "access_tests", VALIDATION: "validation_tests"}


class StepForm(Enum):
    CALL = auto()
    TEST = auto()
    SCOPE = auto()
    """An argument that keeps a query to one owner's records."""
    RIGHT = auto()
    """That an access check asks for more than the right to read."""
    SETTING = auto()
    """An option, or an item of a list of what is refused."""


@dataclass(frozen=True, eq=False)
class ProtectiveStep:
    kind: str
    form: StepForm
    name: str
    node: Node
    is_guess: bool = False
    """Only a word in it suggests that it protects."""

    @property
    def key(self) -> Hashable:
        """A call with other arguments is the same step."""
        if self.form is StepForm.TEST:
            return self.node
        return self.form, _right_in(self.name) if self.form is StepForm.RIGHT else self.name


class OwnCode:
    """A function without the named functions inside it, or else what is left of a file or a class."""

    def __init__(self, name: str, nodes: list[Node]) -> None:
        self.name, self.nodes = name, nodes
        self.short_name = name.rpartition(".")[2]
        self.kind = kind_by_name(self.short_name) if self.short_name.isidentifier() else None
        """For a function that is named as a check or a cleaning step."""

    @cached_property
    def steps(self) -> list[ProtectiveStep]:
        """Not those that let a request skip the rest, since a function is stricter without them."""
        shortcuts = (node.parts[0] for node in self.nodes if node.kind == "if" and _passes_on(node.parts[1]))
        ignored = {id(part) for condition in shortcuts for part in condition.walk()}
        return [step for node in self.nodes for step in self._steps_at(node) if id(step.node) not in ignored]

    @cached_property
    def names(self) -> set[str]:
        return {node.value for node in self.nodes if node.kind in ("name", "member")}

    @cached_property
    def parents(self) -> dict[int, Node]:
        """By the id of each node."""
        return {id(part): node for node in self.nodes for part in node.parts}

    def context_of(self, node: Node) -> Node:
        """The statement that holds the node, or the condition."""
        while (parent := self.parents.get(id(node))) and parent.kind not in ("block", "if"):
            node = parent
        return node

    @cached_property
    def _variables(self) -> set[str]:
        targets = (node.parts[0] for node in self.nodes if node.kind in ("function", "assign"))
        return {part.value for target in targets if target.kind != "member" for part in target.walk()}

    def _steps_at(self, node: Node) -> Iterator[ProtectiveStep]:
        for part in self._functions_passed_by(node):
            yield from _named(part)
        yield from _withheld(node)
        if node.kind == "call":
            yield from (*_named(node), *_scopes(node))
        elif node.kind in ("if", "conditional_expression"):
            yield from self._tests_of(node)
        elif node.kind in ("return", "assign") and node.parts and node.parts[-1].is_op("and", "or"):
            kind = self.kind if node.kind == "return" else kind_by_name(node.parts[0].last_name)
            yield from _tests(node.parts[-1], kind) if kind else ()
        elif node.kind in ("assign", "keyword", "jsx_attribute") and node.parts:
            yield from _settings(node)

    def _functions_passed_by(self, node: Node) -> list[Node]:
        """As decorators, middleware or options. A variable such as `safe_name` is data."""
        if node.kind in ("function", "class"):
            return [part for part in node.decorators if part.kind != "call"]
        if node.kind not in ("call", "list", "keyword"):
            return []
        passed = [part for part in node.parts[node.kind == "call" :] if part.kind in ("name", "member")]
        if any(part.kind == "function" for part in node.parts):
            return passed
        return [
            part for part in passed if part.dotted.split(".")[0] not in self._variables and not part.value.isupper()
        ]

    def _tests_of(self, choice: Node) -> Iterator[ProtectiveStep]:
        condition, then, otherwise = choice.parts
        if choice.kind == "if" and (gives_up(then) or refuses(then)):
            last = statements_of(then)[-1]
            # To return another function's answer is to choose a way, and not to refuse.
            delegates = last.kind == "return" and any(part.kind == "call" for part in last.parts)
            is_error = "err" in last.text.lower()
            reason = _reason(then) or (self.kind if is_error or not delegates else None)
            return _tests(condition, reason, raises=last.kind == "raise")
        if choice.kind == "if" and otherwise.kind != "if" and gives_up(otherwise) and _reason(otherwise):
            return _tests(condition, _reason(otherwise))
        return _tests(condition, self.kind) if self.kind else iter(())


@lru_cache(maxsize=20_000)
def kind_by_name(name: str) -> str | None:
    return next((kind for kind, key in _CALL_WORDS.items() if mentions(key, name)), None)


def _named(use: Node) -> Iterator[ProtectiveStep]:
    """A call, or a function that is passed on."""
    kind = ACCESS if use.dotted in _SCOPED_BY_THE_VIEW else kind_by_name(use.last_name)
    has_only_constants = bool(use.arguments) and all(map(is_literal, use.arguments))
    if kind and (kind == ACCESS or not has_only_constants):
        yield ProtectiveStep(kind, StepForm.CALL, use.last_name, use)
    if kind == ACCESS:
        given = (part for argument in use.parts[1:] for part in argument.walk() if part.kind in ("string", "member"))
        for node in (use, *given):
            if _right_in(name := node.last_name or node.value):
                yield ProtectiveStep(ACCESS, StepForm.RIGHT, name[:LONGEST_NAME], node)


def _right_in(name: str) -> str | None:
    return next((key for key in ("rights_to_manage", "rights_to_change") if mentions(key, name)), None)


def _tests(condition: Node, reason: str | None, *, raises: bool = False) -> Iterator[ProtectiveStep]:
    """`reason` is the kind that the branch or the function shows, which then holds for all but a missing value."""
    for term in operands(condition, "and", "or", "not"):
        # A call with a telling name is a step wherever it stands.
        if term.kind == "call" and kind_by_name(term.last_name):
            continue
        if kind := _kind_by_words(term) or (None if _is_presence(term) else reason):
            yield ProtectiveStep(kind, StepForm.TEST, condition.text[:LONGEST_NAME], term, not (reason or raises))


def _kind_by_words(term: Node) -> str | None:
    if term.is_op("!=") and all(mentions("record_ids", spelled(side)) for side in term.parts):
        return ACCESS
    if term.is_op("==", "!=") and _is_presence(term):
        return None
    words = [part.value for part in term.walk() if part.kind in ("name", "member", "string")]
    return next((kind for kind, key in _TEST_WORDS.items() if any(mentions(key, word) for word in words)), None)


def _is_presence(term: Node) -> bool:
    """That a value is missing, or that a call failed, is no attack."""
    if term.is_op("==", "!="):
        return any((part.value in ("null", "", "0") and not part.parts) or part.is_op("typeof") for part in term.parts)
    return term.kind in ("name", "member", "index") or term.is_call("isinstance", "isArray", "len", "Is", "As")


def _scopes(call: Node) -> Iterator[ProtectiveStep]:
    found = []
    waiting = list(call.parts[1:])
    for node in waiting:
        name = node.value if node.kind == "keyword" else node.dotted
        # An only argument is the key of what is sought.
        is_filter = node.kind == "keyword" or (node.kind != "call" and len(call.parts) > 2)
        if node.kind in ("string", "template"):
            found += [(column, node) for column in pattern("scopes_in_sql").findall(node.value)]
        elif (is_filter and mentions("scopes", name)) or (node.kind == "keyword" and _is_parent_filter(node, waiting)):
            found.append((name, node))
        elif (node.is_op("==") and node.parts) or (node.is_call("eq") and node.arguments):
            column = (node.arguments or node.parts)[0]
            found += [(column.dotted, column)] if mentions("scopes", column.dotted) else []
        elif node.kind in _HOLDERS_OF_FILTERS or node.is_call("and", "and_", "Q"):
            waiting += [
                part for part in node.parts if node.kind != "keyword" or part.kind in (*_HOLDERS_OF_FILTERS, "call")
            ]
    if found and (reads(call) or writes(call) or mentions("record_calls", call.last_name)):
        yield from (ProtectiveStep(ACCESS, StepForm.SCOPE, *scope) for scope in found)


def _is_parent_filter(keyword: Node, arguments: list[Node]) -> bool:
    """`board_id=board_id` or `board=board`, beside the record's own id."""
    is_parent = is_one_of("parent_keys", keyword.value) or keyword.parts[0] == Node("name", keyword.value)
    others = (node.value for node in arguments if node.kind == "keyword")
    return is_parent and not is_one_of("own_keys", keyword.value) and any(is_one_of("own_keys", key) for key in others)


def _withheld(node: Node) -> Iterator[ProtectiveStep]:
    """A secret that is taken out of a record."""
    is_removed = node.is_op("delete") or node.kind == "delete_statement" or node.is_call("pop")
    if is_removed and mentions("secrets", last_word(node if node.kind == "call" else node.parts[0])):
        yield ProtectiveStep(ACCESS, StepForm.SETTING, node.text[:LONGEST_NAME], node)


def _settings(node: Node) -> Iterator[ProtectiveStep]:
    name, value = node.value if node.kind == "keyword" else node.parts[0].last_name, node.parts[-1]
    tag = node.parts[0].default
    if tag and tag.kind == "string" and pattern("hiding_tags").search(tag.value):
        yield ProtectiveStep(ACCESS, StepForm.SETTING, f"{tag.value[:LONGEST_NAME]} on {name}", node)
    if is_one_of("protective_options", name) and is_literal(value) and value.value not in ("false", "null"):
        yield ProtectiveStep(VALIDATION, StepForm.SETTING, name, node)
    elif mentions("deny_lists", name):
        for item in (item for part in (value, *value.arguments) if part.kind == "list" for item in part.parts):
            yield ProtectiveStep(VALIDATION, StepForm.SETTING, f"{item.text[:LONGEST_NAME]} in {name}", item)


def gives_up(branch: Node) -> bool:
    last = statements_of(branch)[-1:]
    stops = exits(branch) or any(node.kind == "continue_statement" or node.is_call(*_STOPPING_CALLS) for node in last)
    return stops and len(statements_of(branch)) <= _LONGEST_REJECTION


def _passes_on(branch: Node) -> bool:
    calls = (node for statement in statements_of(branch) for node in (statement, *statement.parts[:1]))
    return exits(branch) and any(node.is_call("next", "Next") and not node.arguments for node in calls)


def _reason(branch: Node) -> str | None:
    if refuses(branch):
        return ACCESS
    words = (node.value for node in branch.walk() if node.kind in ("string", "template", "name", "member", "number"))
    return VALIDATION if any(mentions("rejections", word) for word in words) else None
