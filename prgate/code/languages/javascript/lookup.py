"""The files that a JavaScript or TypeScript import may mean."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any

from prgate.code.config import read_settings, table
from prgate.code.embedded import component_suffixes
from prgate.code.errors import UnreadableError
from prgate.code.files import folders_above
from prgate.code.frontend import ModuleLookup
from prgate.code.languages import languages
from prgate.model.change import Tree

COMPILED = re.compile(r"\.[cm]?[jt]sx?$")
# What may follow the imported name: any one suffix, after `d` or a platform such as React Native's.
_ENDING = re.compile(r"(\.(d|ios|android|native|web))?\.\w+")
_USUAL_ALIASES = ("@/", "~/")
_WORKSPACE_FOLDERS = ("packages", "libs", "apps")


class JavaScriptLookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._suffixes = languages()["javascript"].family_suffixes
        self._settings: dict[str, dict[str, Any]] = {}

    def files(self, importer: str, module: str) -> Sequence[str]:
        suffixes = (*self._suffixes, *component_suffixes())
        for stem in self._stems(importer, module):
            if scripts := [path for path in self.targets(stem) if path.endswith(suffixes)]:
                return scripts
        return ()

    def import_words(self, path: str) -> Sequence[str]:
        folder, name = posixpath.split(COMPILED.sub("", path))
        return [posixpath.basename(folder), name] if name == "index" and folder else [name]

    def targets(self, stem: str) -> list[str]:
        """Every file that some bundler or compiler would take a path without its suffix to mean."""
        found = [stem] if self.tree.entry(stem) else []
        for start in dict.fromkeys((stem, COMPILED.sub("", stem), posixpath.join(stem, "index"))):
            beside = self.tree.children(posixpath.dirname(start))
            found += [path for path in beside if path.startswith(start) and _ENDING.fullmatch(path[len(start) :])]
        if self.tree.entry(manifest := posixpath.join(stem, "package.json")):
            found.append(manifest)
        scripts = [path for path in found if path.endswith((*self._suffixes, "package.json"))]
        return list(dict.fromkeys(scripts if scripts and found[0] != stem else found))

    def _stems(self, importer: str, module: str) -> Iterator[str]:
        if is_relative(module):
            if (stem := relative_stem(importer, module)) is not None:
                yield stem
            return
        for folder in folders_above(importer):
            yield from self._mapped(folder, module)
            if module.startswith(_USUAL_ALIASES):
                yield from (posixpath.join(folder, source, module[2:]) for source in ("src", ""))
        yield from self._in_workspace(module)

    def _mapped(self, folder: str, module: str) -> Iterator[str]:
        """By `paths` and `baseUrl` in tsconfig.json."""
        for name in ("tsconfig.json", "jsconfig.json"):
            options = table(self._read(posixpath.join(folder, name)), "compilerOptions")
            base = posixpath.join(folder, str(options.get("baseUrl", "")))
            for pattern, places in table(options, "paths").items():
                start, star, _ = pattern.partition("*")
                if isinstance(places, list) and (module == pattern or (star and module.startswith(start))):
                    filled = (str(place).replace("*", module.removeprefix(start)) for place in places)
                    yield from (posixpath.normpath(posixpath.join(base, place)) for place in filled)
            if "baseUrl" in options:
                yield posixpath.normpath(posixpath.join(base, module))

    def _in_workspace(self, module: str) -> Iterator[str]:
        for folder in (path for parent in _WORKSPACE_FOLDERS for path in self.tree.children(parent)):
            name = self._read(f"{folder}/package.json").get("name")
            if name and f"{module}/".startswith(f"{name}/"):
                yield from (f"{folder}{source}{module.removeprefix(name)}" for source in ("/src", ""))

    def _read(self, path: str) -> dict[str, Any]:
        if path not in self._settings:
            try:
                self._settings[path] = table(read_settings(self.tree, path))
            except UnreadableError:
                self._settings[path] = {}
        return self._settings[path]


def is_relative(module: str) -> bool:
    return module.split("/")[0] in (".", "..")


def relative_stem(importer: str, specifier: str) -> str | None:
    """None where it leaves the repository."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), re.split(r"[?#!]", specifier)[0]))
    if path.split("/")[0] == "..":
        return None
    return "" if path == "." else path
