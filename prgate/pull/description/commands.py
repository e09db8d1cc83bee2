"""The commands that a description quotes, with the output that it gives for each."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from prgate.code.shell import ShellCommand, commands_in
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.patterns import prose_pattern, prose_words

_PROMPT = re.compile(r" {0,4}(?:\([\w.-]+\) )?(?:[\w.-]+@[\w.-]+[: ]\S* ?)?[$%\u276f] +(?=\S)")
_PYTHON_PROMPT = re.compile(r" {0,4}>>> ")
_CONTINUATION_PROMPT = re.compile(r"^(?:>|\.\.\.)(?: |$)")
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-? ?['"]?(\w+)""")
_CLOSED_QUOTES = re.compile(r"""(?:[^'"\\#]|(?<=\S)#|\\.|'[^']*'|"(?:[^"\\]|\\.)*+")*+(?:#.*)?""", re.DOTALL)
_OUTPUT_IN_COMMENT = re.compile(r"(?:^|\s)# *(?:=>|->|→|(?:prints?|outputs?|returns)\b:?) *(.+)$", re.IGNORECASE)
_SPAN = re.compile(r"`([^`]+)`")
_LONGEST_COMMAND = 4000
_MOST_LINES = 500
_MOST_COMMANDS = 100


@dataclass(frozen=True)
class QuotedCommand:
    text: str
    output: str | None
    place: Paragraph
    """The block or the sentence that it stands in."""
    earlier: tuple[str, ...] = ()
    """The commands before it in its block, which may prepare for it."""
    is_python: bool = False
    """Whether it was typed at Python's prompt, and not a shell's."""

    @property
    def digest(self) -> str:
        script = "\0".join((*self.earlier, self.text))
        return hashlib.sha256(script.encode(errors="replace")).hexdigest()[:12]

    @cached_property
    def parts(self) -> list[ShellCommand]:
        """Each program of a pipeline or a list."""
        return [] if self.is_python else [part for part in commands_in(self.text) if part.words]


def is_command(text: str) -> bool:
    program, *arguments = re.sub(r"^(?:[A-Z_][A-Z\d_]*=\S* +)+", "", text).split() or [""]
    if program.startswith("./") and "." not in program[2:].removesuffix(".sh"):
        return not program.endswith("/")
    is_known = program in prose_words("programs") or program.startswith(("./", "$", ".venv/"))
    has_option = any(re.match(r"--?[A-Za-z]", argument) for argument in arguments)
    return bool(arguments) and (is_known or (has_option and bool(re.fullmatch(r"[a-z][\w./-]*", program))))


def quoted_commands(paragraphs: Sequence[Paragraph]) -> list[QuotedCommand]:
    """Not those under an unticked box, which are plans, or in a quotation, which are someone else's."""
    found: list[QuotedCommand] = []
    for index, paragraph in enumerate(paragraphs):
        if paragraph.ticked is False or paragraph.is_quotation or len(found) >= _MOST_COMMANDS:
            continue
        following = paragraphs[index + 1 : index + 3]
        if paragraph.is_prose:
            found += _in_prose(paragraph, following)
        else:
            found += _in_block(paragraph, following)
    return [command for command in found if len(command.text) <= _LONGEST_COMMAND][:_MOST_COMMANDS]


def _in_prose(paragraph: Paragraph, following: Sequence[Paragraph]) -> Iterator[QuotedCommand]:
    sentences = paragraph.sentences
    for sentence in sentences:
        for span in _SPAN.finditer(sentence.text):
            if not is_command(span[1]):
                continue
            rest = sentence.text[span.end() :]
            said = prose_pattern("inline_output").match(rest) or prose_pattern("inline_tally").match(rest)
            output = said[said.lastindex or 0] if said else None
            if not said and sentence is sentences[-1] and prose_pattern("leads_to_output").fullmatch(rest):
                output = _output_block(following[:1])
            yield QuotedCommand(span[1].removeprefix("$ "), output, sentence)


def _output_block(following: Sequence[Paragraph]) -> str | None:
    """A block of output that comes next, at once or after a line such as "Output:"."""
    if following and following[0].is_prose and prose_pattern("announces_output").fullmatch(following[0].text):
        following = following[1:]
    if not following or following[0].is_prose:
        return None
    lines = following[0].text.split("\n")
    has_command = any(_PROMPT.match(line) or _PYTHON_PROMPT.match(line) for line in lines) or is_command(lines[0])
    return None if has_command or lines[0].startswith("# ") else following[0].text


def _in_block(block: Paragraph, following: Sequence[Paragraph]) -> Iterator[QuotedCommand]:
    lines = block.text.split("\n")[:_MOST_LINES]
    prompt = next((prompt for prompt in (_PROMPT, _PYTHON_PROMPT) if any(map(prompt.match, lines))), None)
    entries = _entries(lines, prompt)
    earlier: tuple[str, ...] = ()
    for entry in entries[:_MOST_COMMANDS]:
        output = "\n".join(entry.output).strip("\n") or None
        if len(entries) == 1 and not output:
            output = _output_block(following)
        place = block.under(entry.remark) if entry.remark else block
        yield QuotedCommand(entry.command, output, place, earlier, is_python=prompt is _PYTHON_PROMPT)
        earlier += (entry.command,)


@dataclass
class _Entry:
    command: str
    output: list[str]
    remark: str = ""
    """The comment above it, such as "# before"."""


def _entries(lines: Sequence[str], prompt: re.Pattern[str] | None) -> list[_Entry]:
    """Without prompts, a block is a transcript only if it starts with a command."""
    entries: list[_Entry] = []
    remark = ""
    for line in lines:
        prompted = prompt.match(line) if prompt else None
        if entries and not entries[-1].output and not prompted and _continues(entries[-1].command, line, prompt):
            entries[-1].command += "\n" + (_CONTINUATION_PROMPT.sub("", line) if prompt else line)
        elif prompted or (not prompt and is_command(line)):
            noted = _OUTPUT_IN_COMMENT.search(line)
            command = line[prompted.end() if prompted else 0 : noted.start() if noted else None]
            entries.append(_Entry(command.strip(), [noted[1]] if noted else [], remark))
            remark = ""
        elif entries and (noted := _OUTPUT_IN_COMMENT.match(line)):
            entries[-1].output.append(noted[1])
        elif line.startswith("# "):
            remark = line[2:]
        elif entries:
            entries[-1].output += [line] if line.strip() or entries[-1].output else []
        elif not prompt and line.strip():
            break
    return entries


def _continues(command: str, line: str, prompt: re.Pattern[str] | None) -> bool:
    if len(command) > _LONGEST_COMMAND:
        return False
    if prompt is _PYTHON_PROMPT:
        return line.lstrip().startswith("... ")
    if here_document := _HERE_DOCUMENT.search(command.partition("\n")[0]):
        return command.rpartition("\n")[2].strip() != here_document[1]
    return command.endswith(("\\", "|", "&&")) or not _CLOSED_QUOTES.fullmatch(command)
