"""Both sides of a change, set up once, and a fresh copy of either for every run."""

import contextlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from prgate.model.change import Tree
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.wording import code, listing
from prgate.run import faults, guest
from prgate.run.copy import Copy
from prgate.run.imports import own_modules, source_roots
from prgate.run.interpreter import find_interpreter, layer_environment, write_launcher
from prgate.run.node_modules import installed_packages, link_packages
from prgate.run.settings import settings_for
from prgate.run.toolchains import network_settings, toolchains_for
from prgate.system import copies
from prgate.system.sandbox import Mount, is_system_path, sandbox_problem

Side = Literal["base", "head"]

OWN_PYTHON = os.path.realpath(sys.executable)

_VARIABLES = {
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "CI": "true",
    "NO_COLOR": "1",
    "USER": "prgate",
    "PYTHONHASHSEED": "0",
    "GOTOOLCHAIN": "local",
}
_OFFLINE = {"GOPROXY": "off", "UV_NO_SYNC": "1", "npm_config_offline": "true"}
# A copy has no history, from which such builds would take their version.
_UNVERSIONED = {"SETUPTOOLS_SCM_PRETEND_VERSION": "0.0.0", "PDM_BUILD_SCM_VERSION": "0.0.0"}


class SetupError(PrgateError):
    pass


@dataclass
class _Prepared:
    folder: Path
    failure: str | None = None
    packages: dict[str, Path] = field(default_factory=dict)
    """Where each node_modules is lent from."""
    environment: Path | None = None
    """The virtual environment that the setup filled."""


def workspace_of(context: CheckContext) -> "Workspace":
    return context.shared.get("workspace", lambda: Workspace(context))


