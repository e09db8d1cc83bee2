"""Go's definitions, imports and packages."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from prgate.code.files import folders_above, is_test_file
from prgate.code.frontend import Declaration, Frontend, Import, ModuleLookup, line_of
from prgate.code.languages.go.lowering import GoLowering
from prgate.code.lowering import field_text

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_NEW_OF_A_VALUE = re.compile(r"\bnew\((?![\w.*\[\]]*[A-Za-z_][\w.]*\))")
_VERSION = re.compile(r"[/.]v\d+$")


class GoLookup(ModuleLookup):
    def files(self, importer: str, module: str) -> Sequence[str]:
        for folder in folders_above(importer):
            named = _MODULE.search(self.tree.text(posixpath.join(folder, "go.mod")) or "")
            if named and f"{module}/".startswith(f"{named[1]}/"):
                package = f"{folder}{module.removeprefix(named[1])}".lstrip("/")
                return [path for path in self._sources(package) if not is_test_file(path)]
        return ()

    def siblings(self, path: str) -> Sequence[str]:
        others = (other for other in self._sources(posixpath.dirname(path)) if other != path)
        return [other for other in others if is_test_file(path) or not is_test_file(other)]

    def import_words(self, path: str) -> Sequence[str]:
        return [posixpath.basename(posixpath.dirname(path))] if "/" in path else []

    def _sources(self, folder: str) -> list[str]:
        return [path for path in self.tree.children(folder) if path.endswith(".go")]


class GoFrontend(Frontend):
    lowering = GoLowering()
    lookup = GoLookup

    def parseable(self, text: str) -> str:
        """Since Go 1.26 `new` also takes a value, which the grammar refuses."""
        return _NEW_OF_A_VALUE.sub("New(", text)

    def declaration(self, node: SgNode) -> Declaration | None:
        declaration, receiver = super().declaration(node), node.field("receiver")
        owner = receiver and receiver.find(kind="type_identifier")
        return replace(declaration, owner=owner.text()) if declaration and owner else declaration

    def is_public(self, declaration: Declaration, visibility: Sequence[str], is_member: bool) -> bool:
        return declaration.name[0].isupper()

    def simplified(self, node: SgNode, kind: str) -> Sequence[SgNode] | None:
        is_directive = kind == "comment" and node.text().startswith("//go:")
        return None if is_directive else super().simplified(node, kind)

    def imports(self, root: SgNode) -> Iterator[Import]:
        for item in root.find_all(kind="import_spec"):
            module = field_text(item, "path")[1:-1]
            usual_name = _VERSION.sub("", module).rpartition("/")[2].removeprefix("go-").removesuffix("-go")
            local = field_text(item, "name") or usual_name
            yield Import(module, "*" if local == "." else "", "" if local in "._" else local, line_of(item))


FRONTEND = GoFrontend
