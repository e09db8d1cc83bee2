"""One side of a change: its files as code, and what their names refer to."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from prgate.code.embedded import may_embed
from prgate.code.errors import UnreadableError
from prgate.code.files import Role
from prgate.code.frontend import Import, ModuleLookup, frontend_of
from prgate.code.languages import Language
from prgate.code.mentions import Mentions
from prgate.code.parsing import language_in, source_in
from prgate.code.roles import Roles
from prgate.code.source import SourceFile
from prgate.code.symbols import Symbol
from prgate.model.change import Tree
from prgate.model.check import Shared

_LONGEST_REEXPORT_CHAIN = 8


class Codebase:
    """Only `source` raises for a file that cannot be parsed; to the other methods such a file is empty."""

    def __init__(self, tree: Tree, of_interest: Collection[str] = ()) -> None:
        """Naming the files `of_interest` lets their roles be found with one search."""
        self.tree = tree
        self.mentions = Mentions(tree)
        self._known = Shared()
        self._roles = Roles(self, of_interest)

    def language(self, path: str) -> Language | None:
        return self._known.get(("language", path), lambda: language_in(self.tree, path))

    def source(self, path: str) -> SourceFile:
        return self._known.get(("source", path), lambda: source_in(self.tree, path))

    def role(self, path: str) -> Role:
        return self._known.get(("role", path), lambda: self._roles.of(path))

    def symbols(self, path: str) -> Sequence[Symbol]:
        """In the order of the file. The first stands for the module itself. None below tier 2."""
        return self._known.get(("symbols", path), lambda: self._symbols(path))

    def symbol_at(self, path: str, line: int) -> Symbol | None:
        """The innermost."""
        return next(
            (found for found in reversed(self.symbols(path)) if found.first_line <= line <= found.last_line), None
        )

    def symbol_named(self, path: str, qualified_name: str) -> Symbol | None:
        named = self._known.get(("named", path), lambda: {found.qualified_name: found for found in self.symbols(path)})
        return named.get(qualified_name)

    def all_imports(self, path: str) -> Sequence[Import]:
        with contextlib.suppress(UnreadableError):
            return self.source(path).imports
        return ()

    def imports(self, path: str) -> Mapping[str, Import]:
        """By the name that each binds."""
        return self._known.get(
            ("imports", path), lambda: {found.local: found for found in self.all_imports(path) if found.local}
        )

    def lookup(self, path: str) -> ModuleLookup:
        language = self.language_of_code(path)
        kind = frontend_of(language).lookup if language else ModuleLookup
        return self._known.get(kind.__name__, lambda: kind(self.tree))

    def files_of(self, path: str, module: str) -> Sequence[str]:
        """The repository's files that an import of `module` in `path` means."""
        return self._known.get(("files", path, module), lambda: self.lookup(path).files(path, module))

    def imported_files(self, path: str) -> Collection[str]:
        """The repository's files that this one loads."""
        return self._known.get(("imported", path), lambda: dict.fromkeys(self._imported_files(path)).keys())

    def importers(self, path: str) -> Sequence[str]:
        language, words = self.language(path), self.lookup(path).import_words(path)
        candidates = self.mentions.importing(words, language) if language else ()
        return [other for other in candidates if other != path and path in self.imported_files(other)]

    def resolve(self, path: str, dotted: str) -> Symbol | None:
        """The repository's own definition that a name at the top of a file refers to."""
        found = self._follow(path, dotted, _LONGEST_REEXPORT_CHAIN)
        return found if isinstance(found, Symbol) else None

    def qualified_name(self, path: str, dotted: str) -> str | None:
        """A library's name, through aliases and re-exports. One that nothing binds is itself; our own is None."""
        found = self._follow(path, dotted, _LONGEST_REEXPORT_CHAIN)
        if found is None:
            return None if self._binding(path, dotted) or self._defined(path, dotted.partition(".")[0]) else dotted
        return found if isinstance(found, str) else None

    def _symbols(self, path: str) -> Sequence[Symbol]:
        language = self.language_of_code(path)
        if language and language.tier >= 2:
            with contextlib.suppress(UnreadableError):
                return [Symbol(path, definition) for definition in self.source(path).definitions]
        return ()

    def language_of_code(self, path: str) -> Language | None:
        """For a page or a notebook, that of its script."""
        with contextlib.suppress(UnreadableError):
            return self.source(path).language if may_embed(path) else self.language(path)
        return None

    def _imported_files(self, path: str) -> Iterator[str]:
        lookup = self.lookup(path)
        for imported in self.all_imports(path):
            for module in filter(None, (imported.module, lookup.submodule(imported.module, imported.name))):
                for file in self.files_of(path, module):
                    yield from (file, *lookup.initializers(file))

    def _follow(self, path: str, dotted: str, steps: int) -> Symbol | str | None:
        if not steps:
            return None
        if binding := self._binding(path, dotted):
            rest = dotted.removeprefix(binding.local)
            if binding.name == "default" and rest:
                return self._follow_default(path, binding.module, rest[1:], steps)
            return self._follow_into(path, binding.module, (binding.name + rest).lstrip("."), steps)
        if symbol := self._defined(path, dotted):
            return symbol
        stars = (found.module for found in self.all_imports(path) if found.name == "*")
        files = (file for module in stars for file in self.files_of(path, module))
        return _first(self._follow(file, dotted, steps - 1) for file in files)

    def _follow_default(self, path: str, module: str, dotted: str, steps: int) -> Symbol | str | None:
        exported = self._follow_into(path, module, "default", steps)
        member = isinstance(exported, Symbol) and self.symbol_named(exported.path, f"{exported.name}.{dotted}")
        return member or self._follow_into(path, module, dotted, steps)

    def _follow_into(self, path: str, module: str, dotted: str, steps: int) -> Symbol | str | None:
        files = self.files_of(path, module)
        name, _, rest = dotted.partition(".")
        if found := _first(self._follow(file, dotted or "default", steps - 1) for file in files):
            return found
        submodule = self.lookup(path).submodule(module, name)
        if submodule and self.files_of(path, submodule):
            return self._follow_into(path, submodule, rest, steps)
        if files or module.startswith("."):
            return None
        return module if dotted in ("", "default") else f"{module}.{dotted}"

    def _binding(self, path: str, dotted: str) -> Import | None:
        """The import of the longest start of a dotted name."""
        imports = self.imports(path)
        while dotted and dotted not in imports:
            dotted = dotted.rpartition(".")[0]
        return imports.get(dotted)

    def _defined(self, path: str, qualified_name: str) -> Symbol | None:
        if qualified_name == "default":
            return self._default_export(path)
        if symbol := self.symbol_named(path, qualified_name):
            return symbol
        name = qualified_name.rpartition(".")[2]
        siblings = (file for file in self.lookup(path).siblings(path) if name in self.mentions.text(file))
        return next(filter(None, (self.symbol_named(file, qualified_name) for file in siblings)), None)

    def _default_export(self, path: str) -> Symbol | None:
        with contextlib.suppress(UnreadableError):
            source = self.source(path)
            return self.symbol_named(path, source.frontend.default_export(source.syntax))
        return None


def _first(results: Iterable[Symbol | str | None]) -> Symbol | str | None:
    return next(filter(None, results), None)
