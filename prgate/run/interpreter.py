"""The Python in which the project runs."""

import contextlib
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prgate.model.change import Change
from prgate.model.errors import PrgateError
from prgate.system import process
from prgate.system.records import from_json

_QUESTION = """
import importlib.util, json, site, sys
print(json.dumps({
    "executable": sys.executable, "prefix": sys.prefix, "base_prefix": sys.base_prefix, "path": sys.path[1:],
    "user_base": site.USER_BASE if site.ENABLE_USER_SITE else None,
    "has_pytest": bool(importlib.util.find_spec("pytest")),
}))
"""
_ANSWER_SECONDS = 60


@dataclass(frozen=True)
class Interpreter:
    executable: str
    prefix: str
    base_prefix: str
    path: tuple[str, ...]
    user_base: str | None
    has_pytest: bool

    @property
    def package_folders(self) -> list[Path]:
        return [path for path in map(Path, self.path) if path.name in ("site-packages", "dist-packages")]

    def installation(self) -> Iterator[Path]:
        """What must be there for it to start, and to find its packages."""
        yield from (Path(self.prefix), Path(self.base_prefix), Path(self.base_prefix).resolve(), *self.package_folders)
        link = Path(self.executable)
        while link.is_symlink():
            link = Path(os.path.normpath(link.parent / link.readlink()))
            # A virtual environment can reach its Python by another name for the same folder.
            is_alias = link.parent.parent.resolve() == Path(self.base_prefix).resolve()
            yield link.parent.parent if is_alias else link


def find_interpreter(chosen: str | None, change: Change, directory: str, version: str | None = None) -> Interpreter:
    """The chosen one, the checkout's virtual environment, one of that `version`, or the nearest that has pytest."""
    if chosen:
        folder = Path(chosen, "bin", "python")
        found = str(folder) if folder.is_file() else shutil.which(chosen)
        if not found:
            raise PrgateError(f"cannot find the Python interpreter {chosen}")
        return _described(found)
    if own := next(_own_environments(change, directory), None):
        return _described(str(own))
    for program in _installed_as(version):
        # A version manager has a stand-in on the PATH for every version, which refuses all but the current one.
        with contextlib.suppress(PrgateError):
            return _described(program)
    active = os.environ.get("VIRTUAL_ENV")
    candidates = filter(None, (active and shutil.which(f"{active}/bin/python"), shutil.which("python3")))
    nearest = _described(next(candidates, sys.executable))
    if nearest.has_pytest:
        return nearest
    fallback = _described(sys.executable)
    return fallback if fallback.has_pytest else nearest


def _installed_as(version: str | None) -> Iterator[str]:
    """On the PATH, or by pyenv or uv."""
    if not version:
        return
    name = f"python{version}"
    yield from filter(None, [shutil.which(name)])
    for folder in (".pyenv/versions", ".local/share/uv/python"):
        yield from map(str, sorted((Path.home() / folder).glob(f"*/bin/{name}"), reverse=True))


def _own_environments(change: Change, directory: str) -> Iterator[Path]:
    """Never one that the change commits: asking it where it lives would run it outside the sandbox."""
    trees = (change.head_tree, change.base_tree)
    for name in (Path(folder, name) for folder in dict.fromkeys((directory, "")) for name in (".venv", "venv")):
        places = [str(part) for part in (name, *name.parents[:-1])]
        is_committed = any(tree.children(str(name)) or any(map(tree.entry, places)) for tree in trees)
        if change.checkout and not is_committed and (python := Path(change.checkout, name, "bin/python")).is_file():
            yield python


def _described(program: str) -> Interpreter:
    # Not resolved: a virtual environment is found from the path of its link.
    command = [str(Path(program).absolute()), "-E", "-B", "-c", _QUESTION]
    done = process.run(command, env=os.environ, cwd="/", seconds=_ANSWER_SECONDS)
    if done.returncode or not done.stdout.strip():
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise PrgateError(f"{program} is not a working Python 3: {said or f'it exits with {done.returncode}'}")
    return from_json(done.stdout.splitlines()[-1], Interpreter, f"the answer of {program}")


def layer_environment(interpreter: Interpreter, folder: Path, seen_as: Path) -> None:
    """A virtual environment for the setup to install into, which also sees the interpreter's own packages."""
    command = [interpreter.executable, "-I", "-m", "venv", "--without-pip", str(folder)]
    done = process.run(command, env=process.cleared_environment(), cwd="/", seconds=_ANSWER_SECONDS)
    if done.returncode:
        raise PrgateError(f"cannot make a virtual environment: {done.stderr.decode(errors='replace').strip()[-300:]}")
    lines = [f"import site; site.addsitedir({str(path)!r})" for path in interpreter.package_folders]
    # pip runs from the wheel that comes with Python, and installing it would take seconds.
    homes = (*(Path(entry, "ensurepip/_bundled") for entry in interpreter.path), Path("/usr/share/python-wheels"))
    lines += [str(wheel) for home in homes for wheel in home.glob("pip-*.whl")][:1]
    (next(folder.glob("lib/*/site-packages")) / "zz_inherited.pth").write_text("\n".join(lines) + "\n")
    for name in ("pip", "pip3"):
        write_launcher(folder / "bin" / name, [str(seen_as / "bin/python"), "-m", "pip"])


def write_launcher(path: Path, command: list[str]) -> None:
    path.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    path.chmod(0o755)
