import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from prgate.code.config import read_document
from prgate.code.errors import UnreadableError
from prgate.code.files import is_documentation, is_lock_file
from prgate.code.introduced import introduced
from prgate.code.lexemes import comments_by_line
from prgate.model.change import Change, FileChange, Line, Tree
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Severity, Stage, Unexamined
from prgate.model.wording import code, count, listing
from prgate.policy.globs import matches
from prgate.system.data import bundled

_OPENING = r"(?:#|//|/\*|<!--|--|^\s*\*)[\s#/*!]{0,20}+"
# Files of these names are not always Bandit's, so only what it obeys in them counts.
_BANDIT_SETTINGS = ("pyproject.toml", "{.,}bandit.{yml,yaml,toml}")
_COMMENT_SIGN = re.compile(r"[#*]|//|--")
_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`)""")


@dataclass(frozen=True)
class _Suppression:
    path: str
    line: Line
    kind: str
    marker: str

    @property
    def meaning(self) -> str:
        return "".join(self.marker.lower().split())


def run(context: CheckContext) -> Result:
    change = context.change
    files = [file for file in change.files if not is_documentation(file.path) and not is_lock_file(file.path)]
    added = [found for file in files for found in _suppressions(file, file.path, file.added_lines(), change.head_tree)]
    removed = (
        found for file in files for found in _suppressions(file, file.paths[0], file.removed_lines(), change.base_tree)
    )
    # A formatter can carry a comment to another line of its file. In another file it must bring its line along.
    keys = (
        lambda found: (found.path, "".join(found.line.text.split())),
        lambda found: "".join(found.line.text.split()),
        lambda found: (found.path, found.meaning),
    )
    new = introduced(removed, added, keys) if added else []
    findings = [
        *(_for_scanner(found) for found in new if found.kind == "security"),
        *_for_linters([found for found in new if found.kind == "quality"]),
        *(finding for file in change.files for finding in _ignore_lists(file, change)),
    ]
    too_large = (Unexamined(file.path, file.opaque) for file in files if file.opaque and file.opaque != "binary")
    return Result(tuple(findings), tuple(too_large))


@cache
def _pattern() -> re.Pattern[str]:
    listed = bundled("suppressions.yml")
    kinds = "|".join(f"(?P<{kind}>{'|'.join(listed[kind])})" for kind in ("security", "quality"))
    return re.compile(f"{_OPENING}(?:{kinds})", re.IGNORECASE)


def _suppressions(file: FileChange, path: str, lines: Iterable[Line], tree: Tree) -> Iterator[_Suppression]:
    likely = [line for line in lines if _COMMENT_SIGN.search(line.text) and _pattern().search(line.text)]
    comments = comments_by_line(tree, path) if likely else None
    for line in likely:
        comment = _QUOTED.sub("", line.text) if comments is None else " ".join(comments.get(line.number, ()))
        for match in _pattern().finditer(comment):
            kind = "security" if match["security"] else "quality"
            # A comment that speaks of a marker quotes it.
            if not comment[: match.start()].endswith(("`", '"', "'")):
                yield _Suppression(file.path, line, kind, match[kind].strip())


def _for_scanner(suppression: _Suppression) -> Finding:
    return Finding(
        f"A new {code(suppression.marker, 60)} tells a security scanner to pass over this code.",
        Severity.REVIEW,
        "scanner-comment",
        suppression.path,
        suppression.line.number,
        suppression.line.text,
        fix="Fix what the scanner reports, or say in the comment why it is safe.",
    )


def _for_linters(new: list[_Suppression]) -> Iterator[Finding]:
    """One finding a file, because these come in dozens."""
    for path, group in groupby(new, key=lambda suppression: suppression.path):
        found = list(group)
        markers = listing(dict.fromkeys(code(suppression.marker, 40) for suppression in found), most=3)
        message = (
            f"The change silences a linter, a type checker or coverage in {count(len(found), 'place')}: {markers}."
        )
        yield Finding(message, Severity.WARN, "linter-comment", path, found[0].line.number, found[0].line.text)


def _ignore_lists(file: FileChange, change: Change) -> Iterator[Finding]:
    path = file.path
    if file.new and matches(path.lower(), bundled("suppressions.yml")["ignore_files"]):
        if file.status != "modified" or file.opaque:
            entries = _entries((change.head_tree.text(path) or "").split("\n")) if file.new.is_regular else ["a link"]
        else:
            before, after = (
                _entries(line.text for line in side) for side in (file.removed_lines(), file.added_lines())
            )
            entries = introduced(before, after, [str])
    elif file.new and matches(path.lower(), _BANDIT_SETTINGS) and not file.opaque:
        entries = introduced(
            _bandit_skips(change.base_tree, file.paths[0]), _bandit_skips(change.head_tree, path), [str]
        )
    else:
        return
    if entries:
        gained = listing(code(entry, 50) for entry in entries)
        message = f"{code(path)} tells a security scanner what to pass over, and gains {gained}."
        yield Finding(
            message, Severity.REVIEW, "scanner-ignore-file", path, fix="Fix the findings instead of hiding them."
        )


def _entries(lines: Iterable[str]) -> list[str]:
    return [entry for line in lines if (entry := line.strip(" \t,")) and not entry.startswith("#")]


def _bandit_skips(tree: Tree, path: str) -> list[str]:
    text = tree.text(path) or ""
    try:
        document = read_document(path.lower(), text) if "bandit" in path.lower() + text else {}
        settings = document["tool"]["bandit"] if path.lower().endswith(".toml") else document
        skipped = [str(entry) for key in ("skips", "exclude_dirs") for entry in settings.get(key) or ()]
        # A list of tests switches off all others.
        return skipped + (["tests"] if settings.get("tests") else [])
    except (UnreadableError, LookupError, TypeError, AttributeError):
        return []


CHECK = Check(
    id="suppressions",
    stage=Stage.STATIC,
    summary="New comments and ignore files that silence a scanner, a linter or a type checker.",
    details=(
        "A new `nosec`, `nosemgrep` or the like, and a new entry in a scanner's ignore file, go to the approver. "
        "`noqa`, `type: ignore`, `eslint-disable` and their kin are one warning a file. None of them has any effect on "
        "prgate's own scans. Markers in strings and documentation, and those that only move, stay quiet."
    ),
    run=run,
)
