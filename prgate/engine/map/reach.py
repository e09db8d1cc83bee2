"""Who calls a few changed definitions, and whether a test leads to them, found with little parsing."""

from collections.abc import Collection, Sequence

from prgate.code.calls import callers_of_each
from prgate.code.changes import ChangedCode, ChangeKind
from prgate.code.files import is_test_code
from prgate.code.symbols import Symbol, SymbolKind

MANY = 5
MOST_FILES = 12
"""How many unchanged files are parsed, for all the definitions together."""
DEPTH = 4
"""How many calls may lie between a test and what it reaches."""

_WIDEST_LEVEL = 10


class Reach:
    def __init__(self, code: ChangedCode, symbols: Collection[Symbol]) -> None:
        self._code = code
        self._head = code.head
        self._edited = [change.new for change in code.symbols if change.new and change.changes_logic]
        self._added = {change.symbol for change in code.symbols if change.kind is ChangeKind.ADDED}
        self._parsed: set[str] = set()
        self._callers: dict[Symbol, tuple[Sequence[Symbol], bool]] = {}
        for language in {symbol.source.language for symbol in symbols}:
            # One search for all.
            self._head.mentions.of([symbol.name for symbol in symbols if symbol.source.language is language], language)

    def many_callers(self, symbol: Symbol) -> int | None:
        """Outside the tests, with methods matched by name. None where there are few."""
        product = (path for path in self._mentioning(symbol) if not is_test_code(path))
        if symbol in self._added or sum(self._head.mentions.text(path).count(symbol.name) for path in product) <= MANY:
            return None
        callers = sum(not _is_test(caller) for caller in self._callers_of(symbol)[0])
        return callers if callers >= MANY else None

    def new_tests(self, symbol: Symbol) -> list[Symbol]:
        """The tests that lead to it, where they and every call on the way are part of the change."""
        if not any(map(_is_test, self._edited)):
            return []
        tests: list[Symbol] = []
        seen, level = {symbol}, [symbol]
        for _ in range(DEPTH):
            above = dict.fromkeys(caller for callee in level[:_WIDEST_LEVEL] for caller in self._edited_callers(callee))
            fresh = [caller for caller in above if caller not in seen]
            seen.update(fresh)
            tests += filter(_is_test, fresh)
            level = [caller for caller in fresh if not _is_test(caller)]
        return tests

    def is_untested(self, symbol: Symbol) -> bool:
        """Only where every chain of callers was followed to its end, and no test so much as names one of them."""
        if symbol.kind is not SymbolKind.FUNCTION or not symbol.name.isidentifier():
            return False
        seen, level = {symbol}, [symbol]
        for _ in range(DEPTH):
            if len(level) > _WIDEST_LEVEL:
                return False
            self._head.mentions.of([callee.name for callee in level], symbol.source.language)
            if any(map(self._may_be_tested, level)):
                return False
            above = dict.fromkeys(caller for callee in level for caller in self._ways_into(callee))
            level = [caller for caller in above if caller not in seen]
            seen.update(level)
            if not level:
                return True
        return False

    def _edited_callers(self, symbol: Symbol) -> Sequence[Symbol]:
        naming = {edited for edited in self._edited if symbol.name in edited.definition.shape.words} - {symbol}
        among = sorted({edited.path for edited in naming})[:_WIDEST_LEVEL]
        return [caller for caller in callers_of_each(self._head, [symbol], among)[symbol] if caller in naming]

    def _may_be_tested(self, symbol: Symbol) -> bool:
        """Code at the top of a file runs on import, and may hand a function to a router or a registry."""
        if (
            _is_test(symbol)
            or symbol.kind in (SymbolKind.MODULE, SymbolKind.VARIABLE)
            or not symbol.name.isidentifier()
        ):
            return True
        mentioning = self._mentioning(symbol)
        return len(mentioning) > MOST_FILES or any(map(is_test_code, mentioning)) or not self._callers_of(symbol)[1]

    def _ways_into(self, symbol: Symbol) -> Sequence[Symbol]:
        """A framework calls a method that nothing else does, and a decorator may register a function anywhere."""
        callers = self._callers_of(symbol)[0]
        if not callers and (owner := self._head.symbol_named(symbol.path, symbol.owner)):
            return [owner]
        if not callers and (symbol.owner or len(symbol.definition.parts) > 1 or symbol.text.startswith("@")):
            return self._head.symbols(symbol.path)[:1]
        return callers

    def _callers_of(self, symbol: Symbol) -> tuple[Sequence[Symbol], bool]:
        """And whether they are all that the product has."""
        if symbol not in self._callers:
            product = [path for path in self._mentioning(symbol) if not is_test_code(path)]
            unchanged = [path for path in product if not self._code.file(path) and path not in self._parsed]
            # An unchanged file that holds a new definition's name most likely means another.
            if symbol not in self._added:
                self._parsed.update(unchanged[: MOST_FILES - len(self._parsed)])
            among = [path for path in product if self._code.file(path) or path in self._parsed]
            self._callers[symbol] = callers_of_each(self._head, [symbol], among)[symbol], len(among) == len(product)
        return self._callers[symbol]

    def _mentioning(self, symbol: Symbol) -> Sequence[str]:
        return self._head.mentions.of([symbol.name], symbol.source.language)


def _is_test(symbol: Symbol) -> bool:
    return symbol.is_inline_test or is_test_code(symbol.path)
