"""The App's real site, store and jobs in this process. Jobs run when a test says so, and not on DBOS."""

import contextlib
import threading

import pytest
import requests
import yaml

from prgate.app.settings import read_settings
from prgate.app.web.server import address_of, listen, server_for
from prgate.app.web.site import whole_site
from prgate.app.work.clones import Clones
from prgate.app.work.context import Context
from prgate.app.work.dispatch import dispatch
from prgate.app.work.worker import run_job
from prgate.engine.rulebook import policy_in
from prgate.github.installations import GitHubApp
from tests.support.life_cycle import AGENT, DESCRIPTION, FIXED, SHOP

on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)

SLOW_CHECKS = ("sast", "secrets")


def quick_policy(**more):
    """A policy without the scanners, which have their own tests and would take most of the time."""
    slow = {one.id for one in policy_in(None).requirements if any(by["check"] in SLOW_CHECKS for by in one.enforced_by)}
    shell = {
        "id": "plain-commands",
        "rule": "Use no shell.",
        "enforced_by": [{"check": "content", "forbid": "shell=True"}],
    }
    policy = {"requirements": [shell], "severity": dict.fromkeys(slow, "off")}
    requirements = policy["requirements"] + more.pop("requirements", [])
    return yaml.safe_dump(policy | more | {"requirements": requirements})


def agents_pull(repo, files=None, **details):
    return repo.open_pull(AGENT, files or {"export.py": FIXED}, **{"body": DESCRIPTION} | details)


def approved_pull(repo, files=None, **details):
    pull = agents_pull(repo, files, **details)
    pull.comment("owner", "/prgate own")
    pull.review("reviewer")
    return pull


class ListedJobs(dict):
    def judge(self, key):
        self["judge", *vars(key).values()] = None

    def sweep(self, repository_id):
        self["sweep", repository_id] = None

    def survey(self):
        self["survey",] = None


class InProcess(contextlib.ExitStack):
    def __init__(self, app, store, clones, monkeypatch):
        super().__init__()
        self.app, self.store, self.jobs = app, store, ListedJobs()
        listener = self.enter_context(listen("127.0.0.1", 0))
        self.url = address_of(listener)
        sign_in = {"PRGATE_URL": self.url, "PRGATE_CLIENT_ID": app.client_id, "PRGATE_CLIENT_SECRET": app.client_secret}
        for name, value in (app.environment() | sign_in).items():
            monkeypatch.setenv(name, value)
        github = GitHubApp(app.hub.url, app.hub.api_url, app.id, app.private_key, sleep=lambda seconds: None)
        self.context = Context(store, github, Clones(clones, 10**9), self.jobs, self.url)
        server = server_for(whole_site(read_settings(), store, lambda: True))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, server, "should_exit", True)

    @staticmethod
    def files(**policy):
        return SHOP | {".prgate/policy.yml": quick_policy(**policy)}

    def post(self, delivery):
        return requests.post(f"{self.url}/webhook", delivery.body, headers=delivery.headers, timeout=60)

    def receive(self):
        """Delivers the events so far and turns them into jobs, which have yet to run."""
        for event in self.app.hub.take_events():
            answer = self.post(self.app.delivery(event))
            assert answer.ok, answer.text
        dispatch(self.context)

    def settle(self):
        self.receive()
        while self.jobs:
            kind, *arguments = job = next(iter(self.jobs))
            del self.jobs[job]
            run_job(self.context, kind, arguments)
            self.receive()

    def sweep(self):
        """After every event so far was lost."""
        self.app.hub.take_events()
        self.jobs.survey()
        self.settle()

    def let_time_pass(self, seconds):
        columns = ("unanswered_since", "judged_at", "awaiting_since", "looked_at")
        self.store.database.change(f"UPDATE checks SET {', '.join(f'{one} = {one} - {seconds}' for one in columns)}")

    def browser_of(self, login):
        session = self.enter_context(requests.Session())
        self.app.at_the_browser = login
        assert session.get(f"{self.url}/login", timeout=60).ok
        return session
