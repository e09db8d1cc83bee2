"""The REST routes that the Action uses, with GitHub's limits."""

import base64
import gzip
import json

from tests.support.fake_github.routes import RefusalError, Response, paged, route

REPO = "/repos/{owner}/{repo}"
COMMENT_CHARACTERS = 65_536
DESCRIPTION_CHARACTERS = 140
STATUSES_PER_CONTEXT = 1000
SARIF_BYTES = 10_000_000
SARIF_RESULTS = 25_000


def found(value):
    if value is None:
        raise RefusalError(404, "Not Found")
    return value


@route("GET", REPO)
def get_repository(request):
    return request.repo.rest()


@route("GET", REPO + "/collaborators/{username}/permission")
def get_permission(request, username):
    account = request.hub.accounts.get(username.lower())
    if account is None or account.type != "User":
        raise RefusalError(404, f"{username} is not a user")
    role = request.repo.permissions.get(account.login, "read")
    permission = {"maintain": "write", "triage": "read"}.get(role, role)
    return {"permission": permission, "role_name": role, "user": account.rest()}


@route("GET", "/orgs/{org}/teams/{team_slug}/members", needs="members:read")
def list_team(request, org, team_slug):
    members = found(request.hub.teams.get(f"{org}/{team_slug}"))
    return paged(request, [request.hub.account(login).rest() for login in members])


def comment_body(request):
    if len(request.json["body"]) > COMMENT_CHARACTERS:
        raise RefusalError(422, "Body is too long (maximum is 65536 characters)")
    return request.json["body"]


def find_comment(request, comment_id):
    comments = ((pull, comment) for pull in request.repo.pulls.values() for comment in pull.comments)
    return found(next((pair for pair in comments if pair[1].id == int(comment_id)), None))


def described_comment(pull, comment):
    address = f"{pull.hub.url}/{pull.repo.name}/pull/{pull.number}#issuecomment-{comment.id}"
    user = pull.hub.account(comment.user).rest()
    return {"id": comment.id, "body": comment.body, "user": user, "html_url": address}


@route("POST", REPO + "/issues/{issue_number}/comments", needs="pull_requests:write")
def create_comment(request, issue_number):
    pull = found(request.repo.pulls.get(int(issue_number)))
    return Response(described_comment(pull, pull.comment(request.token.login, comment_body(request))), 201)


@route("PATCH", REPO + "/issues/comments/{comment_id}", needs="pull_requests:write")
def update_comment(request, comment_id):
    pull, comment = find_comment(request, comment_id)
    pull.edit_comment(comment, comment_body(request), request.token.login)
    return described_comment(pull, comment)


@route("DELETE", REPO + "/issues/comments/{comment_id}", needs="pull_requests:write")
def delete_comment(request, comment_id):
    pull, comment = find_comment(request, comment_id)
    pull.delete_comment(comment)
    return Response(status=204)


@route("GET", REPO + "/issues/{issue_number}/timeline", needs="pull_requests:read")
def list_timeline(request, issue_number):
    """`pull.timeline` holds (event, actor)."""
    nulls = dict.fromkeys(("commit_id", "commit_url", "performed_via_github_app"))
    shared = {"node_id": "", "url": "", "created_at": "2026-01-01T00:00:00Z", **nulls}
    pull = found(request.repo.pulls.get(int(issue_number)))
    entries = [{"event": name, "actor": request.hub.account(actor).rest()} for name, actor in pull.timeline]
    return paged(request, [{"id": id, **shared, **entry} for id, entry in enumerate(entries)])


@route("GET", REPO + "/activity", needs="contents:read")
def list_activity(request):
    pulls = [pull for pull in request.repo.pulls.values() if not pull.fork]
    pushes = [push for pull in pulls if request.query["ref"] == f"refs/heads/{pull.branch}" for push in pull.pushes]
    return paged(
        request,
        [
            {"before": push.before, "after": push.after, "timestamp": push.at}
            | {"activity_type": "force_push" if push.forced else "push"}
            for push in reversed(pushes)
        ],
    )


def described_status(status):
    fields = ("id", "state", "context", "description", "target_url")
    return {name: getattr(status, name) for name in fields} | {"created_at": status.at}


