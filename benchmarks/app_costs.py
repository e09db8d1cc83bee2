"""Counts what each kind of event costs: calls against GitHub's hourly limits, and checks that are run afresh.

python -m benchmarks.app_costs
"""

import contextlib
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pytest

from prgate.app.store.database import Database
from prgate.app.store.tables import Store
from prgate.checks import all_checks
from prgate.engine import result_cache
from tests.support.app_in_process import InProcess, agents_pull
from tests.support.fake_github.app import FakeApp
from tests.support.fake_github.hub import FakeGitHub
from tests.support.life_cycle import FIXED, FLAWED, SHOP, WRITERS

# An installation's smallest hourly allowances. REST and GraphQL are counted apart.
CALLS_AN_HOUR = 5000
WRITES_AN_HOUR = 500


class Meter:
    def __init__(self, gate: InProcess, patch: pytest.MonkeyPatch) -> None:
        self._gate, self._hub = gate, gate.app.hub
        self._checks_run: list[str] = []
        remember = result_cache.remember
        patch.setattr(result_cache, "remember", lambda *given: (self._checks_run.append(given[0]), remember(*given)))

    def report(self, label: str, happen: Callable[[], object], respond: Callable[[], None] | None = None) -> None:
        happen()
        for counted in (self._hub.requests, self._checks_run):
            counted.clear()
        started = time.perf_counter()
        (respond or self._gate.settle)()
        seconds = time.perf_counter() - started
        calls = [request for request in self._hub.requests if ".git/" not in request.path]
        queries = sum(request.path.endswith("/graphql") for request in calls)
        writes = sum(request.method != "GET" for request in calls) - queries
        rest = len(calls) - queries
        allowed = f"{CALLS_AN_HOUR // max(rest, queries):,}" if calls else "any"
        if_writes_count = f"{WRITES_AN_HOUR // writes:,}" if writes else "any"
        cells = (
            label,
            rest,
            writes,
            queries,
            allowed,
            if_writes_count,
            len(self._checks_run),
            f"{seconds:.2f}",
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    all_checks()
    with contextlib.ExitStack() as stack:
        folder, patch = Path(stack.enter_context(tempfile.TemporaryDirectory())), pytest.MonkeyPatch()
        patch.setenv("PRGATE_CACHE_DIR", str(folder / "cache"))
        app = FakeApp(stack.enter_context(FakeGitHub(folder / "github", validate=False)))
        database = stack.enter_context(contextlib.closing(Database(f"sqlite:///{folder}/app.sqlite")))
        database.migrate()
        gate = stack.enter_context(InProcess(app, Store(database), folder / "clones", patch))
        shop = app.install(app.hub.repository("acme/shop", SHOP | {".prgate/policy.yml": "version: 1\n"}, WRITERS))
        gate.settle()
        meter = Meter(gate, patch)
        print("| Event | REST | of them writes | GraphQL | An hour | If writes count | Checks run | s |")
        meter.report("Opened", lambda: agents_pull(shop, {"export.py": FLAWED}))
        pull = shop.pulls[1]
        meter.report("Push", lambda: pull.push({"export.py": FIXED}))
        meter.report("`/prgate own`", lambda: pull.comment("owner", "/prgate own"))
        meter.report("Review", lambda: pull.review("reviewer"))
        shop.push({"NOTES.md": "Notes\n"})
        meter.report("Review, after the base moved", lambda: pull.review("third"))
        meter.report(
            "Other comment, or unread CI",
            lambda: (pull.comment("third", "Nice."), shop.run_ci(pull.head, "unit", "success")),
        )
        meter.report("Sweep, with nothing new", gate.sweep, gate.sweep)
        meter.report("Merged", lambda: pull.merge("third"))


if __name__ == "__main__":
    main()
