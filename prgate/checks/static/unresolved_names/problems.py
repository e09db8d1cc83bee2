"""What both languages report, and the parts of a change that can cause it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from prgate.model.change import FileChange
from prgate.model.finding import Severity
from prgate.model.wording import code


@dataclass(frozen=True)
class DefinedName:
    name: str
    usage: str
    """A regular expression that finds every use from another file, so that few files need parsing."""
    owner: str = ""
    """The class that holds it."""
    clue: str = ""
    """A word that its users must hold, where that is rarer than its name."""


@dataclass(frozen=True)
class UnresolvedName:
    rule: str
    name: str
    path: str
    line: int
    message: str
    candidates: Callable[[], Iterable[str]]
    """The names that do exist there."""
    is_doubtful: Callable[[], bool] = lambda: False
    severity: Severity = Severity.BLOCK
    is_guarded: bool = False
    cause: str = ""
    """What is missing, where that is the same from whichever file it is used."""

    @property
    def key(self) -> tuple[str, str, bool]:
        """Tells an old problem from a new one wherever its code has moved. To hide one in `try` makes it new."""
        return self.rule, self.name, self.is_guarded

    def suggestion(self, introduced: Collection[str]) -> str | None:
        """The nearest real name. After a rename, a name that the change introduced need not be as near."""
        real = {name.lower(): name for name in sorted(self.candidates()) if not name.startswith("__")}
        fresh = [key for key, name in real.items() if name in introduced]
        wanted = self.name.lower()
        close = get_close_matches(wanted, fresh, 1, 0.4) or get_close_matches(wanted, real, 1, 0.6)
        return code(real[close[0]]) if close else None


def lines_in_focus(text: str, file: FileChange | None, words: Collection[str]) -> Callable[[int, int], bool]:
    """Tests a range for lines that the change touched, or that hold one of the words."""
    lines: set[int] = set()
    if file:
        lines.update(line.number for line in file.added_lines())
        lines.update(hunk.new_start - 1 for hunk in file.hunks if not hunk.added)
    if words:
        mention = re.compile(rf"\b(?:{'|'.join(map(re.escape, words))})\b")
        lines.update(number for number, line in enumerate(text.split("\n"), 1) if mention.search(line))
    ordered = sorted(lines)
    return lambda first, last: bisect_left(ordered, first) < bisect_left(ordered, last + 1)
