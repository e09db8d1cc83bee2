"""Bubblewrap, with an allow-list of mounts: code inside sees the system's programs and what is mounted for it."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from prgate.model.errors import PrgateError
from prgate.system import process

_SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")
# Not the whole of /etc, where services keep their keys.
_SYSTEM_SETTINGS = (
    *("alternatives", "fonts", "group", "hosts", "java*", "ld.so.*", "localtime", "mime.types"),
    *("maven/m2.conf", "maven/logging"),
    *("nsswitch.conf", "os-release", "passwd", "protocols", "python3*", "services", "timezone"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "pki/ca-trust", "pki/tls/certs", "ca-certificates"),
)
_ISOLATION = ("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_PROBE_SECONDS = 20
_NOBODY = "65534"


@dataclass(frozen=True)
class Mount:
    source: Path
    target: Path
    writable: bool = False


@dataclass(frozen=True)
class Sandbox:
    mounts: tuple[Mount, ...] = ()
    network: bool = False
    is_unprivileged: bool = False
    """Root goes by another id inside, for servers that refuse to run as root. Its rights are the same."""

    def wrapped(self, command: Sequence[str], folder: Path) -> list[str]:
        """`command`, to be run inside with `folder` as its working directory."""
        program = shutil.which("bwrap")
        if not program:
            raise PrgateError("bubblewrap is not installed")
        arguments = [program, *_ISOLATION, *_newer_options(program), *_system(), "--proc", "/proc", "--dev", "/dev"]
        if self.is_unprivileged and sys.platform == "linux" and os.getuid() == 0:
            arguments += ["--uid", _NOBODY, "--gid", _NOBODY]
        if self.network:
            arguments += ["--share-net", "--ro-bind-try", "/etc/resolv.conf", "/etc/resolv.conf"]
        # A mount hides what is below it, so outer ones go first.
        for mount in sorted(dict.fromkeys(self.mounts), key=lambda mount: len(mount.target.parts)):
            arguments += ["--bind" if mount.writable else "--ro-bind", str(mount.source), str(mount.target)]
        return [*arguments, "--remount-ro", "/", "--chdir", str(folder), "--", *command]


def is_system_path(path: Path) -> bool:
    """Whether every sandbox has it already."""
    return any(path.is_relative_to(folder) for folder in _SYSTEM_FOLDERS)


def sandbox_problem() -> str | None:
    """Why this host cannot sandbox code, with the remedy. None if it can."""
    if sys.platform != "linux":
        return "bubblewrap needs Linux"
    program = shutil.which("bwrap")
    return _trial(program) if program else "bubblewrap is not installed (on Debian and Ubuntu: apt install bubblewrap)"


@cache
def _trial(program: str) -> str | None:
    try:
        command = Sandbox().wrapped(["/bin/sh", "-c", ":"], Path("/"))
        done = process.run(command, env=process.cleared_environment(), seconds=_PROBE_SECONDS)
    except process.CancelledError:
        raise
    except PrgateError as error:
        return str(error)
    if done.returncode == 0:
        return None
    said = done.stderr.decode(errors="replace").strip().partition("\n")[0] or f"{program} exits with {done.returncode}"
    return f"bubblewrap cannot start here, where user namespaces may be forbidden ({said})"


@cache
def _newer_options(program: str) -> tuple[str, ...]:
    usage = process.run([program, "--help"], env=process.cleared_environment(), seconds=_PROBE_SECONDS).stdout
    return ("--disable-userns",) if b"--disable-userns" in usage else ()


def _system() -> Iterator[str]:
    for folder in map(Path, _SYSTEM_FOLDERS):
        if folder.is_symlink():
            yield from ("--symlink", os.fspath(folder.readlink()), str(folder))
        elif folder.is_dir():
            yield from ("--ro-bind", str(folder), str(folder))
    for pattern in _SYSTEM_SETTINGS:
        for path in Path("/etc").glob(pattern):
            yield from ("--ro-bind-try", str(path), str(path))
