"""A PostgreSQL server of our own, reachable only through a socket in its private folder."""

import contextlib
import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import require


class Postgres:
    def __init__(self, folder, programs, durable):
        self._folder, self._programs, self._durable = folder, programs, durable
        self._names = (f"test{number}" for number in itertools.count())

    def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **user)
        assert done.returncode == 0, done.stderr

    def start(self):
        options = f"-c listen_addresses='' -k {self._folder} -c fsync={'on' if self._durable else 'off'}"
        self.run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        name = next(self._names)
        with psycopg.connect(host=str(self._folder), user="prgate", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://prgate@/{name}?host={self._folder}"


@contextlib.contextmanager
def running_postgres(*, durable=False):
    installed = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    require(installed, "PostgreSQL")
    with tempfile.TemporaryDirectory(prefix="prgate-postgres-") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        server = Postgres(Path(folder), Path(installed[0]).resolve().parent, durable)
        server.run("initdb", "--username=prgate", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
        server.start()
        try:
            yield server
        finally:
            server.stop()
