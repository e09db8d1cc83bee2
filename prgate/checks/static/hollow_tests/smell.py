from dataclasses import dataclass

from prgate.code.tree import Node
from prgate.model.finding import Severity


@dataclass(frozen=True)
class Smell:
    rule: str
    severity: Severity
    written: Node
    what: str
    """Completes a sentence that starts with the test's name."""
