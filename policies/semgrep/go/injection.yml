rules:
  - id: go-file-mode
    severity: WARNING
    message: The file is made writable by everyone.
    metadata:
      cwe: [732]
      fix: Give the least that works, such as `0o600` or `0o750`.
      mentions: Chmod
    patterns:
      - pattern: os.Chmod($PATH, $MODE)
      - metavariable-regex: {metavariable: $MODE, regex: '^0o?[0-7]{2}[2367]$'}
