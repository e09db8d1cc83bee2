"""The App as it is run: real processes, DBOS and real databases."""

import json
import signal
import threading

import pytest

from tests.support.app_in_process import InProcess, agents_pull
from tests.support.app_process import HurriedDeployment, eventually
from tests.support.life_cycle import SHOP, WRITERS, walk
from tests.support.repo import prgate
from tests.support.storm import Storm


def test_the_life_cycle_passes_through_one_server_which_then_stops_cleanly(app, tmp_path, monkeypatch):
    shop = app.install(app.hub.repository("acme/shop", SHOP, WRITERS))
    with HurriedDeployment(app, tmp_path / "app") as deployment:
        server = deployment.start("serve").wait_until_ready()

        def state_of(pull):
            eventually(server.is_idle, lambda: server.log)
            return app.state(pull.head)

        pull = walk(shop, lambda event: server.post(app.delivery(event)).raise_for_status(), state_of)
        assert server.metrics()['prgate_verdicts_total{verdict="pass"}'] >= 1
        assert server.get("/healthz").ok
        assert "Sign-in is not set up" in server.get("/").text

        second = deployment.start("serve")
        assert second.popen.wait(60) == 2
        assert "another `prgate serve` is using" in second.log

        monkeypatch.setenv("PRGATE_DATABASE_URL", deployment.database_url)
        lines = [json.loads(line) for line in prgate("serve", "--export").stdout.splitlines()]
        assert [lines[0]["verdict"], lines[-1]["verdict"], lines[-1]["commit"]] == ["fail", "pending", pull.head]

        pull.review("reviewer")
        publishing = threading.Event()
        app.hub.before_request = lambda request: request.path.endswith("/check-runs") and publishing.set()
        server.post(app.delivery(app.hub.take_events()[-1]))
        assert publishing.wait(60)
        server.popen.send_signal(signal.SIGTERM)
        assert server.popen.wait(60) == 0

    assert app.state(pull.head) == "success", "the running job was allowed to finish"
    logged = [json.loads(line) for line in server.log.splitlines()]
    assert {line["level"] for line in logged} == {"info"}, server.log
    for secret in (app.webhook_secret, app.private_key.splitlines()[1], *app.hub.tokens):
        assert secret not in server.log
        assert not any(secret.encode() in file.read_bytes() for file in (tmp_path / "app").glob("app.sqlite*"))


@pytest.mark.parametrize(("database_url", "workers"), [("postgresql", 1), ("sqlite", 0)], indirect=["database_url"])
def test_a_storm_of_deliveries_ends_with_every_verdict_right(app, tmp_path, database_url, workers):
    app.hub.validate = False
    with HurriedDeployment(app, tmp_path / "app", database_url, PRGATE_TAKEOVER_SECONDS="6") as deployment:
        outcome = Storm(deployment, pulls=5, deliveries=50, files=InProcess.files()).run(workers=workers)
    assert outcome.wrong == []
    assert min(outcome.orphaned_jobs, outcome.failed_calls) > 0


def test_a_busy_repository_does_not_keep_a_quiet_one_waiting(app, tmp_path):
    """The busy one's jobs hang. They may take four of the five places, and never the last."""
    app.hub.validate = False
    busy, quiet = (app.install(app.hub.repository(name, InProcess.files())) for name in ("acme/busy", "acme/quiet"))
    for number in range(10):
        agents_pull(busy, {f"note{number}.md": "Note\n"})
    app.hub.fail("POST /repos/acme/busy/check-runs", None, times=float("inf"), delay=25)
    with HurriedDeployment(app, tmp_path / "app", PRGATE_JOBS="5") as deployment:
        server = deployment.start("serve").wait_until_ready()

        def hanging():
            return sum(request.path == "/repos/acme/busy/check-runs" for request in app.hub.requests)

        eventually(lambda: hanging() >= 4, lambda: server.log)
        app.hub.take_events()
        pull = agents_pull(quiet)
        server.post(app.delivery(app.hub.take_events()[-1]))
        eventually(lambda: app.state(pull.head) in ("pending", "failure"), lambda: server.log)
        assert [line["repository"] for line in server.logged("judged")] in ([], ["acme/quiet"])
        assert not server.logged("a job failed")
