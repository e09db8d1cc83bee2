- id: tests-can-fail
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: &test_files ["test_*.py", "*_test.{py,go}", "*.{test,spec}.*", "{test,tests,__tests__}/"]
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
  enforced_by: [{check: hollow-tests, rules: [empty, tautology, swallowed, failure-skipped, unreachable]}]
