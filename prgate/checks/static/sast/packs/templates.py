"""Values that a template writes into a page without escaping them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from prgate.checks.static.sast.packs.texts import Texts, blanked, new_findings, read_texts
from prgate.model.change import Change
from prgate.model.finding import Finding, Result, Severity
from prgate.policy.globs import matches
from prgate.system.data import bundled

UNESCAPED_OUTPUT = "unescaped-output"

_CONSTANT = re.compile(r"""\s*("[^"]*"|'[^']*'|`[^`$]*`|\d+)\s*""")
_NAME = re.compile(r"[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*")
_COMMENT = re.compile(r"/\*(?s:.*?)\*/|(?<!:)//.*")
_NOT_DATA = re.compile(r""""[^"]*"|'[^']*'|\|\s*\w+|(?<![\w$.])[\w$]+(?=\()|\b(?:if|else|or|and|not)\b""")
_LONGEST_VALUE = 60


def scan_templates(change: Change) -> Result:
    texts = read_texts(change, lambda path: bool(_languages(path)))
    before = [finding for path, text in texts.base.items() for finding in _findings(path, text)]
    after = [finding for path, text in texts.head.items() for finding in _findings(path, text)]
    findings = [_weighed(finding, texts) for finding in new_findings(before, after, change.files)]
    reported = {finding.path for finding in findings if finding.severity is not Severity.WARN}
    for path in (path for path in texts.head if path in texts.base and path not in reported):
        findings += islice(chain(_lost_filters(path, texts), _lost_markup(path, texts)), 1)
    return Result(tuple(findings), tuple(texts.unexamined), facts={"scanned": list(texts.head)})


def _weighed(finding: Finding, texts: Texts) -> Finding:
    """A value that was written safely before the change asks for a review, whatever it is."""
    path = finding.path or ""
    exposed = _written_safely(path, texts.base.get(path, "")) - _written_safely(path, texts.head[path])
    if finding.severity is Severity.BLOCK or exposed.keys().isdisjoint(_data_in(finding.identity)):
        return finding
    message = f"`{finding.identity[:_LONGEST_VALUE]}` was escaped, and is now written into the page as HTML."
    return replace(finding, message=message, severity=Severity.REVIEW)


def _lost_filters(path: str, texts: Texts) -> Iterator[Finding]:
    """An engine may not escape by itself, and none does so well enough inside a script."""
    old, new = texts.base[path], texts.head[path]
    lost = _count_data(_outputs(old, filtered=True)) - _count_data(_outputs(new, filtered=True))
    plain_before, plain_now = _outputs(old, filtered=False), _outputs(new, filtered=False)
    exposed = lost & (_count_data(plain_now) - _count_data(plain_before))
    for output in sorted(plain_now, key=lambda output: output[0] in old):
        for name in (name for name in _data_in(_value(output)) if name in exposed):
            message = f"`{name[:_LONGEST_VALUE]}` is no longer escaped where the template writes it."
            yield _loss(UNESCAPED_OUTPUT, 79, message, path, new, output.start())


def _lost_markup(path: str, texts: Texts) -> Iterator[Finding]:
    old, new = texts.base[path], texts.head[path]
    for guard in bundled("unescaped_output.yml")["protective_markup"]:
        lost, gone = (len(re.findall(guard[key], old)) - len(re.findall(guard[key], new)) for key in ("markup", "on"))
        if lost > max(gone, 0) and (place := re.search(guard["on"], new)):
            message = f"This template no longer has {guard['name']}."
            yield _loss("validation-removed", guard["cwe"], message, path, new, place.start())


def _loss(rule: str, cwe: int, message: str, path: str, text: str, start: int) -> Finding:
    index = text.count("\n", 0, start)
    source = text.split("\n")[index]
    return Finding(message, Severity.REVIEW, rule, path, index + 1, source, "Put it back.", message, cwe=(cwe,))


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


def _written_safely(path: str, text: str) -> Counter[str]:
    unescaped = [found for language in _languages(path) for found in _unescaped(language, text)]
    starts = {found.start() for found in unescaped}
    plain = (found for found in re.finditer(_pattern("any_output"), text) if found.start() not in starts)
    cleaned = (found["value"] for found in unescaped if _is_cleaned(found["value"].strip(), text))
    return _count_data(plain) + Counter(name for value in cleaned for name in _data_in(value))


def _outputs(text: str, *, filtered: bool) -> list[re.Match[str]]:
    outputs = re.finditer(_pattern("any_output"), text)
    return [found for found in outputs if bool(re.search(_pattern("escaping_filters"), _value(found))) == filtered]


def _value(output: re.Match[str]) -> str:
    return output[output.lastgroup or 0]


def _count_data(outputs: Iterable[re.Match[str]]) -> Counter[str]:
    return Counter(name for found in outputs for name in _data_in(_value(found)))


def _data_in(value: str) -> list[str]:
    """Its names, without those of filters and functions, and without the words of its strings."""
    return _NAME.findall(_NOT_DATA.sub(" ", value))
