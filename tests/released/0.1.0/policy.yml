version: 1
mode: enforce
accountability: agents
approvals: 1
solo: false
severity: {weak-random: warn}
headings: {rationale: [Background]}
agents: [{name: Helper, labels: [by-helper], branches: ["^helper/"]}]
ai_reviewers: {accounts: [second-opinion]}
automation: [release-tool]
requester_patterns: ['Asked for by @(\w+)']
teams: {acme/payments: [third]}
code_owner_fallback: true
withhold_security_findings: false
instruction_budget: 3000
forbidden_commands: {git push --force: Use --force-with-lease.}
tests: {runner: pytest, arguments: [-q], env: {SHOP: test}, seconds: 120, mutation_seconds: 20}
probes:
  - {name: quote, run: python -c "from shop.price import shipping; print(shipping(50))"}
requirements:
  - id: changelog
    rule: Add a line to CHANGELOG.md when you change shop/.
    enforced_by: [{check: changed-together, when: ["shop/**"], also: [CHANGELOG.md]}]
  - id: vendored
    rule: Leave vendor/ alone.
    locked: true
    enforced_by: [{check: paths, forbid: [vendor/], forbid_new: [migrations/]}]
  - id: small
    rule: Keep a change small.
    severity: warn
    enforced_by: [{check: size, max_lines: 5, max_files: 10, ignore: ["*.lock"]}]
  - id: subjects
    rule: Start a subject with a capital.
    enforced_by: [{check: commits, subject: "^[A-Z]", forbid_trailers: [Change-Id]}]
  - id: no-prints
    rule: Log, and do not print.
    severity: review
    enforced_by: [{check: content, paths: ["*.py"], forbid: 'print\('}]
  - id: titles
    rule: Say why.
    enforced_by: [{check: description, title: "^[A-Z]", sections: [Why]}]
  - id: unit
    rule: The unit tests pass.
    enforced_by: [{check: ci, require: [unit]}]
  - id: compiles
    rule: The shop compiles.
    enforced_by: [{check: command, run: python -m compileall -q shop}]
  - id: kind-words
    rule: Write errors that a customer can act on.
    applies_to: {paths: ["shop/**"], topics: [error]}
waivers:
  - {requirement: changelog, paths: ["shop/generated/**"], reason: Generated code., expires: 2999-01-01}
