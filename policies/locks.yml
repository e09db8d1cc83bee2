# Which way is tighter, for everything that can loosen a locked requirement.
#   lower, higher   a number
#   more            a list that may grow
#   fewer           a list that may shrink
#   wider           a list that may grow, and that covers everything when it is left out
#   given           may be added, but not changed
#   value           may change only to this value
#   same            may not change at all, as for every option that is not listed

# The options of `enforced_by`.
options:
  rules: wider
  paths: wider
  forbid: more
  forbid_new: more
  given_folders: wider
  when: more
  also: fewer
  also_tests: {value: false}
  only_logic: {value: false}
  ignore: fewer
  max_lines: lower
  max_files: lower
  minimum: higher
  subject: given
  header: given
  title: given
  checkboxes: given
  linked_issue: {value: true}
  require_trailers: more
  forbid_trailers: more
  sections: more
  require: more

# Top-level keys. Each is held when a locked requirement uses one of its checks, or any check if it lists none.
settings:
  mode: {tighter: {value: enforce}}
  accountability: {tighter: {value: everyone}, checks: &accountable [rationale, evidence, owner, approval]}
  automation: {tighter: fewer, checks: *accountable}
  approvals: {tighter: higher, checks: [approval]}
  solo: {tighter: {value: false}, checks: [approval, owner]}
  code_owner_fallback: {tighter: {value: false}, checks: [approval]}
  lookups.pypi: &address {tighter: given, checks: [dependencies]}
  lookups.npm: *address
  lookups.go: *address
  lookups.osv: *address
  lookups.min_age_days: {tighter: higher, checks: [dependencies]}
