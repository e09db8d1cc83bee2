"""Reads package.json and the files that choose a registry."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from prgate.code.config import items, read_document, table
from prgate.code.manifests.declarations import Declaration, Index, OwnName, Package, Script

_GROUPS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_INSTALL_SCRIPTS = ("preinstall", "install", "postinstall", "prepublish", "preprepare", "prepare", "postprepare")
_LOCAL = re.compile(r"(?:file|link|workspace|portal|patch):|[.~]*/|\.$")
_ELSEWHERE = re.compile(r"[a-z+]+://|(?:github|gitlab|bitbucket|gist):|git@|[\w.-]+/[\w.-]+(?:#.*)?$")
_REGISTRY = re.compile(r"""(?im)^[ \t]*+"?(?:@[\w.-]+:)?(?:registry|npmRegistryServer)"?[=: \t]++["']?([^\s"']+)""")


def package_json(text: str) -> Iterator[Declaration]:
    document = table(read_document(".json", text))
    if isinstance(document.get("name"), str):
        yield OwnName("npm", document["name"])
    for group in _GROUPS:
        for name, wanted in table(document, group).items():
            yield replace(package(name, str(wanted)), is_development=group == "devDependencies")
    for overrides in (
        table(document, "overrides"),
        table(document, "resolutions"),
        table(document, "pnpm", "overrides"),
    ):
        yield from _substitutes(overrides)
    scripts = table(document, "scripts")
    yield from (Script(name, _expanded(str(scripts[name]), scripts)) for name in _INSTALL_SCRIPTS if name in scripts)
    trusted = (
        *items(document.get("trustedDependencies")),
        *items(table(document, "pnpm").get("onlyBuiltDependencies")),
    )
    yield from (Script("permission to run install scripts", str(name)) for name in trusted)


def package(name: str, wanted: str) -> Package:
    # An alias installs another package under this name.
    if alias := re.fullmatch(r"npm:(@?[^@]+)@?(.*)", wanted):
        name, wanted = alias.groups()
    is_local = bool(_LOCAL.match(wanted))
    source = wanted if not is_local and _ELSEWHERE.match(wanted) else None
    pinned = re.fullmatch(r"[=v]?(\d+\.\d+\.\d+[\w.+-]*)", wanted)
    return Package("npm", name, pinned[1] if pinned else None, source, is_local)


def _substitutes(overrides: dict[str, Any]) -> Iterator[Package]:
    """An override that only picks a version brings in nothing new."""
    for name, wanted in overrides.items():
        if isinstance(wanted, dict):
            yield from _substitutes(wanted)
        elif (chosen := package(name, str(wanted))).source or chosen.name != name:
            yield chosen


def _expanded(command: str, scripts: dict[str, Any]) -> str:
    """With the scripts that it calls, so that an edit to one of those shows."""
    called = re.compile(r"\b(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run) ([\w:-]+)")
    return called.sub(lambda match: str(scripts.get(match[1], match[0])), command)


def registry_settings(text: str) -> Iterator[Declaration]:
    return map(Index, _REGISTRY.findall(text))
