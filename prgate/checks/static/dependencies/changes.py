"""What a change adds to the repository's manifests and lock files, and to what its commands fetch."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.code.errors import UnreadableError
from prgate.code.files import is_lock_file, is_test_code
from prgate.code.manifests import readers as manifests
from prgate.code.manifests.declarations import (
    Declaration,
    Ecosystem,
    Fetch,
    Index,
    OwnName,
    Package,
    Script,
    Substitute,
    normalised,
)
from prgate.code.tasks import readers as tasks
from prgate.model.change import Change, FileChange, Line, Tree
from prgate.model.finding import Unexamined
from prgate.system.data import bundled

Key = tuple[Ecosystem, str]

_NPM_LOCKS = ("*package-lock.json", "*yarn.lock", "*bun.lock", "*pnpm-lock.yaml")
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
        for word in self._clues:
            pattern = re.compile(rf"(?<![\w.-]){re.escape(word)}(?![\w-])")
            if line := next((line for line in self.file.added_lines() if pattern.search(line.text)), None):
                return line
        return None

    @property
    def _clues(self) -> list[str]:
        match self.declared:
            case Package(name=name, source=str(source)):
                return [source.rpartition("@")[0] or source, name]
            case Package(name=name) | Index(name) | Substitute(fetched=name):
                return [name]
            case Script(name, command):
                return [name, command]
        return []


class DependencyChanges:
    def __init__(self, change: Change) -> None:
        self._change = change
        self.unexamined: list[Unexamined] = []
        self.before: list[Declaration] = []
        self._after: list[Addition] = []
        for file in change.files:
            if file.new and manifests.is_unsupported(file.path):
                self.unexamined.append(Unexamined(file.path, "only Python, npm and Go dependencies are read"))
            elif _may_declare(file, change):
                self._read(file)
        known = set(self.before)
        self.added = [addition for addition in self._after if addition.declared not in known]

    def _read(self, file: FileChange) -> None:
        base, head = self._change.base_tree, self._change.head_tree
        after: list[Addition] = []
        try:
            after += [Addition(file, declared) for declared in manifests.declarations(head, file.path)]
        except UnreadableError as error:
            self.unexamined.append(Unexamined(file.path, str(error)))
        after += [Addition(file, fetched) for fetched in manifests.fetched_by_commands(head, file.path)]
        self._after += after
        self.before += manifests.fetched_by_commands(base, file.paths[0])
        try:
            self.before += manifests.declarations(base, file.paths[0])
            was_read = not self._had_unusual_name(file)
        except UnreadableError:
            was_read = False
        # Fixing a manifest does not add all that is in it, and nor does giving it a usual name.
        if not was_read:
            self.before += (addition.declared for addition in after if not addition.line)

    def _had_unusual_name(self, file: FileChange) -> bool:
        """As with `pip install -r docs.txt`."""
        old = file.paths[0]
        is_newly_read = manifests.reader_of(file.path) and not manifests.reader_of(old)
        return bool(is_newly_read and self._change.base_tree.grep([old], tasks.PATHSPECS))

    def added_packages(self) -> list[tuple[Addition, Package]]:
        return [(addition, addition.declared) for addition in self.added if isinstance(addition.declared, Package)]

    @cached_property
    def new_packages(self) -> list[tuple[Addition, Package]]:
        """Those from a registry that nothing asked for before, and that the repository does not itself provide."""
        after = [addition.declared for addition in self._after]
        accounted = _own(after) | {package.key for package in _packages(after) if package.source}
        first: dict[Key, tuple[Addition, Package]] = {}
        # Where a manifest and a command both gain a package, the manifest is the place to show.
        for addition, package in sorted(self.added_packages(), key=lambda pair: bool(pair[1].fetch)):
            if not package.is_indirect and package.key not in accounted:
                first.setdefault(package.key, (addition, package))
        new = _unaccounted(first.values(), self.before)
        base, names = self._change.base_tree, [package.name for _, package in new]
        new = _unaccounted(new, _mentioned(base, names, manifests.PATHSPECS, manifests.readable_declarations))
        fetched = [package.name for _, package in new if package.fetch]
        new = _unaccounted(new, _mentioned(base, fetched, tasks.PATHSPECS, manifests.fetched_by_commands))
        return [(addition, package) for addition, package in new if not self._is_installed_program(package)]

    @cached_property
    def listed_packages(self) -> list[tuple[Addition, Package]]:
        """New names marked as brought along by another. The mark is only a comment, so it excuses no look-alike."""
        known = {package.key for package in _packages(self.before)}
        return [
            (addition, package)
            for addition, package in self.added_packages()
            if package.is_indirect and package.key not in known and not is_lock_file(addition.file.path)
        ]

    def new_indexes(self) -> Iterator[tuple[Addition, Index]]:
        """A script that repeats an address from elsewhere in the repository opens no new way in."""
        for addition in self.added:
            if isinstance(index := addition.declared, Index):
                is_in_script = not manifests.reader_of(addition.file.path)
                paths = (*manifests.PATHSPECS, *tasks.PATHSPECS)
                if not (is_in_script and self._change.base_tree.grep([index.address], paths)):
                    yield addition, index

    def substitutes(self) -> Iterator[tuple[Addition, Substitute]]:
        """But for an alias that a package.json asks for."""
        for addition in self.added:
            if isinstance(substitute := addition.declared, Substitute):
                alias = f"npm:{substitute.fetched}"
                if not self._change.head_tree.grep([alias], ["*package.json", "*pnpm-workspace.yaml"]):
                    yield addition, substitute

    def _is_installed_program(self, package: Package) -> bool:
        """`npx tsc` fetches nothing where `typescript` is installed."""
        if package.fetch is not Fetch.RUN or package.ecosystem != "npm":
            return False
        head = self._change.head_tree
        wanted = bundled("installers.yml")["programs"].get(package.name, package.name)
        for declared in _packages(_mentioned(head, [wanted], ["*package.json"], manifests.readable_declarations)):
            if wanted in (declared.name, *declared.name.lstrip("@").split("/"), declared.name.removesuffix("-cli")):
                return True
        # Lock files list each package's programs.
        return bool(head.grep([package.name], _NPM_LOCKS))

    def locked_hosts(self) -> Iterator[tuple[FileChange, Line, str]]:
        """Hosts that an existing lock file starts to fetch from, and that no manifest of the change names."""
        named = " ".join(str(addition.declared) for addition in self.added if not is_lock_file(addition.file.path))
        for file in self._change.written:
            if not (file.old and is_lock_file(file.path)) or file.opaque:
                continue
            known = set(_hosts(self._change.base_tree.text(file.old.path) or ""))
            if not known:
                continue
            for line in file.added_lines():
                for host in _hosts(line.text):
                    if host not in known and re.split("[/@]", host)[-1] not in named:
                        known.add(host)
                        yield file, line, host


def _may_declare(file: FileChange, change: Change) -> bool:
    """Source code declares dependencies only in comments, as a script's inline metadata."""
    tree = change.head_tree if file.new else change.base_tree
    if file.status == "renamed" or file.opaque or manifests.reader_of(file.path) or tasks.kind_of(tree, file.path):
        return True
    return any(text.startswith("#") for hunk in file.hunks for text in (*hunk.removed, *hunk.added))


