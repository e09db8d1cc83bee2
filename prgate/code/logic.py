"""Whether an edit can change what a program does."""

import ast
import re

from prgate.code.files import is_test_code, language_of
from prgate.code.languages.python.source import python_source
from prgate.model.change import FileChange
from prgate.model.check import CheckContext

_COMMENT = re.compile(r"\s*(#|//|/\*|\*( |/|$)|--\s)")
_INLINE_TEST = re.compile(r"#\[(\w+::)?test\]|\bassert_(eq|ne)!|import\.meta\.vitest")
_NOT_LOGIC = {"annotation", "returns", "type_comment", "type_params", "kind"}


def changes_logic(context: CheckContext, file: FileChange) -> bool:
    """False for a deletion, a move, and an edit to comments, layout or Python's imports and annotations."""
    if not file.new or not file.hunks or not language_of(file.path) or is_test_code(file.path):
        return False
    if language_of(file.path) == "python":
        change = context.change
        old = python_source(context.shared, change.base_tree, file.old.path) if file.old else None
        new = python_source(context.shared, change.head_tree, file.path)
        if new and new.module and (not old or old.module):
            return not _same(old.module.body if old and old.module else [], new.module.body)
    # Rust and others keep their tests in the file that they test.
    if any(_INLINE_TEST.search(line.text) for line in file.added_lines()):
        return False
    removed, added = (
        "".join("".join(line.text.split()) for line in lines if not _COMMENT.match(line.text))
        for lines in (file.removed_lines(), file.added_lines())
    )
    return removed != added


def _same(old: object, new: object) -> bool:
    pairs = [(old, new)]
    for one, other in pairs:
        if isinstance(one, list) and isinstance(other, list):
            one, other = list(filter(_acts, one)), list(filter(_acts, other))
            if len(one) != len(other):
                return False
            pairs += zip(one, other, strict=True)
        elif isinstance(one, ast.AST) and type(one) is type(other):
            pairs += [(getattr(one, name), getattr(other, name)) for name in one._fields if name not in _NOT_LOGIC]
        elif one != other:
            return False
    return True


def _acts(node: object) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name("TYPE_CHECKING")):
            return False
        case ast.Assign(targets=[ast.Name(name)]):
            return name not in ("__all__", "VERSION") and not name.endswith("version__")
    return True
