"""The tests that a description cites, and whether they exist."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from prgate.analysis.description.passages import Passage, without_links, without_spans
from prgate.analysis.file_kinds import is_test_file, language_of
from prgate.model.change import Change, Tree

_NODE = re.compile(r"(?<![\w./*?{}~$<>-])([\w./-]+\.\w+)((?:::\w+)*)(?![\w*/])", re.ASCII)
_NAME = re.compile(r"(?<![\w./:$=-])(test_\w{1,200}|Test[A-Z]\w{1,200})(?![\w*/=-]|\.\w)", re.ASCII)
_SELECTED = re.compile(r"""(?<!\S)(?:-k|-run)[ =]["'^]{0,2}(test_\w{1,200}|Test[A-Z]\w{1,200})""", re.ASCII)
_DOTTED = re.compile(r"\bunittest +(?:-\w+ +)*(?:\w+\.){2,}(test_\w{1,200})(?![\w/]|\.\w)", re.ASCII)
_CREATED = re.compile(r"(?:>|\btee|\btouch) *([\w./-]+)")
_MOST_CITATIONS = 100


@dataclass(frozen=True)
class Citation:
    path: str | None
    names: tuple[str, ...] = ()
    is_prefix: bool = False
    """A runner's selector picks every test whose name starts so."""

    def __str__(self) -> str:
        return "::".join(filter(None, (self.path, *self.names)))


def citations(passages: Iterable[Passage]) -> list[Citation]:
    found = (citation for passage in passages for citation in _citations(passage))
    return list(dict.fromkeys(found))[:_MOST_CITATIONS]


def _citations(passage: Passage) -> Iterator[Citation]:
    text = without_links(passage.text)
    scratch = _CREATED.findall(text)
    for path, names in _NODE.findall(text):
        if is_test_file(path) and not path.startswith(("/", "../")) and path not in scratch:
            yield Citation(path.removeprefix("./"), tuple(names.split("::")[1:]))
    yield from (Citation(None, (name,), is_prefix=True) for name in _SELECTED.findall(text))
    yield from (Citation(None, (name,)) for name in _DOTTED.findall(text))
    # Within a command or its output, a word like test_db is as often data as a test.
    if passage.kind != "code":
        alone = [span for span in passage.spans if " " not in span]
        for name in _NAME.findall(" ".join([without_spans(text), *alone])):
            if name.startswith("test_") or name in alone:
                yield Citation(None, (name,))


def exists(citation: Citation, tree: Tree) -> bool:
    if citation.path:
        named = [path for path in tree.paths if f"/{path}".endswith(f"/{citation.path}")]
        texts = (tree.text(path) or "" for path in named)
        return any(all(re.search(rf"\b{name}\b", text) for name in citation.names) for text in texts)
    name = citation.names[0]
    if any(map(language_of, tree.grep([name]))) or any(f"/{name}" in f"/{path}" for path in tree.paths):
        return True
    return citation.is_prefix and any(name in (tree.text(path) or "") for path in filter(is_test_file, tree.paths))


def is_invented(citation: Citation, change: Change) -> bool:
    """A test that the change removes was real, and may be cited for that."""
    return not exists(citation, change.head_tree) and not exists(citation, change.base_tree)
