"""What the flow engine does not read: templates, and the languages that have only Semgrep rules."""

from dataclasses import replace

from prgate.checks.static.sast.packs.scanning import scan_packs
from prgate.checks.static.sast.packs.templates import scan_templates
from prgate.code.changes import changed_code
from prgate.code.files import Role
from prgate.model.change import Change
from prgate.model.finding import Result, Severity


def scan_change(change: Change) -> Result:
    """`facts["scanned"]` lists the files that a rule applied to. In tests a block warns, and the rest is dropped."""
    results = (scan_packs(change), scan_templates(change))
    head = changed_code(change).head
    findings = []
    for finding in (finding for result in results for finding in result.findings):
        if head.role(finding.path or "") is not Role.TEST:
            findings.append(finding)
        elif finding.severity is Severity.BLOCK:
            findings.append(replace(finding, severity=Severity.WARN))
    return Result(
        tuple(findings),
        tuple(gap for result in results for gap in result.unexamined),
        facts={"scanned": sorted({path for result in results for path in result.facts["scanned"]})},
    )
