"""SARIF as GitHub's code scanning wants it."""

import base64
import gzip
from dataclasses import replace

from prgate.github.remote import Remote
from prgate.model.errors import LimitError
from prgate.model.verdict import Verdict
from prgate.report import sarif_report

KEPT_RESULTS = 5000
_PACKED_BYTES = 10_000_000


def uploadable_sarif(verdict: Verdict) -> tuple[str, int]:
    """The log, and how many of the mildest findings it leaves out."""
    findings = verdict.open_findings()
    kept = replace(verdict, findings=findings[:KEPT_RESULTS])
    return sarif_report.render(kept, for_upload=True), max(len(findings) - KEPT_RESULTS, 0)


def upload_sarif(remote: Remote, number: int, commit: str, sarif: str) -> None:
    packed = gzip.compress(sarif.encode())
    if len(packed) > _PACKED_BYTES:
        raise LimitError("the SARIF log is larger than GitHub's limit of 10 MB")
    upload = {"commit_sha": commit, "ref": f"refs/pull/{number}/head", "sarif": base64.b64encode(packed).decode()}
    remote.client.request("POST", f"{remote.path}/code-scanning/sarifs", upload)
