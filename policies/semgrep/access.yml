# The words by which access checks and validation are known, as regular expressions.

# Whole identifiers, in snake_case whatever their own case.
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
  | is_(authenticated|authori[sz]ed|logged_in|admin|admin_user|owner|staff|superuser)\w* | has_(perms?|permissions?|role|access)
  | (auth|authentication|jwt|admin|roles?|csrf|csrf_view|bearer_auth|basic_auth)_(middleware|guard) | jwt_auth_guard | use_guards
  | get_server_session | admin_only | protect

# Pydantic's `validate_python` and its kin parse a value, and guard nothing.
validation_names: >-
  (?x)
  (validate(?!_(python|json|strings)$)|sanitize|sanitise)(_\w+)? | is_(safe|allowed|valid)(_\w+)? | full_clean | secure_filename | safe_join
  | url_has_allowed_host_and_scheme | compare_digest | timing_safe_equal | constant_time_compare

# What a branch does when it refuses a caller.
refusals: \b40[13]\b|HTTP_40[13]|Forbidden|Unauthori[sz]ed|PermissionDenied|NotAuthenticated|AccessDenied

access_conditions: >-
  (?x)
  \b(current_user|request\.user|req\.user|g\.user|session\.user)\b
  | \.(owner|owner_?[iI][dD]|user_?[iI][dD]|UserID|OwnerID|tenant_?[iI]d|author)\s*!=

validation_conditions: >-
  (?x)
  not\ in\ [\w.]*(?i:allow|whitelist|permitted|safe) | ![\w.]*(?i:allow|whitelist|permitted)\w*\.(includes|has)\(
  | is_relative_to\( | commonpath\( | ["']\.\./?["']

# A statement that guards a whole application, router or class.
settings: \.(use|Use|add_middleware|before_request)\(|permission_classes|authentication_classes|MIDDLEWARE

# Checks that do not make up for a stricter one.
weaker: (?i)or_?read_?only|optional

# Nor does a check that someone is signed in make up for one of their rights.
privileges: (?i)admin|staff|superuser|perm|role|owner|scope
signed_in: (?i)(?!.*(admin|staff|super|perm|role|owner|scope))\w*(log|sign|auth(?!ori)|jwt|token|current_?(active_?)?user)\w*

routers: (?i)^(\w*(app|router|routes|server|api|mux|group|fastify|admin)\w*|http|r|e|g|v\d)$

public_routes: (?i)health|live(z|ness)|ready|readiness|log_?in|sign_?(in|up)|register|robots|favicon|callback
