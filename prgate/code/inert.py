"""Changes that no test could notice: comments, documentation, layout and types."""

import ast
from collections.abc import Iterator
from pathlib import PurePosixPath

from prgate.code.files import is_documentation, language_of
from prgate.code.languages.python.source import parse_python
from prgate.code.languages.python.untyped import without_types
from prgate.model.change import Change
from prgate.policy.globs import matches

_NEVER_RUN = ("*.pyi", "*.d.ts", "/{doc,docs,example,examples,benchmarks,.github}/", "{setup,noxfile}.py")
_GRAMMARS = ("javascript", "typescript", "go")
_TYPE_SYNTAX = (
    *("comment", "type_annotation", "type_alias_declaration", "interface_declaration", "type_parameters"),
    *("type_arguments", "accessibility_modifier", "function_signature", "ambient_declaration"),
)


def is_product_code(path: str) -> bool:
    return language_of(path) is not None and not matches(path, _NEVER_RUN)


def can_change_behaviour(change: Change, path: str) -> bool:
    if not is_product_code(path) and not _is_product_data(change, path):
        return False
    if any(file.opaque for file in change.files if path in file.paths):
        return True
    old, new = (_essence(path, tree.read(path) or b"") for tree in (change.base_tree, change.head_tree))
    return old != new


def _is_product_data(change: Change, path: str) -> bool:
    """A template, or a file that a package carries. Elsewhere, data is taken for the settings of a tool."""
    if is_documentation(path) or matches(path, (*_NEVER_RUN, "py.typed", ".*")):
        return False
    folders = PurePosixPath(path).parents
    return any(folder.name == "templates" or change.head_tree.entry(f"{folder}/__init__.py") for folder in folders)


def _essence(path: str, raw: bytes) -> object:
    language = language_of(path)
    if language == "python" and (module := parse_python(raw).module):
        return ast.dump(without_types(module))
    if language in _GRAMMARS:
        return list(_tokens(raw.decode(errors="replace"), "tsx" if path.endswith(".tsx") else language))
    return raw.split()


def _tokens(text: str, grammar: str) -> Iterator[str]:
    from ast_grep_py import SgRoot

    waiting = [SgRoot(text, grammar).root()]
    while waiting:
        node = waiting.pop()
        is_type = node.kind() in _TYPE_SYNTAX and not node.text().startswith("//go:")
        if node.kind() in ("import_statement", "export_statement"):
            is_type = node.text().startswith(("import type ", "export type ", "export interface "))
        if is_type and (grammar != "go" or node.kind() == "comment"):
            continue
        if node.is_leaf() or "string" in node.kind():
            yield from [node.text()] if node.text().strip() not in ("", ";") else []
        else:
            waiting += node.children()
