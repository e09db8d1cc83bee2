"""Pull request snapshots as files."""

from pathlib import Path

from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.model.pull import PullRequest
from prgate.policy.document import nearest
from prgate.system.records import from_json, to_json
from prgate.system.text import read_text, write_text

# A word that is not known would silently take away someone's rights.
_WORDS = {
    "review state": ("approved", "changes_requested", "commented", "dismissed", "pending"),
    "account type": ("user", "bot", "organization", "mannequin", "enterpriseuseraccount"),
    "permission": ("admin", "maintain", "write", "triage", "read", "none"),
}


def read_snapshot(path: Path) -> PullRequest:
    pull = from_json(read_text(path, "snapshot", limits.SNAPSHOT_BYTES), PullRequest, f"the snapshot {path}")
    given = [("review state", review.state) for review in pull.reviews]
    for person in pull.people.values():
        given += [("account type", person.type), ("permission", person.permission)]
    for what, word in given:
        if word.lower() not in _WORDS[what]:
            raise PrgateError(f"the snapshot {path} has the unknown {what} {word[:40]!r}{nearest(word, _WORDS[what])}")
    if pull.schema != 1:
        raise PrgateError(f"the snapshot {path} has schema {pull.schema}, and this release of prgate reads only 1")
    return pull


def write_snapshot(path: Path, pull: PullRequest) -> None:
    write_text(path, "snapshot", to_json(pull, indent=2) + "\n")
