# Which way is tighter, for everything that can loosen a locked requirement.
#   lower, higher   a number
#   more            a list that may grow
#   fewer           a list that may shrink
#   wider           a list that may grow, and that covers everything when it is left out
#   given           may be added, but not changed
#   same            may not change at all, as for every option that is not listed

# The options of `enforced_by`.
options:
  rules: wider
  paths: wider
  forbid: more
  when: more
  also: fewer
  ignore: fewer
  max_lines: lower
  max_files: lower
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
