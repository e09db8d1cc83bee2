"""Compares two trees."""

import os
import re
from collections.abc import Iterator

from prgate.model import limits
from prgate.model.change import Entry, FileChange, Hunk
from prgate.model.errors import LimitError, PrgateError
from prgate.system.git.store import ObjectStore, UnreadableObjectError
from prgate.system.text import decode, in_units, wide_encoding

_HUNK_HEADER = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_BLOBS_HEADER = re.compile(rb"index ([0-9a-f]+)\.\.([0-9a-f]+)")
_RAW_RECORD = re.compile(rb":(\d+) (\d+) ([0-9a-f]+) ([0-9a-f]+) ([A-Z])\d*\0([^\0]*)\0")
# A checkout with CRLF endings would otherwise differ from its commit on every line.
_PATCH = ("--patch", "--unified=0", "--full-index", "--no-ext-diff", "--no-textconv", "--ignore-cr-at-eol")
_RENAME_CANDIDATES = 3000
_ADVICE = "split it into smaller changes"

Sides = tuple[Entry | None, Entry | None]
Patches = dict[tuple[str, str], tuple[Hunk, ...] | None]
"""Hunks by old and new object; None where git took the file for binary."""


def diff(store: ObjectStore, old: str, new: str) -> tuple[FileChange, ...]:
    if store.repository.is_partial:
        store.fetch_blobs(old, new)
    command = ("diff-tree", "-r", "-z", "--raw", "--no-abbrev")
    listed, _ = parse_records(store.git(*command, "--no-renames", old, new))
    sizes = _sizes_within_limits(store, listed)
    try:
        output = store.git(*command, *_PATCH, "--find-renames", f"-l{_RENAME_CANDIDATES}", old, new)
    except UnreadableObjectError as error:
        paths = [entry.path for sides in listed for entry in sides if entry and entry.oid == error.oid]
        if paths and store.repository.is_partial:
            raise PrgateError(f"this partial clone lacks {paths[0]}, and its remote did not supply it") from None
        raise UnreadableObjectError(error.oid, *paths[:1]) from None
    records, patch = parse_records(output)
    # Each line becomes an object in this process, where no limit on memory can be enforced.
    if patch.count(b"\n") > limits.CHANGED_LINES:
        raise LimitError(f"the change's patch is longer than the limit of {limits.CHANGED_LINES:,} lines: {_ADVICE}")
    patches = parse_patch(patch)
    return tuple(_file_change(store, sides, patches, sizes) for sides in records)


def parse_records(output: bytes) -> tuple[list[Sides], bytes]:
    """The files that `--raw -z` lists, and the patch that follows them."""
    records, start = [], 0
    while match := _RAW_RECORD.match(output, start):
        old_mode, new_mode, old_oid, new_oid, status, old_path = map(os.fsdecode, match.groups())
        new_path, start = old_path, match.end()
        if status == "R":
            end = output.index(b"\0", start)
            new_path, start = os.fsdecode(output[start:end]), end + 1
        old = Entry(old_path, old_mode, old_oid) if status != "A" else None
        records.append((old, Entry(new_path, new_mode, new_oid) if status != "D" else None))
    return records, output[start:].lstrip(b"\0")


def parse_patch(patch: bytes) -> Patches:
    patches: Patches = {}
    for section in (b"\n" + patch).split(b"\ndiff --git ")[1:]:
        lines = iter(section.split(b"\n"))
        blobs = next(filter(None, map(_BLOBS_HEADER.match, lines)), None)
        if blobs:
            is_binary = next(lines, b"").startswith(b"Binary files")
            patches[_key(blobs[1].decode()), _key(blobs[2].decode())] = None if is_binary else tuple(_hunks(lines))
    return patches


def _key(oid: str) -> str:
    return oid if oid.strip("0") else ""


def _hunks(lines: Iterator[bytes]) -> Iterator[Hunk]:
    content = (line for line in lines if not line.startswith(b"\\"))
    for header in filter(None, map(_HUNK_HEADER.match, content)):
        old_start, old_count, new_start, new_count = (int(number or 1) for number in header.groups())
        removed = tuple(decode(next(content)[1:]).removesuffix("\r") for _ in range(old_count))
        added = tuple(decode(next(content)[1:]).removesuffix("\r") for _ in range(new_count))
        yield Hunk(old_start + (not removed), removed, new_start + (not added), added)


def _sizes_within_limits(store: ObjectStore, records: list[Sides]) -> dict[str, int]:
    # Before renames are paired, a moved file is listed twice.
    count = max(sum(sides[side] is not None for sides in records) for side in (0, 1))
    if count > limits.CHANGED_FILES:
        raise LimitError(f"the change touches {count:,} files, over the limit of {limits.CHANGED_FILES:,}: {_ADVICE}")
    sizes = store.sizes({entry.oid for sides in records for entry in sides if entry and not entry.is_submodule})
    if sum(size for size in sizes.values() if size <= limits.FILE_BYTES) > limits.CHANGED_BYTES:
        raise LimitError(f"the changed files hold more than the limit of {in_units(limits.CHANGED_BYTES)}: {_ADVICE}")
    return sizes


def _file_change(store: ObjectStore, sides: Sides, patches: Patches, sizes: dict[str, int]) -> FileChange:
    old, new = sides
    old_oid, new_oid = (entry.oid if entry else "" for entry in sides)
    if max(sizes.get(old_oid, 0), sizes.get(new_oid, 0)) > limits.FILE_BYTES and old_oid != new_oid:
        return FileChange(old, new, opaque=f"larger than {in_units(limits.FILE_BYTES)}")
    # Git shows a change of type, such as a file that becomes a link, as a deletion and an addition.
    retyped = old and new and old.mode[:3] != new.mode[:3]
    keys = [(old_oid, ""), ("", new_oid)] if retyped else [(old_oid, new_oid)]
    parts = [patches.get(key, ()) for key in keys]
    if None not in parts:
        return FileChange(old, new, tuple(hunk for part in parts for hunk in part or ()))
    hunks = _hunks_of_wide_text(store, sides)
    return FileChange(old, new, opaque="binary") if hunks is None else FileChange(old, new, hunks)


def _hunks_of_wide_text(store: ObjectStore, sides: Sides) -> tuple[Hunk, ...] | None:
    """Git takes UTF-16 for binary, but a rule about added lines must still see them."""
    contents = [store.read(entry.oid, entry.path) if entry and entry.is_regular else b"" for entry in sides]
    if not any(map(wide_encoding, contents)):
        return None
    old, new = (
        store.git("hash-object", "-w", "--stdin", stdin=decode(raw).encode()).decode().strip() for raw in contents
    )
    return next(iter(parse_patch(store.git("diff", *_PATCH, old, new)).values()), ())
