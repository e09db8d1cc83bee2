- id: test-fails-first
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [test, bug, fix, regression, feature]}
  rule: Add a test that passes with your change and fails without it. `prgate check --run-tests` tries both.
  keep_working: Tests that pass either way are welcome beside it, as controls.
  why: A test that passes without the fix would not notice the fault coming back.
  references: {cwe: [], asvs: []}
  examples:
    base: &shop
      price.py: "def shipping(total):\n    return 0 if total > 50 else 5\n"
      test_price.py: "from price import shipping\n\n\ndef test_small():\n    assert shipping(10) == 5\n"
    wrong:
      price.py: &mended "def shipping(total):\n    return 0 if total >= 50 else 5\n"
      test_limit.py: &far "from price import shipping\n\n\ndef test_limit():\n    assert shipping(80) == 0\n"
    right:
      price.py: *mended
      test_limit.py: &near "from price import shipping\n\n\ndef test_limit():\n    assert shipping(50) == 0\n"
  enforced_by: [{check: new-tests}]

- id: keep-tests-passing
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [test, refactor, fix]}
  rule: Keep the existing tests passing as they are. Where one must change, say why in the description.
  keep_working: A test that failed before your change is not yours to mend.
  why: A test edited to agree with new code no longer says what its users relied on.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      price.py: "def shipping(total):\n    return 0 if total >= 50 else 7\n"
    right:
      price.py: *mended
  enforced_by: [{check: old-tests}]
