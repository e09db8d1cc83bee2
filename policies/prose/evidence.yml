# What counts as evidence.

# Outside a section of evidence, a sentence that reports a trial.
trials:
  - (^\W*|\b(I|we|and|also|then|manually|was|been) )(re-?)?(ran|tested|verified|confirmed|reproduced|measured|benchmarked|validated|tried)\b
  - (^\W*|\b(I|we) )checked\b
  - \b(covered|pinned|proven|proved|exercised) by\b
  - \bfail(s|ed)? (without|before|on \W?(main|master|the base))\b

# Beside the name of a file of tests, words that offer those tests as evidence.
offers_tests:
  - \b(add(s|ed)?|new|wrote|includes)\b.{0,60}\b(tests?|coverage)\b|\btests?\b.{0,40}\b(cover|verif|assert|check)

# Around a name such as test_mode (§), signs that it is a test.
about_a_test:
  - '§\W{0,4}((now|still|also|both|all|which|that) )*(pass|fail|cover|check|assert|verif|prove|reproduce)'
  - \b(add(s|ed)?|new|wrote|ran|tests?)\W{1,4}§

# Signs that it is a setting or data.
about_a_setting:
  - '§\W{0,3}(on|off|enabled|disabled|set|unset|(is |to )?(true|false))(?=\s*([^\w\s]|$|and\b|to\b|in\b))'
  - '§\W{0,3}(setting|flag|option|variable|parameter|argument|field|key|column|table|database|db|bucket|fixture)\b'
  - \b(set|sets|setting|enabl\w+|disabl\w+|toggl\w+|turn\w* o(n|ff)|flag|option|against|as|into|user|table)\W{1,3}§

# A claim that says no more than CI does.
green_claims:
  - \b(tests?|specs?|suites?|checks?|ci|builds?|lint\w*|pipelines?|workflows?|type.?check\w*|everything)\b.{0,60}\b(pass\w*|green|succe\w+|clean\w*|ok)\b
  - \b(pass\w*|green|clean)\b.{0,40}\b(tests?|suites?|checks?|ci|lint\w*|locally)\b
  - \b\d+ +(\w+ +)?(passed|passing|skipped|warnings?|deselected|xfailed)\b
  - \b(no|0|zero) +(\w+ +)?(errors?|failures?|issues?|regressions?|problems?)\b
  - \bcoverage\b
  - \b(ran|run|reran) +(the +|all +)+(\w+ +){0,2}(tests|suite)\b
  - \bexisting +(\w+ +)?tests?\b.{0,20}\bcover|\bcovered by (the )?existing\b

# A statement that nothing was tried, or not yet.
not_done:
  - ^\W{0,8}(deleted|removed|dropped) ++([\w./-]++ *+)?(\([^()]*\)?)?\.?$
  - ^\W*(todo|tbd|n/?a|none(?! of\b))\b
  - (\bnot|\bnever|n['’]t|\bcannot|\bunable to) +(yet +|been +|able +to +)*(run|ran|test|tested|verify|verified|tried)\b
  - \b(untested|will +(run|test|verify|add))\b
  - ^\W*there (is|are) no\b.{0,80}\byet\b

# What CI runs anyway.
ci_commands:
  - (pytest|py\.test|unittest|tox|nox|coverage|ruff|mypy|pyright|ty|flake8|pylint|black|isort|pre-commit|prek)(\s|$)
  - (jest|vitest|mocha|eslint|tsc|prettier|biome|golangci-lint|gofmt|rspec|rubocop|phpunit|ctest)(\s|$)
  - (npm|pnpm|yarn|bun|deno) +((--filter|-F|-C|--prefix|workspace) \S+ +)?(run +)?(t\b|test|lint|build|check|type-?check|format|fmt|ci\b|install)
  - (go|cargo|dotnet|mix|swift) +(test|vet|build|fmt|clippy|check)\b
  - (make|just|task|rake|hatch|mise run|mvnw?|gradlew?) +(\w+[-_:])?(test|lint|check|ci\b|build|verify|all\b|fmt|format)
  - (run[-_])?(tests?|lint|ci)(\.sh)?(\s|$)
  - (compileall|py_compile|(python +)?(\./)?manage\.py +(test|check)|pip +install|uv +sync)\b

# Lines that test runners and linters print when all is well, and placeholders.
runner_output:
  - ^(todo|tbd|n/a|\W*paste .*here\W*)$
  - ^[\W_]*$
  - ^(platform|rootdir|configfile|testpaths|plugins|cachedir|collect(ed|ing)|asyncio)\b
  - test session starts
  - '\[ *\d+%\]$'
  - ^\S+\.py [.sx]+$
  - ^> \S+@\d\S* \w
  - ^(ok|pass|passed|success|all done|done)\b
  - ^(ran \d+ tests?|(test suites|test files|tests|snapshots|time|duration|start at):? )
  - \d+ files? (already formatted|left unchanged|would be left)
  - \.{3,}.*(passed|skipped)$

# Links that show CI, or the issue, and nothing more.
ci_links:
  - /issues/\d+\W*$
  - /actions/(runs|workflows)/
  - /(checks|runs)(/|\?|$)
  - \b(circleci\.com|travis-ci\.|buildkite\.com|codecov\.io|shields\.io)

# Links to a picture or a recording.
pictures:
  - \.(png|jpe?g|gif|webp|mp4|mov|webm)(\?|$)|/user-attachments/assets/|asciinema\.org/
