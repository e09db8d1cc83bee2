"""A throw-away copy of the project, ready to run something in."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import msgspec

from prgate.model.errors import PrgateError
from prgate.model.wording import code
from prgate.run import faults
from prgate.system import copies
from prgate.system.confinement import Finished, Limits, run_confined
from prgate.system.sandbox import Mount, Sandbox

Event = TypeVar("Event")

OWN_PYTHON = os.path.realpath(sys.executable)


@dataclass
class Copy:
    """One tree, for one run: code that has run in it could have left traps for the next."""

    folder: Path
    seen: Path
    """Where the running code finds `folder`."""
    private: Path
    """Holds `out`, and this run's temporary files."""
    env: dict[str, str]
    seconds: float
    mounts: list[Mount] | None
    """None without a sandbox."""
    network: bool = False
    is_unprivileged: bool = False
    launcher: tuple[str, ...] = ()
    """Starts the services, and then the command. It writes to `service` in `out` why one did not start."""

    @property
    def out(self) -> Path:
        """For plans and reports. It has the same path inside."""
        return self.private / "out"

    def run(self, command: Sequence[str], directory: str = "", seconds: float | None = None) -> Finished:
        if not (self.folder / directory).is_dir():
            raise PrgateError(f"the folder {code(directory)}, which the policy names, does not exist")
        sandbox = None if self.mounts is None else Sandbox(tuple(self.mounts), self.network, self.is_unprivileged)
        limits = Limits(seconds or self.seconds)
        command = [*self.launcher, *command]
        done = run_confined(command, folder=self.seen / directory, env=self.env, limits=limits, sandbox=sandbox)
        if self.launcher and (why := self.report("service")):
            raise faults.SetupError(faults.beginning(self.relative(why.decode(errors="replace"))))
        return replace(done, output=self.relative(done.output))

    def relative(self, text: str) -> str:
        """Without the paths that differ from one copy to the next."""
        return faults.plain(text).replace(f"{self.seen}/", "").replace(str(self.private), "")

    def path_of(self, file: str) -> str:
        """From the top of the repository, for a file that the running code names."""
        return os.path.relpath(self.seen / file, self.seen)

    def report(self, name: str) -> bytes | None:
        return copies.read_report(self.out, self.out / name)

    def events(self, kind: type[Event], name: str = "report") -> Iterator[Event]:
        """Of a report that has a line of JSON for each."""
        for line in (self.report(name) or b"").splitlines():
            try:
                yield msgspec.convert(json.loads(line), kind)
            except (ValueError, RecursionError, msgspec.ValidationError):
                continue  # A run that is killed leaves half a line.

    def prefer_programs(self, folder: Path) -> None:
        self.env["PATH"] = f"{folder}{os.pathsep}{self.env['PATH']}"

    def activate(self, environment: Path) -> None:
        self.env["VIRTUAL_ENV"] = self.env["UV_PROJECT_ENVIRONMENT"] = str(environment)
        self.prefer_programs(environment / "bin")
