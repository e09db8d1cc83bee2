"""Signing in through the App, and what a person's token can see."""

import base64
import secrets
from urllib.parse import parse_qsl, urlencode

from tests.support.fake_github.app_routes import described_installation, whole_repository
from tests.support.fake_github.records import READ_ONLY
from tests.support.fake_github.rest_routes import REPO, get_repository
from tests.support.fake_github.routes import Response, paged, route


class Readable:
    """What a person's token reaches, which changes as their rights do."""

    def __init__(self, hub, login):
        self._hub, self._login = hub, login

    def __contains__(self, name):
        return name in self._hub.app.public or self._login in self._hub.repositories[name].permissions


@route("GET", "/login/oauth/authorize", api=False, anonymous=True)
def authorize(request):
    app, code = request.hub.app, secrets.token_hex(10)
    assert request.query["client_id"] == app.client_id
    app.codes[code] = app.at_the_browser
    back = f"{request.query['redirect_uri']}?{urlencode({'code': code, 'state': request.query['state']})}"
    return Response(status=302, headers={"Location": back})


@route("POST", "/login/oauth/access_token", api=False, anonymous=True)
def grant(request):
    app, form = request.hub.app, dict(parse_qsl(request.raw.decode()))
    if (form["client_id"], form["client_secret"]) != (app.client_id, app.client_secret):
        return {"error": "incorrect_client_credentials", "error_description": "The client's secret is incorrect."}
    if not (login := app.codes.pop(form["code"], None)):
        return {"error": "bad_verification_code", "error_description": "The code is incorrect or expired."}
    return {"access_token": request.hub.token(READ_ONLY, login, Readable(request.hub, login))}


@route("DELETE", "/applications/{client_id}/token", anonymous=True)
def revoke(request, client_id):
    app = request.hub.app
    assert base64.b64decode(request.headers["Authorization"].split()[1]).decode() == f"{client_id}:{app.client_secret}"
    request.hub.tokens.pop(request.json["access_token"], None)
    return Response(status=204)


@route("GET", "/user", described=False)
def get_user(request):
    return request.hub.account(request.token.login).rest()


@route("GET", "/user/installations")
def list_own_installations(request):
    installations = [one for one in request.hub.app.installations.values() if granted(request, one)]
    return paged(request, [described_installation(one) for one in installations], "installations")


@route("GET", "/user/installations/{installation_id}/repositories")
def list_own_repositories(request, installation_id):
    (installation,) = (one for one in request.hub.app.installations.values() if one.id == int(installation_id))
    listed = [whole_repository(repo) | rights(request, repo) for repo in granted(request, installation)]
    return paged(request, listed, "repositories")


@route("GET", REPO)
def get_repository_with_rights(request):
    is_a_person = isinstance(request.token.repositories, Readable)
    return get_repository(request) | (rights(request, request.repo) if is_a_person else {})


@route("GET", REPO + "/commits/{commit_sha}/pulls", needs="pull_requests:read")
def list_pulls_with_commit(request, commit_sha):
    pulls = [pull for pull in request.repo.pulls.values() if any(push.before == commit_sha for push in pull.pushes)]
    return paged(request, [{"number": pull.number} for pull in pulls])


def granted(request, installation):
    repos = (request.hub.repositories[name] for name in sorted(installation.repositories))
    return [repo for repo in repos if request.token.login in repo.permissions]


def rights(request, repo):
    can_push = repo.permissions.get(request.token.login) in ("write", "maintain", "admin")
    return {"permissions": {"admin": False, "push": can_push, "pull": True}}
