"""The jobs, on DBOS. Only ids are stored with a job: never a token."""

import contextvars
import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer, Debouncer, SetEnqueueOptions

from prgate.app import metrics
from prgate.app.logs import log
from prgate.app.store.checks import CheckKey
from prgate.app.store.database import Database
from prgate.github.client import UnavailableError
from prgate.model.errors import PrgateError

Run = Callable[[str, list[Any]], None]
"""Does a job, given its kind and its arguments."""

# DBOS strands the jobs of any other version. Change it only if the workflow's steps change.
_VERSION = "1"
# A repository's pull requests share this many lanes. A lane runs one job at a time, and free lanes are drawn by lot.
_LANES = 4
_QUIET_SECONDS = 1.0
_LONGEST_DEBOUNCE_SECONDS = 10.0
_POLL_SECONDS = 0.2
_RETRY_SECONDS = (2, 10, 30, 120)
_KEPT = timedelta(hours=1)
_FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]


class Queue:
    """One per process."""

    def __init__(self, database: Database, worker_id: str, run: Run) -> None:
        self._run = run
        config: DBOSConfig = {
            "name": "prgate",
            "system_database_url": _queue_url(database),
            "application_version": _VERSION,
            "executor_id": worker_id,
            "enable_otlp": False,
            "log_level": "WARNING",
            "serializer": DBOSPortableJSONSerializer(),
            "sys_db_pool_size": 8,
        }
        DBOS(config=config)

        @DBOS.step(name="attempt")
        def attempt(kind: str, arguments: list[Any], tried: int) -> float | None:
            # Out of DBOS's sight, since it lets no step ask for a job. Asking again after a crash is harmless.
            return contextvars.Context().run(self._attempt, kind, arguments, tried)

        # The sweep asks again for a job that is dropped here, and the job itself knows when to give up.
        @DBOS.workflow(name="job", max_recovery_attempts=3)
        def job(kind: str, lane: str, arguments: list[Any], tried: int) -> None:
            if (delay := attempt(kind, arguments, tried)) is not None:
                with SetEnqueueOptions(queue_partition_key=lane, delay_seconds=delay):
                    DBOS.enqueue_workflow(_queue_of(kind), job, kind, lane, arguments, tried + 1)

        self._job = job

    def start(self, jobs_at_once: int) -> None:
        DBOS.launch()
        for name, at_once in (("judge", jobs_at_once), ("upkeep", 1)):
            DBOS.register_queue(
                name,
                worker_concurrency=at_once,
                partition_concurrency=1,
                polling_interval_sec=_POLL_SECONDS,
                on_conflict="always_update",
            )

    def stop(self, patience_seconds: int) -> None:
        DBOS.destroy(workflow_completion_timeout_sec=patience_seconds)

    def judge(self, key: CheckKey) -> None:
        self._debounce("judge", f"{key.repository_id}/{key.number % _LANES}", list(vars(key).values()))

    def sweep(self, repository_id: int) -> None:
        self._debounce("sweep", str(repository_id), [repository_id])

    def survey(self) -> None:
        self._debounce("survey", "all", [])

    def take_over(self, alive: Callable[[], set[str]]) -> None:
        """Requeues the running jobs of dead workers, which would otherwise block their lanes for ever."""
        running = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        # Asked second, since a worker has a heartbeat before it has a job.
        if dead := {job.executor_id for job in running if job.executor_id} - alive():
            taken = len(DBOS.recover_workflows(sorted(dead)))
            metrics.TAKEOVERS.inc(taken)
            log("took over from dead workers", level=logging.WARNING, workers=", ".join(sorted(dead)), jobs=taken)

    def forget_finished(self) -> None:
        options: dict[str, Any] = {"status": _FINISHED, "end_time": (datetime.now(UTC) - _KEPT).isoformat()}
        while old := DBOS.list_workflows(**options, limit=500, load_input=False, load_output=False):
            DBOS.delete_workflows([job.workflow_id for job in old])

    def _debounce(self, kind: str, lane: str, arguments: list[Any]) -> None:
        debouncer = Debouncer.create(self._job, queue=_queue_of(kind), debounce_timeout_sec=_LONGEST_DEBOUNCE_SECONDS)
        with SetEnqueueOptions(queue_partition_key=lane):
            debouncer.debounce(f"{kind} {arguments}", _QUIET_SECONDS, kind, lane, arguments, 0)

    def _attempt(self, kind: str, arguments: list[Any], tried: int) -> float | None:
        """The seconds after which to try again, if it failed. After the last try, the sweep takes over."""
        started = time.monotonic()
        try:
            self._run(kind, arguments)
        except Exception as error:
            metrics.JOB_FAILURES.labels(kind).inc()
            is_expected = isinstance(error, PrgateError)
            log("a job failed", level=logging.WARNING, crash=not is_expected, job=kind, on=arguments, problem=error)
            return retry_delay(error, tried)
        finally:
            metrics.JOB_SECONDS.labels(kind).observe(time.monotonic() - started)
        return None


def retry_delay(error: Exception, tried: int) -> float | None:
    """Other trouble than an outage gets one more try, which has a fresh token."""
    if not isinstance(error, UnavailableError):
        return None if tried else _RETRY_SECONDS[0]
    return max(_RETRY_SECONDS[tried], error.wait or 0) if tried < len(_RETRY_SECONDS) else None


def _queue_of(kind: str) -> str:
    """Sweeps have their own queue, so that a backlog cannot hide itself from them."""
    return "judge" if kind == "judge" else "upkeep"


def _queue_url(database: Database) -> str:
    """On SQLite a file of its own, so that the webhook never waits for the queue's writes."""
    url = database.url if database.is_shared else database.url.set(database=f"{database.url.database}.queue")
    return url.render_as_string(hide_password=False)
