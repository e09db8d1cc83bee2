# What `weakened-checks` knows of coverage, lint, type and CI tools. Keys are in lower case, with _ for -.

# Files that hold settings. Where no tool is given, the file's sections name their tools.
settings_files:
  "{pyproject.toml,setup.cfg,tox.ini,package.json,Cargo.toml}": null
  "{pytest.ini,.pytest.ini,pytest.toml,.pytest.toml}": pytest
  "{.coveragerc,.coveragerc.toml}": coverage
  "{mypy.ini,.mypy.ini}": mypy
  pyrightconfig.json: pyright
  ty.toml: ty
  "{ruff.toml,.ruff.toml}": ruff
  .flake8: flake8
  "{.pylintrc,pylintrc}": pylint
  "{tsconfig,tsconfig.*}.json": tsc
  "{.eslintrc,.eslintrc.*,eslint.config.*}": eslint
  "{biome.json,biome.jsonc}": biome
  "jest.config.*": jest
  "next.config.*": next
  "{vitest,vite}.config.*": vitest
  "{.nycrc,.nycrc.*,.c8rc,.c8rc.json}": nyc
  "{codecov,.codecov}.{yml,yaml}": codecov
  ".golangci.{yml,yaml,toml}": golangci
  "playwright.config.*": playwright
  .rubocop.yml: rubocop
  pom.xml: maven
  "{*.csproj,Directory.Build.props}": msbuild
aliases: {testenv: tox, eslintconfig: eslint, c8: nyc, basedpyright: pyright, lints: clippy, workspace: clippy}

# A tool reads only the first of these files in a folder that has settings for it. With `extends`, a file can take in
# another's. With `nested`, a file also hides those of the folders above it.
precedence:
  pytest:
    files: [pytest.toml, .pytest.toml, pytest.ini, .pytest.ini, pyproject.toml, tox.ini, setup.cfg]
    nested: true
  coverage: {files: [.coveragerc, .coveragerc.toml, setup.cfg, tox.ini, pyproject.toml]}
  mypy: {files: [mypy.ini, .mypy.ini, pyproject.toml, setup.cfg]}
  pyright: {files: [pyrightconfig.json, pyproject.toml], extends: extends}
  ty: {files: [ty.toml, pyproject.toml]}
  ruff: {files: [.ruff.toml, ruff.toml, pyproject.toml], extends: extend, nested: true}
  flake8: {files: [setup.cfg, tox.ini, .flake8]}
  pylint: {files: [pylintrc, .pylintrc, pyproject.toml, setup.cfg, tox.ini]}
  eslint:
    files: [eslint.config.js, eslint.config.mjs, eslint.config.cjs, eslint.config.ts, .eslintrc.js, .eslintrc.cjs,
            .eslintrc.yaml, .eslintrc.yml, .eslintrc.json, .eslintrc, package.json]
    extends: FlatCompat|eslintrc
  vitest: {files: [vitest.config.*, vite.config.*], extends: mergeConfig}

# Sections that group keys and do not narrow where they apply.
groupings:
  [lint, report, run, overrides, ini_options, compileroptions, test, main, master, messages_control, linter, linters,
   status, mccabe, design, global, lints, executionenvironments, propertygroup, properties, build, plugins, plugin,
   pluginmanagement, executions, execution, configuration, allcops]

