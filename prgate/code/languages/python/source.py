"""Python files as the interpreter reads them, parsed once however many checks ask."""

import ast
import io
import threading
import tokenize
import warnings
from dataclasses import dataclass
from functools import cached_property

from prgate.code.source import SourceFile
from prgate.system.text import decode, with_line_feeds

# Warning filters are global, and before 3.11.8 so is the parser's count of its recursion.
_PARSING = threading.Lock()


@dataclass(frozen=True)
class PythonSource:
    text: str
    """Decoded by its coding line. Lines end in a line feed, and are numbered as Python numbers them."""
    module: ast.Module | None
    """None if this interpreter cannot parse it, which newer syntax is enough to cause. Do not change it."""
    problem: str | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def python_text(raw: bytes) -> str:
    """Decoded by its coding line, and not parsed."""
    # Python ends a line at a lone carriage return, and tokenize does not.
    first_lines = io.BytesIO(
        raw[:4096].replace(b"\r\n", b"\n").replace(b"\r", b"\n").decode("ascii", "ignore").encode()
    )
    try:
        encoding = tokenize.detect_encoding(first_lines.readline)[0]
        return with_line_feeds(decode(raw) if encoding == "utf-8" else raw.decode(encoding))
    except (SyntaxError, UnicodeError, LookupError):
        return with_line_feeds(decode(raw))


def python_tree(source: SourceFile) -> PythonSource:
    return source.derived("python", lambda: _parsed(source.text))


def parse_python(raw: bytes) -> PythonSource:
    """For text that is no blob."""
    return _parsed(python_text(raw))


def _parsed(text: str) -> PythonSource:
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return PythonSource(text, ast.parse(text))
    except SyntaxError as error:
        return PythonSource(text, None, f"line {error.lineno or 1}: {error.msg}")
    except (ValueError, RecursionError, MemoryError) as error:
        return PythonSource(text, None, str(error) or "nested too deeply")
