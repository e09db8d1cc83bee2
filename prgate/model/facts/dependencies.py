"""What a change does to the project's dependencies."""

from dataclasses import dataclass

from prgate.model.facts import Facts


@dataclass(frozen=True)
class NewDependency:
    name: str = ""
    ecosystem: str = ""
    """"pypi", "npm" or "go"."""
    path: str = ""
    """The manifest, script or Dockerfile that asks for it."""
    is_runtime: bool = True
    """False for one that only development, tests or a build need."""


@dataclass(frozen=True)
class NewDependencies(Facts):
    CHECK = "dependencies"

    packages: tuple[NewDependency, ...] = ()
    """Those that the repository asked for nowhere before. Manifests under `unexamined` may add more."""
