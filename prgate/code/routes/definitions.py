"""Finds what a handler's or a guard's name stands for, where the class of its object is not known."""

from difflib import SequenceMatcher
from weakref import WeakKeyDictionary

from prgate.code.codebase import Codebase
from prgate.code.symbols import Symbol, SymbolKind
from prgate.model.check import Shared

_KNOWN: WeakKeyDictionary[Codebase, Shared] = WeakKeyDictionary()


def definition_of(codebase: Codebase, path: str, dotted: str) -> Symbol | None:
    """As `resolve`, but a method is also sought by its name in the files that this one sees."""
    known = _KNOWN.setdefault(codebase, Shared())
    return known.get((path, dotted), lambda: _definition(codebase, path, dotted, known)) if dotted else None


def _definition(codebase: Codebase, path: str, dotted: str, known: Shared) -> Symbol | None:
    owner, _, name = dotted.rpartition(".")
    found = codebase.resolve(path, dotted)
    if found or not owner or codebase.qualified_name(path, dotted) not in (None, dotted):
        return found
    texts = known.get(path, lambda: _visible_texts(codebase, path))
    files = [path] if owner in ("self", "this") else [file for file, text in texts.items() if name in text]
    functions = (symbol for file in files for symbol in codebase.symbols(file) if symbol.kind is SymbolKind.FUNCTION)
    methods = [function for function in functions if function.name == name and function.owner]
    # Among several, `orders.list` means that of `OrderService`.
    variable = owner.rpartition(".")[2].lower()
    likeness = [SequenceMatcher(a=variable, b=method.owner.lower()).ratio() for method in methods]
    is_clear = methods and likeness.count(max(likeness)) == 1
    return methods[likeness.index(max(likeness))] if is_clear else None


def _visible_texts(codebase: Codebase, path: str) -> dict[str, str]:
    files = (path, *codebase.lookup(path).siblings(path), *codebase.imported_files(path))
    return {file: codebase.mentions.text(file) for file in files}
