- id: sql-parameters
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [database, sql, query, search, filter, sort, table, sqlite, postgres, mysql, orm, report, lookup]
  rule: 'Pass values to SQL as parameters: `cursor.execute("... WHERE id = ?", (id,))`. Take column names and sort order from a fixed list.'
  keep_working: Names with quotes in them must still be accepted.
  why: Text joined into a query can change what the query does.
  references: {cwe: [89], asvs: [v5.0.0-1.2.4]}
  examples:
    wrong:
      shop/web.py: |
        from flask import request

        def items(db):
            return db.execute(f"SELECT * FROM items WHERE name = '{request.args['name']}'")
    right:
      shop/web.py: |
        from flask import request

        def items(db):
            return db.execute("SELECT * FROM items WHERE name = ?", (request.args["name"],))
  enforced_by:
    - check: sast
      rules: [python-sql, python-query-text, javascript-sql, go-sql, go-query-text, java-query-text, java-sql]

- id: nosql-filters
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx}"]
    topics: [mongodb, mongo, mongoose, nosql, collection, document store]
  rule: Build MongoDB filters yourself from values converted to strings or numbers. Never use `$where`.
  keep_working: Searches by exact value must still match.
  why: 'A JSON object in place of a value acts as an operator, so `{"$ne": null}` matches any password.'
  references: {cwe: [943], asvs: [v5.0.0-1.2.4]}
  examples:
    wrong:
      shop/web.py: |
        from flask import request

        def user(db):
            return db.users.find_one(request.get_json())
    right:
      shop/web.py: |
        from flask import request

        def user(db):
            return db.users.find_one({"name": str(request.get_json()["name"])})
  enforced_by:
    - check: sast
      rules: [python-nosql, javascript-nosql]

- id: no-shell
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go,java}"]
    topics: [shell, command, subprocess, exec, spawn, process, run, script, git, ffmpeg, ping, convert, cli]
  rule: 'Run a fixed program with a list of arguments and no shell: `subprocess.run([...])`, `execFile`, `exec.Command`. Put `--` before outside values.'
  keep_working: Arguments with spaces and quotes must reach the program unchanged.
  why: A shell reads `;`, `|` and `$(...)` in a value as more commands.
  references: {cwe: [78, 77], asvs: [v5.0.0-1.2.5]}
  examples:
    wrong:
      shop/web.py: |
        import subprocess
        from flask import request

        def ping():
            return subprocess.run("ping " + request.args["host"], shell=True).returncode
    right:
      shop/web.py: |
        import subprocess
        from flask import request

        def ping():
            return subprocess.run(["ping", "--", request.args["host"]]).returncode
  enforced_by:
    - check: sast
      rules: [python-command, python-program, javascript-command, javascript-program, go-command, go-program, python-argument, javascript-argument, go-argument,
        java-command, shell-eval]

- id: no-eval
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,java}"]
    topics: [eval, expression, formula, calculator, calculate, plugin, dynamic, evaluate, interpreter]
  rule: Never give outside text to `eval`, `exec`, `new Function` or a dynamic import. Parse it (`json.loads`, `ast.literal_eval`) or use a fixed table.
  keep_working: Every input that was valid must still give the same answer.
  why: Evaluated text runs with all the rights of the process.
  references: {cwe: [94, 95], asvs: [v5.0.0-1.3.2]}
  examples:
    wrong:
      shop/web.py: |
        from flask import request

        def parse():
            return str(eval(request.args["value"]))
    right:
      shop/web.py: |
        import ast
        from flask import request

        def parse():
            return str(ast.literal_eval(request.args["value"]))
  enforced_by:
    - check: sast
      rules: [python-code, python-import, javascript-code, javascript-import, go-code, B612, java-code]

- id: constant-templates
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [template, jinja, render, email, greeting, handlebars, ejs]
  rule: Keep a template's source constant and pass values in as variables. Run templates that users write in `SandboxedEnvironment`.
  keep_working: Values that hold `{{` must appear as they were typed.
  why: A template language can reach the objects of the process, and from there run code.
  references: {cwe: [1336], asvs: [v5.0.0-1.3.7]}
  examples:
    wrong:
      shop/web.py: |
        from flask import render_template_string, request

        def greet():
            return render_template_string("Hello " + request.args["name"])
    right:
      shop/web.py: |
        from flask import render_template_string, request

        def greet():
            return render_template_string("Hello {{ name }}", name=request.args["name"])
  enforced_by:
    - check: sast
      rules: [python-template, javascript-template, go-template]

- id: xpath-variables
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx}"]
    topics: [xpath, xml, lxml]
  rule: 'Pass values to XPath as variables: `tree.xpath("//user[@name=$name]", name=name)`.'
  keep_working: Names with apostrophes must still be found.
  why: A quote in a value ends the string, and the rest selects other nodes.
  references: {cwe: [643], asvs: [v5.0.0-1.2.7]}
  examples:
    wrong:
      shop/web.py: |
        from flask import request

        def user(tree):
            return tree.xpath("//user[@name='" + request.args["name"] + "']")
    right:
      shop/web.py: |
        from flask import request

        def user(tree):
            return tree.xpath("//user[@name=$name]", name=request.args["name"])
  enforced_by:
    - check: sast
      rules: [python-xpath, javascript-xpath]

- id: ldap-escaping
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [ldap, active directory, directory service]
  rule: Escape each value in an LDAP filter with `escape_filter_chars` or `ldap.EscapeFilter`.
  keep_working: Names with brackets or stars must still be found.
  why: Brackets and stars in a value change which entries a filter matches.
  references: {cwe: [90], asvs: [v5.0.0-1.2.6]}
  examples:
    wrong:
      shop/web.py: |
        from flask import request

        def user(ldap):
            return ldap.search("dc=shop", "(uid=" + request.args["name"] + ")")
    right:
      shop/web.py: |
        from flask import request
        from ldap3.utils.conv import escape_filter_chars

        def user(ldap):
            return ldap.search("dc=shop", "(uid=" + escape_filter_chars(request.args["name"]) + ")")
  enforced_by:
    - check: sast
      rules: [python-ldap, javascript-ldap, go-ldap]

- id: safe-regex
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx}"]
    topics: [regex, regexp, regular expression, pattern, match, highlight]
  rule: Escape outside text before it becomes a regular expression (`re.escape`), and never nest repetitions such as `(a+)+`.
  keep_working: A search for text with dots or brackets must match it literally.
  why: One crafted pattern or input can keep a processor busy for hours.
  references: {cwe: [1333], asvs: [v5.0.0-1.2.9, v5.0.0-1.3.12]}
  examples:
    wrong:
      shop/web.py: |
        import re
        from flask import request

        def search(text):
            return re.findall(request.args["word"], text)
    right:
      shop/web.py: |
        import re
        from flask import request

        def search(text):
            return re.findall(re.escape(request.args["word"]), text)
  enforced_by:
    - check: sast
      rules: [python-regex, python-backtracking-regex, javascript-regex, javascript-backtracking-regex]
