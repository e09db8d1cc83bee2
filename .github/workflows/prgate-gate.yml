# The trusted half of prgate. GitHub runs it from the default branch, so a pull request cannot rewrite it.
name: prgate-gate

# workflow_run and issue_comment are dangerous where a job runs the change's code or believes its artifacts. This
# job checks out only the default branch, and runs nothing from the change.
on: # zizmor: ignore[dangerous-triggers] nothing from the change is run
  workflow_run:
    # Add every workflow whose jobs a `ci` requirement names.
    workflows: ["prgate-pr", "CI"]
    types: [completed]
  issue_comment:
  workflow_dispatch:
    inputs:
      pull:
        description: The number of the pull request to judge
        required: true

permissions: {}

jobs:
  gate:
    name: Judge the pull request
    if: >-
      github.event_name == 'workflow_dispatch' ||
      github.event.workflow_run ||
      (github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/prgate') || contains(github.event.changes.body.from, '/prgate')))
    concurrency:
      group: prgate-${{ github.event.workflow_run.head_sha || github.event.issue.number || inputs.pull }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read # test results and other workflows' runs
      checks: read # other CI, for the `ci` check
      contents: read # the commits, as data
      pull-requests: write # the comment
      statuses: write # the status named prgate
    steps:
      # With no `ref`, this is the commit that the workflow came from: a change is judged by the gate as it was before.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          path: trusted-prgate
          persist-credentials: false
      # The workspace holds nothing but that checkout, so this path can lead nowhere else.
      - uses: ./trusted-prgate # zizmor: ignore[self-repository] the default branch, checked out above
