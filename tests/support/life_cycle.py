"""A pull request's life, for any way of delivering its events."""

import sys
from pathlib import Path

from prgate.github.artifacts import RESULTS_FILE
from tests.support.fake_github import webhooks

WRITERS = ("owner", "reviewer", "third")
AGENT = "claude[bot]"

STOCK = 'def count(db, item):\n    return db.execute("SELECT n FROM stock WHERE item = ?", (item,))\n'
SHOP = {"README.md": "# Shop\n", "stock.py": STOCK}
FLAWED = """import subprocess

from flask import request


def export_stock():
    subprocess.run("export-stock " + request.args["item"], shell=True)
"""
FIXED = """import json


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

    pull.push({"export.py": FIXED})
    assert state() == "pending"

    repo.permissions[repo.hub.account("coderabbitai[bot]").login] = "write"
    pull.review("coderabbitai[bot]")
    assert state() == "pending"

    acceptance = pull.comment("owner", "/prgate own")
    assert state() == "pending"

    pull.review("reviewer")
    assert state() == "success"
    assert "reviewer" in report.body

    pull.push({"export.py": FIXED.replace("sorted", "list")})
    assert state() == "pending"

    assert pull.comments == [report, acceptance]
    assert pull.is_open
    return pull


def walk_with_quoted_commands(repo, workflow, settle):
    """The policy must have `tests`. `settle()` hands the events so far to the gate, and returns nothing."""

    def run_untrusted_job():
        event = next(event for event in reversed(repo.hub.events) if event.name == "pull_request")
        settle()
        shown_meanwhile = pull.comments[0].body
        untrusted = {"PRGATE_MODE": "tests", "PRGATE_PYTHON": sys.executable, "GITHUB_TOKEN": ""}
        job = workflow.run(event, GITHUB_WORKSPACE=workflow.check_out(pull), **untrusted)
        assert job.status == 0, job.log
        if job.outputs:
            results = {RESULTS_FILE: Path(job.outputs["results"]).read_text()}
            repo.upload_artifact(job.outputs["artifact"], pull.head, results)
            webhooks.emit(repo, webhooks.workflow_run(repo, "prgate-pr", "pull_request", pull.head, pull.branch))
            settle()
        return shown_meanwhile, bool(job.outputs)

    differs = "does not print what the description quotes"
    body = DESCRIPTION.replace("## Owner", "`stockctl --staging export` printed `[]`.\n\n## Owner")
    pull = repo.open_pull(AGENT, {"export.py": FIXED}, title="Export the stock", body=body)
    run_untrusted_job()
    report = pull.comments[0]
    assert "repeated" in report.body.lower()
    assert "needs a program that is not installed" in report.body
    assert differs not in report.body

    pull.edit(body.replace("[2, 1]", "[3, 1]"))
    shown_meanwhile, _ = run_untrusted_job()
    assert ("edited since" in shown_meanwhile, differs in shown_meanwhile) == (True, False)
    assert differs in report.body

    pull.edit(pull.body.replace("[1, 2]", "[1, 3]"))
    _, has_run = run_untrusted_job()
    assert (has_run, differs in report.body) == (False, False)
