# Java: Spring, servlets and JAX-RS. Semgrep follows data within one method.
covers: [java]
suffix: .java
# A rule is run only if its `mentions` matches a changed function.
reach: function

# Every taint rule has these propagators, and these sources unless it names its own.
sources:
  - patterns:
      - pattern-either:
          - pattern-inside: $RESULT $HANDLER(..., @$ANNOTATION $TYPE $VALUE, ...) { ... }
          - pattern-inside: $RESULT $HANDLER(..., @$ANNOTATION(...) $TYPE $VALUE, ...) { ... }
      - metavariable-regex:
          metavariable: $ANNOTATION
          regex: ^(Request(Param|Body|Header|Part)|PathVariable|CookieValue|ModelAttribute|MatrixVariable|(Query|Path|Form|Header|Cookie)Param)$
      - metavariable-regex:
          metavariable: $TYPE
          regex: ^(String|Object|JsonNode|MultipartFile|byte ?\[|(List|Set|Optional|Collection)<String>|(MultiValue)?Map<|\w+(Request|Dto|DTO|Form|Payload|Body|Input)$)
      - focus-metavariable: $VALUE
  - patterns:
      - pattern-either:
          - pattern: (HttpServletRequest $REQUEST).$GETTER(...)
          - pattern: (ServletRequest $REQUEST).$GETTER(...)
          - pattern: (WebRequest $REQUEST).$GETTER(...)
      - metavariable-regex:
          metavariable: $GETTER
          regex: ^get(Parameter(Values|Map|Names)?|Headers?|QueryString|Cookies|PathInfo|RequestUR[IL]|InputStream|Reader|Parts?)$

propagators:
  - {pattern: $BUILDER.append($PART), from: $PART, to: $BUILDER}
  - {pattern: $LIST.add($ITEM), from: $ITEM, to: $LIST}

# What leaves no free text in a value.
sanitizers:
  - patterns:
      - pattern: $TYPE.$PARSE(...)
      - metavariable-regex: {metavariable: $TYPE, regex: ^(Integer|Long|Short|Double|Float|Boolean|UUID|LocalDate|LocalDateTime|Instant|Enum)$}
  - patterns:
      - pattern: $TYPE.valueOf(...)
      - metavariable-regex: {metavariable: $TYPE, regex: "^(?!String$)[A-Z]"}
  - patterns:
      - pattern: $TABLE.$LOOKUP(...)
      - metavariable-regex: {metavariable: $TABLE, regex: "^[A-Z][A-Z_]+$"}
      - metavariable-regex: {metavariable: $LOOKUP, regex: ^get(OrDefault)?$}
  - pattern: $VALUE.size()
  - pattern: $VALUE.length()
  - by-side-effect: true
    patterns:
      - pattern-either:
          - pattern-inside: if (!$ALLOWED.contains($VALUE)) { ... throw $ERROR; }
          - pattern-inside: if (!$ALLOWED.contains($VALUE)) { ... return ...; }
          - pattern-inside: if (!$ALLOWED.contains($VALUE)) throw $ERROR;
          - pattern-inside: if (!$ALLOWED.contains($VALUE)) return ...;
      - pattern: $ALLOWED.contains($VALUE)
      - focus-metavariable: $VALUE

# What may have made a value safe. After one of these a finding asks for a review, and does not block.
doubts:
  - by-side-effect: true
    patterns:
      - pattern-either:
          - pattern: $VALUE.matches(...)
          - pattern: $VALUE.startsWith(...)
          - pattern: $VALUE.contains(...)
          - pattern: $VALUE.equals(...)
          - pattern: $VALUE.getHost()
          - pattern: $OTHER.contains($VALUE)
          - pattern: $OTHER.equals($VALUE)
          - pattern: $PATTERN.matcher($VALUE)
          - pattern: Pattern.matches($PATTERN, $VALUE)
      - focus-metavariable: $VALUE
  - by-side-effect: true
    patterns:
      - pattern: $OWN(..., $VALUE, ...)
      - metavariable-regex: {metavariable: $OWN, regex: '^((this\.)?\w+|\w+\.(validate|check|verify|assert|ensure|require|is)(?!Blank|Empty|Not|Non|Null)\w*)$'}
      - focus-metavariable: $VALUE
  - patterns:
      - pattern: $OBJECT.$METHOD($FIRST, ...)
      - metavariable-regex:
          metavariable: $METHOD
          regex: ^(?!(get(Parameter\w*|Headers?|Part|Bytes|Object|ForObject|ForEntity)?|format|formatted|concat|append|join|valueOf|of|asList|create|resolve|decode|substring|split|orElse|query\w*|execute\w*|exec|update|prepare\w*|create\w*Query|command|send\w*|print\w*|write\w*|read\w*|parseExpression|eval|lookup)$)
  # Semgrep does not know the type of a field, which may be a number or be held to a pattern.
  - patterns:
      - pattern: ($TYPE $BODY).$FIELD()
      - metavariable-regex: {metavariable: $TYPE, regex: '^(?!.*Servlet|WebRequest)\w+(Request|Dto|DTO|Form|Payload|Body|Input)$'}

rules:
  - id: java-sql
    languages: [java]
    mode: taint
    severity: ERROR
    message: Request data is joined into a SQL statement.
    metadata:
      cwe: [89]
      fix: Write `?` or `:name` in the statement, and pass the value as a parameter.
      mentions: &runs-sql 'Query|queryFor|Statement|prepareCall|addBatch|(execute(Large)?|batch)Update|\.(query|update|execute|sql|fetch)\s*\('
    pattern-sinks: &statements
      - patterns:
          - pattern: $DATABASE.$METHOD($SQL, ...)
          - metavariable-regex:
              metavariable: $METHOD
              regex: ^(execute(Query|Update|LargeUpdate)|prepare(Statement|Call)|addBatch|create(Native|SQL|Selection|Mutation)?Query|queryFor(List|Object|Map|RowSet|Stream)|batchUpdate)$
          - focus-metavariable: $SQL
      - patterns:
          - pattern: ($TYPE $DATABASE).$METHOD($SQL, ...)
          - metavariable-regex: {metavariable: $TYPE, regex: ^((NamedParameter)?Jdbc(Template|Operations|Client)|Statement|DatabaseClient|DSLContext)$}
          - metavariable-regex: {metavariable: $METHOD, regex: ^(query|update|execute|sql|fetch)$}
          - focus-metavariable: $SQL
      - patterns:
          - pattern: $CONNECTION.createStatement(...).execute($SQL, ...)
          - focus-metavariable: $SQL

  - id: java-query-text
    languages: [java]
    mode: taint
    severity: INFO
    message: A parameter is joined into a SQL statement, so every caller must pass a value that is safe.
    metadata:
      cwe: [89]
      fix: Write `?` or `:name` in the statement, and pass the value as a parameter.
      mentions: *runs-sql
    pattern-sources:
      - patterns:
          - pattern-inside: $RESULT $FUNCTION(..., String $VALUE, ...) { ... }
          - pattern-not-inside: $RESULT $FUNCTION(..., @$ANNOTATION String $VALUE, ...) { ... }
          - pattern-inside: $START + $VALUE
          - pattern: $VALUE
    pattern-sinks: *statements

  - id: java-command
    languages: [java]
    mode: taint
    severity: ERROR
    message: Request data becomes part of a command line.
    metadata:
      cwe: [78]
      fix: Give `ProcessBuilder` a fixed program and each value as an argument of its own, with no shell.
      mentions: '\.(exec|command)\s*\(|ProcessBuilder'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Runtime.getRuntime().exec((String $COMMAND), ...)
              - pattern: (Runtime $RUNTIME).exec((String $COMMAND), ...)
              - pattern: Runtime.getRuntime().exec($LEFT + $COMMAND, ...)
              - pattern: new ProcessBuilder((String $COMMAND), ...)
              - pattern: new ProcessBuilder($SHELL, "=~/^(-c|\/[cC]|-Command)$/", $COMMAND, ...)
              - pattern: $BUILDER.command($SHELL, "=~/^(-c|\/[cC]|-Command)$/", $COMMAND, ...)
              - pattern: $RUNTIME.exec(new String[]{$SHELL, "=~/^(-c|\/[cC]|-Command)$/", $COMMAND}, ...)
          - focus-metavariable: $COMMAND

  - id: java-code
    languages: [java]
    mode: taint
    severity: ERROR
    message: Request data is evaluated as an expression or a script, or names an object to load.
    metadata:
      cwe: [94, 917]
      fix: Keep the expression constant, and pass the value to it as a variable.
      mentions: 'parseExpression|\.(eval|evaluate|lookup)\s*\(|Ognl'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: (ExpressionParser $PARSER).parseExpression($CODE, ...)
              - pattern: (SpelExpressionParser $PARSER).parseExpression($CODE, ...)
              - pattern: new SpelExpressionParser().parseExpression($CODE, ...)
              - pattern: (ScriptEngine $ENGINE).eval($CODE, ...)
              - pattern: (GroovyShell $SHELL).evaluate($CODE, ...)
              - pattern: (InitialContext $CONTEXT).lookup($CODE)
              - pattern: new InitialContext(...).lookup($CODE)
              - pattern: Ognl.getValue($CODE, ...)
              - pattern: MVEL.eval($CODE, ...)
          - focus-metavariable: $CODE

  - id: java-deserialization
    languages: [java]
    mode: taint
    severity: ERROR
    message: Request data is deserialised into whatever classes it names.
    metadata:
      cwe: [502]
      fix: Read JSON into a class of your own.
      mentions: 'ObjectInputStream|XMLDecoder|deserialize'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: new ObjectInputStream($DATA)
              - pattern: new XMLDecoder($DATA, ...)
              - pattern: SerializationUtils.deserialize($DATA)
          - pattern-not-inside: |
              $STREAM = new ObjectInputStream(...);
              ...
              $STREAM.setObjectInputFilter(...);
          - focus-metavariable: $DATA

  - id: java-path
    languages: [java]
    mode: taint
    severity: WARNING
    message: Request data chooses the path of a file.
    metadata:
      cwe: [22]
      fix: Resolve the name in the folder, call `normalize()`, and refuse it unless it `startsWith` the folder.
      mentions: 'File|UrlResource|transferTo|\.delete\s*\(\s*\)'
    pattern-sanitizers:
      - pattern: FilenameUtils.getName(...)
      - pattern: FilenameUtils.getExtension(...)
      - pattern: StringUtils.getFilenameExtension(...)
      - pattern: $PATH.getFileName()
      - pattern: $UPLOAD.getInputStream()
      - pattern: $UPLOAD.getBytes()
      - by-side-effect: true
        patterns:
          - pattern-either:
              - pattern: $PATH.normalize().startsWith(...)
              - pattern: $PATH.toRealPath().startsWith(...)
              - pattern: $PATH.getCanonicalFile().toPath().startsWith(...)
              - pattern: $PATH.getCanonicalPath().startsWith($FOLDER + File.separator)
              - patterns:
                  - pattern-inside: |
                      $PATH = $RESOLVED.normalize();
                      ...
                  - pattern: $PATH.startsWith(...)
          - focus-metavariable: $PATH
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: new FileInputStream($PATH)
              - pattern: new FileOutputStream($PATH, ...)
              - pattern: new FileReader($PATH, ...)
              - pattern: new FileWriter($PATH, ...)
              - pattern: new RandomAccessFile($PATH, ...)
              - pattern: new FileSystemResource($PATH)
              - pattern: new UrlResource($PATH)
              - pattern: Files.copy($FROM, $PATH, ...)
              - pattern: Files.move($FROM, $PATH, ...)
              - pattern: (MultipartFile $UPLOAD).transferTo($PATH)
              - pattern: (File $PATH).delete()
              - patterns:
                  - pattern: Files.$METHOD($PATH, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: ^(read|write|new|delete|lines|list|walk|copy|move|createFile)}
          - focus-metavariable: $PATH

  - id: java-ssrf
    languages: [java]
    mode: taint
    severity: WARNING
    message: Request data chooses the host that the server contacts.
    metadata:
      cwe: [918]
      fix: Parse the address, and refuse it unless its host is on a fixed list.
      mentions: 'open(Connection|Stream)|Http(Request|Get|Post)\b|\.(ur[il]|connect|exchange)\s*\(|For(Object|Entity)'
    pattern-sanitizers: &fixed-host
      - patterns:
          - pattern: $START + $REST
          - metavariable-regex: {metavariable: $START, regex: '^("(redirect:)?(https?://[^/"]+)?/[^/"]|"https?://[^/"]+/|[\w.()]+ *\+ *"[/?])'}
      - pattern: UriComponentsBuilder.$FROM("...")
      - pattern: $BUILDER.queryParam(...)
      - pattern: URLEncoder.encode(...)
      - by-side-effect: true
        patterns:
          - pattern-either:
              - pattern: $ALLOWED.contains($ADDRESS.getHost())
              - pattern: $HOST.equals($ADDRESS.getHost())
              - pattern: $ADDRESS.getHost().equals(...)
          - focus-metavariable: $ADDRESS
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $ADDRESS.openConnection(...)
              - pattern: (URL $ADDRESS).openStream()
              - pattern: HttpRequest.newBuilder($ADDRESS)
              - pattern: HttpRequest.newBuilder().uri($ADDRESS)
              - pattern: new HttpGet($ADDRESS)
              - pattern: new HttpPost($ADDRESS)
              - pattern: new Request.Builder().url($ADDRESS)
              - pattern: Jsoup.connect($ADDRESS)
              - pattern: $CLIENT.get().uri($ADDRESS, ...)
              - pattern: $CLIENT.post().uri($ADDRESS, ...)
              - pattern: (RestTemplate $CLIENT).exchange($ADDRESS, $METHOD, ...)
              - patterns:
                  - pattern: $CLIENT.$METHOD($ADDRESS, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: ^(get|post|patch)For(Object|Entity)$}
          - focus-metavariable: $ADDRESS
      - patterns:
          - pattern: new URL($ADDRESS).openStream()
          - focus-metavariable: $ADDRESS

  - id: java-redirect
    languages: [java]
    mode: taint
    severity: WARNING
    message: Request data chooses where the visitor is redirected.
    metadata:
      cwe: [601]
      fix: Redirect to a path of your own, or choose the address from a fixed list.
      mentions: '[Rr]edirect'
    pattern-sanitizers: *fixed-host
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.sendRedirect($ADDRESS)
              - pattern: new RedirectView($ADDRESS, ...)
              - pattern: '"redirect:" + $ADDRESS'
          - focus-metavariable: $ADDRESS

  - id: java-html
    languages: [java]
    mode: taint
    severity: WARNING
    message: Request data is written into the response unescaped.
    metadata:
      cwe: [79]
      fix: Render it with a template, or pass it through `HtmlUtils.htmlEscape` or `Encode.forHtml`.
      mentions: 'getWriter'
    pattern-sanitizers:
      - pattern: HtmlUtils.$ESCAPE(...)
      - pattern: Encode.$ESCAPE(...)
      - pattern: StringEscapeUtils.$ESCAPE(...)
      - pattern: Jsoup.clean(...)
      - pattern: $MAPPER.writeValueAsString(...)
      - pattern: $GSON.toJson(...)
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.getWriter().$WRITE(..., $TEXT, ...)
              - patterns:
                  - pattern-inside: |
                      $WRITER = $RESPONSE.getWriter();
                      ...
                  - pattern: $WRITER.$WRITE(..., $TEXT, ...)
          - pattern-not-inside: |
              $RESPONSE.setContentType("=~/^(application\/json|text\/plain|text\/csv)/");
              ...
          - focus-metavariable: $TEXT

  - id: java-xml-entities
    languages: [java]
    severity: WARNING
    message: This XML parser reads the files and addresses that a document's entities name.
    metadata:
      cwe: [611]
      fix: Set the feature `http://apache.org/xml/features/disallow-doctype-decl`, or `XMLInputFactory.SUPPORT_DTD` to false.
      mentions: 'DocumentBuilder|SAXParser|XML(InputFactory|StreamReader)'
    patterns:
      - pattern-either:
          - pattern: DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(...)
          - pattern: SAXParserFactory.newInstance().newSAXParser().parse(...)
          - patterns:
              - pattern-inside: |
                  $FACTORY = $TYPE.newInstance();
                  ...
              - metavariable-regex: {metavariable: $TYPE, regex: ^(DocumentBuilder|SAXParser|XMLInput)Factory$}
              - pattern-either:
                  - pattern: $FACTORY.newDocumentBuilder()
                  - pattern: $FACTORY.newSAXParser()
                  - pattern: $FACTORY.createXMLStreamReader(...)
              - pattern-not-inside: |
                  $FACTORY.setFeature(...);
                  ...
              - pattern-not-inside: |
                  $FACTORY.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
                  ...
              - pattern-not-inside: |
                  $FACTORY.setProperty(...);
                  ...
              - pattern-not-inside: |
                  $BUILDER = $FACTORY.newDocumentBuilder();
                  ...
                  $BUILDER.newDocument();
              - pattern-not-inside: $FACTORY.newDocumentBuilder().newDocument()

  - id: java-tls
    languages: [java]
    severity: ERROR
    message: The server's certificate or name is not checked, so anyone on the network can stand in for it.
    metadata:
      cwe: [295]
      fix: Keep the default checks. For a private authority, load its certificate into a trust store.
      mentions: 'ostnameVerifier|Trust(Manager|All|ed)'
    pattern-either:
      - pattern: $CLIENT.setHostnameVerifier(($HOST, $SESSION) -> true)
      - pattern: $CLIENT.hostnameVerifier(($HOST, $SESSION) -> true)
      - pattern: $CLIENT.setDefaultHostnameVerifier(($HOST, $SESSION) -> true)
      - pattern: NoopHostnameVerifier.INSTANCE
      - pattern: InsecureTrustManagerFactory.INSTANCE
      - pattern: TrustAllStrategy.INSTANCE
      - pattern: public void checkServerTrusted(X509Certificate[] $CHAIN, String $TYPE) { }

  - id: java-weak-cipher
    languages: [java]
    severity: ERROR
    message: This cipher is broken, or its mode shows which blocks of the plain text are equal.
    metadata:
      cwe: [327]
      fix: Use `AES/GCM/NoPadding` with a new random nonce for each message.
      mentions: 'Cipher\s*\.'
    pattern: Cipher.getInstance("=~/^(AES$|AES\/ECB|DES|RC[24]|ARCFOUR|Blowfish)/", ...)

  - id: java-password-encoder
    languages: [java]
    severity: WARNING
    message: Passwords are stored as they are, or under a hash that is quick to guess.
    metadata:
      cwe: [256, 916]
      fix: Use `BCryptPasswordEncoder` or `Argon2PasswordEncoder`.
      mentions: 'PasswordEncoder'
    pattern-either:
      - pattern: NoOpPasswordEncoder.getInstance()
      - pattern: new MessageDigestPasswordEncoder(...)
      - pattern: new Md4PasswordEncoder()

  - id: java-csrf
    languages: [java]
    severity: WARNING
    message: Protection against cross-site request forgery is switched off where sessions are in use.
    metadata:
      cwe: [352]
      fix: Leave it on. An API that takes only bearer tokens should set `SessionCreationPolicy.STATELESS`.
      mentions: '\.csrf\b'
    patterns:
      - pattern-either:
          - pattern: $HTTP.csrf().disable()
          - pattern: $HTTP.csrf($CSRF -> $CSRF.disable())
          - pattern: $HTTP.csrf(AbstractHttpConfigurer::disable)
      - pattern-not-inside: |
          $RESULT $METHOD(...) { ... <... SessionCreationPolicy.STATELESS ...>; ... }
      - pattern-not-inside: |
          $RESULT $METHOD(...) { ... return <... SessionCreationPolicy.STATELESS ...>; }
