rules:
  - id: javascript-cookie
    severity: WARNING
    message: This cookie is sent over plain HTTP, or can be read by scripts.
    metadata:
      cwe: [614, 1004]
      fix: 'Pass `{secure: true, httpOnly: true, sameSite: "lax"}`.'
      mentions: \bcookie\s*[(:]|cookies\.set
    pattern-either:
      - pattern: "$RESPONSE.cookie($NAME, $VALUE, {secure: false})"
      - pattern: "$SESSION({cookie: {secure: false}})"
      - pattern: "$SESSION({cookie: {httpOnly: false}})"
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.cookie($NAME, $VALUE)
              - pattern: $RESPONSE.cookie($NAME, $VALUE, {...})
              - pattern: $RESPONSE.cookies.set($NAME, $VALUE, {...})
          - metavariable-regex: {metavariable: $NAME, regex: '(?i)(?!.*[cx]srf).*(sess|token|auth|jwt|sid\b)'}
          - pattern-not: "$SET($NAME, $VALUE, {secure: $SECURE, httpOnly: true})"
          - pattern-not: $SET($NAME, "", ...)
          - pattern-not-regex: \.\.\.

  - id: javascript-cors
    severity: ERROR
    message: Any site can make requests with the user's credentials and read the answers.
    metadata:
      cwe: [942]
      fix: List the origins that may send credentials.
      mentions: 'credentials\W*:'
    pattern: "$ALLOW(..., {origin: true, credentials: true})"

  - id: javascript-cors-open
    severity: WARNING
    message: Every origin is allowed.
    metadata:
      cwe: [942]
      fix: List the origins that may call this service.
      mentions: credentials\W*:|Access-Control-Allow-Origin
    pattern-either:
      - pattern: '$ALLOW(..., {origin: "*", credentials: true})'
      - patterns:
          - pattern: $RESPONSE.$SET("Access-Control-Allow-Origin", req.headers.origin)
          - pattern-not-inside: if (<... req.headers.origin ...>) {...}

  - id: javascript-csrf
    severity: WARNING
    message: Protection against requests forged by other sites is switched off.
    metadata:
      cwe: [352]
      fix: Keep it on and send the token. A webhook needs its signature checked in its place.
      mentions: '(csrf|csrfPrevention|checkOrigin)\W*:'
    patterns:
      - pattern-either:
          - pattern: "({csrf: $PROTECTS})"
          - pattern: "({csrfPrevention: $PROTECTS})"
          - pattern: "({checkOrigin: $PROTECTS})"
      - metavariable-regex: {metavariable: $PROTECTS, regex: ^false$}
      - focus-metavariable: $PROTECTS
