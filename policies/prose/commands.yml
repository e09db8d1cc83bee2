# Commands that a description quotes, and their output.

# Programs that begin a command.
programs:
  - python python3 node deno bun tsx ts-node go cargo java mvn gradle dotnet ruby bundle rake php perl bash sh zsh make
  - just mise npm npx pnpm yarn pip uv uvx poetry pytest tox jest vitest rspec docker kubectl helm terraform curl wget
  - http git gh psql mysql sqlite3 redis-cli grep rg cd export source echo printf cat ls

# Programs that run nothing of a project.
idle_programs:
  - echo printf true false test [ cat head tail less ls tree pwd cd date sleep whoami id uname hostname which env export
  - source . set mkdir touch cp mv rm chmod wc sort uniq grep rg find sed awk tee diff stat file yes seq expr exit git gh

# After a command in a sentence, its output.
inline_output:
  - '[,:]? *(?:(?:and|which|it|I|we|now|then|still|correctly|again|on (?:main|master|this branch|the (?:base|head|branch))) )*(?:prints|printed|outputs?|returns|returned|gives|gave|shows|showed|yields|reports|reported|says|said|saw|see|got|get|→|->|=>):? *`([^`]+)`'
inline_tally:
  - '\W{0,6}(?:(?:all|with|gives|reports|passes|passed)\W{1,3})?(\d[\d,]* (?:tests? )?(?:passed|failed)\b(?:, \d+ (?:passed|failed|skipped))*)'

# After a command in a sentence, or on a line by itself, words that bring in a block of output.
leads_to_output:
  - '[^`]{0,40}\b(prints|printed|outputs?|gives|gave|shows|showed|yields|reports|saw|got)\b[^`]{0,20}'
  - ' *:'
announces_output:
  - '\W*((it|this|which|now|the|actual) )*(output|result|prints|printed|gives|outputs)\W*'

# Words that place an output before the change, or after it.
before_the_change:
  - \b(before|previously|formerly|old|originally|used to|unpatched|currently|today|repro\w*|bug|problem)\b
  - \b(on|from|against|at) \W?(the )?(main|master|develop|base|trunk|v?\d+\.\d+)\b
  - \bwithout (the|this|my) \w+
after_the_change:
  - \b(after|now|fixed|patched|with (the|this|my) (fix|change|patch|PR)|(on|in) this (branch|PR))\b

# In quoted output, what stands for text that was left out, and a remark at the end of a line.
elisions:
  - '[\[(<] *(\.\.\.|…)? *(snip\w*|truncated|omitted|elided|redacted|\d+ (more|other) \w+)[^\])>\n]{0,30}[\])>]'
  - '[\[(<]?(\.\.\.+|…)[\])>]?( *\(?(\d+ )?(more|other|output|lines?|truncated|omitted)\b.*)?'
  - '\s(#|//|←|<--?) .*'

# In quoted output, what differs from one run or machine to the next.
volatile:
  - \b\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.,]*(Z|[+-]\d\d:?\d\d)?
  - \b\d+:\d\d:\d\d[\d.]*
  - (?<![\w.])(\d+m)?\d+(\.\d+)? ?(ns|[µu]s|ms|s|secs?|seconds?|min|minutes?)\b
  - \(cached\)
  - \b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b
  - \b0x[\da-f]{6,}\b
  - \b(?=\d{0,64}[a-f])(?=[a-f]{0,64}\d)[\da-f]{7,64}\b
  - (?<![\w/.])(~|/(home|Users|root|tmp|var|private|opt|usr|mnt|app|repo|project|work\w*)|[A-Z]:)[/\\][^\s"':,)]*
  - (?<=\bline )\d+|(?<=\bpid[ =])\d+|(?<=localhost:)\d+|(?<=127\.0\.0\.1:)\d+

# A command with a gap for its reader to fill.
placeholders:
  - (?<![<\w])<[a-z][\w -]*>|(?<!\S)(\.\.\.|…)(?!\S)|\{\{|\bpath/to/|\byour[-_]\w+

# Entering a virtual environment, which the sandbox has done already.
activations:
  - (source|\.) \S*activate$

# In what a command printed, signs that the sandbox lacks something.
needs_a_network:
  - name resolution|could not resolve|network is unreachable|connection refused|failed to connect|couldn't connect|could not connect|cannot connect|name or service not known|getaddrinfo|dial tcp|\b(EAI_AGAIN|ENETUNREACH|ENOTFOUND|ECONNREFUSED|ENOTCACHED)\b|fetch failed|connection ?error
needs_a_secret:
  - (api[-_ ]?key|token|secret|password|credentials?|environment variable|_url)\b.{0,40}\b(not set|unset|missing|required|not found|not defined|must be)
  - \b(missing|no|set)\b.{0,40}(api[-_ ]?key|token|secret|password|credentials|environment variable)\b
  - KeyError.{0,3}(?-i:[A-Z][A-Z\d]*_[A-Z\d_]+)
needs_a_file:
  - no such file or directory|\bENOENT\b|can't open file|not a git repository|read-only file system|permission denied|does not exist

# A failure that comes from the project's own code, wherever it runs.
own_failures:
  - \b(AttributeError|ImportError|ModuleNotFoundError|NameError|TypeError|ReferenceError|AssertionError)\b
  - unrecognized arguments|no such (option|command)|unknown (option|flag|command)|invalid choice|unexpected argument

# A script that its author says was never meant to be committed.
throwaway:
  - \b(scratch|temp(orary)?|tmp|throw-?away|ad.?hoc|one-?off|uncommitted|untracked|local(-only)? (\w+ )?script|standalone|not (committed|included|checked in|part of)|from the issue|save[ds]? (\w+ )?as)\b

# Paths that exist only once the project is built or run.
built_files:
  - (^|/)(dist|build|out|target|tmp|node_modules)/|^lib/.*\.[cm]?js$
