# Python's built-in functions and types.
spellings:
  # A type, or a parameter's default, that lets no free text through.
  harmless type: ^(Annotated\[|Optional\[|list\[|List\[)*(\w+\.)*(int|float|bool|UUID\d?|Decimal|date|datetime|Literal|\w*Enum|\w*Choices|(Positive|Strict|NonNegative)\w+|conint|IPv\w+)\b(?!.*\bstr\b)|\b(pattern|regex)=
  harmless field: =\s*\w+\.(Integer|Float|Decimal|Boolean|Date|DateTime|UUID|Slug|Regex|\w*Choice|Select|Radio|PrimaryKeyRelated)Field\(|fields\.(Int|Float|Bool|Date|UUID|Enum)|\b(pattern|regex)=
  injected: \b(Depends|Security|Provide|Dependency)\b|^(\w+Dep|Current\w+|(\w+\.)?\w*(Context|Info|Response|BackgroundTasks|Session|Connection|WebSocket|Scopes|State))\b
  # The decorators and the name of a view whose first parameter is the request.
  view: '@\S*(_required|api_view|csrf_exempt|action)\b|@require_|\.(get|post|put|patch|delete|retrieve|destroy|update|partial_update)$'
  # The names below are those of calls that cannot be resolved. A lookup fetches by its arguments and returns none.
  lookup: ^_?a?(get|find|fetch|load|lookup|query|select|list|read|retrieve|search|filter|exclude|execute|scalars?|first|xpath|open|urlopen|post|put|request|send|run|check_output|check_call|call|popen|Popen|getenv|listdir|glob|create|insert|delete|remove|eval|authenticate|count|connect)(_\w+|all|one|many)?$
  test: (?i)^_?(is_?(?!o)\w+|has_\w+|\w*(valid|allowed|permitted|trusted|blocked|forbidden)\w*|(assert|ensure|verify|check)_?(?!output|call|dir|exist|auth|perm|access|user|owner|rate|pass|pw|point)\w*)$
  cleaning: (?i)sanit|escap|quot|clean|safe|secure|slug|normali[sz]
  runs what options say: &programs (^|/)(git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|kubectl|helm|docker|npm|npx|pip|yt-dlp|youtube-dl|nmap|psql|mysql|openssl|sendmail|rg)(\.exe)?$
aliases:
  eval: |
    builtins.eval
  exec: |
    builtins.exec
  open: |
    {builtins,io}.open
attributes:
  generic type: |
    {typing,typing_extensions}.{Annotated,Optional,Union,List,Sequence,Type,ClassVar,Final,Iterable}
    {Annotated,Optional,List,list,set,type}
sinks:
  code: |
    {eval,exec}
  import: |
    __import__
  path: |
    open(0|file)
  mass-assignment: |
    setattr(1)
    **.__dict__.update
sanitizers:
  all: |
    {int,float,bool,complex,round,abs,ord,hash,range,sum,hex}
    **.{hexdigest,digest,hex,isoformat,strftime,strptime,fromisoformat,intersection}
raises:
  all: |
    {int,float}
accepts:
  all: |
    **.{isalnum,isalpha,isdigit,isdecimal,isnumeric,isidentifier}(self)
operations:
  same: |
    **.{lower,upper,casefold,title,capitalize,copy,encode,decode,expandtabs,ljust,rjust,center,zfill,getvalue}(self)
    {typing.,}cast(1)
    {copy.copy,copy.deepcopy,textwrap.dedent,compile,bytes,bytearray,iter,staticmethod}
  text: |
    {str,repr,format,ascii}
  nothing: |
    {len,type,id,hasattr,callable,print,issubclass}
    **.{count,exists,is_file,is_dir,is_valid,validate_on_submit}
  either: |
    {min,max}(...)
    next(0, 1)
  strips: |
    **.{strip,lstrip,rstrip,removeprefix,removesuffix}(self, 0)
  splits: |
    **.{split,rsplit,splitlines,partition,rpartition}(self)
  joins: |
    **.join(self, 0)
  formats braces: |
    **.{format,format_map}(self, ...)
  formats percents: |
    **.__mod__(self, ...)
  replaces: |
    **.replace(self, 0, 1)
  gets: |
    **.{get,getlist,getall,getone,get_list}(self, 0|key, 1|default)
  removes: |
    **.{pop,popleft}(self, 0, 1)
  attribute: |
    getattr(0, 1)
  sets: |
    **.{setdefault,set}(self, 0, -1)
  appends: |
    **.{append,add,appendleft,put,put_nowait}(self, ...)
    **.insert(self, 1...)
  extends: |
    **.extend(self, 0)
  updates: |
    **.update(self, ...)
  table: |
    {dict,collections.OrderedDict}
  list: |
    {list,tuple,set,frozenset,sorted,reversed,collections.deque}
  keys: |
    **.keys(self)
  values: |
    **.values(self)
  entries: |
    **.items(self)
  enumerates: |
    enumerate
  zips: |
    zip(...)
  each: |
    map(1, 0)
  filters: |
    filter(1, 0)
  any: |
    any
  all: |
    all
  position: |
    **.{find,rfind}(self, 0)
  starts with: |
    **.startswith(self, 0)
  ends with: |
    **.endswith(self, 0)
  subset: |
    **.issubset(self, 0)
    **.issuperset(0, self)
  has type: |
    isinstance(0, 1)
  exits: |
    {exit,quit,sys.exit,os._exit}
  calls: |
    **.{delay,remote,spawn}(self, ...)
  error: |
    {Exception,ValueError}
