rules:
  - id: python-archive
    severity: WARNING
    message: An archive is unpacked wherever its members' names point.
    metadata:
      cwe: [22]
      fix: Pass `filter="data"`.
      mentions: extractall
    pattern-either:
      - pattern: tarfile.open(...).extractall($FOLDER)
      - pattern: $ARCHIVE.extractall(..., filter="fully_trusted", ...)

  - id: python-xml-entities
    severity: ERROR
    message: This XML parser fetches the external entities that a document names.
    metadata:
      cwe: [611]
      fix: Parse with `defusedxml`, or pass `resolve_entities=False`.
      mentions: resolve_entities|load_dtd|feature_external
    pattern-either:
      - pattern: $PARSE(..., resolve_entities=True, ...)
      - pattern: $MODULE.XMLParser(..., load_dtd=True, ..., no_network=False, ...)
      - pattern: $PARSER.setFeature(xml.sax.handler.feature_external_ges, True)
      - pattern: $PARSER.setFeature(xml.sax.handler.feature_external_pes, True)

  - id: python-all-fields
    severity: INFO
    message: Every field of the model can be set through this class, those added later too.
    metadata:
      cwe: [915]
      fix: List the fields that a caller may set.
      mentions: fields\s*=\s*.__all__
    patterns:
      - pattern: fields = "__all__"
      - pattern-inside: "class Meta: ..."

  - id: python-temporary-file
    severity: INFO
    message: Any user of the machine can create this file first, or make it a link.
    metadata:
      cwe: [377]
      fix: Use `tempfile.NamedTemporaryFile` or `tempfile.TemporaryDirectory`.
      mentions: '/tmp/'
    pattern: open("=~/^\/(var\/)?tmp\//", "=~/^[wa]/", ...)
