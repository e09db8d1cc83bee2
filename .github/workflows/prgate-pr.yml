# The untrusted half of prgate. A pull request can rewrite this file, so it is given nothing and decides nothing.
# Its runs wake prgate-gate.yml, which does the judging. A run whose job is skipped does so too, and costs nothing.
name: prgate-pr

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review, labeled, unlabeled]
  pull_request_review:
    types: [submitted, edited, dismissed]
  merge_group:

permissions: {}

jobs:
  wake:
    name: Wake the gate
    if: false
    runs-on: ubuntu-latest
    steps:
      - run: "true"
