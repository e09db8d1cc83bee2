"""A source file as its interpreter would read it, cut into the units that are scanned or left out."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from ast_grep_py import SgRoot

from prgate.checks.static.sast.syntax import CALLS, CLASSES, FUNCTIONS, MEMBERS, Node, function_name
from prgate.code.files import is_test_code, language_of
from prgate.code.languages.python.source import python_text
from prgate.model import limits
from prgate.model.change import Tree
from prgate.model.errors import LimitError

SUFFIXES = {"python": ".py", "javascript": ".js", "typescript": ".ts", "tsx": ".tsx", "go": ".go"}
"""By grammar: the suffix under which Semgrep is given a file, whatever it is really called."""

_SHEBANGS = {"python": rb"python|\buv\b|pypy", "javascript": rb"node|\bbun\b", "typescript": rb"deno|\btsx\b"}
_DEFINED = {
    "python": re.compile(r"def +(\w+)"),
    "go": re.compile(r"func +(?:\([^()]*\) *)?(\w+)"),
    "javascript": re.compile(
        r"function\*? +(\w+)|\b(\w+) *[=:] *(?=async\b|function\b|\(|\w+ *=>)|^[ \t]+(?:[a-z]+ )*(\w+)[(<]",
        re.MULTILINE,
    ),
}
_FILLERS = {"python": "0", "javascript": ";", "go": " "}
_FUNCTION_HINTS = {"python": "def|lambda", "javascript": r"=>|\{", "go": "func"}
_LONG_RUN = 200
_FEW_NODES = 1000
_COMMENT_RUN = re.compile(rf"(?m)(?:^[ \t]*#(?!.*(?:'''|\"\"\")).*\n){{{_LONG_RUN},}}")
_DEFINITIONS = ("function_definition", "decorated_definition", "function_declaration", "method_declaration")


@dataclass(frozen=True, eq=False)
class Unit:
    """A top-level statement or a member of a class. Semgrep follows no data from one to another."""

    node: Node
    start: int
    """Before the node, where TypeScript puts decorators."""
    heading: str = ""
    """The first lines of its class."""

    @property
    def module(self) -> "Module":
        return self.node.module

    @cached_property
    def text(self) -> str:
        return self.module.text[self.start : self.node.end]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.text))

    def mentions(self, expression: str) -> bool:
        known = self.node.known
        if expression not in known:
            known[expression] = re.search(expression, self.heading + self.text)
        return bool(known[expression])

    @cached_property
    def is_function(self) -> bool:
        """False for imports and values, which stay in every scan because functions depend on them."""
        if self.module.language != "javascript":
            return self.node.kind in _DEFINITIONS
        return self.node.kind in FUNCTIONS or bool(re.search(r"=>|\bfunction\b", self.text))

    @cached_property
    def functions(self) -> list[Node]:
        """Nested ones too."""
        return list(self.node.find(FUNCTIONS, hint=_FUNCTION_HINTS[self.module.language]))

    @cached_property
    def calls(self) -> list[Node]:
        return list(self.node.find(CALLS, hint=r"[(`]|new"))


class Module:
    def __init__(self, path: str, grammar: str, text: str) -> None:
        self.path, self.grammar = path, grammar
        self.language = grammar if grammar in ("python", "go") else "javascript"
        self.text = _as_interpreted(text.replace("\0", " "), self.language)
        self.marks: defaultdict[Node, set[str]] = defaultdict(set)
        """What Semgrep says a node is: a source of data, or a sanitizer."""

    @cached_property
    def is_test(self) -> bool:
        return is_test_code(self.path)

    @cached_property
    def root(self) -> Node:
        return Node(SgRoot(self._without_long_comments, self.grammar).root(), self)

    @property
    def _without_long_comments(self) -> str:
        """The Python parser takes quadratic time over a run of comment lines."""
        may_have_one = self.language == "python" and self.text.count("#") >= _LONG_RUN
        return _COMMENT_RUN.sub(lambda run: _blank(run[0]), self.text) if may_have_one else self.text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def syntax_errors(self) -> list[tuple[int, int]]:
        spans = (raw.range() for raw in self.root.raw.find_all(kind="ERROR"))
        return [(span.start.index, span.end.index) for span in spans]

    @cached_property
    def units(self) -> list[Unit]:
        # Where the parser lost its way, a cut could fall inside a function.
        return [Unit(self.root, 0)] if self.syntax_errors else list(_units(self.root, ""))

    @cached_property
    def _unit_starts(self) -> list[int]:
        return [unit.start for unit in self.units]

    def unit_of(self, node: Node) -> Unit | None:
        index = bisect_right(self._unit_starts, node.start) - 1
        return self.units[index] if index >= 0 and node.start < self.units[index].node.end else None

    @cached_property
    def classes(self) -> dict[str, Node]:
        named = ((found[1], self.at(*found.span(1)).parent) for found in re.finditer(r"class +(\w+)", self.text))
        return {name: node for name, node in named if node and node.kind in CLASSES}

    def declaration(self, name: str) -> str:
        if name in self.classes:
            return self.classes[name].text
        heading = rf"(?m)^(?:export )?(?:(?:const|type|let|var) )?({re.escape(name)})(?: struct\b| *(?::[^=\n]*)?=)"
        found = re.search(heading, self.text) if name in self.text else None
        return self.at(*found.span(1)).statement.text if found else ""

    @cached_property
    def _definitions(self) -> dict[str, list[int]]:
        """Where a function of each name may be defined. Searching the text is far quicker than walking the tree."""
        places: dict[str, list[int]] = {}
        for found in _DEFINED[self.language].finditer(self.text):
            places.setdefault(found[found.lastindex or 0], []).append(found.start(found.lastindex or 0))
        return places

    def functions_named(self, name: str) -> list[Node]:
        holders = (self.at(start, start + len(name)).parent for start in self._definitions.get(name, ()))
        # `exports.name = function` holds its function one level further up.
        holders = (holder.parent if holder and holder.kind in MEMBERS else holder for holder in holders)
        near = (node for holder in holders if holder for node in (holder, holder.children[-1]))
        return [node for node in near if node.kind in FUNCTIONS and function_name(node) == name]

    def at(self, start: int, end: int) -> Node:
        """The smallest node that covers the characters."""
        node = self.root
        while child := node.child_at(start, end):
            node = child
        return node

    def only(self, wanted: Collection[Unit]) -> str:
        """The text with the other functions blanked, so that every character keeps its place."""
        parts, done = [], 0
        for unit in self.units:
            if unit.is_function and unit not in wanted:
                # Semgrep cannot parse a TypeScript class with a stray semicolon in it.
                is_member = bool(unit.heading) and self.language == "javascript"
                end = unit.node.end + (is_member and self.text.startswith(";", unit.node.end))
                filler = " " if is_member else _FILLERS[self.language]
                parts += [self.text[done : unit.start], filler, _blank(self.text[unit.start : end])[1:]]
                done = end
        # Semgrep takes this for the start of a comment even inside a regular expression.
        return re.sub(r"(?<=[/(|])<!--", "<!~~", "".join(parts) + self.text[done:])


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _units(block: Node, heading: str) -> Iterator[Unit]:
    decorated: int | None = None
    for node in block.children:
        inner = node.field("definition", "declaration") or node
        body = inner.field("body") if inner.kind in CLASSES else None
        if node.kind == "decorator":
            decorated = decorated or node.start
            continue
        if body and body.children:
            yield from _units(body, heading + node.module.text[node.start : body.start])
        else:
            yield Unit(node, decorated or node.start, heading)
        decorated = None


def _as_interpreted(text: str, language: str) -> str:
    """Spell out what an interpreter understands and a scanner does not."""
    if language == "python":
        # The text is decoded already, and a coding line would have it decoded again.
        text = re.sub(r"\A(.*\n?){2}", lambda top: re.sub(r"(#.*coding)[:=]", r"\1 ", top[0]), text)
        return text if text.isascii() else "\n".join(map(_normalized, text.split("\n")))
    if language == "javascript":
        text = re.sub(r"(?<!\\)\\u(?:00|\{0*)([46][1-9a-f]|[57][0-9a])\}?", _letter, text, flags=re.IGNORECASE)
        if "\u2028" in text or "\u2029" in text:
            return re.sub(r"//.*", lambda comment: re.sub("[\u2028\u2029]", "\n", comment[0]), text)
    return text


def _normalized(line: str) -> str:
    return line if line.isascii() else re.sub(r"\w+", lambda word: unicodedata.normalize("NFKC", word[0]), line)


def _letter(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


def grammar_of(tree: Tree, path: str) -> str | None:
    """None where there are no rules for the file."""
    suffix = PurePosixPath(path).suffix.lower()
    if not suffix:
        first_line = (tree.read(path) or b"")[:200].partition(b"\n")[0]
        named = (grammar for grammar, program in _SHEBANGS.items() if re.search(program, first_line))
        return next(named, None) if first_line.startswith(b"#!") else None
    if suffix == ".pth":
        return "python" if re.search(rb"(?m)^import[ \t]", tree.read(path) or b"") else None
    grammar = {".tsx": "tsx", ".wsgi": "python"}.get(suffix) or language_of(path)
    return grammar if grammar in SUFFIXES else None


def _unless_minified(text: str) -> str:
    """Placing a node costs as much as its line is long. A long line that is one string has few nodes."""
    longest = max(text.split("\n"), key=len) if len(text) > limits.MINIFIED_LINE_CHARACTERS else ""
    if len(longest) > limits.MINIFIED_LINE_CHARACTERS and len(re.findall(r"[(,;]", longest)) > _FEW_NODES:
        raise LimitError("a line is too long to scan")
    return text


def load_module(tree: Tree, path: str) -> Module | None:
    """Raises LimitError for a file too large."""
    entry = tree.entry(path)
    grammar = grammar_of(tree, path) if entry and entry.is_regular else None
    if grammar != "python":
        return Module(path, grammar, _unless_minified(tree.text(path) or "")) if grammar else None
    text = _unless_minified(python_text(tree.read(path) or b""))
    # Of a .pth file, Python runs the lines that start with `import`; the others name folders.
    return Module(path, grammar, re.sub(r"(?m)^(?!import[ \t]).*", "", text) if path.lower().endswith(".pth") else text)
