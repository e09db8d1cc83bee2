"""Reads the tasks that are kept as settings: package scripts, tox, Poe, PDM, Hatch, pixi, mise and Task."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any

from prgate.code.config import items, one_or_more, read_settings, table
from prgate.code.shell import ShellOptions
from prgate.code.tasks.task import RunnerTask, TaskStep, may_fail
from prgate.model.change import Tree

_TABLES = (
    ("scripts",),
    ("tasks",),
    ("tool", "poe", "tasks"),
    ("tool", "pdm", "scripts"),
    ("tool", "rye", "scripts"),
    ("tool", "pixi", "tasks"),
    ("tool", "taskipy", "tasks"),
)
_SCRIPT_KEYS = ("cmd", "cmds", "command", "shell", "run", "sequence", "composite", "chain")
_FUNCTION_KEYS = ("script", "call")
_NEEDS_KEYS = ("deps", "depends", "depends-on", "dependencies", "ref", "task")
_FAILURE_KEYS = ("ignore_fail", "ignore_error")
_TOX_COMMANDS = ("commands_pre", "commands", "commands_post")


def listed_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    document = read_settings(tree, path)
    tables = [table(document, *keys) for keys in _TABLES]
    tables += [table(environment, "scripts") for environment in table(document, "tool", "hatch", "envs").values()]
    tasks = [_task(path, name, listed) for listed in tables for name in listed]
    tox = table(document, "tool", "tox") if path.endswith("pyproject.toml") else table(document)
    return tasks + list(_tox_tasks(path, table(tox, "env_run_base"), table(tox, "env")))


def tox_ini_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    sections = table(read_settings(tree, path))
    environments = {name.partition(":")[2]: section for name, section in sections.items() if "testenv:" in name}
    return list(_tox_tasks(path, table(sections, "testenv"), environments))


def _task(path: str, name: str, listed: dict[str, Any]) -> RunnerTask:
    steps, needs = [], [f"{prefix}{name}" for prefix in ("pre", "post", "pre_", "post_")]
    for entry, excuse in _entries(listed[name], None, needs):
        # In a sequence, a line may name another task.
        if entry.partition(" ")[0] in listed.keys() - {name} and not isinstance(listed[name], str):
            needs.append(entry.partition(" ")[0])
        else:
            steps.append(_step(entry, excuse))
    return RunnerTask(name, tuple(steps), tuple(needs), ((path, _spelled(listed[name])),))


def _entries(value: Any, excuse: str | None, needs: list[str]) -> Iterator[tuple[str, str | None]]:
    """Each script with its excuse. Adds to `needs`."""
    if isinstance(value, str):
        yield value, excuse
    for item in items(value):
        yield from _entries(item, excuse, needs)
    details = table(value)
    excuse = next((may_fail(key) for key in _FAILURE_KEYS if details.get(key)), excuse)
    for key, inner in details.items():
        if key in _SCRIPT_KEYS:
            is_one_command = key == "cmd" and isinstance(inner, list)
            yield from _entries(shlex.join(map(str, inner)) if is_one_command else inner, excuse, needs)
        elif key in _FUNCTION_KEYS:
            yield f"python -m {str(inner).partition(':')[0]}", excuse
        elif key in _NEEDS_KEYS:
            needs += [str(table(need).get("task", need)) for need in one_or_more(inner)]


def _step(script: str, excuse: str | None) -> TaskStep:
    if script.startswith("-"):
        return TaskStep(script.lstrip("- "), ShellOptions(), may_fail("-"))
    return TaskStep(script, ShellOptions(), excuse)


def _tox_tasks(path: str, shared: dict[str, Any], environments: dict[str, Any]) -> Iterator[RunnerTask]:
    """The shared section is the task "testenv", which runs for any environment that has no commands of its own."""
    for name, section in {"testenv": shared, **environments}.items():
        lines = [line for key in _TOX_COMMANDS for line in _tox_lines(table(section).get(key))]
        borrowed = re.findall(r"\{\[testenv:([^\]]+)\]", " ".join(lines))
        inherited = [] if "commands" in table(section) else ["testenv"]
        installs = [f"pip install {shlex.quote(line)}" for line in _tox_lines(table(section).get("deps"))]
        steps = tuple(_step(line, None) for line in (*installs, *lines))
        decisive = {key: value for key, value in table(section).items() if key not in ("deps", "description")}
        if section:
            yield RunnerTask(name, steps, (*borrowed, *inherited), ((path, _spelled(decisive)),))


def _tox_lines(value: Any) -> list[str]:
    if isinstance(value, str):
        lines = value.replace("\\\n", " ").split("\n")
        # A line may start with the environments that it is for.
        return [re.sub(r"^[\w!,{}.-]+: +", "", line.strip()) for line in lines if line.strip()]
    words = ([word for word in one_or_more(item) if isinstance(word, str)] for item in items(value))
    return [" ".join(command) for command in words]


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        value = {key: inner for key, inner in value.items() if key not in ("help", "desc", "description", "summary")}
    return " ".join(value.split()) if isinstance(value, str) else json.dumps(value, sort_keys=True, default=str)
