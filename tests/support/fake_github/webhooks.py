"""Webhook payloads: GitHub's recorded examples, with the fake's state laid over them."""

from tests.support.fake_github.published import webhook_example
from tests.support.fake_github.records import Event


def overlaid(example, ours):
    if not (isinstance(example, dict) and isinstance(ours, dict)):
        return ours
    return example | {key: overlaid(example.get(key), value) for key, value in ours.items()}


def event(repo, name, action=None, *, sender="founder", **fields):
    ours = {"repository": repo.rest(), "sender": repo.hub.account(sender or "ghost").rest(), **fields}
    example = {key: value for key, value in webhook_example(name, action).items() if key != "changes"}
    return Event(name, overlaid(example, ours | ({"action": action} if action else {})))


def emit(repo, built):
    repo.hub.events.append(built)


def pull_request(pull, action, sender, **fields):
    fields |= {"number": pull.number, "pull_request": pull.rest()}
    emit(pull.repo, event(pull.repo, "pull_request", action, sender=sender, **fields))


def review(pull, action, given):
    described = {"id": given.id, "state": given.state.lower(), "commit_id": given.commit}
    fields = {"review": described, "pull_request": pull.rest()}
    emit(pull.repo, event(pull.repo, "pull_request_review", action, sender=given.user, **fields))


def comment(pull, action, written, **fields):
    fields["issue"] = {"number": pull.number, "pull_request": {"url": f"{pull.hub.api_url}/pulls/{pull.number}"}}
    fields["comment"] = {"id": written.id, "body": written.body, "user": pull.hub.account(written.user).rest()}
    emit(pull.repo, event(pull.repo, "issue_comment", action, sender=written.editor or written.user, **fields))


def workflow_run(repo, name, trigger, commit, branch):
    """`pull_requests` is empty, as it is for forks."""
    run = {"name": name, "event": trigger, "head_sha": commit, "head_branch": branch, "pull_requests": []}
    return event(repo, "workflow_run", "completed", workflow_run=run)


def relayed(repo, first):
    """The event by which the trusted workflow hears of `first`, which may have started the untrusted one."""
    if first.name == "merge_group":
        group = first.payload["merge_group"]
        commit, branch = group["head_sha"], group["head_ref"].removeprefix("refs/heads/")
    elif first.name in ("pull_request", "pull_request_review"):
        head = first.payload["pull_request"]["head"]
        commit, branch = head["sha"], head["ref"]
    else:
        return first
    return workflow_run(repo, "prgate-pr", first.name, commit, branch)
