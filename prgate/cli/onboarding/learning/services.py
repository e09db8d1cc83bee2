"""The servers that a job of CI starts, as its own containers or through Docker Compose."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from prgate.cli.onboarding.learning.ci import CiJob
from prgate.cli.onboarding.learning.installs import manifest, nearest
from prgate.code.config import items, table
from prgate.model.change import Tree

_COMPOSE_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_IMAGES = {"postgres": r"postgres|postgis|pgvector", "redis": r"redis|valkey"}
_POSTGRES_KEYS = {"user": "POSTGRES_USER", "password": "POSTGRES_PASSWORD", "database": "POSTGRES_DB"}
_UNPRIVILEGED_PORTS = range(1024, 65536)
_REFERENCE = re.compile(r"\$\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\}")
_ASSIGNMENT = re.compile(r"""^(\w+)=["']?(.*?)["']?$""", re.MULTILINE)


def services_of(tree: Tree, ci: CiJob) -> tuple[dict[str, dict[str, Any]], list[str]]:
    """The policy's `services`, and the names of those that prgate has no server for."""
    services: dict[str, dict[str, Any]] = {}
    unknown = []
    for name, container, variables in _containers(tree, ci):
        kind = next((kind for kind, image in _IMAGES.items() if re.search(image, str(container.get("image")))), None)
        if kind:
            services[kind] = {**(_account(container, variables) if kind == "postgres" else {}), **_port(container)}
        else:
            unknown.append(name)
    return services, unknown


def _containers(tree: Tree, ci: CiJob) -> Iterator[tuple[str, dict[str, Any], dict[str, str]]]:
    """Each with the variables that its settings may refer to."""
    for name, container in table(ci.job.document, "services").items():
        yield name, table(container), {}
    for command in ci.before:
        words = command.shell.words
        if "up" not in words or "compose" not in " ".join(words[:2]):
            continue
        options, operands = words[: words.index("up")], words[words.index("up") + 1 :]
        named = [options[place + 1] for place, word in enumerate(options[:-1]) if word in ("-f", "--file")]
        if path := nearest(tree, command.folder, named or _COMPOSE_FILES):
            defined = table(manifest(tree, "", path), "services")
            variables = dict(_ASSIGNMENT.findall(tree.text(posixpath.join(posixpath.dirname(path), ".env")) or ""))
            for name in [word for word in operands if not word.startswith("-")] or defined:
                yield name, table(defined, name), variables


def _account(container: Mapping[str, Any], variables: Mapping[str, str]) -> dict[str, str]:
    given = container.get("env") or container.get("environment")
    env = table(given) or dict(_ASSIGNMENT.findall("\n".join(map(str, items(given)))))
    filled = {
        key: _REFERENCE.sub(lambda found: variables.get(found[1], found[2] or ""), str(env.get(name, "")))
        for key, name in _POSTGRES_KEYS.items()
    }
    # As the image does, the database is named after its user.
    filled["database"] = filled["database"] or filled["user"]
    return {
        key: value for key, value in filled.items() if re.fullmatch(r"[^$]+" if key == "password" else r"[\w-]+", value)
    }


def _port(container: Mapping[str, Any]) -> dict[str, int]:
    published = re.search(r"(\d{4,5}):(\d+)", " ".join(map(str, items(container.get("ports")))))
    if not published or published[1] == published[2] or int(published[1]) not in _UNPRIVILEGED_PORTS:
        return {}
    return {"port": int(published[1])}
