# What code writes to defend one kind of sink in taint.yml. Losing one asks for a review even where no flow is seen.
#
# Each value is a regular expression, searched for in a piece of code as it is spelled here:
#   a call         its name in snake_case, with the module that it was imported from, and its arguments: shlex.quote(name)
#   a comparison   as written, after a question mark: ?".." in name
#   a setting      a keyword, a key or an assigned member: autoescape=True
#   a string       between double quotes
#
# cleaners   Give back a harmless copy of their data.
# tests      Tell harmful data apart.
# settings   Make a call, a response or a list safe by being there.
# reasons    What a branch says when it turns an attack away.
# safe_ways  Do the same job as a hazard. Losing one matters only if a hazard takes its place.
# hazards    Show that code has this kind of sink.

# The repository's own functions with these names count for whatever their bodies defend.
helpers: (?i)valid|check|ensure|assert|enforce|guard|verify|safe|secure|sanit|escap|quot|clean|normali[sz]|encode|allow|block|reject|^_?is[_A-Z]|resolve\w*(path|file|dir)

# Where no hazard tells what a defence of `any` kind is for, the name of its data may.
data_names:
  path: (?i)file_?name|(file|dir|folder|dest|target|upload|rel\w*)_?path|^(dir|directory|folder)(_?name)?$
  ssrf: (?i)^(host|hostname)$|webhook|(base|server|target|remote|image|feed)_?url
  redirect: (?i)redirect|^(next|return)_?(to|url)
  command: (?i)^(cmd|command)$
  html: (?i)html|svg
  sql: (?i)^(order_?by|sort_?(by|field|column))$

