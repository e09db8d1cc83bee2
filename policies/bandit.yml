# The Bandit tests that run. The others are noise (assert, imports), or a rule in semgrep/ covers the same
# sink and knows what reaches it. `cwe` corrects Bandit's tags. `levels` keeps only those of Bandit's severities.
# Changed code that does not match a test's `mentions` cannot trip it.
B103:
  mentions: chmod
  levels: [HIGH]
  severity: review
  cwe: [732]
  message: The file is made writable by everyone.
  fix: Give the least that works, such as `0o600` or `0o750`.
B202:
  mentions: extractall
  levels: [HIGH]
  severity: review
  cwe: [22]
  message: An archive is unpacked wherever its members' names point.
  fix: Pass `filter="data"` to `extractall`.
B304:
  mentions: ARC[24]|Blowfish|DES|XOR|IDEA|CAST5|SEED
  severity: block
  cwe: [327]
  message: This cipher is broken.
  fix: Use `AESGCM` or `ChaCha20Poly1305` from `cryptography`.
B305:
  mentions: ECB
  severity: block
  cwe: [327]
  message: ECB mode shows which blocks of the plain text are equal.
  fix: Use `AESGCM` with a new random nonce for each message.
B306:
  mentions: mktemp
  severity: review
  cwe: [377]
  message: Another process can create this file between `mktemp` and its use.
  fix: Use `tempfile.NamedTemporaryFile` or `tempfile.mkstemp`.
B312:
  mentions: (?i)telnet
  severity: review
  cwe: [319]
  message: Telnet sends passwords and data in the clear.
  fix: Use SSH.
B321:
  mentions: ftplib|FTP
  severity: warn
  cwe: [319]
  message: FTP sends passwords and data in the clear.
  fix: Use `ftplib.FTP_TLS` or SFTP.
B502:
  mentions: PROTOCOL_SSL|PROTOCOL_TLSv1|SSLv2_METHOD|SSLv23_METHOD|SSLv3_METHOD|TLSv1_METHOD|TLSv1_1_METHOD
  severity: review
  cwe: [327]
  message: This version of SSL or TLS is broken.
  fix: Use `ssl.create_default_context()`.
B505:
  mentions: generate_private_key|[RD]SA\.generate
  severity: block
  cwe: [326]
  message: The key is too short.
  fix: Use at least 2048 bits for RSA and DSA, and a curve of at least 256 bits.
B506:
  mentions: yaml\.load\b
  # Bandit knows neither BaseLoader nor a subclass of a safe loader.
  exempting: Loader|1 ~ (Base|Safe)Loader$
  severity: review
  cwe: [502]
  message: This YAML loader can build any Python object that the document names.
  fix: Use `yaml.safe_load`.
B507:
  mentions: set_missing_host_key_policy
  severity: review
  cwe: [295]
  message: Any SSH host key is accepted, so the server can be impersonated.
  fix: Call `load_system_host_keys()` and keep `RejectPolicy`.
B508:
  mentions: CommunityData
  severity: warn
  cwe: [319]
  message: SNMP versions 1 and 2 send their community string in the clear.
  fix: Use SNMP version 3 with `UsmUserData`.
B612:
  mentions: \blisten\s*\(
  severity: review
  cwe: [94]
  message: "`logging.config.listen` evaluates what it is sent."
  fix: Pass `verify=`, or load the configuration from a file.
B614:
  mentions: torch\.(load|serialization)
  severity: warn
  cwe: [502]
  message: "`torch.load` can run code that is stored in the file."
  fix: Pass `weights_only=True`, or use safetensors.
B701:
  mentions: Environment\s*\(
  severity: warn
  cwe: [79]
  message: This Jinja environment does not escape HTML.
  fix: Pass `autoescape=select_autoescape()` if it renders HTML.
