"""Finds the bundled data, which is inside an installed package and beside a checked-out one."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from prgate.system.cache import Cache

PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = PACKAGE if (PACKAGE / "policies").is_dir() else PACKAGE.parent
POLICIES = _ROOT / "policies"
TEMPLATES = _ROOT / "templates"


@cache
def bundled(name: str) -> Any:
    """A YAML file under policies/. The value is shared, so do not change it."""
    source = (POLICIES / name).read_bytes()
    # A run reads a hundred of these, and JSON loads much faster than YAML.
    converted, key = Cache("data"), hashlib.sha256(source).hexdigest()
    if (as_json := converted.get(key)) is None:
        import yaml

        value = yaml.load(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        converted.put(key, as_json := json.dumps(value, default=str).encode())
    return json.loads(as_json)


def bundled_folder(folder: str) -> list[Any]:
    return [bundled(f"{folder}/{path.name}") for path in sorted((POLICIES / folder).glob("*.yml"))]
