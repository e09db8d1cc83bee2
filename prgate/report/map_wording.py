"""The map in words, the same in every report."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from prgate.model.finding import Severity
from prgate.model.map import ChangeMap, EditKind, LineKind, MapEntry, MappedFile, Move, Observation, Reason, SinceReview
from prgate.model.map import ObservationKind as Kind
from prgate.model.wording import at, code, count, listing

TIERS = {1: "read as text", 2: "changed definitions", 3: "definitions, imports and calls"}

_SIZES = {
    LineKind.LOGIC: "of logic",
    LineKind.TESTS: "of tests",
    LineKind.MOVED: "moved",
    LineKind.GENERATED: "generated",
    LineKind.INERT: "of comments, types and layout",
    LineKind.DOCUMENTATION: "of documentation",
}
_TOUCHES = {
    Reason.AUTHENTICATION: "authentication",
    Reason.PERMISSIONS: "permissions",
    Reason.SECRETS: "secrets",
    Reason.VALIDATION: "validation",
    Reason.COMMANDS: "command execution",
    Reason.SQL: "SQL",
    Reason.FILES: "files",
    Reason.NETWORK: "the network",
    Reason.MARKUP: "raw HTML",
}
_OTHER_REASONS = {
    Reason.SAFEGUARD: "an existing safeguard",
    Reason.MIGRATION: "a migration",
    Reason.PUBLIC: "public",
    Reason.MANY_CALLERS: "many callers",
    Reason.NOT_DESCRIBED: "not described",
    Reason.UNTESTED: "no test found that reaches it",
}
_EDITS = {
    EditKind.ADDED: "new",
    EditKind.REMOVED: "removed",
    EditKind.EDITED: "edited",
    EditKind.SIGNATURE: "signature changed",
    EditKind.RENAMED: "renamed from {was}",
    EditKind.MOVED: "moved from {was} and edited",
}
_FINDINGS = {
    Severity.BLOCK: ("finding to fix", "findings to fix"),
    Severity.REVIEW: ("finding for the approver", "findings for the approver"),
    Severity.WARN: ("warning", "warnings"),
}
_OBSERVATIONS = {
    Kind.DIFFERS: "{sentence}",
    Kind.PINNED: "{sentence}, as a new test expects",
    Kind.SURVIVED: "a mutant survived: no test fails with {code}",
    Kind.PROVEN: "proven by {code}, which fails without this edit",
}
_NAMED_MOVES = 3


def sizes(changes: ChangeMap) -> str:
    """Logic is named even where there is none."""
    lines = {kind: number for kind, number in changes.lines.items() if number or kind is LineKind.LOGIC}
    if len(lines) == 1:
        return f"{count(lines[LineKind.LOGIC], 'changed line')} of logic"
    parts = ", ".join(f"{number:,} {_SIZES[kind]}" for kind, number in lines.items())
    return f"{count(sum(lines.values()), 'changed line')}: {parts}"


def title(entry: MapEntry) -> str:
    return entry.name or entry.path


def extent(entry: MapEntry) -> str:
    edit = _EDITS[entry.edit].format(was=code(entry.was or ""))
    if entry.kind == "module":
        edit = f"top-level code, {edit}"
    return f"{edit}, {count(entry.lines, 'line')}" if entry.lines else edit


def reasons(entry: MapEntry) -> list[str]:
    touched = [_TOUCHES[reason] for reason in entry.reasons if reason in _TOUCHES]
    routes = listing(map(code, filter(None, entry.routes)), most=3)
    phrases = [f"serves {routes or 'requests'}"] if entry.routes else []
    if touched:
        phrases.append(f"touches {listing(touched)}")
    phrases += [_OTHER_REASONS[reason] for reason in entry.reasons if reason in _OTHER_REASONS]
    if entry.same_edit_as:
        phrases.append(f"the same edit as {code(entry.same_edit_as)}")
    if entry.repeats:
        phrases.append(f"the same edit in {count(entry.repeats, 'more place')}")
    return phrases


def known(entry: MapEntry, difference: Observation | None) -> Iterator[str]:
    """What was found and what running showed, the worst first. Only `difference` is told with its values."""
    for severity, nouns in _FINDINGS.items():
        if found := sum(finding.severity is severity for finding in entry.findings):
            yield count(found, *nouns)
    if difference:
        yield observation(difference)
    elif entry.observed(Kind.DIFFERS, Kind.PINNED):
        yield "answers differently"
    if survivors := entry.observed(Kind.SURVIVED):
        yield f"{count(len(survivors), 'mutant')} survived"
    if uncovered := entry.observed(Kind.UNCOVERED):
        yield f"{count(len(uncovered), 'line')} that no test runs"
    for kind, words in ((Kind.PROVEN, "proven by {}"), (Kind.REACHED, "reached by {} (failing on the base)")):
        if tests := dict.fromkeys(code(seen.subject, 80) for seen in entry.observed(kind)):
            yield words.format(listing(tests, most=3))
    yield from map(observation, entry.observed(Kind.SAME)[:1])


def observation(seen: Observation) -> str:
    if seen.kind is Kind.SAME:
        return f"answers as before on {count(int(seen.subject), 'call')}"
    return _OBSERVATIONS[seen.kind].format(sentence=seen.subject.removesuffix("."), code=code(seen.subject, 120))


def moves(changes: ChangeMap) -> list[str]:
    """A sentence for each file that code left, and each folder that files left. So a split reads as one move."""
    by_source: dict[str, list[Move]] = defaultdict(list)
    by_folders: dict[tuple[str, str], list[Move]] = defaultdict(list)
    renamed = {file.path for file in changes.files if file.status == "renamed"}
    for move in sorted(changes.moves, key=lambda move: (move.source == move.destination, -move.definitions)):
        if move.destination in renamed and not move.definitions:
            by_folders[posixpath.dirname(move.source), posixpath.dirname(move.destination)].append(move)
        else:
            by_source[move.source].append(move)
    return [*map(_moved_code, by_source.values()), *(_moved_files(*pair, moved) for pair, moved in by_folders.items())]


def _moved_code(moved: list[Move]) -> str:
    names, definitions = [name for move in moved for name in move.names], sum(move.definitions for move in moved)
    what = listing(map(code, names)) if definitions <= _NAMED_MOVES else count(definitions, "definition")
    source = moved[0].source
    destinations = [move.destination for move in moved if move.destination != source]
    if not destinations:
        return f"Moved within {code(source)}: {what}."
    return f"Moved from {code(source)} to {listing(map(code, destinations), most=3)}" + (f": {what}." if what else ".")


def _moved_files(source: str, destination: str, moved: list[Move]) -> str:
    if len(moved) == 1:
        return f"Moved {code(moved[0].source)} to {code(moved[0].destination)}."
    if source == destination:
        return f"Renamed {len(moved):,} files in {code(source + '/')}."
    return f"Moved {len(moved):,} files from {code(source + '/')} to {code(destination + '/')}."


def since_review(since: SinceReview, changes: ChangeMap) -> str:
    review = f"Since {at(since.reviewer)} reviewed {since.commit[:7]}"
    if not since.is_known:
        return f"{review}: unknown, because that commit cannot be compared with this one."
    listed = [title(entry) for entry in changes.entries if entry.id in since.entries]
    changed = [*map(code, (*listed, *since.paths)), *["another part"] * (len(since.entries) - len(listed))]
    return f"{review}: {listing(changed)} changed." if changed else f"{review}: the patch is the same."


def tier(file: MappedFile) -> str:
    if not file.tier:
        return "no code"
    return f"tier {file.tier}, {TIERS[file.tier]}" + (f" ({file.unread})" if file.unread else "")


def tiers(changes: ChangeMap | None) -> list[str]:
    """A line for each tier that a file of code got, the highest first."""
    files: dict[str, list[MappedFile]] = defaultdict(list)
    for file in sorted(changes.files if changes else (), key=lambda file: -file.tier):
        files[tier(file)].append(file)
    return [f"{label}: {_by_language(group)}" for label, group in files.items() if group[0].tier]


def _by_language(files: list[MappedFile]) -> str:
    paths: dict[str | None, list[str]] = defaultdict(list)
    for file in files:
        paths[None if file.unread else file.language].append(file.path)
    others = paths.pop(None, [])
    return listing([*(count(len(group), f"{language} file") for language, group in paths.items()), *map(code, others)])
