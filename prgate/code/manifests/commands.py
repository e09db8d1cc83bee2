"""The packages and registries that shell commands fetch from: `pip install`, `npx`, `go install` and their kin."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from prgate.code.launchers import Words, option_values, program_name
from prgate.code.manifests import npm, python
from prgate.code.manifests.declarations import Declaration, Fetch, Index, Package, go_module
from prgate.code.tasks.task import RunnerTask
from prgate.system.data import bundled

_LONGEST_NAME = 3
_NPM_NAME = re.compile(r"((?:@[\w.-]+/)?[A-Za-z0-9][\w.-]*)(?:@(.*))?")
_REMOTE = re.compile(r"[a-z+]+://(?!localhost\b|127\.0\.0\.1\b)[^$]+")


def fetched_by(tasks: Iterable[RunnerTask]) -> Iterator[Declaration]:
    for step in (step for task in tasks for step in task.steps):
        settings = list(step.variables)
        for command in step.commands:
            settings += command.variables
            if command.program == "export":
                settings += command.arguments
            for words in command.stages:
                yield from _fetched(words)
        variables = (setting.partition("=") for setting in settings)
        yield from _indexes(value for name, _, value in variables if name.upper() in _known()["index_variables"])


def _known() -> Any:
    return bundled("installers.yml")


def _fetched(words: Words) -> Iterator[Declaration]:
    program = re.sub(r"^pip[\d.]+$", "pip", program_name(words[0]))
    if words[1:3] == ("config", "set"):
        yield from _indexes(option_values(words, _known()["index_settings"]))
    for length in range(_LONGEST_NAME, 0, -1):
        if installer := _known()["commands"].get(" ".join((program, *words[1:length]))):
            yield from _installed(installer, words[length:])
            return


def _installed(installer: dict[str, Any], arguments: Words) -> Iterator[Declaration]:
    ecosystem = installer["ecosystem"]
    options = _known()["options"][ecosystem]
    operands = _operands(arguments, [*options["value"], *options["package"], *options["index"]])
    if installer["operands"] != "packages" and operands:
        # What follows a program's name is for that program.
        arguments = arguments[: arguments.index(operands[0])]
    if not set(arguments).isdisjoint(options["offline"]):
        return
    yield from _indexes(option_values(arguments, options["index"]))
    named = [name for value in option_values(arguments, options["package"]) for name in re.split(r",(?=\w)", value)]
    fetch = Fetch.INSTALL
    if installer["operands"] == "packages":
        named += operands
    elif installer["operands"] == "program" and not option_values(arguments, options["instead"]):
        named += operands[:1]
        fetch = Fetch.RUN
    for wanted in named:
        yield from (replace(package, fetch=fetch, is_development=True) for package in _packages(ecosystem, wanted))


def _operands(arguments: Words, with_value: list[str]) -> list[str]:
    previous = ("", *arguments)
    pairs = zip(previous, arguments, strict=False)
    return [word for before, word in pairs if not word.startswith("-") and before not in with_value]


def _packages(ecosystem: str, wanted: str) -> Iterator[Package]:
    """A version that a variable gives leaves the name plain; a name that one gives is not known."""
    wanted = re.sub(r"(?<=\w)(?:@|[=<>~]=?)v?\$.*", "", wanted)
    if "$" in wanted or "{" in wanted:
        return
    if ecosystem == "pypi":
        yield from python.requirement(re.sub(r"@(?:latest|\d[\w.]*)$", "", wanted))
    elif ecosystem == "go":
        path, at, _ = wanted.partition("@")
        if at and not path.startswith("."):
            yield Package("go", go_module(path))
    elif (named := _NPM_NAME.fullmatch(wanted)) and not wanted.endswith((".tgz", ".js", ".ts")):
        yield npm.package(named[1], named[2] or "")
    elif re.match(r"[a-z+]+://|github:", wanted):
        yield npm.package(wanted, wanted)


def _indexes(addresses: Iterable[str]) -> Iterator[Index]:
    return (Index(address) for address in addresses if _REMOTE.fullmatch(address))
