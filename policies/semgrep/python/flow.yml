# Where outside data enters Python code, and what makes it harmless for every sink.

# Flask, Quart, Bottle, Django, Django REST framework, FastAPI, Starlette, aiohttp, Tornado and AWS Lambda.
request:
  - patterns:
      - pattern: $REQUEST.$PART
      - metavariable-regex: {metavariable: $REQUEST, regex: '^(self\.|flask\.|\w+\.)?(request|req)$'}
      - metavariable-regex:
          metavariable: $PART
          regex: ^(args|form|forms|values|cookies|files|headers|json|data|body|stream|referrer|url|full_path|view_args|get_json|get_data|GET|POST|FILES|COOKIES|META|query|query_string|query_params|path_params|match_info|rel_url|post|text|read|arguments|query_arguments|body_arguments|get_full_path)$
  - patterns:
      - pattern: self.$METHOD(...)
      - metavariable-regex: {metavariable: $METHOD, regex: '^get_((query_|body_)?arguments?|cookie)$'}
  - patterns:
      - pattern: $SOCKET.$METHOD()
      - metavariable-regex: {metavariable: $METHOD, regex: ^receive_(text|json|bytes|str)$}
  - patterns:
      - pattern-either:
          - pattern: event[$PART]
          - pattern: event.get($PART, ...)
      - pattern-inside: "def $HANDLER(event, context): ..."
      - metavariable-regex: {metavariable: $PART, regex: '^["'']?(body|headers|queryStringParameters|pathParameters)["'']?$'}
  - patterns:
      - pattern: |
          @$APP.$METHOD(...)
          def $HANDLER(..., $PARAMETER, ...): ...
      - metavariable-regex:
          metavariable: $METHOD
          regex: ^(route|api_route|get|post|put|delete|websocket)$
      - focus-metavariable: $PARAMETER
  - patterns:
      - pattern: |
          @$APP.patch($PATH, ...)
          def $HANDLER(..., $PARAMETER, ...): ...
      - metavariable-regex: {metavariable: $PATH, regex: '^["'']?/'}
      - focus-metavariable: $PARAMETER
  - patterns:
      - pattern: "def $METHOD(self, request, ..., $PARAMETER, ...): ..."
      - metavariable-regex: {metavariable: $METHOD, regex: ^(get|post|put|patch|delete|retrieve|destroy)$}
      - focus-metavariable: $PARAMETER
  - patterns:
      - pattern: "def $VIEW(request, ..., $PARAMETER, ...): ..."
      - focus-metavariable: $PARAMETER
  - patterns:
      - pattern: self.kwargs
      - pattern-inside: "class $VIEW(..., $BASE, ...): ..."
      - metavariable-regex: {metavariable: $BASE, regex: '^[\w.]*View(Set)?$'}
  - patterns:
      - pattern-inside: |
          class $HANDLER(tornado.web.RequestHandler): ...
      - pattern: "def $METHOD(self, ..., $PARAMETER, ...): ..."
      - metavariable-regex: {metavariable: $METHOD, regex: ^(get|post|put|patch|delete)$}
      - focus-metavariable: $PARAMETER

# What a model passes to a tool. It says whatever the text that it has read tells it to.
tool:
  - patterns:
      - pattern-either:
          - pattern: |
              @$SERVER.$KIND(...)
              def $TOOL(..., $PARAMETER, ...): ...
          - pattern: |
              @$SERVER.$KIND
              def $TOOL(..., $PARAMETER, ...): ...
      - metavariable-regex: {metavariable: $KIND, regex: ^(tool|call_tool|resource|read_resource)$}
      - focus-metavariable: $PARAMETER

clean:
  - patterns:
      - pattern: $CONVERT(...)
      - metavariable-regex:
          metavariable: $CONVERT
          regex: ^(int|float|bool|len|round|abs|ord|hash|type|isinstance|range|(\w+\.)?(UUID|Decimal|ObjectId|ip_address|slugify|secure_filename|uuid5))$
  - patterns:
      - pattern: $VALUE.$METHOD(...)
      - metavariable-regex:
          metavariable: $METHOD
          regex: ^(hexdigest|hex|isoformat|strftime|strptime|fromisoformat|count|index|intersection|startswith|endswith|exists|is_file|read_text|read_bytes|save|generate_presigned_url|get_absolute_url|as_(p|div|ul|table))$
  - pattern: map(int, ...)
  - pattern: set(...) & $ALLOWED
  - pattern: $ALLOWED & set(...)
  - pattern: $ARGUMENTS.get(..., type=int)
  - pattern: $ARGUMENTS.get(..., type=float)
  - pattern: re.sub("=~/^r?.?\[\^(\\\\[wd.-]|a-z|A-Z|0-9|[_-])+\]\+?.?$/", ...)

# A repository in which none of these words stands has no source.
input_words: [flask, quart, bottle, django, rest_framework, fastapi, starlette, aiohttp, tornado, sanic, falcon, litestar, mcp, fastmcp, lambda_handler]
# A unit that matches this may hold a source, so the functions around it are scanned too.
input_hint: \b(request|req)\.(args|form|values|cookies|files|headers|json|data|body|stream|referrer|url|full_path|view_args|get_|[A-Z]|query|path_params|match_info|rel_url|post|text|read|arguments)|\(\s*(self,\s*)?request\s*,|@\w+\.(route|api_route|get|post|put|patch|delete|websocket|tool|call_tool|resource|read_resource)\b|get_\w*argument|\.receive_|\(event, context\)|RequestHandler\)|self\.kwargs
# Types of parameters and fields that hold no text of the caller's.
harmless_types: ^(Annotated\[|Optional\[|list\[|List\[)*(\w+\.)*(int|float|bool|UUID\d?|Decimal|date|datetime|Literal|PositiveInt|conint|Request|Response|WebSocket|Context|BackgroundTasks|Session|AsyncSession|\w+Dep|Current\w+)\b(?!.*\bstr\b)|pattern=|regex=|^\w+\.(Integer|Float|Decimal|Boolean|Date|DateTime|UUID|Slug|Regex|\w*Choice)Field\(|^fields\.(Int|Float|Bool|Date|UUID|Enum)
# Calls that fetch by their arguments, and so do not return them.
lookups: get(_\w+)?|find(_\w+)?|findall|filter(_by)?|exclude|query|execute\w*|fetch\w*|scalars?|first|search|xpath|lookup\w*|load_\w+|open|urlopen|post|run|check_output|popen|Popen|getenv|listdir|getattr|create|eval
# Calls whose result is known to hold their arguments. After any other, a flow is in doubt.
passing_calls: >-
  (?x)
  ^(str|bytes|repr|format|list|dict|set|tuple|sorted|reversed|enumerate|zip|map|filter|next|iter|max|min|compile|cast)$
  | \b(join|replace|with_name|with_suffix|(safe_)?substitute|sub|[lr]just|split\w*|dedent|(deep)?copy|loads?|safe_load|dumps
    |\w*(de|en)code\w*|(un)?quote\w*|(un)?escape|url(join|parse|split)|parse_qsl?|(norm|abs|real)path|dirname|basename|expanduser
    |decompress|markdown|[A-Z]\w+)$
