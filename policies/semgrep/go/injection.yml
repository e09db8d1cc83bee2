rules:
  - id: go-sql
    mode: taint
    severity: ERROR
    message: is part of the text of an SQL statement
    metadata:
      cwe: [89]
      fix: 'Pass the value as a parameter: `db.Query("... WHERE name = $1", name)`. Check a column name against a fixed list.'
      certainty: {joined-tool: block, joined-parameter: warn}
      binds_structs: true
    pattern-sinks:
      - patterns:
          - pattern: $DATABASE.$METHOD($SQL, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: '^((Query|QueryRow|Prepare)x?|(Must|Named)?Exec|Raw|Where|Order|Having|Joins)$'}
          - metavariable-regex: {metavariable: $DATABASE, regex: '(?is)(\w+\.)*\w*(db|conn|pool|tx|database)\b'}
          - focus-metavariable: $SQL
      - patterns:
          - pattern-either:
              - patterns:
                  - pattern: $DATABASE.$METHOD($CONTEXT, $SQL, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '^(Query|QueryRow|Prepare|Exec)x?Context$'}
              - patterns:
                  - pattern: $DATABASE.$METHOD($CONTEXT, $SQL, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: ^(Query|QueryRow|Exec)$}
                  - metavariable-regex: {metavariable: $CONTEXT, regex: '^(ctx|context\.\w+\(\)|.*\.Context\(\))$'}
              - pattern: db.Select(&$ROWS, $SQL, ...)
              - pattern: db.Get(&$ROW, $SQL, ...)
          - metavariable-regex: {metavariable: $SQL, regex: '(?s)[^&]'}
          - pattern-not: stmt.$ANY(...)
          - focus-metavariable: $SQL
    pattern-sanitizers: &quoted
      - pattern: pq.QuoteIdentifier(...)
      - pattern: pq.QuoteLiteral(...)
      - pattern: $IDENTIFIER.Sanitize()

  # On any other value these names prove nothing, so the text around the data must look like a query.
  - id: go-query-text
    mode: taint
    severity: ERROR
    message: is joined into the text of a query
    metadata:
      cwe: [89]
      fix: Pass the value as a parameter of the query. Check a column name against a fixed list.
      certainty: {request: "off", tool: "off", joined-request: block, joined-tool: block, joined-parameter: warn}
      binds_structs: true
      joined_after: (?is)\b(select\s|insert\s+into|update\s.*\bset|delete\s+from)|\w\s*(=|like)\s*'%?$
    pattern-sinks:
      - patterns:
          - pattern: $CLIENT.$METHOD($QUERY, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^(Query|QueryRow|Prepare|Exec|Raw|Where)$}
          - focus-metavariable: $QUERY
    pattern-sanitizers: *quoted

  - id: go-command
    mode: taint
    severity: ERROR
    message: is part of a shell command
    metadata:
      cwe: [78, 77]
      fix: 'Run the program itself, with no shell: `exec.Command("ping", "--", host)`.'
      certainty: {joined-tool: block, joined-parameter: review, parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern: exec.$START(..., "=~/^(.*\/)?((ba|z|da)?sh|cmd(\.exe)?)$/", "=~/^(-c|\/[cC])$/", $COMMAND, ...)
          - focus-metavariable: $COMMAND
    pattern-sanitizers:
      - pattern: shellescape.Quote(...)

  - id: go-program
    mode: taint
    severity: ERROR
    message: chooses the program to run
    metadata:
      cwe: [78, 77]
      fix: Look the program up in a fixed table, and pass outside values only as its arguments.
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: exec.Command($PROGRAM, ...)
              - pattern: exec.CommandContext($CONTEXT, $PROGRAM, ...)
              - pattern: syscall.Exec($PROGRAM, ...)
          - focus-metavariable: $PROGRAM

  - id: go-template
    mode: taint
    severity: ERROR
    message: is part of a template's source
    metadata:
      cwe: [1336, 94]
      fix: Keep the template constant and pass the value to `Execute`.
      certainty: {joined-tool: block, joined-parameter: review}
    pattern-sinks:
      - patterns:
          - pattern: template.New(...). ... .Parse($SOURCE)
          - focus-metavariable: $SOURCE

  - id: go-ldap
    mode: taint
    severity: ERROR
    message: is part of an LDAP filter
    metadata:
      cwe: [90]
      fix: Wrap the value in `ldap.EscapeFilter`.
      certainty: {joined-tool: block, joined-parameter: review}
    pattern-sinks:
      - patterns:
          - pattern: ldap.NewSearchRequest(..., $FILTER, $ATTRIBUTES, $CONTROLS)
          - focus-metavariable: $FILTER
    pattern-sanitizers:
      - pattern: ldap.EscapeFilter(...)

  - id: go-path
    mode: taint
    severity: ERROR
    message: is part of a file's path
    metadata:
      cwe: [22]
      fix: Open it through `os.OpenRoot`, or check `filepath.IsLocal(name)` first.
      certainty: {joined-parameter: warn}
      guards: path
    pattern-sinks:
      - patterns:
          - pattern: $CALL($PATH, ...)
          - metavariable-regex:
              metavariable: $CALL
              regex: ^((os|ioutil)\.(Open|OpenFile|Create|ReadFile|WriteFile|ReadDir|Remove|RemoveAll|Mkdir|MkdirAll|Rename)|c\.File(Attachment)?)$
          - focus-metavariable: $PATH
      - patterns:
          - pattern-either:
              - pattern: http.ServeFile($WRITER, $REQUEST, $PATH)
              - pattern: $CONTEXT.SaveUploadedFile($UPLOAD, $PATH)
          - focus-metavariable: $PATH
    pattern-sanitizers:
      - pattern: filepath.Base(...)
      - pattern: path.Base(...)
      - pattern: filepath.Ext(...)
      - pattern: $FILE.Name()
      - pattern: $PACKAGE.Clean("/" + $NAME)
      - pattern: securejoin.SecureJoin(...)
      # mime/multipart has already cut the folders off.
      - pattern: $HEADER.Filename

  - id: go-file-mode
    severity: WARNING
    message: The file is made writable by everyone.
    metadata:
      cwe: [732]
      fix: Give the least that works, such as `0o600` or `0o750`.
    patterns:
      - pattern: os.Chmod($PATH, $MODE)
      - metavariable-regex: {metavariable: $MODE, regex: '^0o?[0-7]{2}[2367]$'}
