"""The imports and exports of a JavaScript or TypeScript file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_LOADER = re.compile(r"import|require|(?:jest|vi)\.(?:mock|doMock|requireActual|importActual)|mock\.module")
_NAMES = ("identifier", "type_identifier", "shorthand_property_identifier_pattern")


@dataclass(frozen=True)
class Import:
    specifier: str
    line: int
    names: tuple[tuple[str, int], ...] = ()
    """What it takes from the module, each with its line."""
    is_guarded: bool = False


@dataclass(frozen=True)
class Script:
    imports: tuple[Import, ...]
    exports: frozenset[str]
    passes_on: tuple[str, ...]
    """The modules of its `export * from`."""
    is_open: bool
    """Whether it may export more than can be seen: CommonJS, or syntax that the parser does not know."""


def parse_script(path: str, text: str) -> Script:
    from ast_grep_py import SgRoot

    root = SgRoot(text, "typescript" if path.endswith((".ts", ".mts", ".cts")) else "tsx").root()
    statements = [node for node in root.children() if node.kind() in ("import_statement", "export_statement")]
    exporting = [node for node in statements if node.kind() == "export_statement"]
    imports = (*filter(None, map(_static_import, statements)), *_loaded(root))
    stars = (node for node in exporting if _child(node, "*"))
    is_commonjs = re.search(r"\bmodule\.exports\b|\bexports(\.\w+|\[.*\])\s*=|^export\s*=", text, re.MULTILINE)
    return Script(
        imports=tuple(one for one in imports if one.specifier.split("/")[0] in (".", "..")),
        exports=frozenset(name for node in exporting for name in _exported(node)),
        passes_on=tuple(_unquoted(source) for node in stars if (source := node.field("source"))),
        is_open=bool(is_commonjs or not statements or path.endswith(".d.ts") or root.find(kind="ERROR")),
    )


def _child(node: "SgNode | None", kind: str) -> "SgNode | None":
    return next((child for child in node.children() if child.kind() == kind), None) if node else None


def _unquoted(node: "SgNode") -> str:
    return node.text().strip("'\"")


def _line(node: "SgNode") -> int:
    return node.range().start.line + 1


def _static_import(statement: "SgNode") -> Import | None:
    source = statement.field("source")
    if not source:
        return None
    specifiers = (*statement.find_all(kind="import_specifier"), *statement.find_all(kind="export_specifier"))
    names = [(_unquoted(name), _line(name)) for one in specifiers if (name := one.field("name"))]
    if default := _child(_child(statement, "import_clause"), "identifier"):
        names.append(("default", _line(default)))
    return Import(_unquoted(source), _line(source), tuple(names))


def _loaded(root: "SgNode") -> Iterator[Import]:
    relative = {"kind": "string", "regex": r"^['\"]\.", "nthChild": 1, "inside": {"kind": "arguments"}}
    for literal in root.find_all({"rule": relative}):  # type: ignore[call-overload]
        call = literal.ancestors()[1]
        function = call.field("function")
        if function and _LOADER.fullmatch(function.text()) and not re.search(r"\bvirtual\s*:", call.text()):
            if any(_takes(outer, function.text()) for outer in call.ancestors()):
                continue
            is_guarded = any(
                outer.kind() == "try_statement" or (outer.kind() == "call_expression" and _expects_failure(outer))
                for outer in call.ancestors()
            )
            yield Import(_unquoted(literal), _line(literal), is_guarded=is_guarded)


def _takes(function: "SgNode", name: str) -> bool:
    """A bundle hands each of its modules a `require` that looks in the bundle."""
    parameters = function.field("parameters")
    return name in (one.text() for one in (parameters.children() if parameters else ()))


def _expects_failure(call: "SgNode") -> bool:
    function = call.field("function")
    return bool(function and re.search(r"\.(catch|throws|rejects|toThrow\w*)$", function.text()))


def _exported(statement: "SgNode") -> Iterator[str]:
    if _child(statement, "default"):
        yield "default"
    elif clause := _child(statement, "export_clause"):
        names = (one.field("alias") or one.field("name") for one in clause.children())
        yield from (_unquoted(name) for name in names if name)
    elif namespace := _child(statement, "namespace_export"):
        yield _unquoted(namespace.children()[-1])
    elif declaration := statement.field("declaration"):
        yield from _declared(declaration)


def _declared(declaration: "SgNode") -> Iterator[str]:
    if name := declaration.field("name"):
        inside = (node for kind in _NAMES for node in name.find_all(kind=kind))
        yield from (name.text(), *(node.text() for node in inside))
    elif alias := _child(declaration, "identifier"):
        yield alias.text()
    else:
        yield from (found for child in declaration.children() if child.is_named() for found in _declared(child))
