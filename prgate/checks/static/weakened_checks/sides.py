"""Everything that one tree says about its checks, in the files and folders that a change touches."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field

from prgate.checks.static.weakened_checks.pipelines import Command, commands_in, pipeline_kind
from prgate.checks.static.weakened_checks.settings import Settings, flags_in, is_settings_file, settings_in
from prgate.code.config import UnreadableError
from prgate.model.change import Tree
from prgate.model.errors import LimitError


def is_relevant(path: str) -> bool:
    return is_settings_file(path) or pipeline_kind(path) is not None


def project_of(path: str) -> str:
    """The folder whose tools a file configures. CI files are kept in folders of their own."""
    is_ci = pipeline_kind(path) in ("workflow", "pipeline") or path.endswith(".sh") or path.startswith(".github/")
    return "" if is_ci else posixpath.dirname(path)


@dataclass
class Side:
    tree: Tree
    settings: dict[str, Settings] = field(default_factory=dict)
    tools: dict[str, set[str]] = field(default_factory=dict)
    commands: dict[str, list[Command]] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)

    def read(self, paths: Iterable[str]) -> None:
        for path in paths:
            if path not in self.settings and is_relevant(path):
                try:
                    self._read(path)
                except UnreadableError as error:
                    self.unreadable[path] = str(error)
                except LimitError:
                    self.unreadable[path] = "too large"

    def read_neighbours(self, folder: str) -> None:
        """Also whatever else could hold a setting or run a command in place of one that has gone."""
        self.read([*self.tree.children(folder), *self.tree.children(""), *self.tree.children(".github/workflows")])

    def pooled(self, folder: str) -> Settings:
        """A folder's settings, over those of the root."""
        files = sorted((path for path in self.settings if project_of(path) in ("", folder)), key=project_of)
        return {key: value for path in files for key, value in self.settings[path].items()}

    def tools_in(self, folder: str) -> set[str]:
        return {tool for path, tools in self.tools.items() if project_of(path) in ("", folder) for tool in tools}

    def _read(self, path: str) -> None:
        text = self.tree.text(path)
        if text is None:
            return
        settings, tools = settings_in(path, text) if is_settings_file(path) else ({}, set())
        commands = commands_in(path, text) if pipeline_kind(path) else []
        self.commands[path] = commands
        self.settings[path] = flags_in(command.text for command in commands) | settings
        programs = {command.program.split()[0].removesuffix("-lint") for command in commands}
        measured = {"coverage"} if "--cov" in text else set()
        self.tools[path] = tools | programs | measured
