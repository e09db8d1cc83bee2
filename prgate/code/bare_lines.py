"""A file's lines without what is written for people alone."""

from collections.abc import Collection, Sequence

from prgate.code.frontend import find_kinds
from prgate.code.source import SourceFile


def bare_lines(source: SourceFile) -> Sequence[str]:
    """With comments and docstrings cut out, and so as many as the file has."""
    return source.derived("bare lines", lambda: _bare_text(source).split("\n"))


def import_lines(source: SourceFile) -> Collection[int]:
    spans = (node.range() for node in find_kinds(source.syntax, source.language.syntax.imports))
    return {line + 1 for span in spans for line in range(span.start.line, span.end.line + 1)}


def _bare_text(source: SourceFile) -> str:
    prose = find_kinds(source.syntax, source.language.syntax.comments)
    if source.language.name == "python":
        statements = source.syntax.find_all(kind="expression_statement", has={"kind": "string"})
        prose += [node for node in statements if source.frontend.simplified(node, node.kind()) == ()]
    pieces, done = [], 0
    for start, end in sorted((node.range().start.index, node.range().end.index) for node in prose):
        start = max(start, done)
        pieces += [source.text[done:start], "\n" * source.text.count("\n", start, end)]
        done = max(done, end)
    return "".join(pieces) + source.text[done:]
