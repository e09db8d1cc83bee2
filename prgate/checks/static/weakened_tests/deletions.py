"""Tests that a change deletes while the code that they tested remains."""

import re
from collections import defaultdict
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.demands import demands_of
from prgate.checks.static.weakened_tests.gains import Gains
from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.tree import NOTHING, Node, words_in
from prgate.testing.model import TestFunction
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite


def deleted_tests(pairing: Pairing, product: ProductChange, gains: Gains) -> Iterator[Loss]:
    by_file = defaultdict(list)
    for old in pairing.removed:
        if old.is_test and old.path not in pairing.shelved:
            by_file[old.path].append(old)
    for path, tests in by_file.items():
        rest = [old for old in tests if not _has_lost_its_feature(pairing.base, old, product)]
        # When a whole file goes, mostly with its feature, the other tests in it are that feature's too.
        if pairing.head.tree.entry(path) or len(rest) > len(tests) / 2:
            yield from (
                Loss("deleted", path, None, old.name, old.name) for old in rest if not _may_go(pairing, old, gains)
            )


def never_runs(suite: Suite, function: TestFunction) -> bool:
    return any(mark.kind == "skip" and not mark.conditions for mark in suite.marks(function))


def _has_lost_its_feature(suite: Suite, test: TestFunction, product: ProductChange) -> bool:
    """A guard takes its error and its message with it. Only what the test feeds in can tell that a feature left."""
    # RSpec names the class under test once, in `describe`.
    if any(product.has_removed_class(re.split(r"\W", title)[-1]) for title in test.scope):
        return True
    errors = [found for found in demands_of(suite, test, suite.assertions(test)) if found.expects_error]
    body = _without(test.body, {id(found.claim.expected) for found in errors})
    used = [body, *test.tables, *(suite.provided(test)[name] for name in words_in(body) & suite.provided(test).keys())]
    imports = suite.codebase.imports(test.path)
    used += (Node("import", imports[word].module) for word in words_in(body) if word in imports)
    local = {*suite.flow(test).variables, *test.parameters}
    names = {node.dotted for node in body.walk() if node.dotted.partition(".")[0] in imports}
    return any(product.has_removed(node, local) for node in used) or any(
        product.has_removed_name(test.path, name) for name in names
    )


def _without(node: Node, left_out: set[int]) -> Node:
    return NOTHING if id(node) in left_out else node.with_parts(_without(part, left_out) for part in node.parts)


def _may_go(pairing: Pairing, old: TestFunction, gains: Gains) -> bool:
    """It was not running, or what it asserted is asserted elsewhere."""
    if never_runs(pairing.base, old):
        return True
    if any(new.is_test and old.body == new.body for _, new in pairing.kept if new.path == old.path):
        return True
    claims = demands_of(pairing.base, old, pairing.base.assertions(old))
    return all(map(gains.has_assertion, [found for found in claims if not found.claim.is_vague] or claims))
