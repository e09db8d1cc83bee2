"""What a change does to the product that tests may follow: what it removes, renames, rewords or calls anew."""

import posixpath
import re
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from prgate.checks.static.weakened_tests.loss import Follows
from prgate.code.changes import ChangedFile, ChangeKind, SymbolChange, changed_code
from prgate.code.files import Role, language_of, role_by_path
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node
from prgate.model.change import Change

_WORD = re.compile(r"[A-Za-z_]\w{2,}")
_TOKEN = re.compile(r"\w+")
_FIELD = re.compile(r"""^[ \t]*["']?(\w+)["']?\??:|\b(?:self|this)\.(\w+) *=|json:"(\w+)""", re.MULTILINE)
_COMPOUND = re.compile(r"[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z]")
_NEGATIONS = frozenset(("no", "not", "never", "cannot", "t", "true", "false", "error", "failed"))
_SHORTEST_PHRASE = 8
_FEWEST_SPACES = 3
_FEWEST_WORDS = 6
_SHORTEST_MESSAGE = 3
_TAIL = 20


class ProductChange:
    def __init__(self, change: Change) -> None:
        self._code = changed_code(change)
        self._nowhere: dict[str, bool] = {}

    @cached_property
    def _files(self) -> list[ChangedFile]:
        others = (Role.TEST, Role.DOCUMENTATION)
        return [
            file for file in self._code.files if not file.diff.opaque and file.role not in others and _is_ours(file)
        ]

    @cached_property
    def _symbols(self) -> list[SymbolChange]:
        changes = dict.fromkeys(change for file in self._files for change in file.symbols)
        return [change for change in changes if not change.symbol.is_inline_test]

    @cached_property
    def removed(self) -> str:
        return "\n".join(text for file in self._files for text in self._product_lines(file, is_added=False))

    @cached_property
    def _added(self) -> str:
        return "\n".join(text for file in self._files for text in self._product_lines(file, is_added=True))

    def _product_lines(self, file: ChangedFile, is_added: bool) -> Iterator[str]:
        """Tests inside the file are left out."""
        side, path = (self._code.head, file.path) if is_added else (self._code.base, file.diff.paths[0])
        tests = [symbol for symbol in side.symbols(path) if symbol.is_inline_test and not symbol.owner]
        lines = file.diff.added_lines() if is_added else file.diff.removed_lines()
        for line in lines:
            if not any(test.first_line <= line.number <= test.last_line for test in tests):
                yield line.text

    @cached_property
    def _remaining(self) -> str:
        return "\n".join(self._code.head.tree.text(file.path) or "" for file in self._files)

    @cached_property
    def _removed_symbols(self) -> set[Symbol]:
        return {change.symbol for change in self._symbols if change.kind is ChangeKind.REMOVED}

    @cached_property
    def _undefined(self) -> set[str]:
        remaining = {symbol.name for file in self._files for symbol in self._code.head.symbols(file.path)}
        return {symbol.name for symbol in self._removed_symbols} - remaining

    @cached_property
    def _deleted_modules(self) -> set[str]:
        deleted = (file.path for file in self._files if file.diff.status == "deleted" and language_of(file.path))
        return {posixpath.basename(path).partition(".")[0] for path in deleted}

    @cached_property
    def _dropped(self) -> set[str]:
        """The words that the changed files no longer have, and the names of deleted modules."""
        gone = set(_WORD.findall(self.removed)) | self._deleted_modules
        return gone - set(_WORD.findall(self._remaining)) - self.renames.keys()

    @cached_property
    def _fields(self) -> set[str]:
        return {"".join(groups) for groups in _FIELD.findall(self.removed)} & self._dropped

    def has_removed(self, node: Node, local: Container[str] = ()) -> bool:
        """Whether it uses something that left the product. `local` names belong to the test."""
        words = set()
        for part in node.walk():
            is_phrase = part.kind == "string" and len(part.value) >= _SHORTEST_PHRASE
            if is_phrase and part.value in self.removed and part.value not in self._remaining:
                return True
            if part.kind in ("member", "keyword", "string") and part.value in self._fields:
                return True
            if part.kind == "import":
                words |= set(re.split(r"[./]", part.value)) & (self._deleted_modules | self._imported)
            elif part.kind in ("member", "keyword", "string") or self._is_products_name(part, local):
                words.update(re.split(r"[./]", part.value))
        if any(word in self._dropped or _COMPOUND.search(word) for word in words & self._undefined):
            return True
        return any(map(self._is_nowhere, sorted(words & self._dropped, key=lambda word: word not in self._nowhere)))

    def _is_products_name(self, node: Node, local: Container[str]) -> bool:
        """`ValueError` and `round` do not leave when the product stops using them."""
        if node.kind != "name" or node.value in local:
            return False
        return node.value in self._undefined or node.value in self._deleted_modules or node.value in self._imported

    @cached_property
    def _imported(self) -> set[str]:
        """What the changed files used to import."""
        return {name for file in self._files for name in self._code.base.imports(file.diff.paths[0])}

    def has_removed_name(self, path: str, dotted: str) -> bool:
        """For a name that a test imports, though another of that name may remain."""
        is_candidate = any(symbol.name == dotted.rpartition(".")[2] for symbol in self._removed_symbols)
        return is_candidate and self._code.base.resolve(path, dotted) in self._removed_symbols

    def _is_nowhere(self, word: str) -> bool:
        """A word also leaves a file when only a use of it does."""
        if word not in self._nowhere:
            holders = self._code.head.tree.grep([word])
            self._nowhere[word] = not any(language_of(path) and role_by_path(path) is not Role.TEST for path in holders)
        return self._nowhere[word]

    @cached_property
    def renames(self) -> Mapping[str, str]:
        """Of symbols, of parameters that keep their place, and of files."""
        found = {}
        for file in self._code.files:
            old, new = (posixpath.basename(file.diff.paths[index]).partition(".")[0] for index in (0, -1))
            found[old] = new
        for change in self._symbols:
            if change.old and change.new:
                found[change.old.name] = change.new.name
                found.update(_renamed_parameters(change.old, change.new))
        return {old: new for old, new in found.items() if old != new}

    def followed_by(self, was: str, now: str) -> Follows | None:
        """For an expected text that is edited."""
        if self.rewords(was, now):
            return Follows.CONTENT
        return Follows.INTERFACE if self.follows_rename(was, now) else None

    def follows_rename(self, was: str, now: str) -> bool:
        old, new = _TOKEN.findall(was), _TOKEN.findall(now)
        edits = [(before, after) for before, after in zip(old, new, strict=False) if before != after]
        return (
            len(old) == len(new) and bool(edits) and all(self.renames.get(before) == after for before, after in edits)
        )

    def has_new_signature(self, name: str) -> bool:
        """A class counts by its constructor or its fields."""
        signatures = (change.symbol for change in self._symbols if change.kind is ChangeKind.SIGNATURE)
        types = (change.symbol for change in self._symbols if change.symbol.kind is not SymbolKind.FUNCTION)
        return any(name in (symbol.name, symbol.owner) for symbol in signatures) or any(
            symbol.name == name and symbol.kind is not SymbolKind.VARIABLE for symbol in types
        )

    def rewords(self, was: str, now: str) -> bool:
        """Whether both are sentences, and differ only by words that the product gains or loses."""
        old, new = _plain_words(was), _plain_words(now)
        is_prose = all(text.count(" ") >= _FEWEST_SPACES for text in (was, now))
        gone, come = set(old) - set(new), set(new) - set(old)
        if not (is_prose or (len(old) >= _FEWEST_WORDS and come and not gone)):
            return False
        if any(word.isdigit() for word in gone) or (gone and not _NEGATIONS.isdisjoint(gone ^ come)):
            return False
        if not gone and not come:
            return now.rstrip("\"',")[-_TAIL:] in self._added
        is_related = len(gone) < len(set(old)) / 2 or was.strip("\"'`") in self.removed
        return is_related and gone <= self._vocabulary[0] and come <= self._vocabulary[1]

    def rewrites_message(self, was: str, now: str) -> bool:
        """The old words left the product and the new ones came in, so it is not another of its errors."""
        old, new = _plain_words(was), _plain_words(now)
        gone, come = set(old) - set(new), set(new) - set(old)
        if not come or any(word.isdigit() for word in gone) or min(len(old), len(new)) < _SHORTEST_MESSAGE:
            return False
        return _is_phrase_of(old, self.removed) and _is_phrase_of(new, self._added)

    @cached_property
    def new_names(self) -> set[str]:
        """Of the functions and fields that it adds."""
        return {change.symbol.name for change in self._symbols if change.kind is ChangeKind.ADDED}

    def has_removed_class(self, name: str) -> bool:
        return name in self._undefined and any(
            symbol.name == name and symbol.kind is SymbolKind.CLASS for symbol in self._removed_symbols
        )

    @cached_property
    def _vocabulary(self) -> list[set[str]]:
        return [set(_plain_words(text)) for text in (self.removed, self._added)]


def _is_ours(file: ChangedFile) -> bool:
    return file.role is not Role.GENERATED or file.language is not None


def _renamed_parameters(old: Symbol, new: Symbol) -> Iterator[tuple[str, str]]:
    was, now = old.definition.shape.signature, new.definition.shape.signature
    if len(was) == len(now):
        pairs = zip(was, now, strict=True)
        is_new = ((before, after) for before, after in pairs if before not in now and after not in was)
        yield from (
            pair for pair in is_new if pair[0] not in new.definition.shape.words and "".join(pair).isidentifier()
        )


def _is_phrase_of(words: list[str], lines: str) -> bool:
    """Most of its pairs of words are there. The rest may be filled in."""
    pairs = set(pairwise(word for word in words if not word.isdigit()))
    return 2 * len(pairs & set(pairwise(_plain_words(lines)))) > len(pairs)


def _plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.replace("\\n", " "))
