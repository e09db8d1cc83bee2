"""Publishes a conclusion as a check run, which a branch's rules can pin to the App."""

from typing import Any

from prgate.github import presentation
from prgate.github.conclusion import Conclusion
from prgate.github.events import STATUS_NAME
from prgate.github.remote import Remote
from prgate.model.finding import Finding, Severity
from prgate.model.verdict import State
from prgate.model.wording import count, shortened
from prgate.report.escaping import printable
from prgate.report.markup import markdown_text

ACCEPT_BUTTON = {"label": "Accept ownership", "description": "Only the named owner's click counts", "identifier": "own"}

_SUMMARY_BYTES = 65_535
_TITLE_CHARACTERS = 200
_MESSAGE_CHARACTERS = 2000
_ANNOTATIONS_PER_REQUEST = 50
_MOST_ANNOTATIONS = 200
# Not `neutral` or `skipped`, which satisfy a required check.
_CONCLUSIONS = {State.PASS: "success", State.FAIL: "failure", State.ERROR: "failure", State.PENDING: "action_required"}
_LEVELS = {Severity.BLOCK: "failure", Severity.REVIEW: "warning", Severity.WARN: "notice"}


class CheckRun:
    """A completed run cannot be reopened and its annotations only grow, so each conclusion gets a run of its own.

    GitHub counts the newest run of a name.
    """

    def __init__(self, remote: Remote, details_url: str | None = None) -> None:
        self._remote = remote
        self._details = {"details_url": details_url} if details_url else {}
        self._running: dict[str, int] = {}

    def start(self, commit: str, *, withdraws: bool = True) -> None:
        if withdraws:
            self._running[commit] = self._create(commit, {"status": "in_progress"})

    def finish(self, conclusion: Conclusion) -> None:
        findings = presentation.annotated(conclusion.decisive) if conclusion.decisive else []
        annotations = [_annotation(finding) for finding in findings[:_MOST_ANNOTATIONS]]
        output = _output(conclusion, len(findings) - len(annotations))
        ending = {"status": "completed", "conclusion": _CONCLUSIONS[conclusion.state], **_button(conclusion)}
        run = self._running.pop(conclusion.commit, None) or self._create(conclusion.commit, ending | {"output": output})
        path = f"{self._remote.path}/check-runs/{run}"
        while len(annotations) > _ANNOTATIONS_PER_REQUEST:
            batch, annotations = annotations[:_ANNOTATIONS_PER_REQUEST], annotations[_ANNOTATIONS_PER_REQUEST:]
            self._remote.client.request("PATCH", path, {"output": output | {"annotations": batch}})
        self._remote.client.request("PATCH", path, ending | {"output": output | {"annotations": annotations}})

    def _create(self, commit: str, state: dict[str, Any]) -> int:
        run = {"name": STATUS_NAME, "head_sha": commit, **state, **self._details}
        # Sent twice, it leaves an older run unfinished, which the newer one hides.
        return int(self._remote.client.request("POST", f"{self._remote.path}/check-runs", run).value["id"])


def _output(conclusion: Conclusion, left_out: int) -> dict[str, Any]:
    title = shortened(printable(f"{conclusion.state}: {conclusion.headline}"), _TITLE_CHARACTERS)
    if not conclusion.decisive:
        problem = markdown_text(shortened(conclusion.headline, _MESSAGE_CHARACTERS))
        return {"title": title, "summary": f"{problem}\n\nRe-run this check, or comment `/prgate`, to judge it again."}
    notes = [f"The mildest {count(left_out, 'finding')} went without an annotation."] if left_out else []
    return {"title": title, "summary": presentation.markdown(conclusion.decisive, conclusion, _SUMMARY_BYTES, notes)}


def _button(conclusion: Conclusion) -> dict[str, Any]:
    """A click names no pull request from a fork, so the run carries the number."""
    for judgement in conclusion.judgements:
        if judgement.verdict and judgement.verdict.signatures.owner and not judgement.verdict.signatures.owner_accepted:
            return {"actions": [ACCEPT_BUTTON], "external_id": str(judgement.conversation.number)}
    return {}


def _annotation(finding: Finding) -> dict[str, Any]:
    line = max(finding.line or 1, 1)
    parts = (shortened(printable(text), _MESSAGE_CHARACTERS) for text in (finding.message, finding.fix) if text)
    return {
        "path": printable(finding.path or ""),
        "start_line": line,
        "end_line": line,
        "annotation_level": _LEVELS[finding.severity],
        "title": shortened(printable(f"{finding.requirement} ({finding.id})"), _TITLE_CHARACTERS),
        "message": "\n".join(parts),
    }
