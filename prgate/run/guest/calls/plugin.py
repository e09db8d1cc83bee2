"""A pytest plugin that surveys the tests' calls of the changed functions, or makes the calls in a plan.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import pytest

from .. import reporting
from ..forks import Forks
from ..reporting import COPY, PLAN, id_of, relative, tell
from . import watching
from .arguments import Arguments
from .recorders import Replayer, Surveyor, make_calls

_MOST_CASES_A_TEST = 40
# The rest of the time is for what follows the tests.
_SHARE_FOR_TESTS = 0.7

_started = time.monotonic()
_deadline = _started + PLAN["seconds"]
_recorder = Surveyor(_deadline) if PLAN["is_survey"] else Replayer(_deadline)
watching.install({str(COPY / path): names for path, names in PLAN["watched"].items()}, _recorder.begin)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    forks = Forks()
    session.config.pluginmanager.unregister(reporting)
    session.config.pluginmanager.register(forks)
    gc.freeze()
    if isinstance(_recorder, Surveyor):
        _survey(forks, _spread(session.items))
    else:
        _replay(forks, session.items)
    reporting.pytest_sessionfinish(0)
    return True


def _run(forks: Forks, items: list[Any], seed: int) -> dict[int, float | None]:
    def before(item: Any) -> None:
        _recorder.enter_test(id_of(item), seed)
        if isinstance(_recorder, Surveyor) and _recorder.has_enough:
            tell("enough")
            os._exit(0)

    return forks.timed(items, _started + _SHARE_FOR_TESTS * PLAN["seconds"], before) if items else {}


def _spread(items: list[Any]) -> list[Any]:
    """The likeliest tests first, and only a sample of a test with very many parameters."""
    cases = defaultdict(list)
    for item in items:
        cases[item.nodeid.partition("[")[0]].append(item)
    sample = [item for group in cases.values() for item in group[:: 1 + len(group) // _MOST_CASES_A_TEST]]
    ranks = {place: rank for rank, place in enumerate([*PLAN["first"], *PLAN["files"]])}

    def rank(item: Any) -> int:
        return ranks.get(id_of(item).partition("[")[0], ranks.get(relative(item.path), len(ranks)))

    return sorted(sample, key=rank)


def _survey(forks: Forks, items: list[Any]) -> None:
    times = _run(forks, items, 0)
    tell("tests", passed=sum(seconds is not None for seconds in times.values()), left_out=len(items) - len(times))
    modules = _import_watched()
    for path, module in modules.items():
        tell("module", id=path, detail=module)
    if not PLAN["may_call"]:
        return
    # A call that answers the same away from its test can be made without collecting any.
    calls: dict[int, dict[str, Any]] = defaultdict(dict)
    for line in Path(PLAN["report"]).read_text().splitlines():
        with contextlib.suppress(ValueError):
            event = json.loads(line)
            if event["event"] == "site" and not event["is_live"]:
                calls[event["function"]][event["id"]] = event["call"]
    for seed in (1, 2):
        _call_alone(calls, seed)


def _replay(forks: Forks, items: list[Any]) -> None:
    # If time runs out, it is better to lose the tests' own calls: the variations show most of the differences.
    varied = {site["test"] for site in PLAN["sites"].values() if site["calls"]}
    items = sorted(items, key=lambda item: id_of(item) not in varied)
    seeds_for_tests = PLAN["seeds"] if PLAN["one_by_one"] else PLAN["seeds"][:1]
    for seed in seeds_for_tests:
        _run(forks, items, seed)
    if PLAN["alone"]:
        _import_watched()
    for seed in PLAN["seeds"]:
        _call_alone({int(number): calls for number, calls in PLAN["alone"].items()}, seed)


def _call_alone(calls: dict[int, dict[str, Any]], seed: int) -> None:
    for number in sorted(calls.keys() & watching.functions.keys()):
        for id, answer in make_calls(number, calls[number], Arguments(), seed, _deadline):
            tell("answer", id=id, answer=answer)


def _import_watched() -> dict[str, str]:
    """The name of each module that can be imported."""
    names = {path: _module_name(COPY / path) for path in PLAN["watched"]} if PLAN["may_call"] else {}
    for path, name in list(names.items()):
        try:
            importlib.import_module(name)
        except BaseException as error:
            tell("unimportable", id=path, detail=f"{type(error).__name__}: {error}"[:200])
            del names[path]
    return names


def _module_name(file: Path) -> str:
    for name, module in list(sys.modules.items()):
        if getattr(module, "__dict__", {}).get("__file__") == str(file):
            return name
    roots = [folder for folder in file.parents if not (folder / "__init__.py").exists()]
    root = next((folder for folder in roots if str(folder) in sys.path), roots[0])
    sys.path.append(str(root))
    return ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
