"""What someone with no rights in the repository can put into a job. zizmor does not tell them from maintainers."""

import re
from collections.abc import Iterator, Sequence

from prgate.checks.static.workflows.zizmor import Audit

_EVENT_TEXT = re.compile(
    r"(?i)github\W+(?:head_ref|event\W+(?:issue|pull_request(?!\W+base)|comment|review|review_comment|discussion|answer"
    r"|pages|commits|head_commit|workflow_run|forkee|changes|check_run|check_suite)\b)"
    r"|tojson\(\s*github(?:\.event)?\s*\)"
)
_SET_BY_GITHUB = re.compile(
    r"[\w.]+\.(?:event|status|conclusion|state|type|login|draft|merged|author_association|\w*(?:id|url|sha|number|_at))"
)
_YES_OR_NO = re.compile(r"(?i)!?(?:contains|startswith|endswith)\([^()]*\)|[\w.]+ *[=!]= *(?:'[^']*'|[\w.]+)")
_EXPRESSION = re.compile(r"\$\{\{([^{}]{1,500})\}\}")
_HEAD_CHECKOUT = re.compile(
    r"""^[ \t]*ref:.{0,200}(?:pull_request\.head\.|head_(?:ref|sha|branch)|merge_commit_sha|refs/pull/)"""
    r"|^[^#]{0,200}\bgh pr checkout\b"
)


def is_from_outsiders(audit: Audit, workflow: str) -> bool:
    """Whether an injected expression holds an outsider's text, itself or through a variable."""
    if audit.name != "template-injection":
        return False
    if variable := re.fullmatch(r"env\.([\w-]+)", audit.flagged.strip()):
        values = re.findall(rf"(?m)^[ \t]*{variable[1]}:(.*)$", workflow)
        return any(_is_their_text(expression) for value in values for expression in _EXPRESSION.findall(value))
    return audit.severity in ("high", "medium") and audit.confidence == "high" and _is_their_text(audit.flagged)


def _is_their_text(expression: str) -> bool:
    is_harmless = _SET_BY_GITHUB.fullmatch(expression.strip()) or _YES_OR_NO.fullmatch(expression.strip())
    return bool(_EVENT_TEXT.search(expression)) and not is_harmless


def untrusted_checkouts(audits: Sequence[Audit], workflow: str) -> Iterator[Audit]:
    """zizmor flags a privileged trigger once, and so says nothing of the later change that makes it a way in."""
    if any(audit.name == "dangerous-triggers" for audit in audits):
        description = "a job with the repository's secrets checks out a pull request"
        for number, line in enumerate(workflow.split("\n"), 1):
            if _HEAD_CHECKOUT.search(line):
                annotation = "any step that runs its code hands them to its author"
                yield Audit("untrusted-checkout", description, annotation, "high", "medium", number, line.strip(), ())
