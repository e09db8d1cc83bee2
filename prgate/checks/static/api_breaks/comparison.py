"""Finds the breaks in a published package, reading only the modules that a change bears on."""

import ast
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from prgate.checks.static.api_breaks.packages import Break, PublishedPackage
from prgate.checks.static.api_breaks.promises import Promise, promises
from prgate.code.files import folders_above
from prgate.code.languages.python.layout import Module, module_of
from prgate.code.languages.python.resolver import Resolver
from prgate.code.languages.python.scopes import Imported
from prgate.code.languages.python.values import Class, Missing, Value
from prgate.model.finding import Severity

_INTERNAL = re.compile(r"^_|(^|_)(internals?|private)$")


@dataclass(frozen=True)
class Versions:
    package: PublishedPackage
    base: Resolver
    head: Resolver

    def breaks(self, changed: Collection[str]) -> Iterator[Break]:
        """One for each object."""
        lost = {path: names for path in changed if (names := self._lost(path))}
        if not lost:
            return
        name, now = self.package.name, self.head.layout.module_at(self.package.stem)
        if not now or not now.file:
            if not self.head.layout.top_level(name, posixpath.join(self.package.project, "setup.py")):
                yield Break(name, "is removed", "package", "removed", min(lost), None, name, is_removal=True)
            return
        breaks: dict[str, Break] = {}
        for found in self._compared(lost):
            if not (found.is_removal and self._may_remain(found)):
                breaks.setdefault(found.name, found)
        # A name that goes from where it is defined goes from wherever it is re-exported too.
        defined = {broken.top_name for broken in breaks.values() if not self._is_import(broken)}
        yield from (
            broken for broken in breaks.values() if not (broken.top_name in defined and self._is_import(broken))
        )

    def _compared(self, lost: dict[str, set[str]]) -> list[Break]:
        """Kept with one of the base's files, for as long as no module that Griffe is shown changes."""
        from prgate.checks.static.api_breaks.breaks import find_breaks

        paths = self._modules_bearing_on(lost)
        shown = tuple(side.tree.entry(path) for path in sorted(paths) for side in (self.base, self.head))
        compare = partial(find_breaks, self.package, paths, self.base, self.head)
        return self.base.codebase.source(min(lost)).derived(("breaks", self.package, shown), compare)

    def _is_import(self, found: Break) -> bool:
        top = self.base.scope(found.path)
        return bool(top and found.is_removal and isinstance(top.bindings.get(found.top_name, [None])[0], Imported))

    def severity(self, found: Break) -> Severity | None:
        """Where a package lists what it offers, an unlisted name is public only by its spelling."""
        if self._is_for_own_use(found.path, found.top_name) and not self._is_documented(found):
            return None
        listers = self._initializers(found.path)
        # A module's own `__all__` gives way to its package's.
        package = self.base.scope(listers[0]) if listers else None
        if not (package and "__all__" in package.bindings):
            listers.append(found.path)
        is_internal = self._is_internal(found.path)
        is_all_public = not (self._exports or self.package.has_commands or is_internal)
        if is_all_public or any(self._lists(path, found.top_name) for path in listers) or self._is_documented(found):
            return Severity.WARN if found.is_minor else Severity.REVIEW
        # A program that exports nothing has no importers.
        return Severity.WARN if self._exports and not is_internal else None

    def _is_documented(self, found: Break) -> bool:
        package, name = self.package.name, found.top_name
        use = re.compile(rf"\bfrom {package}\b[\w.]* import (\([^)]*|.*)\b{name}\b|\b{package}(\.\w+)*\.{name}[(\s]")
        pages = ("README*", "docs/*.md", "docs/*.mdx", "doc*/*.rst")
        candidates = self.base.tree.grep([name], [posixpath.join(self.package.project, page) for page in pages])
        return any(use.search(self.base.tree.text(path) or "") for path in candidates)

    @cached_property
    def _exports(self) -> bool:
        top = self.base.scope(f"{self.package.stem}/__init__.py")
        return bool(top and (top.star_imports or any(not name.startswith("_") for name in top.bindings)))

    def _lists(self, path: str, name: str) -> bool:
        top = self.base.scope(path)
        if not top or self._is_internal(path) or self._is_for_own_use(path, name):
            return False
        if "__all__" in top.bindings:
            return any(f"{quote}{name}{quote}" in self.base.text(path) for quote in "'\"")
        is_found = not isinstance(self.base.member(module_of(path), name), Missing)
        return module_of(path).is_package and (name in top.bindings or (bool(top.star_imports) and is_found))

    def _is_for_own_use(self, path: str, name: str) -> bool:
        """A subpackage imports it and uses it. The top of a package often does both with what it offers."""
        top = self.base.scope(path)
        if not top or "__all__" in top.bindings or module_of(path).stem == self.package.stem:
            return False
        is_imported = isinstance(top.bindings.get(name, [None])[0], Imported)
        return is_imported and any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(top.node))

    def _is_internal(self, path: str) -> bool:
        return any(map(_INTERNAL.search, module_of(path).stem.removeprefix(self.package.stem).split("/")))

    def _initializers(self, path: str) -> list[str]:
        inside = (folder for folder in folders_above(path) if len(folder) >= len(self.package.stem))
        return [f"{folder}/__init__.py" for folder in inside]

    def _lost(self, path: str) -> set[str]:
        def offered(side: Resolver) -> set[Promise]:
            top = side.scope(path)
            if not top:
                return set()
            is_package = module_of(path).is_package
            return side.codebase.source(path).derived(("promises", is_package), lambda: promises(top, is_package))

        return {name for name, _ in offered(self.base) - offered(self.head)}

    def _modules_bearing_on(self, lost: dict[str, set[str]]) -> set[str]:
        """Those that define, re-export or are inherited by what has changed, on either side."""
        names = {name for some in lost.values() for name in some}
        exporters = {*self.base.tree.grep(names - {"*"}, [f"{self.package.stem}/*__init__.py"])}
        exporters.update(file for path in lost for file in self._initializers(path))
        for side in (self.base, self.head):
            for path in {*lost, *exporters}:
                _open_definitions(side, path, names if path in exporters else lost[path])
        opened = {*self.base.opened, *self.head.opened}
        inside = {path for path in opened if f"{module_of(path).stem}/".startswith(f"{self.package.stem}/")}
        inside.update(file for path in list(inside) for file in self._initializers(path))
        return {path for path in inside if self._is_usable(path)}

    def _is_usable(self, path: str) -> bool:
        """A module that one side cannot parse would look as if it had been removed."""
        is_plain = all(part.isidentifier() for part in path.removeprefix(self.package.root).strip("/")[:-3].split("/"))
        is_read = all(side.scope(path) or not side.tree.entry(path) for side in (self.base, self.head))
        return is_plain and (is_read or path == f"{self.package.stem}/__init__.py")

    def _may_remain(self, found: Break) -> bool:
        """Griffe does not see `__getattr__`, a library's base class, or a module that it was not shown."""
        value: Value | Missing = self.head.layout.module_at(self.package.stem)
        for part in found.name.split(".")[1:]:
            if isinstance(value, Missing):
                break
            submodule = self.head.submodule(value, part) if isinstance(value, Module) else None
            value = submodule or self._member(value, part)
        return not isinstance(value, Missing)

    def _member(self, owner: Value, name: str) -> Value | Missing:
        if not isinstance(owner, Class):
            return self.head.member(owner, name)
        own = [ancestor for ancestor in self.head.lineage(owner) if isinstance(ancestor, Class)]
        known = {
            member
            for ancestor in own
            for member in (*ancestor.body.bindings, *self.head.attributes(ancestor.body).stored)
        }
        is_inherited = name in ("__init__", "__repr__", "__str__", "__post_init__", "__slots__")
        return None if is_inherited or known & {name, "__getattr__"} else Missing(owner, name)


def _open_definitions(side: Resolver, path: str, names: set[str]) -> None:
    """Following the names leaves every module on the way in `side.opened`."""
    top = side.scope(path)
    if top is None:
        return
    for star in top.star_imports:
        module = side.imported(star, path)
        if isinstance(module, Module) and module.file:
            side.scope(module.file)
    for name in names:
        if isinstance(value := side.member(module_of(path), name), Class):
            list(side.lineage(value))
