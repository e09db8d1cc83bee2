"""Tests that a change configures out of a run, in a runner's settings or on its command line."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.selection_settings import Selector, runner_commands, selectors_in
from prgate.code.files import language_of
from prgate.model.change import Change, FileChange
from prgate.model.errors import PrgateError
from prgate.model.finding import Unexamined
from prgate.model.wording import count, listing
from prgate.policy.globs import matches
from prgate.policy.patterns import Pattern
from prgate.testing.files import holds_tests
from prgate.testing.pairing import Pairing

_REGEXES = ("testPathIgnorePatterns", "modulePathIgnorePatterns", "testRegex")
_NO_RERUNS = ("", "0")


def configured_out(change: Change, pairing: Pairing) -> tuple[list[Loss], list[Unexamined]]:
    before: list[Selector] = []
    after: list[Selector] = []
    unexamined = []
    for file in change.files:
        try:
            old = selectors_in(pairing.base, file.paths[0]) if file.old else []
        except PrgateError:
            old = []
        try:
            new = selectors_in(pairing.head, file.path) if file.new else []
        except PrgateError as error:
            unexamined.append(Unexamined(file.path, str(error)))
            continue
        before += old
        after += [selector for selector in new if not selector.is_command or _is_same_commands(change, file)]
    losses = [*_excluded(change, before, after), *_no_longer_included(change, before, after)]
    return losses, unexamined


def _is_same_commands(change: Change, file: FileChange) -> bool:
    """A new command takes nothing away, and a run that is split in two leaves something out of each half."""
    if not file.old:
        return False
    return len(runner_commands(change.head_tree, file.path)) <= len(runner_commands(change.base_tree, file.old.path))


def _excluded(change: Change, before: Sequence[Selector], after: Sequence[Selector]) -> Iterator[Loss]:
    known = {(selector.option, selector.value) for selector in before}
    for selector in after:
        if selector.is_among("includes") or (selector.option, selector.value) in known:
            continue
        if selector.is_among("reruns"):
            if selector.value not in _NO_RERUNS:
                yield replace(_loss(change, selector, "must pass at once"), rule="reruns-set")
            continue
        if not selector.picks_files:
            if not _was_left_out(selector, before):
                yield _loss(change, selector, "the tests that it picks ran")
            continue
        others = [other for other in before if other.is_among("excludes") and "::" not in other.value]
        lost = [path for path in _old_tests(change, selector) if _fits(selector, path) and not _fits_any(others, path)]
        if lost:
            yield _loss(change, selector, _ran(lost))


def _was_left_out(selector: Selector, before: Sequence[Selector]) -> bool:
    earlier = [other.value for other in before if other.option == selector.option]
    return any(set(re.findall(r"\w+", selector.value)) <= set(re.findall(r"\w+", value)) for value in earlier)


def _no_longer_included(change: Change, before: Sequence[Selector], after: Sequence[Selector]) -> Iterator[Loss]:
    settings = ((selector.option, selector.folder) for selector in after if selector.is_among("includes"))
    for setting in dict.fromkeys(settings):
        old = [selector for selector in before if (selector.option, selector.folder) == setting]
        new = [selector for selector in after if (selector.option, selector.folder) == setting]
        if {selector.value for selector in old} != {selector.value for selector in new}:
            ran = [path for path in _old_tests(change, new[0]) if not old or _fits_any(old, path)]
            if lost := [path for path in ran if not _fits_any(new, path)]:
                yield _loss(change, new[0], _ran(lost), ", ".join(selector.value for selector in new))


def _fits_any(selectors: Sequence[Selector], path: str) -> bool:
    return any(_fits(selector, path) for selector in selectors)


def _old_tests(change: Change, selector: Selector) -> list[str]:
    """The runner's test files that are there both before and after."""
    inside = (path for path in change.head_tree.paths if path.startswith(selector.folder))
    tests = (path for path in inside if language_of(path) in selector.languages and holds_tests(path))
    return [path for path in tests if change.base_tree.entry(path)]


def _fits(selector: Selector, path: str) -> bool:
    if not path.startswith(selector.folder):
        return False
    path = path.removeprefix(selector.folder)
    if selector.option in _REGEXES:
        return _is_found(selector.value.replace("<rootDir>", "^"), f"/{path}")
    value = posixpath.normpath(selector.value.replace("<rootDir>", ".").partition("::")[0])
    glob = re.sub(r"([?@+])\(([^()]*)\)", _as_braces, value)
    return value == "." or matches(path, [glob]) or fnmatchcase(path, value)


def _is_found(pattern: str, text: str) -> bool:
    import regex

    try:
        return bool(Pattern(pattern).search(text))
    except regex.error:
        return False


def _as_braces(group: re.Match[str]) -> str:
    choices = group[2].replace("|", ",")
    return f"{{{choices},{'' if group[1] == '?' else choices}}}"


def _ran(paths: Sequence[str]) -> str:
    return f"{count(len(paths), 'test file')} ran: {listing(paths, most=3)}"


def _loss(change: Change, selector: Selector, was: str, value: str = "") -> Loss:
    lines = (change.head_tree.text(selector.path) or "").split("\n")
    is_hook = selector.option.startswith(("pytest_", "TestMain"))
    sought = selector.option if is_hook or not selector.value else selector.value
    line = next((number for number, text in enumerate(lines, 1) if sought in text), None)
    return Loss(
        "deselected", selector.path, line, selector.option, was, f"{selector.option} {value or selector.value}".strip()
    )
