"""When a scanner dies or the cache is damaged, the verdict is right or `error`, and never a false pass."""

import contextlib
import resource
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from prgate.system import process
from prgate.system.cache import Cache
from tests.support.keys import stripe_key
from tests.support.pulls import rule
from tests.support.repo import Run

FLAWS = {
    "sast": {"shop/web.py": "import requests\n\ndef fetch(url):\n    return requests.get(url, verify=False)\n"},
    "workflows": {
        ".github/workflows/ci.yml": "on: issues\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n"
        "      - run: echo ${{ github.event.issue.title }}\n"
    },
}
DAMAGE = {
    "empty": lambda stored: b"",
    "cut short": lambda stored: stored[: len(stored) // 2],
    "garbage": lambda stored: bytes(range(256)),
    "another shape": lambda stored: stored.partition(b"\n")[0] + b"\n[]",
    "no findings": lambda stored: stored.partition(b"\n")[0] + b"\n{}",
    "one flipped bit": lambda stored: stored.replace(b'"findings"', b'"gindings"'),
}


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PRGATE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def unseen(files):
    """What a scanner said of a blob is remembered for as long as the process lives."""
    return {path: f"{text}# {uuid.uuid4()}\n" for path, text in files.items()}


@contextlib.contextmanager
def killing(name, spared=0):
    """Kills one of the programs of this name that prgate starts, and yields the command that it was."""
    start, seen, killed = process.started, [], []

    @contextlib.contextmanager
    def started(command, **popen):
        with start(command, **popen) as program:
            seen.append(command[0].endswith(name))
            if seen[-1] and sum(seen) == spared + 1:
                program.kill()
                killed.append(command)
            yield program

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "started", started)
        yield killed


@pytest.mark.parametrize(("check", "scanner"), [("sast", "semgrep"), ("workflows", "zizmor")])
def test_a_scanner_that_is_killed_is_an_error_that_is_not_remembered(repo, cache, check, scanner):
    repo.commit(unseen(FLAWS[check]))
    with killing(scanner):
        run = repo.check(only=check)
    assert run.verdict == "error"
    assert f"{scanner} was killed" in run.outcome(check)["reason"]
    assert repo.check(only=check).verdict == "fail"


@pytest.mark.parametrize(("check", "scanner"), [("sast", "semgrep"), ("workflows", "zizmor")])
def test_a_report_that_stops_part_way_is_an_error(repo, cache, monkeypatch, check, scanner):
    start = process.started

    def started(command, **popen):
        cut = ["/bin/sh", "-c", '"$@" | head -c 100', "sh"] if command[0].endswith(scanner) else []
        return start([*cut, *command], **popen)

    monkeypatch.setattr(process, "started", started)
    repo.commit(unseen(FLAWS[check]))
    run = repo.check(only=check)
    assert (run.verdict, scanner in run.outcome(check)["reason"]) == ("error", True)


@pytest.mark.parametrize(
    ("check", "inner", "files"),
    [
        ("sast", "bandit.core.node_visitor.BanditNodeVisitor.process", {"a.py": "import yaml\nyaml.load(text)\n"}),
        ("secrets", "prgate.checks.static.secrets.scanner._start", {"a.py": f"KEY = '{stripe_key()}'\n"}),
    ],
)
def test_a_scanner_in_our_own_process_that_runs_out_of_memory_is_an_error(repo, monkeypatch, check, inner, files):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr(inner, exhaust)
    repo.commit(files)
    assert repo.check("--no-cache", only=check).verdict == "error"


@pytest.mark.parametrize("head", ["change", None])
def test_whichever_run_of_git_is_killed_nothing_passes(repo, head):
    repo.base(rule("check: paths, forbid: [a]"))
    repo.switch("change")
    (repo.commit if head else repo.write)({"a": "a\n"})
    verdicts = []
    while True:
        with killing("git", spared=len(verdicts)) as killed:
            verdicts.append(repo.check("--no-cache", only="paths", head=head).verdict)
        if not killed:
            break
    assert set(verdicts) == {"error", "fail"}


def test_a_damaged_result_is_worked_out_again(repo, cache):
    repo.base(rule("check: paths, forbid: [a]"))
    repo.commit({"a": ""})
    assert repo.check(only="paths").verdict == "fail"
    [entry] = filter(Path.is_file, cache.rglob("*"))
    sound = entry.read_bytes()
    for name, damage in DAMAGE.items():
        entry.write_bytes(damage(sound))
        assert entry.read_bytes() != sound
        assert (repo.check(only="paths").verdict, entry.read_bytes()) == ("fail", sound), name


def test_a_full_disk_leaves_the_verdict_right_and_nothing_behind(repo, cache):
    repo.base(rule("check: paths, forbid: ['*.log']"))
    repo.commit({f"{number}.log": "" for number in range(30)})
    done = subprocess.run(
        [sys.executable, "-B", "-m", "prgate", "check", "--head=change", "--only=paths", "--format=json"],
        cwd=repo.path,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
    )
    assert Run(done.returncode, done.stdout, done.stderr).verdict == "fail"
    # Only the bundled data that is small enough is kept, and all of that is whole.
    for path in filter(Path.is_file, cache.rglob("*")):
        assert path.is_relative_to(cache / "data")
        assert Cache("data").get(path.name) is not None
