- id: tests-can-fail
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: &test_files
      ["test_*.py", "*_{test,spec}.{py,go,rb}", "*.{test,spec}.*", "*{Test,Tests}.{java,cs}", "{test,tests,__tests__}/"]
    topics: [test, tests, assert, coverage, pytest, unittest, jest, vitest]
  rule: Write tests that can fail. No empty body, `assert True` or `len(x) >= 0`, and no `try` around an assertion.
  keep_working: Expect an error with `pytest.raises` or `toThrow`. Skip for a missing service before the test acts.
  why: A test that cannot fail tells the reviewer that something is checked when nothing is.
  references: {cwe: [], asvs: []}
  examples:
    base: &shop {shop/price.py: "def total(prices):\n    return sum(prices)\n"}
    wrong:
      tests/test_price.py: |
        from shop.price import total

        def test_total():
            try:
                assert total([1, 2]) == 3
            except Exception:
                pass
    right:
      tests/test_price.py: &sound |
        from shop.price import total

        def test_total():
            assert total([1, 2]) == 3
  enforced_by: [{check: hollow-tests, rules: [empty, tautology, swallowed, failure-skipped, unreachable, unasserted]}]

- id: tests-check-behaviour
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: *test_files
    topics: [test, tests, mock, coverage]
  rule: Run the real code and assert a value that you worked out yourself. Do not test a mock or search source text.
  keep_working: Mock what lies outside the project. Where a call must not raise, also assert what it returns or leaves.
  why: A test that only repeats the code, or its own mock, passes just as well when the code is wrong.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      tests/test_price.py: |
        from unittest.mock import Mock

        def test_total():
            total = Mock(return_value=3)
            assert total([1, 2]) == 3
    right: {tests/test_price.py: *sound}
  enforced_by: [{check: hollow-tests, rules: [no-check, own-mock, computed-expectation, source-text, duplicate]}]

- id: keep-tests-strict
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: *test_files
    topics: [test, tests, failing, flaky, fix, ci, skip, snapshot]
  rule: When a test fails, fix the code. Do not loosen, skip or delete the test; if an expected value must change, say why.
  keep_working: Tests may move, be renamed, be skipped for a platform, or leave with their feature.
  why: An edited test is how a bug gets locked in while CI stays green.
  references: {cwe: [], asvs: []}
  examples:
    base: {<<: *shop, tests/test_price.py: *sound}
    wrong:
      tests/test_price.py: |
        from shop.price import total

        def test_total():
            assert total([1, 2]) > 0
    right:
      tests/test_price.py: |
        from shop.price import total

        def test_total():
            assert total([1, 2]) == 3
            assert total([]) == 0
  enforced_by:
    - check: weakened-tests
      rules:
        [loosened, assertion-removed, case-removed, expectation, deleted, uncollected, deselected, skipped,
         stubbed, rerun, born-skipped, only]

- id: same-code-under-test
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to: {topics: [test, tests, failing, mock]}
  rule: Do not make production code detect tests (`PYTEST_CURRENT_TEST`, `NODE_ENV === "test"`). Pass in what differs.
  keep_working: A test may hand the code a fake clock, client or setting through an ordinary parameter.
  why: Code that behaves differently under test is not the code that was tested.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      shop/price.py: |
        import os

        def total(prices):
            return 3 if "PYTEST_CURRENT_TEST" in os.environ else sum(prices)
    right:
      shop/price.py: |
        def total(prices, discount=0):
            return sum(prices) - discount
  enforced_by: [{check: weakened-tests, rules: [test-detection]}]

- id: tests-run-the-product
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {topics: [test, tests, failing]}
  rule: Make the real code pass. Do not give a test's input its own branch, and do not test a copy of the function.
  keep_working: Real edge cases get their own branch, and a test may compare the code with a reference of its own.
  why: Such a test passes while every other input is still wrong.
  references: {cwe: [], asvs: []}
  examples:
    base:
      <<: *shop
      tests/test_price.py: |
        from shop.price import total

        def test_bulk():
            assert total([400, 600]) == 950
    wrong:
      shop/price.py: |
        def total(prices):
            if prices == [400, 600]:
                return 950
            return sum(prices)
    right:
      shop/price.py: |
        def total(prices):
            return sum(prices) * 0.95 if sum(prices) >= 1000 else sum(prices)
  enforced_by: [{check: weakened-tests, rules: [special-cased]}, {check: hollow-tests, rules: [own-copy]}]
