"""Values that a template writes into a page without escaping them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from prgate.checks.static.sast.packs.texts import blanked, new_findings, read_texts
from prgate.model.change import Change
from prgate.model.finding import Finding, Result, Severity
from prgate.policy.globs import matches
from prgate.system.data import bundled

UNESCAPED_OUTPUT = "unescaped-output"

_CONSTANT = re.compile(r"""\s*("[^"]*"|'[^']*'|`[^`$]*`|\d+)\s*""")
_NAME = re.compile(r"[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*")
_COMMENT = re.compile(r"/\*(?s:.*?)\*/|(?<!:)//.*")
_LONGEST_VALUE = 60


def scan_templates(change: Change) -> Result:
    texts = read_texts(change, lambda path: bool(_languages(path)))
    before = [finding for path, text in texts.base.items() for finding in _findings(path, text)]
    after = [finding for path, text in texts.head.items() for finding in _findings(path, text)]
    findings = []
    for finding in new_findings(before, after, change.files):
        path = finding.path or ""
        escaped_before, escaped_now = (_escaped(path, side.get(path, "")) for side in (texts.base, texts.head))
        is_exposed = escaped_before.count(finding.identity) > escaped_now.count(finding.identity)
        if is_exposed and finding.severity is not Severity.BLOCK:
            message = f"`{finding.identity[:_LONGEST_VALUE]}` was escaped, and is now written into the page as HTML."
            findings.append(replace(finding, message=message, severity=Severity.REVIEW))
        else:
            findings.append(finding)
    return Result(tuple(findings), tuple(texts.unexamined), facts={"scanned": list(texts.head)})


def _pattern(name: str) -> str:
    pattern: str = bundled("unescaped_output.yml")[name]
    return pattern


def _languages(path: str) -> list[Mapping[str, Any]]:
    languages = bundled("unescaped_output.yml")["languages"]
    return [language for language in languages if matches(path.lower(), language["files"])]


def _unescaped(language: Mapping[str, Any], text: str) -> Iterator[re.Match[str]]:
    text = re.sub(language["ignored"], lambda found: blanked(found[0]), text, flags=re.DOTALL)
    for pattern in language["output"]:
        yield from re.finditer(pattern, text, re.DOTALL)
    if "region" in language:
        for region in re.finditer(language["region"], text, re.DOTALL):
            yield from re.compile(language["in_region"]).finditer(text, region.start(), region.end())


def _findings(path: str, text: str) -> Iterator[Finding]:
    is_page = re.search(_pattern("markup"), text)
    lines = text.split("\n")
    for language in _languages(path):
        for found in _unescaped(language, text):
            value = " ".join(found["value"].split())
            if _CONSTANT.fullmatch(value) or _is_cleaned(value, text):
                continue
            index = text.count("\n", 0, found.start("value"))
            subject, severity = _judged(value, text)
            if not is_page and severity is not Severity.BLOCK:
                continue
            message = f"{subject} is written into the page as HTML."
            yield Finding(
                message, severity, UNESCAPED_OUTPUT, path, index + 1, lines[index], language["fix"], value, cwe=(79,)
            )


@lru_cache(maxsize=256)
def _definition(name: str, text: str) -> str:
    """Where the file's own script or a `set` tag gives the name its value, up to the next empty line or declaration."""
    start = rf"(?m)(?:\b(?:const|let|var|set|with|function)\s+|\$:\s*|^[ \t]+){re.escape(name)}\s*(?:=(?![\"'{{])|\()"
    found = re.search(rf"{start}(?s:.{{0,600}}?)(?=\n\s*\n|\n(?:const|let|var|function)\b|%\}}|</script|\Z)", text)
    return found[0] if found else ""


def _is_cleaned(value: str, text: str) -> bool:
    name = _NAME.match(value)
    definition = _definition(name[0], text) if name else ""
    return bool(re.search(_pattern("cleaned"), _COMMENT.sub("", f"{value}\n{definition}")))


def _judged(value: str, text: str) -> tuple[str, Severity]:
    shown = f"`{value[:_LONGEST_VALUE]}`"
    if re.match(_pattern("from_request"), value) and "|" not in value.replace("||", ""):
        return f"Request data, {shown},", Severity.BLOCK
    if re.search(_pattern("from_request"), f"{value} {_definition(value, text)}"):
        return f"Request data, by way of {shown},", Severity.REVIEW
    if _NAME.fullmatch(value) and re.search(_pattern("written_by_people"), value):
        return f"{shown}, which a user may have written,", Severity.REVIEW
    return shown, Severity.WARN


def _escaped(path: str, text: str) -> list[str]:
    """The values that are written safely, each also without the filters and calls that make it so."""
    unescaped = [found for language in _languages(path) for found in _unescaped(language, text)]
    starts = {found.start() for found in unescaped}
    plain = (found for found in re.finditer(_pattern("escaped_output"), text) if found.start() not in starts)
    values = [found[found.lastgroup or 0] for found in plain]
    values += [found["value"] for found in unescaped if _is_cleaned(found["value"].strip(), text)]
    forms = ({value, value.partition("|")[0], *re.findall(r"\((.*)\)", value)} for value in values)
    return [" ".join(form.split()) for group in forms for form in {form.strip() for form in group}]
