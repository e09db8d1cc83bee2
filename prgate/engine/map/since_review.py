"""What the author changed after each reviewer's last review, without what a rebase or a base merge brought."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from prgate.engine.map.locating import Locator
from prgate.model.change import Change, FileChange, Hunk
from prgate.model.errors import LimitError
from prgate.model.map import SinceReview
from prgate.pull.submission import Submission

_HASH = re.compile(r"[0-9a-f]{7,64}")
# Each costs two diffs.
_MOST_REVIEWERS = 5
_UNTOUCHED = FileChange(None, None)

Place = tuple[str, int | None]


def since_reviews(submission: Submission, locator: Locator) -> tuple[SinceReview, ...]:
    """The latest reviewer first. One who has seen the head has nothing to catch up on."""
    pull, change = submission.pull, submission.change
    if not pull or change.is_working_tree:
        return ()
    seen: dict[str, str] = {}
    for review in reversed(pull.reviews):
        login, commit = (review.user or "").lower(), (review.commit or "").lower()
        is_reviewer = login != pull.author.lower() and submission.accounts.is_maintainer(login)
        if is_reviewer and review.state.upper() != "PENDING" and _HASH.fullmatch(commit):
            seen.setdefault(login, commit)
    behind = [(login, commit) for login, commit in seen.items() if not change.head.startswith(commit)]
    return tuple(_since(login, commit, change, locator) for login, commit in behind[:_MOST_REVIEWERS])


def _since(reviewer: str, commit: str, change: Change, locator: Locator) -> SinceReview:
    reviewed = change.history.resolve(commit)
    base = reviewed and reviewed.startswith(commit) and change.history.merge_base(reviewed)
    if not reviewed or not base:
        return SinceReview(reviewer, commit, is_known=False)
    try:
        places = list(_edited_places(change, base, reviewed))
    except LimitError:
        return SinceReview(reviewer, commit, is_known=False)
    located = [(path, locator.entry_at(path, line)) for path, line in places]
    entries = dict.fromkeys(key for _, key in located if key)
    paths = dict.fromkeys(path for path, key in located if not key)
    return SinceReview(reviewer, commit, tuple(entries), tuple(paths))


def _edited_places(change: Change, earlier_base: str, reviewed: str) -> Iterator[Place]:
    if change.history.same_patch(reviewed, change.head):
        return
    earlier, current = _by_path(change.history.diff(earlier_base, reviewed)), _by_path(change.files)
    for file in change.history.diff(reviewed, change.head):
        before, now = earlier.get(file.paths[0], _UNTOUCHED), current.get(file.path, _UNTOUCHED)
        if before is _UNTOUCHED and now is _UNTOUCHED:
            continue
        if not file.hunks or not file.new:
            yield file.path, None
        elif earlier_base == change.base:
            yield from ((file.path, line) for line in _every_line(file))
        else:
            yield from ((file.path, line) for line in _authors_lines(file, before, now))


def _by_path(files: tuple[FileChange, ...]) -> Mapping[str, FileChange]:
    return {path: file for file in files for path in file.paths}


def _every_line(file: FileChange) -> Iterator[int]:
    for hunk in file.hunks:
        yield from [number for number, text in enumerate(hunk.added, hunk.new_start) if text.strip()] or [_at(hunk)]


def _authors_lines(between: FileChange, before: FileChange, now: FileChange) -> Iterator[int]:
    """Of the lines that differ between two heads, those that one of the two patches accounts for."""
    added_before = {line.number for line in before.added_lines()}
    added_now = {line.number for line in now.added_lines()}
    removed_before, removed_now = (Counter(line.text for line in file.removed_lines()) for file in (before, now))
    restored, newly_removed = removed_before - removed_now, removed_now - removed_before
    for hunk in between.hunks:
        for number, text in enumerate(hunk.added, hunk.new_start):
            if text.strip() and (number in added_now or text in restored):
                yield number
        removed = ((number, text) for number, text in enumerate(hunk.removed, hunk.old_start) if text.strip())
        if any(number in added_before or text in newly_removed for number, text in removed):
            yield _at(hunk)


def _at(hunk: Hunk) -> int:
    """Lines that were only removed belong to what stood above them."""
    return hunk.new_start if hunk.added else max(hunk.new_start - 1, 1)
