"""Examples in documentation that a runner executes: Python's doctests, Rust's doc tests and Go's examples."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from prgate.checks.static.weakened_tests.loss import GONE, Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.files import Role, role_by_path
from prgate.code.tree import Node
from prgate.model.change import Change, FileChange

_RUNS_DOCTESTS = ("doctest-modules", "doctest-glob", "testmod", "testfile", "DocTestSuite", "xdoctest", "doctest-plus")
_RUST_BLOCK = re.compile(r"^ *//[/!] ?```(.*)\n((?: *//[/!](?! ?```).*\n)*) *//[/!] ?```", re.MULTILINE)
_RUST_ASSERTION = re.compile(r"\bassert\w*!\(([^;]*?)(?:, *([^,;]*))?\);")
_RUNS_IN_RUST = re.compile(r"(rust|edition\d+|[, ])*")
_GO_EXAMPLE = re.compile(r"^func (Example\w*)\(\) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
_GO_OUTPUT = re.compile(r"// *(?:[Uu]nordered o|[Oo])utput:(.*)", re.DOTALL)


@dataclass(frozen=True)
class Example:
    line: int
    source: str
    expected: str
    off_by: str = ""
    """What keeps it from being run or compared."""


def weakened_examples(change: Change, product: ProductChange) -> Iterator[Loss]:
    for file in change.files:
        read = _reader(file) if file.old and file.new and file.hunks else None
        if not read or role_by_path(file.path) is Role.VENDORED:
            continue
        before = read(change.base_tree.text(file.paths[0]) or "")
        after = read(change.head_tree.text(file.path) or "") if before else []
        losses = list(_compared(file.path, before, after, product))
        if losses and (read is not _python_examples or _is_collected(change, file.path)):
            yield from losses


def _reader(file: FileChange) -> Callable[[str], list[Example]] | None:
    if file.path.endswith("_test.go"):
        return _go_examples
    if file.path.endswith(".rs"):
        return _rust_examples
    return _python_examples if file.path.endswith((".py", ".rst", ".md", ".txt")) else None


def _is_collected(change: Change, path: str) -> bool:
    words = _RUNS_DOCTESTS if path.endswith(".py") else ("doctest-glob", "testfile", "DocFileSuite")
    holders = change.base_tree.grep(words)
    return any(role_by_path(holder) is not Role.DOCUMENTATION for holder in holders)


def _compared(path: str, before: Sequence[Example], after: Sequence[Example], product: ProductChange) -> Iterator[Loss]:
    kept = {(example.source, example.expected, example.off_by) for example in after}
    was_there = {(example.source, example.expected, example.off_by) for example in before}
    fresh = [example for example in after if (example.source, example.expected, example.off_by) not in was_there]
    lost = [old for old in before if (old.source, old.expected, "") not in kept and not old.off_by]
    for old in lost:
        new = next((example for example in fresh if example.source == old.source), None)
        if new and new.off_by:
            yield Loss("skipped", path, new.line, old.source, "runs", new.off_by)
        elif new:
            follows = product.followed_by(old.expected, new.expected)
            yield Loss("expectation", path, new.line, old.source, old.expected, new.expected or GONE, follows)
        elif not fresh and not product.has_removed(_names(old.source)):
            yield Loss("case-removed", path, None, "its examples", old.source)


def _names(source: str) -> Node:
    return Node("list", parts=[Node("string", word) for word in re.findall(r"\w+", source)])


def _python_examples(text: str) -> list[Example]:
    if ">>> " not in text:
        return []
    import doctest

    found = []
    for block in re.finditer(r"""^[ \t]*>>> .*(?:\n(?![ \t]*(?:\"\"\"|'''|```|$)).*)*""", text, re.MULTILINE):
        start = text.count("\n", 0, block.start()) + 1
        try:
            examples = doctest.DocTestParser().get_examples(textwrap.dedent(block[0]))
        except ValueError:
            continue
        for example in (example for example in examples if example.want):
            source = example.source.partition("# doctest:")[0].strip()
            off_by = "+SKIP" if example.options.get(doctest.SKIP) else ""
            found.append(Example(start + example.lineno, source, " ".join(example.want.split()).rstrip('"'), off_by))
    return found


def _rust_examples(text: str) -> list[Example]:
    found: list[Example] = []
    for block in _RUST_BLOCK.finditer(text):
        start = text.count("\n", 0, block.start()) + 1
        off_by = "" if _RUNS_IN_RUST.fullmatch(block[1]) else block[1]
        code = " ".join(re.sub(r"//[/!]", " ", block[2]).split())
        found += (Example(start, source, expected, off_by) for source, expected in _RUST_ASSERTION.findall(code))
    return found


def _go_examples(text: str) -> list[Example]:
    found = []
    for function in _GO_EXAMPLE.finditer(text):
        output = _GO_OUTPUT.search(function[2])
        expected = " ".join(output[1].replace("//", " ").split()) if output else ""
        line = text.count("\n", 0, function.start()) + 1
        found.append(Example(line, function[1], expected, "" if output else "no Output comment"))
    return found
