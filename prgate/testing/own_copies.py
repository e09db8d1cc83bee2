"""Tests that check a copy of the product's code, kept in the test's own file."""

from dataclasses import dataclass

from prgate.code.files import Role
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node, likeness, words_in
from prgate.model.wording import code
from prgate.testing.model import TestFunction
from prgate.testing.subjects import calls_examined, known_values, traced
from prgate.testing.suite import Suite

_ALIKE = 0.6
_MOST_FILES = 10
# By these, code that imports nothing can still reach the product.
_REACHING_OUT = frozenset(("open", "fetch", "require", "import", "eval", "exec", "__import__", "getattr", "system"))


@dataclass(frozen=True)
class OwnCopy:
    copy: Node
    name: str
    original: Symbol

    @property
    def complaint(self) -> str:
        """Completes a sentence that starts with the test's name."""
        return f"runs its own copy of {code(self.name)}, and not the one in {code(self.original.path)}"


def own_copy(suite: Suite, test: TestFunction) -> OwnCopy | None:
    """All that the test asserts is about its own function or class, and the product has one of that name."""
    definitions = _own_definitions(suite, test)
    if definitions.keys().isdisjoint(words_in(test.body)):
        return None
    values = known_values(suite, test)
    conditions = [traced(assertion.condition, values) for assertion in suite.assertions(test)]
    examined = [[call.dotted.partition(".")[0] for call in calls_examined(condition)] for condition in conditions]
    names = {name for called in examined for name in called}
    if not names or not all(examined) or not names <= definitions.keys():
        return None
    calls = (call.written for call in suite.flow(test).calls)
    made = (node for tree in (*conditions, *calls) for node in tree.walk() if node.kind == "call" and node.origin)
    own = {*definitions, *suite.flow(test).variables, "len"}
    if any(call.dotted.partition(".")[0] not in own and not call.is_new for call in made):
        return None
    if not test.tables and any(words_in(condition) & set(test.parameters) - {"t"} for condition in conditions):
        return None
    found = (_copied(suite, test, name, definitions[name]) for name in sorted(names))
    return next(filter(None, found), None)


def _own_definitions(suite: Suite, test: TestFunction) -> dict[str, Node]:
    file = suite.file(test.path)
    helpers = (function for function in file.functions if not (function.is_test or function.is_fixture))
    found = {helper.name: helper.node for helper in helpers if helper.encloses(test)}
    found |= {node.value: node for node in test.body.parts if node.kind in ("class", "function")}
    # In Rust, the top of the file may be the product itself.
    classes = [node for node in file.root.parts if node.kind == "class" and not file.framework.MARKER]
    return found | {node.value: node for node in classes if node.value not in test.scope}


def _copied(suite: Suite, test: TestFunction, name: str, copy: Node) -> OwnCopy | None:
    """One that calls its namesake only wraps it."""
    if any(node.kind == "member" and node.value == name for node in copy.walk()):
        return None
    codebase, language = suite.codebase, suite.framework(test).source.language
    holders = [path for path in codebase.mentions.of([name], language) if codebase.role(path) is Role.PRODUCT]
    namesakes = (symbol for path in holders[:_MOST_FILES] for symbol in codebase.symbols(path) if symbol.name == name)
    for symbol in namesakes:
        if symbol.kind not in (SymbolKind.FUNCTION, SymbolKind.CLASS) or _is_beside_tests(suite, symbol):
            continue
        if _is_self_contained(suite, test, copy) or likeness(_pieces(copy), _pieces(symbol.node)) >= _ALIKE:
            return OwnCopy(copy, name, symbol)
    return None


def _is_beside_tests(suite: Suite, symbol: Symbol) -> bool:
    """Tests also stand where the product does: inline, or in a module that others' tests extend."""
    files = suite.readable([symbol.path] if suite.holds_tests(symbol.path) else [])
    lines = (helper.written.line for file in files for helper in file.named.get(symbol.name, ()))
    return symbol.is_inline_test or any(symbol.first_line <= line <= symbol.last_line for line in lines)


def _is_self_contained(suite: Suite, test: TestFunction, copy: Node) -> bool:
    """It cannot be a way into the product, since it names nothing from outside itself."""
    file, words = suite.file(test.path), words_in(copy)
    if file.framework.SHARES_NAMES:
        parameters = words_in(copy.parts[0])
        calls = (node for node in copy.parts[1].walk() if node.kind == "call")
        return all(call.dotted.partition(".")[0] in (*parameters, "len") for call in calls)
    outside = {*suite.codebase.imports(test.path), *file.values, *file.named, *_REACHING_OUT} - {copy.value}
    members = {node.value for node in copy.walk() if node.kind == "function"}
    has_wildcard = any(found.name == "*" for found in suite.codebase.all_imports(test.path))
    return words.isdisjoint(outside - members) and not has_wildcard


def _pieces(definition: Node) -> set[Node]:
    bodies = (node.parts[1] for node in definition.walk() if node.kind == "function")
    return {node for body in bodies for node in body.walk() if node.kind not in ("block", "list")}
