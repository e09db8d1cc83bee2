"""Checks that misbehave, run by the real command line in its worker process."""

import contextlib
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.app_process import eventually
from tests.support.pulls import policy
from tests.support.repo import Run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker inherits the stand-ins")

RULES = "requirements: [{id: a, rule: A., enforced_by: [{check: paths, forbid: [a]}, {check: commits, subject: x}]}]"
# The check `commits` misbehaves. `paths` is sound, and is still running when the first worker is lost.
PROGRAM = """\
import dataclasses, os, pathlib, re, signal, sys, tempfile, time
from prgate.checks import all_checks
from prgate.cli.main import main
from prgate.engine import running
from prgate.system import process

# A shell's background job inherits a SIGINT that is ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
notes = pathlib.Path(os.environ["NOTES"])
HOARD = "import time; hoard = b'x' * 400_000_000; time.sleep(600)"

def hoard_memory():
    exec(HOARD)

def start_a_program_that_hoards_memory():
    process.run([sys.executable, "-c", HOARD], env={})

def be_refused_memory():
    raise MemoryError

def abort():
    os.abort()

def wait():
    with process.started(["sleep", "600"]) as program:
        (notes / "program").write_text(str(program.pid))
        time.sleep(600)

def hold_the_interpreter():
    with process.started(["sleep", "600"]) as program:
        (notes / "program").write_text(str(program.pid))
        re.match("(a+)+b", "a" * 100)

def misbehave(context):
    tempfile.mkdtemp()
    (notes / "worker").write_text(str(os.getpid()))
    globals()[os.environ["FAULT"]]()

def outlast_the_first_worker(context):
    while not (notes / "worker").exists() or (notes / "worker").read_text() in ("", str(os.getpid())):
        time.sleep(0.01)
    return sound.run(context)

checks = {check.id: check for check in all_checks()}
sound = checks["paths"]
checks["commits"] = dataclasses.replace(checks["commits"], run=misbehave, seconds=float(os.environ["SECONDS"]))
checks["paths"] = dataclasses.replace(sound, run=outlast_the_first_worker)
running.all_checks = checks.values
sys.exit(main())
"""


@pytest.fixture
def start(repo, tmp_path):
    repo.base(policy(RULES))
    repo.commit({"b": ""})
    (tmp_path / "temporary").mkdir()
    with contextlib.ExitStack() as stack:

        def start(fault, seconds=120, **more):
            places = {"NOTES": str(tmp_path), "TMPDIR": str(tmp_path / "temporary")}
            settings = {"FAULT": fault, "SECONDS": str(seconds), "PRGATE_INSPECTION_MEGABYTES": "200", **more}
            command = [sys.executable, "-c", PROGRAM, "check", "--only=paths,commits", "--no-cache", "--format=json"]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            host = stack.enter_context(
                subprocess.Popen(command, cwd=repo.path, env=os.environ | places | settings, **pipes)
            )
            stack.callback(host.kill)
            return host

        yield start


def finished(host):
    stdout, stderr = host.communicate(timeout=200)
    return Run(host.returncode, stdout, stderr)


def has_ended(note):
    try:
        return psutil.Process(int(note.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("hoard_memory", "needed more than 200 MB of memory, which PRGATE_INSPECTION_MEGABYTES sets"),
        ("start_a_program_that_hoards_memory", "needed more than 200 MB of memory"),
        ("be_refused_memory", "ran out of memory"),
        ("abort", "was ended by a signal (Aborted)"),
    ],
)
def test_a_check_that_takes_its_worker_down_is_the_only_error(start, tmp_path, fault, reason):
    run = finished(start(fault))
    assert (run.verdict, run.status, run.stderr, run.outcome("paths")["status"]) == ("error", 2, "", "ran")
    assert reason in run.outcome("commits")["reason"]
    assert list((tmp_path / "temporary").iterdir()) == []


def test_a_check_that_runs_out_of_time_stops_with_its_programs_even_inside_native_code(start, tmp_path):
    run = finished(start("hold_the_interpreter", seconds=3))
    assert (run.outcome("commits")["reason"], run.outcome("paths")["status"]) == ("did not finish in 3 s", "ran")
    eventually(lambda: has_ended(tmp_path / "worker") and has_ended(tmp_path / "program"), "the check to stop")
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_host_that_is_stopped(start, tmp_path, number):
    host = start("wait")
    eventually(lambda: (tmp_path / "program").exists() and (tmp_path / "program").read_text(), "the check to start")
    host.send_signal(number)
    assert finished(host).stderr == ""
    eventually(lambda: has_ended(tmp_path / "worker") and has_ended(tmp_path / "program"), "the check to stop")


def test_a_limit_that_is_no_number_is_refused(start):
    run = finished(start("abort", PRGATE_INSPECTION_MEGABYTES="2 GB"))
    assert (run.status, "PRGATE_INSPECTION_MEGABYTES must be a whole number" in run.stderr) == (2, True)
