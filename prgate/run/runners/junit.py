"""Any command that writes JUnit XML. It cannot be told which tests to run, so it runs them all."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from prgate.code.files import is_test_code, language_of
from prgate.model.errors import PrgateError
from prgate.model.wording import code
from prgate.run.copy import Copy
from prgate.run.faults import OverrunError, beginning, ending
from prgate.run.report import CaseResult, CaseState, Report, Selection, by_id
from prgate.run.workspace import Workspace
from prgate.system.copies import is_inside, read_report
from prgate.system.text import decode

_NO_SUCH_NAME = re.compile(r"ImportError|NoSuchMethodError|NoMethodError|is not a (?:function|constructor)")


def run(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    settings = workspace.settings
    command = str(settings.command)
    # A report that was committed proves nothing.
    for stale in _reports(workspace, copy):
        stale.unlink()
    copy.env["JUNIT_XML"] = str(copy.out / "junit.xml")
    done = copy.run(["/bin/sh", "-c", command], settings.directory)
    if done.exceeded:
        raise OverrunError(f"{code(command)} {done.exceeded}")
    written = [copy.report("junit.xml"), *(read_report(copy.folder, path) for path in _reports(workspace, copy))]
    trees = (workspace.change.base_tree, workspace.change.head_tree)
    files = _by_dotted_name({path for tree in trees for path in tree.paths if language_of(path) and is_test_code(path)})
    cases = [case for xml in written if xml for case in read_cases(copy.relative(_decoded(xml)), files)]
    if cases:
        return Report(by_id(cases))
    if done.status == 0 and not any(written):
        raise PrgateError(f"{code(command)} wrote no JUnit XML to {code(settings.reports or '$JUNIT_XML')}")
    return Report(failure=(ending(done.output) or f"it exits with {done.status}") if done.status else None)


def _reports(workspace: Workspace, copy: Copy) -> list[Path]:
    pattern = workspace.settings.reports
    found = (copy.folder / workspace.settings.directory).glob(pattern) if pattern else ()
    return sorted(
        path
        for path in found
        if is_inside(copy.folder, path) and is_inside(copy.folder, path.parent) and path.is_file()
    )


def _decoded(xml: bytes) -> str:
    # Runners copy a test's output into the report, control characters and all.
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f]", "", decode(xml)).strip()


def _by_dotted_name(paths: set[str]) -> dict[str, str]:
    """Each file under every ending of its path that no other file has."""
    found: dict[str, str] = {}
    for path in paths:
        names = PurePosixPath(path).with_suffix("").parts
        for key in {path, *(".".join(names[start:]) for start in range(len(names)))}:
            found[key] = "" if key in found else path
    return found


def read_cases(xml: str, files: Mapping[str, str]) -> Iterator[CaseResult]:
    try:
        root = ElementTree.fromstring(xml)
    except (ElementTree.ParseError, ValueError) as error:
        raise PrgateError(f"the JUnit report is not valid XML: {error}") from error
    suites = {test: suite for suite in root.iter("testsuite") for test in suite.findall("testcase")}
    for test in root.iter("testcase"):
        suite = suites.get(test, root)
        owner = test.get("classname") or suite.get("name") or ""
        path, inner = _file(test.get("file") or suite.get("file") or "", owner, files)
        problem = next((child for child in test if child.tag in ("failure", "error")), None)
        detail = "" if problem is None else beginning(f"{problem.get('message', '')}\n{problem.text or ''}")
        if problem is None:
            state = CaseState.PASSED if test.find("skipped") is None else CaseState.SKIPPED
        elif _NO_SUCH_NAME.search(f"{problem.get('type')} {detail}"):
            state = CaseState.UNNAMED
        else:
            state = CaseState.FAILED if problem.tag == "failure" else CaseState.RAISED
        yield CaseResult(path, "::".join(filter(None, (inner, test.get("name", "unnamed")))), state, detail)


def _file(named: str, owner: str, files: Mapping[str, str]) -> tuple[str, str]:
    """The test's file, and what is left of its class's name."""
    names = owner.split(".")
    for end in range(len(names), 0, -1):
        if path := files.get(".".join(names[:end])):
            return path, "::".join(names[end:])
    return files.get(named.removeprefix("./"), ""), owner
