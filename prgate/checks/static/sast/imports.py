"""What a module imports, and which of the repository's files that could be."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from prgate.checks.static.sast.module import Module
from prgate.checks.static.sast.syntax import Node, arguments, bound_names, key_of, literal, root_name

_JAVASCRIPT_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", "/index.ts", "/index.js")


@dataclass(frozen=True)
class Import:
    source: str
    name: str = ""
    """Empty where the whole module is imported."""


def imports_of(module: Module) -> dict[str, Import]:
    """By the name that each binds, wherever in the file it stands."""
    # With the word first, the search is many times quicker.
    keyword = r"(?:import|require)\b" if module.language == "javascript" else r"import\b(?<!\wimport)"
    places = (module.at(found.start(), found.end()) for found in re.finditer(keyword, module.text))
    read = {"python": _python, "javascript": _javascript, "go": _go}[module.language]
    return {name: imported for node in places for name, imported in read(node)}


def _python(statement: Node) -> Iterator[tuple[str, Import]]:
    if statement.kind not in ("import_statement", "import_from_statement"):
        return
    origin = statement.field("module_name")
    for item in statement.children[1:] if origin else statement.children:
        name, alias = item.children if item.kind == "aliased_import" else (item, item)
        if origin:
            yield f"*{origin.text}" if name.text == "*" else alias.text, Import(origin.text, name.text)
        else:
            yield alias.text, Import(name.text)


def _javascript(node: Node) -> Iterator[tuple[str, Import]]:
    if node.kind == "import_statement" and (origin := node.field("source")):
        source = literal(origin) or ""
        for name in node.find(("identifier",), skip=("import_specifier",)):
            yield name.text, Import(source)
        for item in node.find(("import_specifier",)):
            yield item.children[-1].text, Import(source, item.children[0].text)
    elif node.text == "require" and node.parent and (declared := node.enclosing(("variable_declarator",))):
        target, value = declared.children[0], declared.children[-1].bare
        if root_name(value) is node:
            source = next((literal(argument) or "" for argument in arguments(node.parent)), "")
            for name in bound_names(target):
                renamed = name.parent.children[0].text if name.parent and name.parent.kind == "pair_pattern" else ""
                yield name.text, Import(source, (key_of(value) or "") if name is target else renamed or name.text)


def _go(statement: Node) -> Iterator[tuple[str, Import]]:
    for item in statement.find(("import_spec",)) if statement.kind == "import_declaration" else ():
        source, alias = literal(item.children[-1]) or "", item.field("name")
        yield alias.text if alias else re.sub(r"/v\d+$", "", source).rpartition("/")[2], Import(source)


def possible_paths(importer: Module, source: str) -> Iterator[str]:
    """Nearest first. For Go these are folders."""
    folders = [str(folder) for folder in PurePosixPath(importer.path).parents]
    roots = [*folders, *(f"{folder}/src" for folder in folders)]
    endings: tuple[str, ...]
    if importer.language == "python":
        dots = len(source) - len(source.lstrip("."))
        starts, endings = folders[dots - 1 : dots] if dots else roots, (".py", "/__init__.py")
        names = [source[dots:].replace(".", "/")]
    elif importer.language == "javascript":
        is_aliased = source.startswith(("@/", "~/"))
        starts = roots if is_aliased else folders[:1] if source.startswith(".") else []
        names, endings = [re.sub(r"^[@~]/|\.[cm]?[jt]sx?$", "", source)], _JAVASCRIPT_ENDINGS
    else:
        # The module's own name comes first in the path, and could be of any length.
        parts = source.split("/")
        starts, names, endings = folders, ["/".join(parts[cut:]) for cut in range(1, len(parts))], ("",)
        names = names if "." in parts[0] or len(parts) > 1 else []
    yield from (posixpath.normpath(f"{start}/{name}{end}") for name in names for start in starts for end in endings)
