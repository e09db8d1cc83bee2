"""GraphQL, executed against GitHub's published schema. Objects are dictionaries; callables take arguments."""

import re
from functools import cache

import graphql

from tests.support.fake_github.published import graphql_schema
from tests.support.fake_github.routes import RefusalError, route
from tests.support.fake_github.server import visible_repository


@cache
def parsed(query):
    document = graphql.parse(query)
    return document, graphql.validate(graphql_schema(), document)


@route("POST", "/graphql", described=False)
def execute(request):
    document, errors = parsed(request.json["query"])
    assert not errors, errors
    root = {"repository": lambda info, owner, name, **_: repository(request, f"{owner}/{name}")}
    root["viewer"] = {"login": request.token.login}
    result = graphql.execute_sync(graphql_schema(), document, root, variable_values=request.json.get("variables"))
    answer = {"data": result.data}
    for error in result.errors or ():
        refusal = error.original_error
        assert isinstance(refusal, RefusalError), error
        kind = {403: "FORBIDDEN", 404: "NOT_FOUND"}[refusal.response.status]
        answer.setdefault("errors", []).append({"type": kind, "path": error.path, **refusal.response.body})
    return answer


def connection(items):
    def page(info, first, after=None, **filters):
        assert 1 <= first <= 100, "GitHub gives at most 100 nodes a page"
        nodes, start = items(**filters) if callable(items) else items, int(after or 0)
        position = {"hasNextPage": start + first < len(nodes), "endCursor": str(start + first)}
        return {"nodes": nodes[start : start + first], "pageInfo": position, "totalCount": len(nodes)}

    return page


def actor(hub, login):
    """Unlike REST, GraphQL names a bot without its suffix."""
    if login is None:
        return None
    account = hub.account(login)
    return {"__typename": account.type, "login": account.login.removesuffix("[bot]"), "databaseId": account.id}


def repository(request, name):
    repo = visible_repository(request, name)

    def readable_pulls():
        if not request.token.allows("pull_requests:read"):
            raise RefusalError(403, "Resource not accessible by integration")
        return repo.pulls

    def one_pull(info, number):
        if number not in readable_pulls():
            raise RefusalError(404, f"Could not resolve to a PullRequest with the number of {number}.")
        return pull_request(request, repo.pulls[number])

    def pulls(states, **options):
        described = [pull_request(request, pull) for pull in readable_pulls().values()]
        if order := options.get("orderBy"):
            assert order == {"field": "UPDATED_AT", "direction": "DESC"}
            described.sort(key=lambda pull: pull["updatedAt"], reverse=True)
        return [pull for pull in described if pull["state"] in states]

    return {
        "pullRequest": one_pull,
        "pullRequests": connection(pulls),
        "object": lambda info, oid: commit(repo, oid),
    }


def commit(repo, oid):
    author, committer, message = repo.git.text("show", "-s", "--format=%ae%n%ce%n%B", oid).split("\n", 2)
    # Here even a bot is a User, and keeps its suffix.
    users = {one.email: {"login": one.login, "databaseId": one.id} for one in repo.hub.accounts.values()}

    def git_actor(email):
        return {"email": email, "user": users.get(email)}

    authors = [author, *re.findall(r"(?im)^co-authored-by:.*<(.*)>", message)]
    return {
        "__typename": "Commit",
        "authors": connection([git_actor(email) for email in authors]),
        "committer": git_actor(committer),
    }


def timeline(pull, wanted):
    forced = [
        {"__typename": "HeadRefForcePushedEvent", "createdAt": push.at}
        | {"beforeCommit": {"oid": push.before}, "afterCommit": {"oid": push.after}}
        for push in pull.pushes
        if push.forced
    ]
    retargeted = [{"__typename": "BaseRefChangedEvent", "createdAt": at} for at in pull.base_changes]
    by_type = {"HEAD_REF_FORCE_PUSHED_EVENT": forced, "BASE_REF_CHANGED_EVENT": retargeted}
    by_type["BASE_REF_FORCE_PUSHED_EVENT"] = [
        {"__typename": "BaseRefForcePushedEvent", "createdAt": at} for at in pull.base_rewinds
    ]
    by_type["REVIEW_DISMISSED_EVENT"] = [
        {"__typename": "ReviewDismissedEvent", "review": {"id": given.id}, **given.dismissal}
        for given in pull.reviews
        if given.dismissal
    ]
    return sorted((item for kind in wanted for item in by_type.get(kind, ())), key=lambda item: item["createdAt"])


def pull_request(request, pull):
    hub, tip = pull.hub, pull.repo.branches.get(pull.base)

    def review(given):
        submitted = None if given.state == "PENDING" else given.at
        seen = given.commit and {"oid": given.commit}
        fields = {"state": given.state, "submittedAt": submitted, "commit": seen, "body": given.body}
        return {"id": given.id, "author": actor(hub, given.user), **fields}

    def comment(written):
        return {
            "fullDatabaseId": str(written.id),
            "author": actor(hub, written.user),
            "editor": actor(hub, written.editor),
            "body": written.body,
            "createdAt": written.at,
            "lastEditedAt": written.edited_at,
            "viewerDidAuthor": hub.knows_the_viewers_comments and written.user == request.token.login,
        }

    def head_repository(info):
        if pull.fork == "private":
            raise RefusalError(403, "Resource not accessible by integration")
        return {"nameWithOwner": f"{pull.author}/fork" if pull.fork else pull.repo.name}

    def thread(held):
        comments = connection([{"author": actor(hub, user)} for user in held.users])
        return {"isResolved": held.resolved, "path": held.path, "line": held.line, "comments": comments}

    return {
        "number": pull.number,
        "state": "OPEN" if pull.is_open else "MERGED" if pull.merge_commit else "CLOSED",
        "updatedAt": pull.updated_at,
        "mergedAt": pull.merged_at,
        "mergedBy": actor(hub, pull.merged_by),
        "mergeCommit": pull.merge_commit and {"oid": pull.merge_commit},
        "mergeQueueEntry": pull.queue_entry,
        "isDraft": pull.is_draft,
        "createdAt": pull.created_at,
        "title": pull.title,
        "body": pull.body,
        "author": actor(hub, pull.author),
        "headRefName": pull.branch,
        "headRefOid": pull.head,
        "headRepository": head_repository,
        "isCrossRepository": bool(pull.fork),
        "baseRefName": pull.base,
        "baseRefOid": pull.first_base,
        "baseRef": tip and {"target": {"__typename": "Commit", "oid": tip}},
        "labels": connection([{"name": name} for name in pull.labels]),
        "reviews": connection(lambda **_: [review(given) for given in pull.reviews]),
        "comments": connection(lambda **_: [comment(written) for written in pull.comments]),
        "reviewThreads": connection(lambda **_: [thread(held) for held in pull.threads]),
        "userContentEdits": connection([{"diff": text, "editedAt": at} for text, at in reversed(pull.revisions)]),
        "timelineItems": connection(lambda **filters: timeline(pull, filters["itemTypes"])),
    }
