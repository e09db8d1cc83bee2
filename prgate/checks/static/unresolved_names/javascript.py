"""The relative imports of JavaScript and TypeScript files that lead nowhere."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import partial

from prgate.checks.static.unresolved_names.generated import is_generated
from prgate.checks.static.unresolved_names.problems import DefinedName, UnresolvedName, lines_in_focus
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.files import folders_above, language_of
from prgate.code.frontend import Import
from prgate.code.languages import languages
from prgate.code.languages.javascript.exports import Exports, exports_of
from prgate.code.languages.javascript.lookup import COMPILED, JavaScriptLookup, is_relative, relative_stem
from prgate.model.change import FileChange
from prgate.model.finding import Severity
from prgate.model.wording import code

_RELATIVE_PATH = re.compile(r"['\"]\.\.?[/'\"]")
_UNKNOWN = Exports(frozenset(), is_open=True)


class JavaScriptNames:
    def __init__(self, codebase: Codebase) -> None:
        self.suffixes = languages()["javascript"].family_suffixes
        self._codebase = codebase
        self._tree = codebase.tree
        self._lookup = JavaScriptLookup(codebase.tree)

    def obstacle(self, path: str) -> str | None:
        try:
            self._codebase.source(path)
        except UnreadableError as error:
            return str(error)
        return None

    def definitions(self, path: str) -> set[DefinedName]:
        exported = self._exports(path).names
        # Importers choose their own name for a default export, so they are found by the file's.
        by_file = self.names_of_file(path) if "default" in exported else set()
        return by_file | {
            DefinedName(name, rf"{re.escape(name)}\b[^(){{}}]*\}}\s*from") for name in exported - {"default"}
        }

    def names_of_file(self, path: str) -> set[DefinedName]:
        folder, name = posixpath.split(path)
        stem = name.partition(".")[0]
        names = {posixpath.basename(folder), stem} if stem == "index" else {stem}
        return {DefinedName(name, rf"['\"]\.[^'\"\n]*/{re.escape(name)}[./'\"]") for name in names if name}

    def problems(self, path: str, file: FileChange | None, words: Collection[str] | None) -> Iterator[UnresolvedName]:
        text = self._codebase.mentions.text(path)
        if not _RELATIVE_PATH.search(text):
            return
        focus = lines_in_focus(text, file, ())
        by_module: dict[tuple[str, bool], list[Import]] = {}
        for imported in self._codebase.all_imports(path):
            if is_relative(imported.module):
                by_module.setdefault((imported.module, imported.is_guarded), []).append(imported)
        for (module, _), imports in by_module.items():
            mentions = {*re.split(r"[/.]", module), _name(module), *(imported.name for imported in imports)}
            lines = [imported.line for imported in imports]
            if (
                words is None
                or focus(min(lines), self._line_of(module, path, max(lines)))
                or not mentions.isdisjoint(words)
            ):
                yield from self._broken(path, module, imports)

    def _broken(self, path: str, module: str, imports: list[Import]) -> Iterator[UnresolvedName]:
        stem = relative_stem(path, module)
        if stem is None:
            return
        if targets := self._lookup.targets(stem):
            # A query such as `?raw` hands the file to a bundler's plugin, which chooses its exports.
            if "?" not in module:
                yield from self._missing_exports(path, targets, imports)
            return
        siblings = self._tree.children(posixpath.dirname(stem))
        yield UnresolvedName(
            rule="module",
            name=_name(module),
            path=path,
            line=self._line_of(module, path, imports[0].line),
            message=f"The import {code(module)} matches no file.",
            candidates=partial(list, [_name(sibling) for sibling in siblings]),
            is_doubtful=partial(self._may_appear, stem, path),
            severity=Severity.WARN if imports[0].is_guarded else Severity.BLOCK,
            cause=COMPILED.sub("", stem),
        )

    def _line_of(self, module: str, path: str, start: int) -> int:
        """A statement names its module last."""
        lines = enumerate(self._codebase.source(path).lines[start - 1 :], start)
        return next((number for number, line in lines if module in line), start)

    def _missing_exports(self, path: str, targets: list[str], imports: list[Import]) -> Iterator[UnresolvedName]:
        named = [imported for imported in imports if imported.name not in ("", "*") and not imported.is_call]
        if not named:
            return
        offers = [self._exports(target) for target in targets]
        if any(offer.is_open for offer in offers):
            return
        exported = {name for offer in offers for name in offer.names}
        for imported in named:
            if imported.name not in exported:
                what = "default export" if imported.name == "default" else f"export {code(imported.name)}"
                message = f"{code(targets[0])} has no {what}."
                yield UnresolvedName(
                    "import", imported.name, path, imported.line, message, partial(set, exported), cause=message
                )

    def _exports(self, path: str) -> Exports:
        """With those that it passes on."""
        names: set[str] = set()
        files, is_open = [path], False
        for file in files:
            own = self._own_exports(file)
            is_open |= own.is_open
            names |= own.names if file == path else own.names - {"default"}
            for star in (imported for imported in self._codebase.all_imports(file) if imported.name == "*"):
                stem = relative_stem(file, star.module) if is_relative(star.module) else None
                targets = self._lookup.targets(stem) if stem is not None else []
                is_open |= not targets
                files += [target for target in targets if target not in files]
        return Exports(frozenset(names), is_open)

    def _own_exports(self, path: str) -> Exports:
        if not path.endswith(self.suffixes):
            return _UNKNOWN
        try:
            exports = exports_of(self._codebase.source(path))
        except UnreadableError:
            return _UNKNOWN
        return Exports(exports.names, exports.is_open or path.endswith(".d.ts"))

    def _may_appear(self, stem: str, importer: str) -> bool:
        configurations = (self._tree.text(posixpath.join(up, "tsconfig.json")) for up in folders_above(importer))
        is_remapped = any(re.search(r'"(rootDirs|moduleSuffixes)"', text or "") for text in configurations)
        # A `*.js` in .gitignore hides compiled output, and says nothing of a TypeScript source.
        if language_of(importer) == "typescript":
            return is_remapped or is_generated(self._tree, COMPILED.sub("", stem), ".ts")
        return is_remapped or is_generated(self._tree, stem, ".js")


def _name(path: str) -> str:
    return COMPILED.sub("", posixpath.basename(path.rstrip("/")))
