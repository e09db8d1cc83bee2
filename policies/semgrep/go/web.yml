rules:
  - id: go-ssrf
    mode: taint
    severity: ERROR
    message: chooses the server that is called
    metadata:
      cwe: [918]
      fix: Check the parsed URL's `Hostname()` against a fixed list, or keep the host constant.
      guards: url
      # Once the path or the query has begun, the host is settled.
      harmless_after: '[^/:]/(?!/)|[?#]'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: http.NewRequest($METHOD, $URL, ...)
              - pattern: http.NewRequestWithContext($CONTEXT, $METHOD, $URL, ...)
              - patterns:
                  - pattern: $CLIENT.$METHOD($URL, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: ^(Get|Head|Post|PostForm)$}
                  - metavariable-regex: {metavariable: $CLIENT, regex: '^(http|http\.DefaultClient|client|(\w+\.)?httpClient)$'}
          - focus-metavariable: $URL
    pattern-sanitizers: &own-path
      - pattern: $REQUEST.URL.Path
      - pattern: $REQUEST.URL.String()
      - pattern: $REQUEST.URL.RequestURI()
      - pattern: $URL.RawQuery = $QUERY
      - pattern: $URL.Path = $PATH
      - patterns:
          - pattern-either:
              - pattern: "url.URL{..., Host: $HOST, ..., Path: $PART, ...}"
              - pattern: "url.URL{..., RawQuery: $PART, ...}"
              - pattern: url.JoinPath($BASE, ..., $PART, ...)
          - focus-metavariable: $PART

  - id: go-redirect
    mode: taint
    severity: ERROR
    message: chooses where the browser is redirected
    metadata:
      cwe: [601]
      fix: Redirect to a fixed path, or check the parsed URL's `Host` against a fixed list.
      guards: url
      harmless_after: '[^/:]/(?!/)|^/\w|[?#]'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: http.Redirect($WRITER, $REQUEST, $URL, $STATUS)
              - pattern: $CONTEXT.Redirect($STATUS, $URL)
          - focus-metavariable: $URL
    pattern-sanitizers:
      - pattern-either: *own-path
      # OAuth clients put their arguments in the query.
      - patterns:
          - pattern: $CLIENT.$BUILD(...)
          - metavariable-regex: {metavariable: $BUILD, regex: '(?i)^\w*auth\w*ur[li]$'}
      # Another site can make these lead only here, or back to itself.
      - pattern: $REQUEST.Referer()
      - pattern: $REQUEST.RequestURI

  - id: go-html
    mode: taint
    severity: ERROR
    message: is sent to the browser as HTML
    metadata:
      cwe: [79]
      fix: Pass it to `html/template` as a plain string, or wrap it in `html.EscapeString`.
      certainty: {parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: template.HTML($HTML)
              - pattern: template.JS($HTML)
              - pattern: $CONTEXT.Data($STATUS, "=~/^text\/html/", $HTML)
          - focus-metavariable: $HTML
    pattern-sanitizers: &escaped
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex: {metavariable: $ESCAPE, regex: '^[\w.()]*\.(\w*Escape\w*|Sanitize\w*|Marshal\w*)$'}

  # net/http takes a body for HTML when it starts with a tag.
  - id: go-html-response
    mode: taint
    severity: ERROR
    message: is joined into a page without escaping
    metadata:
      cwe: [79]
      fix: Render the page with `html/template`, or wrap the value in `html.EscapeString`.
      certainty: {request: "off", joined-request: block, tool: "off"}
      joined_after: <[a-zA-Z!]
    pattern-sinks:
      - pattern: "fmt.Fprintf(($WRITER : http.ResponseWriter), ...)"
      - patterns:
          - pattern-either:
              - pattern: "($WRITER : http.ResponseWriter).Write($PAGE)"
              - pattern: "io.WriteString(($WRITER : http.ResponseWriter), $PAGE)"
              - pattern: "fmt.Fprint(($WRITER : http.ResponseWriter), $PAGE)"
              - pattern: "fmt.Fprintln(($WRITER : http.ResponseWriter), $PAGE)"
          - focus-metavariable: $PAGE
    pattern-sanitizers: *escaped

  - id: go-cookie
    severity: WARNING
    message: This cookie is sent over plain HTTP, or can be read by scripts.
    metadata:
      cwe: [614, 1004]
      fix: "Set `Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode`."
    pattern-either:
      - pattern: "http.Cookie{..., Secure: false, ...}"
      - pattern: $CONTEXT.SetCookie($NAME, $VALUE, $AGE, $PATH, $DOMAIN, false, $HTTP_ONLY)
      - patterns:
          - pattern: "http.Cookie{..., Name: $NAME, ...}"
          - metavariable-regex: {metavariable: $NAME, regex: '(?i)(?!.*[cx]srf).*(sess|token|auth|jwt|sid\b)'}
          - pattern-not: "http.Cookie{..., Secure: $SECURE, HttpOnly: true, ...}"
          - pattern-not: 'http.Cookie{..., Value: "", ...}'
          - pattern-not-inside: $REQUEST.AddCookie(...)

  - id: go-cors-open
    severity: WARNING
    message: Every origin is allowed.
    metadata:
      cwe: [942]
      fix: List the origins that may call this service.
    pattern-either:
      - pattern: $HEADERS.Set("Access-Control-Allow-Origin", $REQUEST.Header.Get("Origin"))
      - pattern: '$PACKAGE.$CONFIG{..., AllowedOrigins: []string{"*"}, AllowCredentials: true, ...}'
      - pattern: '$PACKAGE.$CONFIG{..., AllowOrigins: []string{"*"}, AllowCredentials: true, ...}'
      - pattern: "$PACKAGE.$CONFIG{..., AllowAllOrigins: true, AllowCredentials: true, ...}"

  - id: go-debug
    severity: WARNING
    message: The profiler's pages are added to the default router, for anyone who can reach it.
    metadata:
      cwe: [489]
      fix: Register `pprof`'s handlers on a router that listens only on localhost.
    pattern-regex: (?m)^(import)?[ \t]*\K_ "net/http/pprof"
