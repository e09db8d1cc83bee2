"""What the messages that git and GitHub write say of a merge, and of a revert."""

import re
from collections.abc import Iterable

from prgate.model.replay import Merged

_PULL_MERGE = re.compile(r"Merge pull request #(\d+) from [^/\s]+/(\S+)\s*(.*)")
_BRANCH_MERGE = re.compile(r"Merge branch '([^']+)'")
_PULL_NUMBER = re.compile(r" \(#(\d+)\)$")
_REVERTED_COMMIT = re.compile(r"\bThis reverts (?:commit )?([0-9a-f]{7,64})\b", re.IGNORECASE)
_REVERTED_PULL = re.compile(r"^(?:Reverts [\w.-]+/[\w.-]+|(?i:revert(?:s|:)? (?:PR )?))#(\d+)", re.MULTILINE)
_REVERTED_TITLE = re.compile(r'Revert "(.+)"')


def title_of(merged: Merged) -> str:
    pull = _PULL_MERGE.match(merged.message)
    return f"{pull[3]} (#{pull[1]})" if pull and pull[3] else merged.message.partition("\n")[0].strip()


def branch_of(merged: Merged) -> str | None:
    """Some agents leave no mark but the name of their branch."""
    if pull := _PULL_MERGE.match(merged.message):
        return pull[2]
    return branch[1] if (branch := _BRANCH_MERGE.match(merged.message)) else None


class Reverts:
    """Shown the history newest first, it knows of each revert by the time that it meets what was reverted."""

    def __init__(self) -> None:
        self._by_commit: dict[str, str] = {}
        self._by_name: dict[str, str] = {}

    def reverter_of(self, merged: Merged, commits: Iterable[str]) -> str | None:
        shas = (merged.sha, *commits)
        title = title_of(merged)
        names = (title, _PULL_NUMBER.sub("", title), *(f"#{number}" for number in _PULL_NUMBER.findall(title)))
        found = [by for start, by in self._by_commit.items() if any(sha.startswith(start) for sha in shas)]
        # A title can recur, and a revert means only its latest use.
        found += [self._by_name.pop(name) for name in names if name in self._by_name]
        return found[0] if found else None

    def note(self, merged: Merged, messages: Iterable[str]) -> None:
        for message in (merged.message, *messages):
            self._by_commit |= dict.fromkeys(_REVERTED_COMMIT.findall(message), merged.sha)
        names = [f"#{number}" for number in _REVERTED_PULL.findall(merged.message)]
        if title := _REVERTED_TITLE.match(title_of(merged)):
            names.append(title[1])
        self._by_name |= dict.fromkeys(names, merged.sha)
