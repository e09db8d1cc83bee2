# The Developer Certificate of Origin, which only a person can give.
requirements:
  - id: signed-off
    rule: Every commit needs a person's `Signed-off-by`. An agent never adds one itself; ask the person to run `git rebase --signoff`.
    why: A sign-off is someone's statement that they have the right to contribute the work.
    enforced_by:
      - check: commits
        require_trailers: [Signed-off-by]
        forbid_trailers:
          - "Signed-off-by: noreply@anthropic.com"
          - "Signed-off-by: noreply@openai.com"
          - "Signed-off-by: codex@openai.com"
          - "Signed-off-by: cursoragent@cursor.com"
          - "Signed-off-by: copilot@github.com"
          - "Signed-off-by: +Copilot@users.noreply.github.com"
