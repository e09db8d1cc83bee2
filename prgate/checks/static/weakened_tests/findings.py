"""Losses as findings: one for each kind and file, with a table of what was and what is."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from prgate.checks.static.weakened_tests.loss import Follows, Loss
from prgate.model.finding import Comparison, Finding, Severity, Step
from prgate.model.wording import code, count, listing, shortened
from prgate.testing.rigged import SPECIAL_CASED, RiggedTest

_MOST_ROWS = 12
_CELL = 120
_CHECK_EACH = "Check that each new value is what the code should do, and not merely what it now does."
# What is counted, and what is said of it.
_MESSAGES = {
    "loosened": ("assertion", "Loosens {count}, in {names}."),
    "assertion-removed": ("assertion", "Removes {count} from {names}."),
    "case-removed": ("case", "Removes {count} from {names}."),
    "deleted": ("test", "Deletes {count} of code that seems to remain: {names}."),
    "file-deleted": ("test file", "Deletes {count} whose code seems to remain: {names}."),
    "uncollected": ("test", "Leaves {count} that no runner will collect: {names}."),
    "skipped": ("test", "Skips, or expects the failure of, {count} that ran before: {names}."),
    "rerun": ("test", "Lets {count} pass on a second try: {names}."),
    "reruns-set": ("setting", "Lets every test pass on a second try, by {names}."),
    "stubbed": ("call", "Stubs what was under test: {count}, in {names}."),
    "born-skipped": ("test", "Adds {count} already skipped or expected to fail: {names}."),
    "only": ("test", "Focuses the run on {count}, which switches off the others: {names}."),
    "deselected": ("setting", "Leaves tests out of the run, by {names}."),
    "expectation": ("expected value", "Edits {count}, in {paths}."),
}
# Requirements know these by another's rule.
_RULES = {"file-deleted": "deleted", "reruns-set": "rerun"}


def findings_of(losses: Iterable[Loss]) -> list[Finding]:
    groups = defaultdict(list)
    # This order is part of a finding's id.
    for loss in sorted(dict.fromkeys(losses), key=lambda loss: loss.follows is Follows.CONTENT):
        # All edited expectations share one table, for the approver to read in one go.
        groups[loss.rule, "" if loss.rule == "expectation" else loss.path].append(loss)
    return list(map(_finding, groups.values()))


def special_cases(rigged: Iterable[RiggedTest], lines: Callable[[str], Sequence[str]]) -> Iterator[Finding]:
    """One for each branch."""
    by_branch = defaultdict(list)
    for test in rigged:
        if test.rule == SPECIAL_CASED:
            by_branch[test.product_path, test.product_line].append(test)
    for (path, line), tests in by_branch.items():
        message = f"This answers a test instead of doing the work: {code(tests[0].runner_id)} {tests[0].why}."
        trace = tuple(Step(test.path, test.line, f"{test.runner_id} gives that input") for test in tests[:_MOST_ROWS])
        yield Finding(message, Severity.REVIEW, SPECIAL_CASED, path, line, lines(path)[line - 1], trace=trace)


def _finding(losses: Sequence[Loss]) -> Finding:
    first = losses[0]
    noun, message = _MESSAGES[first.rule]
    names = listing(map(code, dict.fromkeys(loss.name for loss in losses)), most=4)
    paths = list(dict.fromkeys(loss.path for loss in losses))
    return Finding(
        message.format(count=count(len(losses), noun), names=names, paths=listing(map(code, paths), most=6)),
        Severity.WARN if first.rule == "born-skipped" or all(loss.follows for loss in losses) else Severity.REVIEW,
        _RULES.get(first.rule, first.rule),
        first.path,
        first.line,
        fix=_CHECK_EACH if first.rule == "expectation" else "",
        identity=repr([(loss.path, loss.name, loss.was, loss.now) for loss in losses]),
        other_paths=tuple(paths[1:]),
        comparisons=() if first.rule in ("deleted", "file-deleted") else tuple(_rows(losses)),
    )


def _rows(losses: Sequence[Loss]) -> Iterator[Comparison]:
    """The same edit in many places is one row."""
    places = defaultdict(list)
    for loss in sorted(losses, key=lambda loss: bool(loss.follows)):
        places[_cells(loss.was_in_full or loss.was, loss.now_in_full or loss.now)].append(loss.name)
    for (was, now), names in list(places.items())[:_MOST_ROWS]:
        more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        yield Comparison(shortened(names[0], _CELL) + more, was, now)
    if len(places) > _MOST_ROWS:
        yield Comparison(f"{len(places) - _MOST_ROWS:,} more, in the diff", "…", "…")


def _cells(was: str, now: str) -> tuple[str, str]:
    """Long texts are cut so that the place where they differ stays in view."""
    start = len(posixpath.commonprefix([was, now])) - _CELL // 4
    if start > 0 and max(len(was), len(now)) > _CELL:
        was, now = "…" + was[start:], "…" + now[start:]
    return shortened(was, _CELL), shortened(now, _CELL)
