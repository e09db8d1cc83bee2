# Keeps one language's names out of what a task in another is told.
#
# A requirement's own wording is told if the task is in every language that it is `written_for`, or in no known one.
# Otherwise `rule` and `keep_working` below are told, with `{}` standing for the `examples` in the task's languages.
# JavaScript includes TypeScript.

tests-can-fail:
  written_for: [python, javascript]
  rule: Write tests that can fail. No empty body, no assertion that always holds, and none whose failure is caught.
  keep_working: Assert that an expected error comes{}. Skip for a missing service before the test acts.
  examples: {python: pytest.raises, javascript: toThrow, go: errors.Is, java: assertThrows, rust: unwrap_err,
             c#: Assert.Throws, ruby: assert_raises}
same-code-under-test:
  written_for: [python, javascript]
  rule: Do not make production code detect tests{}. Pass in what differs.
  examples: {python: PYTEST_CURRENT_TEST, javascript: NODE_ENV === "test", go: testing.Testing(), rust: cfg!(test)}
no-secrets:
  written_for: [python, javascript]
  rule: Read keys and passwords from the environment{}. Put none in a file, test or commit message, even for one commit.
  examples: {python: os.environ, javascript: process.env, go: os.Getenv, java: System.getenv, rust: "std::env::var"}
no-suppressions:
  written_for: [python, javascript]
  rule: Fix what a tool reports. Do not silence it in the code{} or in an ignore file.
  examples: {python: [nosec, noqa, "type: ignore"], javascript: [eslint-disable, "@ts-ignore"], go: [nolint, nosec],
             java: "@SuppressWarnings", rust: "#[allow(...)]", c#: "#pragma warning disable", ruby: "rubocop:disable"}
keep-checks-strict:
  written_for: [python]
  rule: Fix what a check reports. Do not lower a threshold, add ignores, drop a CI step, or add `continue-on-error` or `|| true`.
new-dependencies:
  written_for: [python, javascript]
  rule: Prefer the standard library and packages already in the manifest. Declare any new one there, not in a
    script{}, and say why in the description.
  examples: {python: pip install, javascript: npx, go: go install, rust: cargo install}
package-sources:
  written_for: [python, javascript]
  rule: Install from the project's own registry. Add no git or URL source, other registry or install script{}.
  examples: {python: --extra-index-url, javascript: postinstall}

listed-fields:
  written_for: [python, javascript]
  rule: Copy only named fields from a request into a record. Never pass the whole body{}.
  examples: {python: [setattr, "Model(**body)"], javascript: Object.assign}
guarded-routes:
  written_for: [python]
  rule: Give a new route the access check that its neighbours have, such as the same middleware or guard.
object-authorization:
  written_for: [python]
  rule: Look up every record named in a request together with its owner or tenant, in one query.
verified-tokens:
  written_for: [python, javascript]
  rule: Verify a JWT's signature with a fixed list of algorithms before reading a claim{}.
  examples: {python: "jwt.decode(token, key, algorithms=[...])", javascript: jwt.verify, go: jwt.WithValidMethods}
server-side-roles:
  written_for: [python]
  rule: Take the caller's identity and role from the verified session, never from a field, header or hidden button.
    Refuse by default.
session-lifecycle:
  written_for: [python, javascript]
  rule: Give a new session id at sign-in{}, set an expiry, and end sessions on the server at sign-out and password change.
  examples: {python: cycle_key, javascript: session.regenerate}
signed-webhooks:
  written_for: [python, javascript]
  rule: Check a webhook's signature over the raw body before acting on it. Compare signatures and keys in constant time{}.
  examples: {python: hmac.compare_digest, javascript: timingSafeEqual, go: hmac.Equal}
audit-trail:
  written_for: [python]
  rule: Record who did what to which record, and the outcome, for each sign-in, refusal and privileged action.
password-storage:
  written_for: [python]
  rule: Store passwords only through Argon2, bcrypt or the framework's own hashing. Ask for the old one before changing it.
weak-random:
  written_for: [python, javascript, go]
  rule: Make tokens, codes and keys with a cryptographic generator{}, never with the ordinary one.
  examples: {python: secrets, javascript: crypto.randomBytes, go: crypto/rand}
verified-tls:
  written_for: [python, javascript, go]
  rule: Never turn certificate checks off{}. Pass a private authority's certificate instead.
  examples: {python: verify=False, javascript: "rejectUnauthorized: false", go: InsecureSkipVerify, shell: curl -k}

minimal-responses:
  written_for: [python]
  rule: Return a named list of fields, never a whole record. Keep personal data and tokens out of URLs and shared caches.
clean-logs:
  written_for: [python]
  rule: Log ids, never passwords, tokens, headers, bodies or personal data. Pass outside text as a field or quoted{},
    so that it cannot forge a line.
  examples: {javascript: JSON.stringify, go: "%q"}
plain-errors:
  written_for: [python, javascript]
  rule: Answer an unexpected error with a fixed message and an id. Log the detail{}, and never send it to a client.
  examples: {python: str(error), javascript: err.stack, go: err.Error()}
fail-closed:
  written_for: [python, javascript, go]
  rule: Handle an error or pass it on; never ignore it{}. If a check cannot run, refuse. Expect a lookup to find nothing.
  examples: {python: "except: pass", javascript: "catch {}", go: _ = err}
bounded-sizes:
  written_for: [python, go]
  rule: "Cap whatever a caller can make large: bodies{}, page sizes, batches, nesting, caches and unpacked bytes."
  examples: {python: MAX_CONTENT_LENGTH, go: http.MaxBytesReader}
bounded-waits:
  written_for: [python, javascript, go]
  rule: Give every network call and child process a limit{}. Cap retries, with back-off, and close what you open.
  examples: {python: timeout=, javascript: AbortSignal.timeout, go: context.WithTimeout}
rate-limits:
  written_for: [python, javascript]
  rule: Rate-limit whatever sends a message, costs money or can be guessed at{}. Key on the user, not on a raw
    `X-Forwarded-For`.
  examples: {python: "@limiter.limit", javascript: express-rate-limit, go: rate.Limiter}
atomic-updates:
  written_for: [python]
  rule: "Check and change shared state in one step: a conditional `UPDATE`, a unique constraint, a lock or an
    exclusive create."
checked-buffers:
  written_for: [python, javascript, go]
  rule: Check every length and offset against the buffer before using it. Avoid raw memory{}.
  examples: {python: ctypes, javascript: Buffer.allocUnsafe, go: unsafe}
validated-input:
  written_for: [python, javascript]
  rule: Parse outside input at the boundary with a schema{} that gives each field a type, range and length. Look
    prices up on the server.
  examples: {python: pydantic, javascript: zod}
inert-exports:
  written_for: [python]
  rule: Write CSV with a library, and put `'` before any text cell that starts with `=`, `+`, `-`, `@` or a tab.
untrusted-model-output:
  written_for: [python]
  rule: "Treat a model's answer as outside input: parse it with a schema, and never pass it as it is to a shell, SQL,
    an interpreter, a path or HTML."

confined-paths:
  written_for: [python]
  rule: "Keep a path made from outside input, or from an archive's entry, inside its folder: resolve it and check{}."
  examples: {javascript: path.relative, go: filepath.IsLocal, java: normalize().startsWith(base)}
private-files:
  written_for: [python]
  rule: Make temporary files under names that cannot be guessed{}, and never make a file writable by everyone.
  examples: {javascript: fs.mkdtemp, go: os.CreateTemp}
safe-deserialization:
  written_for: [python]
  rule: Read outside data as plain values{}, never with a reader that builds objects of any class.
  examples: {javascript: JSON.parse}
no-xml-entities:
  written_for: [python]
  rule: Parse outside XML with external entities off{}.
  examples: {javascript: "noent: false", java: disallow-doctype-decl}
sql-parameters:
  written_for: [python]
  rule: Pass values to SQL as parameters{}. Take column names and sort order from a fixed list.
  examples: {javascript: 'db.query("... WHERE id = ?", [id])', go: 'db.Query("... WHERE id = ?", id)',
             java: PreparedStatement}
no-shell:
  written_for: [python, javascript, go]
  rule: Run a fixed program with a list of arguments and no shell{}. Put `--` before outside values.
  examples: {python: "subprocess.run([...])", javascript: execFile, go: exec.Command, java: ProcessBuilder}
no-eval:
  written_for: [python, javascript]
  rule: Never run outside text as code{} or import a module by it. Parse it, or use a fixed table.
  examples: {python: [eval, exec], javascript: [eval, new Function], java: ScriptEngine.eval}
constant-templates:
  written_for: [python]
  rule: Keep a template's source constant and pass values in as variables. Run templates that users write in a sandbox.
xpath-variables:
  written_for: [python]
  rule: Pass values to XPath as variables, and never build an expression from them.
ldap-escaping:
  written_for: [python, go]
  rule: Escape each value in an LDAP filter{}.
  examples: {python: escape_filter_chars, go: ldap.EscapeFilter}
safe-regex:
  written_for: [python]
  rule: Escape outside text before it becomes a regular expression, and never nest repetitions such as `(a+)+`.
escaped-html:
  written_for: [python, javascript]
  rule: Let an escaping template put values in a page. Keep outside text out of unescaped HTML{} and HTML built by hand.
  examples: {python: [Markup, mark_safe], javascript: [innerHTML, dangerouslySetInnerHTML], go: template.HTML}
local-redirects:
  written_for: [python]
  rule: Redirect only to your own routes or to a fixed list of hosts.
csrf-protection:
  written_for: [python]
  rule: Leave CSRF protection on and send the token. Exempt only a route that checks a signature instead.
