"""Finds what the author says was tried, wherever the description says so."""

import re
from collections.abc import Iterator, Sequence

from prgate.code.launchers import program_name
from prgate.code.shell import ShellCommand
from prgate.pull.description.commands import QuotedCommand, is_command
from prgate.pull.description.names import ProjectNames
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_links, without_spans
from prgate.pull.description.patterns import prose_pattern, prose_words

_INTERPRETERS = ("python", "node", "ruby", "perl", "php", "deno", "bun")
_INLINE_CODE = ("-c", "-e", "-p", "--eval")
_ASKING_THE_VERSION = (("--version",), ("-V",), ("-v",), ("version",))


def trials(paragraphs: Sequence[Paragraph], commands: Sequence[QuotedCommand]) -> Iterator[Paragraph]:
    """Sentences and blocks. An unticked box is a plan, and a sentence on what was not done is no trial."""
    with_output = {command.place.text for command in commands if command.output}
    is_announced = False
    for paragraph in paragraphs:
        if paragraph.ticked is False:
            continue
        is_headed = "evidence" in paragraph.sections
        if not paragraph.is_prose and (is_headed or is_announced or paragraph.text in with_output):
            yield paragraph
        is_announced = False
        for sentence in paragraph.sentences:
            if prose_pattern("not_done").search(without_spans(without_links(sentence.text))):
                continue
            is_announced = is_headed or sentence.text in with_output or _reports_a_trial(sentence)
            if is_announced:
                yield sentence


def _reports_a_trial(sentence: Paragraph) -> bool:
    if sentence.is_quotation:
        return False
    if any(map(prose_pattern("pictures").search, sentence.all_links)):
        return True
    # In a language that has no patterns, a command and a value after it are all there is to go by.
    spans = sentence.spans
    has_result = any(map(is_command, spans[:-1])) and bool(re.match(r"\W*\d", spans[-1]))
    return has_result or bool(prose_pattern("trials").search(without_spans(sentence.text)))


def is_routine(command: QuotedCommand) -> bool:
    """Whether it does no more than CI does."""
    parts = [part for part in command.parts if part.program not in prose_words("idle_programs")]
    return bool(parts) and all(map(_is_ci_command, parts))


def _is_ci_command(part: ShellCommand) -> bool:
    forms = (" ".join((program_name(words[0]), *words[1:])) for words in part.stages)
    return any(map(prose_pattern("ci_commands").match, forms))


def runs_the_project(command: QuotedCommand, project: ProjectNames) -> bool:
    if command.is_python:
        return project.is_used_by("\n".join((*command.earlier, command.text)))
    return any(_runs_the_project(part, command, project) for part in command.parts)


def _runs_the_project(part: ShellCommand, command: QuotedCommand, project: ProjectNames) -> bool:
    if part.program in prose_words("idle_programs") and "/" not in part.stages[-1][0]:
        return False
    if part.program in ("sh", "bash", "zsh") and "-c" in part.arguments:
        # What it starts is among the parts.
        return False
    if part.program not in _INTERPRETERS:
        return True
    if part.arguments in _ASKING_THE_VERSION:
        return False
    is_inline = part.arguments in ((), ("-",)) or any(option in part.arguments[:2] for option in _INLINE_CODE)
    return not is_inline or project.is_used_by(command.text)
