"""Python's definitions and imports, and which of its syntax only readers and type checkers see."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from prgate.code.frontend import Declaration, Frontend, Import, SymbolKind, find_kinds, line_of
from prgate.code.languages.python.layout import Layout
from prgate.code.languages.python.lowering import PythonLowering
from prgate.code.languages.python.source import python_text
from prgate.code.lowering import field_text, named_children

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_TYPING_MODULES = ("typing", "typing_extensions", "collections.abc", "__future__")
_TYPE_MAKERS = ("TypeVar", "ParamSpec", "NewType", "TypeVarTuple")
_CASTS = ("cast", "typing.cast", "t.cast")
_ANNOTATED = ("function_definition", "typed_parameter", "typed_default_parameter", "assignment")
_VALIDATING_BASE = re.compile(r"\b(?:BaseModel|BaseSettings|RootModel|SQLModel|Struct|Schema)\b")
_LONG_RUN = 200
_COMMENT_RUN = re.compile(rf"(?m)(?:^[ \t]*#(?!.*(?:'''|\"\"\")).*\n){{{_LONG_RUN},}}")


class PythonFrontend(Frontend):
    lowering = PythonLowering()
    lookup = Layout

    def decode(self, raw: bytes) -> str:
        return python_text(raw)

    def parseable(self, text: str) -> str:
        """The parser takes quadratic time over a run of comment lines."""
        if text.count("#") < _LONG_RUN:
            return text
        return _COMMENT_RUN.sub(lambda run: re.sub(".", " ", run[0]), text)

    def declaration(self, node: SgNode) -> Declaration | None:
        if node.kind() != "expression_statement":
            return super().declaration(node)
        assignment = node.child(0)
        target = assignment.field("left") if assignment and assignment.kind() == "assignment" else None
        return Declaration(target.text(), SymbolKind.VARIABLE) if target and target.kind() == "identifier" else None

    def is_public(self, declaration: Declaration, visibility: Sequence[str], is_member: bool) -> bool:
        return not declaration.name.startswith("_") or (is_member and declaration.name.endswith("__"))

    def documentation(self, declaring: SgNode, first: SgNode) -> str:
        statements = named_children(declaring.field("body"))
        opening = statements[0].child(0) if statements else None
        if not opening or opening.kind() != "string":
            return ""
        return "".join(part.text() for part in opening.children() if part.kind() == "string_content").strip()

    def simplified(self, node: SgNode, kind: str) -> Sequence[SgNode] | None:
        if kind in _ANNOTATED:
            return [child for child in node.children() if child.kind() not in (":", "->", "type_parameter")]
        if kind == "type":
            # Frameworks run an annotation that calls something, such as `Annotated[User, Depends(admin)]`.
            return None if node.find(kind="call") or _is_enforced(node) else ()
        if kind == "expression_statement":
            return () if _is_inert_statement(node) else None
        if kind == "call":
            arguments = named_children(node.field("arguments")) if field_text(node, "function") in _CASTS else ()
            return arguments[1:] if len(arguments) == 2 else None
        if kind == "if_statement" and _is_type_checking(node):
            return node.field_children("alternative")
        if kind == "decorated_definition" and any(_last_name(part) == "overload" for part in node.children()[:-1]):
            return ()
        return super().simplified(node, kind)

    def imports(self, root: SgNode) -> Iterator[Import]:
        for statement in find_kinds(root, ("import_statement", "import_from_statement")):
            origin = "".join(field_text(statement, "module_name").split())
            around = statement.ancestors()
            whole = Import(
                origin,
                line=line_of(statement),
                is_for_types=origin in _TYPING_MODULES or any(map(_is_type_checking, around)),
                is_guarded=any(node.kind() == "try_statement" for node in around),
            )
            if statement.find(kind="wildcard_import"):
                yield replace(whole, name="*")
            for item in filter(lambda item: item.is_named(), statement.field_children("name")):
                yield from _bindings(item, replace(whole, line=line_of(item)))


def _bindings(item: SgNode, statement: Import) -> Iterator[Import]:
    alias = field_text(item, "alias")
    name = field_text(item, "name") if alias else item.text()
    if statement.module:
        yield replace(statement, name=name, local=alias or name)
        return
    statement = replace(statement, is_for_types=statement.is_for_types or name in _TYPING_MODULES)
    yield replace(statement, module=name, local=alias or name)
    if not alias and "." in name:
        package = name.partition(".")[0]
        yield replace(statement, module=package, local=package)


def _last_name(node: SgNode | None) -> str:
    return node.text().removeprefix("@").rpartition(".")[2] if node else ""


def _is_type_checking(node: SgNode) -> bool:
    return node.kind() == "if_statement" and _last_name(node.field("condition")) == "TYPE_CHECKING"


def _is_enforced(annotation: SgNode) -> bool:
    """The type of a model's field decides what is accepted or stored."""
    holders = annotation.ancestors()[:4]
    if [holder.kind() for holder in holders] != ["assignment", "expression_statement", "block", "class_definition"]:
        return False
    bases = field_text(holders[-1], "superclasses")
    return annotation.text().startswith("Mapped[") or bool(_VALIDATING_BASE.search(bases))


def _is_inert_statement(statement: SgNode) -> bool:
    first, *others = statement.children()
    if others or first.kind() != "assignment":
        is_docstring = first.kind() == "string" and not first.find(kind="interpolation")
        return not others and (is_docstring or first.kind() == "ellipsis")
    value = first.field("right")
    if value is None:
        # In a class it may declare a field, whatever its type.
        return not any(holder.kind() == "class_definition" for holder in statement.ancestors()[:2])
    makes_type = value.kind() == "call" and _last_name(value.field("function")) in _TYPE_MAKERS
    return makes_type or _last_name(first.field("type")) == "TypeAlias"


FRONTEND = PythonFrontend
