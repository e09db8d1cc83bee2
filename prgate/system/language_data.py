"""The records of policies/languages/, for the layers below `prgate.code` too."""

from functools import cache
from typing import Any

from prgate.system.data import bundled_folder


@cache
def language_records() -> dict[str, dict[str, Any]]:
    return {name: record for file in bundled_folder("languages") for name, record in file.items()}


@cache
def source_suffixes() -> tuple[str, ...]:
    sources = (record for record in language_records().values() if record.get("is_source", True))
    return tuple(suffix for record in sources for suffix in record["suffixes"])
