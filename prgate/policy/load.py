"""Builds the policy in force: the bundled defaults, then what a repository's file extends, then that file."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import msgspec

from prgate.model.change import Tree
from prgate.model.errors import LimitError, PolicyError
from prgate.model.policy import Policy
from prgate.policy.document import Document, nearest, parse
from prgate.policy.layers import Layer
from prgate.policy.locks import refuse_loosening
from prgate.system.data import bundled_folder

POLICY_PATHS = (".prgate/policy.yml", ".prgate/policy.yaml")

_OWN_FIELDS = ("mode", "accountability", "approvals", "solo", "severity", "waivers")
_NOT_SETTINGS = ("extends", "requirements")


def find_policy(tree: Tree) -> Document | None:
    """A policy that is there but cannot be read is an error, never a fall back to the defaults."""
    for folder in tree.children(""):
        if folder.lower() == ".prgate" and (folder != ".prgate" or tree.entry(folder)):
            raise PolicyError(f"{folder} must be a plain folder named .prgate, in lower case")
    paths = [path for path in tree.children(".prgate") if path.lower() in POLICY_PATHS]
    if len(paths) > 1:
        raise PolicyError(f"both {paths[0]} and {paths[1]} exist: keep one")
    if not paths:
        return None
    try:
        text = tree.text(paths[0])
    except LimitError as error:
        raise PolicyError(str(error)) from error
    if text is None:
        raise PolicyError(f"{paths[0]} must be a regular file, not a link or a folder")
    return parse(text, paths[0])


def load_policy(layer: Layer | None) -> Policy:
    """With no layer, the bundled defaults."""
    lineage = layer.lineage() if layer else []
    policy = _combined(lineage)
    for ancestor in lineage[:-1]:
        if any(record.get("locked") for record in ancestor.document.value.get("requirements", ())):
            promised = ancestor.lineage()
            others = [other.document for other in lineage if other not in promised]
            refuse_loosening(_combined(promised), policy, others)
    return policy


def _combined(layers: Sequence[Layer]) -> Policy:
    settings: dict[str, Any] = {}
    for defaults in bundled_folder("defaults"):
        settings = _merged(settings, defaults)
    requirements = {record["id"]: record for topic in bundled_folder("requirements") for record in topic}
    for document in (layer.document for layer in layers):
        requirements |= _own_requirements(document, requirements)
        _refuse_unknown_ids(document, requirements)
        settings = _merged(settings, {key: value for key, value in document.value.items() if key not in _NOT_SETTINGS})
    records = sorted(map(_with_severity, requirements.values()), key=lambda record: "source" not in record)
    # Without the files' names, so that one rulebook has one digest wherever it is read from.
    rulebook = json.dumps([settings, [{**record, "source": ""} for record in records]], sort_keys=True, default=str)
    fields = {
        **{key: settings[key] for key in _OWN_FIELDS},
        "settings": {key: value for key, value in settings.items() if key not in _OWN_FIELDS},
        "requirements": records,
        "files": tuple(dict.fromkeys(file for layer in layers for file in layer.files)),
        "digest": hashlib.sha256(rulebook.encode()).hexdigest()[:12],
        "source": layers[-1].document.name if layers else None,
    }
    return msgspec.convert(fields, Policy, strict=False)


def _merged(under: Any, over: Any) -> Any:
    """Mappings merge, lists grow, and anything else is replaced."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merged(under.get(key), value) for key, value in over.items()}
    return under + over if isinstance(under, list) and isinstance(over, list) else over


def _with_severity(record: dict[str, Any]) -> dict[str, Any]:
    """One that gives no severity blocks if it has a check, and is guidance if it has none."""
    return {"severity": "block" if record.get("enforced_by") else "warn", **record}


def _own_requirements(document: Document, inherited: dict[str, Any]) -> dict[str, Any]:
    """One that reuses an id replaces the fields that it gives."""
    own: dict[str, Any] = {}
    for index, record in enumerate(document.value.get("requirements", ())):
        id = record["id"]
        if id in own:
            raise document.error(("requirements", index, "id"), f"duplicate requirement {id!r}")
        own[id] = {**inherited.get(id, {}), **record}
        if record.get("enforced_by") and id in inherited and "source" not in inherited[id]:
            own[id]["enforced_by"] = _with_bundled_checks(record["enforced_by"], inherited[id])
        # A bundled requirement's paths must not start to confine its check just because a policy locks it.
        if id not in inherited or "applies_to" in record:
            own[id]["source"] = document.name
        if "rule" not in own[id]:
            raise document.error(("requirements", index), f"the requirement {id!r} needs 'rule'{_alike(id, inherited)}")
    return own


def _with_bundled_checks(given: list[Any], bundled: dict[str, Any]) -> list[Any]:
    """An id may be reused by accident, or be bundled by a later release, and that must switch no check off."""
    named = {options["check"] for options in given}
    return given + [options for options in bundled.get("enforced_by", ()) if options["check"] not in named]


def _alike(id: str, known: dict[str, Any]) -> str:
    hint = nearest(id, known)
    return hint if "did you mean" in hint else ""


def _refuse_unknown_ids(document: Document, requirements: dict[str, Any]) -> None:
    waivers = enumerate(document.value.get("waivers", ()))
    named = [
        *((("severity", id), id) for id in document.value.get("severity", ())),
        *((("waivers", index, "requirement"), waiver["requirement"]) for index, waiver in waivers),
    ]
    for place, id in named:
        if id not in requirements:
            raise document.error(place, f"unknown requirement {id!r}{_suggestion(id, requirements)}")


def _suggestion(id: str, requirements: dict[str, Any]) -> str:
    users = [
        record["id"]
        for record in requirements.values()
        if any(options["check"] == id for options in record.get("enforced_by", ()))
    ]
    return f"; that is a check, and its requirements are {', '.join(users)}" if users else nearest(id, requirements)
