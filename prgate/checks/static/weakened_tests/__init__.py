from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from prgate.model.check import Check, CheckContext
from prgate.model.finding import Comparison, Finding, Result, Severity, Stage
from prgate.model.wording import code, count, listing, shortened

if TYPE_CHECKING:
    from prgate.testing.model import Loss

_MOST_ROWS = 12
_CELL = 120
_CHECK_EACH = "Check that each new value is what the code should do, and not merely what it now does."
# What is counted, and what is said of it.
_MESSAGES = {
    "loosened": ("assertion", "Loosens {count}, in {names}."),
    "assertion-removed": ("assertion", "Removes {count} from {names}."),
    "case-removed": ("case", "Removes {count} from {names}."),
    "deleted": ("test", "Deletes {count} of code that seems to remain: {names}."),
    "uncollected": ("test", "Leaves {count} that no runner will collect: {names}."),
    "skipped": ("test", "Skips, or expects the failure of, {count} that ran before: {names}."),
    "rerun": ("test", "Lets {count} pass on a second try: {names}."),
    "stubbed": ("call", "Stubs what was under test: {count}, in {names}."),
    "born-skipped": ("test", "Adds {count} already skipped or expected to fail: {names}."),
    "only": ("test", "Focuses the run on {count}, which switches off the others: {names}."),
    "deselected": ("setting", "Leaves tests out of the run, by {names}."),
    "expectation": (
        "expected value",
        "Edits {count}, in {paths}.",
    ),
}


def run(context: CheckContext) -> Result:
    from prgate.checks.static.weakened_tests.awaits import dropped_awaits
    from prgate.checks.static.weakened_tests.detection import new_test_detection
    from prgate.checks.static.weakened_tests.retired import Retired
    from prgate.checks.static.weakened_tests.selection import configured_out
    from prgate.checks.static.weakened_tests.snapshots import edited_snapshots
    from prgate.checks.static.weakened_tests.switches import switched_off
    from prgate.checks.static.weakened_tests.weakening import Weakening
    from prgate.testing.pairing import paired_tests
    from prgate.testing.stubs import stubbed_subjects

    change = context.change
    pairing, retired = paired_tests(context.shared, change), Retired(change)
    deselected, unread = configured_out(change)
    with pairing.turn:
        losses = [
            *Weakening(pairing, retired).losses(),
            *switched_off(pairing),
            *stubbed_subjects(pairing),
            *dropped_awaits(pairing, retired),
        ]
    losses += [*edited_snapshots(change, retired), *deselected]
    groups = defaultdict(list)
    for loss in sorted(dict.fromkeys(losses), key=lambda loss: loss.is_minor):
        # All edited expectations share one table, for the approver to read in one go.
        groups[loss.rule, "" if loss.rule == "expectation" else loss.path].append(loss)
    findings = [*map(_finding, groups.values()), *new_test_detection(change)]
    return Result(tuple(findings), tuple(dict.fromkeys((*pairing.unexamined, *unread))))


def _finding(losses: "Sequence[Loss]") -> Finding:
    first = losses[0]
    noun, message = _MESSAGES[first.rule]
    names = listing(map(code, dict.fromkeys(loss.name for loss in losses)), most=4)
    paths = list(dict.fromkeys(loss.path for loss in losses))
    return Finding(
        message.format(count=count(len(losses), noun), names=names, paths=listing(map(code, paths), most=6)),
        Severity.WARN if first.rule == "born-skipped" or first.is_minor else Severity.REVIEW,
        first.rule,
        first.path,
        first.line,
        fix=_CHECK_EACH if first.rule == "expectation" else "",
        identity=repr([(loss.path, loss.name, loss.was, loss.now) for loss in losses]),
        other_paths=tuple(paths[1:]),
        comparisons=() if first.rule == "deleted" else tuple(_rows(losses)),
    )


def _rows(losses: "Sequence[Loss]") -> Iterator[Comparison]:
    """The same edit in many places is one row."""
    places = defaultdict(list)
    for loss in losses:
        places[_cells(loss.was, loss.now)].append(loss.name)
    for (was, now), names in list(places.items())[:_MOST_ROWS]:
        more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        yield Comparison(shortened(names[0], _CELL) + more, was, now)
    if len(places) > _MOST_ROWS:
        yield Comparison(f"{len(places) - _MOST_ROWS:,} more, in the diff", "…", "…")


def _cells(was: str, now: str) -> tuple[str, str]:
    """Long texts are cut so that the place where they differ stays in view."""
    shared = next(
        (index for index, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), min(len(was), len(now))
    )
    start = shared - _CELL // 4
    if start > 0 and max(len(was), len(now)) > _CELL:
        was, now = "…" + was[start:], "…" + now[start:]
    return shortened(was, _CELL), shortened(now, _CELL)


CHECK = Check(
    id="weakened-tests",
    stage=Stage.STATIC,
    summary="Assertions loosened or removed, expected values edited, and tests skipped, deleted or not collected.",
    details=(
        "Compares the syntax trees of Python, JavaScript, TypeScript and Go tests before and after, so moves, renames "
        "and reformatting stay quiet, as do skips for a platform or a service and tests that leave with their feature. "
        "Edited expectations and snapshots form one was / now table. Production code that starts to ask whether it is "
        "under test gets a warning. Tests in other languages are listed as not examined."
    ),
    run=run,
)
