import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass

import msgspec

from prgate.model.errors import PrgateError
from prgate.run.copy import Copy
from prgate.run.faults import OverrunError, beginning, ending
from prgate.run.report import CaseResult, CaseState, Report, Selection, by_id
from prgate.run.workspace import Workspace
from prgate.system.copies import read_report

_TEST = re.compile(r"^func\s+((?:Test|Example|Fuzz)\w*)\s*\(", re.MULTILINE)
_MODULE = re.compile(r"^module\s+\"?([^\s\"]+)", re.MULTILINE)
_NOT_BUILT = re.compile(r"^FAIL\s+(\S+) \[(?:build|setup) failed\]", re.MULTILINE)
_FRAMING = re.compile(r"^\s*(?:=== |--- )")
_STATES = {"pass": CaseState.PASSED, "skip": CaseState.SKIPPED, "fail": CaseState.FAILED}


class _Event(msgspec.Struct, rename="pascal"):
    action: str
    package: str = ""
    test: str = ""
    output: str = ""
    elapsed: float = 0


@dataclass
class _Test:
    state: CaseState = CaseState.RAISED
    """Left so for a test that never ends."""
    output: str = ""
    seconds: float = 0


def run(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    settings = workspace.settings
    module = _MODULE.search(_text(copy, settings.in_repository("go.mod")))
    folders = {posixpath.dirname(path) or "." for path in selection.files if (copy.folder / path).is_file()}
    packages = [f"./{posixpath.relpath(folder, settings.directory or '.')}" for folder in sorted(folders)]
    if selection.files and not packages:
        return Report()
    options = ["-json", "-count=1", "-vet=off", *settings.arguments]
    if selection.ids:
        names = {re.escape(id.partition("::")[2].partition("/")[0]) for id in selection.ids}
        options.append(f"-run=^({'|'.join(sorted(names))})$")
    if selection.test_seconds:
        options.append(f"-timeout={selection.test_seconds:.0f}s")
    script = 'exec go test "$@" > "$0"'
    done = copy.run(
        ["/bin/sh", "-c", script, f"{copy.out}/report", *options, *(packages or ["./..."])], settings.directory
    )
    if done.exceeded:
        raise OverrunError(f"go test {done.exceeded}")
    if done.status == 127:
        raise PrgateError("go is not installed")
    tests, failed, said = _read(copy.report("report") or b"")
    said = copy.relative(done.output + said)

    def folder_of(package: str) -> str:
        return settings.in_repository(package.removeprefix(module[1] if module else "").lstrip("/"))

    cases = [case for package in tests for case in _cases(tests[package], _places(copy, folder_of(package)), copy)]
    broken = [package for package in (*failed, *_NOT_BUILT.findall(said)) if package not in tests]
    unloadable = {path: beginning(said) for one in broken for path, _ in _places(copy, folder_of(one)).values()}
    is_unexplained = done.status and not unloadable and not any(case.failed for case in cases)
    return Report(by_id(cases), unloadable, (ending(said) or "go test fails") if is_unexplained else None)


def _read(report: bytes) -> tuple[dict[str, dict[str, _Test]], list[str], str]:
    """The tests by package, the packages that failed, and whatever was said outside a test."""
    tests: dict[str, dict[str, _Test]] = defaultdict(dict)
    failed, said = [], []
    for line in report.splitlines(keepends=True):
        try:
            event = msgspec.json.decode(line, type=_Event)
        except (msgspec.DecodeError, UnicodeError):
            event = _Event("output", output=line.decode(errors="replace"))
        if event.test:
            test = tests[event.package].setdefault(event.test, _Test())
            test.output += "" if _FRAMING.match(event.output) or len(test.output) > 4000 else event.output
            test.state, test.seconds = _STATES.get(event.action, test.state), event.elapsed or test.seconds
        elif event.action == "fail":
            failed.append(event.package)
        elif not event.output.startswith(("ok ", "? ", "PASS")):
            said.append(event.output)
    return dict(tests), failed, "".join(said)


def _cases(tests: dict[str, _Test], places: dict[str, tuple[str, int]], copy: Copy) -> list[CaseResult]:
    """A test with subtests is reported as them, unless it fails by itself."""
    explained = {(name.rpartition("/")[0], test.state) for name, test in tests.items()}
    cases = []
    for name, test in tests.items():
        if (name, test.state) not in explained:
            path, line = places.get(name.partition("/")[0], ("", None))
            state = CaseState.RAISED if test.state is CaseState.FAILED and "panic: " in test.output else test.state
            cases.append(CaseResult(path, name, state, beginning(copy.relative(test.output)), line, test.seconds))
    return cases


def _places(copy: Copy, folder: str) -> dict[str, tuple[str, int]]:
    """Go names only the package, so each test's file and line are looked up."""
    places: dict[str, tuple[str, int]] = {}
    for file in sorted((copy.folder / folder).glob("*_test.go")):
        path = posixpath.normpath(f"{folder}/{file.name}")
        text = _text(copy, path)
        places |= {found[1]: (path, text.count("\n", 0, found.start()) + 1) for found in _TEST.finditer(text)}
    return places


def _text(copy: Copy, path: str) -> str:
    return (read_report(copy.folder, copy.folder / path) or b"").decode("utf-8-sig", errors="replace")
