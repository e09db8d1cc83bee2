"""The settings that decide how strict a tool is, in one form wherever they are written."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from prgate.checks.static.weakened_checks.pipelines import option_among
from prgate.code.config import read_document
from prgate.policy.globs import matches
from prgate.system.data import bundled

_KINDS = ("floor", "ceiling", "strict", "lax", "always", "ignores", "selects", "excludes", "level")
_LISTS = ("ignores", "selects", "excludes")

Place = tuple[str, ...]


@dataclass(frozen=True)
class Key:
    tool: str
    scope: str
    """The modules or files that it is narrowed to; empty for all."""
    name: str
    kind: str
    spelling: tuple[str, str] = field(default=("", ""), compare=False)
    """The name and the scope as they are written."""


Settings = dict[Key, tuple[str, ...]]
"""Each value is a list of words, and most have one."""


def is_settings_file(path: str) -> bool:
    return matches(posixpath.basename(path), bundled("safeguards.yml")["settings_files"])


def settings_in(path: str, text: str) -> dict[str, Settings]:
    """By each tool that the file configures. pytest's can hold coverage's, as flags. Raises UnreadableError."""
    known = bundled("safeguards.yml")
    name = posixpath.basename(path)
    only = next(tool for glob, tool in known["settings_files"].items() if matches(name, [glob]))
    sections: dict[str, Settings] = {only: {}} if only else {}
    for place, value in _leaves(_sections(read_document(path, text)), ()):
        place = place[1:] if place[0] == "tool" else place
        if not place:
            continue
        tool = only or known["aliases"].get(place[0].lower(), place[0])
        if tool not in known["tools"]:
            continue
        settings = sections.setdefault(tool, {})
        place = place[1:] if not only or place[0] == tool else place
        if tool == "pytest" and place:
            settings |= _pytest_flags(place[-1], value)
        if key := _key(tool, place):
            words = _words(value, key.kind)
            settings[key] = (*settings.get(key, ()), *words) if key.kind in _LISTS else words[:1]
    return sections


def flags_in(commands: Iterable[str]) -> Settings:
    """Where several commands give a number, the least counts."""
    found: Settings = {}
    for command in commands:
        for pattern, tool, name in bundled("safeguards.yml")["flags"]:
            if (match := re.search(pattern, command)) and (key := _key(tool, (name,))):
                words = (*found.get(key, ()), *_words(match[1] if match.lastindex else "true", key.kind))
                found[key] = words if key.kind in _LISTS else (min(words, key=lambda word: (len(word), word)),)
    return found


def _pytest_flags(name: str, value: Any) -> Settings:
    if name != "addopts":
        is_fatal = name == "filterwarnings" and "error" in _words(value, "selects")
        return flags_in(["pytest -W error"] if is_fatal else [])
    command = " ".join(("pytest", *_words(value, "selects")))
    found = flags_in([command])
    for kind in ("rewrites_snapshots", "never_fails"):
        # `weakened-tests` reports a run that only collects.
        if (option := option_among(kind, command)) and option != "--collect-only":
            found[Key("pytest", "", kind, "lax", (option, ""))] = ("true",)
    return found


def _sections(document: Any) -> list[Any]:
    """Nests the sections that INI files spell as `[coverage:report]`, `[pylint.main]` and `[mypy-a,b]`."""
    if not isinstance(document, dict):
        return [document]
    nested = []
    for name, value in document.items():
        if name.startswith("mypy-"):
            nested += [{"mypy": {module.strip(): value}} for module in name[5:].split(",")]
        elif match := re.fullmatch(r"(tool|coverage|pylint)[:.](.+)", name):
            nested.append({match[1]: {match[2]: value}})
        else:
            nested.append({name: value})
    return nested


def _leaves(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict) and value:
        is_override = place[-1:] in ((), ("overrides",), ("executionEnvironments",))
        narrowed = value.get("module") or value.get("files") or value.get("root")
        scopes = _words(narrowed, "selects") if is_override and isinstance(narrowed, str | list) else ("",)
        for scope in scopes:
            for name, inner in value.items():
                yield from _leaves(inner, (*place, *filter(None, [scope]), str(name)))
    elif isinstance(value, list) and value and isinstance(value[0], dict | list):
        yield from (leaf for item in value for leaf in _leaves(item, place))
    elif place:
        yield place, value


def _key(tool: str, place: Place) -> Key | None:
    known = bundled("safeguards.yml")
    parts = [part for part in place[:-1] if _plain(part) not in known["groupings"]] + list(place[-1:])
    if len(parts) > 1 and _plain(parts[-2]).endswith("per_file_ignores"):
        parts[-2:] = reversed(parts[-2:])
    for start in reversed(range(len(parts))):
        name, scope = ".".join(parts[start:]), ".".join(parts[:start])
        for kind in _KINDS:
            if any(fnmatchcase(_plain(name), pattern) for pattern in known["tools"][tool].get(kind, ())):
                return Key(tool, scope, _plain(name).removeprefix("extend_"), kind, (name, scope))
    return None


def _plain(name: str) -> str:
    return re.sub("[- ]", "_", name.lower())


def _words(value: Any, kind: str) -> tuple[str, ...]:
    if isinstance(value, list | dict):
        return tuple(word for item in value for word in _words(item, kind))
    if kind not in _LISTS:
        return (str(value).strip().lower(),)
    separator = r"[,\n]" if kind == "excludes" else r"[,;\s]"
    return tuple(filter(None, map(str.strip, re.split(separator, str(value)))))
