"""A file's comments and names by git's line numbers, so that text in a string is not taken for either."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from prgate.code.errors import UnreadableError
from prgate.code.parsing import parse, source_in
from prgate.code.source import Lexeme, SourceFile
from prgate.model.change import Tree
from prgate.system.text import decode

ByLine = dict[int, list[str]]


def comments_by_line(tree: Tree, path: str) -> ByLine | None:
    """None where the file cannot be parsed, or where the parser is not shown all of it."""
    return _by_line(tree, path, lambda source: source.comments if source.is_parsed_as_written else None)


def names_by_line(tree: Tree, path: str) -> ByLine | None:
    return _by_line(tree, path, lambda source: source.names)


def _by_line(tree: Tree, path: str, select: Callable[[SourceFile], Sequence[Lexeme] | None]) -> ByLine | None:
    try:
        source = source_in(tree, path)
        if source.is_embedded:
            return None
        # A lone carriage return ends a line for an interpreter, and not for git.
        as_git_has_it = decode(tree.read(path) or b"").replace("\r\n", "\n")
        lexemes = select(source if source.text == as_git_has_it else parse(as_git_has_it, source.language.name, path))
    except UnreadableError:
        return None
    if lexemes is None:
        return None
    found = defaultdict(list)
    for lexeme in lexemes:
        for number, part in enumerate(lexeme.text.split("\n"), lexeme.line):
            found[number].append(part)
    return dict(found)
