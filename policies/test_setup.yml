# Recorded output that tests compare with.
snapshots:
  - "*.{snap,ambr,golden,snapshot}"
  - "*.{approved,verified,golden,expected}.*"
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
  - "\\btesting\\.Testing\\(\\)|flag\\.Lookup\\(\"test\\.|os\\.Args\\[0\\],\\s*\"\\.test\""

# Files with commands that start a test runner.
scripts:
  - "/.github/{workflows,actions}/"
  - "{Makefile,makefile,justfile,Justfile,Taskfile.yml,tox.ini,package.json,.gitlab-ci.yml}"
  - "*.{sh,mk}"
