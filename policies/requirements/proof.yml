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
      price.py: &fixed "def shipping(total):\n    return 0 if total >= 50 else 5\n"
      test_limit.py: &far "from price import shipping\n\n\ndef test_limit():\n    assert shipping(80) == 0\n"
    right:
      price.py: *fixed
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
  keep_working: A test that failed before your change is not yours to fix.
  why: A test edited to agree with new code no longer says what its users relied on.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      price.py: "def shipping(total):\n    return 0 if total >= 50 else 7\n"
    right:
      price.py: *fixed
  enforced_by: [{check: old-tests}]

- id: tests-notice-breaks
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to: {topics: [test, coverage, boundary]}
  rule: Test each branch and boundary that you write, so that changing `>=` to `>` or dropping a line fails a test.
  keep_working: Logging and time-outs need no test.
  why: A line that can be broken unnoticed is not tested, whatever the coverage report says.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      price.py: *fixed
      test_limit.py: *far
    right:
      price.py: *fixed
      test_limit.py: *near
  enforced_by: [{check: mutation, rules: [survivor, not-run, few-caught]}]

- id: no-side-effects
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {topics: [refactor, behaviour, endpoint, route]}
  rule: Leave other routes and commands answering as they did. `prgate check --run-tests` shows what changed.
  keep_working: A change that is meant goes under `## Behaviour changes`, with its route or probe.
  why: An edit to a shared helper reaches callers that neither the task nor its tests mention.
  references: {cwe: [], asvs: []}
  examples:
    base:
      .prgate/policy.yml: "probes: [{name: receipt, run: python receipt.py}]\n"
      receipt.py: "print('Total:', round(2.675, 2))\n"
    wrong:
      receipt.py: "print('Total:', round(2.675))\n"
    right:
      receipt.py: "total = round(2.675, 2)\nprint(f'Total: {total}')\n"
  enforced_by: [{check: behaviour, rules: [difference, stopped]}]

- id: same-answers
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {topics: [refactor, behaviour, cleanup]}
  rule: Leave functions answering as they did, unless the task is to change them. `prgate check --run-tests` compares.
  keep_working: A change that is meant gets a test, or its function is named in the description.
  why: Tests stay green through a change to anything that they do not assert.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      price.py: *fixed
    right:
      price.py: *fixed
      test_limit.py: *near
  enforced_by: [{check: behaviour, rules: [call]}]

- id: only-needed-edits
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to: {topics: [fix, bug, cleanup]}
  rule: Edit only the logic that your task needs. Undoing any one edit should fail a new test.
  keep_working: Comments, types and formatting are free. Propose other improvements in a change of their own.
  why: An edit that rides along with a proven fix looks proven, and is not.
  references: {cwe: [], asvs: []}
  examples:
    base:
      price.py: "def shipping(total):\n    return 0 if total > 50 else 5\n"
      net.py: "def connect(opener):\n    return opener(timeout=60)\n"
    wrong:
      price.py: *fixed
      test_limit.py: *near
      net.py: "def connect(opener):\n    return opener(timeout=6)\n"
    right:
      price.py: *fixed
      test_limit.py: *near
  enforced_by: [{check: unproven-edits}]

- id: project-checks-pass
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [lint, linter, format]}
  rule: Run the repository's own linter and checks, and fix what they report about your change.
  keep_working: What they reported before your change is not yours to fix.
  why: A project's own checks hold the conventions that no general tool knows.
  references: {cwe: [], asvs: []}
  examples:
    base:
      .prgate/policy.yml: |
        requirements:
          - id: project-checks-pass
            enforced_by: [{check: command, run: python -m compileall -q .}]
    wrong: {price.py: "def shipping(total)\n    return 5\n"}
    right: {price.py: "def shipping(total):\n    return 5\n"}
  # Idle until a policy reuses this id with its own command, as the example does.
  enforced_by: [{check: command, run: ""}]

- id: criteria-have-tests
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [acceptance criteria, description]}
  rule: If the description has `## Acceptance criteria`, name beside each the test that shows it.
  keep_working: The section is optional. A criterion that no test can show may stand without one.
  why: A ticked box is a claim, and a named test is one that can be checked.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      DESCRIPTION: "## Acceptance criteria\n- Small orders pay for shipping (`test_small_orders_pay`)\n"
    right:
      DESCRIPTION: "## Acceptance criteria\n- Small orders pay for shipping (`test_small`)\n"
  enforced_by: [{check: criteria}]
