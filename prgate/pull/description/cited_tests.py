"""The tests that a description cites, and whether they exist."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from prgate.code.files import is_documentation, is_test_file, language_of
from prgate.model.change import Change, Tree
from prgate.model.facts.tests import TestStates
from prgate.pull.description.passages import Passage, without_links, without_spans
from prgate.pull.description.patterns import neighbours, prose_pattern

_NODE = re.compile(r"(?<![\w./*?{}~$<>-])([\w./-]+\.\w+)((?:::\w+)*)(?![\w*/])", re.ASCII)
_NAME = re.compile(r"(?<![\w./:$=-])(test_\w{1,200}|Test[A-Z]\w{1,200})(?![\w*/={<…-]|(?<=_)\W|\.[\w.])", re.ASCII)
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
    is_bare: bool = field(default=False, compare=False)
    """With no file or runner to say that it is a test."""

    def __str__(self) -> str:
        return "::".join(filter(None, (self.path, *self.names)))

    def is_of(self, path: str, function: str) -> bool:
        """Whether it names a test, given as its runner calls it."""
        if self.path and not f"/{path}".endswith(f"/{self.path}"):
            return False
        parts = function.split("::")
        if self.is_prefix:
            return all(any(part.startswith(cited) for part in parts) for cited in self.names)
        return all(any(f" {part}".endswith(f" {cited}") for part in parts) for cited in self.names)


def citations(passages: Iterable[Passage]) -> list[Citation]:
    found = (citation for passage in passages for citation in _citations(passage))
    return list(dict.fromkeys(found))[:_MOST_CITATIONS]


def _citations(passage: Passage) -> Iterator[Citation]:
    text = without_links(passage.text)
    scratch = _CREATED.findall(text)
    for path, names in _NODE.findall(text):
        is_outside = path.startswith(("/", "../")) or prose_pattern("built_files").search(path)
        if is_test_file(path) and not is_outside and path not in scratch:
            yield Citation(path.removeprefix("./"), tuple(names.split("::")[1:]))
    yield from (Citation(None, (name,), is_prefix=True) for name in _SELECTED.findall(text))
    yield from (Citation(None, (name,)) for name in _DOTTED.findall(text))
    # Within a command or its output, a word like test_db is as often data as a test.
    if passage.kind != "code":
        alone = [span for span in passage.spans if " " not in span]
        for name in _NAME.findall(" ".join([without_spans(text), *alone])):
            if name.startswith("test_") or name in alone:
                yield Citation(None, (name,), is_bare=True)


def exists(citation: Citation, tree: Tree) -> bool:
    if citation.path:
        # A runner may report the JavaScript that a TypeScript test was compiled to.
        endings = (f"/{citation.path}", re.sub(r"\.js$", ".ts", f"/{citation.path}"))
        named = [path for path in tree.paths if f"/{path}".endswith(endings)]
        texts = (tree.text(path) or "" for path in named)
        return any(all(re.search(rf"\b{name}\b", text) for name in citation.names) for text in texts)
    name = citation.names[0]
    if any(map(language_of, tree.grep([name]))) or any(f"/{name}" in f"/{path}" for path in tree.paths):
        return True
    return citation.is_prefix and any(name in (tree.text(path) or "") for path in filter(is_test_file, tree.paths))


def is_called_a_test(citation: Citation, passages: Iterable[Passage]) -> bool:
    """A name by itself, such as `test_mode`, is as often a setting. The words around it must tell."""
    if not citation.is_bare:
        return True
    name = citation.names[0]
    places = [neighbours(word) for passage in passages for word in re.finditer(rf"\b{name}\b", passage.text)]
    if any(map(prose_pattern("about_a_setting").search, places)):
        return False
    is_long = len(re.findall(r"_|[A-Z]", name[1:])) > 1
    return is_long or any(map(prose_pattern("about_a_test").search, places))


def is_invented(citation: Citation, change: Change) -> bool:
    """A test that the change removes was real, and may be cited for that. So is a name in a file of settings."""
    if exists(citation, change.head_tree) or exists(citation, change.base_tree):
        return False
    # `cargo test` and its like take the start of a name.
    edited = (change.head_tree.text(file.path) or "" for file in change.written if not file.opaque)
    if not citation.path and any(citation.names[0] in text for text in edited):
        return False
    return not citation.is_bare or all(map(is_documentation, change.head_tree.grep(citation.names)))


def state_of(citation: Citation, results: TestStates) -> str | None:
    """ "failed" if any test that it names did, else "passed" or "skipped". None if none was run."""
    states = {state for path, tests in results.items() for name, state in tests.items() if citation.is_of(path, name)}
    return next((state for state in ("failed", "passed", "skipped") if state in states), None)
