"""Times the webhook's answer beside a bare FastAPI route that commits one row to the same kind of database.

python -m benchmarks.app_webhook [--requests N] [--database postgresql|sqlite]

The two are sent the same deliveries in turn. `prgate serve` is judging them meanwhile, in the process that answers.
"""

import argparse
import contextlib
import http.client
import itertools
import multiprocessing
import socket
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI

from prgate.app.web.server import address_of, listen
from tests.support.app_in_process import agents_pull
from tests.support.app_process import Deployment
from tests.support.fake_github.app import Delivery, FakeApp
from tests.support.fake_github.hub import FakeGitHub
from tests.support.fake_github.published import graphql_schema
from tests.support.life_cycle import FIXED, SHOP, WRITERS
from tests.support.postgres import running_postgres

PULLS = 10
WARM_UP = 50
PAUSE_SECONDS = 0.02


def serve_bare(listener: socket.socket, url: str) -> None:
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        if url.startswith("sqlite"):
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("CREATE TABLE rows (at DOUBLE PRECISION)")
    site, insert = FastAPI(), sa.text("INSERT INTO rows VALUES (:at)")

    @site.post("/webhook", status_code=202)
    def receive() -> None:
        with engine.begin() as connection:
            connection.execute(insert, {"at": time.time()})

    uvicorn.Server(uvicorn.Config(site, log_level="error", timeout_keep_alive=600)).run([listener])


def milliseconds(connection: http.client.HTTPConnection, delivery: Delivery) -> float:
    time.sleep(PAUSE_SECONDS)
    started = time.perf_counter()
    connection.request("POST", "/webhook", delivery.body, delivery.headers)
    answer = connection.getresponse()
    answer.read()
    assert answer.status == 202, answer.status
    return (time.perf_counter() - started) * 1000


def compare(folder: Path, ours_url: str | None, bare_url: str, requests: int) -> str:
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        bare = multiprocessing.get_context("spawn").Process(target=serve_bare, args=(listener, bare_url))
        bare.start()
        stack.callback(bare.kill)
        app = FakeApp(stack.enter_context(FakeGitHub(folder / "github", validate=False)))
        server = stack.enter_context(Deployment(app, folder / "app", ours_url)).start("serve").wait_until_ready()
        shop = app.install(app.hub.repository("acme/shop", SHOP, WRITERS))
        for number in range(PULLS):
            agents_pull(shop, {"export.py": f"{FIXED}\nNUMBER = {number}\n"})
        # The fake loads GitHub's schema at its first query, which would stall this process's stopwatch.
        graphql_schema()
        events = itertools.islice(itertools.cycle(app.hub.take_events()[1:]), WARM_UP + requests)
        peers = [http.client.HTTPConnection(urlsplit(url).netloc) for url in (server.url, address_of(listener))]
        times = [[milliseconds(peer, delivery) for peer in peers] for delivery in map(app.delivery, events)]
        judged = len(server.logged("judged"))
    ours, theirs = (statistics.quantiles(column, n=100) for column in zip(*times[WARM_UP:], strict=True))
    figures = (
        f"{name} {ours[index]:.1f} ms against {theirs[index]:.1f} ms ({ours[index] / theirs[index]:.1f} times)"
        for name, index in (("median", 49), ("99th percentile", 98))
    )
    return f"{'; '.join(figures)}; {judged} verdicts meanwhile"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=1500)
    parser.add_argument("--database", choices=("postgresql", "sqlite"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.database != "postgresql":
            bare = f"sqlite:///{folder}/bare.sqlite"
            print("sqlite:", compare(Path(folder, "sqlite"), None, bare, arguments.requests), flush=True)
        if arguments.database != "sqlite":
            with running_postgres(durable=True) as postgres:
                urls = (postgres.new_database(), postgres.new_database())
                print("postgresql:", compare(Path(folder, "postgresql"), *urls, arguments.requests))


if __name__ == "__main__":
    main()