kinds:
  any:
    # These say nothing of their kind, so the hazards around them or their own bodies must.
    cleaners: >-
      (?x) ^(?!url|querystring|[\w.]*unescape|[\w.]*safe_parse)[\w.]*(sanit|escape|(?<!un)quote|purif|scrub|neutrali[sz]e|(?<![a-z])(safe|secure|esc)(?![a-z]))\w*\(
      | ^[\w.]*\.(replace|replace_all|sub)\(r?[/"'`]\[
    tests: >-
      (?x) ^([\w.]*\.)?_?(is|ensure|assert|enforce|guard|reject|require|verify|check)_\w*(safe|valid|allowed|trusted|blocked|within|inside|contained)\w*\([^)]
      | ^[\w.]*\.(fullmatch|match|test|match_string)\(r?[/"'`]\^\[
      | ^[\w.]*(safe|valid|allowed|dangerous|forbidden)\w*\.(fullmatch|match|search|test|match_string)\(

  prototype:
    settings: ^"__proto__"$|^"/.*__proto__
    tests: ^\?.*__proto__|^[\w.]*(proto(type)?_pollut|(unsafe|dangerous|forbidden|safe)_(key|prop))\w*\(
    safe_ways: ^object\.create\(null
    hazards: (=|\|\| |\?\? )\{\}$

  ssrf:
    reasons: (?i)^".*(ssrf|\b(private|internal|loopback|local|reserved|non-public)\b.{0,24}\b(ips?|address(es)?|networks?|hosts?)\b.{0,20}(not allowed|blocked|forbidden|denied))
    tests: >-
      (?x) ^[\w.]*ssrf[\w.]*\( | ^[\w.]*(is|check|block|deny|reject|assert|ensure|validate)_\w*(private|internal|loopback|link_local|local|public|global|reserved|external)_(ip|ipv4|ipv6|host|hostname|address|addr|url|network)\w*\(
      | ^[\w.]*\.is_(private|loopback|link_local\w*|global)\( | ^\?.*\.is_(private|loopback|link_local|global)$ | ^(private-ip|request-filtering-agent|ssrf)
      | ^[\w.]*(safe|secure|guarded)_(fetch|get|request|http|axios|client|dial|transport|urlopen|agent|dispatcher)\w*\(
    settings: >-
      (?x) ^"(169\.254\.|100\.64\.|::ffff:|fe80:|fc00:|metadata\.google) | ipv4_mapped
      | ^(allow_redirects|follow_redirects)=False$ | ^redirect=.(manual|error).$ | ^maxRedirects=0$ | ^CheckRedirect= | ^\w+=[\w.]*(?i:ssrf)
    hazards: ^(fetch|axios[\w.]*|got[\w.]*|(requests|httpx|http|https)\.(get|post|head|request|new_request\w*)|[\w.]*urlopen)\(

  path:
    reasons: (?i)^".*((path|directory).traversal|zip.?slip|(outside|escapes?)\b.{0,30}\b(director|folder|root|workspace)|(invalid|illegal|unsafe) (file ?name|(file )?path)\b)
    cleaners: >-
      (?x) ^[\w.]*(secure|safe|sanitize|sanitise|sanitized|valid)_(\w+_)?(file_?name|file_?path|path|join|dir|folder|extract)\w*\(
      | ^(os\.path\.basename|path\.basename|filepath\.base|filenamify|sanitize-filename[\w.]*)\(
      | ^[\w.]*\.(replace\w*|sub)\(([\w.]+,\ )?[rf]?[/"'`][^,]*(\.\.|\\\.\\\.|\\\.\{2)(?!\.|\ )
    tests: >-
      (?x) ^[\w.]*(travers(al|e_attack)|is_(path_)?(within|inside|sub_?path|sub_?dir|child_path|under)|is_relative_to|commonpath|(safe|valid|allowed)_(file_?)?path|path_(is_)?(safe|allowed|within|inside))\w*\(
      | ^filepath\.is_local\( | ^\?.*["']\.\.[/\\]*["'] | ^[\w.]*\.(includes|contains|index_of|starts_?with|has_prefix)\((.*,\ )?["'`]/?\.\.[/\\]*["'`]
      | ^(?![\w.]*(url|pathname))[\w.]*\.(starts_?with|has_prefix)\(.*(\bsep\b|Separator|abspath|realpath|resolve\(|\b\w*(?i:(base|root|upload\w*|allowed\w*)_?(dir|path|folder)))
      | ^\?.*\b(dirname|basename|Base|realpath)\(.*[!=]= | ^\?.*[!=]=.*\b(basename|Base)\( | ^\?.*\ in\ .*\.parents$
    settings: ^filter=.(data|tar).$
    safe_ways: ^[\w.]*(send_from_directory|open_root|open_in_root|realpath\w*|eval_symlinks)\(
    hazards: ^(open|[\w.]*send_file|(os\.path|path|filepath)\.(join|resolve|abspath)|pathlib\.path|fs\.[\w.]+|[\w.]*extractall)\(

  command:
    cleaners: >-
      (?x) ^(shlex\.(quote|join)|pipes\.quote|shell-?quote[\w.]*|shell-?escape[\w.]*|shescape[\w.]*)\(
      | ^[\w.]*((escape|quote|sanitize|safe)_(\w+_)?(shell|bash|cmd|command|arg)s?|(shell|sh|bash)_?(escape|quote))(_\w+)?\(
    safe_ways: ^[\w.]*(exec_file\w*|spawn|spawn_sync|create_subprocess_exec|shlex\.split)\(|^subprocess\.\w+\((?!.*shell=True)
    hazards: ^(child_process\.exec(_sync)?|exec_(async|sync|promise)\w*|(async|promise)_exec|os\.(system|popen)|[\w.]*create_subprocess_shell)\((?!["'][^"']*["'][,)])|^subprocess\.\w+\((?!["'][^"']*["'],).*shell=True|^shell=true$

  argument:
    tests: ^[\w.]*\.(starts_?with|has_prefix)\((.*, )?["']-["']\)
    settings: ^"--(end-of-options)?"$

  sql:
    cleaners: ^[\w.]*((escape|quote|sanitize|safe)_(\w+_)?(sql\w*|ident\w*|literal|column\w*|table\w*)|sql_(escape|quote)\w*|sql\.(identifier|literal)|escape_id|qt_(literal|ident))\(|^[\w.]*\.replace\w*\(([\w.]+, )?(/[^,]*'/g|"'"), ["`](\$1)?''
    safe_ways: (?is)^".*\b(select|insert|update|delete|where|and)\b.*([=(,] ?|like )(\?|\$\d|%s|%\(\w+\)s|[:@]\w+)|^(sqlalchemy|sa)\.(insert|select|update|delete|bindparam)\(
    hazards: (?is)^"(?=.*\b(select\s.*\bfrom|insert\s+into|update\s.*\bset|delete\s+from|where|order\s+by)\b).*(['"]%?(\{\w*\}|\{0\}|%s)|(=|like|order by) ?\{\w*\}|(=|like) ?'%?"$)

  ldap:
    cleaners: ^[\w.]*(escape_filter|escape_rdn|escape_dn|ldap_escape|escape_ldap|ldap-escape)[\w.]*\(

  redirect:
    reasons: (?i)^".*(open|invalid|unsafe|untrusted|external) redirect
    tests: >-
      (?x) ^[\w.]*(url_has_allowed_host|(safe|valid|validate|allowed|trusted|sanitize|check)_(\w+_)?(redirect|next_url|return_(to|url)|callback_url)|redirect\w*_(is_)?(safe|valid|allowed)
      |is_(same_origin|relative_url|local_url|url_local))\w*\(
      | ^[\w.]*\.(starts_?with|has_prefix)\((.*,\ )?\(?["'`]/(/|\\\\)["'`]
    cleaners: ^[\w.]*\.(replace\w*|sub)\([rb]*[/"'`]\^\[?\\?/[\\/\]]*(\+|\{2)
    hazards: ^[\w.]*redirect\w*\(|^(href|location|Location)=

  html:
    cleaners: >-
      (?x) ^[\w.]*((escape|sanitize|sanitise|encode|clean|purify|safe|strip)_(\w+_)?(html|xml|svg|tags|attr|markdown)\w*|(html|xml)_?(escape|encode|sanitize|entities)\w*|xss\w*)\(
      | ^([\w.-]*dom_?purify[\w.]*\.sanitize|(bleach|nh3)\.clean|bluemonday[\w.]*|sanitize-html[\w.]*|escape-html[\w.]*|he\.(encode|escape))\(
      | ^(html|markupsafe|flask|django\.utils\.html|lodash|_|validator|template)\.(\w*escape\w*|format_html\w*)\(
      | ^[\w.]*\.(replace\w*|sub)\(([\w.]+,\ )?r?[/"'`]\[?[&>"']*<[&>"']*\]?[/"'`]
    tests: (^\?|^[\w.]*\.(starts_?with|has_prefix|includes|test|match)\().*javascript[:]
    settings: (?i)^"content-security-policy"$|^content.security.policy=|^"nosniff"$|^autoescape=(true|\w*select_autoescape)|^(html|unsafe|allowDangerousHtml)=false$|^(sanitize|escape_?html)=true$|^securityLevel=.strict
    safe_ways: ^(textContent|innerText)=|^document\.create_element\(|^[\w.$]*\.(text|create_text_node)\(.|^"text/plain
    hazards: ^(innerHTML|outerHTML|__html|html)=|^[\w.$]*(\.html|insert_adjacent_html|mark_safe|markup|\.http_response\w*)\(.|^"text/html|(?s:^".*<(a|b|p|h\d|div|span|li|td|img|option|strong|title|script|meta)\b.*(\{\}|%s))

  template:
    safe_ways: ^[\w.]*sandboxed_environment\(
    hazards: ^jinja2\.(environment|template)\(|^flask\.render_template_string\(

  code:
    safe_ways: ^([\w.]*(literal_eval|safe_eval|simple_eval)|json5?\.(loads|parse))\(
    hazards: ^(eval|exec|function|vm\.run\w+)\(

  deserialization:
    settings: ^weights_only=True$|^allow_pickle=False$
    safe_ways: ^(yaml\.safe_load|json\.loads?|[\w.]*(restricted|safe)_\w*(unpickler|loads?))\(
    hazards: ^((pickle|dill|cloudpickle|joblib|marshal)\.loads?|yaml\.(unsafe_|full_)?load)\(

  xml:
    settings: ^resolve_entities=False$
    safe_ways: ^defusedxml\.
    hazards: ^(lxml|xml)\.[\w.]*(parse\w*|fromstring)\(

  regex:
    cleaners: ^(re\.escape|regexp\.quote_meta|reg_exp\.escape|escape-string-regexp[\w.]*|[\w.]*escape_(string_)?reg_?exp?)\(
    hazards: ^(re\.(compile|search|match|findall|sub)|reg_exp|regexp\.\w+)\(
