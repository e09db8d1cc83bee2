"""What a manifest, a lock file or a command asks for."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

Ecosystem = Literal["pypi", "npm", "go"]


class Fetch(Enum):
    """How a shell command gets a package."""

    INSTALL = auto()
    RUN = auto()
    """As `npx` does: only if no installed package has a program of that name."""


@dataclass(frozen=True)
class Package:
    ecosystem: Ecosystem
    name: str
    version: str | None = None
    """Only where one version is pinned."""
    source: str | None = None
    """An address that it is fetched from, in place of the registry."""
    is_local: bool = False
    is_indirect: bool = False
    fetch: Fetch | None = None
    """None for one that a manifest or a lock file declares."""
    is_development: bool = field(default=False, compare=False)

    @property
    def key(self) -> tuple[Ecosystem, str]:
        return self.ecosystem, normalised(self.ecosystem, self.name)


@dataclass(frozen=True)
class Index:
    """A registry or mirror that any package may then come from."""

    address: str


@dataclass(frozen=True)
class Script:
    """Code that runs on installation."""

    name: str
    command: str


@dataclass(frozen=True)
class Substitute:
    """A lock file's entry that fetches something other than it is named for."""

    ecosystem: Ecosystem
    name: str
    fetched: str


@dataclass(frozen=True)
class OwnName:
    ecosystem: Ecosystem
    name: str


Declaration = Package | Index | Script | Substitute | OwnName


def normalised(ecosystem: Ecosystem, name: str) -> str:
    if ecosystem == "pypi":
        return re.sub(r"[-_.]+", "-", name).lower()
    # A new major version of a Go module has a new path.
    return re.sub(r"[/.]v\d+$", "", name).lower() if ecosystem == "go" else name.lower()


def go_module(path: str) -> str:
    """The likely module of a Go package. Only on the hosts of many owners does its path have three parts."""
    length = 3 if path.startswith(("github.com", "gitlab.com", "golang.org")) else 2
    return "/".join(path.split("/")[:length])
