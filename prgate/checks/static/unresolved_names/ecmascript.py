"""The relative imports of JavaScript and TypeScript files that lead nowhere."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import partial

from prgate.checks.static.unresolved_names.generated import is_generated
from prgate.checks.static.unresolved_names.problems import Definition, Problem, lines_in_focus
from prgate.code.files import folders_above
from prgate.code.languages.javascript.exports import Import, Script, parse_script
from prgate.model.change import FileChange, Tree
from prgate.model.check import Shared
from prgate.model.errors import LimitError
from prgate.model.finding import Severity
from prgate.model.wording import code

_SUFFIXES = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_COMPILED = re.compile(r"\.[cm]?[jt]sx?$")
# What may follow the imported name: any one suffix, after `d` or a platform such as React Native's.
_ENDING = re.compile(r"(\.(d|ios|android|native|web))?\.\w+")


class EcmascriptNames:
    suffixes = _SUFFIXES

    def __init__(self, shared: Shared, tree: Tree) -> None:
        self._shared = shared
        self._tree = tree

    def obstacle(self, path: str) -> str | None:
        try:
            self._tree.read(path)
        except LimitError:
            return "too large"
        return None

    def definitions(self, path: str) -> set[Definition]:
        exported = self._exports(path)[0]
        # Importers choose their own name for a default export, so they are found by the file's.
        by_file = self.names_of_file(path) if "default" in exported else set()
        return by_file | {
            Definition(name, rf"{re.escape(name)}\b[^(){{}}]*\}}\s*from") for name in exported - {"default"}
        }

    def names_of_file(self, path: str) -> set[Definition]:
        folder, name = posixpath.split(path)
        stem = name.partition(".")[0]
        names = {posixpath.basename(folder), stem} if stem == "index" else {stem}
        return {Definition(name, rf"['\"]\.[^'\"\n]*/{re.escape(name)}[./'\"]") for name in names if name}

    def problems(self, path: str, file: FileChange | None, words: Collection[str] | None) -> Iterator[Problem]:
        text = self._tree.text(path) or ""
        script = self._script(path) if re.search(r"['\"]\.\.?[/'\"]", text) else None
        focus = lines_in_focus(text, file, ())
        for one in script.imports if script else ():
            mentions = {*re.split(r"[/.]", one.specifier), _name(one.specifier), *dict(one.names)}
            first = min([one.line, *(line for _, line in one.names)])
            if words is None or focus(first, one.line) or not mentions.isdisjoint(words):
                yield from self._broken(path, one)

    def _broken(self, path: str, one: Import) -> Iterator[Problem]:
        stem = _stem(path, one.specifier)
        if stem is None:
            return
        targets = self._targets(stem)
        if not targets:
            siblings = self._tree.children(posixpath.dirname(stem))
            yield Problem(
                rule="module",
                name=_name(one.specifier),
                path=path,
                line=one.line,
                message=f"The import {code(one.specifier)} matches no file.",
                candidates=partial(list, [_name(path) for path in siblings]),
                is_doubtful=partial(self._may_appear, stem, path),
                severity=Severity.WARN if one.is_guarded else Severity.BLOCK,
            )
            return
        offers = [self._exports(target) for target in targets] if one.names and "?" not in one.specifier else []
        if offers and not any(is_open for _, is_open in offers):
            exported = {name for names, _ in offers for name in names}
            for name, line in one.names:
                if name not in exported:
                    what = "default export" if name == "default" else f"export {code(name)}"
                    message = f"{code(targets[0])} has no {what}."
                    yield Problem("import", name, path, line, message, partial(set, exported))

    def _targets(self, stem: str) -> list[str]:
        """Every file that some bundler or compiler would take the import to mean."""
        found = [stem] if self._tree.entry(stem) else []
        for start in dict.fromkeys((stem, _COMPILED.sub("", stem), posixpath.join(stem, "index"))):
            beside = self._tree.children(posixpath.dirname(start))
            found += [path for path in beside if path.startswith(start) and _ENDING.fullmatch(path[len(start) :])]
        if self._tree.entry(manifest := posixpath.join(stem, "package.json")):
            found.append(manifest)
        scripts = [path for path in found if path.endswith((*_SUFFIXES, "package.json"))]
        return list(dict.fromkeys(scripts if scripts and found[0] != stem else found))

    def _exports(self, path: str) -> tuple[set[str], bool]:
        """The names that a file exports, and whether there may be more."""
        names: set[str] = set()
        files, is_open = [path], False
        for file in files:
            script = self._script(file)
            is_open |= not script or script.is_open
            names |= (script.exports - ({"default"} if file != path else set())) if script else set()
            for specifier in script.passes_on if script else ():
                stem = _stem(file, specifier) if specifier.startswith(".") else None
                targets = self._targets(stem) if stem is not None else []
                is_open |= not targets
                files += [target for target in targets if target not in files]
        return names, is_open

    def _script(self, path: str) -> Script | None:
        entry = self._tree.entry(path)
        if not entry or not entry.is_regular or not path.endswith(_SUFFIXES):
            return None
        key = ("imports", entry.oid, path)
        try:
            return self._shared.get(key, lambda: parse_script(path, self._tree.text(path) or ""))
        except LimitError:
            return None

    def _may_appear(self, stem: str, importer: str) -> bool:
        configurations = (self._tree.text(posixpath.join(up, "tsconfig.json")) for up in folders_above(importer))
        is_remapped = any(re.search(r'"(rootDirs|moduleSuffixes)"', text or "") for text in configurations)
        # A `*.js` in .gitignore hides compiled output, and says nothing of a TypeScript source.
        if importer.endswith((".ts", ".tsx", ".mts", ".cts")):
            return is_remapped or is_generated(self._tree, _COMPILED.sub("", stem), ".ts")
        return is_remapped or is_generated(self._tree, stem, ".js")


def _name(path: str) -> str:
    return _COMPILED.sub("", posixpath.basename(path.rstrip("/")))


def _stem(importer: str, specifier: str) -> str | None:
    """None where it leaves the repository."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), re.split(r"[?#!]", specifier)[0]))
    return None if path.split("/")[0] == ".." else "" if path == "." else path
