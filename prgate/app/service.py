"""A process's life: settings, database, worker, HTTP, and a clean end."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from prgate.app.logs import log, start_logging
from prgate.app.settings import SECRET_VARIABLES, database_url, read_settings
from prgate.app.store.database import Database
from prgate.app.store.record import Record
from prgate.app.store.tables import Store
from prgate.app.web.health import health_routes
from prgate.app.web.server import address_of, listen, server_for
from prgate.app.web.site import empty_site, whole_site
from prgate.engine.session import current_session
from prgate.model.errors import PrgateError


def serve(host: str, port: int | None, *, only_work: bool = False) -> None:
    """With `only_work` there is no webhook and there are no pages, and a port is optional."""
    settings = read_settings()
    with contextlib.ExitStack() as stack:
        database = stack.enter_context(contextlib.closing(Database(settings.database_url)))
        if only_work and not database.is_shared:
            raise PrgateError("a worker needs PRGATE_DATABASE_URL set to PostgreSQL; on SQLite, `prgate serve` is all")
        listener = None if port is None else stack.enter_context(listen(host, port))
        database.claim()
        database.migrate()
        start_logging((settings.webhook_secret, settings.client_secret, database.url.password))
        # Git and the scanners read what strangers wrote, so they must not inherit these.
        for name in SECRET_VARIABLES:
            os.environ.pop(name, None)
        # A bad limit is an error now, and not of every job.
        current_session()
        # DBOS is slow to load, and nothing above should wait for that to fail.
        from prgate.app.work.worker import Worker

        store, stopping = Store(database), stack.enter_context(_until_signalled())
        worker = Worker(settings, store)
        worker.start()
        try:
            if listener is None:
                stopping.wait()
            elif not stopping.is_set():
                site = empty_site() if only_work else whole_site(settings, store, lambda: worker.is_running)
                if only_work:
                    site.include_router(health_routes(store, lambda: worker.is_running))
                log("listening", address=address_of(listener))
                server_for(site).run([listener])
        finally:
            if not worker.stop():
                # Python would wait for the abandoned jobs' threads.
                os._exit(0)


def export() -> None:
    """Needs the database alone, and can run beside a server."""
    with contextlib.closing(Database(database_url())) as database, database.explained():
        if not database.is_shared and not Path(database.url.database or "").is_file():
            raise PrgateError(f"there is no database at {database.url.database}: set PRGATE_DATABASE_URL")
        sys.stdout.writelines(entry.line() for entry in Record(database).everything())


@contextlib.contextmanager
def _until_signalled() -> Iterator[threading.Event]:
    """uvicorn handles a signal itself and then raises it again, which must not cut the worker's end short."""
    signalled = threading.Event()
    before = {number: signal.signal(number, lambda *_: signalled.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield signalled
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
