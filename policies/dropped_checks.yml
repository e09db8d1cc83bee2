# The words by which a step that protects something is known, as regular expressions over names in snake_case.
# A step that has none of them may still be known by its body, or by the answer that it gives.

# In the name of a function that is called or passed on.
escaping_calls: >-
  (?x) (^|_)((?<!query_)(?<!path_)escaped?|esc|saniti[sz]e[dr]?|purify|xss|strip_?(tags|html)
  |html_?(encode|entities)|clean_(html|url|path)|format_html|redact)(_|$)
access_calls: >-
  (?x) (^|_)(authenticated?|authori[sz]ed?|[cx]srf|acl|ownership)(_|$)
  | (^|_)(is|has|check|verify|ensure|requires?|req|assert|enforce|deny|must|validate|only)_(\w+_)?
    (auth\w*|admin|staff|super_?user|owner|member(ship)?|perms?|permissions?|privileges?|roles?|rights?|access|scopes?|sign_?in|login
    |password|signature|session|token|totp|otp|2fa|mfa|visible|visibility|banned|suspended|hidden)($|_(of|or|and|for|to|in|on|user|only|access|async|sync|check|level|mode)(_|$))
  | (^|_)(can|cannot|may)(_(do|access|view|see|read|edit|update|delete|remove|create|manage|write|upload|download|modify|admin|share|post)|$)
  | (admin|auth\w*|write)_middleware | _(login|auth|admin|permissions?)_required | ^(require_(post|http_methods)|admin_view|deny_\w+)$
  | ^(invalidate|revoke|clear_all|regenerate|rotate)_(\w+_)?(sessions?|tokens?) | _(for|by|of)_(user|owner|tenant)$
  | (visible|accessible)_(to|by|for) | ^(get|find|fetch|load|delete|update)_\w*(_(of|for|in)_\w+_by_id|by_id_(and|for)_)
validation_calls: >-
  (?x) (^|_)(validate(?!_(python|json|strings)$)|validator|(?<!mark_)safe(?!_(parse|json|string))|unsafe|safejoin|ssrf
    |(white|black|allow|deny|block)_?list(ed)?|rate_?limit(er)?|throttle)(_|$)
  | (^|_)(is|has|check|ensure|assert)_(\w+_)?
    (valid|allowed|trusted|blocked|forbidden|private|loopback|local_(host|ip|addr)\w*|symlink|within|inside|contained|same_(site|origin)|origin|dangerous)
  | ^(verify|valid_\w+|full_clean|secure_filename|url_has_allowed_host_and_scheme|compare_digest|timing_safe_equal|constant_time_compare
    |has_own(_property)?|is_relative_to|commonpath|max_bytes_reader|limit_reader)$

# In a test by which a function gives up.
access_tests: >-
  (?x) (^|_)(auth$|authenticated|authori[sz]ed|admin|staff|super_?user|owner|perms?|permissions?|privileges?|roles?|acl|[cx]srf|tenant
  |verified|two_factor|totp|suspended|banned|protected|is_public|is_private|anonymous|guest|expired)(_|$)
validation_tests: >-
  (?x) (^|_)(allowed|permitted|(white|black|allow|deny|block)_?list(ed)?|safe|unsafe|trusted|forbidden|blocked|reserved|loopback
  |scheme|protocol|valid|hostname|origin|is_abs(olute)?|max_\w*(size|length|bytes))(_|$) | ^\.\./?$

# Whole names that show a function to deal with a request or with who sent it.
request_names: (\w+_)?(req|request|res|response|ctx|context|socket|http|session|user|uid|claims|auth|url|host(name)?)(_id)?

# In what a branch raises, logs or answers, when it turns input away as an attack or as beyond a limit.
rejections: >-
  (?x) not_(be_)?(allowed|permitted) | (only|are|is)_allowed | must_not | disallowed | forbidden | blocked | denied | unsafe | insecure
  | travers | outside_(of|the|root|base) | malicious | injection | too_(large|long|big|many) | exceeds | ^4(13|29)$ | authentication | symbolic_link
  | refus(ed|ing) | rejected | (^|[\W_])(invalid|illegal|bad)_(?!request)[a-z]

# Two of these that must be equal tie a record to its owner or its parent.
record_ids: (^|[._])(id|pk|uid|uuid|user|owner)$

# In the name or the arguments of an access check, the higher right first.
rights_to_manage: (^|[\W_])(admin|owner|superuser)([\W_]|$)
rights_to_change: (^|[\W_])(write|modify|edit|update|change|delete|manage)([\W_]|$)

# In the name of a service's method that reads or changes records, wherever the verb stands.
record_calls: (^|_)(get|list|find|update|delete)(_|$)

# Whole names of the filter that picks a record, and of one beside it that holds it to its parent.
own_keys: _?id|pk|uuid|(id|pk)__in
parent_keys: \w+_(id|pk)

# The last names of a value that says whose a record is, and such a column in the condition of a SQL statement.
scopes: >-
  (?x) (^|[._])(user|owner|author|creator|created_by|member|account|tenant|org|organi[sz]ation|team|project|workspace|repo|repository)
  ([._]+(id|pk|slug|u?uid|in))?$ | (^|\.)[ug]id$
scopes_in_sql: (?i)(?:^|\b(?:where|and)\s+)[\w."`]*?((?:user|owner|author|account|tenant|org\w*|team|project|workspace|repo)_?id)["`]?\s*(?:=|in\b)

# In a test against a list of what is allowed.
allow_lists: allowed|(allow|white)_?list

# In the name of a list of what is refused or withheld.
deny_lists: (^|_)(unsafe|dangerous|den(y|ied)|(black|deny|block)_?list|blocked|forbid(den)?|disallowed|admin_only|protected|restricted|sensitive)(_|$)

# In the tag of a Go field that a client may neither see nor set.
hiding_tags: (json|form):"-"

# Whole names of options that protect when they are on.
protective_options: http_?only|same_?site|sandbox|write_only

# Whole names by which a page is given text, and by which it is given HTML.
text_sinks: text_content|inner_text|text|create_text_node
html_sinks: inner_html|outer_html|html|insert_adjacent_html|dangerously_set_inner_html|mark_safe|markup|safe_string

# In a validation that protects even in a browser.
addresses: url|uri|href|redirect|origin|protocol|scheme|javascript

# Whole names of the methods that a framework calls, where it has a laxer one of its own.
overridden_methods: >-
  (?x) get_(queryset|object|permissions) | (has|check)_\w*permissions? | dispatch | prepare | test_func | perform_\w+
  | (validate|clean)(_\w+)? | check_(origin|xsrf_cookie)

# Whole names of what a check calls to let a request pass.
passing_calls: next|call_next|get_response|f|fn|func|view(_func)?
