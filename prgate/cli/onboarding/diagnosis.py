"""One line of `prgate doctor`."""

from dataclasses import dataclass
from enum import StrEnum

from prgate.report.escaping import printable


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

    def __str__(self) -> str:
        lead = f"{self.health:<5} {self.subject:<11} "
        return lead + f"\n{' ' * len(lead)}".join(map(printable, self.text.split("\n")))
