"""Follows the policy's commands to everything in one tree that decides what they do."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from prgate.checks.static.gate_config.runners import Invocation, invocation_of, joined, started_tasks
from prgate.code.codebase import Codebase
from prgate.code.config import read_settings, table
from prgate.code.errors import UnreadableError
from prgate.code.launchers import Words, option_values, program_name, without_options
from prgate.code.manifests.readers import reader_of
from prgate.code.shell import ShellCommand, commands_in, is_shell
from prgate.code.tasks.readers import TaskFile, kind_of, readable_tasks
from prgate.model.policy import Policy

_SCRIPT_RUNTIMES = ("node", "tsx", "ts-node", "bun", "deno")
_INTERPRETERS = ("python", *_SCRIPT_RUNTIMES, "ruby", "perl", "php", "pwsh", "java", "source", ".")
_OPTIONS_WITH_VALUE = ("-o", "-W", "-X", "-I", "-r", "--require", "--import", "--loader")
_SETTINGS_OPTIONS = ("--config", "--config-file", "--configfile", "--rcfile", "--settings-file", "-c")
_PATTERN_READERS = ("grep", "rg", "awk", "sed", "jq")
# What stands before the last slash that follows it is known only when the script runs.
_COMPUTED_FOLDER = re.compile(r".*(?:\$\w+|[})`])/")


class Judges:
    """The arguments of a program, such as the files that a linter reads, are what is judged, and are left out."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase, self._tree = codebase, codebase.tree
        self._followed: set[tuple[str, object]] = set()
        self.files: set[str] = set()
        """Those that count whole."""
        self.tasks: dict[str, dict[str, list[str]]] = {}
        """By path and by name, the lines that define a task."""

    def follow(self, script: str, folder: str = "", *, only_tasks: bool = False) -> None:
        """`only_tasks` is for a probe, whose program is the product itself."""
        self._follow_commands(commands_in(script), folder, folder, only_tasks)

    def _follow_commands(self, commands: Iterable[ShellCommand], folder: str, home: str, only_tasks: bool) -> None:
        """`home` is the folder of the script that holds the commands."""
        for command in commands:
            here = joined(folder, command.folder or "")
            for words in command.stages:
                if invocation := invocation_of(words, here):
                    self._follow_invocation(invocation, only_tasks)
                if not only_tasks:
                    self._add_programs([*self._programs(words, here, home), *self._settings(words, here)], here)

    def _follow_invocation(self, invocation: Invocation, only_tasks: bool) -> None:
        if invocation.runner.get("whole"):
            self._add_programs([file for path in invocation.paths for file in self._files_at(path)], invocation.folder)
            return
        for folder, task in started_tasks(self._tree, invocation):
            if (folder, task) not in self._followed:
                self._followed.add((folder, task))
                for path, text in task.definition:
                    self.tasks.setdefault(path, {}).setdefault(task.name, []).append(text)
                self._follow_commands(task.commands, folder, folder, only_tasks)

    def _programs(self, words: Words, folder: str, home: str) -> list[str]:
        program, arguments = program_name(words[0]), words[1:]
        if program == "python" and "-m" in arguments[:-1]:
            return self._module(arguments[arguments.index("-m") + 1], folder)
        if program == "go" and arguments[:1] == ("run",):
            targets = without_options(arguments[1:])[:1]
            return [file for target in targets for file in self._files_at(joined(folder, target))]
        named = [words[0]]
        if program in _INTERPRETERS or is_shell(program):
            operands = without_options(tuple(word for word in arguments if word != "run"), _OPTIONS_WITH_VALUE)
            named += [*operands[:1], *option_values(arguments, _OPTIONS_WITH_VALUE)]
        paths = [path for name in named for path in _places(name, folder, home) if self._tree.entry(path)]
        return paths or self._entry_point(program, folder)

    def _settings(self, words: Words, folder: str) -> list[str]:
        """A manifest changes for other reasons, and `weakened-checks` compares the settings in it."""
        options = ("-f", "--file") if program_name(words[0]) in _PATTERN_READERS else _SETTINGS_OPTIONS
        paths = [joined(folder, value) for value in option_values(words, options)]
        return [file for path in paths if path and not reader_of(path) for file in self._files_at(path)]

    def _module(self, name: str, folder: str) -> list[str]:
        """Also a file that takes the place of an installed tool, as a new `ruff.py` does for `python -m ruff`."""
        start = posixpath.join(folder, "__main__.py")
        return [path for module in (name, f"{name}.__main__") for path in self._codebase.files_of(start, module)]

    def _entry_point(self, program: str, folder: str) -> list[str]:
        """A command that the project itself installs."""
        path = joined(folder, "pyproject.toml")
        try:
            target = table(read_settings(self._tree, path), "project", "scripts").get(program)
        except UnreadableError:
            return []
        if not isinstance(target, str):
            return []
        self.tasks.setdefault(path, {})[program] = [target]
        return self._module(target.partition(":")[0], folder)

    def _files_at(self, path: str) -> list[str]:
        if self._tree.entry(path):
            return [path]
        # The root is the product.
        return [file for child in self._tree.children(path) for file in self._files_at(child)] if path else []

    def _add_programs(self, paths: Iterable[str], folder: str) -> None:
        for path in paths:
            if path in self.files:
                continue
            self.files |= {path, *self._private_modules(path)}
            if target := self._tree.link(path):
                self._add_programs([joined(posixpath.dirname(path), target)], folder)
            elif kind_of(self._tree, path) is TaskFile.SCRIPT:
                for task in readable_tasks(self._tree, path):
                    self._follow_commands(task.commands, folder, posixpath.dirname(path), only_tasks=False)

    def _private_modules(self, program: str) -> set[str]:
        """What it imports from its own folder, and nothing else does. The rest is the product, which it may load."""
        folder = posixpath.join(posixpath.dirname(program), "")
        found = [program]
        for importer in found:
            for path in self._codebase.imported_files(importer):
                is_beside = path.startswith(folder) if folder else "/" not in path
                if is_beside and path not in found and self._is_only_imported_from(folder, path, found):
                    found.append(path)
        return set(found)

    def _is_only_imported_from(self, folder: str, path: str, programs: list[str]) -> bool:
        importers = self._codebase.importers(path)
        return all(importer in programs or (folder and importer.startswith(folder)) for importer in importers)


def judges_of(policy: Policy, codebase: Codebase) -> Judges:
    judges = Judges(codebase)
    commands = [enforcement.options["run"] for enforcement in policy.enforcements("command")]
    for script in commands:
        judges.follow(script)
    if "tests" in policy.settings:
        from prgate.run.settings import projects_in

        for project in projects_in(policy, codebase.tree):
            judges.follow(project.setup or "", project.setup_directory)
            for script in (project.command, project.prepare):
                judges.follow(script or "", project.directory)
    for probe in policy.settings.get("probes") or ():
        judges.follow(probe.get("serve") or probe.get("run", ""), only_tasks=True)
    return judges


def _places(name: str, folder: str, home: str) -> Iterator[str]:
    if computed := _COMPUTED_FOLDER.match(name):
        yield from (joined(start, name[computed.end() :]) for start in (home, folder))
    else:
        yield joined(folder, name)
