"""Splits a shell command line into commands and their words.

The hook runs before every command of an agent, and loading the bash grammar would take longer than all its work.
"""

import re

_BLANK = re.compile(r"(?:[^\S\n]|\\\n)+|#[^\n]*")
_REDIRECTION = re.compile(r"(?:\d?>>?[&|]?|&>>?|<<<|<<-?|<)(?!\()")
_SEPARATOR = re.compile(r"[\n;&|()]")
_SPACES = re.compile(r"[ \t]*")
_PLAIN = re.compile(r"""[^\s;&|()<>`'"\\$]+""")
_SINGLE_QUOTED = re.compile(r"\$?'([^']*)'?")
_DOUBLE_QUOTE = re.compile('"')
_QUOTED_TEXT = re.compile(r'[^"`\\$]+')
_ESCAPED = re.compile(r"\\(?:\n|(.?))")
_ARITHMETIC = re.compile(r"\$\(\([^()`]*\)\)")
_SUBSTITUTION = re.compile(r"\$\(")
_PROCESS_SUBSTITUTION = re.compile(r"[<>]\(")
_BACKTICKS = re.compile(r"`((?:\\.|[^`\\])*)`?", re.DOTALL)
_DOLLAR = re.compile(r"\$")
# Like a variable, it is known only once the line runs.
_OUTPUT = "$OUTPUT"
_DEEPEST = 30


class SimpleCommand:
    def __init__(self, *words: str) -> None:
        self.words = list(words)
        self.input = ""
        """The text of its here-document or here-string."""


def split_commands(line: str) -> list[SimpleCommand]:
    """In the order in which they run, with quotes removed.

    A redirection comes as a command of its own, `> FILE`, as does each bracket around a subshell or a substitution.
    """
    commands: list[SimpleCommand] = []
    _Reader(line, commands).read_script(depth=0)
    return [command for command in commands if command.words]


class _Reader:
    def __init__(self, text: str, commands: list[SimpleCommand]) -> None:
        self._text = text
        self._position = 0
        self._commands = commands
        self._documents: list[tuple[SimpleCommand, str, bool]] = []
        """Those that start on the next line: each one's command, its delimiter, and whether that was quoted."""

    def read_script(self, depth: int, in_brackets: bool = False) -> None:
        command, open_brackets = SimpleCommand(), 0
        while self._position < len(self._text):
            if self._take(_BLANK):
                continue
            if redirection := self._take(_REDIRECTION):
                self._redirect(command, redirection[0], depth)
            elif separator := self._take(_SEPARATOR):
                open_brackets += {"(": 1, ")": -1}.get(separator[0], 0)
                if in_brackets and open_brackets < 0:
                    break
                self._commands.append(command)
                command = SimpleCommand()
                if separator[0] in "()":
                    self._commands.append(SimpleCommand(separator[0]))
                elif separator[0] == "\n":
                    self._read_documents(depth)
            else:
                command.words.append(self._word(depth))
        self._commands.append(command)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._position):
            self._position = match.end()
        return match

    def _redirect(self, command: SimpleCommand, operator: str, depth: int) -> None:
        self._take(_SPACES)
        start = self._position
        target = self._word(depth)
        if operator == "<<<":
            command.input = target
        elif operator.startswith("<<"):
            self._documents.append((command, target, self._text[start : self._position] != target))
        elif ">" in operator and not operator.endswith("&"):
            self._commands.append(SimpleCommand(">", target))

    def _read_documents(self, depth: int) -> None:
        documents, self._documents = self._documents, []
        for command, delimiter, is_quoted in documents:
            if body := self._take(re.compile(rf"((?:.*\n)*?)[ \t]*{re.escape(delimiter)}(?=[\n)]|\Z)")):
                command.input = body[1]
                reader = _Reader(body[1], self._commands)
                while not is_quoted and reader._position < len(body[1]):
                    reader._double_quoted(depth + 1)

    def _word(self, depth: int) -> str:
        parts = []
        while True:
            if plain := self._take(_PLAIN):
                parts.append(plain[0])
            elif quoted := self._take(_SINGLE_QUOTED):
                parts.append(quoted[1])
            elif self._take(_DOUBLE_QUOTE):
                parts.append(self._double_quoted(depth))
            elif self._take(_PROCESS_SUBSTITUTION):
                parts.append(self._substitute(self, depth))
            elif (expanded := self._expansion(depth)) is not None:
                parts.append(expanded)
            else:
                return "".join(parts)

    def _double_quoted(self, depth: int) -> str:
        parts = []
        while self._position < len(self._text) and not self._take(_DOUBLE_QUOTE):
            text = self._take(_QUOTED_TEXT)
            parts.append(text[0] if text else self._expansion(depth) or "")
        return "".join(parts)

    def _expansion(self, depth: int) -> str | None:
        """What a backslash, a dollar or a backtick starts, inside double quotes or outside."""
        if escaped := self._take(_ESCAPED):
            return escaped[1] or ""
        if self._take(_ARITHMETIC):
            return _OUTPUT
        if self._take(_SUBSTITUTION):
            return self._substitute(self, depth)
        if script := self._take(_BACKTICKS):
            return self._substitute(_Reader(script[1].replace("\\`", "`"), self._commands), depth)
        return "$" if self._take(_DOLLAR) else None

    def _substitute(self, reader: "_Reader", depth: int) -> str:
        if depth < _DEEPEST:
            self._commands.append(SimpleCommand("("))
            reader.read_script(depth + 1, in_brackets=True)
            self._commands.append(SimpleCommand(")"))
        return _OUTPUT
