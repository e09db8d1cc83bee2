"""`prgate serve --setup`: one page that hands GitHub the manifest, and one that receives the App's secrets."""

import base64
import hmac
import json
import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fastapi import Request, Response

from prgate.app.settings import github_server, public_url
from prgate.app.web.rendering import message, page
from prgate.app.web.server import address_of, listen, server_for
from prgate.app.web.site import empty_site
from prgate.app.web.visitors import CALLBACK_PATH, not_found
from prgate.app.web.webhook import WEBHOOK_PATH
from prgate.github.locating import PUBLIC_SERVER, api_url_of
from prgate.github.manifest import PERMISSIONS, Registration, form_address, manifest, register
from prgate.model.errors import PrgateError

SETTINGS_FILE = Path("prgate.env")

_NAME_CHARACTERS = 34


def set_up(host: str, port: int, organisation: str | None) -> None:
    url, github = public_url(), github_server()
    if not url:
        raise PrgateError("set PRGATE_URL to the address at which GitHub will reach this server")
    if SETTINGS_FILE.exists() or SETTINGS_FILE.is_symlink():
        raise PrgateError(f"{SETTINGS_FILE} exists, and may hold another App's only key: move it away first")
    if not os.access(".", os.W_OK):
        raise PrgateError(f"{SETTINGS_FILE} cannot be written in this folder")
    site, state = empty_site(), secrets.token_urlsafe(24)
    server = server_for(site)
    name = f"prgate-{organisation or urlsplit(url).hostname}"[:_NAME_CHARACTERS]

    def refuse_strangers(request: Request) -> None:
        if not hmac.compare_digest(request.query_params.get("state", "").encode(), state.encode()):
            raise not_found()

    @site.get("/setup")
    def offer(request: Request) -> Response:
        refuse_strangers(request)
        described = manifest(name, url, url + WEBHOOK_PATH, url + CALLBACK_PATH, f"{request.base_url}setup/done")
        form: dict[str, Any] = {"action": form_address(github, organisation, state), "manifest": json.dumps(described)}
        return page("setup", forms_go_to=github, permissions=PERMISSIONS, organisation=organisation, url=url, **form)

    @site.get("/setup/done")
    def receive(request: Request, code: str) -> Response:
        refuse_strangers(request)
        registration = register(api_url_of(github).rstrip("/"), code)
        _write_settings(registration, url, github)
        server.should_exit = True
        install = f"{registration.page}/installations/new"
        print(f"Wrote {SETTINGS_FILE}: keep it secret. Start the App, then install it at {install}\n")
        print(f"    set -a; . ./{SETTINGS_FILE}; prgate serve")
        advice = f"Its settings are in `{SETTINGS_FILE}`. Start `prgate serve` with them, then choose its repositories."
        return message(200, "The App is registered", advice, link=("Install it", install))

    with listen(host, port) as listener:
        print(f"Open {address_of(listener)}/setup?state={state}", flush=True)
        server.run([listener])


def _write_settings(registration: Registration, url: str, github: str) -> None:
    """One unquoted word a line is the only form that a shell, systemd and Docker all read alike."""
    values = {
        "PRGATE_APP_ID": registration.id,
        "PRGATE_URL": url,
        "PRGATE_CLIENT_ID": registration.client_id,
        "PRGATE_CLIENT_SECRET": registration.client_secret,
        "PRGATE_WEBHOOK_SECRET": registration.webhook_secret,
        "PRGATE_PRIVATE_KEY": base64.b64encode(registration.private_key.encode()).decode(),
    }
    if github != PUBLIC_SERVER:
        values["GITHUB_SERVER_URL"] = github
    with os.fdopen(os.open(SETTINGS_FILE, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.writelines(f"{name}={value}\n" for name, value in values.items())
