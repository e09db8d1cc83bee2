"""The ways of weakening that need an edit to test code."""

from collections.abc import Iterator

from prgate.checks.static.weakened_tests.awaits import dropped_awaits
from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.checks.static.weakened_tests.stubbing import stubbed_subjects
from prgate.checks.static.weakened_tests.support import weakened_support
from prgate.checks.static.weakened_tests.switches import switched_off
from prgate.checks.static.weakened_tests.tags import tagged_out
from prgate.checks.static.weakened_tests.weakening import AssertionLosses
from prgate.testing.pairing import Pairing


def losses_in_tests(pairing: Pairing, product: ProductChange) -> Iterator[Loss]:
    yield from AssertionLosses(pairing, product).losses()
    yield from switched_off(pairing)
    yield from tagged_out(pairing)
    yield from stubbed_subjects(pairing)
    yield from dropped_awaits(pairing, product)
    yield from weakened_support(pairing)
