import os
import socket
import sys
import time
from pathlib import Path

import pytest

from prgate.model.limits import MEGABYTE
from prgate.system.confinement import Limits, run_confined
from prgate.system.process import cleared_environment
from prgate.system.sandbox import Mount, Sandbox, sandbox_problem

PYTHON = os.path.realpath(sys.executable)


@pytest.fixture
def inside(tmp_path):
    (tmp_path / "inside").mkdir()
    return tmp_path / "inside"


def run(code, inside, sandboxed=True, network=False, **limits):
    prefix = Path(os.path.realpath(sys.base_prefix))
    sandbox = Sandbox((Mount(prefix, prefix), Mount(inside, inside, writable=True)), network)
    return run_confined(
        [PYTHON, "-I", "-S", "-c", code],
        folder=inside,
        env=cleared_environment(),
        limits=Limits(**{"seconds": 60, **limits}),
        sandbox=sandbox if sandboxed else None,
    )


def test_this_host_can_sandbox():
    assert sandbox_problem() is None


def test_a_host_that_cannot_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not installed" in sandbox_problem()
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    assert "setting up uid map" in sandbox_problem()


def test_a_file_outside_cannot_be_read_or_written(tmp_path, inside):
    marker = tmp_path / "marker"
    marker.write_text("outside")
    reading = f"print(open({str(marker)!r}).read())"
    assert run(reading, inside, sandboxed=False).output == "outside\n"
    assert "FileNotFoundError" in run(reading, inside).output
    assert run(f"open('mine', 'w'); open({str(marker)!r}, 'w').write('changed')", inside).status == 1
    assert marker.read_text() == "outside"
    assert (inside / "mine").exists()


def test_a_listener_outside_is_reached_only_when_the_network_is_lent(inside):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connecting = f"import socket; socket.create_connection({listener.getsockname()})"
        assert "ConnectionRefusedError" in run(connecting, inside).output
        assert run(connecting, inside, network=True).status == 0


@pytest.mark.parametrize("sandboxed", [True, False])
@pytest.mark.parametrize("ending", ["", "time.sleep(60)"])
def test_no_child_outlives_a_run(inside, sandboxed, ending):
    os.mkfifo(inside / "pipe")
    reader = os.open(inside / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    code = (
        "import subprocess, time\n"
        "subprocess.Popen(['/bin/sleep', '60'], stdout=open('pipe', 'w'), start_new_session=True, env={})\n"
        f"print('started', flush=True)\n{ending}"
    )
    finished = run(code, inside, sandboxed, seconds=2 if ending else 60)
    assert finished.output == "started\n"
    assert finished.exceeded == ("did not finish in 2 s" if ending else None)
    assert reaches_its_end(reader)


def reaches_its_end(pipe):
    """A pipe ends only when the last process that holds it open has gone."""
    with os.fdopen(pipe, "rb", buffering=0) as file:
        for _ in range(200):
            if file.read(1) == b"":
                return True
            time.sleep(0.05)
    return False


def test_memory_is_limited(inside):
    assert "MemoryError" in run("bytearray(200 << 20)", inside, memory=100 * MEGABYTE).output
    sharing_it_out = "import os, time\nos.fork(); os.fork()\nheld = b'x' * (30 << 20)\ntime.sleep(60)"
    assert run(sharing_it_out, inside, memory=50 * MEGABYTE).exceeded == "used more than 100 MB of memory"


def test_processes_are_limited(inside):
    code = "import os, time\nfor _ in range(3): os.fork()\ntime.sleep(60)"
    assert run(code, inside, processes=5).exceeded == "started more than 5 processes"


def test_output_is_limited_and_both_its_ends_are_kept(inside):
    finished = run("print('first', 'x' * (3 << 20), 'last')", inside, output=2 * MEGABYTE)
    assert finished.exceeded == "printed more than 2 MB"
    assert finished.output.startswith("first")
    assert len(finished.output) < 1.1 * MEGABYTE
