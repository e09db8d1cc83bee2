"""Reads a shell command line far enough to tell what it runs and which files it writes.

This catches an agent's habits. It is no sandbox: a script, an alias or a variable gets past it.
"""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import pairwise

from prgate.policy.shell_words import split_commands

Words = list[str]

_KEYWORDS = {"if", "elif", "then", "else", "while", "until", "do", "!", "{"}
_WRAPPERS = {"sudo", "env", "command", "exec", "time", "timeout", "nohup", "nice", "xargs", *_KEYWORDS}
_AMOUNT = re.compile(r"\d[\d.]*[smh]?")
# Each starts another program in the project's environment, as in `uv run git commit`.
_RUNNERS = ("uv", "poetry", "pipenv", "pdm", "pixi", "hatch")
# In `-an`, both are options. In git's `-mnew` and `-uno`, the rest is the value of the first.
_BUNDLE = re.compile(r"-(?=[a-zA-Z]{2,4}\Z)(.*?(?:m|u(?=no)|\Z)).*")
_SHELLS = ("sh", "bash", "zsh", "dash")
# Options that stand before a subcommand and take the next word.
_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree")
_WRITE_EVERY_OPERAND = ("rm", "mv", "tee", "touch", "truncate", "unlink")
_DEEPEST = 3


def simple_commands(line: str, depth: int = 0) -> Iterator[Words]:
    """Each program's words, unquoted. A redirection comes as a command of its own, `> FILE`, as does each bracket."""
    for command in split_commands(line):
        yield from _unwrapped(command.words, depth, command.input)


def _unwrapped(words: Words, depth: int, input: str = "") -> Iterator[Words]:
    """The program first, by its plain name, and any variables that are set for it last. Then what it runs in turn."""
    start = next((index for index in range(len(words)) if not _is_preamble(words, index)), None)
    if start is None:
        return
    preamble, program, arguments = words[:start], words[start].rpartition("/")[2], words[start + 1 :]
    yield [program, *arguments, *(word for word in preamble if "=" in word)]
    if depth >= _DEEPEST:
        return
    if program in _SHELLS:
        yield from (["("], *simple_commands(_script(arguments, input), depth + 1), [")"])
    elif program == "eval":
        yield from simple_commands(" ".join(arguments), depth + 1)
    elif program in _RUNNERS and arguments[:1] == ["run"]:
        yield from _unwrapped([*preamble, *arguments[1:]], depth + 1, input)


def _script(arguments: Words, input: str) -> str:
    """What a shell is given to run, unless that is a file."""
    operands = [word for before, word in pairwise(["", *arguments]) if not _is_shell_option(before, word)]
    if any(re.fullmatch(r"-\w*c\w*", word) for word in arguments):
        return operands[0] if operands else ""
    return "" if operands else input


def _is_shell_option(before: str, word: str) -> bool:
    """As in `bash -eo pipefail`."""
    return word.startswith("-") or bool(re.fullmatch(r"-\w*o", before))


def _is_preamble(words: Words, index: int) -> bool:
    word = words[index]
    return word in _WRAPPERS or _is_option(word) or (index > 0 and bool(_AMOUNT.fullmatch(word)))


def _is_option(word: str) -> bool:
    return word.startswith("-") or (word.partition("=")[0].replace(".", "_").isidentifier() and "=" in word)


def _operands(words: Words) -> Words:
    operands = words[:1]
    for before, word in pairwise(words):
        if not _is_option(word) and not (before in _WITH_VALUE and len(operands) == 1):
            operands.append(word)
    return operands


def is_instance(words: Words, pattern: str) -> bool:
    """Whether a command starts with the pattern's program and operands, and has its options anywhere."""
    wanted = next(_unwrapped(pattern.split(), _DEEPEST), [""])
    operands, wanted_operands = _operands(words), _operands(wanted)
    if len(operands) < len(wanted_operands) or not all(map(fnmatchcase, operands, wanted_operands)):
        return False
    bundled = (f"-{letter}" for word in words if (bundle := _BUNDLE.fullmatch(word)) for letter in bundle[1])
    given = [*words[1:], *bundled]
    return all(any(fnmatchcase(word, option) for word in given) for option in wanted if _is_option(option))


def written_paths(line: str, folder: str) -> Iterator[str]:
    """Follows `cd`. A file is left out where only running the line would tell its place."""
    here: str | None = folder
    outer: list[str | None] = []
    for words in simple_commands(line):
        yield from filter(None, (_located(path, here) for path in written_files(words)))
        if words == ["("]:
            outer.append(here)
        elif words == [")"] and outer:
            here = outer.pop()
        elif words[0] in ("cd", "pushd", "popd"):
            here = _located(operands[0], here) if (operands := _operands(words)[1:]) else None


def _located(path: str, folder: str | None) -> str | None:
    path = os.path.expanduser(path) if path.partition("/")[0] == "~" else path  # noqa: PTH111
    if os.path.isabs(path):  # noqa: PTH117
        return path
    return f"{folder}/{path}" if folder and not path.startswith("$") else None


def written_files(words: Words) -> Words:
    program, *operands = _operands(words)
    if program == "git" and operands[:1] in (["rm"], ["mv"]):
        return operands[1:]
    if program == "sed" and any(word.startswith(("-i", "--in-place")) for word in words):
        scripts = [word for before, word in pairwise(words) if before in ("-e", "-f", "--expression")]
        files = [word for word in operands if word and word not in scripts]
        return files if scripts else files[1:]
    if program in (">", "cp"):
        return operands[-1:]
    return operands if program in _WRITE_EVERY_OPERAND else []
