"""A repository may tighten a requirement that a rulebook above it locks, and never loosen it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from prgate.model.policy import Policy, Requirement
from prgate.policy.document import Document, Place
from prgate.system.data import bundled

Loosening = tuple[str, str]
"""The field or setting at fault, and what it does."""


def refuse_loosening(promised: Policy, actual: Policy, documents: Sequence[Document]) -> None:
    """`documents` are the files that `actual` has and `promised` has not."""
    for locked in promised.in_force:
        now = actual.requirement(locked.id)
        if not locked.locked or not now:
            continue
        for key, how in (
            *_loosened_fields(locked, promised, now, actual),
            *_loosened_settings(locked, promised, actual),
        ):
            document, place = _culprit(documents, locked.id, key)
            raise document.error(place, f"{locked.id} is locked by {promised.source}, so {how}")


def _loosened_fields(locked: Requirement, promised: Policy, now: Requirement, actual: Policy) -> Iterator[Loosening]:
    for options in locked.enforced_by:
        if not any(_is_as_strict(other, options) for other in now.enforced_by):
            yield "enforced_by", f"enforced_by must keep {json.dumps(options)}, or tighten it"
    severity = promised.severity_of(locked)
    if actual.severity.get(now.id) == "off" or actual.severity_of(now).rank > severity.rank:
        yield "severity", f"its severity cannot be lowered from {severity}"
    if not now.locked:
        yield "locked", "it cannot be unlocked"
    if now.status != "active":
        yield "status", "it must stay active"
    if now.rule != locked.rule:
        yield "rule", "its rule cannot be reworded: add a requirement of your own"
    was, reach = locked.applies_to, now.applies_to
    paths, new_paths = (version.applies_to.paths if version.source else () for version in (locked, now))
    is_told_less = was.always > reach.always or not set(was.topics) <= set(reach.topics)
    if is_told_less or not _covers(new_paths, paths) or not _covers(reach.frameworks, was.frameworks):
        yield "applies_to", "what it applies to cannot be narrowed"


def _loosened_settings(locked: Requirement, promised: Policy, actual: Policy) -> Iterator[Loosening]:
    checks = {options["check"] for options in locked.enforced_by}
    for key, setting in bundled("locks.yml")["settings"].items():
        if checks and ("checks" not in setting or checks.intersection(setting["checks"])):
            was, now = (_setting(policy, key) for policy in (promised, actual))
            if not _is_tighter(setting["tighter"], now, was):
                yield key.partition(".")[0], f"the setting {key} cannot be loosened"


def _setting(policy: Policy, key: str) -> Any:
    value: Any = {**vars(policy), **policy.settings}
    for part in key.split("."):
        value = (value or {}).get(part)
    return value


def _is_as_strict(options: Mapping[str, Any], locked: Mapping[str, Any]) -> bool:
    directions = bundled("locks.yml")["options"]
    names = options.keys() | locked.keys()
    return all(_is_tighter(directions.get(name, "same"), options.get(name), locked.get(name)) for name in names)


def _is_tighter(direction: Any, now: Any, was: Any) -> bool:
    """Or equal. None is a value left out; policies/locks.yml explains the directions."""
    if now == was:
        return True
    match direction:
        case "wider":
            return _covers(now or (), was or ())
        case "fewer":
            return _takes_in(was or (), now or ())
        case "lower" | "higher" | "more" | "given" if was is None or now is None:
            return was is None
        case "lower":
            return bool(now < was)
        case "higher":
            return bool(now > was)
        case "more":
            return isinstance(now, list) and _takes_in(now, was)
        case {"value": value}:
            return bool((now or False) == value)
    return False


def _covers(wider: Sequence[str], narrower: Sequence[str]) -> bool:
    """For lists in which nothing means everything."""
    return not wider or (bool(narrower) and _takes_in(wider, narrower))


def _takes_in(wider: Sequence[str], narrower: Sequence[str]) -> bool:
    """The order of patterns matters once there is an exception, so then they must stay in theirs."""
    if not any(str(item).startswith("!") for item in wider):
        return all(item in wider or str(item).startswith("!") for item in narrower)
    added = wider[len(narrower) :]
    return list(wider[: len(narrower)]) == list(narrower) and not any(item.startswith("!") for item in added)


def _culprit(documents: Sequence[Document], id: str, key: str) -> tuple[Document, Place]:
    for document in reversed(documents):
        if key == "severity" and id in document.value.get("severity", ()):
            return document, ("severity", id)
        for index, record in enumerate(document.value.get("requirements", ())):
            if record["id"] == id and key in record:
                return document, ("requirements", index, key)
        if key != "severity" and key in document.value:
            return document, (key,)
    return documents[-1], ()
