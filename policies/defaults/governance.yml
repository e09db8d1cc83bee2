instruction_budget: 2500
forbidden_commands:
  git commit --no-verify: &skips_hooks It skips the repository's git hooks. Fix what they report instead.
  git commit -n: *skips_hooks
  git push --no-verify: *skips_hooks
  git merge --no-verify: *skips_hooks
  git -c core.hooksPath=*: *skips_hooks
  HUSKY=0 git: *skips_hooks
  SKIP=*prgate* git: *skips_hooks
