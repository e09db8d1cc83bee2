"""The call graph, worked out on demand. A mention counts as a call, so that callbacks and constants are in it.

Plain names are resolved. The object of a method seldom can be, so a method is matched by name in the files that
also name its class or import its file. Below tier 3, so is everything else.
"""

import contextlib
import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence

from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.files import Role, is_test_file, role_by_path
from prgate.code.languages import Language
from prgate.code.source import Reference
from prgate.code.symbols import Symbol, SymbolKind

MOST_FILES = 60
"""How many files are parsed for one name: the nearest that hold it."""
TEST_DEPTH = 3
"""How many calls may lie between a test and what it reaches."""
_MOST_CALLERS_FOLLOWED = 40
_OWN_OBJECT = ("self", "this", "cls", "Self")
_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "constructor")


def callers(codebase: Codebase, symbol: Symbol) -> Sequence[Symbol]:
    return callers_of_each(codebase, [symbol])[symbol]


def callers_of_each(
    codebase: Codebase, symbols: Collection[Symbol], among: Collection[str] | None = None
) -> Mapping[Symbol, Sequence[Symbol]]:
    """Quicker than asking for each, since git searches once. With `among`, only those files are read."""
    names: dict[Language, set[str]] = {}
    for symbol in symbols:
        names.setdefault(symbol.source.language, set()).add(_called(codebase, symbol).name)
    if among is None:
        for language, words in names.items():
            codebase.mentions.of(words, language)
    return {symbol: list(dict.fromkeys(_callers(codebase, _called(codebase, symbol), among))) for symbol in symbols}


def callees(codebase: Codebase, symbol: Symbol) -> Sequence[Symbol]:
    """The repository's own definitions that it names, and the members of its own class that it uses."""
    references = symbol.source.references(within=symbol.definition.parts[-1])
    named = (_referent(codebase, symbol, dotted) for dotted in dict.fromkeys(found.dotted for found in references))
    return [callee for callee in dict.fromkeys(named) if callee and callee != symbol]


def tests_reaching(codebase: Codebase, symbol: Symbol) -> Sequence[Symbol]:
    """Nearest first. Reading cannot see a test that comes in through a route, a command line or a registry."""
    tests: list[Symbol] = []
    seen, level = {symbol}, [symbol]
    for _ in range(TEST_DEPTH):
        above = callers_of_each(codebase, level[:_MOST_CALLERS_FOLLOWED]).values()
        fresh = [caller for caller in dict.fromkeys(caller for some in above for caller in some) if caller not in seen]
        seen.update(fresh)
        tests += filter(_is_test, fresh)
        level = [caller for caller in fresh if not _is_test(caller)]
    return tests


def _is_test(symbol: Symbol) -> bool:
    return symbol.is_inline_test or (is_test_file(symbol.path) and role_by_path(symbol.path) is Role.TEST)


def _called(codebase: Codebase, symbol: Symbol) -> Symbol:
    """A constructor is called by its class's name."""
    owner = codebase.symbol_named(symbol.path, symbol.owner) if symbol.name in _CONSTRUCTORS else None
    return owner or symbol


def _callers(codebase: Codebase, symbol: Symbol, among: Collection[str] | None) -> Iterator[Symbol]:
    if symbol.kind is SymbolKind.MODULE or not symbol.name.replace("$", "_").lstrip("#").isidentifier():
        return
    if among is None:
        mentioning = codebase.mentions.of([symbol.name], symbol.source.language)
    else:
        family = (path for path in among if path.endswith(symbol.source.language.family_suffixes))
        mentioning = [path for path in family if symbol.name in codebase.mentions.text(path)]
    nearest = sorted(mentioning, key=lambda path: -len(posixpath.commonprefix([path, symbol.path])))
    for path in [path for path in nearest if _may_see(codebase, path, symbol)][:MOST_FILES]:
        import_lines = {imported.line for imported in codebase.all_imports(path)}
        for reference in _references(codebase, path, symbol):
            caller = codebase.symbol_at(path, reference.line)
            if not caller or reference.line in import_lines or _is_namesake(caller, symbol, reference):
                continue
            if _is_matched_by_name(symbol, reference) or _referent(codebase, caller, reference.dotted) == symbol:
                yield caller


def _references(codebase: Codebase, path: str, symbol: Symbol) -> Sequence[Reference]:
    aliases = [local for local, imported in codebase.imports(path).items() if imported.name == symbol.name]
    names = tuple(sorted({symbol.name, *aliases}))
    with contextlib.suppress(UnreadableError):
        source = codebase.source(path)
        return source.derived(("references", names), lambda: list(source.references(names)))
    return ()


def _may_see(codebase: Codebase, path: str, symbol: Symbol) -> bool:
    lookup = codebase.lookup(symbol.path)
    if not symbol.owner or path == symbol.path or path in lookup.siblings(symbol.path):
        return True
    owner = symbol.owner.rpartition(".")[2]
    return owner in codebase.mentions.text(path) or codebase.mentions.may_import(path, lookup.import_words(symbol.path))


def _is_namesake(caller: Symbol, symbol: Symbol, reference: Reference) -> bool:
    """The symbol itself, or the place where another of its name is defined."""
    return caller == symbol or (caller.name == symbol.name and reference.dotted == symbol.name)


def _is_matched_by_name(symbol: Symbol, reference: Reference) -> bool:
    return symbol.source.language.tier < 3 or (bool(symbol.owner) and "." in reference.dotted)


def _referent(codebase: Codebase, user: Symbol, dotted: str) -> Symbol | None:
    start, _, rest = dotted.partition(".")
    if start in _OWN_OBJECT:
        return codebase.symbol_named(user.path, f"{user.owner}.{rest}")
    return codebase.resolve(user.path, dotted) if start else None
