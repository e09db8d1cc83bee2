"""Runs the Semgrep packs of policies/packs/ on whole files, and keeps what the change introduces."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from prgate.checks.static.sast import semgrep
from prgate.checks.static.sast.packs.shell_text import commands_only
from prgate.checks.static.sast.packs.texts import Texts, new_findings, read_texts
from prgate.code.changes import changed_code
from prgate.model.change import Change
from prgate.model.finding import MASK, Finding, Result, Severity, Unexamined
from prgate.system.data import bundled_folder

Record = Mapping[str, Any]

_SEVERITIES = {"ERROR": Severity.BLOCK, "WARNING": Severity.REVIEW, "INFO": Severity.WARN}
_CERTAIN = ".certain"
"""Ends the id of a taint rule's second form, which gives up at anything that may have made the value safe."""


def bundled_packs() -> list[Record]:
    return bundled_folder("packs")


def scan_packs(change: Change) -> Result:
    findings: list[Finding] = []
    unexamined: list[Unexamined] = []
    scanned: list[str] = []
    for pack in bundled_packs():
        texts = read_texts(change, partial(_covers, pack, change))
        edited = "\n".join(part for path in texts.head for part in _edited_parts(pack["reach"], change, texts, path))
        needed = {**pack, "rules": [rule for rule in pack["rules"] if re.search(rule["metadata"]["mentions"], edited)]}
        found, gaps = _scan(needed, texts.head)
        if found:
            findings += new_findings(_scan(needed, texts.base)[0], found, change.files)
        unexamined += [*texts.unexamined, *gaps]
        scanned += texts.head
    return Result(tuple(findings), tuple(dict.fromkeys(unexamined)), facts={"scanned": scanned})


def _covers(pack: Record, change: Change, path: str) -> bool:
    code = changed_code(change)
    language = code.head.language(path) or code.base.language(path)
    is_exception = path.lower().endswith(tuple(pack.get("except", ())))
    return bool(language and language.name in pack["covers"] and not is_exception)


def _edited_parts(reach: str, change: Change, texts: Texts, path: str) -> Iterable[str]:
    """The commands, the functions or the whole file in which the change can have tripped a rule."""
    old, new = texts.base.get(path, ""), texts.head[path]
    if reach == "command":
        return Counter(commands_only(new).split("\n")) - Counter(commands_only(old).split("\n"))
    file = changed_code(change).file(path)
    if reach == "function" and old and file and file.tier >= 2 and not file.diff.opaque:
        return [edit.new.text for edit in file.symbols if edit.new and edit.changes_logic]
    return [commands_only(new) if reach == "file" else new]


def _scan(pack: Record, texts: Mapping[str, str]) -> tuple[list[Finding], list[Unexamined]]:
    paths = {f"{index}{pack['suffix']}": path for index, path in enumerate(texts)}
    staged = {name: texts[path].replace("\0", " ") for name, path in paths.items()}
    if pack.get("syntax") == "shell":
        staged = {name: commands_only(text) for name, text in staged.items()}
    scan = semgrep.scan(staged, [form for rule in pack["rules"] for form in _forms(pack, rule)])
    rules = {rule["id"]: rule for rule in pack["rules"]}
    certain = {(match.rule, match.name, match.start) for match in scan.matches}
    findings = []
    for match in (match for match in scan.matches if match.rule in rules):
        rule, path = rules[match.rule], paths[match.name]
        is_doubtful = _has_certain_form(rule) and (match.rule + _CERTAIN, match.name, match.start) not in certain
        findings.append(_finding(rule, path, texts[path], match, is_doubtful))
    return _most_severe(findings), [Unexamined(paths[gap.name], gap.reason) for gap in scan.gaps]


def _has_certain_form(rule: Record) -> bool:
    return bool(rule.get("mode") == "taint" and rule["severity"] == "ERROR")


def _forms(pack: Record, rule: Record) -> Iterator[Record]:
    """The rule as Semgrep takes it, with what its pack says once for all rules."""
    if rule.get("mode") != "taint":
        yield rule
        return
    sanitizers = [*pack["sanitizers"], *rule.get("pattern-sanitizers", ())]
    whole = {"pattern-sources": pack["sources"], "pattern-propagators": pack["propagators"], **rule}
    yield {**whole, "pattern-sanitizers": sanitizers}
    if _has_certain_form(rule):
        yield {**whole, "id": rule["id"] + _CERTAIN, "pattern-sanitizers": [*sanitizers, *pack["doubts"]]}


def _finding(rule: Record, path: str, text: str, match: semgrep.Match, is_doubtful: bool) -> Finding:
    metadata = rule["metadata"]
    index = text.count("\n", 0, match.start)
    source = text.split("\n")[index]
    doubt = " A check or a call on the way may make it safe." if is_doubtful else ""
    return Finding(
        rule["message"] + doubt,
        Severity.REVIEW if is_doubtful else _SEVERITIES[rule["severity"]],
        rule=rule["id"],
        path=path,
        line=index + 1,
        source=f"{text[match.start : match.end]}={MASK}" if metadata.get("hides_values") else source,
        fix=metadata["fix"],
        identity=re.sub(r"[\s\\]", "", text[match.start : match.end]),
        cwe=tuple(metadata["cwe"]),
    )


def _most_severe(findings: list[Finding]) -> list[Finding]:
    """One for each weakness of a line, however many rules show it."""
    seen: set[tuple[str | None, int | None, int]] = set()
    kept = []
    for finding in sorted(findings, key=lambda finding: finding.severity.rank):
        weaknesses = {(finding.path, finding.line, cwe) for cwe in finding.cwe}
        if seen.isdisjoint(weaknesses):
            kept.append(finding)
            seen |= weaknesses
    return kept
