"""Reads text as people really save it."""

import codecs
import sys
from pathlib import Path

from prgate.model.errors import LimitError, PrgateError

# UTF-32's marks begin with UTF-16's, so they come first.
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def wide_encoding(raw: bytes) -> str | None:
    """UTF-16 or UTF-32, where a byte order mark says so."""
    return next((name for mark, name in _WIDE_MARKS.items() if raw.startswith(mark)), None)


def decode(raw: bytes) -> str:
    """Never fails: what is not Unicode is taken to be Windows' Western encoding."""
    if wide := wide_encoding(raw):
        return raw.decode(wide, errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def in_units(size: int) -> str:
    return f"{size >> 20} MB" if size >= 1 << 20 else f"{size >> 10} KB"


def read_text(path: Path, what: str, limit: int) -> str:
    """A file that the user named; "-" is standard input."""
    try:
        if str(path) == "-":
            raw = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                raw = file.read(limit + 1)
    except OSError as error:
        raise PrgateError(f"cannot read the {what} {path}: {error.strerror}") from error
    if len(raw) > limit:
        raise LimitError(f"the {what} {path} is larger than the limit of {in_units(limit)}")
    if b"\0" in raw and not wide_encoding(raw):
        raise PrgateError(f"the {what} {path} is not text: save it as UTF-8")
    return with_line_feeds(decode(raw))


def write_text(path: Path, what: str, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise PrgateError(f"cannot write the {what} to {path}: {error.strerror}") from error
