"""A pull request that kills the App's process ends as an error, and the others go on."""

import contextlib
import threading

import pytest

from prgate.app.store.checks import CheckKey
from prgate.app.work.judging import MOST_UNFINISHED_JOBS, judge
from prgate.github import flow
from tests.support.app_in_process import InProcess, agents_pull, on_both_databases
from tests.support.app_process import HurriedDeployment, eventually
from tests.support.life_cycle import FIXED, WRITERS


class Death(BaseException):
    pass


def die_while_judging(gate, pull, monkeypatch):
    """As under SIGKILL, nothing more reaches the database."""

    def die(*arguments):
        raise Death

    with monkeypatch.context() as patch, pytest.raises(Death):  # noqa: PT012
        patch.setattr(flow, "open_case", die)
        patch.setattr(gate.store.checks, "forget_unfinished_jobs", die)
        judge(gate.context, CheckKey(pull.repo.id, pull.number))


@on_both_databases
def test_a_commit_is_given_up_until_there_is_a_new_one(app, gate, shop, monkeypatch):
    pull = agents_pull(shop)
    gate.receive()
    for _ in range(MOST_UNFINISHED_JOBS):
        die_while_judging(gate, pull, monkeypatch)
    gate.settle()
    shown = app.check(pull.head)
    assert (app.state(pull.head), "prgate stopped 3 times" in str(shown)) == ("error", True)
    gate.sweep()
    pull.review("reviewer")
    gate.settle()
    assert (app.check(pull.head) is shown, gate.store.checks.backlog()[0]) == (True, 0)
    pull.push({"other.txt": "Other\n"})
    gate.settle()
    assert app.state(pull.head) == "pending"


@pytest.mark.parametrize("way", ["comment", "re-run"])
def test_a_person_can_have_it_tried_again(app, gate, shop, monkeypatch, way):
    pull = agents_pull(shop)
    gate.receive()
    for _ in range(MOST_UNFINISHED_JOBS):
        die_while_judging(gate, pull, monkeypatch)
    gate.settle()
    assert app.state(pull.head) == "error"
    if way == "comment":
        pull.comment("owner", "/prgate")
    else:
        app.tell_of(shop, app.check(pull.head), "rerequested")
    gate.settle()
    assert app.state(pull.head) == "pending"


def test_in_observe_mode_the_error_holds_nothing_up(app, gate, monkeypatch):
    shop = app.install(app.hub.repository("acme/shop", InProcess.files(mode="observe"), WRITERS))
    pull = agents_pull(shop)
    gate.receive()
    for _ in range(MOST_UNFINISHED_JOBS):
        die_while_judging(gate, pull, monkeypatch)
    gate.settle()
    assert (app.state(pull.head), "prgate stopped 3 times" in str(app.check(pull.head))) == ("success", True)


def test_jobs_that_were_running_when_the_process_died_take_turns(gate, shop, monkeypatch):
    pulls = [agents_pull(shop, {f"note{number}.md": "Note\n"}) for number in range(2)]
    gate.receive()
    for pull in pulls:
        die_while_judging(gate, pull, monkeypatch)
    together, met, open_case = threading.Barrier(2, timeout=2), [], flow.open_case

    def wait_for_the_other(*arguments):
        with contextlib.suppress(threading.BrokenBarrierError):
            met.append(together.wait())
        return open_case(*arguments)

    monkeypatch.setattr(flow, "open_case", wait_for_the_other)
    jobs = [threading.Thread(target=judge, args=(gate.context, CheckKey(shop.id, pull.number))) for pull in pulls]
    for job in jobs:
        job.start()
    for job in jobs:
        job.join()
    assert (met, [check.unfinished_jobs for check in gate.store.checks.of(shop.id)]) == ([], [0, 0])


def test_an_inspection_that_needs_too_much_memory_is_an_error_and_the_server_lives(app, tmp_path):
    app.hub.validate = False
    shop = app.install(app.hub.repository("acme/shop", InProcess.files(), WRITERS))
    functions = "".join(f"def f{number}(a):\n    return a + {number}\n" for number in range(25_000))
    heavy = agents_pull(shop, {"export.py": FIXED + functions})
    light = agents_pull(shop)
    with HurriedDeployment(app, tmp_path / "app", PRGATE_INSPECTION_MEGABYTES="120") as deployment:
        server = deployment.start("serve").wait_until_ready()
        eventually(lambda: len(server.logged("judged")) == 2, lambda: server.log, seconds=300)
        assert server.get("/healthz").ok
    assert {line["number"]: line["verdict"] for line in server.logged("judged")} == {1: "error", 2: "pending"}
    assert "needed more than 120 MB of memory" in str(app.check(heavy.head))
    assert app.state(light.head) == "pending"
