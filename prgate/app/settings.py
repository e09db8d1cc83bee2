"""The App's settings, all from the environment."""

import base64
import contextlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from platformdirs.unix import Unix

from prgate.github.locating import PUBLIC_SERVER, api_url_of
from prgate.model.errors import PrgateError
from prgate.model.limits import MEGABYTE
from prgate.model.wording import listing
from prgate.system.text import read_text

SECRET_VARIABLES = ("PRGATE_PRIVATE_KEY", "PRGATE_WEBHOOK_SECRET", "PRGATE_CLIENT_SECRET", "PRGATE_DATABASE_URL")

_PEM = re.compile(r"(-----BEGIN [A-Z ]+-----)(.*?)(-----END [A-Z ]+-----)", re.DOTALL)
_SIGN_IN = ("PRGATE_CLIENT_ID", "PRGATE_CLIENT_SECRET", "PRGATE_URL")


@dataclass(frozen=True)
class AppSettings:
    app_id: int
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)
    database_url: str = field(repr=False)
    server_url: str
    api_url: str
    url: str | None
    """Where people reach the pages."""
    client_id: str | None
    client_secret: str | None = field(repr=False)
    jobs: int
    sweep_seconds: int
    takeover_seconds: int
    clone_bytes: int


def read_settings() -> AppSettings:
    given = {name: value.strip() for name, value in os.environ.items() if value.strip()}
    _refuse_missing(given)
    server_url = github_server()
    return AppSettings(
        app_id=_number(given, "PRGATE_APP_ID", 0),
        private_key=_private_key(given),
        webhook_secret=given["PRGATE_WEBHOOK_SECRET"],
        database_url=database_url(),
        server_url=server_url,
        api_url=api_url_of(server_url).rstrip("/"),
        url=public_url(),
        client_id=given.get("PRGATE_CLIENT_ID"),
        client_secret=given.get("PRGATE_CLIENT_SECRET"),
        jobs=_number(given, "PRGATE_JOBS", 2),
        sweep_seconds=_number(given, "PRGATE_SWEEP_SECONDS", 600),
        takeover_seconds=_number(given, "PRGATE_TAKEOVER_SECONDS", 60),
        clone_bytes=_number(given, "PRGATE_CLONE_MEGABYTES", 10_000) * MEGABYTE,
    )


def database_url() -> str:
    if given := os.environ.get("PRGATE_DATABASE_URL", "").strip():
        return given
    # The same place on every system, since a database that seemed to vanish would be started afresh.
    return f"sqlite:///{Unix('prgate').user_data_path / 'app.sqlite'}"


def github_server() -> str:
    return (_address("GITHUB_SERVER_URL") or PUBLIC_SERVER).lower()


def public_url() -> str | None:
    url = _address("PRGATE_URL")
    if url and urlsplit(url).path:
        raise PrgateError(f"PRGATE_URL must have no path, as in https://prgate.example.com, and {url!r} has one")
    return url


def _address(name: str) -> str | None:
    url = os.environ.get(name, "").strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./-]*)?", url, re.IGNORECASE | re.ASCII):
        raise PrgateError(f"{name} must be an address that starts with https:// or http://, and {url!r} is not")
    return url or None


def _refuse_missing(given: Mapping[str, str]) -> None:
    needed = ["PRGATE_APP_ID", "PRGATE_PRIVATE_KEY", "PRGATE_WEBHOOK_SECRET"]
    if "PRGATE_PRIVATE_KEY_FILE" in given:
        needed.remove("PRGATE_PRIVATE_KEY")
    if "PRGATE_CLIENT_ID" in given or "PRGATE_CLIENT_SECRET" in given:
        needed += _SIGN_IN
    missing = [name.replace("_KEY", "_KEY (or PRGATE_PRIVATE_KEY_FILE)") for name in needed if name not in given]
    if missing:
        names = listing(missing, most=len(needed))
        raise PrgateError(f"set {names}; `prgate serve --setup` registers an App and writes its settings")


def _number(given: Mapping[str, str], name: str, default: int) -> int:
    if name in given and not re.fullmatch(r"[1-9][0-9]{0,11}", given[name]):
        raise PrgateError(f"{name} must be a whole number above 0, not {given[name][:30]!r}")
    return int(given.get(name, default))


def _private_key(given: Mapping[str, str]) -> str:
    if "PRGATE_PRIVATE_KEY" in given and "PRGATE_PRIVATE_KEY_FILE" in given:
        raise PrgateError("both PRGATE_PRIVATE_KEY and PRGATE_PRIVATE_KEY_FILE are set: keep one")
    source, text = "PRGATE_PRIVATE_KEY", given.get("PRGATE_PRIVATE_KEY", "")
    if file := given.get("PRGATE_PRIVATE_KEY_FILE"):
        source, text = file, read_text(Path(file), "private key", MEGABYTE)
    if "-----" not in text:
        with contextlib.suppress(ValueError):
            text = base64.b64decode(text).decode()
    # Settings forms and .env files turn a key's line breaks into spaces, or into a backslash and an n.
    match = _PEM.search(text.replace("\\r", "").replace("\\n", "\n"))
    pem = "\n".join([match[1], *match[2].split(), match[3], ""]) if match else ""
    with contextlib.suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(load_pem_private_key(pem.encode(errors="replace"), None), RSAPrivateKey):
            return pem
    raise PrgateError(f"{source} does not hold an RSA private key: give the whole .pem file that GitHub made")
