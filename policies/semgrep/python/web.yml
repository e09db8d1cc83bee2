rules:
  - id: python-ssrf
    mode: taint
    severity: ERROR
    message: chooses the server that is called
    metadata:
      cwe: [918]
      fix: Check `urlsplit(url).hostname` against a fixed list, or keep the host constant and put the value in `params=`.
      guards: url
      # Once the path or the query has begun, the host is settled.
      harmless_after: '[^/:]/(?!/)|[?#]'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.$METHOD($URL, ...)
              - pattern: $CLIENT.$METHOD(..., url=$URL, ...)
          - metavariable-regex: {metavariable: $METHOD, regex: ^(get|post|put|patch|delete|head|fetch|ws_connect)$}
          - pattern-either:
              - pattern: requests.$METHOD(...)
              - pattern: httpx.$METHOD(...)
              - pattern: requests.Session().$METHOD(...)
              - pattern: httpx.$KIND(...).$METHOD(...)
              - pattern: AsyncHTTPClient().$METHOD(...)
              - patterns:
                  - pattern: $CLIENT.$METHOD(...)
                  - metavariable-regex: {metavariable: $CLIENT, regex: '(?i).*\b_?((aio)?httpx?(_?(client|session))?|client_session)\W*$'}
              - patterns:
                  - pattern-either:
                      - pattern-inside: "with $MAKE(...) as $CLIENT: ..."
                      - pattern-inside: |
                          $CLIENT = $MAKE(...)
                          ...
                  - metavariable-regex:
                      metavariable: $MAKE
                      regex: ^(requests\.Session|httpx\.Client|[\w.]*(AsyncClient|ClientSession|AsyncHTTPClient))$
          - focus-metavariable: $URL
      - patterns:
          - pattern-either:
              - pattern: urllib.request.urlopen($URL, ...)
              - pattern: urllib.request.urlretrieve($URL, ...)
              - pattern: urllib.request.Request($URL, ...)
              - pattern: requests.request($METHOD, $URL, ...)
              - pattern: httpx.request($METHOD, $URL, ...)
              - pattern: httpx.stream($METHOD, $URL, ...)
              - pattern: aiohttp.request($METHOD, $URL, ...)
              - pattern: http.client.$CONNECTION($URL, ...)
          - focus-metavariable: $URL
    pattern-sanitizers:
      - pattern: urllib.request.Request(...)

  - id: python-redirect
    mode: taint
    severity: ERROR
    message: chooses where the browser is redirected
    metadata:
      cwe: [601]
      fix: Redirect to a named route, or check the target with `url_has_allowed_host_and_scheme` or a list of hosts.
      guards: url
      harmless_after: '[^/:]/(?!/)|^/\w|[?#]'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $REDIRECT($URL, ...)
              - pattern: $REDIRECT(..., url=$URL, ...)
              - pattern: $REDIRECT(..., location=$URL, ...)
          - metavariable-regex:
              metavariable: $REDIRECT
              regex: ^(\w+\.)*(redirect|RedirectResponse|HttpResponse(Permanent)?Redirect|HTTPFound|HTTPSeeOther)$
          - focus-metavariable: $URL
      - patterns:
          - pattern: $RESPONSE.headers["Location"] = $URL
          - focus-metavariable: $URL
    pattern-sanitizers:
      - patterns:
          - pattern: $ROUTE(...)
          - metavariable-regex: {metavariable: $ROUTE, regex: ^(\w+\.)*(url_for|reverse|reverse_lazy|reverse_url|url_path_for|get_full_path)$}
      - pattern: request.url
      # OAuth clients put their arguments in the query.
      - patterns:
          - pattern: $CLIENT.$BUILD(...)
          - metavariable-regex: {metavariable: $BUILD, regex: '(?i)^\w*auth\w*ur[li]$'}
      # Another site can make these lead only back to itself.
      - pattern: request.referrer
      - pattern: $HEADERS.get("=~/(?i)^(http_)?referer$/", ...)
      - pattern: $HEADERS["=~/(?i)^(http_)?referer$/"]

  - id: python-html
    mode: taint
    severity: ERROR
    message: is sent to the browser as HTML
    metadata:
      cwe: [79]
      fix: Render a template, which escapes its values, or wrap the value in `html.escape`.
      certainty: {joined-parameter: review}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $MARK($HTML, ...)
              - pattern: $MARK(..., content=$HTML, ...)
          - metavariable-regex: {metavariable: $MARK, regex: ^(\w+\.)*(Markup|mark_safe|SafeString|format_html|HTMLResponse)$}
          - focus-metavariable: $HTML
      - patterns:
          - pattern-either:
              - pattern: HttpResponse($HTML)
              - pattern: HttpResponse($HTML, status=$STATUS)
              - pattern: HttpResponseBadRequest($HTML)
              - pattern: HttpResponseNotFound($HTML)
              - pattern: $RESPONSE($HTML, ..., $TYPE="=~/^text\/html/", ...)
              - pattern: $RESPONSE(..., text=$HTML, ..., content_type="text/html", ...)
          - focus-metavariable: $HTML
    pattern-sanitizers: &escaped
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: (?i)^(\w+\.)*(\w*escape\w*(?<!unescape)|clean|quote(_plus)?|urlencode|format_html\w*|render\w*|jsonify|JsonResponse|dumps|url_for|redirect|send_\w+|b64encode)$
      - pattern: Markup("...").format(...)
      - pattern: Markup("...") % $VALUES

  # A Flask view's string is served as HTML, and so is what a Tornado handler writes. A dictionary is JSON.
  - id: python-html-view
    mode: taint
    severity: ERROR
    message: is joined into a page without escaping
    metadata:
      cwe: [79]
      fix: Render a template, which escapes its values, or wrap the value in `markupsafe.escape`.
      certainty: {request: "off", joined-request: block, tool: "off"}
      serves_text: true
      # A page that is declared to be something else, or the answer to a webhook's handshake.
      unless: (?s)^(?!.*(text/html|</\w+>)).*(text/(plain|csv|event-stream)|application/json|challenge)
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern-inside: |
                  @$APP.route(...)
                  def $VIEW(...): ...
              - pattern-inside: |
                  @$APP.$METHOD(..., response_class=HTMLResponse, ...)
                  def $VIEW(...): ...
              - patterns:
                  - pattern-inside: |
                      from flask import $NAME
                      ...
                  - pattern-inside: |
                      @$APP.$METHOD("...", ...)
                      def $VIEW(...): ...
          - pattern: return $PAGE
          - focus-metavariable: $PAGE
      - patterns:
          - pattern-either:
              - pattern: make_response($PAGE, ...)
              - pattern: flask.Response($PAGE)
              - patterns:
                  - pattern-either:
                      - pattern: self.write($PAGE)
                      - pattern: self.finish($PAGE)
                  - pattern-inside: "class $HANDLER(..., $BASE, ...): ..."
                  - metavariable-regex: {metavariable: $BASE, regex: '^(\w+\.)*\w*Handler$'}
          - focus-metavariable: $PAGE
    pattern-sanitizers:
      - pattern-either: *escaped
      - pattern: "{...}"
      - patterns:
          - pattern: $RESPOND(...)
          - metavariable-regex: {metavariable: $RESPOND, regex: ^(\w+\.)*(make_response|\w*Response|dict)$}

  - id: python-html-string
    mode: taint
    severity: INFO
    message: is joined into HTML without escaping
    metadata:
      cwe: [79]
      fix: Wrap the value in `html.escape`, or render a template.
      certainty: {request: "off", tool: "off", joined-request: review, joined-parameter: warn}
      context: </\w+>|<(img|input|br)\b|[A-Z]{3}\.format\(
      joined_after: <(a|b|p|h[1-6]|div|span|li|td|th|img|input|title|body|script|option|textarea|strong|em)\b[^<]*$
    pattern-sinks:
      - patterns:
          - pattern: return $HTML
          - focus-metavariable: $HTML
    pattern-sanitizers:
      - pattern-either: *escaped

  - id: python-session
    mode: taint
    severity: INFO
    message: is stored in the session, where later code takes it for checked
    metadata:
      cwe: [501]
      fix: Validate the value before storing it, and never let a caller choose the key.
      certainty: {tool: "off"}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $SESSION[$DATA] = $VALUE
              - pattern: $SESSION[$KEY] = $DATA
              - pattern: $SESSION.update($DATA)
          - metavariable-regex: {metavariable: $SESSION, regex: '^(flask\.|request\.)?session$'}
          - focus-metavariable: $DATA

  - id: python-cookie
    severity: WARNING
    message: This cookie is sent over plain HTTP, or can be read by scripts.
    metadata:
      cwe: [614, 1004]
      fix: Pass `secure=True, httponly=True, samesite="Lax"`.
    pattern-either:
      - pattern: $RESPONSE.set_cookie(..., secure=False, ...)
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.set_cookie($NAME, ...)
              - pattern: $RESPONSE.set_cookie(..., key=$NAME, ...)
          - metavariable-regex: {metavariable: $NAME, regex: '(?i)(?!.*[cx]srf).*(sess|token|auth|jwt|sid\b)'}
          - pattern-not: $RESPONSE.set_cookie(..., secure=$SECURE, httponly=True, ...)
          - pattern-not: $RESPONSE.set_cookie(..., **$OPTIONS)
          - pattern-not: $RESPONSE.set_cookie($NAME, "", ...)
      - patterns:
          - pattern-either:
              - pattern: $SETTING = False
              - pattern: $CONFIG[$SETTING] = False
          - metavariable-regex: {metavariable: $SETTING, regex: '^.?((SESSION|CSRF|REMEMBER)_COOKIE_SECURE|SESSION_COOKIE_HTTPONLY).?$'}

  - id: python-cors
    severity: ERROR
    message: Any site can make requests with the user's credentials and read the answers.
    metadata:
      cwe: [942]
      fix: List the origins that may send credentials.
    pattern-either:
      - pattern: $ADD(..., allow_origins=[..., "*", ...], allow_credentials=True, ...)
      - pattern: $ADD(..., allow_origin_regex=".*", allow_credentials=True, ...)
      - pattern: CORS($APP, supports_credentials=True)
      - pattern: CORS(..., origins="*", supports_credentials=True, ...)
      - pattern: 'CORS(..., resources={$PATH: {"origins": "*"}}, supports_credentials=True, ...)'

  - id: python-cors-open
    severity: WARNING
    message: Every origin is allowed.
    metadata:
      cwe: [942]
      fix: List the origins that may call this service.
    pattern-either:
      - pattern: CORS_ALLOW_ALL_ORIGINS = True
      - pattern: CORS_ORIGIN_ALLOW_ALL = True
      - pattern: $HEADERS["Access-Control-Allow-Origin"] = request.headers.get(...)
      - pattern: $HEADERS["Access-Control-Allow-Origin"] = request.headers[...]

  - id: python-csrf
    severity: WARNING
    message: Protection against requests forged by other sites is switched off.
    metadata:
      cwe: [352]
      fix: Keep it on and send the token. A webhook needs its signature checked in its place.
    pattern-either:
      - patterns:
          - pattern-regex: (?m)^[ \t]*\K@(csrf_exempt|csrf\.exempt|method_decorator\(csrf_exempt)\b
          - pattern-not-inside: '"..."'
      - pattern: csrf_exempt(...)
      - pattern: WTF_CSRF_ENABLED = False
      - pattern: $CONFIG["WTF_CSRF_ENABLED"] = False
      - pattern: $APPLICATION(..., xsrf_cookies=False, ...)

  - id: python-debug
    severity: WARNING
    message: Debug mode shows code and settings to whoever causes an error, and may let them run code.
    metadata:
      cwe: [489]
      fix: Read the setting from the environment, and leave it off by default.
    pattern-either:
      - patterns:
          - pattern: $START(..., debug=True, ...)
          - metavariable-regex: {metavariable: $START, regex: '^(\w*(app|application|socketio)(\(\))?\.run|(\w+\.)*(FastAPI|Starlette|Application))$'}
      - pattern: app.debug = True
      - pattern: $APP.config["DEBUG"] = True
      - patterns:
          - pattern: DEBUG = True
          - pattern-either:
              - pattern-inside: |
                  ...
                  ALLOWED_HOSTS = $HOSTS
              - pattern-inside: |
                  SECRET_KEY = $KEY
                  ...

  - id: python-debug-exposed
    severity: ERROR
    message: The debugger, which runs any code, listens on every network interface.
    metadata:
      cwe: [489]
      fix: Read the setting from the environment, and leave it off by default.
    pattern: $APP.run(..., host="0.0.0.0", debug=True, ...)
