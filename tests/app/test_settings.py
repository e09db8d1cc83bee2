import base64
import json
import logging
import os
import secrets
import socket
import sys

import pytest

from prgate.app.logs import JsonLines
from prgate.app.settings import read_settings
from tests.support.repo import prgate


@pytest.fixture
def configured(app, monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PRGATE_")]:
        monkeypatch.delenv(name)
    for name, value in (app.environment() | {"XDG_DATA_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    return monkeypatch


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_every_missing_setting_is_named(configured, command):
    names = ("PRGATE_APP_ID", "PRGATE_PRIVATE_KEY", "PRGATE_WEBHOOK_SECRET")
    for name in names:
        configured.setenv(name, " ")
    run = prgate(command)
    assert (run.status, [name for name in names if name not in run.stderr]) == (2, [])


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("PRGATE_APP_ID", "Iv1.abc", "PRGATE_APP_ID must be a whole number"),
        ("PRGATE_PRIVATE_KEY", "/keys/app.pem", "does not hold an RSA private key"),
        ("PRGATE_PRIVATE_KEY_FILE", "app.pem", "keep one"),
        ("PRGATE_CLIENT_ID", "Iv1.abc", "set PRGATE_CLIENT_SECRET and PRGATE_URL"),
        ("PRGATE_URL", "prgate.example.com", "starts with https://"),
        ("PRGATE_URL", "https://example.com/prgate", "must have no path"),
        ("PRGATE_JOBS", "0", "above 0"),
        ("PRGATE_DATABASE_URL", "mysql://me:hunter2@/prgate", "must be postgresql://"),
        ("PRGATE_DATABASE_URL", "postgres://me:hunter2@/prgate?host={tmp}", "cannot use the database"),
        ("PRGATE_DATABASE_URL", "sqlite:///{tmp}/notes.txt", "not a database"),
    ],
)
def test_a_bad_setting_is_explained(configured, tmp_path, name, value, complaint):
    (tmp_path / "notes.txt").write_text("These are notes.\n" * 100)
    configured.setenv(name, value.format(tmp=tmp_path))
    run = prgate("serve", "--port=0")
    assert (run.status, complaint in run.stderr, "hunter2" in run.stderr) == (2, True, False), run.stderr


def test_other_mistakes_are_explained(configured):
    assert "PostgreSQL" in prgate("worker").stderr
    assert "there is no database" in prgate("serve", "--export").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in prgate("serve", "--port", taken.getsockname()[1]).stderr
    configured.setitem(sys.modules, "dbos", None)
    assert "`app` extra" in prgate("serve").stderr


def test_the_key_is_read_as_people_store_it(app, configured, tmp_path):
    pem = app.private_key
    for form in (pem.replace("\n", "\\n"), pem.replace("\n", " "), f'"{pem}"', base64.b64encode(pem.encode()).decode()):
        configured.setenv("PRGATE_PRIVATE_KEY", form)
        assert read_settings().private_key == pem
    configured.delenv("PRGATE_PRIVATE_KEY")
    configured.setenv("PRGATE_PRIVATE_KEY_FILE", str(tmp_path / "key.pem"))
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "key.pem").write_text(pem, encoding, newline="\r\n")
        assert read_settings().private_key == pem


def test_a_log_line_is_one_line_and_holds_no_secret(app):
    hidden = secrets.token_hex(12)
    leaks = (f"ghs_7_{hidden}.{hidden}", f"postgresql://me:{hidden}@db/x", f"Authorization: Basic {hidden}")
    try:
        raise ValueError(f"{app.webhook_secret} {app.private_key}")
    except ValueError:
        record = logging.LogRecord("prgate", logging.ERROR, "", 0, "first\nsecond", (), sys.exc_info())
    record.fields = {"problem": " and ".join(leaks), "number": 7}
    line = JsonLines([app.webhook_secret, None]).format(record)
    assert not any(text in line for text in ("\n", hidden, app.webhook_secret, app.private_key.splitlines()[1]))
    assert json.loads(line)["number"] == 7
