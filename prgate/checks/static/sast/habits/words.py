"""The words of policies/{access,dropped_checks,exposure}.yml, and names in the form that they are written in."""

import re
from functools import cache, lru_cache

from prgate.code.tree import Node
from prgate.system.data import bundled


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile({**bundled("access.yml"), **bundled("dropped_checks.yml"), **bundled("exposure.yml")}[key])


@lru_cache(maxsize=20_000)
def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[- ]", "_", name).lower()


def is_one_of(key: str, name: str) -> bool:
    return bool(pattern(key).fullmatch(snake(name).strip("_") or name))


def mentions(key: str, name: str) -> bool:
    return bool(pattern(key).search(snake(name)))


def spelled(node: Node) -> str:
    """As dotted names, with keys that are written out: `req.query["id"]` and `req.query.get("id")` end in `id`."""
    if node.kind == "member":
        return f"{spelled(node.parts[0])}.{node.value}"
    if node.kind in ("index", "call"):
        keys = [key.value for key in node.parts[1:2] if key.kind == "string" and re.fullmatch(r"[\w-]+", key.value)]
        return ".".join([spelled(node.parts[0]), *keys])
    return node.value if node.kind == "name" else ""


def last_word(node: Node) -> str:
    return spelled(node).rpartition(".")[2]
