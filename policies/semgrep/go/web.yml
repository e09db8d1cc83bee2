rules:
  - id: go-cookie
    severity: WARNING
    message: This cookie is sent over plain HTTP, or can be read by scripts.
    metadata:
      cwe: [614, 1004]
      fix: "Set `Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode`."
      mentions: http\.Cookie|SetCookie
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
      mentions: Access-Control-Allow-Origin|AllowCredentials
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
      mentions: net/http/pprof
    pattern-regex: (?m)^(import)?[ \t]*\K_ "net/http/pprof"
