from collections.abc import Iterator, Mapping
from typing import Any

from prgate.model.change import Commit
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, not_applicable
from prgate.model.wording import code
from prgate.policy.patterns import Pattern
from prgate.policy.schema import REGEX, STRINGS
from prgate.pull.people.accounts import Accounts

_PATTERNS = ("subject", "message", "forbid_message")
_SIGN_OFF = "signed-off-by"


def run(context: CheckContext) -> Result:
    commits = [commit for commit in context.change.commits if not commit.is_merge]
    if not commits:
        return not_applicable("the change has no commits yet")
    placeholder = _agents_placeholder(context, commits[0])
    findings = []
    for enforcement in context.enforcements:
        patterns = {name: Pattern(enforcement.options[name]) for name in _PATTERNS if name in enforcement.options}
        findings += [
            Finding(
                f"Commit {commit.sha[:7]} ({code(commit.subject, 72)}) {problem}.",
                identity=f"{commit.subject} {problem}",
                requirement=enforcement.requirement,
            )
            for commit in commits
            for problem in _problems(commit, enforcement.options, patterns, commit is placeholder)
        ]
    return Result(tuple(findings))


def _agents_placeholder(context: CheckContext, first: Commit) -> Commit | None:
    """Some agents open their pull request with an empty commit, which they can neither word nor take back."""
    history = context.change.history
    is_by_agent = Accounts(context.policy, None).agent_with_identity(first.author, is_author=True)
    if is_by_agent and first.parents and not history.diff(first.parents[0], first.sha):
        return first
    return None


def _problems(
    commit: Commit, options: Mapping[str, Any], patterns: Mapping[str, Pattern], is_placeholder: bool
) -> Iterator[str]:
    if not is_placeholder:
        for part, text in (("subject", commit.subject), ("message", commit.message)):
            if part in patterns and not patterns[part].search(text):
                yield f"has a {part} that does not match {code(options[part])}"
        for trailer in options.get("require_trailers", ()):
            if not _has_trailer(commit, trailer):
                yield f"lacks the trailer {code(trailer)}"
            elif trailer.lower().strip(": ") == _SIGN_OFF and not _has_own_sign_off(commit):
                yield "is signed off by neither its author nor its committer"
    if "forbid_message" in patterns and (match := patterns["forbid_message"].search(commit.message)):
        yield f"holds {code(match[0], 60)}, which the policy forbids"
    for trailer in options.get("forbid_trailers", ()):
        if _has_trailer(commit, trailer):
            yield f"has the forbidden trailer {code(trailer)}"


def _has_trailer(commit: Commit, trailer: str) -> bool:
    wanted, _, part = (half.strip().lower() for half in trailer.partition(":"))
    return any(key == wanted and part in value.lower() for key, value in commit.trailers)


def _has_own_sign_off(commit: Commit) -> bool:
    """The name is enough, since many people commit under one address and sign with another."""
    for key, value in commit.trailers:
        name, _, email = value.casefold().removesuffix(">").partition("<")
        for person in (commit.author, commit.committer):
            if key == _SIGN_OFF and (person.email.casefold() == email or person.name.casefold() == name.strip()):
                return True
    return False


CHECK = Check(
    id="commits",
    stage=Stage.STATIC,
    summary="Commit messages that break the policy.",
    details=(
        "Every commit of the change is read, except merges. A trailer is `Key`, or `Key: text` for one whose "
        "value holds that text; letter case is ignored. A required `Signed-off-by` must have the name or the address "
        "of the commit's author or committer. An agent's empty opening commit needs no subject or trailer."
    ),
    run=run,
    options={
        "subject": {**REGEX, "description": "A pattern that every subject must match."},
        "message": {**REGEX, "description": "A pattern that every whole message must match."},
        "forbid_message": {**REGEX, "description": "A pattern that no message may match."},
        "require_trailers": {**STRINGS, "description": "Trailers that every commit must have."},
        "forbid_trailers": {**STRINGS, "description": "Trailers that no commit may have."},
    },
    needs=((*_PATTERNS, "require_trailers", "forbid_trailers"),),
)
