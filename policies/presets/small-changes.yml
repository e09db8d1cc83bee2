# To change the limit, give `enforced_by` again under this id.
requirements:
  - id: small-changes
    rule: Keep a pull request within 400 changed lines, not counting tests and lock files. Split anything larger.
    why: Code is now quicker to write than to review.
    enforced_by:
      - check: size
        max_lines: 400
        ignore:
          - "{test,tests,__tests__,__snapshots__,testdata}/"
          - "{test_*.py,*_test.py,*_test.go,*.test.*,*.spec.*}"
          - "{*.lock,package-lock.json,pnpm-lock.yaml,go.sum}"
