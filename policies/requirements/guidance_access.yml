# Who may do what. No scanner can prove these, so they are guidance.

- id: server-side-roles
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [role, admin, privilege, permission, staff, impersonate]
  rule: Take the caller's identity and role from the verified session (`request.user`), never from a field, header or hidden button. Refuse by default.
  keep_working: Administrators must keep the rights that they have.
  why: Everything that a client sends, or hides, is under that client's control.
  references: {cwe: [269, 807, 863], asvs: [v5.0.0-8.3.1, v5.0.0-8.2.1], owasp: ["A01:2025"]}
  examples:
    wrong:
      shop/admin.js: |
        router.delete("/users/:id", signedIn, (req, res) => {
          if (req.body.role !== "admin") return res.sendStatus(403);
          return removeUser(req.params.id, res);
        });
    right:
      shop/admin.js: |
        router.delete("/users/:id", signedIn, (req, res) => {
          if (req.user.role !== "admin") return res.sendStatus(403);
          return removeUser(req.params.id, res);
        });

- id: guarded-sign-in
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [login, sign in, authentication, two factor, otp]
  rule: Use the framework's `authenticate`, count failures per account and address, and give one answer for an unknown user and a wrong password.
  keep_working: Someone who mistypes twice must still get in, and a stranger must not be able to lock them out for good.
  why: Unlimited guesses break most passwords and codes, and two different answers tell an outsider who has an account.
  references: {cwe: [287, 307, 204], asvs: [v5.0.0-6.3.1, v5.0.0-6.3.8, v5.0.0-6.6.3], owasp: ["A07:2025"]}
  examples:
    wrong:
      shop/sign_in.py: |
        def sign_in(request, name, password):
            if not User.objects.filter(username=name).exists():
                return refuse("No such user.")
            user = authenticate(request, username=name, password=password)
            return welcome(user) if user else refuse("Wrong password.")
    right:
      shop/sign_in.py: |
        def sign_in(request, name, password):
            if failures.too_many(name, request.META["REMOTE_ADDR"]):
                return refuse("Try again in a minute.")
            if user := authenticate(request, username=name, password=password):
                return welcome(user)
            failures.add(name, request.META["REMOTE_ADDR"])
            return refuse("The name or the password is wrong.")

- id: session-lifecycle
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [session, login, logout, remember me, refresh token]
  rule: Give a new session id at sign-in (`session.regenerate`, `cycle_key`), set an expiry, and end sessions on the server at sign-out and password change.
  keep_working: What was in the session before sign-in, such as a basket, must survive it.
  why: An id that was known before sign-in, or still works after sign-out, lets someone else use the account.
  references: {cwe: [384, 613], asvs: [v5.0.0-7.2.4, v5.0.0-7.3.2, v5.0.0-7.4.1], owasp: ["A07:2025"]}
  examples:
    wrong:
      shop/session.js: |
        export function signOut(req, res) {
          res.clearCookie("sid").redirect("/");
        }
    right:
      shop/session.js: |
        export function signOut(req, res, next) {
          req.session.destroy((error) => (error ? next(error) : res.clearCookie("sid").redirect("/")));
        }

- id: single-use-tokens
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [password reset, forgot password, invite, magic link, verification, otp]
  rule: Store a reset, invitation or sign-in token as a hash with an expiry, and delete it when it is used. Build its link from a configured host, not `Host`.
  keep_working: A link must work once, for as long as its message says.
  why: Such a token is a password that sits in a mailbox.
  references: {cwe: [640, 294], asvs: [v5.0.0-6.4.1, v5.0.0-6.4.3, v5.0.0-6.5.1, v5.0.0-6.5.5], owasp: ["A07:2025"]}
  examples:
    wrong:
      shop/reset.py: |
        def redeem(token):
            return Reset.objects.get(token=token).user
    right:
      shop/reset.py: |
        @transaction.atomic
        def redeem(token):
            digest = sha256(token.encode()).hexdigest()
            reset = Reset.objects.select_for_update().get(digest=digest, expires__gt=now())
            reset.delete()
            return reset.user

- id: signed-webhooks
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [webhook, signature, hmac, api key, callback]
  rule: Check a webhook's signature over the raw body before acting on it. Compare signatures and keys with `hmac.compare_digest` or `timingSafeEqual`.
  keep_working: A delivery that is sent twice must succeed twice and take effect once.
  why: Anyone can post to a webhook's address, and `==` reveals by its timing how much of a guess was right.
  references: {cwe: [345, 208], asvs: [v5.0.0-4.1.5, v5.0.0-11.2.4], owasp: ["A08:2025"]}
  examples:
    wrong:
      shop/payments.py: |
        def payment_event(request):
            mark_paid(json.loads(request.body)["order"])
    right:
      shop/payments.py: |
        def payment_event(request):
            expected = hmac.new(settings.WEBHOOK_KEY, request.body, "sha256").hexdigest()
            if not hmac.compare_digest(expected.encode(), request.headers.get("X-Signature", "").encode()):
                raise PermissionDenied
            mark_paid(json.loads(request.body)["order"])

- id: bound-oauth-flows
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [oauth, oidc, openid, sso, social login]
  rule: Use an OAuth library's code flow with `state` and PKCE, and know a user by the token's `iss` and `sub`, not by an email address.
  keep_working: People who have already linked an account must still reach it.
  why: Without these, a sign-in can be finished in someone else's browser, or claimed by whoever registers the same address elsewhere.
  references: {cwe: [352, 290], asvs: [v5.0.0-10.2.1, v5.0.0-10.5.2, v5.0.0-6.8.1], owasp: ["A07:2025"]}
  examples:
    wrong:
      shop/sso.py: |
        def callback(request):
            claims = exchange(request.GET["code"])
            return sign_in(request, User.objects.get(email=claims["email"]))
    right:
      shop/sso.py: |
        def callback(request):
            claims = oauth.provider.authorize_access_token(request)["userinfo"]
            return sign_in(request, Identity.objects.get(issuer=claims["iss"], subject=claims["sub"]).user)
