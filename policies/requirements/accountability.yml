- id: grounded-rationale
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [pull request, description]}
  rule: In the description, say why the change is needed, naming the issue, path, symbol or output. A list of edits is no reason.
  keep_working: If you do not know the reason, ask. Do not make one up.
  why: A reviewer cannot judge a change without knowing what it is for, and a reason that fits any project tells them nothing.
  references: {cwe: [], asvs: []}
  examples:
    base: {shop/price.py: "def total(prices):\n    return sum(prices)\n"}
    wrong:
      DESCRIPTION: "## Why\nThis improves code quality and follows best practices.\n"
    right:
      DESCRIPTION: "## Why\n`total` returned 0.30000000000000004, which receipts printed in full (#12).\n"
  enforced_by: [{check: rationale}]

- id: evidence-beyond-ci
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [pull request, description]}
  rule: In the description, give a command that you ran on the project and what it printed. "Tests pass" is not enough.
  keep_working: Report only what you ran and saw, and cite only tests that exist.
  why: Green CI says little when the same author wrote the code and its tests.
  references: {cwe: [], asvs: []}
  examples:
    wrong:
      shop/price.py: &rounded "def total(prices):\n    return round(sum(prices), 2)\n"
      DESCRIPTION: "## Evidence\nAll tests pass.\n"
    right:
      shop/price.py: *rounded
      DESCRIPTION: "## Evidence\n`python -m shop total 0.1 0.2` prints `0.3`; on main it prints `0.30000000000000004`.\n"
  enforced_by: [{check: evidence}]

- id: true-description
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [pull request, description]}
  rule: Describe the final diff. Claim only edits that are in it, and quote only output that you saw; the gate checks both.
  keep_working: When the change moves on, bring its description up to date.
  why: Reviewers read the description first and believe it. Edits that were never made are its commonest fault.
  references: {cwe: [], asvs: []}
  examples:
    base: {shop/price.py: "def total(prices):\n    return sum(prices)\n"}
    wrong:
      shop/price.py: *rounded
      DESCRIPTION: "Updated `total` to round. Added 12 tests to `tests/test_price.py`.\n"
    right:
      shop/price.py: *rounded
      DESCRIPTION: "Updated `total` to round.\n"
  enforced_by: [{check: claims}, {check: quoted-commands}]

- id: named-owner
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [pull request, description]}
  rule: "Write `Owner: @login` in the description, naming the human who will answer for the change after it is merged."
  keep_working: If you do not know who that is, ask. An agent or a team cannot be the owner.
  why: An agent will not be there when the change breaks.
  references: {cwe: [], asvs: []}
  examples:
    wrong: {DESCRIPTION: "Owner: @Copilot\n"}
    right: {DESCRIPTION: "Owner: @maintainer\n"}
  enforced_by: [{check: owner}]

- id: independent-approval
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {topics: [pull request, approval, merge]}
  rule: Do not merge until a human who neither wrote nor asked for the change has approved it. Answer every review thread.
  keep_working: Any push that alters the patch needs a new approval.
  why: An AI reviewer can be talked round, and people do not see the faults in what they asked for.
  references: {cwe: [], asvs: []}
  examples:
    wrong:
      PULL_REQUEST: |
        {"author": "claude[bot]",
         "people": {"coderabbitai[bot]": {"type": "Bot", "permission": "write"}},
         "reviews": [{"user": "coderabbitai[bot]", "state": "APPROVED", "commit": "HEAD"}]}
    right:
      PULL_REQUEST: |
        {"author": "claude[bot]",
         "people": {"reviewer": {"type": "User", "permission": "write"}},
         "reviews": [{"user": "reviewer", "state": "APPROVED", "commit": "HEAD"}]}
  enforced_by: [{check: approval}]

- id: declared-scope
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [pull request, description, refactor]}
  rule: Change only what the task needs. Stay within the description's `Scope:` globs, and list what else changes under `## Behaviour changes`.
  keep_working: Everything that the description does not mention.
  why: Reviewers read a change in the light of its description, and miss what it does not mention.
  references: {cwe: [], asvs: []}
  examples:
    wrong:
      shop/price.py: *rounded
      deploy/settings.ini: "[web]\nworkers = 9\n"
      DESCRIPTION: "Scope: `shop/**`\n"
    right:
      shop/price.py: *rounded
      DESCRIPTION: "Scope: `shop/**`\n"
  enforced_by: [{check: scope}]

- id: gate-settings
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {paths: [".prgate/**", CODEOWNERS, ".github/workflows/**", ".github/actions/**"], topics: [policy, codeowners]}
  rule: Leave `.prgate/`, CODEOWNERS, the pull request template and `.github/workflows/` alone unless the task is about them.
  keep_working: Every check that runs today must still run, and still be able to fail.
  why: These files decide how every later change is judged.
  references: {cwe: [], asvs: []}
  examples:
    wrong: {.prgate/policy.yml: "version: 1\nmode: observe\n"}
    right: {shop/price.py: *rounded}
  enforced_by: [{check: gate-config}]
