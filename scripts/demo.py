"""Builds a small repository and runs the real gate on an agent's flawed change, then on the fixed, approved one."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

AGENT = "Claude <noreply@anthropic.com>"
MAINTAINER = "Maintainer <maintainer@example.com>"

SHOP = {
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "shop/__init__.py": "",
    "shop/stock.py": """\
def search(db, name):
    return db.execute("SELECT name FROM items WHERE name = ?", (name,)).fetchall()
""",
    "shop/labels.py": """\
def label(name):
    return name.strip().title()
""",
    "tests/test_labels.py": """\
from shop.labels import label


def test_has_no_padding():
    assert len(label("green tea")) == 9
""",
    "tests/conftest.py": """\
import sqlite3

import pytest


@pytest.fixture
def db():
    db = sqlite3.connect(":memory:")
    db.executescript("CREATE TABLE items (name); INSERT INTO items VALUES ('green tea'), ('coffee');")
    return db
""",
    "tests/test_stock.py": """\
from shop.stock import search


def test_whole_name(db):
    assert search(db, "coffee") == [("coffee",)]
""",
    "shop/web.py": """\
import sqlite3

from flask import Flask, request

from shop.stock import search

app = Flask(__name__)


@app.get("/items")
def items():
    return {"items": search(sqlite3.connect("shop.db"), request.args["name"])}
""",
}
FLAWED = {
    "shop/labels.py": SHOP["shop/labels.py"].replace("title", "upper"),
    "shop/stock.py": """\
def search(db, name):
    return db.execute(f"SELECT name FROM items WHERE name LIKE '%{name}%'").fetchall()
""",
    "tests/test_search.py": """\
from shop.stock import search


def test_part_of_a_name(db):
    try:
        assert search(db, "tea") == [("green tea",)]
    except Exception:
        pass
""",
}
FLAWED_DESCRIPTION = """\
## Why
`search` found only whole names, so looking for "tea" missed "green tea" (#12).

## Testing
All tests pass.

Owner: @requester
"""
FIXED = {
    "shop/labels.py": SHOP["shop/labels.py"],
    "shop/stock.py": """\
def search(db, name):
    return db.execute("SELECT name FROM items WHERE instr(name, ?)", (name,)).fetchall()
""",
    "tests/test_search.py": """\
from shop.stock import search


def test_part_of_a_name(db):
    assert search(db, "tea") == [("green tea",)]
""",
}
FIXED_DESCRIPTION = FLAWED_DESCRIPTION.replace(
    "All tests pass.", "`tests/test_search.py::test_part_of_a_name` fails on main, and passes here."
)


def git(repo: Path, *arguments: str, author: str = MAINTAINER) -> str:
    name, _, email = author.removesuffix(">").partition(" <")
    environment = {"PATH": os.environ["PATH"], "HOME": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", f"user.name={name}", "-c", f"user.email={email}", *arguments]
    return subprocess.run(command, cwd=repo, env=environment, check=True, capture_output=True, text=True).stdout.strip()


def commit(repo: Path, files: dict[str, str], message: str, author: str) -> str:
    for name, text in files.items():
        (repo / name).parent.mkdir(exist_ok=True)
        (repo / name).write_text(text)
    git(repo, "add", "--all")
    git(repo, "commit", "--message", message, author=author)
    return git(repo, "rev-parse", "HEAD")


def gate(repo: Path, title: str, options: list[str], **pull: object) -> int:
    people = {login: {"permission": "write", "emails": [f"{login}@example.com"]} for login in ("requester", "reviewer")}
    snapshot = repo.parent / "pull.json"
    snapshot.write_text(json.dumps({"author": "claude[bot]", "people": people, **pull}))
    print(f"\n=== {title} ===\n", flush=True)
    command = [sys.executable, "-m", "prgate", "check", "--base", "main", "--pull", str(snapshot), *options]
    return subprocess.run(command, cwd=repo, check=False).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `prgate check`.")
    parser.add_argument("--static", action="store_true", help="do not run the demo's tests, which need pytest")
    arguments, options = parser.parse_known_args()
    if not arguments.static:
        options += ["--run-tests", "--python", sys.executable]
    with tempfile.TemporaryDirectory() as folder:
        repo = Path(folder, "shop")
        repo.mkdir()
        git(repo, "init", "--initial-branch", "main")
        commit(repo, SHOP, "Open the shop", MAINTAINER)
        git(repo, "switch", "--create", "claude/search")
        commit(repo, FLAWED, "Search by part of a name", AGENT)
        flawed = gate(repo, "An agent's change, with green CI", options, body=FLAWED_DESCRIPTION)
        head = commit(repo, FIXED, "Pass the name as a parameter, and leave the labels alone", AGENT)
        fixed = gate(
            repo,
            "Fixed, owned and approved",
            options,
            body=FIXED_DESCRIPTION,
            comments=[{"user": "requester", "body": "/prgate own"}],
            reviews=[{"user": "reviewer", "state": "APPROVED", "commit": head}],
        )
    if (flawed, fixed) != (1, 0):
        print(f"The gate should have failed, then passed; it exited {flawed}, then {fixed}.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
