"""The report as one self-contained page."""

from prgate.model.verdict import Verdict
from prgate.report.markup import html_templates
from prgate.report.summary import Findings


def render(verdict: Verdict) -> str:
    return html_templates().get_template("report.html.j2").render(verdict=verdict, findings=Findings.of(verdict))
