# The words by which access checks are known, as regular expressions. Names are in snake_case, whatever their own case.

# Whole names. One of the repository's own functions also counts if its body refuses callers, whatever it is called.
access_names: >-
  (?x)
  (login|auth|authentication|jwt|token|admin|staff|staff_member|superuser|permissions?|roles?|scopes?|api_key|owner)_required
  | (requires?|ensure|check|verify|assert|enforce|must_be|must_have|needs?|with)_(is_|user_|has_|valid_)?
    (auth|authn|authz|authenticated|authentication|authori[sz]ed|authori[sz]ation|login|logged_in|signed_in|admin|staff
    |superuser|owner|ownership|roles?|scopes?|(\w+_)?permissions?|(\w+_)?access|api_key|jwt|token|signature|csrf\w*)
  | requires?_(user|session) | user_passes_test | roles_accepted | csrf_protect
  | (login_required|permission_required|user_passes_test)_mixin
  | get_current_(active_|admin_|super)?(user|admin|superuser) | current_(active_|super)user
  | authenticate(_(user|token|request|jwt))? | authenticated | authori[sz]e(_(user|request|roles?))?
  | is_(authenticated|authori[sz]ed|logged_in|admin|admin_user|owner|staff|superuser)(_(user|member|only|(or|and|of)_\w+))?
  | has_(perms?|permissions?|role|access)
  | (auth|authentication|jwt|admin|roles?|csrf|csrf_view|bearer_auth|basic_auth)_(middleware|guard) | jwt_auth_guard | use_guards
  | get_server_session | admin_only | protect | (protected|admin|authed|private)_procedure | current_user | roles
  | (login_required|authentication)_middleware | django_(model|object)_permissions | bearer_auth | basic_auth | jwt_verify

# Whole names that are a check only as middleware or as a decorator.
middleware_names: (?!(no|skip|optional)_)(\w+_)?auth|jwt|signed_in|logged_in|(verify|check|fetch|validate)_(user|session|token|jwt)|protected|secured|guard

# Whole names that ask whether a caller may do something. They count only in a condition.
permission_questions: (user_)?(can|may)_(access|view|read|edit|update|delete|remove|create|manage|write|upload|download|modify)\w*

# Whole names that only answer a question, so that calling them refuses nobody.
questions: has_perms?|(user_)?(is|has|can|may)_\w+

# A whole name or value, in a branch that refuses a caller.
refusals: (http_)?40[13](_\w+)?|(\w+_)?(forbidden|unauthori[sz]ed|permission_denied|not_authenticated|access_denied)(_\w+)?

# In a branch that refuses a caller for not being signed in.
sign_in_refusals: 401|unauthori[sz]ed|not_authenticated|log_?in|sign_?in

# Where a caller who is not signed in is sent.
sign_in_pages: (?i)log_?-?in|sign_?-?in

# A condition on the answer that another server gave is no access check.
client_conditions: (^|\.)(status|status_code|ok)$

# Matched against a condition as it is written.
access_conditions: >-
  (?x)
  \b(current_user|request\.user|req\.user|g\.user|session\??\.user|locals\.user)\b
  | \.(owner|owner_?[iI][dD]|user_?[iI][dD]|UserID|OwnerID|tenant_?[iI]d|author)\s*!= | \.(?i:perms?|permissions?)\.

# Whole names of calls and settings that guard an application, a router or a class.
settings: >-
  (?x) use | use_global_guards | add_middleware | add_hook | before_request | include_router | register_blueprint | mount | api_router | fast_api | group
  | (default_)?(permission|authentication)_classes | middleware | rest_framework | (method_)?decorators

# Checks that do not make up for a stricter one.
weaker: or_read_only|optional

# Nor does a check that someone is signed in make up for one of their rights.
privileges: admin|staff|superuser|perm|role|owner|scope
signed_in: (?!.*(admin|staff|super|perm|role|owner|scope))\w*(log|sign|auth(?!ori)|jwt|token|current_(active_)?user|protected)\w*

