"""The trusted half: judges the event's pull request, then fills in the job's summary, annotations and outputs."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import Any

from github import Auth

from prgate.action import runner
from prgate.github import presentation
from prgate.github.case import JudgedPull
from prgate.github.client import Client
from prgate.github.code_scanning import upload_sarif, uploadable_sarif
from prgate.github.conclusion import CommitStatus, Conclusion
from prgate.github.events import EventTarget, target_of
from prgate.github.flow import Gate, problem_of
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.model.verdict import EXIT_STATUS, State, Verdict
from prgate.model.wording import count
from prgate.report import render
from prgate.report.json_report import render_error


def run_gate(name: str, payload: dict[str, Any]) -> int:
    uploads = _switch("upload-sarif", "PRGATE_UPLOAD_SARIF")
    target = _dispatched(payload) if name == "workflow_dispatch" else target_of(name, payload)
    if target is None:
        # A job that ends well here may be the required one, and must not pass for want of looking.
        if name not in ("issue_comment", "status", "merge_group"):
            raise PrgateError(f"prgate does not run on the event {name}: `prgate init` writes workflows that work")
        runner.say("this event can change no verdict")
        return 0
    settings = ("GITHUB_API_URL", "GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_TOKEN")
    api_url, server_url, repository, token = runner.require(*settings)
    remote = Remote(Client(api_url, Auth.Token(token)), server_url, repository)
    run_id = os.environ.get("GITHUB_RUN_ID")
    status = CommitStatus(remote, f"{remote.url}/actions/runs/{run_id}" if run_id else None)
    with contextlib.closing(remote.client), tempfile.TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP")) as clone:
        gate = Gate(remote, Path(clone), status, is_clone_kept=False)
        try:
            return _judge(gate, target, uploads=uploads and not target.queued_on)
        except Exception as error:
            if not gate.is_observing:
                raise
            runner.command("warning", problem_of(error), title="prgate")
            runner.set_outputs(verdict=State.ERROR)
            return 0


def _judge(gate: Gate, target: EventTarget, *, uploads: bool) -> int:
    conclusion = gate.run(target)
    if conclusion is None or conclusion.decisive is None:
        runner.say("no open pull request is concerned: it was closed, or has moved on to a newer commit")
        return 0
    _report(gate.remote, conclusion, conclusion.decisive, uploads=uploads)
    # A failed job stays on the commit after a later event has passed it, so the status alone carries the verdict.
    return 0 if conclusion.is_published else EXIT_STATUS[conclusion.state]


def _switch(input: str, variable: str) -> bool:
    value = os.environ.get(variable, "").strip().lower() or "false"
    if value not in ("true", "false"):
        raise PrgateError(f"the input `{input}` is `true` or `false`, not {value!r}")
    return value == "true"


def _dispatched(payload: dict[str, Any]) -> EventTarget:
    number = str((payload.get("inputs") or {}).get("pull", "")).strip().removeprefix("#")
    if not number.isdecimal():
        raise PrgateError(f"the workflow's input `pull` must be a pull request's number, not {number!r}")
    return EventTarget(int(number))


def _report(remote: Remote, conclusion: Conclusion, judgement: JudgedPull, *, uploads: bool) -> None:
    notes, folder = list(conclusion.refusals), runner.output_folder()
    if not conclusion.is_published:
        notes.append("The token is read-only, so this job's result stands for the verdict.")
    verdict, report = judgement.verdict, folder / "report.json"
    report.write_text(render(verdict, "json") if verdict else render_error(conclusion.headline))
    runner.set_outputs(verdict=judgement.state, report=report)
    if verdict:
        upload_to = (remote, judgement.conversation.number) if uploads else None
        notes += _write_sarif(verdict, folder / "report.sarif", upload_to)
    if left_out := runner.annotate(presentation.annotated(judgement)):
        notes.append(f"{count(left_out, 'finding')} went without an annotation: GitHub shows only 10 of each level.")
    runner.say(f"{judgement.state}: {conclusion.headline}")
    for note in notes:
        runner.say(note)
    runner.summarise(presentation.markdown(judgement, conclusion, runner.SUMMARY_BYTES, notes))


def _write_sarif(verdict: Verdict, path: Path, upload_to: tuple[Remote, int] | None) -> list[str]:
    sarif, left_out = uploadable_sarif(verdict)
    path.write_text(sarif)
    runner.set_outputs(sarif=path)
    notes = [f"The SARIF file leaves out the mildest {count(left_out, 'finding')}."] if left_out else []
    try:
        if upload_to:
            upload_sarif(*upload_to, verdict.head, sarif)
    except PrgateError as error:
        notes.append(f"SARIF was not uploaded: {error}. That needs code scanning and `security-events: write`.")
    return notes
