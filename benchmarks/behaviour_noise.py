"""Whether `behaviour` finds a planted side effect in a FastAPI service, and stays quiet on a harmless refactoring.

python benchmarks/behaviour_noise.py [RUNS]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

POLICY = """\
probes:
  - name: api
    serve: python -m uvicorn service:app --port $PORT
    requests:
      - GET /health
      - GET /items
      - GET /items/tea
      - GET /items/none
      - 'POST /orders {"item": "tea", "quantity": 3}'
      - 'POST /orders {"item": "tea"}'
      - GET /receipt
      - GET /openapi.json
"""
# Clocks fine and coarse, ids, a duration, a cookie and a shuffled list: all that varies by itself in a real service.
SERVICE = """\
import datetime, random, secrets, sqlite3, time, uuid

from fastapi import FastAPI, HTTPException
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

app = FastAPI()
db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE items (name, cents); INSERT INTO items VALUES ('tea', 250), ('coffee', 305);")


class Order(BaseModel):
    item: str
    quantity: int


def money(cents):
    return f"{cents / 100:.2f}"


def cents_of(name):
    row = db.execute("SELECT cents FROM items WHERE name = ?", (name,)).fetchone()
    if row is None:
        raise HTTPException(404, "no such item")
    return row[0]


@app.middleware("http")
async def stamp(request, call_next):
    started = time.perf_counter()
    response = await call_next(request)
    response.headers["X-Request-Id"] = str(uuid.uuid4())
    response.headers["X-Took"] = f"{1000 * (time.perf_counter() - started):.0f}ms"
    response.set_cookie("session", secrets.token_urlsafe(), expires=3600)
    return response


@app.get("/health")
def health():
    return {"state": "ok", "second": int(time.time()), "minute": time.strftime("%H:%M")}


@app.get("/items")
def items():
    names = [name for (name,) in db.execute("SELECT name FROM items")]
    return {"names": names, "featured": random.sample(range(100), 3)}


@app.get("/items/{name}")
def item(name: str):
    return {"name": name, "price": money(cents_of(name))}


@app.post("/orders")
def order(order: Order):
    total = cents_of(order.item) * order.quantity
    return {"id": uuid.uuid4(), "at": datetime.datetime.now(), "total": money(total)}


@app.get("/receipt", response_class=HTMLResponse)
def receipt():
    return f"<h1>Receipt {secrets.token_hex(4)}</h1>\\n<p>{datetime.datetime.now()}</p>\\n<p>{money(750)}</p>"
"""
HARMLESS = {
    "    if row is None:": "    if not row:",
    "[name for (name,) in db.execute(": "[row[0] for row in db.execute(",
    "cents_of(order.item) * order.quantity": "order.quantity * cents_of(order.item)",
}
PLANTED = {'f"{cents / 100:.2f}"': "str(round(cents / 100, 2))"}


def findings(folder: Path, edits: dict[str, str]) -> list[dict[str, Any]]:
    text = SERVICE
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "service.py").write_text(text)
    options = ["--base", "main", "--only", "behaviour", "--format", "json", "--run-tests", "--python", sys.executable]
    done = subprocess.run([sys.executable, "-m", "prgate", "check", *options], cwd=folder, stdout=subprocess.PIPE)
    report = json.loads(done.stdout)
    outcome = next(check for check in report["checks"] if check["id"] == "behaviour")
    # The service has no tests, so its calls are not compared. Every probe must be.
    if outcome["status"] != "ran" or set(outcome["unexamined"]) - {"service.py"}:
        sys.exit(f"behaviour did not examine everything: {outcome}")
    return list(report["findings"])


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / ".prgate").mkdir()
        (folder / ".prgate/policy.yml").write_text(POLICY)
        (folder / "service.py").write_text(SERVICE)
        git = ["git", "-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"]
        for command in ("init -q -b main", "add -A", "commit -qm Start"):
            subprocess.run([*git, *command.split()], cwd=folder, check=True)
        planted = findings(folder, HARMLESS | PLANTED)
        print(f"Findings for one side effect among three harmless edits: {len(planted)}")
        for finding in planted:
            print(f"  {finding['path']}:{finding['line']}: {finding['source'].strip()}\n  {finding['message']}")
        alarms = [found for _ in range(runs) if (found := findings(folder, HARMLESS))]
        print(f"Runs of the harmless edits alone with a finding: {len(alarms)} of {runs}")
        for found in alarms:
            print(f"  {found[0]['comparisons']}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
