"""Reads shell scripts, far enough to tell what they run. Nothing is run, and no variable is expanded."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from prgate.code.exit_status import ShellOptions, why_ignored
from prgate.code.launchers import Words, program_name, stages, without_options

if TYPE_CHECKING:
    from ast_grep_py import SgNode

__all__ = ["ShellCommand", "ShellOptions", "commands_in", "is_shell", "plain_command"]

_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_SUBSHELLS = ("subshell", "command_substitution", "process_substitution")
_WRITING = (">", ">>", ">|", "&>", "&>>")
# A workflow's `${{ matrix.os }}`, just's `{{args}}` and make's `$(PYTHON)` are filled in before the shell sees them.
_PLACEHOLDER = re.compile(r"\$?\{\{[^{}\n]*\}\}|\$\([A-Z_][A-Z\d_]*\)")
_DEEPEST = 60


@dataclass(frozen=True)
class ShellCommand:
    words: Words
    """Without their quotes, and without the redirections and the variables set before the command."""
    line: int = 1
    variables: Words = ()
    """Each `NAME=value` that stands before it."""
    written: Words = ()
    """The files that its output is redirected to."""
    folder: str | None = ""
    """Where `cd` has led, from the script's own start. None if only running the script would tell."""
    text: str = field(default="", compare=False)
    """As written, on one line."""
    why_ignored: Callable[[], str | None] = field(default=lambda: None, compare=False, repr=False)

    @cached_property
    def ignored(self) -> str | None:
        """What keeps its failure from failing the script, such as `|| true`. Lazy, as it reads the whole script."""
        return self.why_ignored()

    @cached_property
    def stages(self) -> tuple[Words, ...]:
        """The command, then what each launcher in it starts."""
        return tuple(stages(self.words))

    @property
    def program(self) -> str:
        """Its plain name, launchers aside: "pytest" for `uv run python -m pytest -q`."""
        return program_name(self.stages[-1][0]) if self.words else ""

    @property
    def arguments(self) -> Words:
        return self.stages[-1][1:] if self.words else ()


def commands_in(script: str, options: ShellOptions | None = None) -> list[ShellCommand]:
    """Every command in order, those inside `$(...)`, functions and `sh -c` too. `options` hold at the start."""
    reader = _Reader(script, options or ShellOptions())
    if shebang := re.match(r"#!.*sh( .*)", script):
        reader.set_options(tuple(shebang[1].split()))
    return list(reader.read(_parsed(script), 0))


def plain_command(line: str) -> ShellCommand | None:
    """The command, if the line is that and no more: no pipe, list, redirection or expansion for a shell to work out."""
    root = _parsed(line)
    statements = [node for node in root.children() if node.kind() != "comment"]
    needs_shell = ("ERROR", "command_substitution", "process_substitution", "expansion", "simple_expansion")
    if len(statements) != 1 or statements[0].kind() != "command" or _PLACEHOLDER.search(line):
        return None
    if any(root.find(kind=kind) for kind in (*needs_shell, "file_redirect", "herestring_redirect")):
        return None
    return commands_in(line)[0]


def is_shell(program: str) -> bool:
    return program in _SHELLS


def _parsed(script: str) -> "SgNode":
    from ast_grep_py import SgRoot

    # Each becomes a variable of the same length, so that places in the tree are places in the script.
    filled = _PLACEHOLDER.sub(lambda match: "${" + re.sub(r"[^A-Za-z]", "_", match[0][2:-1]) + "}", script)
    return SgRoot(filled.encode(errors="replace").decode(), "bash").root()


