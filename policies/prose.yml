# Patterns for reading a description. Other languages match none, and pass on what they name.

# Blocks that a tool adds, quoting the task or summarising the diff. They are not the author's words.
inserts:
  - '<details>\s*<summary>Original prompt</summary>[\s\S]*?(?:</details>|\Z)'
  - '(?<![^\n])<!-- This is an auto-generated comment[\s\S]*?(?:<!-- end of auto-generated comment[^<>]*>|\Z)'
  - '(?<![^\n])<!-- CURSOR_SUMMARY -->[\s\S]*?(?:<!-- /CURSOR_SUMMARY -->|\Z)'

# Lines that sign a description.
footers:
  - '[\W_]*(generated|made|written) (with|by) [\w .-]{1,30}(\(https?:\S+\))?[\W_]*$'
  - '(co-authored|signed-off|assisted)-by:'

# Under Owner, words after which a mention is of someone else.
bystanders:
  - '(?<![\w@/-])(?:cc|fyi|thanks|review(?:ers?|ed by)?|approvers?)\b(?![\w-])'

# Under Scope, a clause about what the change leaves alone.
out_of_scope:
  - (?<![\w/.-])(no|not|nothing|never|without|except|excluding|untouched|unchanged|unaffected|out of scope)(?![\w/-])
  - n['’]t\b

# Around a word (§), signs that it is a name in the code and no ordinary word.
about_code:
  - § (function|method|class|helper|handler|command|returns?|returned|raise[sd]|throws|threw|is called|was called)\b
  - \b(function|method|class|helper|calls?|called|calling) §

# Praise that fits any change.
stock_phrases:
  - \b(best practices?|maintainab\w+|readab\w+|cleaner|robustness|code ?base)\b
  - \b(improve|enhance|increase|better)\w*( \w+){0,3} (quality|experience|structure)\b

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

# A statement that nothing was done, or not yet.
not_done:
  - ^\W*(todo|tbd|n/?a|none(?! of\b))\b
  - (\bnot|\bnever|n['’]t|\bcannot|\bunable to) +(yet +|been +|able +to +)*(run|ran|test|tested|verify|verified|tried)\b
  - \b(untested|will +(run|test|verify|add))\b
  - ^\W*there (is|are) no\b.{0,80}\byet\b

# What may stand before a program's name without changing what it does.
launchers: '(\w+=\S* +|time +|sudo +|(uv|poetry|pdm|pipenv|hatch|rye) +run +(--?[\w-]+ +)*|uvx +|npx +|bunx +|bundle +exec +|(pnpm|yarn) +exec +|(\S*/)?python[\d.]* +-m +|\S*/(bin|scripts)/)*'

# What CI runs anyway.
ci_commands:
  - (pytest|py\.test|unittest|tox|nox|coverage|ruff|mypy|pyright|ty|flake8|pylint|black|isort|pre-commit|prek)
  - (jest|vitest|mocha|eslint|tsc|prettier|biome|golangci-lint|gofmt|rspec|rubocop|phpunit|ctest)
  - (npm|pnpm|yarn|bun|deno) +(run +)?(t|test|lint|build|check|typecheck|type-check|format|fmt|ci|install)[\w:-]*
  - (go|cargo|dotnet|mix|swift) +(test|vet|build|fmt|clippy|check)
  - (make|just|task|rake|hatch|mvn|\./mvnw|gradle|\./gradlew) +(\w+[-_:])?(tests?|lint|check|ci|build|verify|all|fmt|format)[\w:-]*
  - (\./)?(scripts?/)?(run[-_])?(tests?|lint|ci)(\.sh)?
  - (compileall|py_compile|git +diff +--check|(python[\d.]* +|\./)?manage\.py +(test|check))
  - (cd|pip +install|uv +sync|source)

# Programs that begin a command.
programs:
  [python, python3, node, deno, bun, go, cargo, java, ruby, php, perl, bash, sh, zsh, make, just, npm, npx, pnpm, yarn,
   uv, uvx, poetry, docker, kubectl, helm, terraform, curl, wget, http, git, gh, psql, mysql, sqlite3, redis-cli, grep, rg]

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
