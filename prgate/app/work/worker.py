"""The background half of a process: the queue's jobs, and the chores that feed and repair the queue."""

import contextlib
import functools
import secrets
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from prgate.app.logs import log
from prgate.app.settings import AppSettings
from prgate.app.store.checks import CheckKey
from prgate.app.store.tables import Store
from prgate.app.work.clones import Clones
from prgate.app.work.context import Context
from prgate.app.work.dispatch import dispatch
from prgate.app.work.judging import judge
from prgate.app.work.queue import Queue
from prgate.app.work.sweep import survey, sweep
from prgate.github.installations import GitHubApp
from prgate.system.cache import cache_folder
from prgate.system.process import CancelScope

# Within the 30 seconds that container platforms usually allow.
SHUTDOWN_SECONDS = 20

_DISPATCH_SECONDS = 0.25
_TIDY_SECONDS = 60
_SECONDS_AFTER_FAILURE = 2


def run_job(context: Context, kind: str, arguments: list[Any]) -> None:
    if kind == "judge":
        judge(context, CheckKey(*arguments))
    elif kind == "sweep":
        sweep(context, *arguments)
    else:
        survey(context)


class Worker:
    def __init__(self, settings: AppSettings, store: Store) -> None:
        self._settings = settings
        self._store = store
        # On SQLite a restart has the same name, and so resumes its jobs at once.
        self._id = f"{socket.gethostname()}-{secrets.token_hex(4)}" if store.database.is_shared else "only"
        self._queue = Queue(store.database, self._id, self._run)
        github = GitHubApp(settings.server_url, settings.api_url, settings.app_id, settings.private_key)
        clones = Clones(cache_folder() / "clones", settings.clone_bytes)
        self._context = Context(store, github, clones, self._queue, settings.url if settings.client_id else None)
        self._cancel_scope = CancelScope()
        self._busy: set[int] = set()
        self._stopping, self._stopped = threading.Event(), threading.Event()
        self._chores: list[threading.Thread] = []

    @property
    def is_running(self) -> bool:
        return bool(self._chores) and all(chore.is_alive() for chore in self._chores)

    def start(self) -> None:
        takeover = self._settings.takeover_seconds
        beat = functools.partial(self._store.workers.beat, self._id)
        beat()
        self._repeat(beat, takeover / 6, self._stopped)
        self._queue.start(self._settings.jobs)
        self._queue.survey()
        self._chores = [
            self._repeat(self._dispatch, _DISPATCH_SECONDS, self._stopping),
            self._repeat(self._take_over, takeover / 6, self._stopping),
            self._repeat(self._tidy, _TIDY_SECONDS, self._stopping),
            self._repeat(self._queue.survey, self._settings.sweep_seconds, self._stopping),
        ]
        log("working", worker=self._id, database=self._store.database.dialect)

    def stop(self) -> bool:
        """Lets running jobs finish for a while. False if some were abandoned, for another worker or a restart."""
        self._stopping.set()
        for chore in self._chores:
            chore.join(2)
        self._queue.stop(SHUTDOWN_SECONDS)
        self._stopped.set()
        with contextlib.suppress(Exception):
            self._store.workers.leave(self._id)
        abandoned = len(self._busy)
        log("stopped", worker=self._id, abandoned_jobs=abandoned)
        self._cancel_scope.cancel()
        return not abandoned

    def _run(self, kind: str, arguments: list[Any]) -> None:
        self._busy.add(threading.get_ident())
        try:
            with self._cancel_scope.held():
                run_job(self._context, kind, arguments)
        finally:
            self._busy.discard(threading.get_ident())

    def _dispatch(self) -> None:
        dispatch(self._context)

    def _take_over(self) -> None:
        self._queue.take_over(lambda: {self._id, *self._store.workers.alive(self._settings.takeover_seconds)})

    def _tidy(self) -> None:
        self._context.clones.trim()
        self._store.deliveries.forget_old()
        self._store.workers.forget_dead(self._settings.takeover_seconds)
        self._queue.forget_finished()

    @staticmethod
    def _repeat(chore: Callable[[], object], seconds: float, until: threading.Event) -> threading.Thread:
        """At whole multiples of `seconds`, so that all workers ask for a sweep together and the asks become one."""

        def loop() -> None:
            while not until.wait(seconds - time.time() % seconds):
                try:
                    chore()
                except Exception:
                    log("a chore failed, and will be tried again", crash=True)
                    until.wait(_SECONDS_AFTER_FAILURE)

        thread = threading.Thread(target=loop, daemon=True)
        thread.start()
        return thread
