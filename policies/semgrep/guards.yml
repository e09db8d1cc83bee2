# Tests that make a value safe, as regular expressions on one condition. § stands for the value.
# A condition is tried as written, and again with its variables replaced by what they were assigned.
# Quotes are single; `not in`, `!=` and `is None` have been turned into the opposite outcome of the plain test.
# `any` serves every rule; a rule picks one more group with `metadata.guards`.

# A call that stands as a statement is looked at only if it matches this.
checking_calls: (?i)valid|safe|allowed|permitted|trusted|assert|ensure|verify|check|relative_to|^[\w.]*(int|float|UUID|ip_address)\(

any:
  when_true:
    # One of a known set.
    - ^(\w+\()?§(\.\w+\((\'.?\')?\))*\)? in [^§']
    - ^[^§']*\[[^§]*\]\.includes\(§\)$
    - ^[\w.]+\.(includes|has|hasOwnProperty|contains|Contains|Has)\(§(\.\w+\(\))*( as \w+)?\)$
    - ^(slices\.Contains|Object\.hasOwn)\([^§]+, §\)$
    - ^Object\.(keys|values)\([^§]+\)\.includes\(§( as \w+)?\)$
    - ^[\w.]+(\[§\]|\.get\((\w+=)?§\))$
    - ^§(\.\w+\(\))* ?== ?('[^']+'|[A-Z][\w.]+)$
    # Only harmless characters.
    - ^§ in '[\w .-]+'$
    - ^§(\.\w+\([^§()]*\))*\.is(alnum|alpha|digit|decimal|numeric|identifier)\(\)$
    - ^(?!.*\.[*+])(?!.*\[\^).*\bfullmatch\((.*, )?(str\()?§\)
    - ^(?!.*\.[*+])(?!.*\[\^).*(\$|\\Z)'.*\b(match\(|, )§\)
    - ^(?!.*\.[*+])(?!.*\[\^).*\^.*\$.*(\.test|\.MatchString|\.search)\(§\)$
    - ^§\.match\(/\^(?!.*\.[*+])(?!.*\[\^).*\$/\w*\)$
    - ^all\(.*( in |\.is\w+\().* for \w+ in (ast\.walk\(.*)?§
    - ^set\(§\)( <= |\.issubset\()
    - ^isinstance\(§, \(?(int|float|bool)(, (int|float))*\)?\)$
    - ^(Number\.is(Safe)?Integer\(§\)|typeof § ?== ?'number')$
    - ^(strconv\.(Atoi|Parse\w+)|uuid\.Parse|net\.ParseIP|netip\.ParseAddr|net\.isIP\w*)\(§
    # A function whose name says that it validates.
    - &validator (?i)^(await )?[\w.]*(?<!in)(?<!un)(?<!dis)(valid|safe(?!parse|_load)|allowed|permitted|trusted|whitelist|allowlist|is_?(alphanumeric|uuid|int|ip|fqdn)\b)\w*\(.*§
  when_false:
    - ^any\(.* not in .* for \w+ in §
    - ^re\.search\(r?'\[\^[^']*', §\)$
    - ^/\[\^.*/\w*\.test\(§\)$
    - ^isNaN\((Number\()?§\)
    - ^set\(§\) - [^§]+$
    - ^[\w.]+\.indexOf\(§\) ?(== ?-1|< ?0)$
    - (?i)^[\w.]*(invalid|unsafe|disallowed|forbidden)\w*\(.*§
  # As a statement of its own, which raises.
  when_calls:
    - *validator
    - (?i)^(await )?[\w.]*\b_?(assert|ensure|verify|check)_?(?!output|call|dir|exist|auth|perm|access|user|owner|rate)\w*\(.*§
    - ^(int|float|(uuid\.)?UUID|(ipaddress\.)?ip_address)\(§\)$
  # Whichever way they come out, these may or may not be enough.
  when_unclear:
    - '''[^\w'']+'' in §'
    - §(\.\w+\(\))*\.(starts[wW]ith|ends[wW]ith|includes|indexOf|match|find|count)\(
    - \b(match|search|fullmatch|findall|test|MatchString|Contains|ContainsAny|HasPrefix|HasSuffix)\(.*§
    - ^(any|all)\(.*§(?!\[|\.get\()
    - \.(some|every)\(.*§
    - (?i)\b(is_?(?!instance|array|file|dir|empty|nil)|check|verify|contains|has_?(?!attr|own))\w+\(([^()]*, )?§[,)]

path:
  when_true:
    - (realpath|abspath|normpath|resolve|normalize|Clean|Abs|Join|path\.join(?=.*startsWith)|EvalSymlinks)\(.*§.*\.starts[wW]ith\(
    - §.*\.resolve\(.*\.(startswith|is_relative_to)\(
    - (realpath|abspath|normpath)\(.*§.*\.is_relative_to\(
    - ^strings\.HasPrefix\(.*(Clean|Abs|Join|EvalSymlinks)\(.*§
    - commonpath\(.*§
    - ' in .*§.*\.resolve\(.*\.parents$'
    - §.*\.resolve\(\)\.parent ?==
    - ^filepath\.IsLocal\(§\)
    - ^§ ?==.*\b(basename|Base)\(§\)|\b(basename|Base)\(§\) ?== ?§
    - ' in os\.listdir\('
  when_false:
    - ^'(\.\./?|/)' in (str\()?§
    - §\.includes\('(\.\./?|/)'\)
    - ^strings\.Contains(Any)?\(§, '(\.\./?|/[^']*)'\)
    - \b(relative|relpath|Rel)\(.*§.*'\.\.
  when_calls:
    - §.*\.resolve\(.*\.relative_to\(

url:
  when_true:
    - §.*\.(netloc|hostname|host|origin|Host|Hostname\(\))(\.\w+\(\))*( in [^']| ?== ?(?!''))
    - \.(includes|has|Contains)\(.*§.*\.(hostname|host|origin|Host|Hostname\(\))\)$
    - \[.*§.*\.(Host|Hostname\(\))\]$
    - §.*\.(hostname|host)\.ends[wW]ith\([f]?['`]\.
    - url_has_allowed_host_and_scheme\((url=)?§
    - ^§\.starts[wW]ith\('(https?://[^/']+/|/\w)
    - ^strings\.HasPrefix\(§, '(https?://[^/']+/|/\w)
    - §.*\.(netloc|Host) ?== ?''$
    - §.*\.is_global$
  when_false:
    - §.*\.netloc$
    - §.*\.is_private$
    - ^§\.starts[wW]ith\('//'\)|^strings\.HasPrefix\(§, '//'\)

# A value inside a quoted literal cannot leave it without a quote.
quotes:
  when_false:
    - ^'\\?'' in §$
    - ^§\.includes\('\\?''\)$

keys:
  when_true:
    - ^typeof § ?== ?'string'$
    - ^isinstance\(§, str\)$

prototype:
  when_false:
    - __proto__
