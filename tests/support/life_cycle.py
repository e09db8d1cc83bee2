"""A pull request's life, for any way of delivering its events."""

WRITERS = ("owner", "reviewer", "third")
AGENT = "claude[bot]"

STOCK = 'def count(db, item):\n    return db.execute("SELECT n FROM stock WHERE item = ?", (item,))\n'
SHOP = {"README.md": "# Shop\n", "stock.py": STOCK}
FLAWED = """import subprocess

from flask import request


def export_stock():
    subprocess.run("export-stock " + request.args["item"], shell=True)
"""
MENDED = """import json


def export_stock(rows):
    return json.dumps(sorted(rows))
"""
DESCRIPTION = """## Why

The warehouse copies the counts by hand each night, so `export_stock` in export.py now writes them as JSON.

## Evidence

`python -c "import export; print(export.export_stock([2, 1]))"` printed `[1, 2]`.

## Owner

@owner
"""


def walk(repo, deliver, state_of=lambda pull: pull.status.state):
    """`deliver(event)` hands one webhook to the gate. `state_of(pull)` is in a commit status's words."""

    def state():
        while events := repo.hub.take_events():
            for event in events:
                deliver(event)
        return state_of(pull)

    pull = repo.open_pull(AGENT, {"export.py": FLAWED}, title="Export the stock", body=DESCRIPTION)
    assert state() == "failure"
    report = pull.comments[0]
    assert "export.py" in report.body

    pull.push({"export.py": MENDED})
    assert state() == "pending"

    repo.permissions[repo.hub.account("coderabbitai[bot]").login] = "write"
    pull.review("coderabbitai[bot]")
    assert state() == "pending"

    acceptance = pull.comment("owner", "/prgate own")
    assert state() == "pending"

    pull.review("reviewer")
    assert state() == "success"
    assert "reviewer" in report.body

    pull.push({"export.py": MENDED.replace("sorted", "list")})
    assert state() == "pending"

    assert pull.comments == [report, acceptance]
    assert pull.is_open
    return pull
