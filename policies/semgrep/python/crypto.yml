rules:
  - id: python-weak-hash
    severity: INFO
    message: MD5 and SHA-1 have known collisions.
    metadata:
      cwe: [328, 327]
      fix: Use `hashlib.sha256`, or pass `usedforsecurity=False` where nothing depends on it.
      mentions: (?i)md[245]|sha-?1?\b
    patterns: &weak-hash
      - pattern-either:
          - pattern: hashlib.md5(...)
          - pattern: hashlib.sha1(...)
          - pattern: hashlib.new("=~/(?i)^(md[245]|sha-?1?)$/", ...)
          - pattern: cryptography.hazmat.primitives.hashes.MD5()
          - pattern: Crypto.Hash.MD5.new(...)
          - pattern: Crypto.Hash.SHA1.new(...)
      - pattern-not: $HASH(..., usedforsecurity=False, ...)

  - id: python-weak-hash-of-secret
    severity: ERROR
    message: MD5 or SHA-1 protects a secret or a signature here, and both are broken.
    metadata:
      cwe: [328, 327]
      fix: Use `hmac.digest(key, message, "sha256")` to sign, and Argon2 or `hashlib.scrypt` for a password.
      mentions: (?i)md[245]|sha-?1?\b
      named: (?i)passw|secret|signature|\bsign|_sign\b|reset_?token|certificate
      # That service is asked by SHA-1, which protects nothing there.
      unless: &breach-lookup (?i)pwned|hibp
    patterns: *weak-hash

  - id: python-password-hash
    severity: WARNING
    message: A fast hash lets a stolen password be guessed billions of times a second.
    metadata:
      cwe: [916, 327]
      fix: Use Argon2, bcrypt or `hashlib.scrypt`, with a random salt.
      mentions: (?i)(sha\d|blake2)\w*\([^)]*passw
      unless: *breach-lookup
    patterns:
      - pattern: hashlib.$HASH($TEXT)
      - metavariable-regex: {metavariable: $HASH, regex: ^(sha\d|blake2)}
      - metavariable-regex: {metavariable: $TEXT, regex: '(?i).*passw'}

  - id: python-weak-cipher
    severity: ERROR
    message: This cipher or mode is broken.
    metadata:
      cwe: [327]
      fix: Use `AESGCM` or `ChaCha20Poly1305` from `cryptography`, with a new random nonce for each message.
      mentions: MODE_ECB|DES3?\.|ARC[24]|Blowfish
    pattern-either:
      - pattern: $CIPHER.new($KEY, $CIPHER.MODE_ECB, ...)
      - patterns:
          - pattern: $CIPHER.new(...)
          - metavariable-regex: {metavariable: $CIPHER, regex: '^(DES3?|ARC[24]|Blowfish)$'}

  - id: python-fixed-iv
    severity: ERROR
    message: The initialisation vector is constant, so equal messages encrypt alike.
    metadata:
      cwe: [329, 1204]
      fix: Make a new one with `os.urandom` for each message, and store it beside the result.
      mentions: AES\.new|\bmodes\.
      constant: true
    patterns:
      - pattern-either:
          - pattern: AES.new($KEY, $MODE, $IV)
          - pattern: AES.new(..., iv=$IV, ...)
          - pattern: AES.new(..., nonce=$IV, ...)
          - pattern: modes.$MODE($IV, ...)
      - focus-metavariable: $IV

  - id: python-fixed-salt
    severity: WARNING
    message: The salt is constant, so one table of guesses serves for every password.
    metadata:
      cwe: [760]
      fix: Make a new salt with `os.urandom(16)` for each password, and store it beside the hash.
      mentions: (?i)pbkdf2|scrypt|hashpw
      constant: true
    patterns:
      - pattern-either:
          - pattern: hashlib.pbkdf2_hmac($HASH, $PASSWORD, $SALT, ...)
          - pattern: hashlib.scrypt(..., salt=$SALT, ...)
          - pattern: PBKDF2HMAC(..., salt=$SALT, ...)
          - pattern: bcrypt.hashpw($PASSWORD, $SALT)
      - focus-metavariable: $SALT

  - id: python-weak-random
    severity: ERROR
    message: A secret is made with `random`, whose output can be predicted.
    metadata:
      cwe: [338, 330]
      fix: Use `secrets.token_urlsafe()` or `secrets.choice`.
      mentions: \b(random|rand(int|range|bytes)|getrandbits|choices?|sample|uniform)\s*[.(]
      named: (?i)token(?!s|iz|_?(count|id|len|limit|usage))|passw|secret|nonce|salt|(\b|_)otp|csrf|session_?(id|key)|(api|private|crypto|encryption|access)_?key|(reset|verification|invite|auth|recovery|confirmation)_?code
      name_explained_by: \bsecrets\.\w+\(|\burandom\(
    patterns: &weak-random
      - pattern: random.$DRAW(...)
      - metavariable-regex:
          metavariable: $DRAW
          regex: ^(random|randint|randrange|randbytes|getrandbits|choices?|sample|uniform|\w+variate|gauss)$

  - id: python-weak-random-nearby
    severity: INFO
    message: "`random` is used beside secrets or sessions, and its output can be predicted."
    metadata:
      cwe: [338, 330]
      fix: Use `secrets` if anyone gains by guessing the value.
      mentions: \b(random|rand(int|range|bytes)|getrandbits|choices?|sample|uniform)\s*[.(]
      context: (?i)passw|secret|cookie|session|credential|captcha|ascii_(letters|uppercase)|string\.(digits|hexdigits)|def \w*(key|code|pin|_id)\b
    patterns: *weak-random

  - id: python-tls
    severity: ERROR
    message: The server's certificate is not checked, so anyone on the way can read and alter the traffic.
    metadata:
      cwe: [295]
      fix: Leave verification on. For a private authority, pass its certificate as `verify=` or `cafile=`.
      mentions: (verify\w*|validate_certs?|\bssl)\s*=|_create_unverified|CERT_NONE
    pattern-either:
      - patterns:
          - pattern: $CALL(..., verify=False, ...)
          - metavariable-regex:
              metavariable: $CALL
              regex: (?s)^(.*\.)?(get|post|put|patch|delete|head|options|request|stream|send|client|resource|\w*Client|\w*Transport)$
      - patterns:
          - pattern: $CALL(..., $OPTION=False, ...)
          - metavariable-regex: {metavariable: $OPTION, regex: '^(verify_ssl|ssl_verify|verify_certs|validate_certs?)$'}
      - pattern: aiohttp.TCPConnector(..., ssl=False, ...)
      - pattern: $SESSION.verify = False
      - pattern: ssl._create_unverified_context
      - pattern: $CONTEXT.verify_mode = ssl.CERT_NONE
      - pattern: $CALL(..., $OPTION=ssl.CERT_NONE, ...)
      - pattern: $CALL(..., cert_reqs="CERT_NONE", ...)

  # These clients of the standard library and ldap3 encrypt without checking who answers, unless told to.
  - id: python-tls-default
    severity: WARNING
    message: This client does not check the server's certificate unless it is given a context that does.
    metadata:
      cwe: [295]
      fix: Pass `ssl.create_default_context()`; for ldap3, `tls=Tls(validate=ssl.CERT_REQUIRED)`.
      mentions: (SMTP|IMAP4|POP3)_SSL|FTP_TLS|use_ssl|starttls
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: smtplib.SMTP_SSL(...)
              - pattern: imaplib.IMAP4_SSL(...)
              - pattern: poplib.POP3_SSL(...)
              - pattern: ftplib.FTP_TLS(...)
              - pattern: ldap3.Server(..., use_ssl=True, ...)
          - pattern-not: $CLIENT(..., context=$CONTEXT, ...)
          - pattern-not: $CLIENT(..., ssl_context=$CONTEXT, ...)
          - pattern-not: $CLIENT(..., tls=$CONTEXT, ...)
      - patterns:
          - pattern: $SERVER.starttls()
          - pattern-inside: |
              import smtplib
              ...

  - id: python-jwt
    severity: ERROR
    message: The token's signature is not checked, so anyone can write its claims.
    metadata:
      cwe: [347]
      fix: Call `jwt.decode(token, key, algorithms=["RS256"])` with verification on.
      mentions: (?i)verify_signature|jwt\.decode|algorithms\s*=
      # Reading the issuer first, to choose the key for a second call, is sound.
      context: (?s)^(?!(.*\.decode\(\s*\w+,){2})
    pattern-either:
      - pattern: '$JWT.decode(..., options={..., "verify_signature": False, ...}, ...)'
      - pattern: jwt.decode(..., verify=False, ...)
      - pattern: $JWT.decode(..., algorithms=[..., "=~/(?i)^none$/", ...], ...)

  - id: python-password
    severity: WARNING
    message: A password or signing key is written in the code.
    metadata:
      cwe: [798, 259]
      fix: Read it from the environment or a secret store, and change it if it was ever real.
      mentions: '(?i)(password|passwd|secret_?key|jwt_?secret|client_secret|signing_key)["''\]]*\s*(:[^=\n]*)?(==?|,)[\s(]*b?["'']'
      literal: true
      hides_strings: true
    patterns:
      - pattern-either:
          - pattern: $NAME = $TEXT
          - pattern: $CONFIG[$NAME] = $TEXT
          - pattern: $CALL(..., $NAME=$TEXT, ...)
          - pattern: $NAME == $TEXT
          - pattern: os.environ.get($NAME, $TEXT)
          - pattern: os.getenv($NAME, $TEXT)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)^["']?[\w.]*(password|passwd|secret_?key|jwt_?secret|client_secret|signing_key)["']?$
      # Not a placeholder, a sentence, or the name of a field or a variable.
      - metavariable-regex:
          metavariable: $TEXT
          regex: ^(b?["'])?+(?![A-Z_]+["']?$)(?!(?i:[a-z_.-]*(password|secret[_-]?key))["']?$)(?!.*(?i:your|example|xxx|\*\*\*|\.\.\.|dummy|placeholder|redacted))[^\s"'{<$%/][^\s"']{3,}["']?$
      - focus-metavariable: $TEXT

  - id: python-jwt-key
    severity: WARNING
    message: Tokens are signed with a key that is written in the code.
    metadata:
      cwe: [798, 321]
      fix: Read the key from the environment or a secret store.
      mentions: jwt\.encode
      constant: true
      hides_strings: true
    patterns:
      - pattern: jwt.encode($CLAIMS, $KEY, ...)
      - focus-metavariable: $KEY
