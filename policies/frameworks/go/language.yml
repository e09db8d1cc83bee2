# Go's built-in functions, and the standard library's strings and encodings. A package goes by its usual name.
spellings:
  harmless type: ^(\[\]|\*)?(u?int\d*|float\d+|bool|time\.\w+|uuid\.UUID|primitive\.ObjectID)$
  harmless field: (binding|validate):"[^"]*\b(oneof=|uuid|alphanum|numeric)
  handler: http\.Request|\b(gin|echo)\.Context|fiber\.Ctx|CallToolRequest
  # The names below are those of calls that cannot be resolved. A lookup fetches by its arguments and returns none.
  lookup: (?i)^(get|find|query|exec|fetch|lookup|load|list|open|read(file|dir)|create|stat|do$|command|where|first|select|search|count|save|insert|update|delete|dial|post|new(request|client)|with)
  test: ^([iI]s[A-Z]\w*|[hH]as[A-Z]\w*|\w*([vV]alid|[aA]llowed|[pP]ermitted|[tT]rusted|[bB]locked)\w*|([eE]nsure|[vV]erify|[cC]heck)(?!Dir|Exist|Auth|Perm|Access|User|Owner|Rate|Pass|Token)\w*)$
  cleaning: (?i)sanit|escap|quot|clean|safe|secure|slug|normali[sz]
  runs what options say: (^|/)(git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|kubectl|helm|docker|npm|npx|pip|yt-dlp|youtube-dl|nmap|psql|mysql|openssl|sendmail|rg)(\.exe)?$
attributes:
  generic type: |
    slice
sanitizers:
  all: |
    {int,int32,int64,uint,uint32,uint64,float64}
    strconv.{Atoi,Itoa,Parse*,Format*}
    uuid.*
    time.Parse*
    {hex.EncodeToString,slug.Make}
    {md5,sha1,sha256,sha512}.Sum*
  html: |
    html.EscapeString
    template.{HTMLEscapeString,JSEscapeString}
    json.Marshal*
    bluemonday.**.Sanitize*
    base64.*.EncodeToString
  regex: |
    regexp.QuoteMeta
accepts:
  all: |
    strconv.{Atoi,Parse*}
    uuid.Parse
    govalidator.Is{UUID,Alphanumeric,Int}
operations:
  same: |
    {string,regexp.MustCompile,regexp.Compile}
    {strings,bytes}.{ToLower,ToUpper,TrimSpace,Title,Clone,NewReader,NewBuffer,NewBufferString}
    {io,ioutil}.{ReadAll,NopCloser,LimitReader}
    bufio.{NewReader,NewScanner}
    {json,xml,yaml}.NewDecoder
    {strings.Builder,bytes.Buffer}.{String,Bytes}(self)
  nothing: |
    {len,cap,make,new,print,println}
    {log,fmt,slog}.{Print*,Info*,Warn*,Debug*}
    errors.{Is,As}
  error: |
    errors.{New,Wrap,Wrapf,Errorf}
    fmt.Errorf
    status.{Error,Errorf}
  appended: |
    append(0, 1...)
  strips: |
    strings.{Trim,TrimLeft,TrimRight,TrimPrefix,TrimSuffix}(0, 1)
  splits: |
    strings.{Split,SplitN,Fields,Cut}
  joins: |
    strings.Join(1, 0)
  concatenates: |
    fmt.{Sprint,Sprintln}(...)
  formats percents: |
    fmt.Sprintf(0, 1...)
  prints: |
    fmt.Fprintf(0, 1, 2...)
  writes: |
    {strings.Builder,bytes.Buffer}.{WriteString,Write}(self, 0)
  replaces: |
    strings.{ReplaceAll,Replace}(0, 1, 2)
  replaces regex: |
    regexp.*Compile.ReplaceAll{,String}(0, self, 1)
  decodes: |
    base64.*.DecodeString
    {html.UnescapeString,hex.DecodeString}
  fills: |
    {json,xml,yaml,toml}.Unmarshal
    {json,xml,yaml}.NewDecoder.Decode(self)
  gets: |
    **.Get(self, 0, none)
  contains: |
    {strings,bytes,slices,lo}.{Contains,ContainsRune}(0, 1)
  contains any: |
    strings.ContainsAny(0, 1)
  position: |
    {strings,slices}.Index(0, 1)
  equals: |
    strings.EqualFold(0, 1)
  starts with: |
    strings.HasPrefix(0, 1)
  ends with: |
    strings.HasSuffix(0, 1)
  searches: |
    regexp.*Compile.{MatchString,Match}(0, self)
    regexp.{MatchString,Match}(1, 0)
  exits: |
    {panic,os.Exit}
    log.{Fatal*,Panic*}
