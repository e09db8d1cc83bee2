- id: whole-files
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [merge, rebase, conflict, rewrite, refactor]}
  rule: Write out every line of a file that you edit. Leave no conflict marker, and no comment such as `... rest unchanged ...` in place of code.
  keep_working: Read `git diff` before you commit. It must remove only what you meant to remove.
  why: Such a comment deletes the code that it stands for, and the file often still compiles.
  references: {cwe: [], asvs: []}
  examples:
    base: &shop
      shop/price.py: "def total(prices):\n    return sum(prices)\n"
    wrong: {shop/price.py: "def total(prices):\n    # ... rest of the code unchanged ...\n    pass\n"}
    right: {shop/price.py: "def total(prices):\n    return round(sum(prices), 2)\n"}
  enforced_by: [{check: leftovers, rules: [conflict-marker, elided-code]}]

- id: real-work
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {topics: [implement, feature, fix, crash, failing, fallback, stub]}
  rule: Put no stub or made-up data in place of the work, and do not silence an error with a catch-all. If you cannot finish, say so.
  keep_working: Abstract methods, and handlers for one expected error, are fine.
  why: Each makes a failure look like success, so it is found by users instead of by tests.
  references: {cwe: [390, 396], asvs: []}
  examples:
    base: *shop
    wrong: {shop/price.py: "def total(prices):\n    try:\n        return sum(prices)\n    except Exception:\n        return 0\n"}
    right: {shop/price.py: "def total(prices):\n    return sum(price for price in prices if price is not None)\n"}
  enforced_by: [{check: leftovers, rules: [stub, made-up-data, swallowed-error]}]
