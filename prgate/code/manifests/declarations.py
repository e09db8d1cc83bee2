"""What a manifest or a lock file asks for."""

import re
from dataclasses import dataclass
from typing import Any, Literal

Ecosystem = Literal["pypi", "npm", "go"]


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
class OwnName:
    ecosystem: Ecosystem
    name: str


Declaration = Package | Index | Script | OwnName


def normalised(ecosystem: Ecosystem, name: str) -> str:
    if ecosystem == "pypi":
        return re.sub(r"[-_.]+", "-", name).lower()
    # A new major version of a Go module has a new path.
    return re.sub(r"[/.]v\d+$", "", name).lower() if ecosystem == "go" else name.lower()


def table(value: Any, *keys: str) -> dict[str, Any]:
    """A nested table, or an empty one: a manifest in a pull request can have any shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
