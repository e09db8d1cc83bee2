rules:
  - id: go-weak-hash
    severity: INFO
    message: MD5 and SHA-1 have known collisions.
    metadata:
      cwe: [328, 327]
      fix: Use `crypto/sha256`.
      mentions: \b(md5|sha1)\.
    patterns: &weak-hash
      - pattern-either:
          - pattern: md5.New()
          - pattern: md5.Sum(...)
          - pattern: sha1.New()
          - pattern: sha1.Sum(...)

  - id: go-weak-hash-of-secret
    severity: ERROR
    message: MD5 or SHA-1 protects a secret or a signature here, and both are broken.
    metadata:
      cwe: [328, 327]
      fix: Use `hmac.New(sha256.New, key)` to sign, and Argon2 or bcrypt for a password.
      mentions: \b(md5|sha1)\.
      named: (?i)passw|secret|signature|\bsign|reset_?token|certificate
    patterns: *weak-hash

  - id: go-weak-cipher
    severity: ERROR
    message: This cipher is broken.
    metadata:
      cwe: [327]
      fix: Use `cipher.NewGCM` on `aes.NewCipher`, with a new random nonce for each message.
      mentions: \b(des|rc4)\.
    pattern-either:
      - pattern: des.NewCipher(...)
      - pattern: des.NewTripleDESCipher(...)
      - pattern: rc4.NewCipher(...)

  - id: go-short-key
    severity: ERROR
    message: The key is too short.
    metadata:
      cwe: [326]
      fix: Use at least 2048 bits for RSA.
      mentions: GenerateKey
    patterns:
      - pattern: rsa.GenerateKey($RANDOM, $BITS)
      - metavariable-comparison: {metavariable: $BITS, comparison: $BITS < 2048}

  - id: go-fixed-iv
    severity: ERROR
    message: The initialisation vector is constant, so equal messages encrypt alike.
    metadata:
      cwe: [329, 1204]
      fix: Fill a new one from `crypto/rand` for each message, and store it beside the result.
      mentions: NewCBCEncrypter|NewCTR|\.Seal\(
      constant: true
    patterns:
      - pattern-either:
          - pattern: cipher.NewCBCEncrypter($BLOCK, $IV)
          - pattern: cipher.NewCTR($BLOCK, $IV)
          - pattern: $AEAD.Seal($INTO, $IV, $TEXT, $DATA)
      - focus-metavariable: $IV

  - id: go-weak-random
    severity: ERROR
    message: A secret is made with `math/rand`, whose output can be predicted.
    metadata:
      cwe: [338, 330]
      fix: Use `crypto/rand`.
      mentions: \brand\.
      named: (?i)token(?!s|iz|_?(count|id|len|limit|usage))|passw|secret|nonce|salt|(\b|generate|new)otp|csrf|session_?id|(api|private|crypto|encryption|access|session)_?key|(reset|verification|invite|auth|recovery|confirmation)_?code
    patterns:
      - pattern: rand.$DRAW(...)
      - metavariable-regex: {metavariable: $DRAW, regex: '^(Int[nN]|U?[iI]nt\d\d[nN]?|Float\d\d|Perm)$'}

  - id: go-tls
    severity: ERROR
    message: The server's identity is not checked, so anyone on the way can read and alter the traffic.
    metadata:
      cwe: [295]
      fix: Leave verification on. For a private authority, add its certificate to `RootCAs`.
      mentions: InsecureSkipVerify|InsecureIgnoreHostKey
    pattern-either:
      - patterns:
          - pattern: "tls.Config{..., InsecureSkipVerify: true, ...}"
          - pattern-not: "tls.Config{..., VerifyConnection: $CHECK, ...}"
          - pattern-not: "tls.Config{..., VerifyPeerCertificate: $CHECK, ...}"
      - pattern: $CONFIG.InsecureSkipVerify = true
      - pattern: ssh.InsecureIgnoreHostKey()

  - id: go-jwt
    severity: WARNING
    message: The token's signature is not checked, so anyone can write its claims.
    metadata:
      cwe: [347]
      fix: Call `jwt.Parse` with `jwt.WithValidMethods`.
      mentions: ParseUnverified|UnsafeAllowNone
    pattern-either:
      - pattern: $PARSER.ParseUnverified(...)
      - pattern: jwt.UnsafeAllowNoneSignatureType

  - id: go-password
    severity: WARNING
    message: A password or signing key is written in the code.
    metadata:
      cwe: [798, 259]
      fix: Read it from the environment or a secret store, and change it if it was ever real.
      mentions: (?i)(password|passwd|secret(_?key)?|(jwt|signing)_?key)( \w+)?\s*(:?=+|:)\s*(\[\]byte\()?"
      hides_strings: true
    patterns:
      - pattern-either:
          - pattern: $NAME = $TEXT
          - pattern: var $NAME = $TEXT
          - pattern: const $NAME = $TEXT
          - pattern: "$RECORD{..., $NAME: $TEXT, ...}"
          - pattern: $NAME == $TEXT
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)^[\w.]*(password|passwd|secret_?key|jwt_?(secret|key)|client_?secret|signing_?key)$
      # Not a placeholder, a sentence, or the name of a field or a variable.
      - metavariable-regex:
          metavariable: $TEXT
          regex: ^(\[\]byte\()?"(?![A-Z_]+")(?!(?i:[a-z_.-]*(password|secret[_-]?key))")(?!.*(?i:your|example|xxx|\*\*\*|\.\.\.|dummy|placeholder|redacted))[^\s"{<$%/][^\s"]{3,}"\)?$
      - focus-metavariable: $TEXT
