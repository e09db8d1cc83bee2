# Comments that tell a tool to look away, as patterns for what follows the comment's opening. Case is ignored.

# For security scanners. These come first, so that `noqa: S602` is not taken for style.
security:
  - 'nosec\b(?:[ :,]+[BG]\d{3})*'
  - 'nosem(?:grep)?\b(?:: *[\w., -]+)?'
  # Semgrep also obeys it after other words.
  - '[\w ,.;:-]{1,80} nosemgrep(?:: *[\w.-]+)?\s*$'
  - 'nosonar\b'
  - '(?:lgtm|codeql) ?\[[^\]]*\]'
  - '(?:gitleaks|betterleaks):allow'
  - '(?:trufflehog|kingfisher|zizmor|tfsec|trivy|semgrep): ?ignore\b(?:\[[^\]]*\]|:[\w-]+)?'
  - 'pragma: ?(?:allow|white)list(?: nextline)? secret'
  - '(?:checkov|bridgecrew):skip=\w+'
  - 'deepcode ignore \w+'
  - 'ggignore\b'
  - 'gosec:disable\b(?:[ ,]+G\d{3})*'
  - 'nolint:[\w, ]*gosec'
  - '(?:(?:ruff|flake8): ?)?noqa: ?(?:[A-Z]+\d+[, ]+)*S(?!101|311)[1-7]\d\d\b'
  - 'eslint-disable[\w-]* [^*]{0,200}?(?:security/[\w-]+|no-unsanitized/\w+|no-(?:implied-)?eval|no-danger|no-v-html)'

# For linters, type checkers and coverage.
quality:
  - '(?:(?:ruff|flake8): ?)?noqa\b(?:: ?[A-Z]+\d+(?:[, ]+[A-Z]+\d+)*)?'
  - '(?:type|pyright|ty|pyrefly): ?ignore\b(?:\[[^\]]*\])?'
  - 'mypy: ?(?:ignore-errors|disable-error-code)'
  - 'pyre-(?:ignore|fixme)'
  - 'pylint: ?(?:disable(?:-next)?|skip-file)\b(?:=[\w, -]+)?'
  - 'pragma: ?no (?:cover|branch)'
  - '@ts-(?:ignore|nocheck|expect-error)'
  - '(?:eslint|oxlint|stylelint)-disable[\w-]*'
  - '(?:biome|deno-lint)-ignore\b'
  - '(?:istanbul|c8|v8) ignore\b'
  - 'nolint\w*(?::[\w,]+)?'
  - 'lint:(?:file-)?ignore \w+'
  - '(?:shellcheck|hadolint) (?:disable|ignore)=[\w,]+'
  - 'rubocop:(?:disable|todo)\b'

# Files that tell a security scanner what to pass over. In lower case.
ignore_files:
  - .{semgrep,gitleaks,trivy,grype,trufflehog,secretlint}ignore
  - .trivyignore.{yml,yaml}
  - "{.bandit,.snyk,.nsprc,.secrets.baseline,.talismanrc,.gitallowed}"
  - "{.,}{checkov,grype,gitguardian,zizmor,safety-policy}.{yml,yaml}"
  - "{.,}{gitleaks,osv-scanner}.toml"
  - "{codeql-config.yml,codeql-config.yaml,secret_scanning.yml,audit-ci.json,audit-ci.jsonc}"
  - "!/.github/workflows/"
