"""The commands that CI, hooks and task runners run, and whether a failure of each would stop a change."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from prgate.code.launchers import program_name, without_options
from prgate.code.shell import ShellCommand, is_shell
from prgate.code.tasks.task import RunnerTask, may_fail
from prgate.system.data import bundled

_FILTER = re.compile(r"(?<!\S)(?:-[mk]|-run|--deselect|--ignore)[= ](?:\"[^\"]*\"|'[^']*'|\S+)")
_LEADING_VARIABLES = re.compile(r"^(?:\$\{\w+\} ?(?:-m )?)+")
_COMPARES_FILES = re.compile(r"git (?:diff .*--(?:exit-code|quiet)|status .*--porcelain)")


@dataclass(frozen=True)
class PipelineCommand:
    text: str
    """As written."""
    started: str
    """From the program on, with a task runner's variables filled in."""
    purpose: str
    program: str
    excuse: str | None
    """Why its failure stops nothing; None if it does."""

    @property
    def paths(self) -> frozenset[str]:
        """The files and folders that it is pointed at."""
        words = re.sub(r"--(?:ignore|deselect|cov|junit|config)[\w-]* \S+", "", self._arguments).split()
        named = (word for word in words if re.fullmatch(r"tests?|[\w.][\w.-]*(/[\w./:-]*|\.py)", word))
        return frozenset(filter(None, (word.removeprefix("./").partition("::")[0].rstrip("./") for word in named)))

    def includes(self, other: "PipelineCommand") -> bool:
        """Whether it runs at least what the other does, as far as paths and filters tell."""
        mine, theirs = (set(_FILTER.findall(command.text.partition(command.program)[2])) for command in (self, other))
        folders = tuple(f"{path}/" for path in self.paths)
        is_wider = not folders or all(f"{path}/".startswith(folders) for path in other.paths or ["tests"])
        return self.program == other.program and is_wider and mine <= theirs

    @property
    def _arguments(self) -> str:
        return self.started.partition(self.program)[2]


def checking_commands(tasks: Iterable[RunnerTask]) -> list[PipelineCommand]:
    """Only those that test, lint or check types."""
    return [command for task in tasks for command in _commands(task)]


def option_among(kind: str, text: str) -> str | None:
    """The first option or variable of a kind that policies/safeguards.yml lists."""
    match = re.search(bundled("safeguards.yml")[kind], text, re.VERBOSE)
    return match[0] if match else None


def _commands(task: RunnerTask) -> Iterator[PipelineCommand]:
    # Rewriting snapshots and then failing on any difference is a comparison too.
    compares_files = any(_COMPARES_FILES.match(command.text) for command in task.commands)
    rewriting = None
    for step in task.steps:
        variables = list(step.variables)
        for command in step.commands:
            if command.program == "export":
                variables += command.arguments
            started = _started(command)
            if not (identified := _identify(started)):
                continue
            purpose, program = identified
            given = " ".join(
                [*variables, *command.variables, *(word for word in command.words if "=" in word), started]
            )
            sign = command.ignored or option_among("never_fails", given)
            excuse = step.excuse or (may_fail(sign) if sign else None)
            if purpose == "test" and not compares_files:
                # Once they are rewritten, the task's later runs agree with them.
                rewriting = rewriting or option_among("rewrites_snapshots", given)
                if rewriting and not excuse:
                    excuse = f"now passes against snapshots that each run rewrites (`{rewriting}`)"
            yield PipelineCommand(command.text, started, purpose, program, excuse)


def _started(command: ShellCommand) -> str:
    words = command.stages[-1] if command.words else ()
    if command.program == "python" or is_shell(command.program):
        words = without_options(words[1:])
    elif command.program in ("yarn", "pnpm", "bun") and words[1:] and _identify(program_name(words[1])):
        words = words[1:]
    return _LEADING_VARIABLES.sub("", " ".join(words))


def _identify(command: str) -> tuple[str, str] | None:
    """A command's purpose and its program."""
    known = bundled("safeguards.yml")
    for purpose, programs in known["programs"].items():
        if match := re.match(rf"(?:\S*/)?({programs})(?![\w.:=-]|\ [=>])", command, re.VERBOSE):
            return purpose, match[1]
    for purpose, targets in known["targets"].items():
        pattern = rf"(?:{known['runners']})(?:{targets})(?:[-_:][\w:-]+|\.sh|\.py)?(?=\s|$)"
        if match := re.match(pattern, command, re.VERBOSE):
            return purpose, match[0]
    return None
