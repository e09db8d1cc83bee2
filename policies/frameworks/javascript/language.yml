# What JavaScript and TypeScript have built in.
spellings:
  # A type, or a schema's qualified name, that lets no free text through.
  harmless type: ^(number|boolean|bigint|Date)(\[\]| \| (undefined|null))*$|^['"][^|]*(\| ['"][^|]*)*$|^(zod|z|joi|Joi|yup)\b.*\.(number|int|boolean|date|enum|nativeEnum|literal|uuid|cuid|regex|alphanum|valid|oneOf)\b
  harmless field: '@Is(UUID|Int|Number|Enum|In|Boolean|Alphanumeric)\(|@Matches\('
  # The names below are those of calls that cannot be resolved. A lookup fetches by its arguments and returns none.
  lookup: ^_?(get|find|fetch|load|lookup|query|select|list|read|retrieve|search|exec|execute|stat|create|insert|update|upsert|delete|remove|save|count|all|post|put|request|send|axios|got|run|use|sign|hash|compare|open|connect|spawn)([A-Z]\w*|dir\w*)?$
  test: ^_?(is[A-Z]\w*|has[A-Z]\w*|\w*([vV]alid|[aA]llowed|[pP]ermitted|[tT]rusted|[bB]locked|[fF]orbidden)\w*|(assert|ensure|verify|check)(?!Dir|File|Exist|Auth|Perm|Access|User|Owner|Rate|Pass|Token)[A-Z]\w*)$
  cleaning: (?i)sanit|escap|quot|clean|safe|secure|slug|normali[sz]
  runs what options say: (^|/)(git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|kubectl|helm|docker|npm|npx|pip|yt-dlp|youtube-dl|nmap|psql|mysql|openssl|sendmail|rg)(\.exe)?$
aliases:
  eval: |
    {window,globalThis,global}.eval
  fetch: |
    {window,globalThis,global}.fetch
  Request: |
    request.Request
attributes:
  generic type: |
    {Promise,Array,Readonly,Partial,Required,ReadonlyArray}
sinks:
  code: |
    eval
    {Function,AsyncFunction}(-1)
    **.$where=
  import: |
    {require,import}
  regex: |
    RegExp
  mass-assignment: |
    Object.assign(1) unless 0 ~ ^\{\}$
sanitizers:
  all: |
    {Number,Boolean,BigInt,Date,parseInt,parseFloat}
    Number.{parseInt,parseFloat}
    Math.*
    **.{digest,toISOString,toFixed,getTime}
  "html, command, ssrf, redirect, ldap, /, '": |
    encodeURIComponent
  html: |
    {encodeURI,JSON.stringify}
  regex: |
    RegExp.escape
  text: |
    RegExp
accepts:
  all: |
    Number.{isInteger,isSafeInteger,isFinite}
    isFinite
rejects:
  all: |
    {Number.,}isNaN
operations:
  module: |
    {require,import}
  same: |
    **.{toLowerCase,toUpperCase,toLocaleLowerCase,trim,trimStart,trimEnd,normalize,padStart,padEnd,valueOf,sort,reverse,flat,bind,catch,finally,text,arrayBuffer}(self)
    {Object.freeze,Promise.resolve,Promise.all,structuredClone,util.promisify,promisify,Buffer.from,Buffer.concat,Uint8Array}
  text: |
    String
    **.toString(self)
  regex: |
    RegExp
  nothing: |
    {len,Array.isArray,Buffer.alloc,Symbol}
    console.*
  error: |
    {Error,TypeError}
  part: |
    **.{slice,substring,substr,charAt}(self)
  splits: |
    **.split(self)
  joins: |
    **.join(0, self)
  concatenates: |
    **.concat(self, ...)
  formats percents: |
    util.format(0, 1...)
  replaces once: |
    **.replace(self, 0, 1)
  replaces: |
    **.replaceAll(self, 0, 1)
  parses: |
    {JSON,json5,qs,querystring,yaml,js-yaml,destr}.{parse,load}
  holds: |
    {JSON.stringify,encodeURI,btoa,marked,marked.marked,marked.parse,marked.marked.parse}
  decodes: |
    {decodeURIComponent,decodeURI,unescape,atob,querystring.unescape,he.decode}
  gets: |
    **.{get,getAll}(self, 0, none)
  item: |
    **.at(self)
  removes: |
    **.{pop,shift}(self, 0, none)
  sets: |
    **.set(self, 0, 1)
  appends: |
    **.{push,unshift,add}(self, ...)
  updates: |
    Object.assign(0, 1...)
  table: |
    {Map,Object.fromEntries}
  list: |
    {Set,Array.from}
  keys: |
    {Object.keys,Object.getOwnPropertyNames,Reflect.ownKeys}
    **.keys(self)
  values: |
    Object.values
    **.values(self)
  entries: |
    Object.entries
    **.entries(self)
  each: |
    **.{map,flatMap,forEach}(self, 0)
  filters: |
    **.filter(self, 0)
  finds: |
    **.{find,findLast}(self, 0)
  any: |
    **.some(self, 0)
  all: |
    **.every(self, 0)
  then: |
    **.then(self, 0)
  reduces: |
    **.reduce(self, 0, 1)
  position: |
    **.{indexOf,lastIndexOf}(self, 0)
  contains: |
    **.{includes,has,hasOwnProperty}(self, 0)
    {Object.hasOwn,Object.prototype.hasOwnProperty.call}(0, 1)
  starts with: |
    **.startsWith(self, 0)
  ends with: |
    **.endsWith(self, 0)
  searches: |
    **.test(0, self)
    **.exec(0, self) if self ~ ^/.+/[a-z]*$
    **.match(self, 0)
  exits: |
    process.exit
  calls: |
    **.call(self, 1...)
    **.apply(self, 1)