class _Reader:
    def __init__(self, script: str, options: ShellOptions, folder: str | None = "") -> None:
        self._script = script
        self._options = options
        self._folder = folder

    def read(self, node: "SgNode", depth: int) -> Iterator[ShellCommand]:
        if node.kind() in ("command", "declaration_command"):
            yield from self._command(node, depth)
        reader = _Reader(self._script, self._options, self._folder) if node.kind() in _SUBSHELLS else self
        # A long chain of `&&` nests to the left. It is unrolled, so that its length is no depth.
        children = node.children()
        while children and children[0].kind() in ("list", "redirected_statement"):
            children[:1] = children[0].children()
        if depth < _DEEPEST:
            for child in children:
                yield from reader.read(child, depth + 1)

    def set_options(self, arguments: Words) -> None:
        is_on = True
        for word in arguments:
            if re.fullmatch(r"[+-][a-zA-Z]+", word):
                is_on = word.startswith("-")
            if word == "errexit" or re.fullmatch(r"[+-][a-zA-Z]*e[a-zA-Z]*", word):
                self._options = replace(self._options, errexit=is_on)
            elif word == "pipefail":
                self._options = replace(self._options, pipefail=is_on)

    def _command(self, node: "SgNode", depth: int) -> Iterator[ShellCommand]:
        parts = [part for part in node.children() if not part.kind().endswith("redirect")]
        is_declaration = node.kind() == "declaration_command"
        variables = [part for part in parts if part.kind() == "variable_assignment" and not is_declaration]
        words = [_unquoted(part) for part in parts[len(variables) :]]
        written = []
        for redirection in _redirections(node):
            # The grammar takes the words after a redirection's file for part of it.
            targets = [_unquoted(target) for target in redirection.field_children("destination")]
            words += targets[1:]
            if any(part.kind() in _WRITING for part in redirection.children()):
                written += targets[:1]
        span = node.range()
        command = ShellCommand(
            tuple(words),
            line=span.start.line + 1,
            variables=tuple(map(_unquoted, variables)),
            written=tuple(written),
            folder=self._folder,
            why_ignored=partial(why_ignored, node, self._options),
            text=" ".join(self._script[span.start.index : span.end.index].replace("\\\n", " ").split()),
        )
        yield command
        if command.program == "set":
            self.set_options(command.arguments)
        elif command.program in ("cd", "pushd", "popd"):
            self._folder = _entered(self._folder, without_options(command.arguments))
        elif is_shell(command.program):
            yield from self._inline_script(command, depth)

    def _inline_script(self, shell: ShellCommand, depth: int) -> Iterator[ShellCommand]:
        script = without_options(shell.arguments, ("-o", "-eo", "-euo"))
        options = shell.arguments[: len(shell.arguments) - len(script)]
        if script and any(re.fullmatch(r"-[a-z]*c[a-z]*", option) for option in options):
            reader = _Reader(script[0], ShellOptions(), self._folder)
            reader.set_options(options)
            for command in reader.read(_parsed(script[0]), depth + 1):
                yield replace(command, line=shell.line, why_ignored=partial(_either_ignored, shell, command))


def _either_ignored(shell: ShellCommand, inner: ShellCommand) -> str | None:
    return shell.ignored or inner.ignored


def _redirections(command: "SgNode") -> "list[SgNode]":
    """The grammar hangs them on the whole list or pipeline that the command ends."""
    found = command.field_children("redirect")
    node = command
    while (parent := node.parent()) is not None:
        if parent.kind() == "redirected_statement":
            found += parent.field_children("redirect")
        elif parent.kind() in ("program", *_SUBSHELLS[1:]) or any(later.is_named() for later in node.next_all()):
            break
        node = parent
    inner = [part for heredoc in found for part in heredoc.field_children("redirect")]
    return [part for part in (*found, *inner) if part.kind() == "file_redirect"]


def _unquoted(node: "SgNode") -> str:
    kind, text = node.kind(), node.text()
    if kind in ("concatenation", "command_name", "variable_assignment"):
        return "".join(map(_unquoted, node.children()))
    if kind in ("raw_string", "ansi_c_string"):
        return text.removeprefix("$")[1:-1]
    if kind == "string":
        return re.sub(r'\\([$`"\\])', r"\1", text[1:-1].replace("\\\n", ""))
    return re.sub(r"\\(.)", r"\1", text) if kind == "word" else text


def _entered(folder: str | None, operands: Words) -> str | None:
    if not operands or "$" in operands[0] or "`" in operands[0]:
        return None
    if operands[0].startswith(("/", "~")):
        return operands[0]
    if folder is None:
        return None
    entered = posixpath.normpath(posixpath.join(folder, operands[0]))
    return "" if entered == "." else entered
