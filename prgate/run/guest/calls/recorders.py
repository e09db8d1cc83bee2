"""What happens when a test calls a watched function: the call is noted, or the plan's calls are made in its place."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import inspect
import json
import random
import re
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from ..reporting import PLAN, tell
from . import watching
from .answers import CallWatch, labelled_for
from .arguments import Arguments, Value, origin
from .isolation import Answer, isolated
from .rendering import awaited

End = Callable[..., None]

_MOST_SITES = 400
# Such a call can be repeated only by running its test again.
_WEIGHT_OF_A_LIVE_SITE = 4
_MOST_SITES_A_TEST = 12
_MOST_LOOK_ALIKES = 2
_MOST_LOOKS_A_TEST = 100
_MOST_TESTS_WITHOUT_NEWS = 120
_MOST_SLOW_TESTS_WITHOUT_NEWS = 20
_MOST_CPU_SECONDS_WITHOUT_NEWS = 0.5
_LAZY_CPU_SECONDS = 2
# Ids and times, by which the same call could not be recognised in another run.
_VOLATILE = re.compile(r"[0-9a-f-]{16,}|\d{4}-\d\d-\d\d[T ][\d:.]+|\d{9,}(?:\.\d+)?|/tmp/[\w/.-]+")


def ignore(*outcome: Any) -> None:
    pass


class Recorder:
    """A site is one call in one test. It is known by its arguments, and by how many calls like it came before."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._test, self._seed = "", 0
        self._looks: Counter[int] = Counter()
        self._occurrences: Counter[str] = Counter()
        self._thread = threading.local()

    def enter_test(self, test: str, seed: int) -> None:
        # Both sides draw the same numbers, and each round other ones.
        random.seed(seed)
        self._test, self._seed = test, seed
        self._looks.clear()
        self._occurrences.clear()

    @contextlib.contextmanager
    def _unwatched(self) -> Iterator[None]:
        """Rendering an object can call a watched function too. Nothing that goes wrong here may reach the test."""
        self._thread.is_busy = True
        with contextlib.suppress(Exception):
            yield
        self._thread.is_busy = False

    def begin(self, number: int, positional: tuple[Any, ...], keywords: dict[str, Any]) -> End:
        if not self._test or getattr(self._thread, "is_busy", False):
            return ignore
        self._looks[number] += 1
        if self._looks[number] > _MOST_LOOKS_A_TEST or not self._is_wanted(number):
            return ignore
        with self._unwatched():
            function, arguments = watching.functions[number], Arguments()
            call = _described(function, arguments, positional, keywords)
            likeness = _digest(number, self._test, _VOLATILE.sub("", json.dumps(_outline(call))))
            self._occurrences[likeness] += 1
            if answered := self._meet(_digest(likeness, self._occurrences[likeness]), number, call, arguments):
                return functools.partial(self._end, CallWatch(function, positional, keywords), answered)
        return ignore

    def _end(self, observation: CallWatch, answered: End, result: Any, error: BaseException | None = None) -> None:
        def drain() -> tuple[Answer | None, bool]:
            return observation.answer(result, error, drains=True), False

        with self._unwatched():
            answer = observation.answer(result, error, drains=False)
            answered(answer or dict(isolated([drain], _LAZY_CPU_SECONDS, self._deadline)).get(0))

    def _is_wanted(self, number: int) -> bool:
        raise NotImplementedError

    def _meet(self, site: str, number: int, call: Value, arguments: Arguments) -> End | None:
        """Returns what to tell of the test's own answer, if that is wanted."""
        raise NotImplementedError


