"""Looks for the marks that coding agents leave, and for the people who asked them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from prgate.model.change import Commit
from prgate.model.policy import Policy
from prgate.model.pull import PullRequest
from prgate.model.verdict import Authorship
from prgate.policy.patterns import Pattern
from prgate.pull.people.accounts import Accounts, lowered

Mark = tuple[str, str]
"""An agent's name, and what gave it away."""


def authorship(
    policy: Policy,
    commits: Sequence[Commit],
    pull: PullRequest | None,
    body: str = "",
    branch: str | None = None,
) -> Authorship:
    accounts = Accounts(policy, pull)
    texts = [commit.message for commit in commits]
    # Automation quotes other projects' release notes, marks and all.
    if not (pull and accounts.is_automation(pull.author.lower())):
        edits = pull.edits if pull else ()
        texts += [body, *(edit.before for edit in edits)]
    marks = [
        *_identity_marks(accounts, commits, pull),
        *(mark for agent in policy.settings["agents"] for mark in _written_marks(agent, commits, texts)),
        *(mark for agent in policy.settings["agents"] for mark in _pull_marks(agent, pull, branch)),
    ]
    seen = (*(f"{name}: {sign}" for name, sign in marks), *(pull.marks if pull else ()))
    requesters = {
        *_requesters(policy, accounts, commits, texts if seen else ()),
        *lowered(pull and pull.requesters),
    }
    return Authorship(
        marks=tuple(dict.fromkeys(seen)),
        agents=tuple(dict.fromkeys(mark.partition(": ")[0] for mark in seen)),
        models=tuple(dict.fromkeys(_models(accounts, commits))),
        requesters=tuple(sorted(requesters)),
    )


def _identity_marks(accounts: Accounts, commits: Sequence[Commit], pull: PullRequest | None) -> Iterator[Mark]:
    if pull and (agent := accounts.agent_with_login(pull.author.lower())):
        yield agent, f"opened by {pull.author}"
    # A bot that only merges or rebases a person's work did not write it.
    writers = [commit.author for commit in commits if not commit.is_merge]
    # An unknown bot's commit on someone else's work is housekeeping, such as a workflow that regenerates an index.
    is_bots_alone = not pull and all(accounts.agent_with_identity(writer, is_author=True) for writer in writers)
    for commit in commits:
        agent = accounts.agent_with_identity(commit.author, is_author=True)
        if agent and not commit.is_merge and (is_bots_alone or accounts.is_listed_agent(agent)):
            yield agent, f"commit author {commit.author.email}"
        helpers = [("committer", commit.committer), *(("co-author", person) for person in commit.co_authors)]
        for role, identity in helpers:
            if identity != commit.author and (agent := accounts.agent_with_identity(identity, is_author=False)):
                yield agent, f"{role} {identity.email}"


def _written_marks(agent: Mapping[str, Any], commits: Sequence[Commit], texts: Sequence[str]) -> Iterator[Mark]:
    keys = {key for commit in commits for key, _ in commit.trailers}
    yield from ((agent["name"], f"trailer {key}") for key in agent.get("trailers", ()) if key.lower() in keys)
    names = [identity.name for commit in commits for identity in (commit.author, commit.committer)]
    for field, searched in (("text", texts), ("names", names)):
        for source in agent.get(field, ()):
            if match := Pattern(source, ignore_case=True).search("\n".join(searched)):
                yield agent["name"], f'the words "{match[0][:60]}"'


def _pull_marks(agent: Mapping[str, Any], pull: PullRequest | None, branch: str | None) -> Iterator[Mark]:
    branch = (pull.branch if pull else None) or branch
    if branch and any(Pattern(source, ignore_case=True).search(branch) for source in agent.get("branches", ())):
        yield agent["name"], f"branch {branch}"
    labels = lowered(pull and pull.labels)
    yield from ((agent["name"], f"label {label}") for label in lowered(agent.get("labels")) if label in labels)


def _models(accounts: Accounts, commits: Sequence[Commit]) -> Iterator[str]:
    """Some agents sign as their model, which always has a version in its name."""
    for identity in (person for commit in commits for person in (commit.author, *commit.co_authors)):
        if re.search(r"\d", identity.name) and accounts.agent_with_identity(identity, is_author=False):
            yield identity.name


def _requesters(policy: Policy, accounts: Accounts, commits: Sequence[Commit], texts: Sequence[str]) -> set[str]:
    by_agents = [commit for commit in commits if accounts.agent_with_identity(commit.author, is_author=True)]
    logins = [accounts.login_of(identity.email) for commit in by_agents for identity in commit.co_authors]
    for source in policy.settings["requester_patterns"]:
        pattern = Pattern(source, ignore_case=True)
        matches = (pattern.search(line) for text in texts for line in text.split("\n") if "@" in line)
        named = (match[match.lastindex or 0].lower() for match in matches if match)
        logins += [accounts.login_of(name) if "@" in name else name for name in named]
    return {login for login in logins if login and accounts.is_human(login)}
