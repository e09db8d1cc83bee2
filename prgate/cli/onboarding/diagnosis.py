"""One line of `prgate doctor`."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"
    UNKNOWN = "?"
    """Not checked, which is never shown as well."""


@dataclass(frozen=True)
class Diagnosis:
    health: Health
    subject: str
    text: str
