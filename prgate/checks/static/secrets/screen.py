"""What could be a credential, judged by shape alone.

Kingfisher takes half a second to start, and five the first time. Most text holds nothing that any of its rules
could match, and this tells in a millisecond. A test draws keys from each of those rules to show that they get through.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.checks.static.secrets.randomness import disorder

_TOKEN = re.compile(r"[A-Za-z0-9_+/~.-]{14,}={0,2}")
_SUSPICIOUS = 8
_SURELY_RANDOM = 13
_HEXADECIMAL = re.compile(r"(?<![A-Za-z0-9])[0-9a-fA-F][0-9a-fA-F-]{6,}(?![A-Za-z0-9])")
_LETTERS_AND_DIGITS = re.compile(r"(?<![a-z0-9])(?=[a-z0-9]{14})[a-z]*+\d++[a-z]++\d")
_DIGEST_LABEL = re.compile(r"(?i)(?:\b(?:sha\d{1,3}|md5|h1)[:=]|\buses: *\S+@|\b(?:rev|commit|checksum)\W{1,4})$")
_DIGEST = re.compile(r"sha(?:1|256|384|512)-.*|.*/(?:commit|blob|tree|compare|packages|assets)/.*")

_NAME = r"(?:pass(?:word|wd|phrase)|_pass|pwd|secret|token|(?:api|access|private|secret|signing|auth|master)[_.-]?key)"
_QUOTED = re.compile(
    rf"(?i){_NAME}(?:['\"\]]{{0,2}}[ \t]*(?:: *str *=|:=|=>|[=!]==?|[:=])|(?-i:(?<=[A-Z]))['\"],)[ \t]*"
    r"b?(['\"])(?P<value>[^\s'\"`{}<>\\][^\n'\"`{}<>\\]{3,300})\1"
)
_BARE = re.compile(
    rf"(?i)^[ \t-]{{0,40}}(?:export |ENV )?[\w./:-]{{0,80}}{_NAME}[ \t]*[:=][ \t]*"
    r"(?P<value>[^\s'\"`{}<>\\]{4,300})(?=\s|$)"
)
# Searching for words in any case is slow, so lines are first picked in lower case.
_NAME_HINT = re.compile("pass|pwd|secret|token|key")
_COMMAND_HINT = re.compile("curl|authorization|key|token")
_IN_ADDRESS = re.compile(r"://[^:/@\s'\"`]{0,128}:(?P<value>[^/@\s'\"`]{1,256})@")
_IN_COMMAND = re.compile(
    r"(?i)(?:\bcurl\b[^\n]{0,300}?\s(?:-u|--user)[ =]*['\"]?[^\s:]{0,80}:"
    r"|\b(?:authorization: *(?:basic|bearer|token)|x-[a-z-]{0,30}(?:key|token):) *"
    r"|key=\"(?:cleartext)?password\"\s*value=\")(?P<value>[^\s'\"`]{3,300})"
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN[ A-Z0-9_-]{0,100}PRIVATE KEY(?: BLOCK)?-----(?P<value>(?:[\w\s+/=:,\\\"'.]|-(?!----)){32,20000})"
)
# These can be too short, or too regular, to look random.
_PREFIXED = re.compile(
    r"\b(?P<value>(?:xox[a-z]-|xapp-|[sr]k_(?:live|test|prod)_|dvc_[a-z]+_|FLWSECK_TEST-|Mid-(?:server|client)-|gl[a-z]{1,5}-"
    r"(?=[\w-]{20})(?![a-z-]+\b)|A[KS]IA(?=[A-Z2-7]{16}\b))[\w-]{8,})"
)
_OTHER_SIGNS = re.compile(r"(?i:\bkind: *['\"]?secret\b)|PRIVATE KEY|CONTRIBSYS|\"refresh_token\" *: *\"")
_REFERENCE = re.compile(r"[$%]?[{<\[(].*|\$\w+|%\w+%?|\*+|[\w.]+[(\[].*[)\]],?|.*(?:\.\.\.|…)")


@dataclass(frozen=True)
class Span:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def could_hold_credential(text: str) -> bool:
    if any(random_tokens(text)) or any(embedded_passwords(text)) or any(prefixed_keys(text)):
        return True
    if _OTHER_SIGNS.search(text):
        return True
    return any(len(span.text) >= 16 and re.search(r"\d", span.text) for span in assigned_passwords(text))


def random_tokens(text: str) -> Iterator[Span]:
    """Long runs that are not made of words, unless they are labelled as a digest or a commit."""
    for match in _TOKEN.finditer(text):
        start = match.start()
        if _may_be_random(match[0]) and not _DIGEST.fullmatch(match[0]):
            label = text[max(0, start - 120) : start].rpartition("\n")[2]
            if not _DIGEST_LABEL.search(label):
                yield Span(start, match[0].rstrip("."))


def _may_be_random(token: str) -> bool:
    return disorder(token) >= _SUSPICIOUS or bool(_LETTERS_AND_DIGITS.search(token))


def is_surely_random(token: str) -> bool:
    """Hexadecimal does not count, because commits and UUIDs are written in it."""
    return disorder(_HEXADECIMAL.sub("/", token)) >= _SURELY_RANDOM


def prefixed_keys(text: str) -> Iterator[Span]:
    yield from _values(text, _PREFIXED)


def embedded_passwords(text: str) -> Iterator[Span]:
    """Private keys, and passwords in addresses and commands."""
    yield from _values(text, _IN_ADDRESS, _PRIVATE_KEY)
    yield from _values_by_line(text, _COMMAND_HINT, _IN_COMMAND)


def assigned_passwords(text: str, quoted_only: bool = False) -> Iterator[Span]:
    """Literal values given to a name like `password` or `api_key`."""
    yield from _values_by_line(text, _NAME_HINT, _QUOTED, *(() if quoted_only else (_BARE,)))


def _values_by_line(text: str, hint: re.Pattern[str], *patterns: re.Pattern[str]) -> Iterator[Span]:
    start = 0
    for line in text.split("\n"):
        if hint.search(line.lower()):
            yield from (Span(start + span.start, span.text) for span in _values(line, *patterns))
        start += len(line) + 1


def _values(text: str, *patterns: re.Pattern[str]) -> Iterator[Span]:
    for pattern in patterns:
        matches = pattern.finditer(text)
        yield from (Span(match.start("value"), match["value"]) for match in matches if not is_reference(match["value"]))


def is_reference(value: str) -> bool:
    """A variable, a call or a gap to fill, in the place of a value."""
    return bool(_REFERENCE.fullmatch(value))
