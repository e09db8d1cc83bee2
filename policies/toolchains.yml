# What `prgate init` sets up in the tests job, for each runner.
#   programs  show that a step of CI is about this toolchain
#   input     takes the version, and INPUT-file takes one of `files`, which name it
python:
  runners: [pytest]
  programs: [python, python3, uv, uvx, poetry, pdm, pipenv, hatch, tox, nox, coverage]
  uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97
  release: v7.0.0
  input: python-version
  files: [.python-version]
node:
  runners: [jest, vitest, mocha, node]
  programs: [npm, npx, pnpm, yarn, bun, node]
  uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e
  release: v6.4.0
  input: node-version
  files: [.nvmrc, .node-version]
  # A cache is written by one pull request and read by the next.
  with: {package-manager-cache: "false"}
go:
  runners: [go]
  programs: [go, gotestsum]
  uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e
  release: v7.0.0
  input: go-version
  files: [go.mod]
  with: {cache: "false"}
java:
  runners: [maven, gradle]
  programs: [mvn, mvnw, gradle, gradlew]
  uses: actions/setup-java@03ad4de0992f5dab5e18fcb136590ce7c4a0ac95
  release: v5.6.0
  input: java-version
  files: [.java-version]
  with: {distribution: temurin}
rust:
  runners: [cargo]
  programs: [cargo]
