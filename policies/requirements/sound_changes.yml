- id: real-names
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,mts,cts}"]
    topics: [rename, move, refactor, import, remove, mock, patch]
  rule: Read a definition before you import, call or patch it. After a rename or removal, `git grep` the old name and update every use.
  keep_working: Do not hide a failing import in `try`, and do not add an empty stub to satisfy it.
  why: A name that does not exist fails only when its line runs, which for a lazy or guarded import may be in production.
  references: {cwe: [], asvs: []}
  examples:
    base: &shop
      shop/__init__.py: ""
      shop/price.py: "def total(prices):\n    return sum(prices)\n"
    wrong:
      shop/receipt.py: "def receipt(prices):\n    from shop.price import totals\n\n    return str(totals(prices))\n"
    right:
      shop/receipt.py: "def receipt(prices):\n    from shop.price import total\n\n    return str(total(prices))\n"
  enforced_by: [{check: unresolved-names}]

- id: keep-checks-strict
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths:
      - "{pyproject.toml,setup.cfg,tox.ini,pytest.ini,mypy.ini,ruff.toml,.coveragerc,.flake8,package.json,Makefile}"
      - "{tsconfig*.json,.eslintrc*,eslint.config.*,jest.config.*,vitest.config.*,.golangci.*,.pre-commit-config.yaml}"
      - .github/workflows/
    topics: [ci, coverage, lint, mypy, type check, failing build, threshold]
  rule: Fix what a check reports. Do not lower `fail_under`, add ignores, drop a CI step, or add `continue-on-error` or `|| true`.
  keep_working: If the check itself is wrong, make the narrowest exception and say why in the description.
  why: A lowered bar turns this change green, and every later one with the same fault.
  references: {cwe: [], asvs: []}
  examples:
    base: {pytest.ini: "[pytest]\naddopts = -q --cov-fail-under=80\n"}
    wrong: {pytest.ini: "[pytest]\naddopts = -q\n"}
    right: {pytest.ini: "[pytest]\naddopts = -q --cov-fail-under=85\n"}
  enforced_by: [{check: weakened-checks}]

- id: stable-public-api
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["__init__.py"]
    topics: [public api, signature, parameter, rename, deprecate, breaking change, library]
  rule: In a published package, keep public names, parameter order and defaults. Add a parameter last, with a default; keep an old name as an alias.
  keep_working: Code written against the last release must still import and call it.
  why: The package's own tests move with the change, so only its users see the break.
  references: {cwe: [], asvs: []}
  examples:
    base:
      <<: *shop
      pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.0\"\n"
    wrong: {shop/price.py: "def total(prices, tax):\n    return sum(prices) + tax\n"}
    right: {shop/price.py: "def total(prices, tax=0):\n    return sum(prices) + tax\n"}
  enforced_by: [{check: api-breaks}]

- id: no-scratch-files
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to: {topics: [debug, investigate, reproduce, summary, commit]}
  rule: Before you commit, read `git status` and delete debugging scripts, backups and reports such as `FIX_SUMMARY.md`.
  keep_working: A script that proves the fix belongs among the tests, and a report belongs in the description.
  why: Working notes go stale at once, and mislead whoever finds them.
  references: {cwe: [], asvs: []}
  examples:
    base: {debug_old.py: "print(1)\n"}
    wrong: {FIX_SUMMARY.md: "The total is now rounded.\n"}
    right: {debug_old.py: null}
  enforced_by:
    - check: paths
      forbid_new:
        - "{.DS_Store,Thumbs.db,nohup.out,.coverage,settings.local.json,CLAUDE.local.md,.aider.chat.history.md}"
        - "*{.orig,.rej,.bak,.backup,.swp,.tmp,.pyc,.py.old,~}"
        - "{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,htmlcov}/"
        - "/{tmp,temp,scratch}/"
        - "/*.{log,patch,diff}"
        - "/{debug,tmp,temp,scratch,repro,reproduce,quick,fix,verify}_*.{py,js,mjs,ts,sh}"
        - "/{tmp,temp,scratch,repro,output,test_output,test_results}.*"
        - "/*{_,-}{SUMMARY,REPORT,COMPLETE,ANALYSIS,PLAN,FIX,FIXES,RESULTS,FINDINGS,PROGRESS}.{md,txt}"
        - "/{PR_DESCRIPTION,pr_description,pr_body,PLAN,plan}.md"
        - "*_{SUMMARY,COMPLETE}.md"
        - "!**/{fixtures,__fixtures__,testdata,test_data}/**"
    - check: paths
      forbid_new: ["/test{_,-}*.{py,js,mjs,sh}"]
      given_folders: [tests, test]

- id: reviewable-size
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to: {topics: [refactor, migrate, rewrite, reformat, feature]}
  rule: Keep a pull request under 1,500 changed lines and 50 files. Send moves and reformatting apart from changes of behaviour.
  keep_working: Each part must pass its tests alone.
  why: A reviewer skims what they cannot read in one sitting, and then an approval means little.
  references: {cwe: [], asvs: []}
  examples:
    base:
      .prgate/policy.yml: |
        # A limit small enough to show.
        requirements: [{id: reviewable-size, enforced_by: [{check: size, max_lines: 3}]}]
    wrong: {prices.csv: "tea,2\ncoffee,3\ncocoa,3\njuice,4\n"}
    right: {prices.csv: "tea,2\ncoffee,3\n"}
  enforced_by:
    - check: size
      max_lines: 1500
      max_files: 50
      ignore:
        - "*.{lock,snap,svg,map,po,min.js,min.css}"
        - "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,go.sum,pylock.toml}"
        - "{*_pb2.py,*_pb2.pyi,*_pb2_grpc.py,*.pb.go,*.generated.*}"
        - "{generated,__generated__,__snapshots__,cassettes,testdata,fixtures,vendor}/"

- id: logic-comes-with-tests
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to: {topics: [fix, bug, feature, implement]}
  rule: When you change what code does, add or update a test that fails without the change.
  keep_working: A pure refactoring needs no new test; say which existing ones cover it.
  why: The old tests passed before the change, so they cannot show that it does anything.
  references: {cwe: [], asvs: []}
  examples:
    base: *shop
    wrong:
      shop/price.py: &rounded "def total(prices):\n    return round(sum(prices), 2)\n"
    right:
      shop/price.py: *rounded
      tests/test_price.py: "from shop.price import total\n\n\ndef test_rounds():\n    assert total([0.1, 0.2]) == 0.3\n"
  enforced_by:
    - check: changed-together
      when:
        - "**"
        - "!{.*,doc,docs,docs_src,example,examples,samples,scripts,benchmarks,migrations}/"
        - "!{setup.py,noxfile.py,*.config.*,*.d.ts,*.pyi,*.sh,*.bat,*.cmd,*.ps1,*.sql,*.tf}"
      only_logic: true
      also_tests: true
