# What raises a part in the map of a change. It only orders the reading: no verdict depends on it.

# Matched against names, split into lower-case words: `verifyAccessToken` is "verify access token".
topics:
  authentication:
    - auth|authn|authenticat\w+|unauthenticated|oauth\d?|oidc|saml|sso|jwt|jwks?|bearer|csrf|xsrf|totp|otp|mfa|webauthn
    - passwords?|passwd|login required|logged in
    - (?:access|refresh|id|session|api|reset) tokens?
    - (?:verify|validate|check|issue|mint|revoke|refresh|generate|extract) token(?! (?:limit|count|budget|usage))
  permissions:
    - authz|(?:un)?authori[sz]\w+|permissions?|privileges?|acls?|rbac|forbidden|cors|superuser
    - (?:allow|deny|white|black|block) ?list(?:ed)?
    - is (?:admin|staff|owner)|(?:has|check|require|requires) (?:role|roles|access|perm|perms)
    - (?:required|accepted|missing|token|user) scopes?
    - request user
  secrets:
    - secrets?|credentials?|(?:api|private|signing|secret|encryption) keys?
    - crypto|encrypt\w*|decrypt\w*|cipher|aead|hmac|nonce|bcrypt|scrypt|argon2|pbkdf2|x509|rsa|tls

# These have other meanings, and so count only in a function's own name.
functions:
  authentication:
    - log ?in|log ?out|sign ?in|sign ?out
  permissions:
    - ^(?:can|may) \w+|is allowed
  validation:
    - saniti[sz]e\w*|validate\w*|verify|escape|ssrf|traversal

# Matched against the changed code, without its comments and sentences.
sinks:
  commands:
    - subprocess\.\w+\(|os\.(?:system|popen|exec\w+)\(|\bPopen\(|child_process|exec\.Command|ProcessBuilder|Process\.Start
    - (?<![\w.])(?:eval|exec|execSync|execFile|execFileSync|spawn|spawnSync)\(|\bnew Function\(|\b(?:Command|Cmd)::new\(
    - pickle\.loads?\(|marshal\.loads?\(|yaml\.(?:unsafe_)?load\(
  sql:
    - \.(?:execute|executemany|executescript|raw|rawQuery|\$queryRaw\w*|\$executeRaw\w*)\(\s*[fF]?["'`]
    - \bcursor\.execute|\b(?:db|tx|conn)\.(?:Exec|Query|QueryRow)(?:Context)?\(|sqlx::query
    - \b(?:SELECT\b.*\bFROM|INSERT INTO|DELETE FROM|UPDATE \S+ SET|(?:ALTER|DROP) TABLE)\b
  files:
    - (?<![\w.])open\(|shutil\.(?:rmtree|move|copy\w*)\(|os\.(?:remove|unlink|chmod)\(|\.(?:unlink|extractall|write_text|write_bytes)\(
    - send_file\(|FileResponse\(|\.sendFile\(|\b(?:writeFile|readFile|createReadStream|createWriteStream|rm|unlink)(?:Sync)?\(
    - \bos\.(?:Open|OpenFile|Create|ReadFile|WriteFile|Remove|RemoveAll)\(|\bfs\w*::(?:\w+::)?(?:write|remove_\w+|rename)\(
  network:
    - \b(?:requests|httpx|axios)\.(?:get|post|put|patch|delete|request)\(|urlopen\(|(?<![\w.])(?<!def )fetch\(
    - \bhttp\.(?:Get|Post|NewRequest\w*)\(|reqwest::\w
  markup:
    - innerHTML|dangerouslySetInnerHTML|v-html|mark_safe\(|\bMarkup\(|\|\s*safe\b|template\.HTML\(|html_safe

# A line with one of these decides something.
branches: \b(?:if|elif|else|unless|for|while|loop|switch|case|match|when|catch|except|rescue|and|or)\b|&&|\|\||\s\?\s|\?\?

# In other languages without definitions, a line that is only indented anew is inert.
indentation_matters: [make, haskell, scala, python, template, notebook]

migrations:
  - "{migrations,migration,migrate}/"
  - "**/alembic/versions/"
  - "*.prisma"
  - "!{index,__init__,mod,env}.*"
