"""Kingfisher's rules, in this process. Nothing is validated, so nothing leaves the machine."""

import hashlib
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from prgate.checks.static.secrets.screen import random_tokens
from prgate.system.cache import cache_folder

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

_STARTING = threading.Lock()
# Its rules want a quote or a space after a key, and so miss one before a comma or a bracket. Tokens are scanned
# again, alone, far enough apart that none is taken for the context of another.
_APART = "\n" + "#\n" * 100
_MOST_TOKENS = 2000
_MOST_REMEMBERED = 10_000
# Kingfisher reports one only beside its secret half, which may be in another file.
_AWS_KEY_ID = re.compile(r"\bA[KS]IA[A-Z2-7]{16}\b")


@dataclass(frozen=True)
class Credential:
    rule: str
    """Kingfisher's id without its catalogue, such as "github-pat"."""
    text: str
    """As it is written, which for an encoded one is the encoding."""
    line: int

    def __repr__(self) -> str:
        return f"Credential({self.rule!r}, line={self.line})"


# By content, so that a warm worker scans only what was edited. Never on disk, since it holds the credentials.
_SCANNED: dict[tuple[bytes, str], list[Credential]] = {}


@cache
def _start() -> "Scanner":
    from kingfisher_sdk import Rules, Scanner

    return Scanner(Rules(cache_dir=cache_folder() / "kingfisher"))


def scanner() -> "Scanner":
    with _STARTING:
        return _start()


def credentials(text: str, path: str = "") -> list[Credential]:
    """In order of their lines. Comments that ask a scanner to look away have no effect."""
    key = hashlib.sha256(text.encode(errors="surrogatepass")).digest(), path
    if (found := _SCANNED.get(key)) is None:
        if len(_SCANNED) >= _MOST_REMEMBERED:
            _SCANNED.clear()
        found = _SCANNED[key] = _credentials(text, path)
    return list(found)


def _credentials(text: str, path: str) -> list[Credential]:
    found = {(line, secret): rule for rule, secret, line in _scan(text, path)}
    tokens = {span.text: span.start for span in random_tokens(text)}
    known = "\n".join(secret for _, secret in found)
    alone = [token for token in tokens if token not in known][:_MOST_TOKENS]
    for rule, secret, _ in _scan(_APART.join(alone), ""):
        if secret not in known and (start := text.find(secret)) >= 0:
            found.setdefault((text.count("\n", 0, start) + 1, secret), rule)
    for match in _AWS_KEY_ID.finditer(text):
        found.setdefault((text.count("\n", 0, match.start()) + 1, match[0]), "aws-access-key-id")
    return [Credential(rule, secret, line) for (line, secret), rule in sorted(found.items())]


def _scan(text: str, path: str) -> Iterator[tuple[str, str, int]]:
    from kingfisher_sdk import ScanInput

    data = text.encode(errors="replace")
    # Some rules are for one type of file, and Kingfisher passes over some folders: it is told only the type.
    name = PurePosixPath(path.lower())
    suffix = name.suffix if name.suffix in (".php", ".tf", ".hcl", ".yml", ".yaml") else ""
    source = ScanInput(path="nuget.config" if name.name == "nuget.config" else f"file{suffix}", data=data)
    for finding in scanner().scan_input(source):
        if finding.visible:
            start, end = finding.location["start_offset"], finding.location["end_offset"]
            secret = data[start:end].decode(errors="replace") if finding.is_base64_encoded else finding.secret
            start = max(start, data.find(secret.encode(), start, end))
            rule = finding.rule_id.removeprefix("betterleaks.").removeprefix("veles.secrets/").partition(".")[0]
            yield rule, secret, data.count(b"\n", 0, start) + 1
