rules:
  - id: python-path
    mode: taint
    severity: ERROR
    message: is part of a file's path
    metadata:
      cwe: [22]
      fix: Resolve the path and check `path.is_relative_to(base)`, or use `send_from_directory` or `secure_filename`.
      certainty: {joined-parameter: warn}
      guards: path
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: open($PATH, ...)
              - pattern: open(..., file=$PATH, ...)
              - pattern: send_file($PATH, ...)
              - pattern: flask.send_file($PATH, ...)
              - pattern: send_from_directory($PATH, ...)
              - pattern: FileResponse($PATH, ...)
              - pattern: FileResponse(..., path=$PATH, ...)
              - pattern: web.FileResponse($PATH, ...)
              - pattern: shutil.$COPY($PATH, ...)
              - pattern: shutil.$COPY($FROM, $PATH, ...)
              - pattern: os.rename($FROM, $PATH)
          - pattern-not: shutil.copyfileobj(...)
          - pattern-not: django.http.FileResponse(...)
          - pattern-not: shutil.which(...)
          - focus-metavariable: $PATH
      - patterns:
          - pattern: $MODULE.open($PATH, ...)
          - metavariable-regex: {metavariable: $MODULE, regex: ^(io|os|codecs|gzip|aiofiles)$}
          - focus-metavariable: $PATH
      - patterns:
          - pattern: os.$CALL($PATH, ...)
          - metavariable-regex: {metavariable: $CALL, regex: ^(remove|unlink|rmdir|rename|replace|listdir|scandir|walk|chmod|makedirs|mkdir)$}
          - focus-metavariable: $PATH
      - patterns:
          - pattern: $PATH.$METHOD(...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^((read|write)_(text|bytes)|unlink|rmdir|iterdir|touch|mkdir)$}
          - focus-metavariable: $PATH
      - patterns:
          - pattern-either:
              - pattern: $PATH.open()
              - pattern: $PATH.open("=~/^[rwax][bt+]*$/", ...)
          - focus-metavariable: $PATH
      - patterns:
          - pattern: $UPLOAD.save($PATH)
          - metavariable-regex: {metavariable: $UPLOAD, regex: '(?i)^(f|.*(file|upload|image|photo|avatar).*)$'}
          - focus-metavariable: $PATH
    pattern-sanitizers: &confined
      - patterns:
          - pattern: $CONFINE(...)
          - metavariable-regex: {metavariable: $CONFINE, regex: '^[\w.]*\b(basename|safe_join|get_valid_filename|BytesIO|StringIO)$'}
      - pattern: $BUFFER.write(...)
      - pattern: Path(...).name
      - pattern: pathlib.Path(...).name
      - pattern: $PATH.suffix
      - pattern: $PATH.stem
      - pattern: os.path.splitext(...)[1]
      - pattern: $PATH.split("/")[-1]
      - pattern: $PATH.replace("/", ...)

  - id: python-path-probe
    mode: taint
    severity: INFO
    message: is part of a path whose existence is tested
    metadata:
      cwe: [22]
      fix: Resolve the path and check `path.is_relative_to(base)` first.
      certainty: {joined-parameter: warn}
      guards: path
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: os.path.exists($PATH)
              - pattern: os.path.isfile($PATH)
              - pattern: $PATH.exists()
              - pattern: $PATH.is_file()
          - focus-metavariable: $PATH
    pattern-sanitizers: *confined

  - id: python-archive
    severity: WARNING
    message: An archive is unpacked wherever its members' names point.
    metadata:
      cwe: [22]
      fix: Pass `filter="data"`.
    pattern-either:
      - pattern: tarfile.open(...).extractall($FOLDER)
      - pattern: $ARCHIVE.extractall(..., filter="fully_trusted", ...)

  - id: python-deserialization
    mode: taint
    severity: ERROR
    message: is given to a loader that can build any object
    metadata:
      cwe: [502]
      fix: Use `json.loads` or `yaml.safe_load`.
      certainty: {tool: block, parameter: review, unknown: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: pickle.loads($DATA, ...)
              - pattern: pickle.load($DATA, ...)
              - pattern: pickle.Unpickler($DATA, ...)
              - pattern: dill.loads($DATA, ...)
              - pattern: dill.load($DATA, ...)
              - pattern: cloudpickle.loads($DATA, ...)
              - pattern: marshal.loads($DATA)
              - pattern: jsonpickle.decode($DATA, ...)
              - pattern: joblib.load($DATA, ...)
              - pattern: pandas.read_pickle($DATA, ...)
              - pattern: numpy.load($DATA, ..., allow_pickle=True, ...)
              - pattern: torch.load($DATA, ..., weights_only=False, ...)
              - pattern: yaml.unsafe_load($DATA)
              - pattern: yaml.load($DATA)
          - focus-metavariable: $DATA
      - patterns:
          - pattern-either:
              - pattern: yaml.$LOAD($DATA, Loader=$LOADER)
              - pattern: yaml.$LOAD($DATA, $LOADER)
          - metavariable-regex: {metavariable: $LOADER, regex: '^(yaml\.)?C?(Unsafe)?Loader$'}
          - focus-metavariable: $DATA

  - id: python-xml-entities
    severity: ERROR
    message: This XML parser fetches the external entities that a document names.
    metadata:
      cwe: [611]
      fix: Parse with `defusedxml`, or pass `resolve_entities=False`.
    pattern-either:
      - pattern: $PARSE(..., resolve_entities=True, ...)
      - pattern: $MODULE.XMLParser(..., load_dtd=True, ..., no_network=False, ...)
      - pattern: $PARSER.setFeature(xml.sax.handler.feature_external_ges, True)
      - pattern: $PARSER.setFeature(xml.sax.handler.feature_external_pes, True)

  - id: python-xml
    mode: taint
    severity: INFO
    message: is parsed by lxml, which before version 5 reads the files that a document names
    metadata:
      cwe: [611]
      fix: Pass `parser=etree.XMLParser(resolve_entities=False)`.
      certainty: {parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: lxml.etree.fromstring($XML)
              - pattern: lxml.etree.XML($XML)
          - focus-metavariable: $XML

  - id: python-mass-assignment
    mode: taint
    severity: WARNING
    message: chooses which fields of an object are set
    metadata:
      cwe: [915]
      fix: Copy only the fields that a caller may set, by name or through a schema.
      certainty: {tool: "off"}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: setattr($OBJECT, $FIELDS, $VALUE)
              - pattern: $OBJECT.__dict__.update($FIELDS)
              - pattern: $MODEL.objects.create(..., **$FIELDS)
              - pattern: $ROWS.filter(...).update(..., **$FIELDS)
              - pattern: $ROWS.filter_by(...).update($FIELDS)
          - focus-metavariable: $FIELDS
      - patterns:
          - pattern-either:
              - pattern: $SESSION.add($MODEL(..., **$FIELDS))
              - patterns:
                  - pattern: $ROW = $MODEL(..., **$FIELDS)
                  - pattern-either:
                      - pattern-inside: |
                          ...
                          $SESSION.add($ROW)
                      - pattern-inside: |
                          ...
                          $ROW.save()
          - focus-metavariable: $FIELDS
    pattern-sanitizers:
      - pattern: $SCHEMA.model_dump(...)
      - pattern: $SCHEMA.dict(...)
      - pattern: $SCHEMA.load(...)
      - pattern: $FORM.cleaned_data
      - pattern: $SERIALIZER.validated_data
      - pattern: '{..., "...": $VALUE, ...}'
      - pattern: "{$KEY: $VALUE for $ITEM in $ITEMS if $KEY in $ALLOWED}"

  - id: python-all-fields
    severity: INFO
    message: Every field of the model can be set through this class, those added later too.
    metadata:
      cwe: [915]
      fix: List the fields that a caller may set.
    patterns:
      - pattern: fields = "__all__"
      - pattern-inside: "class Meta: ..."

  - id: python-temporary-file
    severity: INFO
    message: Any user of the machine can create this file first, or make it a link.
    metadata:
      cwe: [377]
      fix: Use `tempfile.NamedTemporaryFile` or `tempfile.TemporaryDirectory`.
    pattern: open("=~/^\/(var\/)?tmp\//", "=~/^[wa]/", ...)
