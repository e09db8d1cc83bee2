# How prgate gates its own pull requests. This adds to the defaults, and is always read from the base branch.
version: 1

requirements:
  - id: ci-passes
    rule: Run `make test` and `make lint` before you open a pull request.
    enforced_by:
      - {check: ci, require: [test]}

# Of the Python modules, only `prgate.__version__` is public.
severity: {stable-public-api: "off"}
