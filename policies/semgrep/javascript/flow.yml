# Where outside data enters JavaScript and TypeScript, and what makes it harmless for every sink.

# Express, Fastify, Koa, Hono, NestJS, Next.js, Node's http, AWS Lambda, and the browser's address bar.
request:
  - patterns:
      - pattern: $REQUEST.$PART
      - metavariable-regex: {metavariable: $REQUEST, regex: '^((ctx|context|c|this)\.)?(req|request)$'}
      - metavariable-regex:
          metavariable: $PART
          regex: ^(query|queries|body|params|param|headers|header|get|cookies|url|originalUrl|path|hostname|file|files|nextUrl|json|text|formData)$
  - pattern: ctx.query
  - pattern: ctx.params
  - patterns:
      - pattern: event.$PART
      - metavariable-regex: {metavariable: $PART, regex: ^(queryStringParameters|pathParameters)$}
  - patterns:
      - pattern-either:
          - pattern: location.$PART
          - pattern: window.location.$PART
          - pattern: document.$PART
      - metavariable-regex: {metavariable: $PART, regex: ^(search|hash|referrer|URL)$}
  - pattern: useSearchParams()
  - pattern: router.query
  - patterns:
      - pattern-either:
          - pattern: const {$PART} = req
          - pattern: const {$PART} = request
      - metavariable-regex: {metavariable: $PART, regex: ^(query|body|params|headers|cookies)$}
      - focus-metavariable: $PART
  - patterns:
      - pattern: function $HANDLER($REQUEST, $CONTEXT) {...}
      - metavariable-regex: {metavariable: $HANDLER, regex: ^(GET|POST|PUT|PATCH|DELETE)$}
      - focus-metavariable: $CONTEXT
  - pattern-regex: '\b(query|body|params)\b(?=[\w\s,]*\}(: \w+)?,\s*res\b[^()]*\)\s*(=>|\{))'
  - pattern-regex: '@(Query|Param|Body|Headers)\([^()]*\)\s*\K\w+'
  - pattern-regex: 'export default (async )?function \w*\(\{[\w\s,]*?\K\bsearchParams\b'
  - patterns:
      - pattern-regex: (?s)\A.*["']use server["'].*
      - pattern-regex: 'async (function \w+)?\([^()]*?\K\b\w+(?=: FormData\b)'

# What a model passes to a tool. It says whatever the text that it has read tells it to.
tool:
  - pattern: $REQUEST.params.arguments
  - patterns:
      - pattern-either:
          - pattern: $SERVER.tool(..., $HANDLER)
          - pattern: $SERVER.registerTool(..., $HANDLER)
      - pattern-regex: (?<=,)\s*(async\s*)?(function\s*)?\(\K(\{[\w\s,:=]*\}|\w+)(?=[^()]*\)\s*(=>|\{))

clean:
  - patterns:
      - pattern: $CONVERT(...)
      - metavariable-regex:
          metavariable: $CONVERT
          regex: ^(Number|Boolean|BigInt|(Number\.)?parse(Int|Float)|Math\.\w+|slugify|(\w+\.)*ObjectId)$
  - patterns:
      - pattern: $VALUE.$METHOD(...)
      - metavariable-regex: {metavariable: $METHOD, regex: ^(digest|toISOString|toFixed|includes|indexOf|test|startsWith|endsWith)$}
  - pattern: $VALUES.map(Number)
  - pattern: $VALUE.length
  - pattern: new Date(...)
  - patterns:
      - pattern: $TEXT.replace($UNWANTED, ...)
      - metavariable-regex: {metavariable: $UNWANTED, regex: '^/(\\W|\\D|\[\^(\\[wd.-]|a-z|A-Z|0-9|[_-])+\])\+?/\w*g'}

# A repository in which none of these words stands has no source.
input_words: [req, request, ctx, location, searchParams, useSearchParams, router, tool, registerTool, nestjs, FormData, queryStringParameters, pathParameters]
# A unit that matches this may hold a source, so the functions around it are scanned too.
input_hint: \b(req|request)\??\.(quer|body|param|header|get|cookies|url|originalUrl|path|hostname|file|nextUrl|json|text|formData)|\} = req|\}(:\s\w+)?,\s*res\b|router\.query|document\.(referrer|URL)|\bctx\.(query|params)|\blocation\.(search|hash)|[sS]earchParams|:\sFormData\b|Parameters\b|@(Query|Param|Body)\(|\.(tool|registerTool)\(|function (GET|POST|PUT|PATCH|DELETE)\b
# Types of parameters and fields that hold no text of the caller's.
harmless_types: ^(number|boolean|bigint|Date)(\[\])?$|^['"]|^z\.((coerce\.)?(number|boolean|date|enum|nativeEnum|literal|uuid)\(|string\(\).*\.(uuid|regex)\()
# Calls that fetch by their arguments, and so do not return them.
lookups: get[A-Z]?\w*|find\w*|query\w*|exec\w*|fetch\w*|lookup\w*|load[A-Z]\w*|read(File|dir)\w*|stat\w*|require|create|all|post|axios
# Calls whose result is known to hold their arguments. After any other, a flow is in doubt.
passing_calls: >-
  (?x)
  \b(join|replace(All)?|pad(Start|End)|(safeP|p)arse|stringify|(de|en)codeURI\w*|atob|from|normalize|dirname|basename
    |entries|fromEntries|keys|values|assign|marked|[A-Z]\w+)$
