"""Pull request snapshots as files."""

from pathlib import Path

from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.model.pull import PullRequest
from prgate.system.records import from_json, to_json
from prgate.system.text import read_text, write_text


def read_snapshot(path: Path) -> PullRequest:
    pull = from_json(read_text(path, "snapshot", limits.SNAPSHOT_BYTES), PullRequest, f"the snapshot {path}")
    if pull.schema != 1:
        raise PrgateError(f"the snapshot {path} has schema {pull.schema}, and this release of prgate reads only 1")
    return pull


def write_snapshot(path: Path, pull: PullRequest) -> None:
    write_text(path, "snapshot", to_json(pull, indent=2) + "\n")
