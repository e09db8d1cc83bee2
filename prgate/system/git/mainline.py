"""The changes that were merged into a branch."""

from datetime import UTC, datetime

from prgate.model.replay import Merged
from prgate.system.git.store import ObjectStore
from prgate.system.text import decode, with_line_feeds

_MOST_GIT_COUNTS = 2**31 - 1


def merged_into(store: ObjectStore, tip: str, last: int) -> list[Merged]:
    """Newest first. A first commit is left out, since nothing comes before it."""
    limit = f"--max-count={min(last, _MOST_GIT_COUNTS)}"
    records = store.git("log", "-z", "--first-parent", "--format=%H%n%P%n%ct%n%B", limit, tip, "--").split(b"\0")
    fields = (decode(record).split("\n", 3) for record in records if record)
    return [
        Merged(sha, parents.split()[0], datetime.fromtimestamp(int(time or 0), UTC).date(), with_line_feeds(message))
        for sha, parents, time, message in fields
        if parents
    ]
