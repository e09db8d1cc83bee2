rules:
  - id: python-cookie
    severity: WARNING
    message: This cookie is sent over plain HTTP, or can be read by scripts.
    metadata:
      cwe: [614, 1004]
      fix: Pass `secure=True, httponly=True, samesite="Lax"`.
      mentions: set_cookie|_COOKIE_(SECURE|HTTPONLY)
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
      mentions: (allow|supports)_credentials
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
      mentions: CORS_\w*ALLOW_ALL|Access-Control-Allow-Origin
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
      mentions: csrf[._]exempt|WTF_CSRF_ENABLED|xsrf_cookies
    pattern-either:
      - patterns:
          - pattern-regex: (?m)^[ \t]*\K@(csrf_exempt|csrf\.exempt|method_decorator\(csrf_exempt.*\))(?!\w)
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
      mentions: (?i)\bdebug\W*=\s*(True|(?-i:[A-Z]))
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
      mentions: \bdebug\s*=
    pattern: $APP.run(..., host="0.0.0.0", debug=True, ...)
