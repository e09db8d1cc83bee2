"""Hidden text in a change's lines, names and encodings."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from prgate.checks.static.hidden_text.characters import disguised_as, hidden_characters, named
from prgate.code.files import is_documentation, is_test_code, language_of
from prgate.code.introduced import introduced
from prgate.code.lexemes import names_by_line
from prgate.model.change import Change, FileChange, Line, Tree
from prgate.model.check import CheckContext
from prgate.model.finding import Finding, Result, Severity, Unexamined
from prgate.model.wording import code, count
from prgate.policy.agent_files import kind_of
from prgate.policy.globs import matches

_PROSE = (
    "*.{po,pot,xlf,xliff,arb,ftl,strings,stringsdict,resx,srt,vtt,txt,csv,tsv,html,htm,svg,tex}",
    "{locale,locales,_locales,i18n,l10n,lang,langs,languages,translations,messages,values-*}/",
    "messages*.properties",
    "!*{requirements,constraints,cmakelists}*.txt",
)
_UNUSUAL = re.compile(r"[^\t -~]|[ \t]{200}")
_BREAKS = re.compile("[\r\u2028\u2029](?=[ \t]*\\S)")
_ERASERS = re.compile("\x08|\x1b\\[(?:8m|\\d*[ADFGJK])")
_OFF_SCREEN = re.compile(r"\S[ \t]{200,}+[^\s#/\\|*]")
_CODING = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
# An honest encoding reads this as ASCII does. It holds the escapes of those that do not.
_PROBE = b"a +AAo- \\u000a ~{!!~} \x1b$B!!\x1b(B .xn--a-0fa"
_ESCAPE = "Delete it, or write it as an escape such as `\\u200b`."
_MOST_PER_FILE = 5
_MOST_IN_FIXTURE = 8


def judge_hidden_text(context: CheckContext) -> Result:
    change = context.change
    added = [
        found for file in change.written for found in _in_lines(file, file.path, file.added_lines(), change.head_tree)
    ]
    removed = (
        found
        for file in change.files
        for found in _in_lines(file, file.paths[0], file.removed_lines(), change.base_tree)
    )
    keys = (lambda found: (found.path, _squeezed(found)), _squeezed, lambda found: (found.path, found.identity))
    new = [replace(finding, identity="") for finding in introduced(removed, added, keys)] if added else []
    whole = [found for file in change.written for found in (*_in_name(file), *_in_encoding(file, change))]
    unread = (file for file in change.written if file.opaque and (file.opaque != "binary" or language_of(file.path)))
    return Result((*_first_few(new), *whole), tuple(Unexamined(file.path, file.opaque or "") for file in unread))


def _squeezed(finding: Finding) -> str:
    return finding.rule + "".join((finding.source or "").split())


def _is_prose(path: str) -> bool:
    """Agents read every character of their instructions, so those are held to the standard of code."""
    is_translation = matches(path.lower(), _PROSE)
    return not kind_of(path) and (is_documentation(path) or (is_translation and language_of(path) is None))


def _in_lines(file: FileChange, path: str, lines: Iterable[Line], tree: Tree) -> Iterator[Finding]:
    """Until they are compared, each finding's identity is its characters with those around them."""
    unusual = [line for line in lines if _UNUSUAL.search(line.text)]
    if not unusual:
        return
    language, is_prose = language_of(path), _is_prose(path)
    # Test data is where such characters are meant to be.
    severity = Severity.REVIEW if is_test_code(path) and not language and not kind_of(path) else Severity.BLOCK
    for line in unusual:
        at = Finding("", severity, path=file.path, line=line.number, source=line.text, fix=_ESCAPE)
        if hidden := list(hidden_characters(line.text, is_prose)):
            first = next((run for run in hidden if run.kind == "direction"), hidden[0])
            effect = "reorders what a reviewer sees" if first.kind == "direction" else "a reviewer cannot see"
            total = sum(len(run.characters) for run in hidden)
            more = f", and {count(total - 1, 'more such character')}" if total > 1 else ""
            message = f"This line holds {named(first.characters[0])}, which {effect}{more}."
            start = line.text.find(first.characters)
            around = line.text[max(0, start - 8) : start + 8] + "".join(run.characters for run in hidden)
            # A test of a sanitiser needs a few, and a few can neither reorder code nor carry any.
            is_fixture = (
                first.kind == "invisible" and total < _MOST_IN_FIXTURE and is_test_code(path) and not kind_of(path)
            )
            weight = Severity.REVIEW if is_fixture else severity
            yield replace(at, message=message, severity=weight, rule=first.kind, identity=around)
        elif language:
            yield from _in_layout(at, line.text, language)
    yield from _in_names(file, path, unusual, tree)


