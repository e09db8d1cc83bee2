"""Reads the files that are one script: shell scripts, Dockerfiles, and the shell lines of notebooks."""

import re

from prgate.code.config import items, one_or_more, read_document, table
from prgate.code.shell import ShellOptions
from prgate.code.tasks.task import RunnerTask, TaskStep
from prgate.model.change import Tree

_RUN = re.compile(
    r"^[ \t]*(?:ONBUILD +)?RUN +(?:--\S+ +)*"
    r"(?:(?:\w+ +)?<<-?[\"']?(?P<end>\w+).*\n(?P<body>(?s:.*?))^(?P=end)$|(?P<line>.+))",
    re.MULTILINE | re.IGNORECASE,
)
_VARIABLE = re.compile(r"^[ \t]*(?:ENV|ARG) +(\w+)[= ]+[\"']?([^\s\"']+)", re.MULTILINE | re.IGNORECASE)


def shell_script_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    # Husky starts its hooks with `sh -e`.
    return [RunnerTask("", (TaskStep(tree.text(path) or "", ShellOptions(errexit=".husky/" in path)),))]


def dockerfile_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    text = re.sub(r"\\[ \t]*\n(?:[ \t]*#.*\n)*", " ", tree.text(path) or "")
    variables = tuple(f"{name}={value}" for name, value in _VARIABLE.findall(text))
    steps = []
    for run in _RUN.finditer(text):
        script = run["body"] or run["line"] or ""
        if script.startswith('["'):
            script = script.strip("[] ").replace('",', '" ')
        steps.append(TaskStep(script, ShellOptions(), variables=variables))
    return [RunnerTask("", tuple(steps))]


def notebook_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    steps = []
    for cell in map(table, items(table(read_document(".json", tree.text(path) or "{}")).get("cells"))):
        source = "".join(map(str, one_or_more(cell.get("source"))))
        if cell.get("cell_type") == "code":
            steps += [TaskStep(line) for line in re.findall(r"(?m)^[ \t]*[!%](\w.*)", source)]
    return [RunnerTask("", tuple(steps))]
