"""The programs that the policy's commands name, and what each needs in order to work in a sandbox."""

import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from prgate.system import process
from prgate.system.sandbox import is_system_path

_PROGRAM = re.compile(r"(?<![\w./-])[A-Za-z][\w.+-]*(?![\w./=-])", re.ASCII)
_COMPANIONS = {
    **dict.fromkeys(("npm", "npx", "pnpm", "yarn", "jest", "vitest", "mocha"), "node"),
    **dict.fromkeys(("mvn", "mvnw", "maven", "gradle", "gradlew"), "java"),
    "cargo": "rustc",
}
# What an installer needs to find its registry. None of them is passed on if it could hold a password.
_NETWORK_SETTINGS = re.compile(
    r"(https?|no|all)_proxy|(pip|uv)_(\w+_)?index(_url)?|npm_config_registry|corepack_npm_registry|go(proxy|sumdb)",
    re.IGNORECASE,
)
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "PIP_CERT", "NODE_EXTRA_CA_CERTS")


@dataclass
class Toolchains:
    programs: dict[str, Path] = field(default_factory=dict)
    """Those outside the system's folders, by name."""
    paths: list[Path] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)


def toolchains_for(commands: Iterable[str], provided: Path, installs_its_own: bool) -> Toolchains:
    """`provided` is the folder of the project's Python, whose programs come first."""
    names = {name for command in commands for name in _PROGRAM.findall(command)}
    names |= {_COMPANIONS[name] for name in names if name in _COMPANIONS}
    tools = Toolchains()
    for name in sorted(names - {"python", "python3", "pip", "pip3"}):
        found = shutil.which(name)
        if found and not is_system_path(Path(found)) and not (provided / name).exists():
            tools.programs[name] = Path(found).resolve()
            tools.paths.append(_installation(tools.programs[name]))
    if "go" in names and (go := shutil.which("go")):
        _add_go(tools, go, installs_its_own)
    rustup = Path(os.environ.get("RUSTUP_HOME") or Path.home() / ".rustup")
    if "rustc" in names and rustup.is_dir():
        tools.paths.append(rustup)
        tools.env["RUSTUP_HOME"] = str(rustup)
    if "java" in names and (java_home := os.environ.get("JAVA_HOME")):
        tools.paths.append(Path(java_home))
        tools.env["JAVA_HOME"] = java_home
    tools.paths += [Path(path) for path in os.environ.get("PRGATE_SANDBOX_PATHS", "").split(os.pathsep) if path]
    return tools


def network_settings() -> Toolchains:
    env = {name: value for name, value in os.environ.items() if _NETWORK_SETTINGS.fullmatch(name) and "@" not in value}
    certificates = {name: os.environ[name] for name in _CERTIFICATES if os.environ.get(name)}
    # The system's own are there already, and the folders around them hold private keys.
    paths = [Path(path) for path in certificates.values() if not path.startswith(("/etc/ssl", "/etc/pki"))]
    return Toolchains(paths=paths, env=env | certificates)


def _installation(program: Path) -> Path:
    """The folder that a program was unpacked into, unless it is one that people keep other things in."""
    prefix = program.parent.parent
    is_unpacked = program.parent.name == "bin" and any((prefix / name).is_dir() for name in ("lib", "libexec", "pkg"))
    return prefix if is_unpacked and not (Path.home() / ".local").is_relative_to(prefix) else program


def _add_go(tools: Toolchains, go: str, installs_its_own: bool) -> None:
    done = process.run([go, "env", "GOROOT", "GOMODCACHE"], env=os.environ, cwd="/", seconds=60)
    root, _, modules = os.fsdecode(done.stdout).strip().partition("\n")
    if root:
        tools.paths.append(Path(root))
    if modules and not installs_its_own and Path(modules).is_dir():
        tools.paths.append(Path(modules))
        tools.env["GOMODCACHE"] = modules