def _in_layout(at: Finding, text: str, language: str) -> Iterator[Finding]:
    comment = {"python": "#", "javascript": "//", "typescript": "//"}.get(language)
    line_break = _BREAKS.search(text, text.find(comment)) if comment and comment in text else None
    # A file saved with carriage returns alone is one long line to git, and hides nothing.
    if line_break and (language != "python" or line_break[0] == "\r") and (at.line != 1 or text.count("\r") < 3):
        message = f"{named(line_break[0])} ends this comment for the interpreter, so what follows it is code."
        yield replace(at, message=message, rule="line-break", identity=text, fix="Use an ordinary line ending.")
    elif _ERASERS.search(text):
        message = "This line holds a control character that erases text when it is shown in a terminal."
        yield replace(at, message=message, severity=Severity.REVIEW, rule="invisible", identity=text)
    elif _OFF_SCREEN.search(text):
        message = "White space pushes part of this line far off the screen."
        shown = re.sub(r"[ \t]{200,}", " … ", text)
        fix = "Put it on a line of its own."
        yield replace(
            at, message=message, severity=Severity.REVIEW, rule="off-screen", source=shown, identity=shown, fix=fix
        )


def _in_names(file: FileChange, path: str, lines: list[Line], tree: Tree) -> Iterator[Finding]:
    is_python = language_of(path) == "python"
    likely = [line for line in lines if any(disguised_as(word, is_python) for word in re.findall(r"\w+", line.text))]
    names = (likely and names_by_line(tree, path)) or {}
    for line in likely:
        for name in dict.fromkeys(names.get(line.number, ())):
            if disguise := disguised_as(name, is_python):
                message, fix = f"The name {code(name)} {disguise}.", "Spell it in plain letters."
                yield Finding(message, Severity.BLOCK, "disguised-name", file.path, line.number, line.text, fix, name)


def _in_name(file: FileChange) -> Iterator[Finding]:
    if file.status != "modified" and (hidden := next(hidden_characters(file.path, is_prose=False), None)):
        message = f"The file's name holds {named(hidden.characters[0])}, which a reviewer cannot see."
        yield Finding(message, rule=hidden.kind, path=file.path, fix="Rename it.")


def _in_encoding(file: FileChange, change: Change) -> Iterator[Finding]:
    path = file.path
    if not language_of(path) or file.opaque not in (None, "binary"):
        return
    if file.opaque:
        raw = change.head_tree.read(path) or b""
        # Video and other formats share suffixes with source code.
        if raw.count(b"\0") * 100 < len(raw) + 100 and raw.decode(errors="ignore").encode() == raw:
            message = (
                "A NUL byte makes git take this source file for binary, so the pull request shows none of its lines."
            )
            yield Finding(message, Severity.REVIEW, "encoding", path, fix="Write the byte as an escape.")
    elif language_of(path) == "python" and file.hunks and (match := _CODING.match(change.head_tree.read(path) or b"")):
        encoding = match[1].decode()
        was = _CODING.match(change.base_tree.read(file.paths[0]) or b"")
        added = "\n".join(line.text for line in file.added_lines()).encode("ascii", "ignore")
        if not _reads_as_ascii(added if was and was[1] == match[1] else _PROBE, encoding):
            yield _encoding_finding(path, encoding, match[0])


def _encoding_finding(path: str, encoding: str, opening: bytes) -> Finding:
    try:
        codecs.lookup(encoding)
        severity, effect = Severity.BLOCK, "which can turn what looks like a comment into code"
    except LookupError:
        severity, effect = Severity.REVIEW, "a codec of someone's own, which can rewrite the code as it is loaded"
    message = f"Python decodes this file with {code(encoding)}, {effect}."
    lines = opening.decode(errors="replace").splitlines()
    return Finding(message, severity, "encoding", path, len(lines), lines[-1], "Save it as UTF-8, with no coding line.")


def _reads_as_ascii(raw: bytes, encoding: str) -> bool:
    # Python takes "utf-8-unix", as Emacs writes it, and the like for their first part.
    if re.match(r"(?i)(utf[-_]8|latin[-_]1|iso[-_]8859[-_]1|iso[-_]latin[-_]1)([-_]|$)", encoding):
        return True
    try:
        return raw.decode(encoding) == raw.decode("ascii")
    except (LookupError, ValueError):
        return False


def _first_few(findings: list[Finding]) -> Iterator[Finding]:
    """The last one shown for a file stands for the rest, and so has no line: a waiver of it lapses with any edit."""
    by_path: dict[str | None, list[Finding]] = {}
    for finding in findings:
        by_path.setdefault(finding.path, []).append(finding)
    for path, found in by_path.items():
        yield from found[:_MOST_PER_FILE]
        if rest := found[_MOST_PER_FILE:]:
            most_severe = min(rest, key=lambda finding: finding.severity.rank)
            message = f"There is hidden text on {count(len(rest), 'more line')}, from line {rest[0].line}."
            yield Finding(message, most_severe.severity, most_severe.rule, path, fix=most_severe.fix)
