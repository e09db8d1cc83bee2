"""How sure it is that a match is a working credential. The lists are in policies/secrets.yml."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from prgate.checks.static.secrets import screen
from prgate.checks.static.secrets.randomness import disorder
from prgate.checks.static.secrets.scanner import Credential
from prgate.code.files import is_documentation, is_lock_file, is_test_code, language_of
from prgate.model.finding import Severity
from prgate.policy.globs import matches
from prgate.system.data import bundled

SETTING = "password-setting"

_SETTINGS_FILES = (
    ".env",
    ".env.*",
    "*.{env,ini,cfg,conf,properties,toml,yml,yaml,json,tfvars}",
    ".{npmrc,pypirc,envrc}",
    "Dockerfile*",
)
_ADDRESS = re.compile(r"://[^:/@\s]*:(?P<password>[^/@\s]+)@(?P<host>[\w.-]*)")
_NEARBY_HOST = re.compile(
    r"[^.]*|127\..*|0\.0\.0\.0|host\.docker\.internal|(.*\.)?(example\.\w+|example|test|localhost)"
)
_LONGEST_PLACEHOLDER = 200
_LEAST_DISORDER = 5


def severity_of(found: Credential, path: str | None, text: str) -> Severity | None:
    """None for what is plainly no secret."""
    if _is_listed(found.rule, "public") or _is_placeholder(found.text):
        return None
    is_doubtful = found.rule == SETTING or _is_listed(found.rule, "doubtful")
    if address := _address_of(found, text):
        if _is_stand_in(address["password"]):
            return None
        is_doubtful = bool(_NEARBY_HOST.fullmatch(address["host"])) or disorder(address["password"]) < _LEAST_DISORDER
    elif found.rule.startswith("curl-auth") and _is_stand_in(found.text.strip("'\"").rpartition(":")[2]):
        return None
    # Test-mode keys move no money, and Firebase's keys go into web pages.
    is_doubtful |= bool(re.match(r"\w{2,8}_test_", found.text)) or (found.rule == "gcp-api-key" and "firebase" in text)
    return Severity.REVIEW if is_doubtful or (path and _is_for_show(path)) else Severity.BLOCK


def _address_of(found: Credential, text: str) -> re.Match[str] | None:
    """Some rules give a whole address, and the general one only its password."""
    if found.rule != "generic-credential-uri":
        return _ADDRESS.search(found.text)
    addresses = _ADDRESS.finditer(text.split("\n")[found.line - 1])
    return next((address for address in addresses if address["password"] == found.text), None)


def _is_for_show(path: str) -> bool:
    return is_test_code(path) or is_documentation(path) or matches(path.lower(), bundled("secrets.yml")["sample_files"])


def password_settings(text: str, path: str) -> Iterator[Credential]:
    """Passwords in configuration, which have no shape for Kingfisher to know. `sast` finds those in source code."""
    is_settings = matches(path, _SETTINGS_FILES) or language_of(path) == "shell"
    if is_settings and not _is_for_show(path) and not is_lock_file(path):
        for span in screen.assigned_passwords(text):
            is_name = re.fullmatch(
                r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)+|[a-z0-9]+([_./-]([a-z]+\d?|\d{1,4}))+|[~.]*/.*|\w+:.*", span.text
            )
            if len(span.text) >= 8 and not is_name and not _is_stand_in(span.text) and _is_mixed(span.text):
                yield Credential(SETTING, span.text, text.count("\n", 0, span.start) + 1)


def _is_mixed(value: str) -> bool:
    return value.isascii() and " " not in value and bool(re.search(r"[A-Za-z]", value) and re.search(r"\d", value))


def _is_listed(rule: str, kind: str) -> bool:
    return any(fnmatchcase(rule, pattern) for pattern in bundled("secrets.yml")[kind])


def _is_placeholder(secret: str) -> bool:
    value = address["password"] if (address := _ADDRESS.search(secret)) else secret
    # In a long key a mark can turn up by chance, and in mixed case so can it in a short one.
    marks = bundled("secrets.yml")["placeholder_marks"] if len(value) < _LONGEST_PLACEHOLDER else ()
    return any(form in value for mark in marks for form in (mark, mark.upper(), mark.title()))


def _is_stand_in(password: str) -> bool:
    words = "|".join(sorted(bundled("secrets.yml")["stand_in_words"], key=len, reverse=True))
    is_plain = re.fullmatch(rf"(?i)(?:(?>{words})|[\W_]|\d{{1,4}}(?!\d))+", password)
    return bool(is_plain or screen.is_reference(password) or re.fullmatch(r"[A-Z]+(_[A-Z]+)+", password))
