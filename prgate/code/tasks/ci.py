"""Reads the jobs of GitHub's workflows and actions, of other CI services' files, and pre-commit's hooks."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from prgate.code.config import items, one_or_more, read_settings, table
from prgate.code.shell import ShellOptions
from prgate.code.tasks.task import STRICT, RunnerTask, TaskStep, may_fail
from prgate.model.change import Tree

_GATING_EVENTS = {"pull_request", "pull_request_target", "merge_group", "workflow_call"}
_SCRIPT_KEYS = ("run", "script", "before_script", "install", "command", "bash", "uses")
_FAILURE_KEYS = ("continue-on-error", "allow_failure", "continueOnError")
_TRUE = re.compile(r"(\$\{\{)?\s*true\s*(\}\})?", re.IGNORECASE)
_FALSE = re.compile(r"(\$\{\{)?\s*(false|0)\s*(&&.*|\}\})?", re.IGNORECASE)
# GitHub starts `bash -e` unless a step names its shell.
_GITHUB_DEFAULT = ShellOptions(errexit=True)


def workflow_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    document = table(read_settings(tree, path))
    is_idle = "jobs" in document and not _gates(document.get("on"))
    outer = _Scope(_GITHUB_DEFAULT, "no longer runs on pull requests or pushes" if is_idle else None).within(document)
    jobs = table(document, "jobs") or {"runs": document.get("runs")}
    return [RunnerTask(name, tuple(_steps(job, outer))) for name, job in jobs.items()]


def pipeline_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    # Azure's scripts go on after an error; the other services' stop.
    options = ShellOptions() if "azure" in path else STRICT
    return [RunnerTask("", tuple(_steps(read_settings(tree, path), _Scope(options))))]


def hook_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    document = table(read_settings(tree, path))
    shared = {key: value for key, value in document.items() if key not in ("repos", "ci")}
    tasks = []
    for repository in map(table, items(document.get("repos"))):
        for hook in map(table, items(repository.get("hooks"))):
            excuse = "now runs only by hand" if hook.get("stages") == ["manual"] else None
            program = str(hook.get("entry") or re.sub(r"^(ruff|mypy|pyright|eslint)-", r"\1 ", str(hook.get("id"))))
            script = " ".join([program, *map(str, items(hook.get("args")))])
            definition = json.dumps({**shared, "repo": repository.get("repo"), **hook}, sort_keys=True, default=str)
            tasks.append(
                RunnerTask(str(hook.get("id")), (TaskStep(script, excuse=excuse),), definition=((path, definition),))
            )
    return tasks


@dataclass(frozen=True)
class _Scope:
    """What a workflow hands down to its jobs, and a job to its steps."""

    options: ShellOptions
    excuse: str | None = None
    variables: tuple[str, ...] = ()
    is_shell: bool = True

    def within(self, node: dict[str, Any]) -> "_Scope":
        variables = (f"{name}={value}" for key in ("env", "variables") for name, value in table(node, key).items())
        scope = replace(self, excuse=self.excuse or _excuse_of(node), variables=(*self.variables, *variables))
        shell = node.get("shell") or table(node, "defaults", "run").get("shell")
        if shell:
            return replace(scope, options=_options_of(str(shell)), is_shell=not str(shell).startswith(("py", "node")))
        # PowerShell keeps a program's exit status through a pipe.
        is_windows = str(node.get("runs-on")).startswith("windows") and self.options == _GITHUB_DEFAULT
        return replace(scope, options=STRICT) if is_windows else scope


def _options_of(shell: str) -> ShellOptions:
    if shell == "sh":
        return _GITHUB_DEFAULT
    if "{0}" not in shell:
        return STRICT
    return ShellOptions(errexit=bool(re.search(r" -[a-z]*e", shell)), pipefail="pipefail" in shell)


def _gates(events: Any) -> bool:
    names = set(map(str, table(events) or one_or_more(events)))
    push = table(events, "push")
    return bool(names & _GATING_EVENTS) or ("push" in names and ("branches" in push or "tags" not in push))


def _steps(node: Any, scope: _Scope) -> Iterator[TaskStep]:
    for item in items(node):
        yield from _steps(item, scope)
    scope = scope.within(table(node))
    for key, value in table(node).items():
        lines = [line for line in one_or_more(value) if isinstance(line, str)]
        if key in _SCRIPT_KEYS and lines and scope.is_shell:
            yield TaskStep("\n".join(lines), scope.options, scope.excuse, scope.variables)
        elif key == "with" and "github-script" in str(node.get("uses")):
            continue
        else:
            yield from _steps(value, scope)


def _excuse_of(step: dict[str, Any]) -> str | None:
    for key in _FAILURE_KEYS:
        if _TRUE.fullmatch(str(step.get(key))) or "exit_codes" in table(step, key):
            return may_fail(key)
    is_off = _FALSE.fullmatch(str(step.get("if"))) or step.get("when") in ("manual", "never")
    return "is switched off" if is_off else None
