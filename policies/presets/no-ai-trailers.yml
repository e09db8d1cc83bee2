# Commits name only people. Disclosure, if it is wanted, belongs in the description.
requirements:
  - id: no-ai-trailers
    rule: Credit no AI tool in a commit message. Leave out `Assisted-by`, `Generated-by`, and any `Co-authored-by` that is not a person.
    why: An author is someone who can answer for the work.
    enforced_by:
      - check: commits
        forbid_trailers:
          - Assisted-by
          - Generated-by
          # By address, since people are called Claude, Devin and Jules too.
          - "Co-authored-by: noreply@anthropic.com"
          - "Co-authored-by: noreply@openai.com"
          - "Co-authored-by: codex@openai.com"
          - "Co-authored-by: cursoragent@cursor.com"
          - "Co-authored-by: copilot@github.com"
          - "Co-authored-by: +Copilot@users.noreply.github.com"
          - "Co-authored-by: aider@aider.chat"
          - "Co-authored-by: openhands@all-hands.dev"
          - "Co-authored-by: amp@ampcode.com"
          - "Co-authored-by: noreply@opencode.ai"
          - "Co-authored-by: [bot]"
