import sys

from tests.support.repo import BY_AGENT
from tests.support.shop import FIXED, SHOP, kinds, policy, proven

SERVER = """\
import json, sys, time, uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from shop.price import shipping

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer({"cost": shipping(50), "now": time.time(), "note": f"made for {uuid.uuid4()} by us"})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer({"got": json.loads(body), "as": self.headers["Cookie"].upper()})

    def answer(self, value):
        self.send_response(200)
        self.send_header("Set-Cookie", "user=ann; Path=/")
        self.send_header("Link", f"http://{self.headers['Host']}/next")
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""
SERVICE = """\
import datetime
import uuid

from fastapi import FastAPI

app = FastAPI(openapi_url=None)


def greeting():
    return "ok"


def money(cents):
    return f"{cents / 100:.2f}"


@app.get("/health")
def health():
    return {"state": greeting(), "at": datetime.datetime.now(), "request": uuid.uuid4()}


@app.get("/items/{number}")
def item(number: int):
    return {"price": money(number * 150), "request": uuid.uuid4()}
"""


def serving(requests=("GET /shipping", 'POST /orders {"item": "tea"}'), **more):
    probe = {"name": "api", "serve": "python server.py $PORT", "requests": requests, **more}
    return {**SHOP, "server.py": SERVER, **policy(probes=[probe])}


def running(script):
    return {"tool.py": script, **policy(probes=[{"name": "tool", "run": "python tool.py"}])}


def rows(finding):
    return [(row["label"], row["was"], row["now"]) for row in finding["comparisons"]]


def test_one_helper_behind_forty_routes_of_a_real_service_is_one_finding(gate):
    requests = ["GET /health", *(f"GET /items/{number}" for number in range(40))]
    probe = {"name": "api", "serve": "python -m uvicorn service:app --port $PORT", "requests": requests}
    head = SERVICE.replace('return "ok"', 'return "OK".lower()').replace(":.2f}", ":g}")
    run = gate("behaviour", {"service.py": SERVICE, **policy(probes=[probe])}, {"service.py": head}, sys.executable)
    [finding] = run.findings()
    assert (finding["severity"], finding["path"], finding["line"]) == ("review", "service.py", 14)
    assert "37 more answer differently" in finding["message"]
    assert rows(finding)[1] == ("GET /items/1 body.price", '"1.50"', '"1.5"')
    assert proven(run, "behaviour") == "1 other answer to the probes is the same as on the base."


def test_a_refactoring_is_quiet_and_the_noise_is_named(gate, without_sandbox):
    without_sandbox()
    run = gate("behaviour", serving(), {"shop/price.py": "def shipping(total):\n    return 0 if total > 50 else 5\n"})
    assert run.findings() == []
    assert run.outcome("behaviour")["proven"][-1] == "2 answers to the probes are the same as on the base."
    assert "`GET /shipping body.now` and `GET /shipping body.note`" in " ".join(run.report["notes"])


def test_two_causes_are_two_findings_and_noise_hides_neither(gate):
    requests = 'GET {{host}}/shipping\n\n###\nPOST https://shop.example/orders\n\n{"item": "tea"}\n'
    head = {"shop/price.py": FIXED, "server.py": SERVER.replace("by us", "by them"), "api.http": "GET /nothing\n"}
    run = gate("behaviour", {**serving("api.http"), "api.http": requests}, head)
    server, price = run.findings()
    assert (price["path"], rows(price)) == ("shop/price.py", [("GET /shipping body.cost", "5", "0")])
    [(label, was, now)] = rows(server)
    assert (server["path"], label, was) == ("server.py", "GET /shipping body.note", '"made for … by us"')
    assert now.endswith('by them"')


def test_an_undeclared_difference_fails_scope_and_a_declared_one_does_not(repo, python):
    repo.base(serving(ignore=["body.note"]))
    repo.commit({"shop/price.py": FIXED, "server.py": SERVER.replace("by us", "by them")}, BY_AGENT)

    def check(description):
        return kinds(repo.check("--run-tests", "--python", python, only="behaviour,scope", description=description))

    assert check("## Why\nFifty is free.") == [("block", "undeclared"), ("review", "difference")]
    assert check("## Behaviour changes\n`/shipping` is free at fifty.") == [("review", "difference")]


def test_a_command_is_compared_line_by_line(gate):
    script = "import os, time\nprint('in', os.getcwd(), 'at', time.time())\nprint('usage: tool')\nprint('end')\n"
    [finding] = gate("behaviour", running(script), {"tool.py": script.replace("tool", "tool [-v]")}).findings()
    assert (finding["line"], rows(finding)) == (3, [("tool stdout", "usage: tool", "usage: tool [-v]")])


def test_a_server_that_no_longer_starts_is_a_finding(gate):
    [finding] = gate("behaviour", serving(), {"shop/price.py": "raise ValueError('no prices')"}).findings()
    assert (finding["rule"], "no prices" in finding["output"]) == ("stopped", True)


def test_one_that_never_started_is_an_error(gate):
    run = gate("behaviour", {**serving(), "server.py": "raise SystemExit('no settings')"}, {"shop/price.py": FIXED})
    assert run.verdict == "error"
    assert "no settings" in run.outcome("behaviour")["reason"]


def test_failing_alike_is_not_behaving_alike(gate, repo):
    run = gate("behaviour", running("raise ValueError"), {"tool.py": "\n\nraise ValueError"})
    assert (run.findings(), proven(run, "behaviour"), run.outcome("behaviour")["unexamined"]) == ([], "", ["tool"])


def test_a_missing_package_is_an_error(gate):
    run = gate("behaviour", running("import not_installed"), {"other.py": ""})
    assert (run.verdict, "not_installed" in run.outcome("behaviour")["reason"]) == ("error", True)


def test_a_command_that_starts_on_neither_side_is_an_error(gate):
    base = {"shop/__init__.py": "", **policy(probes=[{"name": "help", "run": "python -m shop --help"}])}
    run = gate("behaviour", base, {"shop/price.py": FIXED})
    assert (run.verdict, "shop.__main__" in run.outcome("behaviour")["reason"]) == ("error", True)
