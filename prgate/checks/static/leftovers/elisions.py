"""Comments such as `... rest unchanged ...`, which a model writes in place of code that it did not copy."""

import re
from collections.abc import Iterator
from dataclasses import replace

from prgate.checks.static.leftovers.quotations import is_quoted
from prgate.checks.static.leftovers.vocabulary import elision_pattern
from prgate.code.changes import ChangedFile, ChangeKind
from prgate.code.files import Role, is_documentation
from prgate.model.change import Hunk, Line
from prgate.model.finding import Finding, Severity, Step
from prgate.model.wording import count

_DOTS = r"(?:\.\.\.|…)"
_COMMENT = re.compile(rf"(?:^\s*(?:\{{?/\*|<!--|--|;|\[|(?={_DOTS} ))|(?:^|\s)(?:#|//))[\s/*(\[]*(.*?)[\s*/>}})\]-]*$")
_WITH_DOTS = rf"{_DOTS}\W*(?:\w+\W+){{0,4}}?(?:<other>|<left_out>)\b|(?:<other>\b.*<code>|.*<left_out>)\W*{_DOTS}$"
_WITHOUT_DOTS = r"""(?:the\s|all\s|your\s)?(?:
    (?:<other>\s(?:[\w/]+\s){0,3})?<code>(?:\s[\w/]+){0,2}?\W+<left_out>(?:\s(?:for|as|from|below|above)\b.*)?|
    no\s(?:other\s|further\s)?changes\s(?:below|above|here|after|to\sthe\srest)\b.*|
    (?:rest|remainder)\sof\s(?:\w+\s){0,2}<code>|(?:keep\s)?existing\s<code>|
    (?:rest\s|everything\selse\s)(?:\w+\s)?<left_out>|same\sas\sbefore|unchanged)\W*$"""
# An example within a documentation comment has comments of its own.
_IN_A_COMMENT = re.compile(r"///|//!|\*|(?:#|//)\s+(?:#|//)")
_IDLE = re.compile(r"\W*(?:pass|return(?: None| null| nil)?|end)?\W*")
_LONGEST_COMMENT = 120
# A diff keeps stray brackets and empty lines, which cuts one removal into pieces.
_GAP = 3
_FEW_LINES = 2


def elided_code(file: ChangedFile) -> list[Finding]:
    """One finding a file, with its other places."""
    findings = []
    for line, comment in _new_comments(file):
        is_plain = bool(re.search(_DOTS, comment) and elision_pattern(_WITH_DOTS).match(comment))
        is_suspect = is_plain or re.fullmatch(_DOTS, comment) or elision_pattern(_WITHOUT_DOTS).match(comment)
        if is_suspect and not is_quoted(file, line.number) and (finding := _judged(file, line, is_plain)):
            findings.append(finding)
    if not findings:
        return []
    first, *others = sorted(findings, key=lambda finding: finding.severity.rank)
    return [replace(first, trace=tuple(Step(file.path, other.line or 1, other.message) for other in others))]


def _new_comments(file: ChangedFile) -> Iterator[tuple[Line, str]]:
    old = {line.text.strip() for line in file.diff.removed_lines()}
    for line in file.diff.added_lines():
        text = line.text.strip()
        is_prose = _IN_A_COMMENT.match(text) or (text.startswith("#") and is_documentation(file.path))
        if len(text) <= _LONGEST_COMMENT and text not in old and not is_prose and (comment := _COMMENT.search(text)):
            yield line, comment[1]


def _judged(file: ChangedFile, line: Line, is_plain: bool) -> Finding | None:
    """`is_plain` is for wording that has no other meaning. Any other needs more lost code to prove it."""
    hunks = _hunks_around(file, line.number)
    written = {"".join(added.text.split()) for other in file.code.files for added in other.diff.added_lines()}
    lost = [text for hunk in hunks for text in hunk.removed if _is_code(text) and "".join(text.split()) not in written]
    arrived = [text for hunk in hunks for text in hunk.added if _is_code(text)]
    shrinkage = len(lost) - len(arrived)
    message = f"A comment stands where the change removed {count(len(lost), 'line')} of code."
    is_proven = shrinkage > _FEW_LINES or (is_plain and (shrinkage > 0 or _loses_a_definition(file)))
    if lost and (is_proven or not arrived):
        severity = Severity.BLOCK
    elif lost and (is_plain or shrinkage > 0):
        severity = Severity.REVIEW
    elif is_plain and file.tier >= 2 and file.role is Role.PRODUCT:
        message, severity = "A comment stands for code that was never written out.", Severity.REVIEW
    else:
        return None
    fix = "Put back the code that the comment stands for. If it was meant to go, delete the comment."
    return Finding(message, severity, "elided-code", file.path, line.number, line.text, fix)


def _hunks_around(file: ChangedFile, line: int) -> list[Hunk]:
    run: list[Hunk] = []
    for hunk in file.diff.hunks:
        if run and hunk.new_start - (run[-1].new_start + len(run[-1].added)) > _GAP:
            if hunk.new_start > line:
                break
            run = []
        run.append(hunk)
    return run


def _is_code(text: str) -> bool:
    return not _IDLE.fullmatch(text) and not re.match(rf"\s*(?:#|//|\{{?/?\*|<!--|\[?{_DOTS})", text)


def _loses_a_definition(file: ChangedFile) -> bool:
    return any(change.kind is ChangeKind.REMOVED for change in file.symbols)