class Workspace:
    def __init__(self, context: CheckContext) -> None:
        self.change = change = context.change
        # The base's runner, so that a change cannot choose one that leaves the old tests out.
        self.settings = settings = settings_for(context.policy, change.base_tree, change.paths)
        if not settings.runner:
            self.settings = settings = settings_for(context.policy, change.head_tree, change.paths)
        chosen = context.execution.python if context.execution else None
        self.python = find_interpreter(chosen, change, settings.directory)
        self._problem = sandbox_problem()
        self._root = Path(tempfile.mkdtemp(prefix="prgate-run-")).resolve()
        context.shared.at_close(lambda: copies.remove(self._root))
        self._tools = toolchains_for(self._commands(context), Path(self.python.executable).parent, bool(settings.setup))
        self._sides: dict[Side, _Prepared] = {}
        self._too_large: set[str] = set()
        self._venv = Path(settings.directory, ".venv").as_posix()
        self.guest = self._root / "guest"
        self._furnish()

    @property
    def is_sandboxed(self) -> bool:
        return not self._problem

    @property
    def notes(self) -> tuple[str, ...]:
        how = f"was not sandboxed: {self._problem}" if self._problem else "ran in a sandbox, with no network"
        left_out = f"Too large to copy, so absent when the code ran: {listing(map(code, sorted(self._too_large)))}."
        return (f"The change's code {how}.", *([left_out] if self._too_large else []))

    def environment_fault(self, output: str) -> str | None:
        return faults.environment_fault(output, self._own_names)

    def tree(self, side: Side) -> Tree:
        return self.change.base_tree if side == "base" else self.change.head_tree

    @contextlib.contextmanager
    def copy(self, side: Side, borrowing: Iterable[str] = ()) -> Iterator[Copy]:
        """`side` as its setup left it, except for the paths that it is `borrowing` from the other side."""
        prepared = self._prepared(side)
        private = Path(tempfile.mkdtemp(dir=self._root))
        try:
            folder = private / "project"
            lent = {prepared.folder / path for path in prepared.packages} | set(filter(None, [prepared.environment]))
            copies.duplicate(prepared.folder, folder, without=lent)
            copies.export(self.tree("head" if side == "base" else "base"), borrowing, folder)
            copy = self._enter(folder, private, prepared)
            copy.env |= _OFFLINE | dict(self.settings.env)
            self._lend(prepared, copy)
            yield copy
        finally:
            copies.remove(private)

    def _commands(self, context: CheckContext) -> Iterator[str]:
        options = [
            *context.policy.settings.get("probes", ()),
            *(one.options for one in context.policy.enforcements("command")),
        ]
        yield from (one.get(key, "") for one in options for key in ("run", "serve"))
        runner = self.settings.runner if self.settings.runner != "pytest" else None
        yield from filter(None, (runner, self.settings.setup, self.settings.command))

    def _furnish(self) -> None:
        shutil.copytree(Path(guest.__file__).parent, self.guest / "prgate_guest")
        (self.guest / "prgate_guest/sitecustomize.py").rename(self.guest / "sitecustomize.py")
        for folder in (self.guest / "bin", self._root / "home", self._root / "go-build"):
            folder.mkdir()
        for name in ("python", "python3"):
            write_launcher(self.guest / "bin" / name, [self.python.executable])
        for name, program in self._tools.programs.items():
            (self.guest / "bin" / name).symlink_to(program)

    @cached_property
    def _own_names(self) -> set[str]:
        return faults.own_names(self.change)

    @cached_property
    def _imports(self) -> tuple[list[str], dict[str, str]]:
        roots = source_roots(self.change, self.python, self.settings.directory)
        return roots, own_modules(self.change, roots)

    def _prepared(self, side: Side) -> _Prepared:
        if side not in self._sides:
            prepared = _Prepared(self._root / side)
            copies.make_way(self._root, side).mkdir()
            self._too_large.update(copies.export(self.tree(side), self.tree(side).paths, prepared.folder))
            if self.settings.setup:
                self._set_up(side, prepared, self.settings.setup)
            elif self.change.checkout:
                checkout = Path(self.change.checkout)
                prepared.packages = {path: checkout / path for path in installed_packages(self.change, checkout)}
            self._sides[side] = prepared
        if failure := self._sides[side].failure:
            raise SetupError(failure)
        return self._sides[side]

    def _set_up(self, side: Side, prepared: _Prepared, command: str) -> None:
        folder, network = prepared.folder, network_settings()
        copy = self._enter(folder, Path(tempfile.mkdtemp(dir=self._root)), prepared, network.paths)
        copy.network = True
        copy.env |= network.env | _UNVERSIONED | dict(self.settings.env)
        del copy.env["PYTHONPATH"]
        if any(path.endswith(".py") for path in self.tree(side).paths) and (folder / self.settings.directory).is_dir():
            layer_environment(self.python, copies.make_way(folder, self._venv), copy.seen / self._venv)
            copy.activate(copy.seen / self._venv)
        done = copy.run(["/bin/sh", "-ec", command], self.settings.directory)
        if done.status or done.exceeded:
            how = done.exceeded or f"exits with {done.status}"
            prepared.failure = f"the setup {code(command)} {how} on the {side}:\n{faults.ending(done.output)}"
        # The setup may have put links in their place, to have something else mounted.
        found = [path for path in installed_packages(self.change, folder) if copies.is_inside(folder, folder / path)]
        prepared.packages = {path: folder / path for path in found}
        if (folder / self._venv).is_dir() and copies.is_inside(folder, folder / self._venv):
            prepared.environment = folder / self._venv

    def _enter(self, folder: Path, private: Path, prepared: _Prepared, more: Sequence[Path] = ()) -> Copy:
        for name in ("out", "tmp", "home"):
            (private / name).mkdir()
        home = (self._root if self.settings.setup else private) / "home"
        seen = folder if self._problem else self._mount_point()
        scripts = Path(self.python.executable).parent
        inherited = [entry for entry in os.environ.get("PATH", os.defpath).split(os.pathsep) if entry.startswith("/")]
        path = [*([] if is_system_path(scripts) else [scripts]), self.guest / "bin", home / ".local/bin", *inherited]
        roots, modules = self._imports
        imports = {
            "copy": str(seen),
            "originals": [str(prepared.folder), *filter(None, [self.change.checkout])],
            "roots": [str(seen / root) for root in roots if root.rpartition("/")[2] == "src"],
            "modules": {name: str(seen / root) for name, root in modules.items()},
        }
        env = {
            **_VARIABLES,
            **self._tools.env,
            **({"PYTHONUSERBASE": self.python.user_base} if self.python.user_base else {}),
            "PATH": os.pathsep.join(map(str, path)),
            "HOME": str(home),
            "TMPDIR": str(private / "tmp") if self._problem else "/tmp",
            "GOCACHE": str(self._root / "go-build"),
            "PYTHONPATH": str(self.guest),
            "PRGATE_IMPORTS": json.dumps(imports),
        }
        if self._problem:
            return Copy(folder, seen, private, env, self.settings.seconds, None)
        writable = {seen: folder, Path("/tmp"): private / "tmp"}
        writable |= {path: path for path in (private / "out", home, self._root / "go-build")}
        mounts = [Mount(source, target, writable=True) for target, source in writable.items()]
        mounts += self._installations(folder, seen, more)
        return Copy(folder, seen, private, env, self.settings.seconds, mounts)

    def _mount_point(self) -> Path:
        """Over the checkout, where an editable install points. What a setup installs points wherever it ran."""
        checkout = Path(self.change.checkout or "/")
        is_usable = (
            checkout != Path("/tmp") and not self._root.is_relative_to(checkout) and not is_system_path(checkout)
        )
        return checkout if is_usable and not self.settings.setup else Path("/project")

    def _installations(self, folder: Path, seen: Path, more: Sequence[Path]) -> Iterator[Mount]:
        own = (Path(sys.base_prefix).resolve(), Path(OWN_PYTHON))
        paths = {path.absolute() for path in (self.guest, *own, *self.python.installation(), *self._tools.paths, *more)}
        # A folder around the checkout holds more than an installation.
        paths = {path for path in paths if path.exists() and not is_system_path(path) and not seen.is_relative_to(path)}
        for path in sorted(path for path in paths if paths.isdisjoint(path.parents)):
            if path.is_relative_to(seen):
                copies.make_way(folder, path.relative_to(seen).as_posix())
            yield Mount(path, path)

    def _lend(self, prepared: _Prepared, copy: Copy) -> None:
        for path, source in prepared.packages.items():
            source = source.resolve()
            # By another path, since the copy may be mounted over the real one.
            alias = self._root / "lent" / str(abs(hash(source))) / "node_modules"
            if not alias.is_symlink():
                alias.parent.mkdir(parents=True)
                alias.symlink_to(source)
            link_packages(alias, copies.make_way(copy.folder, path))
            copy.prefer_programs(copy.seen / path / ".bin")
            if copy.mounts is not None:
                copy.mounts.append(Mount(source, alias))
        if prepared.environment:
            place = copies.make_way(copy.folder, self._venv)
            if copy.mounts is None:
                place.symlink_to(prepared.environment)
            else:
                copy.mounts.append(Mount(prepared.environment, copy.seen / self._venv))
            copy.activate(prepared.environment if copy.mounts is None else copy.seen / self._venv)
