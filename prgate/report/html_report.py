"""The review page, as one self-contained file."""

from prgate.model.verdict import Verdict
from prgate.report.annotated_diff import AnnotatedDiff
from prgate.report.markup import html_templates
from prgate.report.overview import Overview


def render(verdict: Verdict) -> str:
    overview = Overview.of(verdict)
    template = html_templates().get_template("report.html.j2")
    return template.render(verdict=verdict, overview=overview, diff=AnnotatedDiff(overview, verdict.diff))
