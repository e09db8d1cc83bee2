"""Finds the scripts that a description says were run, and that the project does not have."""

import posixpath
import re
from collections.abc import Iterator

from prgate.code.files import is_test_file
from prgate.code.launchers import program_name, without_options
from prgate.code.shell import ShellCommand
from prgate.pull.description.commands import QuotedCommand
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.submission import Submission

_SCRIPT = re.compile(r"(?:\./)?(\w[\w./-]*\.(?:py|sh|bash|[cm]?[jt]s|rb|php|pl|go))")
_INTERPRETERS = ("python", "node", "tsx", "ts-node", "bash", "sh", "zsh", "ruby", "php", "perl", "bun", "deno", "go")


def missing_script(command: QuotedCommand, submission: Submission) -> str | None:
    """Not one that the description itself shows, or calls temporary. A missing test is for `evidence` to report."""
    if not command.output and prose_pattern("placeholders").search(command.text):
        return None
    around = " ".join((*command.place.titles, *_prose_near(command, submission)))
    if prose_pattern("throwaway").search(around) or any(re.search(r"\bcd +[/~$]", text) for text in command.earlier):
        return None
    for part in command.parts:
        if part.folder is None or part.folder.startswith(("/", "~", "..")):
            continue
        for script in _scripts(part, submission):
            if not _is_shown(posixpath.basename(script), submission):
                return script
    return None


def _prose_near(command: QuotedCommand, submission: Submission) -> Iterator[str]:
    for paragraph in submission.paragraphs:
        if paragraph.is_prose and paragraph.sections == command.place.sections:
            yield paragraph.text


def _scripts(part: ShellCommand, submission: Submission) -> Iterator[str]:
    project = submission.project
    for words in part.stages:
        program, operands = program_name(words[0]), without_options(words[1:])
        if program == "python" and words[1:2] == ("-m",) and operands:
            package, *inner = operands[0].split(".")
            if inner and project.is_path(f"{package}/__init__.py") and not project.is_module(inner[-1]):
                yield operands[0]
            continue
        if program in ("npm", "pnpm") and words[1:2] == ("run",) and len(operands) > 1:
            yield from _missing_package_script(operands[1], submission)
        operands = operands[1:] if operands[:1] == ("run",) else operands
        is_interpreted = program in _INTERPRETERS and operands
        script = _SCRIPT.fullmatch(operands[0] if is_interpreted else words[0])
        if not script or is_test_file(script[1]) or prose_pattern("built_files").search(script[1]):
            continue
        if not project.is_path(script[1]):
            yield script[1]


def _missing_package_script(name: str, submission: Submission) -> Iterator[str]:
    trees = (submission.change.head_tree, submission.change.base_tree)
    if re.fullmatch(r"\w[\w:-]*", name) and not any(tree.grep([name], ["*package.json"]) for tree in trees):
        yield name


def _is_shown(name: str, submission: Submission) -> bool:
    """Whether a block writes the file or prints it, or stands under its name."""
    shows = re.compile(rf"(?:>|\bcat|\btee|^#|^//) *\S*{re.escape(name)}", re.MULTILINE)
    blocks = (paragraph for paragraph in submission.paragraphs if not paragraph.is_prose)
    return any(shows.search(block.text) or f"`{name}`" in " ".join(block.titles[-1:]) for block in blocks)
