"""Jest and Vitest, which write the same JSON, and what they have in common with the other runners of JavaScript."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from prgate.model.errors import PrgateError
from prgate.run.copy import Copy
from prgate.run.faults import OverrunError as OverrunError
from prgate.run.faults import beginning, ending
from prgate.run.report import CaseResult, CaseState, Report, Selection, by_id
from prgate.run.workspace import Workspace
from prgate.system import copies
from prgate.system.confinement import Finished
from prgate.system.records import from_json

_OPTIONS = {
    "jest": ["--ci", "--json", "--testLocationInResults", "--coverage=false", "--watchman=false"],
    "vitest": ["run", "--reporter=json", "--includeTaskLocation", "--coverage.enabled=false"],
}
_ASSERTION = re.compile(r"AssertionError|expect\(|Snapshot .* mismatched")
_NO_SUCH_NAME = re.compile(r"TypeError: .* is not a (?:function|constructor)|does not provide an export named")
_LIBRARY_FRAME = re.compile(r"^\s+at .*(?:node_modules|node:|<anonymous>).*\n?", re.MULTILINE)


@dataclass(frozen=True)
class _Location:
    line: int


class _Test(msgspec.Struct, rename="camel"):
    title: str
    status: str
    ancestor_titles: tuple[str, ...] = ()
    failure_messages: tuple[str, ...] | None = None
    location: _Location | None = None
    duration: float | None = None


class _File(msgspec.Struct, rename="camel"):
    name: str
    status: str
    message: str | None = None
    assertion_results: tuple[_Test, ...] = ()


class _Run(msgspec.Struct, rename="camel"):
    test_results: tuple[_File, ...]


def run(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    settings = workspace.settings
    runner = str(settings.runner)
    filters = _jest_filters if runner == "jest" else _vitest_filters
    options = [
        *_OPTIONS[runner],
        *settings.arguments,
        "--passWithNoTests",
        "--bail=0",
        f"--outputFile={copy.out}/report",
    ]
    done = start(workspace, copy, [*options, *filters(workspace, copy, selection)])
    written = copy.report("report")
    if not written:
        return Report(failure=why_stopped(workspace, done))
    cases, unloadable = [], {}
    for file in from_json(written, _Run, f"the report of {runner}").test_results:
        path = copy.path_of(file.name)
        found = [_case(path, test, copy) for test in file.assertion_results]
        if file.status == "failed" and not any(case.failed for case in found):
            unloadable[path] = tidied(file.message or done.output, copy)
        else:
            cases += found
    return Report(by_id(cases), unloadable)


def start(workspace: Workspace, copy: Copy, arguments: Sequence[str]) -> Finished:
    runner = workspace.settings.runner
    done = copy.run(["/bin/sh", "-c", f'exec {runner} "$@"', "sh", *arguments], workspace.settings.directory)
    if done.exceeded:
        raise OverrunError(f"{runner} {done.exceeded}")
    # Mocha exits with the number of its failures.
    if done.status == 127 and not copy.report("report"):
        raise PrgateError(f"{runner} is not installed: install the packages in the checkout, or give `tests` a `setup`")
    return done


def why_stopped(workspace: Workspace, done: Finished) -> str:
    return ending(_LIBRARY_FRAME.sub("", done.output)) or f"{workspace.settings.runner} exits with {done.status}"


def _jest_filters(workspace: Workspace, copy: Copy, selection: Selection) -> list[str]:
    def pattern(path: str) -> str:
        return _escaped(str(copy.seen / path))

    if selection.files:
        return [f"{pattern(path)}$" for path in selection.files]
    # Not --testPathIgnorePatterns, which would replace the project's own.
    left_out = [f"{pattern(path)}$" for path in selection.without]
    left_out += [f"{pattern(folder)}/" for folder in workspace.settings.nested]
    return [f"^(?!{'|'.join(left_out)})"] if left_out else []


def _vitest_filters(workspace: Workspace, copy: Copy, selection: Selection) -> list[str]:
    def glob(path: str) -> str:
        return _escaped(os.path.relpath(path, workspace.settings.directory or "."))

    left_out = [*map(glob, selection.without), *(f"{glob(folder)}/**" for folder in workspace.settings.nested)]
    return [*(f"--exclude={pattern}" for pattern in left_out), *(str(copy.seen / path) for path in selection.files)]


def _escaped(path: str) -> str:
    return re.sub(r"[^\w/-]", r"\\\g<0>", path)


def write_unchecked(copy: Copy, path: str, text: str) -> None:
    """Replaces a source file with one that a type checker in the runner must not refuse."""
    copies.write(copy.folder, path, ("// @ts-nocheck\n" + re.sub(r"^#!.*", "", text)).encode(errors="replace"))


def _case(path: str, test: _Test, copy: Copy) -> CaseResult:
    name = " ".join(filter(None, (*test.ancestor_titles, test.title)))
    detail = tidied("\n".join(test.failure_messages or ()), copy)
    line = test.location.line if test.location else None
    return CaseResult(path, name, state_of(test.status, detail), detail, line, (test.duration or 0) / 1000)


def state_of(status: str, detail: str) -> CaseState:
    if status != "failed":
        return CaseState.PASSED if status == "passed" else CaseState.SKIPPED
    if _NO_SUCH_NAME.search(detail.partition("\n")[0]):
        return CaseState.UNNAMED
    return CaseState.FAILED if _ASSERTION.search(detail) else CaseState.RAISED


def tidied(message: str, copy: Copy) -> str:
    return beginning(_LIBRARY_FRAME.sub("", copy.relative(message[:20_000])))
