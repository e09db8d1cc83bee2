rules:
  - id: javascript-sql
    mode: taint
    severity: ERROR
    message: is part of the text of an SQL statement
    metadata:
      cwe: [89]
      fix: 'Pass the value as a parameter: `db.query("... WHERE name = $1", [name])`. Check a column name against a fixed list.'
      certainty: {joined-tool: block, joined-parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern: $DATABASE.$METHOD($SQL, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: '^((where|having|orderBy|join|groupBy)Raw|\$(query|execute)RawUnsafe)$'}
          - focus-metavariable: $SQL
      - patterns:
          - pattern: $DATABASE.$METHOD($SQL, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^(query|execute|exec|prepare|run|get|all|each|raw|unsafe|literal)$}
          - metavariable-regex:
              metavariable: $DATABASE
              regex: (?i)^.*(db|database|pool|conn|connection|knex|sequelize|sql|sqlite|\btx|trx|datasource|manager|runner|\bpg)(\(\))?$
          - focus-metavariable: $SQL
      - patterns:
          - pattern: client.query($SQL, ...)
          - focus-metavariable: $SQL
    pattern-sanitizers:
      - patterns:
          - pattern: $QUOTE(...)
          - metavariable-regex: {metavariable: $QUOTE, regex: '^((\w+\.)*escape(Id|Literal|Identifier)?|(mysql|SqlString)\.format|[sS][qQ][lL]|Prisma\.sql)$'}
      - pattern: sql`...`
      # A quote that is doubled ends no name or string.
      - patterns:
          - pattern: $TEXT.$REPLACE($QUOTE, $DOUBLED)
          - metavariable-regex: {metavariable: $REPLACE, regex: ^replace(All)?$}
          - metavariable-regex: {metavariable: $DOUBLED, regex: '^.(""|''''|``).$'}
      - pattern: "({...})"

  - id: javascript-nosql
    mode: taint
    severity: WARNING
    message: reaches a MongoDB filter, where an object such as {"$ne":null} acts as an operator
    metadata:
      cwe: [943]
      fix: Convert each value with `String()`, or check the request against a schema.
      guards: keys
      certainty: {tool: "off", joined-request: "off"}
    pattern-sinks:
      - patterns:
          - pattern: $MODEL.$METHOD($FILTER, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: '^(find|findOne(And\w+)?|(update|delete)(One|Many)|countDocuments)$'}
          - pattern-not: "$MODEL.$METHOD({where: $WHERE}, ...)"
          - focus-metavariable: $FILTER
    pattern-sanitizers:
      - pattern: String(...)
      - pattern: $TEXT.toString()
      - pattern: $TEXT.trim()
      - pattern: $TEXT.toLowerCase()
      - pattern: $SCHEMA.parse(...)
      - pattern: $SCHEMA.safeParse(...)
      - pattern: new RegExp(...)
      - pattern: "({$eq: $VALUE})"
      - pattern: $REQUEST.params
      - pattern: $REQUEST.headers
      - pattern: $PARAMETERS.get(...)

  - id: javascript-command
    mode: taint
    severity: ERROR
    message: is part of a shell command
    metadata:
      cwe: [78, 77]
      fix: 'Pass an array and no shell: `execFile("ping", ["--", host])`.'
      certainty: {joined-tool: block, joined-parameter: review, parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern: $RUN($COMMAND, ...)
          - metavariable-regex:
              metavariable: $RUN
              regex: ^(((cp|child_?[pP]rocess|shell|shelljs|require\(.(node:)?child_process.\))\.)?exec(Sync|Async|Promise|P)?|(util\.)?promisify\([\w.]*exec\)|execaCommand(Sync)?)$
          - pattern-not: $RUN($COMMAND, [...], ...)
          - focus-metavariable: $COMMAND
      - patterns:
          - pattern-inside: |
              const $RUN = $PROMISIFY($EXEC);
              ...
          - metavariable-regex: {metavariable: $EXEC, regex: '^(\w+\.)?exec$'}
          - pattern: $RUN($COMMAND, ...)
          - focus-metavariable: $COMMAND
      - patterns:
          - pattern-either:
              - pattern: "$RUN($COMMAND, ..., {shell: true}, ...)"
              - pattern: "$RUN($PROGRAM, $COMMAND, {shell: true}, ...)"
              - pattern: $RUN("=~/^(.*\/)?(ba|z|da)?sh$/", ["-c", $COMMAND, ...], ...)
          - focus-metavariable: $COMMAND
    pattern-sanitizers:
      - patterns:
          - pattern: $QUOTE(...)
          - metavariable-regex: {metavariable: $QUOTE, regex: '(?i)^(\w+\.)*(quote|shell_?(quote|escape)|escapeShell\w*)$'}

  - id: javascript-program
    mode: taint
    severity: ERROR
    message: chooses the program to run
    metadata:
      cwe: [78, 77]
      fix: Look the program up in a fixed table, and pass outside values only as its arguments.
    pattern-sinks:
      - patterns:
          - pattern: $RUN($PROGRAM, ...)
          - metavariable-regex: {metavariable: $RUN, regex: '^(\w+\.)?(spawn|execFile|execa)(Sync)?$'}
          - focus-metavariable: $PROGRAM

  - id: javascript-code
    mode: taint
    severity: ERROR
    message: is run as JavaScript
    metadata:
      cwe: [94, 95]
      fix: Parse it with `JSON.parse`, or look the action up in a fixed table.
      certainty: {tool: block, parameter: review, unknown: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: eval($CODE)
              - pattern: new Function(..., $CODE)
              - pattern: Function(..., $CODE)
              - pattern: new vm.Script($CODE, ...)
              - pattern: vm.runInContext($CODE, ...)
              - pattern: vm.runInNewContext($CODE, ...)
              - pattern: vm.runInThisContext($CODE, ...)
              - pattern: "({$where: $CODE})"
          - focus-metavariable: $CODE

  - id: javascript-import
    mode: taint
    severity: ERROR
    message: chooses the module to load
    metadata:
      cwe: [94, 470]
      fix: Look the module up in a fixed table.
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: require($NAME)
              - pattern: import($NAME)
          - pattern-not: require("...")
          - focus-metavariable: $NAME

  - id: javascript-template
    mode: taint
    severity: ERROR
    message: is part of a template's source
    metadata:
      cwe: [1336, 94]
      fix: Keep the template constant and pass the value in as data.
      certainty: {joined-tool: block, joined-parameter: review}
    pattern-sinks:
      - patterns:
          - pattern: $ENGINE.$METHOD($SOURCE, ...)
          - metavariable-regex: {metavariable: $ENGINE, regex: '(?i)^(ejs|pug|handlebars|nunjucks|_|lodash)$'}
          - metavariable-regex: {metavariable: $METHOD, regex: ^(render|compile|renderString|template)$}
          - pattern-not: nunjucks.render(...)
          - focus-metavariable: $SOURCE

  - id: javascript-xpath
    mode: taint
    severity: ERROR
    message: is part of an XPath expression
    metadata:
      cwe: [643]
      fix: 'Use a variable: `xpath.parse("//user[name=$name]").select({node, variables: {name}})`.'
      certainty: {joined-tool: block, joined-parameter: review}
      guards: quotes
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: xpath.$SELECT($QUERY, ...)
              - pattern: document.evaluate($QUERY, ...)
          - focus-metavariable: $QUERY

  - id: javascript-ldap
    mode: taint
    severity: ERROR
    message: is part of an LDAP filter
    metadata:
      cwe: [90]
      fix: Build the filter as an object, such as `new EqualityFilter({attribute, value})`.
      certainty: {request: "off", tool: "off", joined-request: block, joined-parameter: review}
      joined_after: \(\w+=[^()]*$
    pattern-sinks:
      - patterns:
          - pattern: $CLIENT.search($BASE, $OPTIONS, ...)
          - focus-metavariable: $OPTIONS
    pattern-sanitizers:
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex: {metavariable: $ESCAPE, regex: '(?i)^[\w.]*escape'}

  - id: javascript-regex
    mode: taint
    severity: WARNING
    message: is used as a regular expression
    metadata:
      cwe: [1333, 400]
      fix: Escape the value with `RegExp.escape`, or compare plain strings.
      certainty: {tool: warn, parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: new RegExp($PATTERN, ...)
              - pattern: RegExp($PATTERN, ...)
          - focus-metavariable: $PATTERN
    pattern-sanitizers:
      - pattern: $TEXT.replace($SPECIAL, "=~/\$&/")
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex: {metavariable: $ESCAPE, regex: '(?i)^[\w.]*escape'}

  - id: javascript-prototype
    mode: taint
    severity: WARNING
    message: chooses a nested key, so `__proto__` would alter every object
    metadata:
      cwe: [1321, 915]
      fix: Keep the data in a `Map`, or check the key against a fixed list.
      guards: prototype
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $OBJECT[$KEY][$INNER] = $VALUE
              - pattern: _.set($OBJECT, $KEY, $VALUE)
          - focus-metavariable: $KEY
