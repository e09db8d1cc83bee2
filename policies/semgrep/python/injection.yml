rules:
  - id: python-sql
    mode: taint
    severity: ERROR
    message: is part of the text of an SQL statement
    metadata:
      cwe: [89]
      fix: 'Pass the value as a parameter: `execute("... WHERE name = ?", (name,))`. Check a column name against a fixed list.'
      certainty: {joined-tool: block, joined-parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern: $DATABASE.$METHOD($SQL, ...)
          - metavariable-regex:
              metavariable: $METHOD
              regex: ^(executemany|executescript|exec_driver_sql|execute_sql|mogrify|raw|fetchrow|fetchval|fetch_all|fetch_one|read_sql|read_sql_query)$
          - focus-metavariable: $SQL
      - patterns:
          - pattern: $DATABASE.$METHOD($SQL, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^(execute|fetch|query|sql)$}
          - metavariable-regex:
              metavariable: $DATABASE
              regex: (?is)^(c|.*(conn?|connection|curs?|cursor|pool|db|database|session|engine|spark|tx|(connect|cursor|db|connection|conn)\(.*\))(.\])?)$
          - focus-metavariable: $SQL
      - patterns:
          - pattern-either:
              - pattern: sqlalchemy.text($SQL)
              - pattern: sqlalchemy.sql.text($SQL)
              - pattern: sqlalchemy.literal_column($SQL)
              - pattern: db.text($SQL)
              - pattern: RawSQL($SQL, ...)
              - pattern: $ROWS.extra(..., where=$SQL, ...)
              - pattern: $ROWS.extra(..., select=$SQL, ...)
              - pattern: sql.SQL($SQL)
          - focus-metavariable: $SQL
    pattern-sanitizers: &bound
      # Query builders bind their values, and those that take text are sinks themselves.
      - patterns:
          - pattern: $BUILD(...)
          - metavariable-regex:
              metavariable: $BUILD
              regex: (?s)^(.*\.)?(select|insert|update|delete|where|filter|filter_by|values|order_by|group_by|having|outerjoin|select_from|limit|offset|options|returning|bindparams|text|Identifier|Literal|Placeholder|\w*(quote|escape)_(ident|name|string|literal)\w*|on_conflict_\w+)$
      - pattern: $QUERY.join($TABLE, $CONDITION, ...)
      # A quote that is doubled ends no name or string.
      - patterns:
          - pattern: $TEXT.replace($QUOTE, $DOUBLED)
          - metavariable-regex: {metavariable: $DOUBLED, regex: '^["'']?(""|''''|``)["'']?$'}

  # On any other object these names prove nothing, so the text around the value must look like a query.
  - id: python-query-text
    mode: taint
    severity: ERROR
    message: is joined into the text of a query
    metadata:
      cwe: [89]
      fix: Pass the value as a parameter of the query. Check a column name against a fixed list.
      certainty: {request: "off", tool: "off", joined-request: block, joined-tool: block, joined-parameter: warn}
      joined_after: (?is)\b(select\s|insert\s+into|update\s.*\bset|delete\s+from|match\s*\(|(drop|create|alter)\s+table)
    pattern-sinks:
      - patterns:
          - pattern: $CLIENT.$METHOD($QUERY, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^(execute|exec|execute_query|query|run_query|run)$}
          - focus-metavariable: $QUERY
    pattern-sanitizers: *bound

  - id: python-nosql
    mode: taint
    severity: ERROR
    message: becomes a MongoDB filter or its JavaScript
    metadata:
      cwe: [943]
      fix: Build the filter yourself, convert each value with `str()`, and do not use `$where`.
      guards: keys
    pattern-sinks:
      - patterns:
          - pattern: '{..., "$where": $CODE, ...}'
          - focus-metavariable: $CODE
      - patterns:
          - pattern: $COLLECTION.$METHOD($FILTER, ...)
          - pattern-not: $COLLECTION.$METHOD({...}, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: '^(find_one(_and_\w+)?|(update|delete)_(one|many)|count_documents)$'}
          - focus-metavariable: $FILTER
    pattern-sanitizers:
      - pattern: str(...)
      - patterns:
          - pattern: '{..., $KEY: $VALUE, ...}'
          - pattern-not: '{..., "$where": $CODE, ...}'

  - id: python-command
    mode: taint
    severity: ERROR
    message: is part of a shell command
    metadata:
      cwe: [78, 77]
      fix: 'Pass a list and no shell: `subprocess.run(["ping", "--", host])`.'
      certainty: {joined-tool: block, joined-parameter: review, parameter: warn, joined-unknown: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: os.system($COMMAND)
              - pattern: os.popen($COMMAND, ...)
              - pattern: subprocess.getoutput($COMMAND, ...)
              - pattern: subprocess.getstatusoutput($COMMAND, ...)
              - pattern: asyncio.create_subprocess_shell($COMMAND, ...)
              - pattern: pexpect.spawn($COMMAND)
              - pattern: $SSH.exec_command($COMMAND, ...)
              - pattern: $RUN($COMMAND, ..., shell=True, ...)
              - pattern: $RUN(..., args=$COMMAND, ..., shell=True, ...)
              - pattern: subprocess.$RUN([..., "=~/^(.*\/)?(ba|z|da)?sh$/", "-c", $COMMAND, ...], ...)
              - pattern: subprocess.$RUN([..., "=~/^cmd(\.exe)?$/", "/c", $COMMAND, ...], ...)
          - focus-metavariable: $COMMAND
      # The same list, kept in a variable.
      - patterns:
          - pattern: subprocess.$RUN($COMMAND, ...)
          - pattern-not: subprocess.$RUN([...], ...)
          - pattern-inside: |
              $COMMAND = ["=~/^(.*\/)?(ba|z|da)?sh$/", "-c", ...]
              ...
          - focus-metavariable: $COMMAND
    pattern-sanitizers:
      - pattern: shlex.quote(...)
      - pattern: shlex.join(...)
      - pattern: map(shlex.quote, ...)

  - id: python-program
    mode: taint
    severity: ERROR
    message: chooses the program to run
    metadata:
      cwe: [78, 77]
      fix: Look the program up in a fixed table, and pass outside values only as its arguments.
      harmless_after: \w\s
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: subprocess.$RUN([$PROGRAM, ...], ...)
              - pattern: asyncio.create_subprocess_exec($PROGRAM, ...)
              - pattern: os.execv($PROGRAM, ...)
              - pattern: os.execvp($PROGRAM, ...)
              - patterns:
                  - pattern: subprocess.$RUN($PROGRAM, ...)
                  - pattern-not: subprocess.$RUN(..., shell=True, ...)
          - focus-metavariable: $PROGRAM
    pattern-sanitizers:
      - pattern: "[$FIRST, ...]"
      - pattern: "[$FIRST, ...] + $REST"
      - pattern: $LIST.append(...)
      - pattern: $LIST.extend(...)

  - id: python-code
    mode: taint
    severity: ERROR
    message: is run as Python code
    metadata:
      cwe: [94, 95]
      fix: Parse it with `json.loads` or `ast.literal_eval`, or look the action up in a fixed table.
      certainty: {tool: block, parameter: review, unknown: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: eval($CODE, ...)
              - pattern: exec($CODE, ...)
              - pattern: builtins.eval($CODE, ...)
              - pattern: builtins.exec($CODE, ...)
              - pattern: pandas.eval($CODE, ...)
              - pattern: sympy.sympify($CODE, ...)
          - focus-metavariable: $CODE

  - id: python-import
    mode: taint
    severity: ERROR
    message: chooses the module to import
    metadata:
      cwe: [94, 470]
      fix: Look the module up in a fixed table.
      harmless_after: \w\.
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: importlib.import_module($NAME, ...)
              - pattern: __import__($NAME, ...)
              - pattern: runpy.$RUN($NAME, ...)
          - focus-metavariable: $NAME

  - id: python-template
    mode: taint
    severity: ERROR
    message: is part of a template's source
    metadata:
      cwe: [1336, 94]
      fix: 'Keep the template constant and pass the value in: `render_template_string("Hi {{ name }}", name=name)`.'
      certainty: {joined-tool: block, joined-parameter: review, parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: render_template_string($SOURCE, ...)
              - pattern: flask.render_template_string($SOURCE, ...)
              - pattern: jinja2.Template($SOURCE, ...)
              - pattern: mako.template.Template($SOURCE, ...)
              - pattern: django.template.Template($SOURCE, ...)
              - pattern: tornado.template.Template($SOURCE, ...)
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: $ENVIRONMENT.from_string($SOURCE, ...)
          - metavariable-regex: {metavariable: $ENVIRONMENT, regex: '(?i)(?!.*sandbox).*(env|engine|jinja)'}
          - pattern-not-inside: |
              $ENVIRONMENT = jinja2.sandbox.$SANDBOX(...)
              ...
          - focus-metavariable: $SOURCE

  - id: python-xpath
    mode: taint
    severity: ERROR
    message: is part of an XPath expression
    metadata:
      cwe: [643]
      fix: 'Pass it as a variable: `tree.xpath("//user[@name=$name]", name=name)`.'
      certainty: {joined-tool: block, joined-parameter: review}
      guards: quotes
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $TREE.xpath($QUERY, ...)
              - pattern: lxml.etree.XPath($QUERY, ...)
              - pattern: elementpath.select($TREE, $QUERY, ...)
              - pattern: elementpath.Selector($QUERY, ...)
          - focus-metavariable: $QUERY
      - patterns:
          - pattern: $TREE.$FIND($QUERY, ...)
          - metavariable-regex: {metavariable: $FIND, regex: ^(find|findall|findtext|iterfind)$}
          - metavariable-regex: {metavariable: $TREE, regex: '(?i).*(root|tree|doc|document|element|xml)$'}
          - focus-metavariable: $QUERY
    pattern-sanitizers:
      - pattern: $TEXT.replace("=~/^\\\\?'$/", ...)
      - pattern: xml.sax.saxutils.quoteattr(...)

  - id: python-ldap
    mode: taint
    severity: ERROR
    message: is part of an LDAP filter
    metadata:
      cwe: [90]
      fix: Wrap the value in `escape_filter_chars`.
      certainty: {joined-tool: block, joined-parameter: review}
      context: (?i)ldap|objectclass=|\b(ou|dc|cn|uid)=
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $CONNECTION.search(..., search_filter=$FILTER, ...)
              - pattern: $CONNECTION.search_s($BASE, $SCOPE, $FILTER, ...)
              - pattern: $CONNECTION.search_ext_s($BASE, $SCOPE, $FILTER, ...)
              - patterns:
                  - pattern: $CONNECTION.search($BASE, $FILTER, ...)
                  - pattern-not: re.search(...)
          - focus-metavariable: $FILTER
    pattern-sanitizers:
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex: {metavariable: $ESCAPE, regex: '[\w.]*(escape_filter_chars|filter_format)$'}

  - id: python-regex
    mode: taint
    severity: WARNING
    message: is used as a regular expression
    metadata:
      cwe: [1333, 400]
      fix: Wrap the value in `re.escape`, or compare plain strings.
      certainty: {tool: warn}
    pattern-sinks:
      - patterns:
          - pattern: re.$METHOD($PATTERN, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^(compile|search|match|fullmatch|findall|finditer|sub|split)$}
          - focus-metavariable: $PATTERN
    pattern-sanitizers:
      - pattern: re.escape(...)
