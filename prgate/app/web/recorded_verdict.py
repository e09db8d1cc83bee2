"""Reads a verdict back from the JSON report in the record, the one form of it that never changes."""

from collections.abc import Mapping
from typing import Any

import msgspec

from prgate.model.verdict import Verdict


def recorded_verdict(report: Mapping[str, Any]) -> Verdict | None:
    """None where an error prevented one."""
    if "error" in report:
        return None
    fields = {
        **report,
        "state": report["verdict"],
        "outcomes": [_outcome(check) for check in report["checks"]],
        "signatures": report["people"],
        "observing": report["mode"] == "observe",
        "judged_people": report["people"]["judged"],
    }
    return msgspec.convert(fields, Verdict)


def _outcome(check: Mapping[str, Any]) -> dict[str, Any]:
    unexamined = [{"path": path, "reason": reason} for path, reason in check["unexamined_reasons"].items()]
    return {"check": check["id"], "stage": check["stage"], "result": {**check, "unexamined": unexamined}}
