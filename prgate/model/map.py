"""The map of a change: its parts in reading order, and what is known of each. Field names are the keys of JSON."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from prgate.model.finding import Severity


class LineKind(StrEnum):
    LOGIC = "logic"
    TESTS = "tests"
    MOVED = "moved"
    GENERATED = "generated"
    INERT = "inert"
    DOCUMENTATION = "documentation"


class EditKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    EDITED = "edited"
    SIGNATURE = "signature"
    RENAMED = "renamed"
    MOVED = "moved"
    """And edited. What only moves is no entry."""


class Reason(StrEnum):
    """Why an entry deserves a look, in the order in which they are told."""

    SAFEGUARD = "safeguard"
    """It existed before, and its own name says that it authenticates, authorises, validates or keeps a secret."""
    AUTHENTICATION = "authentication"
    PERMISSIONS = "permissions"
    SECRETS = "secrets"
    VALIDATION = "validation"
    COMMANDS = "commands"
    SQL = "sql"
    FILES = "files"
    NETWORK = "network"
    MARKUP = "markup"
    MIGRATION = "migration"
    PUBLIC = "public"
    MANY_CALLERS = "many-callers"
    NOT_DESCRIBED = "not-described"
    UNTESTED = "untested"


class ObservationKind(StrEnum):
    DIFFERS = "differs"
    """A call answers differently, and no new test expects that."""
    SURVIVED = "survived"
    UNCOVERED = "uncovered"
    PINNED = "pinned"
    """A call answers differently, as a new test expects."""
    PROVEN = "proven"
    """A new test fails when this edit is undone."""
    REACHED = "reached"
    """A new test that fails on the base leads here, going by the source."""
    SAME = "same"
    """Every call that was compared answers as before."""


@dataclass(frozen=True)
class Observation:
    """Something that running the code showed."""

    kind: ObservationKind
    line: int
    subject: str = ""
    """The test, the mutated line, the number of calls compared, or a sentence on how a call's answer changed."""


@dataclass(frozen=True)
class FindingReference:
    id: str
    requirement: str
    severity: Severity


@dataclass(frozen=True)
class MapEntry:
    """A function, class, route or other definition whose logic changed, or a file in which none can be told apart."""

    id: str
    """Tells it from the other entries of one head."""
    path: str
    line: int
    """Its first changed line: at head, or on the base if it was removed."""
    name: str
    """Empty for a file, and for the code outside a file's definitions."""
    kind: str
    """"function", "class", "type", "variable", "module" or "file"."""
    edit: EditKind
    lines: int
    """The lines of logic added and removed."""
    branches: int = 0
    """How many of those decide something."""
    reasons: tuple[Reason, ...] = ()
    routes: tuple[str, ...] = ()
    """Such as "POST /orders". One is empty where another file gives its path."""
    callers: int | None = None
    """An estimate, outside the tests. None unless many were found."""
    was: str | None = None
    """Its earlier name or file."""
    same_edit_as: str | None = None
    """The name, or else the path, of an entry that is edited in the very same way."""
    repeats: int = 0
    """How many entries have the same edit as this one."""
    findings: tuple[FindingReference, ...] = ()
    """Those not settled."""
    observations: tuple[Observation, ...] = ()

    def observed(self, *kinds: ObservationKind) -> list[Observation]:
        return [observation for observation in self.observations if observation.kind in kinds]


@dataclass(frozen=True)
class MappedFile:
    path: str
    status: str
    role: str
    language: str | None = None
    tier: int = 0
    """0 for what is no code."""
    unread: str | None = None
    """Why its changed code could not be told apart, although its language allows that."""
    lines: Mapping[LineKind, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Move:
    """Code that went from one file to another, or within one, with no edit."""

    source: str
    destination: str
    names: tuple[str, ...] = ()
    """The first of its definitions."""
    definitions: int = 0


@dataclass(frozen=True)
class SinceReview:
    """What the author changed after a reviewer's last review. What a rebase or a base merge brought is left out."""

    reviewer: str
    commit: str
    entries: tuple[str, ...] = ()
    """Their ids."""
    paths: tuple[str, ...] = ()
    """The files with changes outside any entry."""
    is_known: bool = True
    """False if the reviewed commit is gone, or too far away to compare."""


@dataclass(frozen=True)
class ChangeMap:
    entries: tuple[MapEntry, ...] = ()
    """In reading order."""
    entries_left_out: int = 0
    moves: tuple[Move, ...] = ()
    files: tuple[MappedFile, ...] = ()
    since_review: tuple[SinceReview, ...] = ()

    @property
    def lines(self) -> dict[LineKind, int]:
        """Added and removed together."""
        total: Counter[LineKind] = Counter()
        for file in self.files:
            total.update(file.lines)
        return {kind: total[kind] for kind in LineKind}
