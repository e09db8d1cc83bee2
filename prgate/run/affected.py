"""Which files of a change can affect which of a repository's projects."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from prgate.code.changes import changed_code
from prgate.code.files import folders_above, is_documentation, is_test_code, language_of
from prgate.code.manifests.declarations import OwnName, Package, normalised
from prgate.code.manifests.readers import readable_declarations
from prgate.model.change import Change, FileChange
from prgate.policy.globs import matches
from prgate.run.detection import is_below, runners
from prgate.run.settings import ProjectSettings


class Impact:
    def __init__(self, change: Change, projects: Sequence[ProjectSettings]) -> None:
        self._change, self._projects = change, projects
        self._manifests = {name for runner in runners().values() for name in runner.manifests}

    def owners(self, path: str) -> list[ProjectSettings]:
        """The nearest project that can run it; for a file that is not code, the nearest that hold it."""
        if language_of(path):
            holding = [project for project in self._projects if project.can_run(path)]
        else:
            holding = [project for project in self._projects if is_below(project.directory, path)]
        nearest = max((project.directory for project in holding), key=len, default="")
        return [project for project in holding if project.directory == nearest]

    def affected(self) -> list[tuple[ProjectSettings, tuple[FileChange, ...]]]:
        """Each project with its files. Those that the change edits come before those that depend on them."""
        found = [(project, self._files_of(project)) for project in self._projects]
        found = [(project, files) for project, files in found if files] or found[:1]
        found.sort(key=lambda pair: not any(pair[0] in self.owners(file.path) for file in pair[1]))
        # One project answers for the files that are nobody's, so that they are listed as not examined.
        taken = {file.path for _, files in found for file in files}
        first, files = found[0]
        return [(first, (*files, *(file for file in self._change.files if file.path not in taken))), *found[1:]]

    def _files_of(self, project: ProjectSettings) -> tuple[FileChange, ...]:
        used = self._packages_used_by(project.directory)
        return tuple(
            file for file in self._change.files if any(self._affects(path, project, used) for path in file.paths)
        )

    def _affects(self, path: str, project: ProjectSettings, used: set[str]) -> bool:
        owners, language = self.owners(path), language_of(path)
        if project in owners or matches(path, project.affected_by):
            return True
        if is_documentation(path) or (language and owners and is_test_code(path)):
            return False
        package = self._package_of(path)
        if package in used and (not language or project.speaks(path)):
            return True
        if not language:
            # A lock file or a compiler's settings above the project, or data that is in no package.
            return is_below(posixpath.dirname(path), f"{project.directory}/") or not (owners or package)
        if not project.speaks(path):
            return False
        return not (owners or package) or any(map(project.can_run, changed_code(self._change).base.importers(path)))

    def _package_of(self, path: str) -> str:
        manifests = (f"{folder}/{name}" for folder in folders_above(path) for name in self._manifests)
        return posixpath.dirname(next(filter(self._change.base_tree.entry, manifests), ""))

    def _packages_used_by(self, folder: str) -> set[str]:
        used: set[str] = set()
        waiting = [folder]
        while waiting:
            fresh = self._dependencies.get(waiting.pop(), set()) - used
            used |= fresh
            waiting += fresh
        return used

    @cached_property
    def _dependencies(self) -> dict[str, set[str]]:
        """For each package's folder, those of the repository's own packages that it declares, on either side."""
        homes: dict[tuple[str, str], str] = {}
        wanted: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for tree in (self._change.base_tree, self._change.head_tree):
            for path in (path for path in tree.paths if posixpath.basename(path) in self._manifests):
                for found in readable_declarations(tree, path):
                    if isinstance(found, OwnName):
                        homes[found.ecosystem, normalised(found.ecosystem, found.name)] = posixpath.dirname(path)
                    elif isinstance(found, Package):
                        wanted[posixpath.dirname(path)].add(found.key)
        return {folder: {homes[key] for key in keys if key in homes} for folder, keys in wanted.items()}
