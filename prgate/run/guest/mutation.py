"""A pytest plugin that collects once, learns which tests run which changed lines, and tries each mutant on those.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import contextlib
import gc
import json
import math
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
from .labelling import lines_of
from .reporting import COPY, PLAN, id_of, relative, tell
from .sources import Source, find_loaded

pytest_plugins = ["prgate_guest.labelling"]

_OUT = Path(PLAN["report"]).parent
_START = Path.cwd()

Mutant = dict[str, Any]


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    tracing.stop()
    os.environ.pop("PRGATE_TRACE", None)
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
        self._covering: dict[tuple[str, int], set[Any]] = defaultdict(set)
        """The tests that run each line, with AT_IMPORT among them if it runs before any."""
        for path, line in PLAN["at_import"]:
            self._covering[path, line].add(tracing.AT_IMPORT)
        self._tried: dict[int, set[Any]] = defaultdict(set)
        self._sampled: set[int] = set()
        """The mutants that met only some of the tests that could notice them."""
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
                is_whole &= self._trace(self._without_known(items), self._after(0.5))
                self._try_all(alive, self._end if is_last else self._after(0.5), is_final=is_last and is_whole)
        reached = [place for place, tests in self._covering.items() if tests]
        tell("coverage", reached=reached, is_whole=is_whole, passed=len(self._seconds))
        # What a mutant leaves on disk can fail a test for good, and then every later catch is false.
        if self._catchers and self._warm(self._catchers[-1], time.monotonic() + PLAN["seconds"] + 60):
            tell("corrupted")

    def _after(self, share: float) -> float:
        return float(self._end - (1 - share) * (self._end - time.monotonic()))

    def _has_unreached(self) -> bool:
        return not all(self._reaching(statement) for statement in PLAN["statements"])

    def _without_known(self, items: list[Any]) -> list[Any]:
        """Takes in what earlier runs showed of these tests, and returns the others."""
        for item in items:
            if visit := PLAN["visits"].get(id_of(item)):
                for path, line in visit["lines"]:
                    self._covering[path, line].add(item)
                if visit["has_passed"]:
                    self._seconds[item] = visit["seconds"]
        return [item for item in items if id_of(item) not in PLAN["visits"]]

    def _trace(self, items: list[Any], deadline: float) -> bool:
        def before(item: Any) -> None:
            if item is items[0]:
                os.environ["PRGATE_TRACE"] = str(_OUT)
                tracing.start()

        if not items:
            return True
        times = self._forks.timed(items, deadline, before)
        self._seconds.update({items[index]: seconds for index, seconds in times.items() if seconds is not None})
        log = tracing.read_log(_OUT)
        for file, line in log[tracing.AT_IMPORT]:
            self._covering[relative(file), line].add(tracing.AT_IMPORT)
        for item in items:
            for file, line in lines_of(item, log):
                self._covering[relative(file), line].add(item)
        return len(times) == len(items)

    def _reaching(self, place: dict[str, Any]) -> set[Any]:
        lines = range(place["lines"][0], place["lines"][1] + 1)
        return {test for line in lines for test in self._covering[place["path"], line]}

    def _try_all(self, alive: dict[int, Mutant], deadline: float, is_final: bool) -> None:
        with contextlib.suppress(OutOfTimeError):
            for index, mutant in list(alive.items()):
                state = self._try(index, mutant, deadline)
                if state:
                    tell("mutant", index=index, state=state, is_final=is_final and index not in self._sampled)
                if state in ("caught", "invalid"):
                    del alive[index]

    def _try(self, index: int, mutant: Mutant, deadline: float) -> str | None:
        reaching, source = self._reaching(mutant), self._sources[str(COPY / mutant["path"])]
        if not reaching or not self._seconds:
            return None
        try:
            swaps = source.swaps(mutant)
        except SyntaxError:
            return "invalid"
        witnesses = (item for item in self._seconds if id_of(item).partition("[")[0] not in PLAN["excused"])
        untried = [item for item in witnesses if item not in self._tried[index]]
        covering = [item for item in untried if mutant["is_cached"] or item in reaching]
        is_at_import = tracing.AT_IMPORT in reaching
        covering = self._affordable(index, covering)
        if swaps is not None and self._is_caught_warm(mutant, swaps, covering, deadline):
            return "caught"
        if is_at_import or swaps is None:
            covering = self._affordable(index, untried) if is_at_import else covering
            is_caught = self._is_caught_cold(mutant, covering, deadline)
            if is_caught is not False:
                return "caught" if is_caught else None
        self._tried[index].update(covering)
        return "survived"

    def _affordable(self, index: int, items: list[Any]) -> list[Any]:
        """All of the change's own files. Of the others, the quickest, with the files taking turns."""
        left = PLAN["seconds_a_mutant"] or math.inf
        turns: Counter[Path] = Counter()
        turn_of = {}
        for item in sorted(items, key=lambda item: self._seconds[item]):
            turns[item.path] += 1
            turn_of[item] = turns[item.path]
        left_out = set()
        for item in sorted(turn_of, key=lambda item: turn_of[item]):
            if relative(item.path) in PLAN["first"]:
                continue
            if self._seconds[item] > left:
                left_out.add(item)
                self._sampled.add(index)
            else:
                left -= self._seconds[item]
        return [item for item in items if item not in left_out]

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
