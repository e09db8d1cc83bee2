"""What a change adds to the repository's manifests and lock files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.code.files import is_lock_file, is_test_code
from prgate.code.manifests import readers as manifests
from prgate.code.manifests.declarations import Declaration, Ecosystem, Index, OwnName, Package, Script, normalised
from prgate.model.change import Change, FileChange, Line, Tree
from prgate.model.finding import Unexamined

_LOCKED_ADDRESS = re.compile(
    r"""\b(?:resolved|resolution|tarball|url|registry|git|repo)["']?[:= ]++["']?(?:[\w@/.-]{1,200}@)?"""
    r"""(?:[a-z]+\+)?((?:https?|git|ssh)://(?:[^/@\s"']+@)?[\w.:-]+)"""
)
# npm's lock files also say where to give money.
_FUNDING = re.compile(r'^\s*"url":')


@dataclass(frozen=True)
class Addition:
    file: FileChange
    declared: Declaration

    @property
    def line(self) -> Line | None:
        match self.declared:
            case Package(name=name, source=source):
                words = [*([source.rpartition("@")[0] or source] if source else []), name]
            case Index(address):
                words = [address]
            case Script(name, command):
                words = [name, command]
            case _:
                words = []
        patterns = (re.compile(rf"(?<![\w.-]){re.escape(word)}(?![\w-])") for word in words)
        return next(
            (line for pattern in patterns for line in self.file.added_lines() if pattern.search(line.text)), None
        )


class DependencyChanges:
    def __init__(self, change: Change, with_locked_versions: bool) -> None:
        self._change = change
        self.unexamined: list[Unexamined] = []
        self.before: list[Declaration] = []
        self._after: list[Addition] = []
        for file in change.files:
            if file.new and manifests.is_unsupported(file.path):
                self.unexamined.append(Unexamined(file.path, "only Python, npm and Go dependencies are read"))
            elif with_locked_versions or not is_lock_file(file.path) or _gains_install_script(file):
                self._read(file)
        known = set(self.before)
        self.added = [one for one in self._after if one.declared not in known]

    def _read(self, file: FileChange) -> None:
        try:
            after = [Addition(file, one) for one in manifests.declarations(self._change.head_tree, file.path)]
        except manifests.UnreadableError as error:
            self.unexamined.append(Unexamined(file.path, f"not parsed: {error}"))
            after = []
        self._after += after
        try:
            self.before += manifests.declarations(self._change.base_tree, file.paths[0])
        except manifests.UnreadableError:
            # Mending a manifest does not add all that is in it.
            self.before += (one.declared for one in after if not one.line)

    @cached_property
    def new_packages(self) -> list[tuple[Addition, Package]]:
        """Those from a registry that no manifest asked for before, and that the repository does not itself provide."""
        accounted = {one.key for one in self.before if isinstance(one, Package) and not one.is_indirect}
        accounted |= _own([one.declared for one in self._after])
        accounted |= {
            one.declared.key for one in self._after if isinstance(one.declared, Package) and one.declared.source
        }
        first: dict[tuple[Ecosystem, str], tuple[Addition, Package]] = {}
        for one in self.added:
            if (
                isinstance(package := one.declared, Package)
                and not package.is_indirect
                and package.key not in accounted
            ):
                first.setdefault(package.key, (one, package))
        elsewhere = self._elsewhere(self._change.base_tree, [package.name for _, package in first.values()])
        accounted = _own(elsewhere) | {one.key for one in elsewhere if isinstance(one, Package) and not one.is_indirect}
        return [pair for key, pair in first.items() if key not in accounted]

    @cached_property
    def listed_packages(self) -> list[tuple[Addition, Package]]:
        """New names marked as brought along by another. The mark is only a comment, so it excuses no look-alike."""
        known = {one.key for one in self.before if isinstance(one, Package)}
        return [
            (one, one.declared)
            for one in self.added
            if isinstance(one.declared, Package) and one.declared.is_indirect
            if one.declared.key not in known and not is_lock_file(one.file.path)
        ]

    def _elsewhere(self, tree: Tree, names: list[str]) -> list[Declaration]:
        paths = tree.grep({*names, *map(str.lower, names)}, manifests.PATHSPECS)
        return [one for path in paths if not is_test_code(path) for one in manifests.readable_declarations(tree, path)]

    def locked_hosts(self) -> Iterator[tuple[FileChange, Line, str]]:
        """Hosts that an existing lock file starts to fetch from, and that no manifest of the change names."""
        named = " ".join(str(one.declared) for one in self.added if not is_lock_file(one.file.path))
        for file in self._change.written:
            if not (file.old and is_lock_file(file.path)) or file.opaque:
                continue
            known = set(_hosts(self._change.base_tree.text(file.old.path) or ""))
            for line in file.added_lines() if known else ():
                for host in _hosts(line.text):
                    if host not in known and re.split("[/@]", host)[-1] not in named:
                        known.add(host)
                        yield file, line, host


def _hosts(text: str) -> Iterator[str]:
    lines = (line for line in text.split("\n") if "://" in line and not _FUNDING.match(line))
    return (host for line in lines for host in _LOCKED_ADDRESS.findall(line))


def _gains_install_script(file: FileChange) -> bool:
    return any("hasInstallScript" in line for hunk in file.hunks for line in hunk.added)


def _own(declared: list[Declaration]) -> set[tuple[Ecosystem, str]]:
    names = {(one.ecosystem, normalised(one.ecosystem, one.name)) for one in declared if isinstance(one, OwnName)}
    return names | {one.key for one in declared if isinstance(one, Package) and one.is_local}
