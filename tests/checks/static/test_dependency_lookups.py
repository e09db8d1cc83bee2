import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

YESTERDAY = (datetime.now(UTC) - timedelta(days=1, hours=1)).isoformat()
PAGES = {
    "/pypi/tea-old/": {"files": [{"upload-time": YESTERDAY}, {"upload-time": "2015-01-01T00:00:00.000Z"}]},
    "/pypi/tea-new/": {"files": [{"upload-time": YESTERDAY}]},
    "/npm/@tea%2Fnew": {"time": {"created": YESTERDAY}},
    "/go/git.example/!tea/pot/@v/list": "v1.0.0",
}
ADVISORIES = {("kettle", "1.0"): ["A-1"], ("kettle", "1.1"): ["A-1"], ("kettle", "0.9"): ["A-0", "A-1"]}
ADVISORIES[("cosy", "2.0.0")] = ["MAL-1"]


class Registry(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.answer(PAGES.get(self.path))

    def do_POST(self):
        queries = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["queries"]
        self.server.asked += [query["package"]["name"] for query in queries]
        ids = [ADVISORIES.get((query["package"]["name"], query["version"]), []) for query in queries]
        self.answer({"results": [{"vulns": [{"id": id} for id in listed]} if listed else {} for listed in ids]})

    def answer(self, page):
        self.send_response(self.server.status or (200 if page else 404))
        self.end_headers()
        self.wfile.write(json.dumps(page).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def registry(repo, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Registry) as server:
        server.asked, server.status = [], None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        lookups = {name: f"http://127.0.0.1:{server.server_port}/{name}" for name in ("pypi", "npm", "go", "osv")}
        server.policy = {".prgate/policy.yml": json.dumps({"lookups": lookups | {"private": ["shop-*"]}})}
        yield server
        server.shutdown()


def messages(repo):
    findings = repo.check(only="dependencies").findings()
    return sorted((one["severity"], one["message"]) for one in findings if not one["message"].startswith("The change"))


def test_missing_and_young_packages(repo, registry):
    repo.base(registry.policy)
    repo.commit(
        {
            "requirements.txt": "Tea_Old\ntea-new\ntea-invented\nshop-billing==1\n",
            "package.json": '{"dependencies": {"@tea/new": "^1"}}',
            "go.mod": "module shop\nrequire git.example/Tea/pot v1.0.0\n",
        }
    )
    assert messages(repo) == [
        ("block", "The registry has no package `tea-invented`, so anyone could publish one under that name."),
        ("review", "`@tea/new` was first published 1 day ago."),
        ("review", "`tea-new` was first published 1 day ago."),
    ]
    assert not [asked for asked in registry.asked if "shop" in asked]


def test_only_advisories_that_the_change_brings(repo, registry):
    repo.base({**registry.policy, "requirements.txt": "kettle==1.0\n"})
    repo.commit({"requirements.txt": "kettle==1.1\n"})
    assert messages(repo) == []
    lock = {"packages": {"node_modules/a/node_modules/cosy": {"version": "2.0.0"}}}
    repo.commit({"requirements.txt": "kettle==0.9\n", "package-lock.json": json.dumps(lock)})
    assert messages(repo) == [
        ("block", "`cosy 2.0.0` is known malware: MAL-1."),
        ("review", "`kettle 0.9` is known to be vulnerable: A-0."),
    ]


def test_an_outage_is_an_error_and_no_answer_is_cached(repo, registry):
    repo.base(registry.policy)
    repo.commit({"requirements.txt": "tea-old\n"})
    assert repo.check(only="dependencies").verdict == "pass"
    registry.status = 503
    run = repo.check(only="dependencies")
    assert run.verdict == "error"
    assert "503" in run.outcome("dependencies")["reason"]


def test_a_change_cannot_turn_lookups_on(repo, registry):
    repo.commit({**registry.policy, "requirements.txt": "tea-invented==1\n"})
    assert messages(repo) == []
    assert registry.asked == []
