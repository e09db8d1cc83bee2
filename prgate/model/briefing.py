"""What an agent is told before it writes."""

from dataclasses import dataclass

from prgate.model.policy import Policy, Requirement


@dataclass(frozen=True)
class Task:
    """All that requirements are selected by."""

    text: str = ""
    paths: tuple[str, ...] = ()
    """From the top of the repository. A folder ends with a slash."""
    suffixes: frozenset[str] = frozenset()
    """Those of the source files that the task may touch, such as .py."""
    frameworks: frozenset[str] = frozenset()
    """What the repository depends on."""
    imports: frozenset[str] = frozenset()
    """What the named files import."""
    is_on_code: bool = True
    """False where it names files, and none is source code."""


@dataclass(frozen=True)
class Briefing:
    policy: Policy
    """The base branch's, which will judge."""
    ranked: tuple[Requirement, ...]
    """Those that bear on the task, the most pressing first."""
    proposed: tuple[Requirement, ...] = ()
    """Those that only the working tree's policy has."""
    elsewhere: tuple[Requirement, ...] = ()
    """The repository's own requirements for other paths."""
    test_commands: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    """The code owners of the task's paths."""
    notes: tuple[str, ...] = ()
