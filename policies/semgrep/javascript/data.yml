rules:
  - id: javascript-xml-entities
    severity: ERROR
    message: This XML parser fetches the external entities that a document names.
    metadata:
      cwe: [611]
      fix: Leave `noent` off.
      mentions: noent
    pattern: "$PARSE(..., {noent: true})"

  - id: javascript-file-mode
    severity: WARNING
    message: The file is made writable by everyone.
    metadata:
      cwe: [732]
      fix: Give the least that works, such as `0o600` or `0o750`.
      mentions: chmod
    patterns:
      - pattern: $CHANGE($PATH, $MODE, ...)
      - metavariable-regex: {metavariable: $CHANGE, regex: '^[\w.]*\bchmod(Sync)?$'}
      - metavariable-regex: {metavariable: $MODE, regex: '^(0o?|["'']0?)[0-7]{2}[2367]\b'}
