"""Pull request snapshots as files."""

from pathlib import Path

from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.model.pull import PullRequest
from prgate.policy.document import nearest
from prgate.system.records import from_json, to_json
from prgate.system.text import read_text, write_text

_REVIEW_STATES = ("APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED", "PENDING")


def read_snapshot(path: Path) -> PullRequest:
    pull = from_json(read_text(path, "snapshot", limits.SNAPSHOT_BYTES), PullRequest, f"the snapshot {path}")
    for review in pull.reviews:
        if review.state.upper() not in _REVIEW_STATES:
            hint = nearest(review.state, map(str.lower, _REVIEW_STATES))
            raise PrgateError(f"the snapshot {path} has the unknown review state {review.state[:40]!r}{hint}")
    if pull.schema != 1:
        raise PrgateError(f"the snapshot {path} has schema {pull.schema}, and this release of prgate reads only 1")
    return pull


def write_snapshot(path: Path, pull: PullRequest) -> None:
    write_text(path, "snapshot", to_json(pull, indent=2) + "\n")
