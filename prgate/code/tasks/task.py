"""A named piece of work, whichever tool runs it."""

from dataclasses import dataclass, replace
from functools import cached_property

from prgate.code.shell import ShellCommand, ShellOptions, commands_in

STRICT = ShellOptions(errexit=True, pipefail=True)


@dataclass(frozen=True)
class TaskStep:
    """What one shell is given to run."""

    script: str
    options: ShellOptions = STRICT
    excuse: str | None = None
    """Why its failure would stop nothing, to follow a command's name: "is switched off"."""
    variables: tuple[str, ...] = ()
    """Each `NAME=value` that its file sets for it."""
    as_written: str | None = None
    """The script before a task runner's variables were filled in."""

    @cached_property
    def commands(self) -> list[ShellCommand]:
        commands = commands_in(self.script, self.options)
        if self.as_written in (None, self.script):
            return commands
        written = commands_in(self.as_written or "")
        if len(written) != len(commands):
            return commands
        return [replace(command, text=original.text) for command, original in zip(commands, written, strict=True)]


@dataclass(frozen=True)
class RunnerTask:
    """A make target, a package script, a CI job, or the whole of a script file."""

    name: str
    steps: tuple[TaskStep, ...] = ()
    needs: tuple[str, ...] = ()
    """The tasks of the same file that run with it."""
    definition: tuple[tuple[str, str], ...] = ()
    """Each piece of text that decides what it does, with the path that it stands in."""

    @property
    def commands(self) -> list[ShellCommand]:
        return [command for step in self.steps for command in step.commands]


def may_fail(sign: str) -> str:
    return f"may now fail (`{sign}`)"
