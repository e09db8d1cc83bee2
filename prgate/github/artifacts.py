"""Dynamic results from the untrusted workflow. The change's own code may have written them."""

import io
import zipfile
import zlib
from datetime import datetime
from typing import Any

import requests

from prgate.github.client import DeniedError, UnavailableError
from prgate.github.conversation import Conversation
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.model.finding import Stage
from prgate.model.limits import MEGABYTE
from prgate.model.pull import DynamicResults
from prgate.system.records import from_json

RESULTS_FILE = "results.json"
RESULTS_BYTES = 5 * MEGABYTE

_TOO_LARGE = f"it is larger than the limit of {RESULTS_BYTES // MEGABYTE} MB"


class BadResultsError(PrgateError):
    """Results that cannot be used, and so count as missing."""


def artifact_name(number: int, head: str) -> str:
    return f"prgate-results-{number}-{head}"


def newest_artifact(remote: Remote, conversation: Conversation) -> Any:
    """Any run can upload under any name, so only a run for this head counts, and none from before a new base."""
    name = artifact_name(conversation.number, conversation.head)
    try:
        listed = list(remote.client.pages(f"{remote.path}/actions/artifacts", "artifacts", name=name))
    except DeniedError as error:
        raise DeniedError(f"{error}; reading test results needs `actions: read`") from error
    retargeted = [change.at for change in conversation.pull.base_changes if change.at]
    usable = [
        artifact
        for artifact in listed
        if (artifact.get("workflow_run") or {}).get("head_sha") == conversation.head
        and not artifact["expired"]
        and all(datetime.fromisoformat(artifact["created_at"]) > at for at in retargeted)
    ]
    return max(usable, key=lambda artifact: (artifact["created_at"], artifact["id"]), default=None)


def download_results(remote: Remote, artifact: Any, head: str) -> DynamicResults:
    if artifact["size_in_bytes"] > RESULTS_BYTES:
        raise BadResultsError(_TOO_LARGE)
    return parse_results(remote.client.retrying(lambda: _download(remote, artifact["id"])), head)


def _download(remote: Remote, id: int) -> bytes:
    location = remote.client.request("GET", f"{remote.path}/actions/artifacts/{id}/zip").headers["location"]
    try:
        # The address is signed and on another host, which must not see the token. Nor may a log see the address.
        with requests.get(location, stream=True, timeout=remote.client.timeout) as response:
            response.raise_for_status()
            archive = bytearray()
            for chunk in response.iter_content(MEGABYTE):
                archive += chunk
                if len(archive) > RESULTS_BYTES:
                    raise BadResultsError(_TOO_LARGE)
            return bytes(archive)
    except requests.RequestException:
        raise UnavailableError("the artifact with the test results could not be downloaded") from None


def parse_results(archive: bytes, head: str) -> DynamicResults:
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as packed:
            # Other methods unpack without a bound on memory.
            if packed.getinfo(RESULTS_FILE).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadResultsError("it is packed by an unusual method")
            with packed.open(RESULTS_FILE) as file:
                text = file.read(RESULTS_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError, ValueError, OverflowError):
        raise BadResultsError(f"it is not a zip archive that holds {RESULTS_FILE}") from None
    if len(text) > RESULTS_BYTES:
        raise BadResultsError(_TOO_LARGE)
    try:
        results = from_json(text, DynamicResults, RESULTS_FILE)
    except PrgateError as error:
        raise BadResultsError(str(error)[:300]) from error
    if results.head != head:
        raise BadResultsError("it is for another commit")
    if any(outcome.stage is not Stage.DYNAMIC for outcome in results.outcomes):
        raise BadResultsError("it holds outcomes of checks that are not dynamic")
    return results
