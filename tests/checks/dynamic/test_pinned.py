"""What a new test expects, read from how each runner words its failure on the base."""

import pytest

from prgate.checks.dynamic.behaviour.calls.pinned import expectation
from prgate.run.report import CaseResult, CaseState


@pytest.mark.parametrize(
    ("source", "detail"),
    [
        ("assert fee(50) == 0", "AssertionError: assert 5 == 0\n +  where 5 = fee(50)"),
        ("assert expected == fee(50)", "AssertionError: assert 0 == 5"),
        ("self.assertEqual(fee(50), FREE)", "AssertionError: 5 != 0"),
        ("expect(fee(50)).toBe(0)", "AssertionError: expected 5 to be +0 // Object.is equality"),
        ("expect(fee(50)).toEqual(0);", "Error: expect(received).toEqual(expected)\n\nExpected: 0\nReceived: 5"),
    ],
)
def test_a_comparison(source, detail):
    assert expectation(CaseResult("a", "b", CaseState.FAILED, detail), source) == ("fee(50)", "5", "0")


def test_an_exception_on_the_base():
    case = CaseResult("a", "b", CaseState.RAISED, "a:3: assert fee([]) == 0\nIndexError: empty")
    assert expectation(case, "assert fee([]) == 0") == ("fee([])", "raises IndexError: empty", "0")


def test_any_other_assertion_is_quoted():
    case = CaseResult("a", "b", CaseState.FAILED, "a:3: with pytest.raises(ValueError):\nFailed: DID NOT RAISE")
    source = "with pytest.raises(ValueError):"
    assert expectation(case, source) == (source, "Failed: DID NOT RAISE", "")
