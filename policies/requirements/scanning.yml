- id: scannable-source
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [generated code, syntax]
  rule: Commit only source files that parse, so that the security scan can read them.
  keep_working: A fixture that must be invalid can have another extension, such as `.txt`.
  why: A scanner finds nothing in code that it cannot read.
  references: {cwe: [], asvs: []}
  examples:
    wrong:
      shop/price.py: |
        def total(prices:
            return sum(prices)
    right:
      shop/price.py: |
        def total(prices):
            return sum(prices)
  enforced_by:
    - check: sast
      rules: [unreadable-source]

- id: repository-scanner-rules
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [semgrep]}
  rule: Follow the repository's own Semgrep rules, in `.prgate/semgrep/`.
  keep_working: Change the code, not the rule. Rules are read from the base branch.
  why: The maintainers wrote them for mistakes that matter in this project.
  references: {cwe: [], asvs: []}
  examples:
    base:
      .prgate/semgrep/money.yml: |
        rules:
          - {id: no-float-prices, languages: [python], severity: ERROR, message: Use Decimal., pattern: float(price)}
    wrong: {shop/price.py: "def parse(price):\n    return float(price)\n"}
    right: {shop/price.py: "from decimal import Decimal\n\ndef parse(price):\n    return Decimal(price)\n"}
  enforced_by: [{check: sast, rules: [repository-rule]}]