@route("POST", REPO + "/statuses/{sha}", needs="statuses:write")
def create_status(request, sha):
    description = request.json.get("description") or ""
    if len(description) > DESCRIPTION_CHARACTERS:
        raise RefusalError(422, "description is too long (maximum is 140 characters)")
    if any(ord(character) > 0xFFFF for character in description):
        raise RefusalError(422, "description doesn't accept 4-byte Unicode")
    if sum(old.context == request.json["context"] for old in request.repo.statuses[sha]) >= STATUSES_PER_CONTEXT:
        raise RefusalError(422, "This SHA and context has reached the maximum number of statuses.")
    if request.repo.git.text("cat-file", "--batch-check", input=sha.encode()).endswith("missing"):
        raise RefusalError(422, f"No commit found for SHA: {sha}")
    return Response(described_status(request.repo.set_status(sha, **request.json)), 201)


@route("GET", REPO + "/commits/{ref}/status", needs="statuses:read")
def get_combined_status(request, ref):
    latest = {status.context: status for status in request.repo.statuses[ref]}
    return paged(request, [described_status(status) for status in latest.values()], "statuses", sha=ref)


@route("GET", REPO + "/commits/{ref}/statuses", needs="statuses:read")
def list_statuses(request, ref):
    return paged(request, [described_status(status) for status in reversed(request.repo.statuses[ref])])


@route("GET", REPO + "/commits/{ref}/check-runs", needs="checks:read")
def list_check_runs(request, ref):
    runs = reversed(request.repo.check_runs[ref])
    name = request.query.get("check_name")
    return paged(request, [run for run in runs if name in (None, run["name"])], "check_runs")


@route("GET", REPO + "/actions/runs", needs="actions:read")
def list_workflow_runs(request):
    return paged(request, request.repo.workflow_runs[request.query["head_sha"]][::-1], "workflow_runs")


@route("GET", REPO + "/actions/workflows/{workflow_id}/runs", needs="actions:read")
def list_runs_of_a_workflow(request, workflow_id):
    conclusions = found(request.repo.run_conclusions.get(workflow_id))
    return paged(request, [{"conclusion": conclusion} for conclusion in conclusions], "workflow_runs")


@route("GET", REPO + "/actions/artifacts", needs="actions:read")
def list_artifacts(request):
    artifacts = [
        {"id": kept.id, "name": kept.name, "size_in_bytes": len(kept.archive), "expired": kept.expired}
        | {"created_at": kept.at, "workflow_run": {"head_sha": kept.head}}
        for kept in reversed(request.repo.artifacts)
        if request.query.get("name") in (None, kept.name)
    ]
    return paged(request, artifacts, "artifacts")


@route("GET", REPO + "/actions/artifacts/{artifact_id}/{archive_format}", needs="actions:read")
def locate_artifact(request, artifact_id, archive_format):
    return Response(status=302, headers={"Location": f"{request.hub.url}/blobs/{request.repo.name}/{artifact_id}"})


@route("GET", "/blobs/{owner}/{repo}/{artifact_id}", api=False, anonymous=True)
def download_artifact(request, artifact_id):
    assert "Authorization" not in request.headers, "the token was sent to the storage host"
    return Response(next(kept.archive for kept in request.repo.artifacts if kept.id == int(artifact_id)))


@route("POST", REPO + "/code-scanning/sarifs", needs="security_events:write")
def upload_sarif(request):
    packed = base64.b64decode(request.json["sarif"])
    log = json.loads(gzip.decompress(packed))
    if len(packed) > SARIF_BYTES or any(len(run["results"]) > SARIF_RESULTS for run in log["runs"]):
        raise RefusalError(413, "Payload Too Large")
    request.repo.sarif_uploads.append(request.json | {"sarif": log})
    return Response({"id": str(request.hub.next_id())}, 202)


@route("GET", REPO + "/rules/branches/{branch}")
def list_rules(request, branch):
    return paged(request, request.repo.rules)


@route("GET", REPO + "/branches/{branch}", needs="contents:read")
def get_branch(request, branch):
    contexts = request.repo.protected_contexts
    checks = {"contexts": contexts, "enforcement_level": "everyone" if contexts else "off"}
    commit = {"sha": found(request.repo.branches.get(branch))}
    return {"name": branch, "commit": commit, "protection": {"required_status_checks": checks}}
