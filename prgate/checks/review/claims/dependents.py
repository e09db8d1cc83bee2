"""The files whose behaviour a change could alter. It goes by their text, and errs towards too many."""

import posixpath
import re
from collections.abc import Collection, Iterator

from prgate.code.files import is_test_code, language_of
from prgate.model.change import Change, Tree
from prgate.model.facts.outline import Outline

# The files of one package use each other without an import.
_SHARING_A_FOLDER = ("go", "java", "csharp")
_MOST_FILES = 200
_MOST_HOPS = 4
# A search by git slows down with each word.
_MOST_NAMES = 12


def dependent_files(change: Change, outline: Outline) -> Collection[str]:
    """Every file, if there are too many to follow."""
    tree = change.head_tree
    found = {path for path in change.paths if not is_test_code(path)}
    symbols = {entry.name.rpartition(".")[2] for entry in outline.entries if entry.name}
    for _ in range(_MOST_HOPS):
        names = symbols | set(map(_name_of, found))
        if len(names) > _MOST_NAMES:
            break
        candidates = [path for path in tree.grep(sorted(names)) if language_of(path) and not is_test_code(path)]
        if len(candidates) + len(found) > _MOST_FILES:
            break
        users = {path for path in candidates if any(_uses(tree.text(path) or "", name) for name in names)}
        reached = found | users | set(_neighbours(found | users, tree))
        if reached == found:
            return found
        found = reached
    return tree.paths


def _name_of(path: str) -> str:
    """As another file would write it."""
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    is_package = name in ("__init__", "index", "mod") or path.endswith(".go")
    return posixpath.basename(folder) if is_package and folder else name


def _uses(text: str, name: str) -> bool:
    """Whether it imports, calls or quotes the name, and has more than a variable that is called the same."""
    word = rf"\b{re.escape(name)}\b"
    imported = rf"\b(?:import|from|require|use|mod)\b.{{0,300}}{word}"
    return name in text and bool(re.search(rf"""{imported}|{word}(?:[("'.]|::)""", text))


def _neighbours(paths: Collection[str], tree: Tree) -> Iterator[str]:
    for folder in {posixpath.dirname(path) for path in paths if language_of(path) in _SHARING_A_FOLDER}:
        yield from filter(language_of, tree.children(folder))
