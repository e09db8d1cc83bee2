"""A pytest plugin that collects once, learns which tests run which changed lines, and tries each mutant on those.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import contextlib
import gc
import json
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pytest

from . import reporting, tracing
from .forks import Forks, OutOfTimeError
from .reporting import COPY, PLAN, Hook, id_of, relative, tell
from .sources import Source, find_loaded

_OUT = Path(PLAN["report"]).parent
_START = Path.cwd()

Mutant = dict[str, Any]


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef: Any) -> Hook:
    """A fixture that is made once runs its lines for every test that uses it."""
    is_shared = fixturedef.scope != "function" and "PRGATE_TRACE" in os.environ
    previous = tracing.label(f"fixture {fixturedef.argname}") if is_shared else None
    yield
    if previous:
        tracing.label(previous)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    tracing.stop()
    del os.environ["PRGATE_TRACE"]
    forks = Forks()
    session.config.pluginmanager.unregister(reporting)
    session.config.pluginmanager.register(forks)
    Campaign(session.items, forks).run()
    reporting.pytest_sessionfinish(0)
    return True


class Campaign:
    def __init__(self, items: list[Any], forks: Forks) -> None:
        self._items, self._forks = items, forks
        self._sources = {str(COPY / path): Source(COPY / path, text) for path, text in PLAN["sources"].items()}
        self._end = time.monotonic() + PLAN["seconds"]
        self._seconds: dict[Any, float] = {}
        """Of the tests that pass, which alone can tell on a mutant."""
        self._labels: dict[tuple[str, int], set[str]] = defaultdict(set)
        self._tried: dict[int, set[Any]] = defaultdict(set)
        self._kills: Counter[Any] = Counter()
        self._catchers: list[list[Any]] = []
        """The tests that ran for each catch, all known to pass together on the unbroken code."""
        self._sound_cold: dict[tuple[str, ...], bool] = {}
        find_loaded(self._sources)
        gc.freeze()

    def run(self) -> None:
        """The change's own test files first. Only what they miss is worth the rest of the suite."""
        own = [item for item in self._items if relative(item.path) in PLAN["first"]]
        rest = [item for item in self._items if relative(item.path) not in PLAN["first"]]
        alive, is_whole = dict(enumerate(PLAN["mutants"])), True
        for items, is_last in ((own, not rest), (rest, True)):
            if items and (alive or self._has_unreached()):
                is_whole &= self._trace(items, self._after(0.5))
                self._try_all(alive, self._end if is_last else self._after(0.5), is_final=is_last and is_whole)
        reached = [[relative(file), line] for (file, line), labels in self._labels.items() if labels]
        tell("coverage", reached=reached, is_whole=is_whole, passed=len(self._seconds))
        # What a mutant leaves on disk can fail a test for good, and then every later catch is false.
        if self._catchers and self._warm(self._catchers[-1], time.monotonic() + PLAN["seconds"] + 60):
            tell("corrupted")

    def _after(self, share: float) -> float:
        return float(self._end - (1 - share) * (self._end - time.monotonic()))

    def _has_unreached(self) -> bool:
        return not all(self._reaching(statement) for statement in PLAN["statements"])

    def _trace(self, items: list[Any], deadline: float) -> bool:
        def before(item: Any) -> None:
            if item is items[0]:
                os.environ["PRGATE_TRACE"] = str(_OUT)
                tracing.start()
            tracing.label(item.nodeid)

        times = self._forks.timed(items, deadline, before)
        self._seconds.update({items[index]: seconds for index, seconds in times.items() if seconds is not None})
        for hit in (_OUT / "hits").read_text().splitlines():
            with contextlib.suppress(ValueError):
                label, file, line = json.loads(hit)
                self._labels[file, line].add(label)
        return len(times) == len(items)

    def _reaching(self, place: dict[str, Any]) -> set[str]:
        lines = range(place["lines"][0], place["lines"][1] + 1)
        return {label for line in lines for label in self._labels[str(COPY / place["path"]), line]}

    def _try_all(self, alive: dict[int, Mutant], deadline: float, is_final: bool) -> None:
        with contextlib.suppress(OutOfTimeError):
            for index, mutant in list(alive.items()):
                state = self._try(index, mutant, deadline)
                if state:
                    tell("mutant", index=index, state=state, is_final=is_final)
                if state in ("caught", "invalid"):
                    del alive[index]

    def _try(self, index: int, mutant: Mutant, deadline: float) -> str | None:
        labels, source = self._reaching(mutant), self._sources[str(COPY / mutant["path"])]
        if not labels or not self._seconds:
            return None
        try:
            swaps = source.swaps(mutant)
        except SyntaxError:
            return "invalid"
        witnesses = (item for item in self._seconds if id_of(item).partition("[")[0] not in PLAN["excused"])
        untried = [item for item in witnesses if item not in self._tried[index]]
        covering = [item for item in untried if mutant["is_cached"] or self._covers(item, labels)]
        is_at_import = tracing.AT_IMPORT in labels
        if swaps is not None and self._is_caught_warm(mutant, swaps, covering, deadline):
            return "caught"
        if is_at_import or swaps is None:
            covering = untried if is_at_import else covering
            is_caught = self._is_caught_cold(mutant, covering, deadline)
            if is_caught is not False:
                return "caught" if is_caught else None
        self._tried[index].update(covering)
        return "survived"

    @staticmethod
    def _covers(item: Any, labels: set[str]) -> bool:
        return item.nodeid in labels or any(f"fixture {name}" in labels for name in getattr(item, "fixturenames", ()))

    def _is_caught_warm(self, mutant: Mutant, swaps: list[Any], items: list[Any], deadline: float) -> bool:
        items = sorted(items, key=lambda item: (-self._kills[item], self._seconds[item]))
        while items:
            with self._sources[str(COPY / mutant["path"])].written(mutant):
                culprit = self._warm(items, deadline, swaps)
            if not culprit:
                return False
            # Its failure counts only if it passes, in the same company, without the mutant.
            company = items[: items.index(culprit) + 1]
            unsound = None if company in self._catchers else self._warm(company, deadline)
            if not unsound:
                self._kills[culprit] += 1
                self._catchers.append(company)
                return True
            items.remove(unsound)
        return False

    def _warm(self, items: list[Any], deadline: float, swaps: Any = ()) -> Any:
        def swap() -> None:
            for function, code in swaps:
                function.__code__ = code

        return self._forks.first_failure(items, deadline, max(self._seconds.values()), swap)

    def _is_caught_cold(self, mutant: Mutant, items: list[Any], deadline: float) -> bool | None:
        """In a new process, for code that runs as it is imported. None if these tests fail there by themselves."""
        ids = tuple(map(id_of, items))
        if not ids:
            return False
        with self._sources[str(COPY / mutant["path"])].written(mutant):
            if self._passes_cold(ids, deadline):
                return False
        if ids not in self._sound_cold:
            self._sound_cold[ids] = self._passes_cold(ids, deadline)
        return self._sound_cold[ids] or None

    def _passes_cold(self, ids: tuple[str, ...], deadline: float) -> bool:
        seconds = 10 * (1 + max(self._seconds.values()))
        files = sorted({id.partition("::")[0] for id in ids})
        plan = {**PLAN, "report": os.devnull, "files": files, "ids": ids, "test_seconds": seconds, "maxfail": 1}
        (_OUT / "cold").write_text(json.dumps(plan))
        command = [sys.executable, "-m", "pytest", *PLAN["arguments"]]
        env = {**os.environ, "PRGATE_PLAN": str(_OUT / "cold")}
        left, patience = max(deadline - time.monotonic(), 0), 3 * (seconds + sum(self._seconds.values()))
        try:
            done = subprocess.run(command, env=env, cwd=_START, stdout=subprocess.DEVNULL, timeout=min(left, patience))
        except subprocess.TimeoutExpired:
            if left < patience:
                raise OutOfTimeError from None
            return False
        return done.returncode == 0
