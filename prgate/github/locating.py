"""Finds the repository and the token that a person at a terminal means."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from github import Auth

from prgate.github.client import Client
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.system import process
from prgate.system.git.repository import Repository

PUBLIC_SERVER = "https://github.com"

_PULL_URL = re.compile(r"(https?://[^/@\s]+)/([^/\s]+/[^/\s]+)/pull/(\d{1,9})(?:[/?#]\S*)?", re.IGNORECASE)
_CLONE_URL = re.compile(r"(?:(\w+)://)?(?:[^/@]+@)?([\w.-]+)(?(1)(:\d+)?/|:)([^/]+/[^/]+?)(?:\.git)?/?")


def locate_pull(reference: str, folder: Path) -> tuple[Remote, int]:
    """`reference` is a pull request's address, or its number in the repository cloned in `folder`."""
    if match := _PULL_URL.fullmatch(reference.strip()):
        return connect(match[1].lower(), match[2]), int(match[3])
    if match := re.fullmatch(r"#?([0-9]{1,9})", reference.strip()):
        return locate_repository(folder), int(match[1])
    raise PrgateError(f"--pr takes a pull request's number or its address, and {reference!r} is neither")


def locate_repository(folder: Path) -> Remote:
    """In a fork's clone, pull requests belong to `upstream`."""
    repository = Repository.at(folder)
    for name in ("upstream", "origin"):
        if found := parse_clone_url(repository.ask("remote", "get-url", name) or ""):
            return connect(*found)
    raise PrgateError("this repository has no remote named upstream or origin on GitHub")


def parse_clone_url(url: str) -> tuple[str, str] | None:
    """The web address of the server, and "owner/repository"."""
    if not (match := _CLONE_URL.fullmatch(url)):
        return None
    scheme, host, port, name = match.groups()
    if scheme in ("http", "https"):
        return f"{scheme}://{host.lower()}{port or ''}", name
    return f"https://{host.lower().replace('ssh.github.com', 'github.com')}", name


def api_url_of(server_url: str) -> str:
    if server_url == _configured_server() and (configured := os.environ.get("GITHUB_API_URL")):
        return configured
    scheme, host = urlsplit(server_url)[:2]
    return f"{scheme}://api.{host}" if host == "github.com" or host.endswith(".ghe.com") else f"{server_url}/api/v3"


def connect(server_url: str, name: str) -> Remote:
    return Remote(Client(api_url_of(server_url), Auth.Token(_token_for(server_url)), patience=60), server_url, name)


def _configured_server() -> str:
    return (os.environ.get("GITHUB_SERVER_URL") or PUBLIC_SERVER).rstrip("/").lower()


def _token_for(server_url: str) -> str:
    """An address can come from anyone, so a token goes only to the server that it is for."""
    host = urlsplit(server_url).netloc
    if server_url == _configured_server():
        for variable in ("GH_TOKEN", "GITHUB_TOKEN"):
            if token := os.environ.get(variable, "").strip():
                return token
    if server_url.startswith("https://") and shutil.which("gh"):
        # Given one of these variables, gh hands its value out for any host.
        environment = {name: value for name, value in os.environ.items() if not name.endswith("_TOKEN")}
        done = process.run(["gh", "auth", "token", f"--hostname={host}"], env=environment, seconds=30)
        if done.returncode == 0 and done.stdout.strip():
            return done.stdout.decode().strip()
    also = "" if server_url == _configured_server() else f" and GITHUB_SERVER_URL={server_url}"
    raise PrgateError(f"there is no token for {host}: set GH_TOKEN{also}, or run `gh auth login`")
