"""Which definition at head is which definition of the base, through moves and renames."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise

from prgate.code.matching import one_to_one
from prgate.code.shape import leaves_of
from prgate.code.symbols import Symbol, SymbolKind

Pair = tuple[Symbol, Symbol]

# Below this many tokens, two definitions can be equal by chance.
_FEWEST_TELLING_TOKENS = 8
_LIKENESS_OF_A_NAMESAKE = 0.5
_LIKENESS_OF_A_RENAME = 0.75
_MOST_COMPARISONS = 40_000


class SymbolPairing:
    """Each step takes its pairs out of `old` and `new`, which end as what was removed and what was added."""

    def __init__(self, old: Iterable[Symbol], new: Iterable[Symbol]) -> None:
        self.old, self.new = list(old), list(new)
        self.pairs: list[Pair] = []

    def within_a_file(self) -> None:
        # Overloads and accessors share a name, so the text and then the signature tell them apart.
        self._by_key(lambda symbol: (symbol.qualified_name, symbol.text))
        self._by_key(lambda symbol: (symbol.qualified_name, self._overload(symbol)))
        self._by_key(lambda symbol: symbol.qualified_name)

    def across_files(self) -> None:
        if not self.old or not self.new:
            return
        self._by_key(lambda symbol: _movable(symbol) and (symbol.qualified_name, symbol.definition.shape.tokens))
        self._by_key(lambda symbol: _is_telling(symbol) and (symbol.name, symbol.definition.shape.tokens))
        self._by_key(lambda symbol: _is_telling(symbol) and (symbol.kind, _nameless(symbol)))
        self._by_likeness(lambda symbol: symbol.name, _LIKENESS_OF_A_NAMESAKE)
        self._by_likeness(lambda symbol: _is_telling(symbol) and (symbol.path, symbol.owner), _LIKENESS_OF_A_RENAME)
        self._classes_by_members()

    def _overload(self, symbol: Symbol) -> Hashable:
        return symbol.kind, symbol.definition.shape.signature if symbol.kind is SymbolKind.FUNCTION else ()

    def _by_key(self, key: Callable[[Symbol], Hashable]) -> None:
        """A false key pairs with nothing."""
        waiting = _grouped(self.old, key)
        self._take([(partners.pop(0), new) for new in self.new if (partners := waiting.get(key(new)))])

    def _by_likeness(self, key: Callable[[Symbol], Hashable], least: float) -> None:
        groups = _grouped(filter(_movable, self.old), key)
        candidates = [(old, new) for new in self.new for old in groups.get(key(new), ()) if old.kind is new.kind]
        candidates = candidates[:_MOST_COMPARISONS]
        bigrams = {symbol: _bigrams(symbol) for symbol in {symbol for pair in candidates for symbol in pair}}
        likeness = {(old, new): _likeness(bigrams[old], bigrams[new]) for old, new in candidates}
        ranked = sorted(candidates, key=lambda pair: -likeness[pair])
        self._take(one_to_one(pair for pair in ranked if likeness[pair] >= least))

    def _classes_by_members(self) -> None:
        """A class has few tokens of its own. It is the one that most of its members went to."""
        went = Counter((old.definition.parent, new.definition.parent) for old, new in self.pairs)
        old, new = ({symbol.definition: symbol for symbol in side if _movable(symbol)} for side in (self.old, self.new))
        ranked = (
            (old[was], new[now])
            for (was, now), count in went.most_common()
            if was in old and now in new and 2 * count > len(was.members)
        )
        self._take(one_to_one(ranked))

    def _take(self, pairs: Sequence[Pair]) -> None:
        old, new = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
        self.old = [symbol for symbol in self.old if symbol not in old]
        self.new = [symbol for symbol in self.new if symbol not in new]
        self.pairs += pairs


def _grouped(symbols: Iterable[Symbol], key: Callable[[Symbol], Hashable]) -> dict[Hashable, list[Symbol]]:
    groups = defaultdict(list)
    for symbol in symbols:
        if found := key(symbol):
            groups[found].append(symbol)
    return dict(groups)


def _movable(symbol: Symbol) -> bool:
    return symbol.kind is not SymbolKind.MODULE


def _is_telling(symbol: Symbol) -> bool:
    shape = symbol.definition.shape
    return _movable(symbol) and len(shape.leaves) - len(leaves_of(shape.signature)) >= _FEWEST_TELLING_TOKENS


def _nameless(symbol: Symbol) -> tuple[str, ...]:
    return tuple("" if token == symbol.name else token for token in symbol.definition.shape.tokens)


def _bigrams(symbol: Symbol) -> Counter[tuple[str, str]]:
    return Counter(pairwise(["", *(leaf for leaf in symbol.definition.shape.leaves if leaf != symbol.name)]))


def _likeness(first: Counter[tuple[str, str]], second: Counter[tuple[str, str]]) -> float:
    return 2 * (first & second).total() / (first.total() + second.total() or 1)
