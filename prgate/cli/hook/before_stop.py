"""Hands blocking findings back to an agent that is about to stop."""

import hashlib
from pathlib import Path

from prgate.engine import gate
from prgate.engine.inspect import Options
from prgate.model.errors import PrgateError
from prgate.model.finding import Severity
from prgate.model.verdict import State
from prgate.report import agent_report, summary
from prgate.system.cache import Cache


def blocking_findings(top: str, base: str | None, session: str) -> str | None:
    """None where the session has been told of them all, so that what an agent cannot fix does not return each turn."""
    verdict = gate.check(Path(top), base, options=Options(map=False))
    if verdict.state is State.ERROR:
        raise PrgateError(f"{summary.headline(verdict)}; `prgate check` says why")
    blocks = () if verdict.observing else verdict.open_findings(Severity.BLOCK)
    cache, key = Cache("stops"), hashlib.sha256(repr((top, session)).encode()).hexdigest()
    told = (cache.get(key) or b"").decode().split() if session else []
    cache.put(key, " ".join(finding.id for finding in blocks).encode())
    if all(finding.id in told for finding in blocks):
        return None
    heading = (
        f"prgate will block this change (rulebook {verdict.rulebook}). Fix these, or tell the user why you cannot:"
    )
    return agent_report.joined([heading, *agent_report.finding_lines(blocks)])
