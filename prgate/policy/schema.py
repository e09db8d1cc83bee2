"""The policy's JSON Schema: policies/schema/, plus the options of each check."""

from collections.abc import Sequence
from typing import Any

from prgate.model.check import Check
from prgate.system.data import bundled_folder

STRINGS = {"type": "array", "items": {"type": "string", "minLength": 1}}
GLOBS = {**STRINGS, "minItems": 1}
REGEX = {"type": "string", "format": "regex"}
COUNT = {"type": "integer", "minimum": 0}

_RULES = {**STRINGS, "description": "Only these kinds of finding. Without it, all of the check's."}


def _options(check: Check[Any]) -> dict[str, Any]:
    allowed: dict[str, Any] = {
        "properties": {"check": True, "rules": _RULES, **check.options},
        "additionalProperties": False,
    }
    if check.needs:
        allowed["allOf"] = [{"anyOf": [{"required": [name]} for name in group]} for group in check.needs]
    return {"if": {"properties": {"check": {"const": check.id}}, "required": ["check"]}, "then": allowed}


def policy_schema(checks: Sequence[Check[Any]]) -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "prgate policy",
        "type": "object",
        "properties": {key: schema for topic in bundled_folder("schema") for key, schema in topic.items()},
        "additionalProperties": False,
        "$defs": {
            "strings": STRINGS,
            "globs": GLOBS,
            "regex": REGEX,
            "enforcement": {
                "type": "object",
                "required": ["check"],
                "properties": {"check": {"enum": [check.id for check in checks]}},
                "allOf": [_options(check) for check in checks],
            },
        },
    }
