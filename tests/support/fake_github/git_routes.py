"""Git's smart HTTP protocol, for fetching."""

import gzip

from tests.support.fake_github.routes import Response, route


def upload_pack(request, *options, input=b""):
    protocol = {"GIT_PROTOCOL": request.headers.get("Git-Protocol", "")}
    return request.repo.git.run("upload-pack", "--stateless-rpc", *options, ".", input=input, env=protocol)


@route("GET", "/{owner}/{repo}/info/refs", needs="contents:read", api=False)
def advertise(request):
    body = b"001e# service=git-upload-pack\n0000" + upload_pack(request, "--advertise-refs")
    return Response(body, headers={"Content-Type": "application/x-git-upload-pack-advertisement"})


@route("POST", "/{owner}/{repo}/git-upload-pack", needs="contents:read", api=False)
def send_pack(request):
    wanted = gzip.decompress(request.raw) if request.headers.get("Content-Encoding") else request.raw
    return Response(
        upload_pack(request, input=wanted), headers={"Content-Type": "application/x-git-upload-pack-result"}
    )
