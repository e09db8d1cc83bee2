"""Everything that one tree says about its checks, in the files and folders that a change touches."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from prgate.checks.static.weakened_checks.pipelines import PipelineCommand, checking_commands
from prgate.checks.static.weakened_checks.settings import Settings, flags_in, is_settings_file, settings_in
from prgate.code.errors import UnreadableError
from prgate.code.files import folders_above
from prgate.code.tasks.readers import TaskFile, kind_of, tasks_in
from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.policy.globs import matches
from prgate.system.data import bundled

_CALLERS_OF_SCRIPTS = (".github/*.y*ml", ".gitlab-ci.yml", ".pre-commit-config.yaml", "*Makefile", "*package.json")


@dataclass
class CheckSetup:
    tree: Tree
    sections: dict[str, dict[str, Settings]] = field(default_factory=dict)
    """By file, and by the tool that reads them."""
    commands: dict[str, list[PipelineCommand]] = field(default_factory=dict)
    tools: dict[str, set[str]] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)

    def is_relevant(self, path: str) -> bool:
        return is_settings_file(path) or kind_of(self.tree, path) not in (None, TaskFile.SETUP)

    def is_ci(self, path: str) -> bool:
        return kind_of(self.tree, path) is TaskFile.CI

    def is_gating(self, path: str) -> bool:
        """False for a script that nothing runs, such as an installer that also tries the tests."""
        is_script = kind_of(self.tree, path) is TaskFile.SCRIPT
        if not is_script or matches(path, bundled("safeguards.yml")["gating_scripts"]):
            return True
        return bool(self.tree.grep([posixpath.basename(path)], _CALLERS_OF_SCRIPTS))

    def project_of(self, path: str) -> str:
        """The folder whose tools a file configures. CI files and scripts are kept in folders of their own."""
        is_apart = kind_of(self.tree, path) in (TaskFile.CI, TaskFile.SCRIPT) or path.startswith(".github/")
        return "" if is_apart else posixpath.dirname(path)

    def applies(self, path: str, folder: str) -> bool:
        return self.project_of(path) in (folder, *folders_above(folder))

    def read(self, paths: Iterable[str]) -> None:
        for path in paths:
            if path not in self.sections and self.is_relevant(path):
                try:
                    self._read(path)
                except UnreadableError as error:
                    self.unreadable[path] = str(error)
                except LimitError:
                    self.unreadable[path] = "too large"

    def read_neighbours(self, folder: str) -> None:
        """Also whatever else could hold a setting or run a command in place of one that has gone."""
        for neighbour in dict.fromkeys([folder, *folders_above(folder), ".github/workflows"]):
            self.read(self.tree.children(neighbour))

    def settings(self, path: str, without: Iterable[str] = ()) -> Settings:
        """A file's own, but for the sections of some tools."""
        found = flags_in(f"{command.started} {command.text}" for command in self.commands.get(path, ()))
        for tool, section in self.sections.get(path, {}).items():
            if tool not in without:
                found |= section
        return found

    def pooled(self, folder: str) -> Settings:
        """The settings in effect in a folder: its own over those of the folders above."""
        pooled: Settings = {}
        for path in sorted(self.sections, key=self.project_of):
            if self.applies(path, folder):
                pooled |= self.settings(path, [tool for tool in self.sections[path] if self.hider(path, tool, folder)])
        return pooled

    def hider(self, path: str, tool: str, folder: str) -> str | None:
        """The file that the tool reads in `folder` instead of this one."""
        rules = bundled("safeguards.yml")["precedence"].get(tool)
        if not rules:
            return None
        places = [folder, *folders_above(folder)] if rules.get("nested") else [posixpath.dirname(path)]
        for place in places:
            if first := self._first_read(tool, place, rules["files"]):
                takes_in = "extends" in rules and re.search(rf"\b(?:{rules['extends']})\b(?!-)", self._text(first))
                return None if first == path or takes_in else first
        return None

    def tools_in(self, folder: str) -> set[str]:
        return {tool for path, tools in self.tools.items() if self.applies(path, folder) for tool in tools}

    def _first_read(self, tool: str, folder: str, names: list[str]) -> str | None:
        candidates = [
            path for path in self.sections if posixpath.dirname(path) == folder and tool in self.sections[path]
        ]
        return next(
            (path for name in names for path in candidates if fnmatchcase(posixpath.basename(path), name)), None
        )

    def _text(self, path: str) -> str:
        return self.tree.text(path) or ""

    def _read(self, path: str) -> None:
        text = self.tree.text(path)
        if text is None:
            return
        sections = settings_in(path, text) if is_settings_file(path) else {}
        self.commands[path] = checking_commands(tasks_in(self.tree, path))
        self.sections[path] = sections
        programs = {command.program.removeprefix("cargo ").split()[0] for command in self.commands[path]}
        measured = {"coverage"} if "--cov" in text else set()
        self.tools[path] = {*sections, *(program.removesuffix("-lint") for program in programs), *measured}
