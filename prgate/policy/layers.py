"""Follows `extends` from a policy file to every rulebook that it builds on."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.policy.document import Document, Place, nearest, parse
from prgate.system.data import POLICIES
from prgate.system.git.pinned import NotFetchedError, read_pinned, without_credentials
from prgate.system.process import CancelledError
from prgate.system.text import read_text

_MOST_LAYERS = 50
_FULL_HASH = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_PRESET_NAME = re.compile(r"[\w-]+")
_USUAL_PATHS = ("policy.yml", "policy.yaml", ".prgate/policy.yml", ".prgate/policy.yaml")
_MAY_BE_EMPTY = ("extends", "requirements", "waivers", "severity")


@dataclass(frozen=True)
class LayerOrigin:
    """Where a policy file's paths are looked up."""

    read: Callable[[str], str | None]
    label: str = ""
    """Stands before a path in messages. Empty for the user's own files."""
    top: str = ""
    """The top folder on disk. Empty for a git tree, which no path can leave."""


@dataclass(frozen=True)
class Layer:
    document: Document
    parents: tuple["Layer", ...]
    is_own: bool
    """Whether it is one of the user's files, rather than a preset or another repository's."""
    files: tuple[str, ...]
    """The repository's files that it refers to."""

    def lineage(self) -> list["Layer"]:
        """Every layer once, each after those that it extends, ending with this one."""
        ancestors = {layer.document.name: layer for parent in self.parents for layer in parent.lineage()}
        return [*ancestors.values(), self]


def on_disk(file: Path) -> LayerOrigin:
    folders = file.resolve().parents
    top = next((folder for folder in folders if (folder / ".git").exists()), folders[0])
    return LayerOrigin(_read_file, top=str(top))


def _read_file(path: str) -> str | None:
    return read_text(Path(path), "policy", limits.POLICY_BYTES) if Path(path).is_file() else None


def preset_names() -> list[str]:
    return sorted(path.stem for path in (POLICIES / "presets").glob("*.yml"))


def read_layers(document: Document, origin: LayerOrigin, schema: Mapping[str, Any], *, may_fetch: bool = True) -> Layer:
    return _Reader(schema, may_fetch).layer(document, origin, ())


class _Reader:
    def __init__(self, schema: Mapping[str, Any], may_fetch: bool) -> None:
        self._may_fetch = may_fetch
        self._schema = schema
        self._count = 0

    def layer(self, document: Document, origin: LayerOrigin, extenders: tuple[str, ...]) -> Layer:
        # Imported here because jsonschema is slow to load, and the bundled defaults are tested instead.
        from prgate.policy.validate import validate

        document = _without_empty_keys(document)
        files = list(validate(document, self._schema))
        parents = []
        for place, entry in _entries(document):
            self._count += 1
            if self._count > _MOST_LAYERS:
                raise document.error(place, f"extends more than the limit of {_MOST_LAYERS} rulebooks")
            source, paths = _locate(document, origin, place, entry, self._may_fetch)
            parent = _first_found(document, place, source, paths)
            if parent.name in (chain := (*extenders, document.name)):
                raise document.error(place, f"extends goes in a circle: {' extends '.join((*chain, parent.name))}")
            if not source.label:
                # Even a path where there is no file, since one added there would take over.
                files += (posixpath.relpath(path, source.top or ".") for path in paths)
            parents.append(self.layer(parent, source, chain))
        return Layer(document, tuple(parents), not origin.label, tuple(files))


def _without_empty_keys(document: Document) -> Document:
    """A list whose entries are all commented out, like a file of only comments, is not a mistake."""
    value = {} if document.value is None else document.value
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if item is not None or key not in _MAY_BE_EMPTY}
    return replace(document, value=value)


def _entries(document: Document) -> Iterator[tuple[Place, Any]]:
    extends = document.value.get("extends", [])
    if isinstance(extends, list):
        yield from ((("extends", index), entry) for index, entry in enumerate(extends))
    else:
        yield ("extends",), extends


def _locate(
    document: Document, origin: LayerOrigin, place: Place, entry: Any, may_fetch: bool
) -> tuple[LayerOrigin, list[str]]:
    """Where to look for an entry of `extends`, and the paths to try there."""
    if isinstance(entry, dict):
        address, commit = entry["git"], entry["commit"].lower()
        if not _FULL_HASH.fullmatch(commit):
            problem = f"'commit' must be a full commit hash, not {commit[:64]!r}: a branch or a tag can move"
            raise document.error((*place, "commit"), problem)
        read = partial(read_pinned, address, commit, may_fetch=may_fetch)
        pinned = LayerOrigin(read, f"{without_credentials(address)}@{commit[:12]}:")
        return pinned, [posixpath.normpath(entry["path"])] if "path" in entry else list(_USUAL_PATHS)
    if "://" in entry or entry.startswith("git@"):
        raise document.error(place, "give a git repository as {git: ADDRESS, commit: HASH}")
    if _PRESET_NAME.fullmatch(entry):
        if entry not in preset_names():
            raise document.error(place, f"unknown preset {entry!r}{nearest(entry, preset_names())}")
        return LayerOrigin(lambda name: _read_file(f"{POLICIES}/presets/{name}.yml"), "preset "), [entry]
    beside = posixpath.dirname(document.name.removeprefix(origin.label))
    paths = [posixpath.normpath(posixpath.join(folder, entry.replace("\\", "/"))) for folder in (beside, origin.top)]
    paths = [path for path in dict.fromkeys(paths) if origin.top or not path.startswith(("/", "../"))]
    if not paths:
        raise document.error(place, f"{entry} is outside the repository: give {{git: ADDRESS, commit: HASH}} instead")
    return origin, paths


def _first_found(document: Document, place: Place, origin: LayerOrigin, paths: list[str]) -> Document:
    for path in paths:
        try:
            text = origin.read(path)
        except (CancelledError, NotFetchedError):
            raise
        except PrgateError as error:
            raise document.error(place, str(error)) from error
        if text is not None:
            return parse(text, origin.label + path)
    raise document.error(place, f"there is no regular file to extend at {origin.label}{' or '.join(paths)}")
