"""Carries typed facts in a result, which is cached and uploaded as JSON."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from prgate.model.facts import Facts
from prgate.model.finding import Result, Status
from prgate.system.records import checked, to_json

Kind = TypeVar("Kind", bound=Facts)


def stored(facts: Facts) -> dict[str, Any]:
    """For `Result.facts`."""
    return dict(json.loads(to_json(facts)))


def facts_in(results: Mapping[str, Result], kind: type[Kind]) -> Kind | None:
    """None if the check did not look. Types are checked, since the change can forge a dynamic result."""
    result = results.get(kind.CHECK)
    if result is None or result.status not in (Status.RAN, Status.NOT_APPLICABLE):
        return None
    return checked(result.facts, kind, f"the reported result of {kind.CHECK}")