# For each tool, its purpose and its keys by how they weaken. A key is a pattern for the end of a setting's path.
#   floor       a number is lowered or deleted           ceiling     a number is raised or deleted
#   strict      a switch is turned off or deleted        lax         a switch is turned on
#   ignores     a list of rules grows                    excludes    a list of paths grows
#   selects     a list of rules shrinks                  level       a rule's level drops
# `always` gives, for a key, the values that make the tool pass whatever happens.
# `on_by_default` names the switches and rules that stay on when they are deleted.
tools:
  coverage:
    purpose: coverage
    floor: [fail_under]
    strict: [branch]
    excludes: [omit, exclude_lines, exclude_also]
  pytest:
    purpose: test
    strict: [xfail_strict, strict, strict_xfail, warnings_are_errors]
    lax: [no_cov]
  jest:
    purpose: test
    floor: ["coveragethreshold.*"]
    strict: [collectcoverage]
    lax: [passwithnotests, updatesnapshot]
    always: {testfailureexitcode: "0"}
    excludes: [coveragepathignorepatterns]
  vitest:
    purpose: test
    floor: ["coverage.*lines", "coverage.*branches", "coverage.*functions", "coverage.*statements"]
    lax: [passwithnotests, dangerouslyignoreunhandlederrors, update]
    excludes: [coverage.exclude]
  playwright:
    purpose: test
    lax: [ignoresnapshots]
    always: {updatesnapshots: all changed}
  maven:
    purpose: test
    floor: ["*.minimum"]
    strict: [failonwarning, failonviolation, failonerror, failsonerror, haltonfailure]
    on_by_default: [failonviolation, failonerror, haltonfailure]
    lax: [skiptests, skipits, testfailureignore, maven.test.skip, maven.test.failure.ignore, checkstyle.skip, jacoco.skip]
  msbuild:
    purpose: lint
    strict: [treatwarningsaserrors, enforcecodestyleinbuild, runanalyzers, enablenetanalyzers]
    on_by_default: [runanalyzers, enablenetanalyzers]
    ignores: [warningsnotaserrors]
  rubocop:
    purpose: lint
    strict: [enabled]
    on_by_default: [enabled]
    lax: [disabledbydefault]
  tox:
    purpose: test
    lax: [ignore_outcome]
  next:
    purpose: type
    lax: [typescript.ignorebuilderrors, eslint.ignoreduringbuilds]
  nyc:
    purpose: coverage
    floor: [lines, branches, functions, statements]
    strict: [check_coverage]
    excludes: [exclude]
  codecov:
    purpose: coverage
    floor: [target]
    ceiling: [threshold]
    lax: [informational]
    excludes: [ignore]
  mypy:
    purpose: type
    strict: [strict, strict_equality, strict_optional, "disallow_*", check_untyped_defs, warn_return_any, no_implicit_optional]
    on_by_default: [strict_optional, no_implicit_optional]
    lax: [ignore_errors, "allow_untyped_*", allow_incomplete_defs]
    ignores: [disable_error_code]
    selects: [enable_error_code]
    excludes: [exclude]
  pyright:
    purpose: type
    level: [typecheckingmode, "report?*"]
    excludes: [exclude, ignore]
  ty:
    purpose: type
    strict: [error_on_warning]
    level: ["rules.*"]
    excludes: [exclude]
  tsc:
    purpose: type
    strict: ["strict*", "noimplicit*", "nounused*", nouncheckedindexedaccess, noemitonerror, checkjs, exactoptionalpropertytypes]
    lax: [nocheck]
    excludes: [exclude]
  ruff:
    purpose: lint
    ceiling: [max_complexity]
    ignores: [ignore, extend_ignore, "*per_file_ignores"]
    selects: [select, extend_select]
    excludes: [exclude, extend_exclude]
  flake8:
    purpose: lint
    ceiling: [max_complexity]
    ignores: [ignore, extend_ignore, per_file_ignores]
    selects: [select, extend_select]
    excludes: [exclude, extend_exclude]
  pylint:
    purpose: lint
    floor: [fail_under]
    ignores: [disable]
    excludes: [ignore, ignore_paths]
  eslint:
    purpose: lint
    ceiling: [max_warnings]
    level: ["rules.*"]
    excludes: [ignores, ignorepatterns]
  biome:
    purpose: lint
    level: ["rules.*"]
    excludes: [ignore]
  golangci:
    purpose: lint
    ignores: [disable]
    selects: [enable]
    on_by_default: [errcheck, gosimple, govet, ineffassign, staticcheck, typecheck, unused, gofmt, goimports]
  clippy:
    purpose: lint
    strict: [deny_warnings]
    level: ["clippy.*", "rust.*"]

# Weakest first.
levels:
  - ["off", none, ignore, allow, "false", "0"]
  - [information, info, hint, basic]
  - [warn, warning, standard, "1"]
  - [error, deny, forbid, strict, recommended, all, "true", "2"]

# Command-line flags that stand for a setting: the pattern, whose group is the value, then the tool and the key.
flags:
  - ['--cov-fail-under[= ]+["'']?([\d.]+)', coverage, fail_under]
  - ['\bcoverage .*--fail-under[= ]+([\d.]+)', coverage, fail_under]
  - ['--cov-branch\b', coverage, branch]
  - ['\bpylint .*--fail-under[= ]+([\d.]+)', pylint, fail_under]
  - ['\bruff .*--(?:extend-)?ignore[= ]+([\w,]+)', ruff, ignore]
  - ['\bflake8 .*--(?:extend-)?ignore[= ]+([\w,]+)', flake8, ignore]
  - ['\bmypy .*--disable-error-code[= ]+([\w,-]+)', mypy, disable_error_code]
  - ['--max-warnings[= ]+(\d+)', eslint, max_warnings]
  - ['\bmypy .*--strict(?![\w-])', mypy, strict]
  - ['\bpytest .*-W ?error(?![\w:])', pytest, warnings_are_errors]
  - ['\bpytest .*--no-cov(?![\w-])', pytest, no_cov]
  - ['\bclippy .*(?:-D ?|--deny[= ])warnings', clippy, deny_warnings]
  - ['--passWithNoTests\b', jest, passwithnotests]
  - ['\b(?:nyc|c8) .*--lines[= ]+([\d.]+)', nyc, lines]
  - ['\b(?:nyc|c8) .*--branches[= ]+([\d.]+)', nyc, branches]

