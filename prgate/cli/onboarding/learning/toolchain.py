"""The versions that a project is tested with, and the steps that give the tests job the same."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from prgate.cli.onboarding.learning.ci import CiJob, job_for
from prgate.cli.onboarding.learning.installs import manifest, nearest
from prgate.cli.onboarding.workflows import Workflow
from prgate.code.config import items, one_or_more, table
from prgate.model.change import Tree
from prgate.run.services import services_from
from prgate.run.settings import ProjectSettings
from prgate.system.data import bundled

# The likeliest to have wheels come first.
_PYTHONS = ("3.12", "3.13", "3.11", "3.14", "3.10", "3.9", "3.15")
_VERSION = re.compile(r"\d+(?:\.\d+)*")
_FROM_MATRIX = re.compile(r"matrix\.([\w-]+)")
_PACKAGE = re.compile(r"[a-z0-9][a-z0-9.+-]+")


def python_version(tree: Tree, directory: str, ci: CiJob | None) -> str | None:
    """Such as "3.13"."""
    pinned = nearest(tree, directory, [".python-version"])
    named = re.search(r"3\.\d+", (tree.text(pinned) or "") if pinned else _version_in(ci, "python-version") or "")
    if named:
        return named[0]
    try:
        allowed = SpecifierSet(table(manifest(tree, directory, "pyproject.toml"), "project").get("requires-python", ""))
    except (InvalidSpecifier, TypeError):
        return None
    return next((version for version in _PYTHONS if f"{version}.99" in allowed), None) if allowed else None


def steps_for(tree: Tree, projects: Sequence[ProjectSettings], workflows: Sequence[Workflow]) -> list[dict[str, Any]]:
    """Each has `uses`, `release` and `with`, or `run`."""
    steps: dict[str, dict[str, Any]] = {}
    packages: list[str] = []
    for project in projects:
        ci = job_for(workflows, project.runner or "", project.directory)
        packages += _system_packages(ci) if ci else ()
        packages += (service.package or "" for service in services_from(project.services))
        for name, toolchain in bundled("toolchains.yml").items():
            if project.runner in toolchain["runners"] and (version := _version(tree, project, toolchain, ci)):
                steps.setdefault(name, {**toolchain, "with": {**version, **toolchain.get("with", {})}})
        if project.runner == "cargo" and (channel := _rust_channel(tree, project.directory)):
            steps["rust"] = {"run": f"rustup toolchain install {channel} --profile minimal"}
    if wanted := " ".join(dict.fromkeys(filter(None, packages))):
        steps["packages"] = {"run": f"sudo apt-get update && sudo apt-get install --yes {wanted}"}
    return list(steps.values())


def _rust_channel(tree: Tree, directory: str) -> str | None:
    pinned = nearest(tree, directory, ["rust-toolchain.toml", "rust-toolchain"])
    text = (tree.text(pinned) or "") if pinned else ""
    found = re.search(r'^(?:channel *= *")?([\w.-]+)(?:"|$)', text, re.MULTILINE)
    return found[1] if found else None


def _version(tree: Tree, project: ProjectSettings, toolchain: dict[str, Any], ci: CiJob | None) -> dict[str, str]:
    key = toolchain.get("input")
    if not key:
        return {}
    if project.runner == "pytest":
        version = project.python or python_version(tree, project.directory, ci)
        return {key: version} if version else {}
    if path := nearest(tree, project.directory, toolchain["files"]):
        return {f"{key}-file": path}
    if version := _version_in(ci, key):
        return {key: version}
    if table(manifest(tree, project.setup_directory, "package.json"), "engines").get("node"):
        return {f"{key}-file": posixpath.join(project.setup_directory, "package.json")}
    return {}


def _version_in(ci: CiJob | None, key: str) -> str | None:
    """Of a matrix, the middle one: the oldest is about to be dropped, and the newest may lack packages."""
    if not ci:
        return None
    given = next((str(inputs[key]) for step in ci.job.steps if key in (inputs := table(step, "with"))), "")
    values: list[Any] = [given]
    if name := _FROM_MATRIX.search(given):
        matrix = table(ci.job.document, "strategy", "matrix")
        values = [*one_or_more(matrix.get(name[1])), *(table(row).get(name[1]) for row in items(matrix.get("include")))]
    versions = {value.removesuffix(".x") for value in map(str, values)}
    ordered = sorted(filter(_VERSION.fullmatch, versions), key=lambda version: list(map(int, version.split("."))))
    return ordered[len(ordered) // 2] if ordered else None


def _system_packages(ci: CiJob) -> Iterator[str]:
    for command in ci.before:
        words = command.shell.words
        if {"apt", "apt-get"} & set(words) and "install" in words:
            yield from filter(_PACKAGE.fullmatch, words[words.index("install") + 1 :])
