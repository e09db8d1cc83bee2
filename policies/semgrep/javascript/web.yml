rules:
  - id: javascript-ssrf
    mode: taint
    severity: ERROR
    message: chooses the server that is called
    metadata:
      cwe: [918]
      fix: Check `new URL(url).hostname` against a fixed list, or keep the host constant and put the value in the query.
      guards: url
      # Once the path or the query has begun, the host is settled.
      harmless_after: '[^/:]/(?!/)|^/\w|[?#]'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $CALL($URL, ...)
              - pattern: "$CALL({url: $URL}, ...)"
          - metavariable-regex:
              metavariable: $CALL
              regex: ^(fetch|(axios|got|superagent|undici)(\.(get|post|put|patch|delete|head|request))?|https?\.(get|request)|page\.goto)$
          - focus-metavariable: $URL
    pattern-sanitizers:
      - pattern: "({...})"
      - &own-host
        pattern-either:
          - patterns:
              - pattern: new URL($PATH, $BASE)
              - metavariable-regex: {metavariable: $PATH, regex: '^["''`]/(\w|["''`?])'}
              - metavariable-regex: {metavariable: $BASE, regex: '^req\w*\.(url|nextUrl)'}
          - patterns:
              - pattern-either:
                  - pattern: const {$ORIGIN} = new URL($REQUEST.url)
                  - pattern: const {$ORIGIN} = $REQUEST.nextUrl
              - metavariable-regex: {metavariable: $ORIGIN, regex: ^origin$}
              - focus-metavariable: $ORIGIN
          - patterns:
              - pattern: $URL.origin
              - pattern-inside: |
                  const $URL = new URL($REQUEST.url);
                  ...
          - pattern: new URL($REQUEST.url).origin
          - pattern: $REQUEST.nextUrl.origin
          - pattern: $URL.searchParams.set(...)
          - pattern: $URL.searchParams.append(...)
          - pattern: $URL.pathname = $PATH
          - pattern: $URL.search = $QUERY

  - id: javascript-redirect
    mode: taint
    severity: ERROR
    message: chooses where the browser is redirected
    metadata:
      cwe: [601]
      fix: Redirect to a fixed path, or check that `new URL(target, origin).origin` is your own.
      guards: url
      harmless_after: '[^/:]/(?!/)|^/\w|[?#]'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.redirect($URL)
              - pattern: $RESPONSE.redirect($STATUS, $URL)
              - pattern: redirect($URL)
              - pattern: $RESPONSE.setHeader("Location", $URL)
              - pattern: window.location = $URL
              - pattern: location.href = $URL
              - pattern: window.location.href = $URL
          - focus-metavariable: $URL
    pattern-sanitizers:
      - *own-host
      - patterns:
          - pattern: $REQUEST.url
          - pattern-not-inside: new URL($REQUEST.url, ...)
      - pattern: $REQUEST.originalUrl
      - pattern: $REQUEST.nextUrl.clone()
      - pattern: new URL("...", $BASE)
      # OAuth clients put their arguments in the query.
      - patterns:
          - pattern: $CLIENT.$BUILD(...)
          - metavariable-regex: {metavariable: $BUILD, regex: '(?i)^\w*auth\w*ur[li]$'}
      # Another site can make these lead only here, or back to itself.
      - pattern: $REQUEST.hostname
      - pattern: $REQUEST.headers.host
      - pattern: $REQUEST.headers.referer
      - pattern: $HEADERS.get("=~/(?i)^(host|referr?er)$/")

  - id: javascript-html
    mode: taint
    severity: ERROR
    message: is put into the page as HTML
    metadata:
      cwe: [79]
      fix: Set `textContent` or render it as a child. Pass HTML that must stay HTML through `DOMPurify.sanitize`.
      certainty: {parameter: warn}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $ELEMENT.innerHTML = $HTML
              - pattern: $ELEMENT.innerHTML += $HTML
              - pattern: $ELEMENT.outerHTML = $HTML
              - pattern: $ELEMENT.insertAdjacentHTML($WHERE, $HTML)
              - pattern: document.write($HTML)
              - pattern: "({__html: $HTML})"
              - pattern: $SANITIZER.bypassSecurityTrustHtml($HTML)
              - pattern: 'new $RESPONSE($HTML, {headers: {"Content-Type": "=~/^text\/html/"}})'
              - pattern: c.html($HTML, ...)
          - focus-metavariable: $HTML
    pattern-sanitizers: &escaped
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: (?i)^(\w+\.)*((?!unescape)\w*escape\w*|esc|sanitize\w*|xss|encode\w*|render\w*|stringify)$
      - pattern: $TEXT.replace($ANGLE, "&lt;")
      - pattern: $TEXT.replaceAll($ANGLE, "&lt;")

  # Express serves a string as HTML, and an object as JSON.
  - id: javascript-html-response
    mode: taint
    severity: ERROR
    message: is joined into a page without escaping
    metadata:
      cwe: [79]
      fix: Render a template that escapes its values, or answer with `res.json`.
      certainty: {request: "off", joined-request: block, tool: "off"}
      serves_text: true
      # A page that is declared to be something else, or the answer to a webhook's handshake.
      unless: (?s)^(?!.*(text/html|</\w+>)).*(text/(plain|csv|event-stream)|application/json|\.type\(.(text|txt|json)|challenge)
    pattern-sinks:
      - patterns:
          - pattern: $RESPONSE.$SEND($PAGE)
          - metavariable-regex: {metavariable: $SEND, regex: ^(send|write|end)$}
          - metavariable-regex: {metavariable: $RESPONSE, regex: '^(res|response)(\.status\(\d+\))?$'}
          - focus-metavariable: $PAGE
    pattern-sanitizers:
      - pattern-either: *escaped
      - pattern: "({...})"

  - id: javascript-cookie
    severity: WARNING
    message: This cookie is sent over plain HTTP, or can be read by scripts.
    metadata:
      cwe: [614, 1004]
      fix: 'Pass `{secure: true, httpOnly: true, sameSite: "lax"}`.'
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
    pattern: "$ALLOW(..., {origin: true, credentials: true})"

  - id: javascript-cors-open
    severity: WARNING
    message: Every origin is allowed.
    metadata:
      cwe: [942]
      fix: List the origins that may call this service.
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
    patterns:
      - pattern-either:
          - pattern: "({csrf: $PROTECTS})"
          - pattern: "({csrfPrevention: $PROTECTS})"
          - pattern: "({checkOrigin: $PROTECTS})"
      - metavariable-regex: {metavariable: $PROTECTS, regex: ^false$}
      - focus-metavariable: $PROTECTS
