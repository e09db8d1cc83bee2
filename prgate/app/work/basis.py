"""Notes what a verdict rests on, and tells later whether that still holds, in far fewer calls than judging takes."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from prgate.app.store.checks import Basis
from prgate.github.artifacts import newest_artifact
from prgate.github.case import JudgedPull
from prgate.github.ci import read_ci
from prgate.github.conversation import Conversation
from prgate.github.events import STATUS_NAME
from prgate.github.remote import Remote
from prgate.model.finding import Stage, Status
from prgate.model.verdict import State
from prgate.model.wording import listing
from prgate.system.records import to_json


def basis_of(remote: Remote, judgement: JudgedPull, inspected: Basis) -> Basis:
    """`inspected` has the rules and the merge base, unless the change could not be opened."""
    verdict, conversation = judgement.verdict, judgement.conversation
    basis = replace(
        inspected,
        conversation=_digest(conversation),
        base_branch=conversation.base_branch,
        people=tuple(sorted(judgement.snapshot.accounts)),
        passes=judgement.state is State.PASS,
    )
    if not verdict:
        return basis
    applying = [outcome for outcome in verdict.outcomes if outcome.result.status is not Status.NOT_APPLICABLE]
    awaited = [step.what.removesuffix(".") for step in verdict.next_steps if step.who == "CI"]
    return replace(
        basis,
        ci=_of_others(judgement.snapshot.ci) if any(outcome.check == "ci" for outcome in applying) else None,
        artifact=_artifact(remote, conversation)
        if any(outcome.stage is Stage.DYNAMIC for outcome in applying)
        else None,
        awaited=listing(awaited) if verdict.state is State.PENDING and not verdict.observing else "",
    )


def still_holds(basis: Basis, remote: Remote, conversation: Conversation) -> bool:
    return (
        basis.conversation == _digest(conversation)
        and (basis.ci is None or basis.ci == _of_others(read_ci(remote, conversation.head)))
        and (basis.artifact is None or basis.artifact == _artifact(remote, conversation))
    )


def _digest(conversation: Conversation) -> str:
    """Of all that people can change. The base's tip is left out, since it moves all day."""
    seen = (replace(conversation.pull, base=None), conversation.base_branch, conversation.is_draft)
    return hashlib.sha256(to_json(seen).encode()).hexdigest()


def _of_others(results: Mapping[str, str | None]) -> dict[str, str | None]:
    return {name: result for name, result in results.items() if name != STATUS_NAME}


def _artifact(remote: Remote, conversation: Conversation) -> int:
    artifact = newest_artifact(remote, conversation)
    return artifact["id"] if artifact else 0
