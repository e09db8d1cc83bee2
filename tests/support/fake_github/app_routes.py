"""The routes that only an App uses, with GitHub's limits."""

import json
import secrets
import time
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlencode

import jwt

from tests.support.fake_github.published import completed
from tests.support.fake_github.rest_routes import REPO, found
from tests.support.fake_github.routes import RefusalError, Response, paged, route

ANNOTATIONS_PER_REQUEST = 50
SUMMARY_BYTES = 65_535
JWT_SECONDS = 600


def signed_by_app(request):
    app = request.hub.app
    try:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        claims = jwt.decode(token, app.public_key, ["RS256"], issuer=str(app.id))
    except jwt.InvalidTokenError:
        raise RefusalError(401, "A JSON web token could not be decoded") from None
    assert claims["exp"] <= time.time() + JWT_SECONDS
    return app


def described_installation(installation):
    return {"id": installation.id, "suspended_at": "2026-01-01T00:00:00Z" if installation.suspended else None}


@route("GET", "/app/installations", anonymous=True)
def list_installations(request):
    return paged(request, [described_installation(one) for one in signed_by_app(request).installations.values()])


@route("POST", "/app/installations/{installation_id}/access_tokens", anonymous=True)
def create_token(request, installation_id):
    app = signed_by_app(request)
    installation = found(next((one for one in app.installations.values() if one.id == int(installation_id)), None))
    if installation.suspended:
        raise RefusalError(403, "This installation has been suspended")
    expiry = (datetime.now(UTC) + timedelta(hours=1)).strftime("%Y-%m-%dT%H:%M:%SZ")
    token = request.hub.token(app.rights, app.login, installation.repositories)
    return Response({"token": token, "expires_at": expiry}, 201)


@route("GET", "/installation/repositories")
def list_installed(request):
    repos = (request.hub.repositories[name] for name in sorted(request.token.repositories))
    return paged(request, [whole_repository(repo) for repo in repos], "repositories")


def whole_repository(repo):
    return completed({"$ref": "#/components/schemas/repository"}, repo.rest(), [])


def described_run(run):
    return {key: run[key] for key in ("id", "name", "head_sha", "status", "conclusion", "external_id")}


@route("POST", REPO + "/check-runs", needs="checks:write")
def create_run(request):
    app, commit = request.hub.app, request.json["head_sha"]
    run = {"id": request.hub.next_id(), "conclusion": None, "external_id": "", "output": {}, "annotations": []}
    run |= {"actions": [], "details_url": None} | request.json
    app.runs[run["id"]] = run
    request.repo.check_runs[commit].append(described_run(run))
    app.tell_of(request.repo, run, "created")
    return Response(described_run(run), 201)


@route("PATCH", REPO + "/check-runs/{check_run_id}", needs="checks:write")
def update_run(request, check_run_id):
    app, output = request.hub.app, request.json.get("output", {})
    run = found(app.runs.get(int(check_run_id)))
    assert run["status"] != "completed" or request.json.get("status") in (None, "completed"), "a run cannot reopen"
    if len(output.get("annotations", ())) > ANNOTATIONS_PER_REQUEST:
        raise RefusalError(422, "No more than 50 annotations are allowed")
    if len(output.get("summary", "").encode()) > SUMMARY_BYTES:
        raise RefusalError(422, "summary exceeds a maximum bytesize of 65535")
    run |= request.json | {"annotations": run["annotations"] + output.get("annotations", [])}
    for listed in request.repo.check_runs[run["head_sha"]]:
        if listed["id"] == run["id"]:
            listed |= described_run(run)
    if run["status"] == "completed":
        app.tell_of(request.repo, run, "completed")
    return described_run(run)


@route("POST", "/organizations/{org}/settings/apps/new", api=False, anonymous=True)
@route("POST", "/settings/apps/new", api=False, anonymous=True)
def offer_manifest(request, org=None):
    app, code = request.hub.app, secrets.token_hex(10)
    app.manifest = json.loads(parse_qs(request.raw.decode())["manifest"][0])
    app.codes[code] = org
    back = f"{app.manifest['redirect_url']}?{urlencode({'code': code, 'state': request.query['state']})}"
    page = f'<link rel="icon" href="data:,"><a href="{back}">Create GitHub App</a>'
    return Response(page.encode(), headers={"Content-Type": "text/html"})


@route("POST", "/app-manifests/{code}/conversions", anonymous=True, described=False)
def convert_manifest(request, code):
    app = request.hub.app
    if code not in app.codes:
        raise RefusalError(404, "Not Found")
    del app.codes[code]
    made = {"id": app.id, "html_url": f"{request.hub.url}/apps/prgate", "client_id": app.client_id}
    kept = {"client_secret": app.client_secret, "webhook_secret": app.webhook_secret, "pem": app.private_key}
    return Response(made | kept, 201)
