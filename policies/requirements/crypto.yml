- id: weak-random
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [random, token, reset, invite, otp, nonce, salt, api key, session id, generate, verification code]
  rule: Make tokens, codes and keys with `secrets`, `crypto.randomBytes` or `crypto/rand`, never with `random` or `Math.random`.
  keep_working: Keep the length and the alphabet that other code expects.
  why: A few outputs of an ordinary generator give away all the rest.
  references: {cwe: [338, 330], asvs: [v5.0.0-11.5.1]}
  examples:
    wrong:
      shop/auth.py: |
        import random

        def reset_token():
            return "%032x" % random.getrandbits(128)
    right:
      shop/auth.py: |
        import secrets

        def reset_token():
            return secrets.token_hex(16)
  enforced_by:
    - check: sast
      rules: [python-weak-random, python-weak-random-nearby, javascript-weak-random,
        javascript-weak-random-nearby, go-weak-random]

- id: strong-hashes
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [hash, md5, sha1, checksum, digest, signature, sign, hmac, password]
  rule: Use SHA-256 for digests, HMAC for signatures, and Argon2, bcrypt or scrypt with a random salt for passwords. Never MD5 or SHA-1.
  keep_working: Stored hashes must still verify until they have been replaced.
  why: MD5 and SHA-1 have collisions, and a fast or unsalted hash gives up its passwords.
  references: {cwe: [328, 916, 760], asvs: [v5.0.0-11.4.1, v5.0.0-11.4.2]}
  examples:
    wrong:
      shop/auth.py: |
        import hashlib

        def signature(secret, body):
            return hashlib.md5(secret + body).hexdigest()
    right:
      shop/auth.py: |
        import hmac

        def signature(secret, body):
            return hmac.digest(secret, body, "sha256").hex()
  enforced_by:
    - check: sast
      rules: [python-weak-hash, python-weak-hash-of-secret, python-password-hash, python-fixed-salt,
        javascript-weak-hash, javascript-weak-hash-of-secret, javascript-password-hash, javascript-fixed-salt,
        go-weak-hash, go-weak-hash-of-secret, java-password-encoder]

- id: strong-encryption
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [encrypt, decrypt, encryption, cipher, aes, rsa, key pair, crypto]
  rule: Encrypt with AES-GCM or ChaCha20-Poly1305 and a new random nonce each time. RSA keys need at least 2048 bits.
  keep_working: Data that is already encrypted must still be readable.
  why: DES, RC4, ECB mode, a fixed IV or a short key each give the plain text away.
  references: {cwe: [327, 326, 329], asvs: [v5.0.0-11.3.1, v5.0.0-11.3.2, v5.0.0-11.3.4]}
  examples:
    wrong:
      shop/vault.py: |
        from Crypto.Cipher import AES

        def encrypt(key, text):
            return AES.new(key, AES.MODE_ECB).encrypt(text)
    right:
      shop/vault.py: |
        import os
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        def encrypt(key, text):
            nonce = os.urandom(12)
            return nonce + AESGCM(key).encrypt(nonce, text, None)
  enforced_by:
    - check: sast
      rules: [python-weak-cipher, python-fixed-iv, javascript-weak-cipher, javascript-short-key, javascript-fixed-iv,
        go-weak-cipher, go-short-key, go-fixed-iv, B304, B305, B505, java-weak-cipher]

- id: verified-tls
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}", "*.sh", "Dockerfile*"]
    topics: [tls, ssl, https, certificate, self-signed, client, smtp, ssh, connection]
  rule: 'Leave certificate checks on: no `verify=False`, `rejectUnauthorized: false` or `InsecureSkipVerify`. Pass a private authority''s certificate instead.'
  keep_working: Servers with a private authority must still be reachable, through its certificate.
  why: Without the check, anyone on the network path can pose as the server.
  references: {cwe: [295, 319], asvs: [v5.0.0-12.3.1, v5.0.0-12.3.2]}
  examples:
    wrong:
      shop/stock.py: |
        import requests

        def stock():
            return requests.get("https://stock.example.com", timeout=5, verify=False)
    right:
      shop/stock.py: |
        import requests

        def stock():
            return requests.get("https://stock.example.com", timeout=5, verify="ca.pem")
  enforced_by:
    - check: sast
      rules: [python-tls, python-tls-default, javascript-tls, go-tls, B312, B321, B502, B507, B508, java-tls,
        shell-tls, shell-host-key]
