# Subjects and titles from which a tool can write the release notes.
requirements:
  - id: conventional-commits
    rule: "Write each commit's subject, and the pull request's title, as `type(scope): summary`. The types are build, chore, ci, docs, feat, fix, perf, refactor, revert, style and test."
    why: Versions and release notes are worked out from them.
    enforced_by:
      - check: commits
        subject: &subject '^((build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(\([^()]+\))?!?: \S|Revert ")'
      - {check: description, title: *subject}
