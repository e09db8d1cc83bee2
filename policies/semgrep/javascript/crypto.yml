rules:
  - id: javascript-weak-hash
    severity: INFO
    message: MD5 and SHA-1 have known collisions.
    metadata:
      cwe: [328, 327]
      fix: Use `createHash("sha256")`.
      mentions: createHash|CryptoJS
    patterns: &weak-hash
      - pattern-either:
          - pattern: $CRYPTO.createHash("=~/(?i)^(md[45]|sha-?1)$/")
          - pattern: createHash("=~/(?i)^(md[45]|sha-?1)$/")
          - pattern: CryptoJS.MD5(...)
          - pattern: CryptoJS.SHA1(...)

  - id: javascript-weak-hash-of-secret
    severity: ERROR
    message: MD5 or SHA-1 protects a secret or a signature here, and both are broken.
    metadata:
      cwe: [328, 327]
      fix: Use `createHmac("sha256", key)` to sign, and Argon2 or `scrypt` for a password.
      mentions: createHash|CryptoJS
      named: (?i)passw|secret|signature|\bsign|reset_?token|certificate
    patterns: *weak-hash

  - id: javascript-password-hash
    severity: WARNING
    message: A fast hash lets a stolen password be guessed billions of times a second.
    metadata:
      cwe: [916, 327]
      fix: Use Argon2, bcrypt or `scrypt`, with a random salt.
      mentions: createHash
    patterns:
      - pattern-either:
          - pattern: $CRYPTO.createHash(...).update($TEXT, ...)
          - pattern: createHash(...).update($TEXT, ...)
      - metavariable-regex: {metavariable: $TEXT, regex: '(?i).*passw'}

  - id: javascript-weak-cipher
    severity: ERROR
    message: This cipher or mode is broken.
    metadata:
      cwe: [327]
      fix: Use `createCipheriv("aes-256-gcm", key, iv)` with a new random IV for each message.
      mentions: createCipher|CryptoJS
    pattern-either:
      - pattern: $CRYPTO.createCipheriv("=~/(?i)^(des|rc[24]|bf|blowfish|.*-ecb)/", ...)
      - pattern: createCipheriv("=~/(?i)^(des|rc[24]|bf|blowfish|.*-ecb)/", ...)
      - pattern: crypto.createCipher(...)
      - pattern: CryptoJS.mode.ECB
      - pattern: CryptoJS.DES.encrypt(...)
      - pattern: CryptoJS.RC4.encrypt(...)

  - id: javascript-short-key
    severity: ERROR
    message: The key is too short.
    metadata:
      cwe: [326]
      fix: Use at least 2048 bits for RSA and DSA.
      mentions: modulusLength|NodeRSA|generateKeyPair
    patterns:
      - pattern-either:
          - pattern: "({modulusLength: $BITS})"
          - pattern: "new NodeRSA({b: $BITS})"
          - pattern: "$RSA.generateKeyPair({bits: $BITS}, ...)"
      - metavariable-comparison: {metavariable: $BITS, comparison: $BITS < 2048}
      - focus-metavariable: $BITS

  - id: javascript-fixed-iv
    severity: ERROR
    message: The initialisation vector is constant, so equal messages encrypt alike.
    metadata:
      cwe: [329, 1204]
      fix: Make a new one with `randomBytes` for each message, and store it beside the result.
      mentions: createCipheriv
      constant: true
    patterns:
      - pattern-either:
          - pattern: $CRYPTO.createCipheriv($CIPHER, $KEY, $IV, ...)
          - pattern: createCipheriv($CIPHER, $KEY, $IV, ...)
      - focus-metavariable: $IV

  - id: javascript-fixed-salt
    severity: WARNING
    message: The salt is constant, so one table of guesses serves for every password.
    metadata:
      cwe: [760]
      fix: Make a new salt with `randomBytes(16)` for each password, and store it beside the hash.
      mentions: pbkdf2|scrypt
      constant: true
    patterns:
      - pattern: $DERIVE($PASSWORD, $SALT, ...)
      - metavariable-regex: {metavariable: $DERIVE, regex: '^(\w+\.)?(pbkdf2|scrypt)(Sync)?$'}
      - focus-metavariable: $SALT

  - id: javascript-weak-random
    severity: ERROR
    message: A secret is made with `Math.random`, whose output can be predicted.
    metadata:
      cwe: [338, 330]
      fix: Use `crypto.randomBytes`, `crypto.randomInt` or `crypto.randomUUID`.
      mentions: Math\s*\.random
      named: (?i)token(?!s|iz|_?(count|id|len|limit|usage))|passw|secret|nonce|salt|(\b|_|generate)otp|csrf|(api|private|crypto|encryption|access|session)_?key|(reset|verification|invite|auth|recovery|confirmation)_?code
      name_explained_by: \b(randomBytes|randomInt|randomUUID|getRandomValues)\(
    pattern: Math.random()

  - id: javascript-weak-random-nearby
    severity: INFO
    message: "`Math.random` is used beside secrets or sessions, and its output can be predicted."
    metadata:
      cwe: [338, 330]
      fix: Use `crypto.randomUUID` if anyone gains by guessing the value.
      mentions: Math\s*\.random
      context: (?i)passw|secret|cookie|session|credential|captcha
    pattern: Math.random()

  - id: javascript-tls
    severity: ERROR
    message: The server's certificate is not checked, so anyone on the way can read and alter the traffic.
    metadata:
      cwe: [295]
      fix: Leave verification on. For a private authority, pass its certificate as `ca`.
      mentions: rejectUnauthorized|strictSSL|NODE_TLS_REJECT
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: "({rejectUnauthorized: $CHECKS})"
              - pattern: "({strictSSL: $CHECKS})"
          - metavariable-regex: {metavariable: $CHECKS, regex: ^false$}
          - focus-metavariable: $CHECKS
      - pattern: process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"
      - pattern: process.env.NODE_TLS_REJECT_UNAUTHORIZED = 0
      - pattern: process.env["NODE_TLS_REJECT_UNAUTHORIZED"] = "0"

  - id: javascript-jwt
    severity: ERROR
    message: The token's signature is not checked, so anyone can write its claims.
    metadata:
      cwe: [347]
      fix: 'Call `jwt.verify(token, key, {algorithms: ["RS256"]})`.'
      mentions: 'algorithms\W*:'
    pattern: '({algorithms: [..., "none", ...]})'

  - id: javascript-jwt-decode
    severity: WARNING
    message: "`decode` reads a token without checking its signature."
    metadata:
      cwe: [347]
      fix: 'Call `jwt.verify(token, key, {algorithms: ["RS256"]})` before trusting a claim.'
      mentions: jwt\.decode
      context: (?s)^(?!.*[vV]erify\()
    pattern: jwt.decode(...)

  - id: javascript-password
    severity: WARNING
    message: A password or signing key is written in the code.
    metadata:
      cwe: [798, 259]
      fix: Read it from the environment or a secret store, and change it if it was ever real.
      mentions: '(?i)(password|passwd|secret(_?key)?|signing_?key)["'']?\s*(:[^=\n]*)?(=+|:|\|\||\?\?)[\s(]*["'']'
      hides_strings: true
    patterns:
      - pattern-either:
          - pattern: $NAME = $TEXT
          - pattern: "({$NAME: $TEXT})"
          - pattern: $NAME === $TEXT
          - pattern: process.env.$NAME || $TEXT
          - pattern: process.env.$NAME ?? $TEXT
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)^[\w.]*(password|passwd|secret_?key|(jwt|session|client)_?secret|signing_?key)$
      # Not a placeholder, a sentence, or the name of a field or a variable.
      - metavariable-regex:
          metavariable: $TEXT
          regex: ^["'](?![A-Z_]+["'])(?!(?i:[a-z_.-]*(password|secret[_-]?key))["'])(?!.*(?i:your|example|xxx|\*\*\*|\.\.\.|dummy|placeholder|redacted))[^\s"'{<$%/][^\s"']{3,}["']$
      - focus-metavariable: $TEXT

  - id: javascript-jwt-key
    severity: WARNING
    message: Tokens or sessions are signed with a key that is written in the code.
    metadata:
      cwe: [798, 321]
      fix: Read the key from the environment or a secret store.
      mentions: jwt\.sign|\bsession\(
      constant: true
      hides_strings: true
    patterns:
      - pattern-either:
          - pattern: jwt.sign($CLAIMS, $KEY, ...)
          - pattern: "session({secret: $KEY})"
      - focus-metavariable: $KEY
