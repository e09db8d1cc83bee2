"""Finds the folders that have tests of their own, and the runner of each."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

import msgspec

from prgate.code.files import folders_above, is_test_file, language_of
from prgate.model.change import Tree
from prgate.run.package_scripts import invocation_of
from prgate.system.data import bundled
from prgate.testing.files import is_sample

_CONFIGURES_PYTEST = re.compile(r"^\[(?:tool[.:])?pytest\b", re.MULTILINE)
_TEST_PATHS = re.compile(r"^testpaths\b.*(?:\n[ \t]+.*)*", re.MULTILINE)


@dataclass(frozen=True)
class Runner:
    """An entry of policies/test_runners.yml."""

    languages: tuple[str, ...]
    manifests: tuple[str, ...]
    typed: str
    is_whole: bool = False
    command: str | None = None
    wrapper: str | None = None
    reports: str | None = None


@cache
def runners() -> dict[str, Runner]:
    return msgspec.convert(bundled("test_runners.yml"), dict[str, Runner])


def runs_javascript(runner: str) -> bool:
    return "javascript" in runners()[runner].languages


def is_below(directory: str, path: str) -> bool:
    return not directory or path.startswith(f"{directory}/")


def detect_projects(tree: Tree) -> list[tuple[str, str]]:
    """Each folder with its runner. Those with the most test files come first."""
    return [project for project, _ in _count_tests(tree, _test_files(tree)).most_common()]


def detect_runner(tree: Tree, directory: str = "", changed: Collection[str] = ()) -> str | None:
    """For a folder that is run as one. Where it has several, `changed` picks the one that the change is about."""
    found = _count_tests(tree, [path for path in _test_files(tree) if is_below(directory, path)])
    held: Counter[str] = Counter()
    for (folder, runner), files in found.items():
        if runner == "pytest" or is_below(folder, f"{directory}/") or _declares(tree, directory, runner):
            held[runner] += files
    touched = Counter(runner for path in changed for runner in held if language_of(path) in runners()[runner].languages)
    return max(held, key=lambda runner: (touched[runner], held[runner]), default=None)


def _test_files(tree: Tree) -> list[str]:
    """Any Rust file may hold tests."""
    found = (path for path in tree.paths if path.endswith(".rs") or (language_of(path) and is_test_file(path)))
    return [path for path in found if not is_sample(path)]


def _count_tests(tree: Tree, paths: Iterable[str]) -> Counter[tuple[str, str]]:
    @cache
    def project_of(language: str | None, folder: str) -> tuple[str, str] | None:
        around = [folder, *folders_above(folder)]
        if language == "python":
            return _pytest_folder(tree, around), "pytest"
        names = [name for name, runner in runners().items() if language in runner.languages]
        declared = [(place, name) for place in around for name in names if _declares(tree, place, name)]
        if declared and runners()[declared[0][1]].is_whole:
            return min(declared, key=lambda project: len(project[0]))
        return declared[0] if declared else None

    return Counter(filter(None, (project_of(language_of(path), posixpath.dirname(path)) for path in paths)))


def _declares(tree: Tree, folder: str, runner: str) -> bool:
    if runner in ("mocha", "node"):
        return bool(invocation_of(tree, folder, runner))
    if runner not in ("jest", "vitest"):
        return any(tree.entry(posixpath.join(folder, name)) for name in runners()[runner].manifests)
    names = [posixpath.basename(path) for path in tree.children(folder)]
    configured = [tool for tool in ("vitest", "jest") if any(name.startswith(f"{tool}.config.") for name in names)]
    manifest = tree.text(posixpath.join(folder, "package.json")) or ""
    return runner in configured if configured else bool(re.search(rf'["& ]{runner}[" ]', manifest))


def _pytest_folder(tree: Tree, around: list[str]) -> str:
    """Where pytest is configured for these tests; failing that, their package."""
    packages = [folder for folder in around if _declares(tree, folder, "pytest")]
    for folder in packages:
        texts = (tree.text(posixpath.join(folder, name)) or "" for name in runners()["pytest"].manifests)
        if settings := next(filter(_CONFIGURES_PYTEST.search, texts), None):
            listed = _TEST_PATHS.search(settings)
            inner = packages[0].removeprefix(folder).lstrip("/").partition("/")[0]
            return folder if not listed or inner in listed[0] else packages[0]
    return packages[0] if packages else ""
