# A change to the code comes with a note for its users.
requirements:
  - id: release-notes
    rule: When you change source code, add a note for users to the changelog, or a fragment where the project keeps them.
    why: Only the author knows what users need to be told.
    enforced_by:
      - check: changed-together
        when:
          - "*.{c,h,cc,cpp,go,java,js,jsx,py,rb,rs,ts,tsx}"
          - "!{test,tests,__tests__,docs,examples}/"
          - "!{test_*.py,*_test.py,*_test.go,*.test.*,*.spec.*}"
        also: ["{CHANGELOG,CHANGES,NEWS,HISTORY}*", "{.changeset,changelog.d,newsfragments}/", docs/releases/]
