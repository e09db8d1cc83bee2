"""How a package's own script starts Mocha or `node --test`, which take their settings from the command line."""

import contextlib
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from prgate.code.config import read_settings, table
from prgate.code.errors import UnreadableError
from prgate.code.shell import ShellCommand, commands_in
from prgate.model.change import Tree

_ABOUT_TESTS = re.compile(r"test|unit|mocha|spec|cover")
_OTHER_KINDS = re.compile(r"watch|debug|e2e|browser|integration|bench|update")
# Their test files are programs, which Node runs as well as they do.
_TAP_LIBRARIES = ("tap", "tape")
_FILES = re.compile(r"(?!-).*(?:test|spec|\*).*")
_VARIABLE = re.compile(r"([A-Za-z_]\w*)=([^$]*)")


@dataclass(frozen=True)
class ScriptedRun:
    arguments: tuple[str, ...] = ()
    env: Mapping[str, str] = field(default_factory=dict)


def invocation_of(tree: Tree, folder: str, runner: str) -> ScriptedRun | None:
    """From the script `test`, or else from the plainest named script that starts the runner."""
    scripts = {}
    with contextlib.suppress(UnreadableError):
        scripts = table(read_settings(tree, posixpath.join(folder, "package.json")), "scripts")
    names = (name for name in scripts if _ABOUT_TESTS.search(name) and not _OTHER_KINDS.search(name))
    for name in sorted(names, key=lambda name: (not name.startswith("test"), len(name))):
        for command in commands_in(str(scripts[name])):
            if found := _invocation(command, runner):
                return found
    return None


def _invocation(command: ShellCommand, runner: str) -> ScriptedRun | None:
    """A coverage tool or another launcher may stand before the runner."""
    programs = [posixpath.basename(word).removeprefix("_").removesuffix(".js") for word in command.words]
    wanted = (runner, *_TAP_LIBRARIES) if runner == "node" else (runner,)
    start = next((index for index, program in enumerate(programs) if program in wanted), None)
    if start is None:
        return None
    arguments = command.words[start + 1 :]
    if programs[start] == "node" and "--test" not in arguments:
        return None
    if programs[start] in _TAP_LIBRARIES:
        arguments = tuple(word for word in arguments if _FILES.fullmatch(word))
    variables = filter(None, map(_VARIABLE.fullmatch, (*command.variables, *command.words[:start])))
    return ScriptedRun(
        tuple(word for word in arguments if "$" not in word), {found[1]: found[2] for found in variables}
    )
