# Where outside data enters Go code, and what makes it harmless for every sink.

# net/http, with the routers chi and gorilla/mux; Gin and Echo.
request:
  - patterns:
      - pattern-either:
          - pattern: "($REQUEST : *http.Request).$PART"
          - pattern: "($CONTEXT : *gin.Context).Request.$PART"
      - metavariable-regex:
          metavariable: $PART
          regex: ^(URL|Header|Body|Form|PostForm|MultipartForm|RequestURI|FormValue|PostFormValue|FormFile|PathValue|Cookie|Referer|UserAgent)$
  - patterns:
      - pattern-either:
          - pattern: "($CONTEXT : *gin.Context).$METHOD(...)"
          - pattern: "($CONTEXT : echo.Context).$METHOD(...)"
      - metavariable-regex:
          metavariable: $METHOD
          regex: ^((Default|Get)?(Query|PostForm)\w*|Param|GetHeader|Cookie|FormFile|FormValue|GetRawData|(Should)?Bind\w*)$
  - pattern: mux.Vars(...)
  - pattern: chi.URLParam(...)

# What a model passes to a tool. It says whatever the text that it has read tells it to.
tool:
  - patterns:
      - pattern: "($REQUEST : mcp.CallToolRequest).$PART"
      - metavariable-regex: {metavariable: $PART, regex: ^(Params|GetArguments|GetString|RequireString)$}

clean:
  - patterns:
      - pattern: $CONVERT(...)
      - metavariable-regex:
          metavariable: $CONVERT
          regex: ^(len|u?int\d*|strconv\.(Atoi|Itoa|Parse\w+|Format\w+)|uuid\.\w+|time\.Parse\w*|hex\.EncodeToString|net\.ParseIP|sha\d+\.Sum\w*)$

# A repository in which none of these words stands has no source.
input_words: [ResponseWriter, gin, echo, CallToolRequest]
# A unit that matches this may hold a source, so the functions around it are scanned too.
input_hint: \*http\.Request\)|\*gin\.Context|echo\.Context|mcp\.CallToolRequest
# Types of parameters and fields that hold no text of the caller's.
harmless_types: ^(\[\]|\*)?(u?int\d*|float\d+|bool|time\.\w+|uuid\.UUID|context\.Context|\*http\.Request|\*gin\.Context|http\.ResponseWriter)($|\s)|binding:"[^"]*\b(oneof=|uuid|alphanum|numeric)
# Calls that fetch by their arguments, and so do not return them.
lookups: Get\w*|Find\w*|Query\w*|Exec\w*|Fetch\w*|Lookup\w*|Load\w*|List\w*|Open\w*|ReadFile|ReadDir|Create\w*|Stat|Do|Command\w*|Where
# Calls whose result is known to hold their arguments. After any other, a flow is in doubt.
passing_calls: >-
  (?x)
  ^(string|append|\[\]byte|(strings|bytes|url|filepath|path|json|io|ioutil|base64|fmt|html)\..*)$|\.(Replace\w*|JoinPath)$
