"""Reads the commands that a noxfile's sessions run with words written out."""

import shlex
from collections.abc import Iterator

from prgate.code.parsing import source_in
from prgate.code.tasks.task import RunnerTask, TaskStep, may_fail
from prgate.code.tree import Node, literals_in
from prgate.model.change import Tree


def nox_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    functions = [node for node in source_in(tree, path).root.parts if node.kind == "function"]
    return [RunnerTask(function.value, tuple(_steps(function))) for function in functions]


def _steps(function: Node) -> Iterator[TaskStep]:
    for call in function.walk():
        if call.kind != "call" or call.dotted not in ("session.run", "session.run_install", "session.install"):
            continue
        words = [argument.value if argument.kind == "string" else "$ARGUMENT" for argument in call.arguments]
        if call.last_name == "install":
            words = ["pip", "install", *words]
        codes = call.keyword("success_codes")
        accepts_failure = codes is not None and literals_in(codes) != ["0"]
        yield TaskStep(shlex.join(words), excuse=may_fail("success_codes") if accepts_failure else None)
