"""The two sides of the changed files that a pack reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from prgate.code.introduced import introduced
from prgate.model.change import Change, FileChange
from prgate.model.errors import LimitError
from prgate.model.finding import Finding, Unexamined


@dataclass
class Texts:
    """By the file's path at the head, so that a rename changes nothing."""

    base: dict[str, str] = field(default_factory=dict)
    head: dict[str, str] = field(default_factory=dict)
    unexamined: list[Unexamined] = field(default_factory=list)


def read_texts(change: Change, is_wanted: Callable[[str], bool]) -> Texts:
    texts = Texts()
    for file in change.files:
        try:
            if file.old and is_wanted(file.old.path):
                texts.base[file.path] = change.base_tree.text(file.old.path) or ""
            if file.new and file.new.is_regular and is_wanted(file.path):
                texts.head[file.path] = change.head_tree.text(file.path) or ""
        except LimitError:
            if file.new:
                texts.unexamined.append(Unexamined(file.path, "it is too large to scan"))
    return texts


def new_findings(before: Iterable[Finding], after: Iterable[Finding], files: Iterable[FileChange]) -> list[Finding]:
    """Moved code is not new. Of several copies, those on added lines are the new ones."""
    added = {(file.path, line.number) for file in files for line in file.added_lines()}
    return introduced(
        before,
        sorted(after, key=lambda finding: (finding.path, finding.line) in added),
        [
            lambda finding: (finding.rule, finding.severity, finding.identity, finding.path),
            lambda finding: (finding.rule, finding.severity, finding.identity),
        ],
    )


def blanked(text: str) -> str:
    """As long as the text, and with its lines."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
