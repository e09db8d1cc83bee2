"""Tells a broken environment from broken code."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from prgate.model.change import Change
from prgate.model.errors import PrgateError

RAISE_THE_LIMIT = "if it is only slow, raise `seconds` under the policy's `tests`"

_MISSING_MODULE = re.compile(r"No module named '?([\w.]+)")
_ENVIRONMENT = re.compile(
    r"(?:Cannot find (?:module|package)|Failed to resolve import) ['\"](?![./~#]|@/)[^'\"\n]+['\"]"
    r"|no required module provides package \S+|module lookup disabled|missing go\.sum entry"
    r"|async def functions are not natively supported|No package metadata was found for \S+"
    r"|^(?:/bin/)?(?:ba)?sh: .*not found$",
    re.MULTILINE,
)
_NO_NETWORK = re.compile(r"Temporary failure in name resolution|Network is unreachable|EAI_AGAIN|ENETUNREACH")
_NO_PROGRAM = re.compile(r"No module named|can't open file|Cannot find module|sh: .*(?:cannot open|Permission denied)")
_INSTALL = "install it where the tests run, or in a `setup` under the policy's `tests`"
_NO_SERVER = re.compile(
    r"(?:port |:)(5432|6379)\b.{0,80}(?:Connection refused|Cannot assign)|ECONNREFUSED \S+:(5432|6379)\b"
)
_SERVERS = {"5432": "postgres", "6379": "redis"}
_SETUP_REMEDIES = {
    r"requires a different Python|No interpreter found|with the project's Python|python-build-standalone": (
        "The project needs another Python: install it, and name it in `tests.python` or with --python."
    ),
    r"EBADENGINE.*required|ERR_PNPM_UNSUPPORTED_ENGINE|engine \"node\" is incompatible": (
        "The project needs another version of Node.js on the PATH."
    ),
    r"sh: .*not found": "A program is missing: install it on this machine, or at the start of `tests.setup`.",
    r"Could not resolve host|ENOTFOUND|dns error|[Nn]ame (?:resolution|or service not known)|no such host": (
        "A host that `tests.setup` downloads from cannot be reached from this machine."
    ),
}
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_LONGEST_LINE = 300


class SetupError(PrgateError):
    """The setup failed, or a service did not start."""


class OverrunError(PrgateError):
    """A run reached a limit."""


def own_names(change: Change) -> set[str]:
    """The repository's folders and modules that are in no package, and so could be imported by their bare names."""
    paths = {path for tree in (change.head_tree, change.base_tree) for path in tree.paths if path.endswith(".py")}
    places = {place for path in map(PurePosixPath, paths) for place in (path, *path.parents[:-1])}
    return {place.stem for place in places if f"{place.parent}/__init__.py" not in paths}


def environment_fault(output: str, own: Collection[str]) -> str | None:
    """The words that show a missing package, program or network, with the remedy."""
    for module in _MISSING_MODULE.findall(output):
        if module.partition(".")[0] not in own:
            return f"No module named '{module}' ({_INSTALL})"
    if found := _NO_SERVER.search(output):
        port = found[1] or found[2]
        return f"nothing answers on port {port} (add `{_SERVERS[port]}` to `services` under the policy's `tests`)"
    if found := _NO_NETWORK.search(output):
        return f"{found[0]} (only the `setup` has a network)"
    found = _ENVIRONMENT.search(output)
    return f"{found[0][:_LONGEST_LINE]} ({_INSTALL})" if found else None


def is_late(overrun: str) -> bool:
    """Whether the limit that was reached is that of time."""
    return "did not finish in" in overrun


def setup_remedy(output: str, overrun: str | None) -> str | None:
    if overrun and is_late(overrun):
        return "If it is only slow, raise `tests.seconds`."
    return next((remedy for pattern, remedy in _SETUP_REMEDIES.items() if re.search(pattern, output)), None)


def cannot_start(output: str) -> bool:
    """Whether an interpreter says that what it was asked to run is not there."""
    return bool(_NO_PROGRAM.search(output))


def plain(output: str) -> str:
    return _TERMINAL_CODES.sub("", output)


def ending(output: str, lines: int = 12) -> str:
    return "\n".join(line[:_LONGEST_LINE] for line in plain(output).strip().splitlines()[-lines:])


def beginning(output: str, lines: int = 12) -> str:
    return "\n".join(line[:_LONGEST_LINE] for line in plain(output).strip().splitlines()[:lines])
