"""Keeps credentials out of everything that is cached or shown.

Whatever has the shape of a key is masked, whole or cut short, and that needs no scanner. What may as well be
a commit or an id must stay legible: it is masked only where it is named as a key, or Kingfisher knows it for one.
"""

import contextlib
import hashlib
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from prgate.checks.static.secrets import screen
from prgate.checks.static.secrets.scanner import credentials
from prgate.model.check import CheckContext
from prgate.model.errors import LimitError
from prgate.model.finding import MASK, Finding, Result

# The engine matches these against the policy and the change.
_KEPT_FIELDS = frozenset(("path", "other_paths", "rule", "requirement", "check", "id", "severity", "status"))
_KEY_WORD = re.compile(r"(?i)(?:key|token|secret|passw|credential|bearer|auth(?!or))[^\n]{0,40}$")
_CODE = re.compile(r"[A-Za-z_]+\d?(?:\.[A-Za-z_]+\d?)*[,;:)]*|.*[(\[].*|=.*")
_CUT_SHORT = re.compile(r"(?<![\w+/-])[\w+/-]{8,}(?=…|\.\.\.)|(?:(?<=…)|(?<=\.\.\.))[\w+/-]{8,}")


def redacted(result: Result, context: CheckContext | None = None) -> Result:
    """With a context, the change's files help to tell a key from an id."""
    texts: dict[str, str] = {}
    _rewritten(result, lambda text: texts.setdefault(text, text))
    evident = {span.text for text in texts for span in _evident(text)}
    secrets = set(filter(_is_distinctive, evident))
    if context:
        secrets |= _from_files("\n".join(texts), result, context)
    if not (evident or secrets):
        return result
    masked: Result = _rewritten(result, lambda text: _masked(text, secrets))
    return replace(masked, findings=tuple(map(_with_identity, result.findings, masked.findings)))


def redacted_text(text: str) -> str:
    """Never starts the scanner, so it is cheap enough for every run and every line of a log."""
    return _masked(text, {span.text for span in _evident(text) if _is_distinctive(span.text)})


def redacted_lines(lines: Sequence[str], secrets: Collection[str] = ()) -> list[str]:
    """As many lines as were given, even where one key spans several."""
    return _masked("\n".join(lines), secrets, keep_lines=True).split("\n")


def credentials_in(text: str, path: str) -> set[str]:
    """Each line of every credential that the scanner finds in a file."""
    return {line.strip() for found in credentials(text, path) for line in found.text.split("\n") if line.strip()}


def _evident(text: str) -> Iterator[screen.Span]:
    yield from screen.embedded_passwords(text)
    yield from screen.assigned_passwords(text, quoted_only=True)
    # Without quotes, it may be code: `token = self.token`.
    yield from (span for span in screen.assigned_passwords(text) if not _CODE.fullmatch(span.text))
    yield from screen.prefixed_keys(text)
    for span in screen.random_tokens(text):
        if screen.is_surely_random(span.text) or _KEY_WORD.search(text, max(0, span.start - 60), span.start):
            yield span


def _is_distinctive(value: str) -> bool:
    """Masking a password like "postgres" wherever it stands would garble the text, and give it away."""
    return len(value) >= 6 and not re.fullmatch(r"[A-Za-z_.-]{0,19}", value)


def _from_files(shown: str, result: Result, context: CheckContext) -> set[str]:
    """The credentials of the change that a result quotes without the context that marks them."""
    change = context.change
    fragments = _CUT_SHORT.findall(shown)
    doubtful = {span.text for span in screen.random_tokens(shown) if not screen.is_surely_random(span.text)}
    if not (doubtful or fragments or any(finding.output or finding.comparisons for finding in result.findings)):
        return set()
    added = "\n".join(line for file in change.written for hunk in file.hunks for line in hunk.added)
    evident = context.shared.get("evident secrets", lambda: {span.text for span in _evident(added)})
    secrets = set(filter(_is_distinctive, evident))
    if doubtful:
        sources = [shown, added]
        for path in {finding.path for finding in result.findings if finding.path}:
            with contextlib.suppress(LimitError):
                sources += (tree.text(path) or "" for tree in (change.base_tree, change.head_tree))
        relevant = (text for text in sources if any(token in text for token in doubtful))
        secrets |= {found.text for text in relevant for found in credentials(text) if _is_distinctive(found.text)}
    return secrets


def _masked(text: str, secrets: Collection[str], keep_lines: bool = False) -> str:
    spans = [(span.start, span.end) for span in _evident(text)]
    for secret in secrets:
        if secret in text:
            spans += (match.span() for match in re.finditer(re.escape(secret), text))
    spans += (match.span() for match in _CUT_SHORT.finditer(text) if any(match[0] in secret for secret in secrets))
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], MASK]
        if keep_lines:
            parts += [f"\n{MASK}"] * text.count("\n", max(start, done), end)
        done = max(done, end)
    return "".join(parts) + text[done:]


def _with_identity(original: Finding, masked: Finding) -> Finding:
    """Masking must not give two findings one id, or a waiver of the first would cover the second."""
    before, after = (found.identity or found.source or found.message for found in (original, masked))
    if before == after or not (original.identity or original.line):
        return masked
    digest = hashlib.sha256(" ".join(before.split()).encode(errors="replace")).hexdigest()[:12]
    return replace(masked, identity=f"{' '.join(after.split())} {digest}")


def _rewritten(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, tuple | list):
        return type(value)(_rewritten(item, change) for item in value)
    if isinstance(value, Mapping):
        return {key: item if key == "path" else _rewritten(item, change) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value) if field.name not in _KEPT_FIELDS]
        return replace(value, **{name: _rewritten(getattr(value, name), change) for name in names})
    return value