# Excluding these from a tool is housekeeping.
harmless_exclusions: >-
  (?<![a-z])(v?env|build|dist|out|node_modules|site-packages|coverage|htmlcov|tests?|spec|conftest|docs?|examples?|
  scripts?|benchmarks?|fixtures?|migrations?|generated|gen|vendor(ed)?|third.party|archived?|git|tox|nox|eggs?|cache|
  pycache|ipynb|pb2|main|repr|version|setup|config|pragma|type_checking|notimplementederror|assertionerror|
  assert_never|overload|abstractmethod|protocol|snapshots?|tmp|md|d\.ts)(?![a-z])|\\\.\\\.\\\.|^\.\w

# A script gates a change if CI or a task runner names it, or if it is one of these.
gating_scripts: ["{ci,.ci,.husky,.githooks}/", "{,run[-_],run_all_}{test,lint,check,ci,cibuild,verify}{,s}{,.sh}"]

# Options and variables that keep a command from failing.
never_fails: >-
  --exit-zero\b|--issues-exit-code[=\ ]0|--collect-only\b|--suppress-tests-failed-exit-code|--testFailureExitCode[=\ ]0|
  -D(?:skipTests|maven\.test\.skip|maven\.test\.failure\.ignore|testFailureIgnore)(?![=\w]+false)|--fail-never|
  (?<!\S)-x\ test\b|--no-run\b|--failure-exit-code[=\ ]0|--ignore-exit-code|--dry-run|--listTests|--list-tests
# Options and variables that make a test runner write its snapshots instead of comparing them.
rewrites_snapshots: >-
  (?<!\S)(?:-u|--?update|--update[-_]?(?:[sS]napshots?|golden)|--test-update-snapshots|--snapshot[-_]update|--force-regen|
  --regen-all|--inline-snapshot[=\ ]\S*fix\S*|--accept|--bless)(?:=(?:true|all|changed))?(?!\S)|
  \b(?:UPDATE_\w*(?:SNAP|GOLDEN|EXPECT)\w*|SNAPSHOTS?_UPDATE|INSTA_UPDATE|INSTA_FORCE_PASS|TRYBUILD|TRYCMD|SNAPSHOTS)
  =(?i:1|true|always|overwrite|yes)\b

# What a command starts, once launchers are set aside, by purpose.
programs:
  test: >-
    pytest|py\.test|unittest|tox|nox|coverage\ run|jest|vitest|mocha|playwright\ test|cypress\ run|rspec|phpunit|ctest|
    node\ --test|gotestsum|(?:go|cargo|dotnet|deno|swift|mix|hatch|rails)\ (?:test|nextest)|cargo\ insta\ test|ava|
    (?:mvnw?|gradlew?)(?:\ -\S+|\ clean)*\ (?:test|verify|check|build|package|install)|manage\.py\ test
  coverage: coverage\ report|diff-cover
  type: mypy|pyright|basedpyright|pyrefly|pytype|ty\ check|tsc|vue-tsc
  lint: >-
    ruff(?!\ format)|flake8|pylint|eslint|oxlint|biome|golangci-lint|staticcheck|go\ vet|cargo\ clippy|rubocop|
    shellcheck|pre-commit\ run|prek\ run|(?:pre-commit|prek)[/-]action|golangci-lint-action|ruff-action
  security: bandit|semgrep|pip-audit|safety|govulncheck|gosec|(?:npm|pnpm|yarn|cargo)\ audit
# A task runner's target, or a script, is known by its name.
runners: (?:make|just|task|poe|rake|(?:npm|pnpm|yarn|bun|mise)(?:\ run)?)\ (?:-\S+\ )*|\S*/(?:run[-_])?
targets:
  test: (?:\w+[-_:]){0,3}(?:tests?|spec)
  coverage: cov(?:erage)?
  type: type[-_:]?check|types|mypy|pyright
  lint: lint|check
