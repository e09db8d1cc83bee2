# How a task's words and packages lead to requirements, beyond each requirement's own topics.
#
# Each theme in themes/ is raised by its `words` in the task or its paths, less strongly by its `hints`, and by its
# `packages` in the imports or the manifests. It brings up what it `needs`, less strongly what it `may_need`, and any
# requirement of a repository's own that has its name as a topic. Endings and letter case are ignored, and a phrase
# has at most three words.

# Told for every task in a language that they apply to.
everyday: [keep-tests-strict, test-fails-first, tests-can-fail, real-names, no-secrets]

# Told in this order, while there is room, for a task on code: what goes wrong most often.
common: [sql-parameters, no-shell, confined-paths, escaped-html, validated-input, object-authorization, fail-closed,
         bounded-waits, bounded-sizes, clean-logs, allowed-hosts, safe-deserialization, weak-random, no-eval,
         atomic-updates, server-side-roles, minimal-responses, no-suppressions, new-dependencies]

# Words that bring a language in when no path does.
languages:
  .py: [python, django, flask, fastapi, pytest]
  .js: [javascript, nodejs, node js, express js, react, npm]
  .ts: [typescript]
  .go: [golang, goroutine, go module]
