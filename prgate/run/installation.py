"""Both sides of a change, each set up once, for all the projects that share a setup."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from prgate.model.change import Tree
from prgate.model.check import CheckContext
from prgate.model.wording import code
from prgate.run import faults, guest
from prgate.run.bytecode import Bytecode, date_by_content
from prgate.run.copy import OWN_PYTHON, Copy
from prgate.run.interpreter import find_interpreter, layer_environment, write_launcher
from prgate.run.node_modules import installed_packages, link_packages
from prgate.run.settings import ProjectSettings
from prgate.run.toolchains import network_settings, toolchains_for
from prgate.system import copies
from prgate.system.sandbox import Mount, is_system_path, sandbox_problem

Side = Literal["base", "head"]

_VARIABLES = {
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "CI": "true",
    "NO_COLOR": "1",
    "USER": "prgate",
    "PYTHONHASHSEED": "0",
    "GOTOOLCHAIN": "local",
}
_OFFLINE = {"GOPROXY": "off", "UV_NO_SYNC": "1", "npm_config_offline": "true", "CARGO_NET_OFFLINE": "true"}
# A copy has no history, from which such builds would take their version.
_UNVERSIONED = {"SETUPTOOLS_SCM_PRETEND_VERSION": "0.0.0", "PDM_BUILD_SCM_VERSION": "0.0.0"}
# The packages are mounted read-only, so every run would otherwise compile what it imports again.
_COMPILED = {"UV_COMPILE_BYTECODE": "1"}


@dataclass
class _Prepared:
    folder: Path
    bytecode: Bytecode
    failure: str | None = None
    packages: dict[str, Path] = field(default_factory=dict)
    """Where each node_modules is mounted from."""
    environment: Path | None = None
    """The virtual environment that the setup filled."""


class Installation:
    def __init__(self, context: CheckContext, settings: ProjectSettings, commands: Iterable[str]) -> None:
        """`commands` are all that may be run in it."""
        self._change, self._settings = context.change, settings
        chosen = context.execution.python if context.execution else None
        self.python = find_interpreter(chosen, self._change, settings.setup_directory, settings.python)
        self.problem = sandbox_problem()
        self.root = Path(tempfile.mkdtemp(prefix="prgate-run-")).resolve()
        context.shared.at_close(lambda: copies.remove(self.root))
        self._tools = toolchains_for(commands, Path(self.python.executable).parent, bool(settings.setup))
        self._sides: dict[Side, _Prepared] = {}
        self.too_large: set[str] = set()
        self._venv = Path(settings.setup_directory, ".venv").as_posix()
        self.guest = self.root / "guest"
        self._furnish()

    def tree(self, side: Side) -> Tree:
        return self._change.base_tree if side == "base" else self._change.head_tree

    @contextlib.contextmanager
    def copy(self, side: Side, borrowing: Collection[str]) -> Iterator[Copy]:
        prepared, private = self._prepared(side), Path(tempfile.mkdtemp(dir=self.root))
        try:
            copy = self._fill(private, prepared, "head" if side == "base" else "base", borrowing)
            yield copy
            # Nothing that the change's tests leave reaches a later run of the base. And compiled tests hold their
            # path, which only a sandbox keeps the same.
            if not self.problem and (side == "head" or not borrowing):
                prepared.bytecode.take_from(copy.folder)
        finally:
            copies.remove(private)

    def _fill(self, private: Path, prepared: _Prepared, other: Side, borrowing: Collection[str]) -> Copy:
        folder = private / "project"
        mounted = {prepared.folder / path for path in prepared.packages} | set(filter(None, [prepared.environment]))
        copies.duplicate(prepared.folder, folder, without=mounted)
        prepared.bytecode.put_in(folder)
        copies.export(self.tree(other), borrowing, folder)
        for path in borrowing:
            date_by_content(folder, path)
        copy = self._enter(folder, private)
        copy.env |= _OFFLINE | {"PYTHONPATH": str(self.guest)}
        self._mount_packages(prepared, copy)
        return copy

    def _furnish(self) -> None:
        shutil.copytree(Path(guest.__file__).parent, self.guest / "prgate_guest")
        (self.guest / "prgate_guest/sitecustomize.py").rename(self.guest / "sitecustomize.py")
        for folder in (self.guest / "bin", self.root / "home", self.root / "go-build"):
            folder.mkdir()
        for name in ("python", "python3"):
            write_launcher(self.guest / "bin" / name, [self.python.executable])
        for name, program in self._tools.programs.items():
            (self.guest / "bin" / name).symlink_to(program)

    def _prepared(self, side: Side) -> _Prepared:
        if side not in self._sides:
            prepared = _Prepared(self.root / side, Bytecode(self.tree(side), self.root))
            copies.make_way(self.root, side).mkdir()
            self.too_large.update(copies.export(self.tree(side), self.tree(side).paths, prepared.folder))
            if self._settings.setup:
                self._set_up(side, prepared, self._settings.setup)
            elif self._change.checkout:
                checkout = Path(self._change.checkout)
                prepared.packages = {path: checkout / path for path in installed_packages(self._change, checkout)}
            self._sides[side] = prepared
        if failure := self._sides[side].failure:
            raise faults.SetupError(failure)
        return self._sides[side]

    def _set_up(self, side: Side, prepared: _Prepared, command: str) -> None:
        folder, network = prepared.folder, network_settings()
        copy = self._enter(folder, Path(tempfile.mkdtemp(dir=self.root)), network.paths)
        copy.network = True
        copy.env |= network.env | _UNVERSIONED | _COMPILED | dict(self._settings.env)
        directory = self._settings.setup_directory
        if any(path.endswith(".py") for path in self.tree(side).paths) and (folder / directory).is_dir():
            layer_environment(self.python, copies.make_way(folder, self._venv), copy.seen / self._venv)
            copy.activate(copy.seen / self._venv)
        done = copy.run(["/bin/sh", "-ec", command], directory)
        if done.status or done.exceeded:
            how = done.exceeded or f"exits with {done.status}"
            prepared.failure = f"the setup {code(command)} {how} on the {side}:\n{faults.ending(done.output)}"
            if remedy := faults.setup_remedy(done.output, done.exceeded):
                prepared.failure += f"\n{remedy}"
        # The setup may have put links in their place, to have something else mounted.
        found = [path for path in installed_packages(self._change, folder) if copies.is_inside(folder, folder / path)]
        prepared.packages = {path: folder / path for path in found}
        if (folder / self._venv).is_dir() and copies.is_inside(folder, folder / self._venv):
            prepared.environment = folder / self._venv

    def _enter(self, folder: Path, private: Path, more: Sequence[Path] = ()) -> Copy:
        for name in ("out", "tmp", "home"):
            (private / name).mkdir()
        home = self.root / "home" if self._settings.setup else private / "home"
        seen = folder if self.problem else self._mount_point()
        scripts = Path(self.python.executable).parent
        inherited = [entry for entry in os.environ.get("PATH", os.defpath).split(os.pathsep) if entry.startswith("/")]
        path = [*([] if is_system_path(scripts) else [scripts]), self.guest / "bin", home / ".local/bin", *inherited]
        env = {
            **_VARIABLES,
            **self._tools.env,
            **({"PYTHONUSERBASE": self.python.user_base} if self.python.user_base else {}),
            "PATH": os.pathsep.join(map(str, path)),
            "HOME": str(home),
            "TMPDIR": str(private / "tmp") if self.problem else "/tmp",
            "GOCACHE": str(self.root / "go-build"),
            "CARGO_TARGET_DIR": str(home / "cargo-target"),
            # Java takes its home from the system's list of users.
            "MAVEN_OPTS": f"-Duser.home={home}",
            "GRADLE_USER_HOME": str(home / ".gradle"),
        }
        if self.problem:
            return Copy(folder, seen, private, env, self._settings.seconds, None)
        writable = {seen: folder, Path("/tmp"): private / "tmp"}
        writable |= {path: path for path in (private / "out", home, self.root / "go-build")}
        mounts = [Mount(source, target, writable=True) for target, source in writable.items()]
        mounts += self._installations(folder, seen, more)
        return Copy(folder, seen, private, env, self._settings.seconds, mounts)

    def _mount_point(self) -> Path:
        """Over the checkout, where an editable install points. What a setup installs points wherever it ran."""
        checkout = Path(self._change.checkout or "/")
        is_usable = checkout != Path("/tmp") and not self.root.is_relative_to(checkout) and not is_system_path(checkout)
        return checkout if is_usable and not self._settings.setup else Path("/project")

    def _installations(self, folder: Path, seen: Path, more: Sequence[Path]) -> Iterator[Mount]:
        own = (Path(sys.base_prefix).resolve(), Path(OWN_PYTHON))
        paths = {path.absolute() for path in (self.guest, *own, *self.python.installation(), *self._tools.paths, *more)}
        # A folder around the checkout holds more than an installation.
        paths = {path for path in paths if path.exists() and not is_system_path(path) and not seen.is_relative_to(path)}
        for path in sorted(path for path in paths if paths.isdisjoint(path.parents)):
            if path.is_relative_to(seen):
                copies.make_way(folder, path.relative_to(seen).as_posix())
            yield Mount(path, path)

    def _mount_packages(self, prepared: _Prepared, copy: Copy) -> None:
        for path, source in prepared.packages.items():
            source = source.resolve()
            # By another path, since the copy may be mounted over the real one.
            alias = self.root / "packages" / str(abs(hash(source))) / "node_modules"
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
