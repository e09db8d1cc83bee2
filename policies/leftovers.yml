# What `leftovers` looks for. Patterns ignore case and white space: `\s` stands for a space.

# A whole comment that stands for code which is not there.
elision:
  code: >-
    (?:code|implementations?|logic|functions?|funcs?|methods?|class(?:es)?|file|module|components?|body|contents?|imports?|
    config(?:uration)?|settings|tests?|cases|routes|endpoints|handlers|fields|properties|props|members|attributes|styles|
    rules|steps|jobs|sections?|definitions|helpers|script|document|template|markup|dependencies|entries|lines)
  other: (?:rest\sof|remainder\sof|remaining|existing|other|previous|original|same|unchanged|keep|all\sthe|everything\selse)
  left_out: >-
    (?:unchanged|unmodified|omitted|elided|truncated|as\sbefore|as\sis|not\sshown|(?:go(?:es)?\s)?here|for\sbrevity|
    (?:remains?|stays?|is|are)\s(?:exactly\s)?the\ssame)

# Words by which code admits that it stands in for the work.
admission: >-
  \bin\sa\sreal[-\s](?:world\s)?(?:implementation|app|application|system|scenario|project|service)\b|
  \b(?:real|actual|production)\s(?:implementation|version)\s(?:would|should|will|goes)\b|
  \bin\sproduction,?\s(?:this|you|we|it)\swould\b|
  \b(?:placeholder|stub|dummy|fake|mock|simulated)\s(?:implementation|logic)\b|
  \b(?:return|returns|returning|use|using)\s(?:an?\s|some\s)?(?:mock|fake|dummy|sample|placeholder|simulated|hard-?coded)
  \s(?:\w+\s)?(?:data|values?|results?|responses?)\b|
  \b(?:mock|fake|dummy|sample|placeholder|hard-?coded)\b.{0,30}\bfor\snow\b|
  \bfor\snow\b.{0,30}\b(?:mock|fake|dummy|sample|placeholder|hard-?coded?|simulate)\b|
  \b(?:todo|fixme)\b.{0,12}\b(?:implement|replace\s(?:this\s)?with\s(?:an?\s|the\s)?(?:real|actual))|
  \bsimulate\s(?:an?\s|the\s)?(?:api|database|db|network|payment|success|successful)\b|\bpretend\s(?:that\s)?(?:it|we|the)\b
# Enough in a function that does nothing.
unfinished: \b(?:todo|fixme)\b|\bnot\syet\simplemented|\bnot\simplemented\syet|\bto\sbe\simplemented|\#\s*(?:placeholder|stub)\b|//\s*(?:placeholder|stub)\b
# What raises to say that code is missing, and what such an error says.
unimplemented: [NotImplementedError, NotImplementedException, todo, unimplemented]
unimplemented_message: \bnot\s(?:yet\s)?implemented|\bunimplemented|\btodo\b|\bimplement\sme
# A function with one of these is meant to have no body of its own.
abstract: abstract|overload|singledispatch|hookspec|virtual|dispatch

# Values, and names for values, that nobody measured.
made_up_value: \b(?:john|jane)[\s._](?:doe|smith)\b|\blorem\sipsum|\b(?:alice|bob|test|user\d?)@example\.|\b123\smain\sst|^(?:mock|fake|dummy|sample)[-_\s]
made_up_name: >-
  (?:^|_|(?-i:(?<=[a-z])(?=[A-Z])))(?:(?:mock|fake)(?:_|(?-i:(?=[A-Z])))|(?:dummy|sample|demo|placeholder)_?data)|
  (?-i:^(?:DUMMY|SAMPLE|DEMO)_[A-Z_]+S$)
random: [random, randint, uniform, randrange, gauss, rand, randn, Intn, Float64, nextInt, nextDouble, NextDouble, gen_range]

# Calls that only dress a value up, or let time pass.
wrappers: [Ok, Some, new, from, of, asList, into, to_string, to_owned, default, FromResult, completedFuture, resolve, empty,
           emptyList, emptyMap, ArrayList, HashMap, List, Dictionary, Empty, dict, list, set, tuple, jsonify, json, round,
           floor, now, sleep, Sleep, Delay, isoformat, toISOString]
# Calls that only report.
logging: (?:^|\.)_?(?:console|log|logger|logging|slog|warnings|debug|trace|tracing|traceback|ILogger)\.|(?:^|\.)(?:e?print(?:ln|f)?|puts|warn|error|info|debug|printStackTrace|WriteLine)$

# Error types that take in every failure.
broad_errors: [Exception, BaseException, Throwable, Error, RuntimeException, StandardError, SystemException]
# A value with one of these words tells the caller of the failure.
failure_words: err|fail|unavailable|unhealthy|invalid|denied|^[45]\d\d$
# Calls whose failure is commonly of no consequence.
clean_up: ^(?:a?close|unlink|remove|rm|delete|kill|terminate|cancel|abort|dispose|disconnect|destroy|shutdown|stop|clean|rollback|flush|release|quit)

# Methods of texts and lists that have no error to give.
never_fail: [strip, lstrip, rstrip, trim, lower, upper, toLowerCase, toUpperCase, startswith, endswith, startsWith, endsWith,
  splitlines, append, extend]
