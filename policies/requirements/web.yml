- id: allowed-hosts
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [url, fetch, webhook, proxy, preview, http, download, scrape, crawl, callback, ssrf]
  rule: Before calling a URL from outside, check its parsed `hostname` against a fixed list, and do not follow redirects.
  keep_working: URLs on the allowed hosts must still work, whatever their path and query.
  why: The server can reach internal services that the caller cannot.
  references: {cwe: [918], asvs: [v5.0.0-1.3.6, v5.0.0-15.3.2]}
  examples:
    wrong:
      shop/web.py: |
        import requests
        from flask import request

        def preview():
            return requests.get(request.args["url"], timeout=5).content
    right:
      shop/web.py: |
        from urllib.parse import urlsplit
        import requests
        from flask import abort, request

        def preview():
            url = request.args["url"]
            if urlsplit(url).hostname not in ("images.example.com",):
                abort(400)
            return requests.get(url, timeout=5, allow_redirects=False).content
  enforced_by:
    - check: sast
      rules: [python-ssrf, javascript-ssrf, go-ssrf, java-ssrf]

- id: escaped-html
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}", "*.{html,jinja,j2,njk,ejs,hbs,pug,vue,svelte,astro}"]
    topics: [html, page, render, template, comment, profile, markdown, react, component, display, xss]
  rule: Let an escaping template, JSX or `textContent` put values in a page. Keep outside text out of `Markup`, `innerHTML` and HTML built by hand.
  keep_working: Text with `<` and `&` must be shown as it was typed, and escaped only once.
  why: Markup in a value runs as script in the browser of whoever views the page.
  references: {cwe: [79], asvs: [v5.0.0-1.2.1, v5.0.0-3.2.2]}
  examples:
    wrong:
      shop/web.py: |
        from django.http import HttpResponse

        def greet(request):
            return HttpResponse(f"<p>Hello {request.GET['name']}</p>")
    right:
      shop/web.py: |
        from django.http import HttpResponse
        from django.utils.html import format_html

        def greet(request):
            return HttpResponse(format_html("<p>Hello {}</p>", request.GET["name"]))
  enforced_by:
    - check: sast
      rules: [python-html, python-html-view, python-html-string, javascript-html, javascript-html-response, go-html,
        go-html-response, B701, java-html, unescaped-output]

- id: local-redirects
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [redirect, next, return url, login, logout, oauth, callback]
  rule: Redirect only to your own routes or to a fixed list of hosts, as `url_has_allowed_host_and_scheme` checks.
  keep_working: After signing in, people must still land on the page that they asked for.
  why: A link to your site that ends on another lends a phishing page your name.
  references: {cwe: [601], asvs: [v5.0.0-3.7.2]}
  examples:
    wrong:
      shop/web.py: |
        from flask import redirect, request

        def done():
            return redirect(request.args["next"])
    right:
      shop/web.py: |
        from flask import redirect, request, url_for

        def done():
            return redirect(url_for("order", id=request.args["order"]))
  enforced_by:
    - check: sast
      rules: [python-redirect, javascript-redirect, go-redirect, java-redirect]

- id: secure-cookies
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [cookie, session, remember me, login]
  rule: Set cookies that identify someone with `Secure`, `HttpOnly` and `SameSite`. Validate a value before you store it in the session.
  keep_working: Local development over HTTP needs its own setting, not a weaker default.
  why: Such a cookie is as good as the password to whoever reads it from the network or by script.
  references: {cwe: [614, 1004, 501], asvs: [v5.0.0-3.3.1, v5.0.0-3.3.2, v5.0.0-3.3.4]}
  examples:
    wrong:
      shop/web.py: |
        def sign_in(response, token):
            response.set_cookie("session", token)
    right:
      shop/web.py: |
        def sign_in(response, token):
            response.set_cookie("session", token, secure=True, httponly=True, samesite="Lax")
  enforced_by:
    - check: sast
      rules: [python-session, python-cookie, javascript-cookie, go-cookie]

- id: listed-origins
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [cors, origin, cross-origin, frontend, middleware]
  rule: List the origins that CORS allows. Never combine credentials with `*` or with the request's own `Origin`.
  keep_working: Your own front ends must still be able to call the API.
  why: Any site that a signed-in user visits could read their data.
  references: {cwe: [942], asvs: [v5.0.0-3.4.2]}
  examples:
    wrong:
      shop/web.py: |
        from fastapi.middleware.cors import CORSMiddleware

        def allow(app):
            app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)
    right:
      shop/web.py: |
        from fastapi.middleware.cors import CORSMiddleware

        def allow(app):
            app.add_middleware(CORSMiddleware, allow_origins=["https://shop.example.com"], allow_credentials=True)
  enforced_by:
    - check: sast
      rules: [python-cors, python-cors-open, javascript-cors, javascript-cors-open, go-cors-open]

- id: csrf-protection
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,java}"]
    topics: [csrf, form, post, webhook, django]
  rule: Leave CSRF protection on and send the token. Use `csrf_exempt` only for a view that checks a signature instead.
  keep_working: Forms and scripts must send the token, so that they are not refused.
  why: Another site can make a signed-in browser send a request that changes something.
  references: {cwe: [352], asvs: [v5.0.0-3.5.1]}
  examples:
    wrong:
      shop/web.py: |
        from django.views.decorators.csrf import csrf_exempt

        @csrf_exempt
        def pay(request):
            return None
    right:
      shop/web.py: |
        from django.views.decorators.csrf import csrf_protect

        @csrf_protect
        def pay(request):
            return None
  enforced_by:
    - check: sast
      rules: [python-csrf, javascript-csrf, java-csrf]

- id: debug-off
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,go}"]
    topics: [debug, settings, config, deploy, production, server, profiler]
  rule: Leave debug mode and profilers off unless the environment turns them on.
  keep_working: Developers must still be able to turn it on.
  why: Debug pages show code and settings, and the Werkzeug debugger runs whatever is typed into it.
  references: {cwe: [489], asvs: [v5.0.0-13.4.2]}
  examples:
    wrong:
      shop/web.py: |
        from flask import Flask

        app = Flask(__name__)
        app.run(host="0.0.0.0", debug=True)
    right:
      shop/web.py: |
        from flask import Flask

        app = Flask(__name__)
        app.run(host="0.0.0.0")
  enforced_by:
    - check: sast
      rules: [python-debug, python-debug-exposed, go-debug]
