"""Keeps text from a change as text."""

import re
import unicodedata

_UNUSUAL = re.compile(r"[^ -~]")
_INVISIBLE = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
# Emoji and several scripts are spelt with these, and they cannot reorder or hide anything.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """One line, with control and invisible characters spelt out, so that nothing can move a cursor or reorder it."""
    return _UNUSUAL.sub(lambda match: _spelt(match[0]), text)


def printable_lines(text: str) -> list[str]:
    return [printable(line.expandtabs(4)) for line in text.rstrip("\n").split("\n")]


def _spelt(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        # A byte of a file name that is not UTF-8.
        return f"\\x{ord(character) - 0xDC00:02x}"
    if unicodedata.category(character) in _INVISIBLE and character not in _JOINERS:
        return character.encode("unicode_escape").decode()
    return character
