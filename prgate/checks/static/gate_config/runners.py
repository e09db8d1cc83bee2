"""Which of a repository's tasks a command starts."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from prgate.code.launchers import Words, option_values, program_name
from prgate.code.tasks.readers import readable_tasks
from prgate.code.tasks.task import RunnerTask
from prgate.model.change import Tree
from prgate.system.data import bundled

_ALIASES = {"t": "test", "tst": "test"}


@dataclass(frozen=True)
class Invocation:
    runner: Mapping[str, Any]
    """Its entry in policies/task_runners.yml."""
    arguments: Words
    folder: str

    @property
    def paths(self) -> list[str]:
        names = option_values(self.arguments, self.runner.get("file", ())) or self.runner["files"]
        return [joined(self.folder, name) for name in names]

    @property
    def names(self) -> list[str]:
        """Words such as `run` are among them, and do no harm, since no task has their name."""
        if "names" in self.runner:
            return [name for value in option_values(self.arguments, self.runner["names"]) for name in value.split(",")]
        places = option_values(self.arguments, [*self.runner.get("file", ()), *self.runner.get("folder", ())])
        operands = [word for word in self.arguments if not re.match(r"-|\d|\$|.*=", word) and word not in places]
        return [_ALIASES.get(operand, operand) for operand in operands]

    @property
    def is_everywhere(self) -> bool:
        options = self.runner.get("everywhere", ())
        return options is True or any(word.partition("=")[0] in options for word in self.arguments)


def invocation_of(words: Words, folder: str) -> Invocation | None:
    for length in (2, 1):
        if runner := bundled("task_runners.yml").get(" ".join((program_name(words[0]), *words[1:length]))):
            folders = option_values(words, runner.get("folder", ()))
            return Invocation(runner, words[length:], joined(folder, *folders))
    return None


def started_tasks(tree: Tree, invocation: Invocation) -> Iterator[tuple[str, RunnerTask]]:
    """Each with the folder that it runs in, and with the tasks that it needs."""
    for path in invocation.paths:
        if tasks := readable_tasks(tree, path):
            yield from ((invocation.folder, task) for task in _chosen(tasks, invocation))
            break
    if invocation.is_everywhere:
        for path in tree.grep(invocation.names, ["*/package.json"]):
            yield from (
                (posixpath.dirname(path), task) for task in _named(readable_tasks(tree, path), invocation.names)
            )


def joined(*parts: str) -> str:
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def _chosen(tasks: list[RunnerTask], invocation: Invocation) -> list[RunnerTask]:
    if not invocation.names:
        return tasks if invocation.runner.get("all") else _named(tasks, ["default", tasks[0].name])
    # An environment of tox that has no section of its own runs the shared one.
    return _named(tasks, invocation.names) or _named(tasks, ["testenv"])


def _named(tasks: list[RunnerTask], names: list[str]) -> list[RunnerTask]:
    found: list[RunnerTask] = []
    waiting = list(names)
    for name in waiting:
        for task in tasks:
            if _is_named(task, name) and task not in found:
                found.append(task)
                waiting += task.needs
    return found


def _is_named(task: RunnerTask, name: str) -> bool:
    """Make's rules may be patterns (`lint-%`), and so may the names that npm-run-all is given (`lint:*`)."""
    return fnmatchcase(name, task.name.replace("%", "*")) or fnmatchcase(task.name, name)
