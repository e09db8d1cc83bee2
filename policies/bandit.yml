# The Bandit tests that run. The others are noise (assert, imports), or a rule in semgrep/ covers the same
# sink and knows what reaches it. `cwe` corrects Bandit's tags. `levels` keeps only those of Bandit's severities.
# A file that holds none of a test's `words` cannot trip it.
B103:
  words: [chmod]
  levels: [HIGH]
  severity: review
  cwe: [732]
  message: The file is made writable by everyone.
  fix: Give the least that works, such as `0o600` or `0o750`.
B202:
  words: [extractall]
  levels: [HIGH]
  severity: review
  cwe: [22]
  message: An archive is unpacked wherever its members' names point.
  fix: Pass `filter="data"` to `extractall`.
B304:
  words: [Crypto, cryptography]
  severity: block
  cwe: [327]
  message: This cipher is broken.
  fix: Use `AESGCM` or `ChaCha20Poly1305` from `cryptography`.
B305:
  words: [ECB]
  severity: block
  cwe: [327]
  message: ECB mode shows which blocks of the plain text are equal.
  fix: Use `AESGCM` with a new random nonce for each message.
B306:
  words: [mktemp]
  severity: review
  cwe: [377]
  message: Another process can create this file between `mktemp` and its use.
  fix: Use `tempfile.NamedTemporaryFile` or `tempfile.mkstemp`.
B312:
  words: [telnetlib]
  severity: review
  cwe: [319]
  message: Telnet sends passwords and data in the clear.
  fix: Use SSH.
B321:
  words: [ftplib]
  severity: warn
  cwe: [319]
  message: FTP sends passwords and data in the clear.
  fix: Use `ftplib.FTP_TLS` or SFTP.
B502:
  words: [PROTOCOL_SSL, PROTOCOL_TLSv1, SSLv2_METHOD, SSLv23_METHOD, SSLv3_METHOD, TLSv1_METHOD, TLSv1_1_METHOD]
  severity: review
  cwe: [327]
  message: This version of SSL or TLS is broken.
  fix: Use `ssl.create_default_context()`.
B505:
  words: [Crypto, cryptography]
  severity: block
  cwe: [326]
  message: The key is too short.
  fix: Use at least 2048 bits for RSA and DSA, and a curve of at least 256 bits.
B506:
  words: [yaml.load, yaml as, from yaml]
  # Calls that match this are dropped. Bandit knows neither BaseLoader nor a safe loader that is looked up by name.
  harmless: '(?s)^(?!.*\b(C?(Unsafe|Full))Loader\b|.*\.C?Loader\b).*\bC?(Base|Safe)Loader\b'
  severity: review
  cwe: [502]
  message: This YAML loader can build any Python object that the document names.
  fix: Use `yaml.safe_load`.
B507:
  words: [set_missing_host_key_policy]
  severity: review
  cwe: [295]
  message: Any SSH host key is accepted, so the server can be impersonated.
  fix: Call `load_system_host_keys()` and keep `RejectPolicy`.
B508:
  words: [CommunityData]
  severity: warn
  cwe: [319]
  message: SNMP versions 1 and 2 send their community string in the clear.
  fix: Use SNMP version 3 with `UsmUserData`.
B612:
  words: [logging.config]
  severity: review
  cwe: [94]
  message: "`logging.config.listen` evaluates what it is sent."
  fix: Pass `verify=`, or load the configuration from a file.
B614:
  words: [torch.load, torch.serialization, torch as, from torch import]
  severity: warn
  cwe: [502]
  message: "`torch.load` can run code that is stored in the file."
  fix: Pass `weights_only=True`, or use safetensors.
B701:
  words: [jinja2]
  severity: warn
  cwe: [79]
  message: This Jinja environment does not escape HTML.
  fix: Pass `autoescape=select_autoescape()` if it renders HTML.
