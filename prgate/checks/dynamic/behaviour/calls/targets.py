"""Which functions to call: the changed ones, and those through which a changed constant, class or helper shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from prgate.code.calls import callers
from prgate.code.changes import ChangedCode, SymbolChange
from prgate.code.codebase import Codebase
from prgate.code.files import Role
from prgate.code.parameters import Parameter, parameters
from prgate.code.symbols import Symbol, SymbolKind
from prgate.run.installation import Side

_MOST_USERS = 6
_MOST_CALLERS = 3
_DEEPEST_USE = 3
# What a change to a Python class's fields or decorators shows through.
_CLASS_PROTOCOL = ("__init__", "__eq__", "__lt__")


@dataclass(frozen=True)
class FunctionPlace:
    path: str
    name: str

    @property
    def owner(self) -> str:
        return self.name.rpartition(".")[0]


@dataclass(eq=False)
class Callee:
    base: FunctionPlace
    head: FunctionPlace
    symbol: Symbol | None
    """As the base has it. None for a method that its class inherits, or that a decorator writes."""
    causes: list[SymbolChange] = field(default_factory=list)

    def place(self, side: Side) -> FunctionPlace:
        return self.base if side == "base" else self.head

    @property
    def is_changed(self) -> bool:
        return any(_place(cause.symbol) == self.head for cause in self.causes)

    @property
    def is_python(self) -> bool:
        return self.causes[0].symbol.source.language.name == "python"

    @cached_property
    def parameters(self) -> list[Parameter]:
        if not self.symbol:
            return [Parameter("self")]
        receiver = [Parameter("self")] if not self.is_python and self.has_receiver else []
        return [*receiver, *parameters(self.symbol)]

    @property
    def has_receiver(self) -> bool:
        if not self.is_python:
            return bool(self.symbol and is_instance_method(self.symbol))
        return bool(self.base.owner and self.parameters) and self.parameters[0].name in ("self", "cls")

    @property
    def is_property(self) -> bool:
        symbol = self.symbol or self.causes[0].symbol
        return bool(re.match(r"@[\w.]*property\b|(?:public )?get [\w$]+\(", symbol.text))


def is_instance_method(symbol: Symbol) -> bool:
    """In JavaScript, where no parameter shows it."""
    owners = (other for other in symbol.source.definitions if other.qualified_name == symbol.owner)
    is_in_class = any(owner.declaration.kind is SymbolKind.CLASS for owner in owners)
    return is_in_class and all(child.kind() != "static" for child in symbol.definition.declaring.children())


def watched(numbers: Mapping[Callee, int], side: Side) -> dict[str, dict[str, int]]:
    """The number of each function, by its file and its name."""
    files: dict[str, dict[str, int]] = {}
    for target, number in numbers.items():
        place = target.place(side)
        files.setdefault(place.path, {})[place.name] = number
    return files


def edited_symbols(code: ChangedCode) -> list[SymbolChange]:
    """What the product had, and now does otherwise."""

    def was_there(change: SymbolChange) -> bool:
        return bool(change.old and change.new) or _alters_its_class(code, change.symbol)

    def is_product(change: SymbolChange) -> bool:
        file = code.file(change.symbol.path)
        return bool(file and file.role is Role.PRODUCT and not change.symbol.is_inline_test)

    return [change for change in code.symbols if change.changes_logic and was_there(change) and is_product(change)]


def _alters_its_class(code: ChangedCode, member: Symbol) -> bool:
    """A member that a Python class gains or loses does, if it is a field or may override another."""
    old, new = (side.symbol_named(member.path, member.owner) for side in (code.base, code.head))
    if not old or not new or member.source.language.name != "python":
        return False
    has_bases = re.search(rf"class {re.escape(new.name)}\([^)]", new.text)
    return member.kind is SymbolKind.VARIABLE or member.name.endswith("__") or bool(has_bases)


def targets_for(code: ChangedCode, changes: Sequence[SymbolChange]) -> list[Callee]:
    """The changed functions first."""
    old_of = {change.new: change.old for change in code.symbols if change.new}
    found: dict[FunctionPlace, Callee] = {}
    for change in changes:
        for head in _places(code, change):
            new = code.head.symbol_named(head.path, head.name)
            old = (new and old_of.get(new)) or code.base.symbol_named(head.path, head.name)
            found.setdefault(head, Callee(_place(old) if old else head, head, old)).causes.append(change)
    return sorted(found.values(), key=lambda target: not target.is_changed)


def is_adapted_to(code: ChangedCode, change: SymbolChange) -> bool:
    """A private function may take or give something else, as long as all that calls it follows suit."""
    if change.symbol.is_public or (change.old and change.old.is_public):
        return False
    edited = {other.symbol for other in code.symbols if other.changes_logic}
    users = _users(code.head, change.symbol)
    return bool(users) and edited.issuperset(users)


def has_other_decorators(change: SymbolChange) -> bool:
    """Calls are watched below the decorators, and so show nothing of them."""
    if not change.old or not change.new or change.symbol.kind is not SymbolKind.FUNCTION:
        return False
    old, new = (symbol.node.parts[2:] if symbol.text.startswith("@") else () for symbol in (change.old, change.new))
    return old != new


def _place(symbol: Symbol) -> FunctionPlace:
    return FunctionPlace(symbol.path, symbol.qualified_name)


def _places(code: ChangedCode, change: SymbolChange) -> Iterator[FunctionPlace]:
    symbol = change.symbol
    is_python = symbol.source.language.name == "python"
    if symbol.kind is SymbolKind.FUNCTION:
        if not is_adapted_to(code, change):
            yield _place(symbol)
        needs_callers = not symbol.is_public or has_other_decorators(change) or (symbol.owner and not is_python)
        users = _users(code.head, symbol)[:_MOST_CALLERS] if needs_callers and change.old else []
    else:
        owner = symbol.qualified_name if symbol.kind is SymbolKind.CLASS else symbol.owner
        if owner and is_python:
            yield from (FunctionPlace(symbol.path, f"{owner}.{method}") for method in _CLASS_PROTOCOL)
        users = _module_users(code, change) if symbol.kind is SymbolKind.MODULE else _users(code.head, symbol)
    added = {other.symbol for other in code.symbols if not other.old}
    yield from [_place(user) for user in users if user not in added][:_MOST_USERS]


def _users(codebase: Codebase, symbol: Symbol) -> list[Symbol]:
    """The product's functions that name it, or that name a constant which does."""
    functions: list[Symbol] = []
    level = [symbol]
    for _ in range(_DEEPEST_USE):
        above = [user for used in level for user in callers(codebase, used) if codebase.role(user.path) is Role.PRODUCT]
        functions += [user for user in above if user.kind is SymbolKind.FUNCTION]
        level = [user for user in above if user.kind is SymbolKind.VARIABLE][:_MOST_USERS]
    return list(dict.fromkeys(functions))


def _module_users(code: ChangedCode, change: SymbolChange) -> list[Symbol]:
    """The functions of its file that use a name which the module's edited statements import or alter."""
    path = change.symbol.path
    symbols = code.head.symbols(path)
    hunks = [hunk for file in code.files if file.path == path for hunk in file.diff.hunks]
    hunks = [hunk for hunk in hunks if code.head.symbol_at(path, hunk.new_start) == change.symbol]
    words = set(re.findall(r"[\w$]+", " ".join(line for hunk in hunks for line in (*hunk.removed, *hunk.added))))
    names = words & {*code.head.imports(path), *(other.name for other in symbols if other.kind is SymbolKind.VARIABLE)}
    return [other for other in symbols if other.kind is SymbolKind.FUNCTION and names & other.definition.shape.words]


def public_callers(codebase: Codebase, symbol: Symbol) -> list[str]:
    """Its callers that are public, and the public callers of those that are not."""
    direct = _users(codebase, symbol)
    private = [user for user in direct if not user.is_public][:_MOST_CALLERS]
    users = [*direct, *(user for helper in private for user in _users(codebase, helper))]
    return list(dict.fromkeys(user.qualified_name for user in users if user.is_public and user != symbol))
