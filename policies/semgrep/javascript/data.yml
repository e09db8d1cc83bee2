rules:
  - id: javascript-path
    mode: taint
    severity: ERROR
    message: is part of a file's path
    metadata:
      cwe: [22]
      fix: Resolve the path and check that it starts with `base + path.sep`, or pass `root` to `sendFile`.
      certainty: {joined-parameter: warn}
      guards: path
    pattern-sinks:
      - patterns:
          - pattern: $CALL($PATH, ...)
          - metavariable-regex:
              metavariable: $CALL
              regex: ^((fs\w*\.(promises\.)?)?((read|write|append|copy)File|create(Read|Write)Stream|readdir|unlink|rmdir|mkdir)|fs\w*\.(promises\.)?(rm|open|rename))(Sync)?$
          - focus-metavariable: $PATH
      - patterns:
          - pattern: $CALL($FROM, $PATH, ...)
          - metavariable-regex: {metavariable: $CALL, regex: '^fs\w*\.(promises\.)?(rename|copyFile|cp|move)(Sync)?$'}
          - focus-metavariable: $PATH
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.sendFile($PATH, ...)
              - pattern: res.download($PATH, ...)
              - pattern: $UPLOAD.mv($PATH, ...)
          - pattern-not: "$RESPONSE.$SEND(..., {root: $ROOT}, ...)"
          - focus-metavariable: $PATH
    pattern-sanitizers:
      - pattern: path.basename(...)
      - pattern: basename(...)
      - pattern: path.extname(...)
      - pattern: sanitizeFilename(...)
      - patterns:
          - pattern: path.normalize(...).replace($CLIMBING, "")
          - metavariable-regex: {metavariable: $CLIMBING, regex: '^/\^\((\?:)?\\\.\\\..*\)\+'}

  - id: javascript-deserialization
    mode: taint
    severity: ERROR
    message: is given to a loader that can run code
    metadata:
      cwe: [502]
      fix: Use `JSON.parse`.
      certainty: {tool: block, parameter: review, unknown: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: serialize.unserialize($DATA, ...)
              - pattern: require("node-serialize").unserialize($DATA, ...)
              - pattern: funcster.deepDeserialize($DATA, ...)
              - pattern: "yaml.load($DATA, {schema: yaml.DEFAULT_FULL_SCHEMA})"
          - focus-metavariable: $DATA

  - id: javascript-xml-entities
    severity: ERROR
    message: This XML parser fetches the external entities that a document names.
    metadata:
      cwe: [611]
      fix: Leave `noent` off.
    pattern: "$PARSE(..., {noent: true})"

  - id: javascript-mass-assignment
    mode: taint
    severity: WARNING
    message: chooses which fields of a record are set
    metadata:
      cwe: [915]
      fix: Copy only the fields that a caller may set, by name or through a schema.
      certainty: {tool: "off"}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Object.assign($RECORD, $FIELDS)
              - pattern: $MODEL.findByIdAndUpdate($ID, $FIELDS, ...)
              - pattern: $MODEL.findOneAndUpdate($FILTER, $FIELDS, ...)
              - pattern: "prisma.$MODEL.$WRITE({data: $FIELDS})"
              - patterns:
                  - pattern-either:
                      - pattern: $MODEL.create($FIELDS)
                      - pattern: new $MODEL($FIELDS).save()
                      - patterns:
                          - pattern: $RECORD = new $MODEL($FIELDS)
                          - pattern-inside: |
                              ...
                              <... $RECORD.save() ...>
                  - metavariable-regex: {metavariable: $MODEL, regex: "^[A-Z]"}
          - pattern-not: Object.assign({}, ...)
          - metavariable-regex: {metavariable: $FIELDS, regex: '(?s)^(\w+|req\.body|await req\w*\.json\(\)|\{.*\.\.\..*)$'}
          - focus-metavariable: $FIELDS
    pattern-sanitizers:
      - pattern: $SCHEMA.parse(...)
      - pattern: $SCHEMA.safeParse(...)
      - pattern: _.pick(...)
      - pattern: pick(...)
      - patterns:
          - pattern: "({...})"
          - pattern-not-regex: \.\.\.

  - id: javascript-file-mode
    severity: WARNING
    message: The file is made writable by everyone.
    metadata:
      cwe: [732]
      fix: Give the least that works, such as `0o600` or `0o750`.
    patterns:
      - pattern: $CHANGE($PATH, $MODE, ...)
      - metavariable-regex: {metavariable: $CHANGE, regex: '^[\w.]*\bchmod(Sync)?$'}
      - metavariable-regex: {metavariable: $MODE, regex: '^(0o?|["'']0?)[0-7]{2}[2367]\b'}
