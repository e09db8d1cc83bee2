"""Reads the settings and commands by which test runners choose what to run."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from prgate.checks.static.weakened_tests.run_hooks import overruling_hooks
from prgate.code.config import one_or_more, read_settings, table
from prgate.code.errors import UnreadableError
from prgate.code.tasks.readers import TaskFile, kind_of, readable_tasks
from prgate.model.change import Tree
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.testing.suite import Suite

_PYTEST_SECTIONS: Mapping[str, Sequence[Sequence[str]]] = {
    "pyproject.toml": [("tool", "pytest", "ini_options"), ("tool", "pytest")],
    "setup.cfg": [("tool:pytest",)],
    **dict.fromkeys(("pytest.ini", ".pytest.ini", "tox.ini", "pytest.toml"), (("pytest",),)),
}
_PATH_ARGUMENT = re.compile(r"\w[\w-]*(?=/)|tests?$")
_GRADLE_SETTING = re.compile(
    r"""\b(excludeTags|excludeCategories|excludeTestsMatching|includeTags)[ (]+(["'][^\n)]*)"""
)


@dataclass(frozen=True)
class Selector:
    path: str
    option: str
    value: str
    runner: str
    is_command: bool = False

    def is_among(self, group: str) -> bool:
        """The groups are those of policies/test_setup.yml."""
        return self.option in _runners()[self.runner].get(group, ())

    @property
    def picks_files(self) -> bool:
        return self.is_among("excludes") or self.is_among("includes")

    @property
    def languages(self) -> Sequence[str]:
        return list(_runners()[self.runner]["languages"])

    @property
    def folder(self) -> str:
        """What its paths start from: empty, or ending in a slash."""
        is_from_root = self.is_command and not self.path.endswith(("package.json", "Makefile"))
        return "" if is_from_root else self.path[: self.path.rfind("/") + 1]


def selectors_in(suite: Suite, path: str) -> list[Selector]:
    """Raises UnreadableError."""
    found = list(_settings(suite.tree, path))
    found += (Selector(path, option, value, runner) for runner, option, value in overruling_hooks(suite, path))
    for runner, arguments in runner_commands(suite.tree, path):
        found += (replace(selector, is_command=True) for selector in _command_selectors(path, runner, arguments))
    return found


def runner_commands(tree: Tree, path: str) -> list[tuple[str, Sequence[str]]]:
    """Each runner that the file starts, with its arguments."""
    if kind_of(tree, path) in (None, TaskFile.SETUP):
        return []
    found: list[tuple[str, Sequence[str]]] = []
    for command in (command for task in readable_tasks(tree, path) for command in task.commands):
        words = [posixpath.basename(word) for word in command.words]
        if {"install", "add", "echo"}.isdisjoint(words[:3]) or "mvn" in command.program:
            starts = ((runner, _end_of(start, words)) for runner, known in _runners().items() for start in known["run"])
            found += [(runner, command.words[end:]) for runner, end in starts if end][:1]
    return found


def _runners() -> Mapping[str, Mapping[str, Any]]:
    runners: Mapping[str, Mapping[str, Any]] = bundled("test_setup.yml")["runners"]
    return runners


def _end_of(phrase: str, words: Sequence[str]) -> int:
    wanted = phrase.split()
    starts = (index for index in range(len(words)) if words[index : index + len(wanted)] == wanted)
    return next((start + len(wanted) for start in starts), 0)


def _command_selectors(path: str, runner: str, words: Sequence[str]) -> Iterator[Selector]:
    selectors = list(_flags(path, runner, words))
    values = {selector.value for selector in selectors}
    asked_for = tuple(found[0] for word in words if word not in values and (found := _PATH_ARGUMENT.match(word)))
    for selector in selectors:
        # `pytest tests/ --ignore=docs` leaves out nothing that ran.
        is_outside = selector.option == "--ignore" and asked_for and runner == "pytest"
        if not is_outside or selector.value.removeprefix("./").startswith(asked_for):
            yield selector


def _flags(path: str, runner: str, words: Sequence[str]) -> Iterator[Selector]:
    for word, following in zip(words, [*words[1:], ""], strict=False):
        option, has_value, value = word.replace("--testPath", "testPath").partition("=")
        selector = Selector(path, option, value if has_value else following, runner)
        if selector.is_among("stops"):
            yield replace(selector, value="")
        elif word.startswith("-") and any(map(selector.is_among, ("excludes", "names", "reruns"))):
            yield selector


def _settings(tree: Tree, path: str) -> Iterator[Selector]:
    name = posixpath.basename(path)
    if name in _PYTEST_SECTIONS:
        yield from _pytest_settings(path, read_settings(tree, path), _PYTEST_SECTIONS[name])
    elif name == ".rspec":
        yield from _flags(path, "rspec", _split(tree.text(path) or ""))
    elif name.startswith("build.gradle"):
        found = _GRADLE_SETTING.findall(tree.text(path) or "")
        yield from (Selector(path, option, value, "gradle") for option, value in found)
    for runner, known in _runners().items():
        for glob, section in known.get("settings", {}).items():
            if matches(name, [glob]):
                tables = _tables(_for_tests(read_settings(tree, path), runner), section)
                yield from (selector for settings in tables for selector in _keys(path, runner, settings))


def _for_tests(document: Any, runner: str) -> Any:
    """Maven's other plugins have `excludes` too."""
    if runner != "maven":
        return document
    plugins = (
        found for found in _tables(document, None) if re.search("surefire|failsafe", str(found.get("artifactId")))
    )
    return list(plugins)


def _tables(value: Any, section: str | None) -> Iterator[Mapping[str, Any]]:
    """Those under the key `section`, at any depth; with None, every table."""
    for item in one_or_more(value):
        if not isinstance(item, dict):
            continue
        yield table(item, section) if section else item
        for inner in item.values():
            yield from _tables(inner, section)


def _keys(path: str, runner: str, settings: Mapping[str, Any]) -> Iterator[Selector]:
    for key, value in settings.items():
        selector = Selector(path, str(key), "", runner)
        if any(map(selector.is_among, ("excludes", "includes", "names", "reruns"))):
            yield from (replace(selector, value=text.replace("\\\\", "\\")) for text in _texts(value) if text)
        elif selector.is_among("disables") and value is False:
            yield replace(selector, value="false")


def _texts(value: Any) -> Iterable[str]:
    if isinstance(value, dict):
        return [text for inner in value.values() for text in _texts(inner)]
    return [str(item) for item in one_or_more(value) if not str(item).startswith("...")]


def _pytest_settings(path: str, document: Any, sections: Iterable[Sequence[str]]) -> Iterator[Selector]:
    settings = next(filter(None, (table(document, *keys) for keys in sections)), {})
    listed = {key: value.split() if isinstance(value, str) else value for key, value in settings.items()}
    yield from _keys(path, "pytest", listed)
    options = settings.get("addopts") or []
    if isinstance(options, list):
        words = []
        for item in map(str, options):
            words += _split(item) if item.startswith("-") else [item]
    else:
        words = _split(str(options))
    yield from _flags(path, "pytest", words)


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text, comments=True)
    except ValueError as error:
        raise UnreadableError(f"its test settings could not be read: {error}") from error
