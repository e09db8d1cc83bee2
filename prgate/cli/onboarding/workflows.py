"""The workflows that a repository already has."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import yaml

from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.model.policy import Policy
from prgate.system.text import read_text

FOLDER = ".github/workflows"
LAYOUTS = {"split": ("prgate-pr.yml", "prgate-gate.yml"), "single": ("prgate.yml",), "app": ("prgate-tests.yml",)}
OURS = tuple(name for names in LAYOUTS.values() for name in names)
UNKNOWN_ACTION = "REPLACE_ME/prgate@" + "0" * 40
"""No account can have that name, so a forgotten placeholder runs no stranger's code."""

_EXPRESSION = re.compile(r"\$\{\{.*?\}\}", re.DOTALL)
# A matrix adds its values in brackets, and a reusable workflow its job after a slash.
_SUFFIX = re.compile(r" \(.*| / .*", re.DOTALL)


@dataclass(frozen=True)
class Job:
    names: tuple[str, ...]
    permissions: Any
    steps: tuple[Mapping[str, Any], ...]
    document: Mapping[str, Any]
    workflow: Mapping[str, Any]
    """The document of the workflow around it."""

    def reports(self, check: str) -> bool:
        """An expression in a job's name can stand for anything."""
        stems = (_SUFFIX.sub("", _EXPRESSION.sub("\0", name)) for name in self.names)
        patterns = (".*".join(map(re.escape, stem.split("\0"))) for stem in stems)
        return any(re.fullmatch(pattern, _SUFFIX.sub("", check)) for pattern in patterns)


@dataclass(frozen=True)
class Workflow:
    file: str
    name: str
    triggers: Mapping[str, Any]
    jobs: tuple[Job, ...]

    def prgate_steps(self) -> Iterator[tuple[Job, str, str]]:
        """Each job that uses the Action, with the Action's address and mode. A copy may go by any name."""
        for job in self.jobs:
            for step in job.steps:
                uses = str(step.get("uses", ""))
                is_unknown = self.file in OURS and uses and not uses.startswith("actions/")
                if "prgate" in uses.lower() or (is_unknown and step is job.steps[-1]):
                    yield job, uses, str(_mapping(step.get("with")).get("mode", "gate"))

    @property
    def runs_the_gate(self) -> bool:
        return any(mode != "tests" for *_, mode in self.prgate_steps())

    def reports(self, check: str) -> bool:
        return self.file not in OURS and any(job.reports(check) for job in self.jobs)

    def hears(self, name: str) -> bool:
        """Whether it runs when the workflow of that name finishes."""
        listed = _mapping(self.triggers.get("workflow_run")).get("workflows", [])
        patterns = (str(pattern).replace("\\", "") for pattern in _list(listed))
        return any(name == pattern or fnmatchcase(name, pattern) for pattern in patterns)


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def read_workflows(root: Path) -> list[Workflow]:
    """Those that can be read: GitHub runs no others."""
    found = []
    for path in sorted((root / FOLDER).glob("*.y*ml")):
        try:
            # Every value stays a string, so that the key `on` does not become True.
            document = _mapping(yaml.load(read_text(path, "workflow", limits.POLICY_BYTES), yaml.BaseLoader))
        except (PrgateError, yaml.YAMLError, RecursionError):
            continue
        on = document.get("on", {})
        triggers = on if isinstance(on, dict) else dict.fromkeys(map(str, _list(on)))
        jobs = tuple(_job(key, _mapping(job), document) for key, job in _mapping(document.get("jobs")).items())
        found.append(Workflow(path.name, str(document.get("name") or f"{FOLDER}/{path.name}"), triggers, jobs))
    return found


def awaited_workflows(workflows: list[Workflow], policy: Policy) -> list[str]:
    """The names of those with a job that a `ci` requirement waits for."""
    return [workflow.name for workflow in workflows if any(map(workflow.reports, _awaited_checks(policy)))]


def outside_checks(workflows: list[Workflow], policy: Policy) -> list[str]:
    """What a `ci` requirement waits for and no workflow reports, so that another service must."""
    return [check for check in _awaited_checks(policy) if not any(workflow.reports(check) for workflow in workflows)]


def _awaited_checks(policy: Policy) -> list[str]:
    return [name for enforcement in policy.enforcements("ci") for name in enforcement.options["require"]]


def _job(key: str, job: Mapping[str, Any], workflow: Mapping[str, Any]) -> Job:
    steps = job.get("steps")
    name = str(job.get("name", key))
    permissions = job.get("permissions", workflow.get("permissions"))
    return Job((key, name), permissions, tuple(map(_mapping, steps if isinstance(steps, list) else ())), job, workflow)


def _mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
