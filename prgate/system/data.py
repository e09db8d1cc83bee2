"""Finds the bundled data, which is inside an installed package and beside a checked-out one."""

from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = PACKAGE if (PACKAGE / "policies").is_dir() else PACKAGE.parent
POLICIES = _ROOT / "policies"
TEMPLATES = _ROOT / "templates"


@cache
def bundled(name: str) -> Any:
    """A YAML file under policies/. The value is shared, so do not change it."""
    import yaml

    return yaml.load((POLICIES / name).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def bundled_folder(folder: str) -> list[Any]:
    return [bundled(f"{folder}/{path.name}") for path in sorted((POLICIES / folder).glob("*.yml"))]
