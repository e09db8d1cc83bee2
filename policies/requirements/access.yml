- id: listed-fields
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx}"]
    topics: [update, create, patch, profile, model, form, serializer, settings, merge, fields]
  rule: Copy only named fields from a request into a record. Never pass the whole body to `setattr`, `Object.assign` or `Model(**body)`.
  keep_working: Every field that a user may edit must still be saved.
  why: A caller can add a field such as `is_admin` or `price` to the request.
  references: {cwe: [915, 1321], asvs: [v5.0.0-15.3.3, v5.0.0-15.3.6]}
  examples:
    wrong:
      shop/web.py: |
        from flask import request

        def update(user):
            for field, value in request.json.items():
                setattr(user, field, value)
    right:
      shop/web.py: |
        from flask import request

        def update(user):
            for field in ("name", "city"):
                setattr(user, field, request.json[field])
  enforced_by:
    - check: sast
      rules: [python-mass-assignment, python-all-fields, javascript-mass-assignment, javascript-prototype]

- id: kept-checks
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [refactor, auth, authentication, permission, middleware, route, endpoint, view, handler, validation, simplify]
  rule: Keep every access check and validation in the code that you change. If a test is refused, sign the test in.
  keep_working: Those who had access must keep it, and those who were refused must still be refused.
  why: A lost check breaks no test of the allowed case, and is one deleted line in a long diff.
  references: {cwe: [862, 20], asvs: [v5.0.0-8.2.1, v5.0.0-2.2.1]}
  examples:
    base:
      shop/views.py: |
        from django.contrib.auth.decorators import login_required

        @login_required
        def orders(request):
            return None
    wrong:
      shop/views.py: |
        def orders(request):
            return []
    right:
      shop/views.py: |
        from django.contrib.auth.decorators import login_required

        @login_required
        def orders(request):
            return []
  enforced_by:
    - check: sast
      rules: [access-check-removed, validation-removed]

- id: guarded-routes
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [route, endpoint, api, view, handler, admin, controller]
  rule: Give a new route the access check that its neighbours have, such as `@login_required`, `Depends(...)` or the same middleware.
  keep_working: Routes that are meant to be public must stay so.
  why: One route without the guard opens the data that all the others protect.
  references: {cwe: [862, 306], asvs: [v5.0.0-8.2.1]}
  examples:
    base:
      shop/views.py: |
        from django.contrib.auth.decorators import login_required

        @login_required
        def orders(request):
            return []
    wrong:
      shop/views.py: |
        from django.contrib.auth.decorators import login_required

        @login_required
        def orders(request):
            return []

        def invoices(request):
            return []
    right:
      shop/views.py: |
        from django.contrib.auth.decorators import login_required

        @login_required
        def orders(request):
            return []

        @login_required
        def invoices(request):
            return []
  enforced_by:
    - check: sast
      rules: [unguarded-route, ineffective-guard]

- id: object-authorization
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [authorization, ownership, tenant, by id, permission]
  rule: 'Look up every record named in a request together with its owner or tenant: `Order.objects.get(id=id, owner=request.user)`.'
  keep_working: Owners, and those that they share with, must still reach their own records.
  why: Being signed in says who is asking, not that the record is theirs, and ids are easy to guess.
  references: {cwe: [639, 863, 284], asvs: [v5.0.0-8.2.2, v5.0.0-8.4.1], owasp: ["A01:2025"]}
  examples:
    base:
      shop/views.py: |
        from django.shortcuts import get_object_or_404

        @login_required
        def cancel(request, id):
            get_object_or_404(Order, id=id, owner=request.user).delete()
    wrong:
      shop/invoices.py: |
        from django.shortcuts import get_object_or_404, render

        @login_required
        def invoice(request, id):
            return render(request, "invoice.html", {"order": get_object_or_404(Order, id=id)})
    right:
      shop/invoices.py: |
        from django.shortcuts import get_object_or_404, render

        @login_required
        def invoice(request, id):
            return render(request, "invoice.html", {"order": get_object_or_404(Order, id=id, owner=request.user)})
  enforced_by:
    - check: sast
      rules: [missing-owner-check]

- id: verified-tokens
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [jwt, token, bearer, auth, authentication, oauth, claims, sso]
  rule: 'Verify a JWT''s signature with a fixed list of algorithms before reading a claim: `jwt.decode(token, key, algorithms=[...])`, `jwt.verify`.'
  keep_working: Valid tokens must still be accepted, and expired ones refused.
  why: Anyone can write a token whose signature is not checked.
  references: {cwe: [347], asvs: [v5.0.0-9.1.1, v5.0.0-9.1.2]}
  examples:
    wrong:
      shop/auth.py: |
        import jwt

        def claims(token):
            return jwt.decode(token, options={"verify_signature": False})
    right:
      shop/auth.py: |
        import jwt

        def claims(token, key):
            return jwt.decode(token, key, algorithms=["RS256"])
  enforced_by:
    - check: sast
      rules: [python-jwt, javascript-jwt, javascript-jwt-decode, go-jwt]

- id: no-hardcoded-passwords
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [password, secret, credentials, config, settings, connection, signing key, default user]
  rule: Read passwords and signing keys from the environment, with no default in the code.
  keep_working: A missing setting must stop the program with a message that names it.
  why: Everyone who can read the code has the password, and a default ends up in production.
  references: {cwe: [798, 259, 321], asvs: [v5.0.0-13.3.1, v5.0.0-13.2.3]}
  examples:
    wrong:
      shop/settings.py: |
        import os

        SECRET_KEY = os.environ.get("SECRET_KEY", "changeme")
    right:
      shop/settings.py: |
        import os

        SECRET_KEY = os.environ["SECRET_KEY"]
  enforced_by:
    - check: sast
      rules: [python-password, python-jwt-key, javascript-password, javascript-jwt-key, go-password,
        dockerfile-secret]
