# What comes in, how much of it, and how many at once. No scanner can prove these, so they are guidance.

- id: validated-input
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [validation, input, form, payload, request body]
  rule: Parse outside input at the boundary with a schema (`pydantic`, `zod`) that gives each field a type, range and length. Look prices up on the server.
  keep_working: 'Real input must still pass: accents, apostrophes, `+` in an address, zero where it makes sense.'
  why: Code further in assumes that a quantity is a small positive number, and a client can send anything.
  references: {cwe: [20, 1284, 190], asvs: [v5.0.0-2.2.1, v5.0.0-2.2.2, v5.0.0-1.4.2], owasp: ["A05:2025"]}
  examples:
    wrong:
      shop/basket.py: |
        def add(basket, body):
            basket.total += body["quantity"] * body["price"]
    right:
      shop/basket.py: |
        class Line(BaseModel):
            item: str = Field(max_length=40)
            quantity: int = Field(ge=1, le=100)


        def add(basket, body):
            line = Line.model_validate(body)
            basket.total += line.quantity * price_of(line.item)

- id: rate-limits
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [rate limit, throttle, sms, send email, public endpoint]
  rule: Rate-limit whatever sends a message, costs money or can be guessed at (`@limiter.limit`, `express-rate-limit`). Key on the user, not on a raw `X-Forwarded-For`.
  keep_working: Ordinary bursts must pass, and a refusal is 429 with `Retry-After`.
  why: A script can repeat in a minute what a person does once a day.
  references: {cwe: [770, 799], asvs: [v5.0.0-2.4.1, v5.0.0-15.3.4], owasp: ["A06:2025"]}
  examples:
    wrong:
      shop/codes.py: |
        @app.post("/code")
        @login_required
        def send_code():
            return text_a_code(current_user.phone)
    right:
      shop/codes.py: |
        @app.post("/code")
        @login_required
        @limiter.limit("5/hour", key_func=lambda: str(current_user.id))
        def send_code():
            return text_a_code(current_user.phone)

- id: bounded-waits
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [timeout, retry, http client, poll, external service]
  rule: Give every network call and child process a limit (`timeout=`, `AbortSignal.timeout`, `context.WithTimeout`). Cap retries, with back-off, and close what you open.
  keep_working: Retry only what is safe to do twice, and leave slow but sound calls enough time.
  why: One service that stops answering otherwise holds every worker that called it.
  references: {cwe: [400, 1088, 772], asvs: [v5.0.0-13.1.3, v5.0.0-13.2.6, v5.0.0-16.5.2]}
  examples:
    wrong:
      shop/rates.py: |
        def rates():
            return requests.get(RATES_URL).json()
    right:
      shop/rates.py: |
        def rates():
            return requests.get(RATES_URL, timeout=10).json()

- id: checked-uploads
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [upload, attachment, avatar, multipart]
  rule: Accept an upload only if its size, suffix and content are on a list. Store it under a `uuid4` name outside served folders, and serve it as an attachment.
  keep_working: Names with spaces and accents must still upload, and be shown as they were given.
  why: An uploaded page, SVG or script runs with your site's rights, and `Content-Type` is whatever the sender says.
  references: {cwe: [434], asvs: [v5.0.0-5.2.1, v5.0.0-5.2.2, v5.0.0-5.3.1, v5.0.0-5.3.2], owasp: ["A06:2025"]}
  examples:
    wrong:
      shop/avatars.py: |
        def store(upload):
            upload.save(STATIC / secure_filename(upload.filename))
    right:
      shop/avatars.py: |
        def store(upload):
            data = upload.read(MOST_BYTES + 1)
            if len(data) > MOST_BYTES:
                raise ValueError("The picture is larger than 2 MB.")
            name = f"{uuid4()}.png"
            Image.open(BytesIO(data), formats=["PNG", "JPEG"]).save(PRIVATE / name)
            return name

- id: atomic-updates
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [race, concurrent, transaction, balance, stock, thread]
  rule: 'Check and change shared state in one step: a conditional `UPDATE`, `select_for_update`, a unique constraint, a lock or `open(path, "x")`.'
  keep_working: Requests for different records must not wait for each other.
  why: Two requests can both pass a check before either writes, and spend the same money twice.
  references: {cwe: [362, 367], asvs: [v5.0.0-2.3.3, v5.0.0-2.3.4, v5.0.0-15.4.1, v5.0.0-15.4.2], owasp: ["A06:2025"]}
  examples:
    wrong:
      shop/stock.py: |
        def reserve(item):
            if item.stock < 1:
                return False
            item.stock -= 1
            item.save()
            return True
    right:
      shop/stock.py: |
        def reserve(item):
            return Item.objects.filter(pk=item.pk, stock__gte=1).update(stock=F("stock") - 1) == 1

- id: checked-buffers
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [unsafe, cgo, ctypes, ffi, buffer, binary format]
  rule: Check every length and offset against the buffer before using it. Prefer `encoding/binary`, `struct` and `Buffer.alloc` to `unsafe`, `ctypes` and `allocUnsafe`.
  keep_working: The empty and the largest valid message must still parse.
  why: These are the ways out of a language's own memory safety, and a length in a message is only a claim.
  references: {cwe: [787, 125, 119, 120, 416, 190], asvs: [v5.0.0-1.4.1, v5.0.0-1.4.2, v5.0.0-1.4.3]}
  examples:
    wrong:
      wire/frame.go: |
        package wire

        func payload(frame []byte) []byte {
            return unsafe.Slice(&frame[1], int(frame[0]))
        }
    right:
      wire/frame.go: |
        package wire

        func payload(frame []byte) ([]byte, error) {
            if len(frame) == 0 || int(frame[0]) > len(frame)-1 {
                return nil, io.ErrUnexpectedEOF
            }
            return frame[1 : 1+int(frame[0])], nil
        }
