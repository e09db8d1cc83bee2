"""Tells a file's own lines from the examples that it quotes."""

from prgate.code.changes import ChangedFile
from prgate.code.errors import UnreadableError
from prgate.code.files import is_documentation
from prgate.code.quoting import is_in_fence, is_in_string


def head_lines(file: ChangedFile) -> list[str]:
    return (file.code.head.tree.text(file.path) or "").split("\n")


def is_quoted(file: ChangedFile, line: int) -> bool:
    """In a string of the code, or in a fenced or indented example of the prose."""
    if is_documentation(file.path) or file.path.endswith(".mdc"):
        lines = head_lines(file)
        return is_in_fence(lines, line) or "".join(lines[line - 1 : line]).startswith(("   ", "\t"))
    try:
        return is_in_string(file.code.head.source(file.path), line)
    except UnreadableError:
        return False
