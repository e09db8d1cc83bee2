"""Whether a line is text that a file quotes, rather than its own code or prose."""

import re
from collections.abc import Sequence

from prgate.code.source import SourceFile

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})(.*)")


def is_in_string(source: SourceFile, line: int) -> bool:
    """Whether a string or a here-document that began on an earlier line goes on in this one."""
    nodes = [source.syntax]
    while nodes:
        node = nodes.pop()
        span = node.range()
        if span.start.line + 1 < line <= span.end.line + 1:
            if re.search("string|heredoc|text_block|comment", node.kind()):
                return True
            nodes += node.children()
    return False


def is_in_fence(lines: Sequence[str], line: int) -> bool:
    """Whether it is inside a fenced block of Markdown."""
    opening = ""
    for text in lines[: line - 1]:
        fence = _FENCE.fullmatch(text)
        if fence and not opening:
            opening = fence[1]
        elif fence and fence[1].startswith(opening) and not fence[2].strip():
            opening = ""
    return bool(opening)
