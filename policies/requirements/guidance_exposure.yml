# What leaves the program. No scanner can prove these, so they are guidance.

- id: audit-trail
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [audit, admin, role, refund, impersonate]
  rule: 'Record who did what to which record, and the outcome, for each sign-in, refusal and privileged action: `log.info(..., extra={...})`.'
  keep_working: A failure to write the record must not pass unnoticed.
  why: Misuse that leaves no trace can be neither noticed nor undone.
  references: {cwe: [778, 223], asvs: [v5.0.0-16.2.1, v5.0.0-16.3.1, v5.0.0-16.3.2], owasp: ["A09:2025"]}
  examples:
    wrong:
      shop/roles.py: |
        def grant(actor, user, role):
            require_admin(actor)
            user.roles.add(role)
    right:
      shop/roles.py: |
        def grant(actor, user, role):
            require_admin(actor)
            user.roles.add(role)
            audit.info("role granted", extra={"actor": actor.pk, "user": user.pk, "role": role.name})

- id: fail-closed
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [exception, fallback, error handling, crash, outage]
  rule: 'Catch only errors that you can handle: no `except: pass`, empty `catch` or ignored `err`. If a check cannot run, refuse. Test a lookup for `None` or `nil`.'
  keep_working: Failures that are expected, such as a missing optional file, must still be handled.
  why: A swallowed error turns a failed check into a passed one, and hides the fault from whoever could fix it.
  references: {cwe: [636, 390, 476], asvs: [v5.0.0-16.5.2, v5.0.0-16.5.3], owasp: ["A10:2025"]}
  examples:
    wrong:
      shop/access.go: |
        package shop

        func mayRefund(user string) bool {
            denied, _ := policy.Denies(user, "refund")
            return !denied
        }
    right:
      shop/access.go: |
        package shop

        func mayRefund(user string) (bool, error) {
            denied, err := policy.Denies(user, "refund")
            if err != nil {
                return false, err
            }
            return !denied, nil
        }

- id: inert-exports
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [csv, spreadsheet, excel, export]
  rule: Write CSV with `csv.writer` or a library, and put `'` before any text cell that starts with `=`, `+`, `-`, `@` or a tab.
  keep_working: Negative numbers must stay numbers.
  why: A spreadsheet runs such a cell as a formula on the computer of whoever opens it.
  references: {cwe: [1236], asvs: [v5.0.0-1.2.10]}
  examples:
    wrong:
      shop/export.py: |
        def row(writer, customer):
            writer.writerow([customer.name, customer.balance])
    right:
      shop/export.py: |
        def row(writer, customer):
            is_formula = customer.name.startswith(("=", "+", "-", "@", "\t", "\r"))
            writer.writerow(["'" + customer.name if is_formula else customer.name, customer.balance])
