"""The servers that tests need, each started afresh beside every run."""

import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import msgspec

from prgate.system.data import bundled


@dataclass(frozen=True)
class Service:
    name: str
    run: str
    port: int
    ready: str | None = None
    """Must succeed once the port answers."""
    programs: tuple[str, ...] = ()
    package: str | None = None
    """Debian's package of a bundled server."""
    env: Mapping[str, str] = field(default_factory=dict)


def services_from(settings: Mapping[str, Mapping[str, Any] | None]) -> list[Service]:
    return [_service(name, options or {}) for name, options in settings.items()]


def _service(name: str, options: Mapping[str, Any]) -> Service:
    defaults = {} if "run" in options else bundled("services.yml")[name]
    fields = {"name": name, **defaults, **options}
    fields["port"] = fields.get("port") or _free_port()
    in_url = {key: quote(str(value), safe="") for key, value in fields.items()}
    prefix = re.sub(r"\W", "_", name).upper()
    env = {f"{prefix}_HOST": "127.0.0.1", f"{prefix}_PORT": str(fields["port"])}
    for variable, text in defaults.get("env", {}).items():
        env[variable] = text.format_map(in_url if "://" in text else fields)
    return msgspec.convert({**fields, "env": env}, Service)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])
