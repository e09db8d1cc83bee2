"""A repository's own Semgrep rules, read from the tip of the base branch and run on whole files."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from prgate.checks.static.sast import semgrep
from prgate.checks.static.sast.identity import tokens
from prgate.checks.static.sast.pattern_rules import SEVERITIES
from prgate.code.changes import changed_code
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.model.change import Change, FileChange, Tree
from prgate.model.errors import LimitError, PolicyError
from prgate.model.finding import Finding, Result, Severity, Unexamined
from prgate.policy.document import parse

FOLDER = ".prgate/semgrep"
UNCLAIMED = "repository-rule"
"""The kind of a finding whose rule no requirement names."""

OwnRules = dict[str, Mapping[str, Any]]


def are_rules(paths: Collection[str], listed: Collection[str]) -> bool:
    places = tuple(f"{_plain(place)}/" for place in (".prgate", *listed))
    return all(f"{path}/".startswith(places) and _is_yaml(path) for path in paths)


def _plain(place: str) -> str:
    return place.removeprefix("./").rstrip("/")


def _is_yaml(path: str) -> bool:
    return path.lower().endswith((".yml", ".yaml"))


def read_rules(tip: Tree, listed: Collection[str]) -> OwnRules:
    rules: OwnRules = {}
    for path in listed:
        if not any(_rule_files(tip, path)):
            raise PolicyError(f"sast.rules names {path}, which is no YAML file or folder of them on the base branch")
    for path in dict.fromkeys(file for place in (FOLDER, *listed) for file in _rule_files(tip, place)):
        document = parse(tip.text(path) or "", path)
        records = document.value.get("rules") if isinstance(document.value, dict) else None
        if not isinstance(records, list):
            raise document.error((), "a Semgrep rule file needs a list named 'rules'")
        for index, record in enumerate(records):
            if not isinstance(record, dict) or not isinstance(record.get("id"), str):
                raise document.error(("rules", index), "a Semgrep rule needs an 'id'")
            if record["id"] in rules:
                raise document.error(("rules", index, "id"), f"duplicate Semgrep rule {record['id']!r}")
            rules[record["id"]] = record
    return rules


def _rule_files(tree: Tree, place: str) -> Iterator[str]:
    place = _plain(place)
    if not tree.entry(place):
        for child in sorted(tree.children(place)):
            yield from _rule_files(tree, child)
    elif _is_yaml(place):
        yield place


def run_rules(rules: OwnRules, change: Change, claimed: Collection[str]) -> Result:
    """`facts["scanned"]` lists the files that some rule applied to."""
    base, head = changed_code(change).base, changed_code(change).head
    files = {_staged_name(file.path): file for file in change.written}
    texts = _texts(head, {name: file.path for name, file in files.items()})
    scan = semgrep.scan(texts, list(rules.values()))
    findings = [_finding(rules[match.rule], match, files[match.name], texts) for match in scan.matches]
    if findings:
        paths = {_staged_name(file.path): file.old.path for file in change.files if file.old}
        before = _texts(base, paths)
        earlier = semgrep.scan(before, [rules[id] for id in sorted({finding.rule for finding in findings})])
        old = Counter((match.rule, tokens(before[match.name][match.start : match.end])) for match in earlier.matches)
        findings = _beyond(old, findings, change)
    findings = [
        found if found.rule in claimed else replace(found, rule=UNCLAIMED, identity=f"{found.rule} {found.identity}")
        for found in findings
    ]
    return Result(
        tuple(findings),
        tuple(Unexamined(files[gap.name].path, f"{gap.reason}, for the repository's rules") for gap in scan.gaps),
        facts={"scanned": [files[name].path for name in scan.scanned]},
    )


def _beyond(old: Counter[tuple[str, str]], findings: list[Finding], change: Change) -> list[Finding]:
    """Of several copies, those on added lines are the new ones."""
    added = {(file.path, line.number) for file in change.written for line in file.added_lines()}
    new = []
    for finding in sorted(findings, key=lambda found: (found.path, found.line) in added):
        old[finding.rule, finding.identity] -= 1
        if old[finding.rule, finding.identity] < 0:
            new.append(finding)
    return new


def _staged_name(path: str) -> str:
    """The real path, for a rule's `paths`, less what would make Semgrep skip the file or obey it."""
    name = re.sub(r"[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]):x}", path)
    name = re.sub(r"(?i)([.-]min)(\.js)$", r"\1_\2", name)
    name = re.sub(r"(?i)(^|/)(\.git|\.semgrep\w*|\.gitignore)(?=/|$)", r"\1\2_", name)
    return re.sub(r"\.(PY|Py|pY|pyw)$", r".\1.py", name)


def _texts(codebase: Codebase, paths: Mapping[str, str]) -> dict[str, str]:
    texts = {}
    for name, path in paths.items():
        language = codebase.language(path)
        try:
            text = codebase.source(path).text if language and language.is_source else codebase.tree.text(path)
        except (LimitError, UnreadableError):
            continue
        if text is not None and "\0" not in text:
            texts[name] = text
    return texts


def _finding(rule: Mapping[str, Any], match: semgrep.Match, file: FileChange, texts: Mapping[str, str]) -> Finding:
    text, metadata = texts[match.name], rule.get("metadata") or {}
    line = text.count("\n", 0, match.start)
    return Finding(
        f"{' '.join(match.message.split())} ({match.rule})",
        SEVERITIES.get(rule.get("severity", ""), Severity.WARN),
        rule=match.rule,
        path=file.path,
        line=line + 1,
        source=text.split("\n")[line],
        fix=str(metadata.get("fix", "")),
        identity=tokens(text[match.start : match.end]),
        cwe=tuple(int(number) for number in re.findall(r"(?:^|[\[ '-])(\d+)\b", str(metadata.get("cwe", "")))),
    )
