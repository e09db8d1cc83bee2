"""HTTP: finds the route, checks the token, injects trouble, and holds both sides to the description."""

import base64
import json
import re
import time
import traceback
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.fake_github.published import Operation
from tests.support.fake_github.routes import ROUTES, RefusalError, Request, Response


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), Handler)
        self.hub = hub


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def respond(self):
        address, hub = urlsplit(self.path), self.server.hub
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(hub, self.command, address.path, dict(parse_qsl(address.query)), self.headers, raw)
        with hub.lock:
            hub.requests.append(request)
            hub.before_request(request)
            failure = next_failure(request)
            response = answer(request) if not failure or failure.after else None
        if failure:
            time.sleep(failure.delay)
            if failure.status is None:
                self.close_connection = True
                return
            response = Response({"message": failure.message or "Server Error"}, failure.status, failure.headers)
        request.status = response.status
        self.send(response)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = respond  # noqa: N815

    def send(self, response):
        body, headers = response.body or b"", response.headers
        if not isinstance(response.body, bytes | None):
            body = json.dumps(response.body, ensure_ascii=False).encode()
            headers = {"Content-Type": "application/json; charset=utf-8"} | headers
        self.send_response(response.status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def next_failure(request):
    for failure in request.hub.failures:
        matches = failure.times > 0 and re.search(failure.pattern, f"{request.method} {request.path}")
        if matches and request.hub.random.random() < failure.chance:
            failure.times -= 1
            return failure
    return None


def answer(request):
    try:
        return dispatch(request)
    except RefusalError as refusal:
        return refusal.response
    except Exception:
        request.hub.faults.append(traceback.format_exc())
        return Response({"message": "The fake crashed"}, 400)


def dispatch(request):
    route, placeholders = find_route(request)
    if not route.anonymous:
        authenticate(request, route)
    if "repo" in placeholders:
        request.repo = visible_repository(request, f"{placeholders.pop('owner')}/{placeholders.pop('repo')}")
    if route.needs and not request.token.allows(route.needs):
        raise RefusalError(403, "Resource not accessible by integration")
    if request.raw and "json" in request.headers.get("Content-Type", ""):
        request.json = json.loads(request.raw)
    response = route.handle(request, **placeholders)
    response = response if isinstance(response, Response) else Response(response)
    if route.described:
        operation = Operation(route.method, route.template)
        response.body, faults = operation.answer(response.status, response.body, request.hub.validate)
        faults += operation.request_faults(request.query, request.json)
        request.hub.faults += [f"{route.method} {route.template}: {fault}" for fault in faults]
    return response


def find_route(request):
    hub = request.hub
    names = {str(repo.id): repo.name for repo in hub.repositories.values()}
    path = re.sub(r"/repositories/(\d+)", lambda match: f"/repos/{names[match[1]]}", request.path)
    for route in reversed(ROUTES):
        prefix = hub.api_prefix if route.api else ""
        if route.template == "/graphql":
            prefix = prefix.removesuffix("/v3")
        match = path.startswith(prefix) and route.pattern.fullmatch(path.removeprefix(prefix))
        if match and route.method == request.method:
            return route, {name: unquote(value) for name, value in match.groupdict().items()}
    hub.faults.append(f"no route for {request.method} {request.path}")
    raise RefusalError(404, "Not Found")


def authenticate(request, route):
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        secret = base64.b64decode(secret).decode().partition(":")[2]
    request.token = request.hub.tokens.get(secret)
    if request.token is None:
        raise RefusalError(401, "Bad credentials")
    if route.api:
        if request.token.remaining <= 0:
            headers = {"x-ratelimit-remaining": 0, "x-ratelimit-reset": int(time.time()) + 3600}
            raise RefusalError(403, "API rate limit exceeded for installation.", headers)
        request.token.remaining -= 1


def visible_repository(request, name):
    repo = request.hub.repositories.get(name.removesuffix(".git"))
    limit = request.token.repositories if request.token else None
    if repo is None or (limit is not None and repo.name not in limit):
        raise RefusalError(404, "Not Found")
    return repo
