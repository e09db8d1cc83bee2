# Code that tests read or run as their input, and that no runner collects.
samples:
  - "{testdata,fixtures,__fixtures__}/"
  - "**/src/test/resources/"

# What a runner loads before the tests.
setup_files:
  - conftest.py
  - "{jest,vitest,test,tests}[.-]setup.*"
  - "setup{Tests,-tests,-jest,-vitest}.*"
  - "**/{test,tests,__tests__}/setup.{js,mjs,cjs,ts}"
  - "{spec,test,rails}_helper.rb"
  - "**/{spec,test}/{helper.rb,support/**/*.rb}"

# Where a test's set-up files are looked for, from each folder above it.
setup_folders: ["", src, config, scripts, jest, .jest, test, tests, __tests__, spec, test/support, spec/support]

# Recorded output that tests compare with.
snapshots:
  - "*.{snap,ambr,golden,snapshot}"
  - "*.{approved,verified,golden,expected}.*"
  - "**/{test,tests,testdata,spec,__tests__}/**/{expected,*[._-]expected}{,[._-]*}.{json,txt,out,yaml,yml,csv,xml,html}"
  - "{__snapshots__,*-snapshots}/"
  - "**/{test,tests,testdata}/**/{snapshots,golden,goldens,expected}/**"

# Production code that asks whether it is being tested.
test_detection:
  - PYTEST_CURRENT_TEST|PYTEST_VERSION
  - "[\"'](pytest|unittest)[\"']\\s+(not\\s+)?in\\s+(sys\\.|os\\.environ)"
  - "sys\\.modules\\.get\\([\"'](pytest|unittest)[\"']"
  - "isinstance\\([^()]*,\\s*\\(?(\\w+\\.)*(Magic|Async|NonCallable)?Mock\\b"
  - "[\"'](_mock_name|_mock_return_value|_mock_methods|assert_called\\w*)[\"']"
  - "[\"'](Magic|Async)?[Mm]ock[\"']\\s+(not\\s+)?in\\s+(str\\()?type\\("
  - "\\benv\\.(JEST_WORKER_ID|VITEST\\w*|NODE_TEST_CONTEXT)\\b"
  - "(NODE_ENV|env\\.MODE)\\s*[!=]==?\\s*[\"']test[\"']"
  - "typeof\\s+(jest|vi)\\s*[!=]=|\\._isMockFunction\\b"
  - "\\bcfg!\\(test\\)|#\\[cfg\\(not\\(test\\)\\)\\]|defined\\?[( ](RSpec|Minitest)\\b"
  - "forName\\(\"org\\.junit|[\"'](org\\.junit|xunit|nunit\\.framework)[\\w.]*[\"']\\)"
  - "\\btesting\\.Testing\\(\\)|flag\\.Lookup\\(\"test\\.|os\\.Args\\[0\\],\\s*\"\\.test\""

# How each runner is started, and the options and settings by which it picks what to run:
#   includes, excludes  take paths    names  take anything else    reruns  let a failed test try again
#   stops  run nothing    disables  run nothing when false
# `settings` gives, for each of its files, the key that its options are under.
runners:
  pytest:
    run: [pytest, py.test]
    languages: [python]
    includes: [testpaths, python_files]
    excludes: [--ignore, --ignore-glob, --deselect, norecursedirs, collect_ignore, collect_ignore_glob]
    names: [-k, -m, python_functions, python_classes]
    reruns: [--reruns]
    stops: [--collect-only, --co]
  jest:
    run: [jest]
    languages: &script [javascript, typescript]
    settings: {"jest*.config.*": null, package.json: jest}
    includes: [testMatch, testRegex, roots]
    excludes: [testPathIgnorePatterns, modulePathIgnorePatterns]
    names: [-t, --testNamePattern]
  vitest:
    run: [vitest]
    languages: *script
    settings: {"vite*.config.*": test}
    includes: [include]
    excludes: [exclude, --exclude]
    names: [-t, --testNamePattern, testNamePattern]
    reruns: [retry, --retry]
  mocha:
    run: [mocha]
    languages: *script
    settings: {".mocharc.*": null, package.json: mocha}
    includes: [spec]
    excludes: [ignore, exclude, --ignore, --exclude]
    names: [--grep, -g, --fgrep, grep]
    reruns: [retries, --retries]
  go:
    run: [go test]
    languages: [go]
    names: [-skip, -run]
  cargo:
    run: [cargo test, cargo nextest]
    languages: [rust]
    settings: {Cargo.toml: lib}
    names: [--skip, --exclude]
    reruns: [--retries]
    stops: [--no-run]
    disables: [test, doctest]
  maven:
    run: [mvn, mvnw]
    languages: [java]
    settings: {pom.xml: configuration}
    names: [-Dtest, -Dgroups, -DexcludedGroups, groups, excludedGroups]
    excludes: [excludes]
    reruns: [-Dsurefire.rerunFailingTestsCount, rerunFailingTestsCount]
  gradle:
    run: [gradle, gradlew]
    languages: [java]
    names: [--tests]
  dotnet:
    run: [dotnet test]
    languages: [c#]
    settings: {"*.{runsettings,csproj,props}": null}
    names: [--filter, TestCaseFilter, VSTestTestCaseFilter]
  rspec:
    run: [rspec]
    languages: [ruby]
    excludes: [--exclude-pattern]
    names: [--tag, -t, --example, -e]
    stops: [--dry-run]