class Surveyor(Recorder):
    """Notes the calls that the tests make, and the lines that each runs."""

    def __init__(self, deadline: float) -> None:
        super().__init__(deadline)
        self._counts: Counter[int] = Counter()
        self._in_test: Counter[tuple[str, int]] = Counter()
        self._seen: Counter[str] = Counter()
        self._paths: set[tuple[int, frozenset[int]]] = set()
        self._tests = self._last_novel_test = 0
        self._last_novel_time = 0.0

    def enter_test(self, test: str, seed: int) -> None:
        super().enter_test(test, seed)
        self._tests += 1

    @property
    def has_enough(self) -> bool:
        """Every edited symbol has been reached, and for a while no test has run it in a new way."""
        are_all_reached = all(any(self._counts[number] for number in group) for group in PLAN["groups"])
        tests, seconds = self._tests - self._last_novel_test, time.process_time() - self._last_novel_time
        are_slow = tests > _MOST_SLOW_TESTS_WITHOUT_NEWS and seconds > _MOST_CPU_SECONDS_WITHOUT_NEWS
        return are_all_reached and (are_slow or tests > _MOST_TESTS_WITHOUT_NEWS)

    def _is_wanted(self, number: int) -> bool:
        return self._counts[number] < _MOST_SITES and self._in_test[self._test, number] < _MOST_SITES_A_TEST

    def _meet(self, site: str, number: int, call: Value, arguments: Arguments) -> End | None:
        # With a live object among its arguments, a call that looks the same may not be.
        content = _digest(number, json.dumps(call), site if arguments.live and len(call["parts"]) == 1 else "")
        self._seen[content] += 1
        if self._seen[content] > (_MOST_LOOK_ALIKES if arguments.live else 1):
            return None
        self._counts[number] += _WEIGHT_OF_A_LIVE_SITE if arguments.live else 1
        self._in_test[self._test, number] += 1
        test, lines, started = self._test, set(), time.process_time()
        code, outer = watching.functions[number].__code__, sys.gettrace()

        def trace(frame: Any, event: str, argument: Any) -> Any:
            lines.add(frame.f_lineno)
            return trace

        def answered(answer: Answer | None) -> None:
            sys.settrace(outer)
            if (number, frozenset(lines)) not in self._paths:
                self._paths.add((number, frozenset(lines)))
                self._last_novel_test, self._last_novel_time = self._tests, time.process_time()
            details = {"test": test, "lines": sorted(lines), "seconds": time.process_time() - started}
            tell("site", id=site, function=number, call=call, answer=answer, is_live=bool(arguments.live), **details)

        sys.settrace(lambda frame, event, argument: trace if frame.f_code is code else None)
        return answered


class Replayer(Recorder):
    """Makes the plan's calls, each at its site."""

    def __init__(self, deadline: float) -> None:
        super().__init__(deadline)
        self._wanted = {(site["test"], site["function"]) for site in PLAN["sites"].values()}

    def _is_wanted(self, number: int) -> bool:
        return (self._test, number) in self._wanted

    def _meet(self, site: str, number: int, call: Value, arguments: Arguments) -> End | None:
        planned = PLAN["sites"].get(site)
        if not planned:
            return None
        for id, answer in make_calls(number, planned["calls"], arguments, self._seed, self._deadline):
            tell("answer", id=id, answer=answer)
        return (lambda answer: tell("answer", id=site, answer=answer)) if planned.get("with_own") else None


def make_calls(
    number: int, calls: dict[str, Value], arguments: Arguments, seed: int, deadline: float
) -> Iterator[tuple[str, Answer]]:
    function, ids = watching.functions[number], list(calls)

    def make(call: Value) -> tuple[Answer | None, bool]:
        random.seed(seed)
        positional, keywords = arguments.build_all(call)
        observation = CallWatch(function, positional, keywords)
        result = error = None
        try:
            result = function(*positional, **keywords)
            if inspect.iscoroutinefunction(function):
                result = awaited(result)
        except (Exception, SystemExit) as raised:
            error = raised
        answer = observation.answer(result, error, drains=True)
        is_corrupted = bool(arguments.live) and observation.has_altered_arguments
        return answer, not is_corrupted and not PLAN["one_by_one"]

    jobs = [functools.partial(make, call) for call in calls.values()]
    return ((ids[position], answer) for position, answer in isolated(jobs, PLAN["cpu_seconds"], deadline))


def _described(function: Any, arguments: Arguments, positional: tuple[Any, ...], keywords: dict[str, Any]) -> Value:
    given, parts = labelled_for(function, positional, keywords), []
    if function.__name__ == "__init__":
        cls = type(given.pop(0)[1])
        parts.append({"kind": "blank", "text": cls.__name__, "origin": origin(cls)})
    parts += [arguments.describe(value, label) for label, value in given]
    return {"kind": "call", "parts": parts, "names": list(keywords)}


def _outline(value: Value) -> Any:
    """Of the project's objects only the texts that they were made from, since each side may build them its own way."""
    parts = value.get("parts", ())
    if value["kind"] == "live":
        return list(map(_outline, parts))
    if value["kind"] == "new":
        return [part["text"] for part in parts if part["kind"] == "str"]
    return [value.get("text"), value.get("names"), list(map(_outline, parts))]


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
