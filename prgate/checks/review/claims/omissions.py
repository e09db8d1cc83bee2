"""What the change does that its description never mentions."""

import re
from collections import Counter
from collections.abc import Iterator

from prgate.model.facts.api import ApiBreaks
from prgate.model.facts.claims import Omission, OmissionKind
from prgate.model.facts.dependencies import NewDependencies
from prgate.model.facts.tests import TestEdits
from prgate.model.map import EditKind, MapEntry, Reason
from prgate.pull.submission import ReviewContext
from prgate.system.facts import facts_in

_MOST_LISTED = 50


def omissions(context: ReviewContext) -> tuple[Omission, ...]:
    found = [*_dependencies(context), *_removed_names(context), *_expectations(context), *_logic(context)]
    return tuple(dict.fromkeys(found))[:_MOST_LISTED]


def _dependencies(context: ReviewContext) -> Iterator[Omission]:
    for package in (facts_in(context.results, NewDependencies) or NewDependencies()).packages:
        if not context.submission.mentions.has_phrase(re.sub(r"/v\d+$", "", package.name).rpartition("/")[2]):
            yield Omission(OmissionKind.DEPENDENCY, package.name, package.path)


def _removed_names(context: ReviewContext) -> Iterator[Omission]:
    for entry in context.submission.outline.entries:
        if _is_public_and_removed(entry, context) and not _is_named(entry, context):
            yield Omission(OmissionKind.REMOVED_NAME, entry.name, entry.path)


def _is_public_and_removed(entry: MapEntry, context: ReviewContext) -> bool:
    if entry.edit is not EditKind.REMOVED or not entry.name:
        return False
    breaks = (facts_in(context.results, ApiBreaks) or ApiBreaks()).breaks
    return Reason.PUBLIC in entry.reasons or any(found.name.endswith(f".{entry.name}") for found in breaks)


def _expectations(context: ReviewContext) -> Iterator[Omission]:
    mentions = context.submission.mentions
    for test in (facts_in(context.results, TestEdits) or TestEdits()).edited_expectations:
        is_named = test.function and mentions.has_phrase(test.function.rpartition("::")[2])
        if not is_named and not mentions.has_file(test.path):
            yield Omission(OmissionKind.EXPECTATION, test.function, test.path, test.line)


def _logic(context: ReviewContext) -> Iterator[Omission]:
    """New code does nothing until old code calls it, so the edit to the old code stands for both."""
    entries = [entry for entry in context.submission.outline.entries if entry.kind != "imports"]
    edits = [entry for entry in entries if entry.edit is not EditKind.ADDED or entry.routes]
    in_file = Counter(entry.path for entry in edits)
    for entry in edits:
        # To name a file is to describe its one edit, and not whatever else is in it.
        is_covered = (not entry.name or in_file[entry.path] == 1) and context.submission.mentions.has_file(entry.path)
        if not is_covered and not _is_named(entry, context) and not _is_public_and_removed(entry, context):
            line = None if entry.edit is EditKind.REMOVED else entry.line
            yield Omission(OmissionKind.LOGIC, entry.name, entry.path, line)


def _is_named(entry: MapEntry, context: ReviewContext) -> bool:
    mentions = context.submission.mentions
    routes = (route.rpartition(" ")[2] for route in entry.routes)
    return any(map(mentions.has_symbol, (entry.name, entry.was or ""))) or any(map(mentions.has_phrase, routes))
