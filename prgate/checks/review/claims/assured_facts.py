"""Holds each kind of assurance against the other checks' facts. A judge is given the words that were said."""

import re
from collections.abc import Callable, Sequence

from prgate.checks.review.claims.ruling import ClaimRuling, confirmed, contradicted, not_checked
from prgate.code.files import Role, language_of
from prgate.model.facts.api import ApiBreaks
from prgate.model.facts.behaviour import Differences
from prgate.model.facts.dependencies import NewDependencies
from prgate.model.facts.tests import NewTests, OldTests, TestName
from prgate.model.finding import Severity
from prgate.model.map import LineKind, MapEntry
from prgate.model.wording import code, count, listing
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.submission import ReviewContext
from prgate.system.facts import facts_in

_WORDING = re.compile(r"""(["'`])[^"'` ]*+ [^"'`]*+\1""")
_LINE_OF_PROSE = re.compile(r"""#|//|/?\*|"{3}|'{3}|(?:[^\s=(){}]++ ){4}[^={}]*$""")
_LONGEST_LINE = 1000


def _same_behaviour(said: str, context: ReviewContext) -> ClaimRuling:
    new_tests = facts_in(context.results, NewTests) or NewTests()
    compared = facts_in(context.results, Differences) or Differences()
    if new_tests.proving:
        return contradicted(f"{_test(new_tests.proving[0])} fails on the base and passes with this change.")
    if probes := [names[0] for names in compared.differences if names]:
        return contradicted(f"The answer of {listing(map(code, probes))} differs from the base's.")
    if compared.calls:
        # A helper may answer differently while the program does not.
        return contradicted(compared.calls[0].sentence, Severity.REVIEW)
    if _is_outlined(context) and not context.submission.outline.entries:
        return confirmed("The change edits no logic.")
    if calls := sum(function.calls for function in compared.functions):
        return not_checked(f"No difference showed in {count(calls, 'call')}, which is no proof that there is none.")
    return not_checked("No run showed a difference.")


def _documentation_only(said: str, context: ReviewContext) -> ClaimRuling:
    return _no_product_code(context, (LineKind.DOCUMENTATION, LineKind.INERT), "documentation or comments")


def _tests_only(said: str, context: ReviewContext) -> ClaimRuling:
    return _no_product_code(context, (LineKind.TESTS, LineKind.DOCUMENTATION, LineKind.INERT), "tests or documentation")


def _no_product_code(context: ReviewContext, allowed: Sequence[LineKind], what: str) -> ClaimRuling:
    outline = context.submission.outline
    product = {file.path for file in outline.files if file.role == Role.PRODUCT and not file.unread}
    edits = [entry for entry in outline.entries if entry.path in product and language_of(entry.path)]
    if logic := [entry for entry in edits if not _only_rewords(entry, context)]:
        plain = [entry for entry in logic if not prose_pattern("tooling").search(entry.path)]
        entry = (plain or logic)[0]
        where = f"{code(entry.name)} in {code(entry.path)}" if entry.name else code(entry.path)
        return contradicted(f"The change edits the logic of {where}.", Severity.BLOCK if plain else Severity.REVIEW)
    kinds = {kind for file in outline.files for kind in file.lines}
    if _is_outlined(context) and not outline.entries and kinds <= set(allowed):
        return confirmed(f"Every changed line is {what}.")
    return not_checked(f"Not every changed line could be told to be {what}.")


def _only_rewords(entry: MapEntry, context: ReviewContext) -> bool:
    """A help text or a message is documentation to its author: such edits differ only in runs of words."""
    hunks = [hunk for file in context.submission.footprint.files_called(entry.path) for hunk in file.hunks]
    return all(_without_wording(hunk.added) == _without_wording(hunk.removed) for hunk in hunks)


def _without_wording(lines: Sequence[str]) -> list[str]:
    code_lines = (_WORDING.sub("", line[:_LONGEST_LINE]).strip(" \t,+") for line in lines)
    return [line for line in code_lines if line and not _LINE_OF_PROSE.match(line)]


def _is_outlined(context: ReviewContext) -> bool:
    files = context.submission.outline.files
    return len(files) == len(context.submission.change.files) and not any(file.unread for file in files)


def _no_new_dependencies(said: str, context: ReviewContext) -> ClaimRuling:
    facts = facts_in(context.results, NewDependencies)
    if facts is None or (not facts.packages and context.results[NewDependencies.CHECK].unexamined):
        return not_checked("The manifests were not all read.")
    runtime = [package for package in facts.packages if package.is_runtime]
    packages = runtime if runtime or re.search("runtime|production", said) else facts.packages
    if not packages:
        return confirmed("No manifest that prgate reads asks for a new one.")
    fact = f"The change adds {listing(code(package.name) for package in packages)} to {code(packages[0].path)}."
    return contradicted(fact, Severity.BLOCK if runtime else Severity.REVIEW)


def _no_breaking_change(said: str, context: ReviewContext) -> ClaimRuling:
    breaks = (facts_in(context.results, ApiBreaks) or ApiBreaks()).breaks
    if certain := [found for found in breaks if found.is_certain]:
        return contradicted(certain[0].message)
    if breaks:
        return not_checked(breaks[0].message)
    return not_checked("No break of a published Python interface was found, and there are other kinds.")


def _all_tests_pass(said: str, context: ReviewContext) -> ClaimRuling:
    new, old = facts_in(context.results, NewTests) or NewTests(), facts_in(context.results, OldTests) or OldTests()
    # A test that the change breaks and then edits or deletes no longer fails.
    untouched = [test for test in old.broken if test.path not in context.submission.change.paths]
    if failing := [*untouched, *(() if "existing" in said and "new" not in said else new.failed)]:
        return contradicted(f"{_test(failing[0])} fails with this change.")
    states = [state for tests in context.test_states.values() for state in tests.values()]
    if not old.tests:
        return not_checked("prgate did not run the project's tests.")
    if "failed" in states or old.broken:
        return not_checked("Some tests fail that the change either edits or did not break.")
    return confirmed(f"The {count(states.count('passed'), 'test')} that prgate ran passed.")


def _test(test: TestName) -> str:
    return code(f"{test.path}::{test.function}")


JUDGES: dict[str, Callable[[str, ReviewContext], ClaimRuling]] = {
    "same_behaviour": _same_behaviour,
    "documentation_only": _documentation_only,
    "tests_only": _tests_only,
    "no_new_dependencies": _no_new_dependencies,
    "no_breaking_change": _no_breaking_change,
    "all_tests_pass": _all_tests_pass,
}
