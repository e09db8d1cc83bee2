"""What the probes, or the calls, showed."""

from dataclasses import dataclass, field

from prgate.model.facts.behaviour import Differences
from prgate.model.finding import Finding, Unexamined
from prgate.run.edits import UndoableEdit


@dataclass
class Conclusions:
    findings: list[tuple[UndoableEdit | None, Finding]] = field(default_factory=list)
    """Each with its cause, where one is known."""
    unexamined: list[Unexamined] = field(default_factory=list)
    proven: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    facts: Differences = field(default_factory=Differences)