# Words in the path or the handler of a route that must be open to callers who are not signed in.
public_routes: >-
  (?x) (^|[\W_])(health\w*|live(z|ness)|ready\w?|readiness|ping|version|log_?(in|out)|sign_?(in|up|out)|regist(er|ration)|robots
  |favicon|manifest|callback|webhooks?|(forgot|reset|recover)_password|password_(reset|recovery)|(verify|confirm)_email|well_known
  |oauth\d?|oidc|sso|saml|refresh_token|token_refresh|auth_(refresh|token|verify)|unsubscribe|public)($|[\W_])
  | [:{<\[](\w+:)?\w*token

# Whole names by which a framework is told that a route is open on purpose.
declared_public: public|allow_any|allow_anonymous|login_not_required|skip_auth|no_auth

# Words that show a guard on every route of the application, which a route need not repeat.
global_guards: [DEFAULT_PERMISSION_CLASSES, LoginRequiredMiddleware, APP_GUARD, useGlobalGuards]

# The types of a Go handler's parameters, the names of a JavaScript handler's, and Python's decorators for errors.
handler_types: (gin|echo)\.Context|fiber\.Ctx|http\.ResponseWriter
handler_parameters: (_?err(or)?,)?_?req(uest)?,_?(res|response|reply)(,_?next)?|ctx(,next)?
error_handlers: (app_)?errorhandler|exception_handler

# These two are matched against an expression as dotted names, with keys as names: `req.query["id"]` is `req.query.id`.
request_data: >-
  (?x) (^|\.)(req|request)\.(params|query|body|args|form|values|json|get_json|data|get|post|query_params|path_params|match_info|param)\b
  | ^(params|input|search_params|self\.kwargs|kwargs|self\.get_argument)\b | \.search_params\b | ^ctx\.(params|query)\b
  | ^(c|ctx)\.(param|params|query|default_query|query_param|post_form|form_value)\b
  | ^(chi\.url_param|mux\.vars|get_router_param|get_query|read_body)\b | ^(r|req)\.(path_value|form_value|url\.query)\b
caller: >-
  (?x) (^|\.)(req|request|ctx|context|c|g|locals|state|session|self|this|event)\.((get|must_get|value|locals|get_\w+)\.)?
    (user|auth|account|tenant|org|organi[sz]ation|profile|project|group|household|workspace|team|uid|claims)(_id)?\b
  | (^|\.)(get_)?(current|logged_in|authenticated|auth|session|signed_in|request)_(active_)?(user|account|tenant|member)\w*
  | (^|\.)(get_user_id|get_jwt_identity|get_server_session|get_session|get_auth|\w*(user|claims)\w*_from_(context|ctx|request|token|session))\b
  | ^(user|me|auth|claims|principal|viewer|actor|identity)\b

# In the name of a field that says whose a record is.
owners: user|owner|author|creator|(created|requested|uploaded)_by|member|account|customer|tenant|(^|[._])org|team|project|group|household|workspace

# The last name of a value that picks out one record.
identifiers: _?id|pk|uuid|slug|code|\w+_(id|pk|uuid)

# The first word of a call that reads records, of one that changes them, and of one that makes them.
reading_calls: get|find|fetch|load|read|retrieve|filter|where|first|take|query|select|exec|execute|prepare|scalar|one|all
writing_calls: delete|remove|destroy|update|save|set|edit|patch
creating_calls: create|insert|add|upsert

# Words in the name of a call or an object that do not say which kind of record it deals with.
not_a_model: >-
  (?x) by | id | ids | pk | or | and | for | one | many | all | unique | throw | fail | 404 | none | object | objects | row | with | context
  | model | models | service | services | repo | repos | repository | store | dao | crud | db | database | session | prisma | manager
  | controller | handler | table | collection | self | this | tx | conn | connection | cursor | cur | pool | client | knex | api
  | async | sync | raw | sql | text | from | eq | int | str | string | number | uuid | [a-z]

# Whole names of the methods by which a base class, or a guard that is a class, turns callers away.
guarding_methods: dispatch|dispatch_request|prepare|initial|get_permissions|test_func|can_activate|call|use

# Whole names of calls that leave request data as it is: those that take it, those of its own, and those that fill a struct.
conversions: int|float|str|string|number|parse_(int|uint|float)|atoi|uuid|object_id|parse|safe_parse|model_validate|loads|u?int\d*|abs
field_readers: get|strip|trim|to_string|json
binding_calls: (should_)?bind(_json|_query|_uri)?|decode|body_parser

# Whole names of calls that make or send a response, and do not end the handler.
python_responses_that_go_on: http_exception|permission_denied|forbidden|unauthorized|http_response\w*|json_response|response|jsonify
javascript_responses_that_go_on: send|json|end|send_status|status|next
go_responses_that_go_on: error|write_header|json|string|abort_with_\w+|status
