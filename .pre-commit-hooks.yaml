- id: prgate
  name: prgate
  description: Judge the branch, with what is being committed, as the pull request will be judged.
  entry: prgate check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
- id: prgate-policy
  name: prgate policy lint
  description: Lint the policy and the agents' instruction files.
  entry: prgate policy lint
  language: python
  pass_filenames: false
  files: ^\.prgate/|(^|/)(AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md$
  stages: [pre-commit, manual]
