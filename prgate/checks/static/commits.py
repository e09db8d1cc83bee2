from collections.abc import Iterator, Mapping
from typing import Any

from prgate.model.change import Commit
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, not_applicable
from prgate.model.wording import code
from prgate.policy.patterns import Pattern
from prgate.policy.schema import REGEX, STRINGS


def run(context: CheckContext) -> Result:
    commits = [commit for commit in context.change.commits if not commit.is_merge]
    if not commits:
        return not_applicable("the change has no commits yet")
    findings = []
    for enforcement in context.enforcements:
        pattern = Pattern(enforcement.options.get("subject", ""))
        findings += [
            Finding(
                f"Commit {commit.sha[:7]} ({code(commit.subject, 72)}) {problem}.",
                identity=f"{commit.subject} {problem}",
                requirement=enforcement.requirement,
            )
            for commit in commits
            for problem in _problems(commit, enforcement.options, pattern)
        ]
    return Result(tuple(findings))


def _problems(commit: Commit, options: Mapping[str, Any], context: Pattern) -> Iterator[str]:
    if not context.search(commit.subject):
        yield f"has a subject that does not match {code(options['subject'])}"
    for trailer in options.get("require_trailers", ()):
        if not _has_trailer(commit, trailer):
            yield f"lacks the trailer {code(trailer)}"
    for trailer in options.get("forbid_trailers", ()):
        if _has_trailer(commit, trailer):
            yield f"has the forbidden trailer {code(trailer)}"


def _has_trailer(commit: Commit, trailer: str) -> bool:
    wanted, _, part = (half.strip().lower() for half in trailer.partition(":"))
    return any(key == wanted and part in value.lower() for key, value in commit.trailers)


CHECK = Check(
    id="commits",
    stage=Stage.STATIC,
    summary="Commit subjects and trailers that break the policy.",
    details=(
        "Every commit of the change is read, except merges. A trailer is `Key`, or `Key: text` for one whose "
        "value holds that text; letter case is ignored."
    ),
    run=run,
    options={
        "subject": {**REGEX, "description": "A pattern that every subject must match."},
        "require_trailers": {**STRINGS, "description": "Trailers that every commit must have."},
        "forbid_trailers": {**STRINGS, "description": "Trailers that no commit may have."},
    },
    needs=(("subject", "require_trailers", "forbid_trailers"),),
)
