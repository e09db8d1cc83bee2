"""The files that the flow analysis and the pattern rules read, as their interpreters would."""

import re
import unicodedata

from prgate.code.codebase import Codebase
from prgate.code.embedded import may_embed
from prgate.code.files import Role, is_test_code
from prgate.code.parsing import parse
from prgate.code.source import SourceFile

LANGUAGES = ("python", "javascript", "go")
"""TypeScript counts as JavaScript."""

_ESCAPED_LETTER = re.compile(r"(?i)(?<!\\)\\u(?:00|\{0*)([46][1-9a-f]|[57][0-9a])\}?")


def family(source: SourceFile) -> str:
    return source.language.folder or source.language.name


def readable(codebase: Codebase, path: str) -> SourceFile | None:
    """None for another language. Raises UnreadableError for a file that is too large."""
    entry = codebase.tree.entry(path)
    if not entry or not entry.is_regular:
        return None
    # PyTorch saves its weights under the same suffix.
    if path.lower().endswith(".pth") and codebase.tree.grep(["import"], [f":(literal){path}"]):
        return _run_at_start(codebase.tree.text(path) or "")
    language = codebase.language(path)
    if not language or (language.is_source and language.folder not in LANGUAGES and not may_embed(path)):
        return None
    source = codebase.source(path)
    return source.derived("as interpreted", lambda: _as_interpreted(source)) if family(source) in LANGUAGES else None


def _run_at_start(text: str) -> SourceFile | None:
    """Of a .pth file, Python runs the lines that start with `import`; the others name folders."""
    code = re.sub(r"(?m)^(?!import[ \t]).*", "", text)
    return parse(code, "python") if code.strip() else None


def _as_interpreted(source: SourceFile) -> SourceFile:
    """Spells out the names that an interpreter understands and a parser does not."""
    text = source.text
    if family(source) == "python" and not unicodedata.is_normalized("NFKC", text):
        text = re.sub(r"\b(?a:\w*)[^\W\x00-\x7f]\w*", lambda word: unicodedata.normalize("NFKC", word[0]), text)
    elif family(source) == "javascript":
        text = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), text)
        if "\u2028" in text or "\u2029" in text:
            text = re.sub(r"//.*", lambda comment: re.sub("[\u2028\u2029]", "\n", comment[0]), text)
    return source if text == source.text else SourceFile(text, source.language, source.grammar, source.is_embedded)


def without_comments(source: SourceFile) -> str:
    """Every other character keeps its place."""
    lines = source.frontend.parseable(source.text).replace("\0", " ").split("\n")
    for comment in source.comments:
        for index, piece in enumerate(comment.text.split("\n"), comment.line - 1):
            line = lines[index]
            start = line.rfind(piece) if line.endswith(piece) else line.find(piece)
            if start >= 0:
                lines[index] = line[:start] + " " * len(piece) + line[start + len(piece) :]
    return "\n".join(lines)


def is_test(codebase: Codebase, path: str) -> bool:
    """By its name, unless the product uses it."""
    return is_test_code(path) and codebase.role(path) is Role.TEST