def _hosts(text: str) -> Iterator[str]:
    lines = (line for line in text.split("\n") if "://" in line and not _FUNDING.match(line))
    return (host for line in lines for host in _LOCKED_ADDRESS.findall(line))


def _packages(declarations: Iterable[Declaration]) -> list[Package]:
    return [declared for declared in declarations if isinstance(declared, Package)]


def _own(declarations: list[Declaration]) -> set[Key]:
    names = (declared for declared in declarations if isinstance(declared, OwnName))
    local = {package.key for package in _packages(declarations) if package.is_local}
    return local | {(own.ecosystem, normalised(own.ecosystem, own.name)) for own in names}


def _unaccounted(new: Iterable[tuple[Addition, Package]], old: list[Declaration]) -> list[tuple[Addition, Package]]:
    """What a CI step installs is still new to a manifest, which hands it to every user."""
    direct = [package for package in _packages(old) if not package.is_indirect]
    declared = _own(old) | {package.key for package in direct if not package.fetch}
    used = declared | {package.key for package in _packages(old)}
    return [
        (addition, package) for addition, package in new if package.key not in (used if package.fetch else declared)
    ]


def _mentioned(
    tree: Tree, names: list[str], pathspecs: Iterable[str], read: Callable[[Tree, str], list[Declaration]]
) -> list[Declaration]:
    """The declarations of the files that hold one of the names."""
    paths = tree.grep({*names, *map(str.lower, names)}, pathspecs)
    return [declared for path in paths if not is_test_code(path) for declared in read(tree, path)]
