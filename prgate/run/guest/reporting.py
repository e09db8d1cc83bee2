"""A pytest plugin that runs the tests in a plan, and writes each outcome as a line of JSON when it happens.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import json
import os
import re
import signal
import sys
import traceback
from collections.abc import Generator
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest

from . import stand_ins

assert sys.platform != "win32"

PLAN: dict[str, Any] = json.loads(Path(os.environ["PRGATE_PLAN"]).read_text())
COPY = Path(PLAN["copy"])

_FILES = {COPY / path for path in PLAN["files"] or ()}
_FOLDERS = {folder for path in _FILES for folder in path.parents}
_LONGEST_DETAIL = 4000
_NO_SUCH_NAME = re.compile(r"has no attribute|does not have the attribute|unexpected keyword argument")

Hook = Generator[None, Any, None]


@cache
def relative(path: object) -> str:
    return os.path.relpath(str(path), COPY)


def id_of(item: Any) -> str:
    return f"{relative(item.path)}::{item.nodeid.partition('::')[2]}"


def tell(event: str, **fields: Any) -> None:
    os.write(_REPORT, json.dumps({"event": event, **fields}).encode() + b"\n")


_REPORT = os.open(PLAN["report"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Hook:
    early_config.known_args_namespace.no_cov = True
    if PLAN["stand_in_for"]:
        stand_ins.install(PLAN["stand_in_for"])
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Hook:
    """Every test runs, in this process and in the same order, whatever the project's own options say."""
    settled = {"maxfail": PLAN.get("maxfail", 0), "numprocesses": 0, "dist": "no", "no_cov": True, "randomly_seed": 1}
    settled.update(continue_on_collection_errors=True, tbstyle="line", color="no")
    for name, value in settled.items():
        if hasattr(config.option, name):
            setattr(config.option, name, value)
    yield


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Files are left out rather than named, so that the project's `testpaths` still holds."""
    is_wanted = collection_path in _FILES or collection_path in _FOLDERS or collection_path.name == "__init__.py"
    return True if _FILES and not is_wanted else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[Any]) -> None:
    ids = set(PLAN["ids"] or ())
    items[:] = [item for item in items if (not _FILES or item.path in _FILES) and (not ids or id_of(item) in ids)]
    if PLAN["only_lists"]:
        for item in items:
            tell("listed", id=id_of(item))


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: Any) -> Hook:
    report = (yield).get_result()
    if report.failed:
        tell("unloadable", path=relative(collector.path), detail=str(report.longrepr)[-_LONGEST_DETAIL:])


def _overrun(*_: object) -> None:
    raise pytest.fail.Exception(f"did not finish in {PLAN['test_seconds']:g} s")


def _abandon(item: Any, *_: object) -> None:
    """So that nobody waits out the limit of the whole run for one test."""
    tell("hang", id=id_of(item), seconds=PLAN["hang_seconds"])
    os._exit(1)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: Any) -> Hook:
    tell("start", id=id_of(item), line=(item.location[1] or 0) + 1)
    signal.signal(signal.SIGALRM, _overrun if PLAN["test_seconds"] else partial(_abandon, item))
    signal.setitimer(signal.ITIMER_REAL, PLAN["test_seconds"] or PLAN["hang_seconds"], 1 if PLAN["test_seconds"] else 0)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    tell("end", id=id_of(item))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: Any, call: Any) -> Hook:
    report = (yield).get_result()
    if report.failed:
        error = _innermost(call.excinfo.value) if call.excinfo else None
        tell("outcome", id=id_of(item), state=_state(error), detail=_detail(error, report), seconds=call.duration)
    elif report.skipped:
        tell("outcome", id=id_of(item), state="skipped")
    elif call.when == "call":
        tell("outcome", id=id_of(item), state="passed", seconds=call.duration)


def _innermost(error: BaseException) -> BaseException:
    group = getattr(error, "exceptions", None)
    return _innermost(group[0]) if isinstance(group, tuple) and group else error


def _own_frames(error: BaseException) -> list[Any]:
    frames = traceback.extract_tb(error.__traceback__)
    return [one for one in frames if one.filename.startswith(f"{COPY}/") and "site-packages" not in one.filename]


def _state(error: BaseException | None) -> str:
    if error is None or isinstance(error, (AssertionError, pytest.fail.Exception)):
        return "failed"
    frames = _own_frames(error)
    in_test = bool(frames) and relative(frames[-1].filename) in PLAN["stand_in_for"]
    lacks_name = isinstance(error, (AttributeError, TypeError)) and _NO_SUCH_NAME.search(str(error))
    if isinstance(error, stand_ins.NewNameError) or (in_test and isinstance(error, ImportError)):
        return "unnamed"
    return "unnamed" if in_test and lacks_name and "NoneType" not in str(error) else "raised"


def _detail(error: BaseException | None, report: Any) -> str:
    if error is None or hasattr(error, "formatrepr"):
        return str(report.longrepr)[-_LONGEST_DETAIL:]
    places = "".join(f"{relative(one.filename)}:{one.lineno}: {one.line}\n" for one in _own_frames(error)[-3:])
    return (places + "".join(traceback.format_exception_only(type(error), error)))[:_LONGEST_DETAIL]


def _strays() -> Generator[str, None, None]:
    """Changed modules that were imported from somewhere else, in another version."""
    modules = {name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())}
    for path in (COPY / changed for changed in PLAN["changed"]):
        parts = path.parent.parts if path.name == "__init__.py" else path.with_suffix("").parts
        for start in range(len(COPY.parts), len(parts)):
            file = modules.get(".".join(parts[start:]))
            if not isinstance(file, str) or Path(*parts[:start], "__init__.py").exists():
                continue
            is_namesake = start == len(parts) - 1 and ("/lib/python" in file or file.startswith(f"{COPY}/"))
            if not is_namesake and _content(Path(file)) != _content(path) and str(path) not in modules.values():
                yield f"{relative(path)} from {file}"


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def pytest_sessionfinish(exitstatus: int) -> None:
    tell("finish", status=int(exitstatus), detail="; ".join(_strays()))
