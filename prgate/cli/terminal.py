"""What the terminal can do, and the line that shows progress on it."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import TextIO


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or is_terminal(stream)


def show(text: str) -> None:
    """Prints to standard output whatever its encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write(text.encode(encoding, errors="backslashreplace").decode(encoding))


@contextlib.contextmanager
def progress_line() -> Iterator[Callable[[int, int, str], None] | None]:
    if not is_terminal(sys.stderr):
        yield None
        return

    def rewrite(text: str) -> None:
        print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda done, total, name: rewrite(f"[{done + 1}/{total}] {name}")
    finally:
        rewrite("")
