# What a handler stores, sends, logs and spends.

- id: password-storage
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [password, sign up, register, change password]
  rule: Store passwords only through `argon2.PasswordHasher`, `bcrypt` or the framework's `set_password`. Ask for the old one before changing it.
  keep_working: Existing hashes must still verify, and long passwords with any characters must be accepted.
  why: Databases leak, and a password that is stored plainly or hashed quickly opens the person's other accounts too.
  references: {cwe: [256, 916, 620], asvs: [v5.0.0-11.4.2, v5.0.0-6.2.3, v5.0.0-6.2.9], owasp: ["A07:2025"]}
  examples:
    wrong:
      shop/accounts.py: |
        @app.post("/accounts")
        def join():
            db.execute("INSERT INTO accounts (password) VALUES (?)", [request.form["password"]])
    right:
      shop/accounts.py: |
        @app.post("/accounts")
        def join():
            db.execute("INSERT INTO accounts (password) VALUES (?)", [PasswordHasher().hash(request.form["password"])])
  enforced_by:
    - check: sast
      rules: [clear-password]

- id: minimal-responses
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [response, serializer, export, personal data, graphql]
  rule: Return a named list of fields (`response_model`, `fields = [...]`), never a whole record. Keep personal data and tokens out of URLs and shared caches.
  keep_working: Every field that clients use today must still be there.
  why: A record gains columns over time, and each is then sent to everyone who can see any of it.
  references: {cwe: [200, 201, 598], asvs: [v5.0.0-15.3.1, v5.0.0-14.2.6, v5.0.0-14.2.1, v5.0.0-14.2.2], owasp: ["A01:2025"]}
  examples:
    base:
      prisma/schema.prisma: |
        model User {
          name     String
          password String
        }
    wrong:
      shop/users.js: |
        router.get("/users", signedIn, async (req, res) => res.json(await prisma.user.findMany()));
    right:
      shop/users.js: |
        router.get("/users", signedIn, async (req, res) => res.json(await prisma.user.findMany({ select: { name: true } })));
  enforced_by:
    - check: sast
      rules: [whole-record]

- id: clean-logs
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [log, logging, telemetry, analytics, trace]
  rule: Log ids, never passwords, tokens, headers, bodies or personal data. Pass outside text as a field or with `%r`, so that it cannot forge a line.
  keep_working: A log must still say enough to find the request and its cause.
  why: Logs are kept longer, and read by more people, than the data that they copy.
  references: {cwe: [532, 117], asvs: [v5.0.0-16.2.5, v5.0.0-16.4.1], owasp: ["A09:2025"]}
  examples:
    wrong:
      shop/middleware.py: |
        def note(request):
            log.info(f"{request.path} {request.headers} {request.body}")
    right:
      shop/middleware.py: |
        def note(request):
            log.info("path=%r user=%s", request.path, request.user.pk)
  enforced_by:
    - check: sast
      rules: [secret-logged]

- id: plain-errors
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [error message, error handler, exception, stack trace]
  rule: Answer an unexpected error with a fixed message and an id. Put the detail in `log.exception`; never send `str(error)` or `err.stack` to a client.
  keep_working: People must still be told what is wrong with their own input.
  why: An exception's text holds queries, paths and sometimes credentials.
  references: {cwe: [209], asvs: [v5.0.0-16.5.1, v5.0.0-16.5.4], owasp: ["A10:2025"]}
  examples:
    wrong:
      shop/errors.js: |
        app.use((error, req, res, next) => res.status(500).json({ error: error.stack }));
    right:
      shop/errors.js: |
        app.use((error, req, res, next) => {
          log.error({ error, request: req.id });
          res.status(500).json({ error: "Something went wrong.", request: req.id });
        });
  enforced_by:
    - check: sast
      rules: [error-details]

- id: bounded-sizes
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [pagination, page size, bulk, batch, decompress, size limit]
  rule: 'Cap whatever a caller can make large: bodies (`MAX_CONTENT_LENGTH`, `http.MaxBytesReader`), page sizes, batches, nesting, caches and unpacked bytes.'
  keep_working: Set each limit well above real use, and name it in the error.
  why: One request that asks for everything takes the memory that all the others need.
  references: {cwe: [770, 400, 409], asvs: [v5.0.0-5.2.1, v5.0.0-5.2.3, v5.0.0-15.2.2, v5.0.0-4.3.1]}
  examples:
    wrong:
      shop/items.js: |
        router.get("/items", async (req, res) => res.json(await items.find().limit(Number(req.query.limit))));
    right:
      shop/items.js: |
        router.get("/items", async (req, res) => {
          const limit = Math.min(Math.max(Number.parseInt(req.query.limit, 10) || 20, 1), 100);
          res.json(await items.find().limit(limit));
        });
  enforced_by:
    - check: sast
      rules: [unbounded-size]
