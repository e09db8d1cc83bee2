"""Sets aside `sudo`, `uv run`, `npx` and their kin, to find the program that a command really starts."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from prgate.system.data import bundled

Words = tuple[str, ...]

_PYTHON = re.compile(r"python[\d.]*(\.exe)?|py|\$[({]?\w*PYTHON\w*[)}]?", re.IGNORECASE)
_VARIABLE_OR_DURATION = re.compile(r"[A-Za-z_]\w*=.*|\d[\d.]*[smh]?", re.DOTALL)
_PYTHON_OPTIONS_WITH_VALUE = ("-W", "-X")
_LONGEST_NAME = 3


def program_name(word: str) -> str:
    """Without its folder. Every spelling of the interpreter is "python"."""
    name = posixpath.basename(word)
    return "python" if _PYTHON.fullmatch(name) else name


def stages(words: Words) -> Iterator[Words]:
    """The command, then what each launcher in it starts: `uv run python -m pytest`, `python -m pytest`, `pytest`."""
    while words:
        yield words
        words = _launched(words)


def without_options(words: Words, with_value: Words = ()) -> Words:
    """From the first word that is neither an option nor an option's value."""
    start = 0
    while start < len(words) and words[start].startswith("-"):
        start += 2 if words[start] in with_value else 1
    return words[start:]


def option_values(words: Words, options: Sequence[str]) -> list[str]:
    """Both `--option value` and `--option=value`."""
    attached = [word.partition("=")[2] for word in words if "=" in word and word.partition("=")[0] in options]
    return attached + [value for option, value in pairwise(words) if option in options]


def _launched(words: Words) -> Words:
    program = program_name(words[0])
    if program == "python" and "-m" in words:
        start = words.index("-m")
        if not without_options(words[1:start], _PYTHON_OPTIONS_WITH_VALUE):
            words = (program, *words[start:])
    for length in range(_LONGEST_NAME, 0, -1):
        with_value = bundled("launchers.yml").get(" ".join((program, *words[1:length])))
        if with_value is not None:
            rest = without_options(words[length:], tuple(with_value))
            while rest and _VARIABLE_OR_DURATION.fullmatch(rest[0]):
                rest = rest[1:]
            return without_options(rest)
    return ()
