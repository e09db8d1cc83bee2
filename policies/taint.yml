# The kinds of sink. policies/frameworks/ says which calls are of each kind.
#
# levels          How severe unguarded data is, by origin: request, browser, tool, model, archive, parameter, unknown.
#                 One that is not listed is off; a model's answer and an archive follow `tool`, at most to review.
#                 `joined-`, `quoted-`, `split-` and `text-` before an origin narrow it to that situation.
# threats         What can get through. `unless` lists the marks that stop one; a list inside it needs all of its marks.
#                 In `after`, \0 is text that is not constant, and \x01 a join at which an absolute path starts anew.
# cleaned_by      Marks that stop every threat, beside the kind's own name.
# despite         A way of passing an allow-list that does not count.
# nearly          Marks that stop every threat, though losing a test is still reported.
# partly          Marks of a guard that looks complete and is not, with what gets through.
# harmless_after  Text after which data can do no harm.   unsure_after  Text after which it may or may not.
# evidence        Text that bears out a sink which is known only by its spelling.
# reads           text: not inside a table. first: a list's first item. whole: no single field. inside: everything.
# joined_after, quoted_after   What must stand before data for it to count as joined, or as quoted.
# unless_declared         Strings by which the code names another content type.
# harms_a_visitor         It needs a browser, so a test's server may do it.
# needs_certainty         What an unknown call returns is more often a response or a record than text.
# one_for_each_source     The steps of one walk are one flaw.
# guarded_by              Marks that serve only this kind, so that a function which stops giving them is reported.
# takes_whole_statements  A parameter that is joined to nothing is meant to be one.
# reports_lost_guards     False where a lost test would say too little.
# lesser_than     A worse kind. Data that reached one in the same function has not become more dangerous.
# rules           By language. A rule's id is LANGUAGE-KIND unless it is given.

sql:
  message: is part of the text of an SQL statement
  cwe: [89]
  levels: &sql-levels {request: block, tool: review, joined-tool: block, quoted-parameter: review, joined-parameter: warn}
  evidence: &sql (?is)\b(select\s|insert\s+into|update\s.*\bset|delete\s+from|match\s*\(|(drop|create|alter)\s+table|pragma\s|order\s+by\s)|\w\s*(=|like)\s*'%?$
  takes_whole_statements: true
  guarded_by: [sql, "'"]
  quoted_after: &in-quotes ^[^']*'(?:[^']*'[^']*')*[^']*$
  threats: &sql-threats
    - {says: a quote ends the string, after: *in-quotes, unless: ["'"]}
    - {says: a double quote ends the name, after: '^[^"]*"(?:[^"]*"[^"]*")*[^"'']*$', unless: ['"']}
    - {says: a backtick ends the name, after: '^[^`]*`(?:[^`]*`[^`]*`)*[^`'']*$', unless: ["`"]}
    - says: the value is not between quotes, so it needs none to add SQL
      after: ^(?:[^'"`]|'[^']*'|"[^"]*"|`[^`]*`)*$
      unless: [[" ", "(", "/", "\n"], letter]
  rules:
    python:
      fix: &python-sql 'Pass the value as a parameter: `execute("... WHERE name = ?", (name,))`. Check a column name against a fixed list.'
    javascript:
      fix: 'Pass the value as a parameter: `db.query("... WHERE name = $1", [name])`. Check a column name against a fixed list.'
    go:
      fix: 'Pass the value as a parameter: `db.Query("... WHERE name = $1", name)`. Check a column name against a fixed list.'

# On an unknown object `run` or `query` proves nothing, so the text around the value must look like a query.
query-text:
  message: is joined into the text of a query
  cwe: [89]
  levels: {joined-request: block, joined-tool: block, quoted-parameter: review, joined-parameter: warn}
  joined_after: *sql
  evidence: *sql
  quoted_after: *in-quotes
  cleaned_by: [sql]
  reports_lost_guards: false
  threats: *sql-threats
  rules:
    python: &query-text {fix: Pass the value as a parameter of the query. Check a column name against a fixed list.}
    javascript: {<<: *query-text, id: javascript-sql}
    go: *query-text

nosql:
  message: becomes a MongoDB filter or its JavaScript
  cwe: [943]
  levels: {request: block, tool: review}
  reads: whole
  threats: [{says: an object with an operator passes, unless: [text]}]
  reports_lost_guards: false
  rules:
    python: {fix: "Build the filter yourself, convert each value with `str()`, and do not use `$where`."}

nosql-values:
  message: reaches a MongoDB filter, where an object such as {"$ne":null} acts as an operator
  cwe: [943]
  levels: {request: review}
  reads: inside
  cleaned_by: [text]
  reports_lost_guards: false
  rules:
    javascript: {id: javascript-nosql, fix: "Convert each value with `String()`, or check the request against a schema."}

nosql-code:
  message: becomes a MongoDB filter or its JavaScript
  cwe: [943]
  levels: {request: block, tool: review}
  rules:
    python: {id: python-nosql, fix: "Build the filter yourself, convert each value with `str()`, and do not use `$where`."}

command:
  message: is part of a shell command
  cwe: [78, 77]
  levels: {request: block, tool: review, joined-tool: block, joined-parameter: review, parameter: warn}
  guarded_by: [command]
  threats:
    - {says: "`;` or `&` starts another command", after: &outside-quotes '^(?:[^''"]|''[^'']*''|"[^"]*")*$', unless: [[";", "&"]]}
    - {says: "`|` starts another command", after: *outside-quotes, unless: ["|"]}
    - {says: "`$(...)` or a backtick runs another command", after: "^(?:[^']|'[^']*')*$", unless: [["$", "`"], ["(", "`"]]}
    - {says: a line break starts another command, after: *outside-quotes, unless: ["\n"]}
    - {says: a quote ends the argument, after: *in-quotes, unless: ["'"]}
    - {says: a double quote ends the argument, after: '^[^"]*"(?:[^"]*"[^"]*")*[^"'']*$', unless: ['"']}
  rules:
    python:
      fix: 'Pass a list and no shell: `subprocess.run(["ping", "--", host])`.'
      levels: {joined-unknown: warn}
    javascript: {fix: 'Pass an array and no shell: `execFile("ping", ["--", host])`.'}
    go: {fix: 'Run the program itself, with no shell: `exec.Command("ping", "--", host)`.'}

program:
  message: chooses the program to run
  cwe: [78, 77]
  levels: {request: block, tool: review}
  harmless_after: \w\s
  rules:
    python: &program {fix: "Look the program up in a fixed table, and pass outside values only as its arguments."}
    javascript: *program
    go: *program

argument:
  message: can pass options to a program, some of which run commands or write files
  cwe: [88]
  levels: {request: review, tool: review}
  lesser_than: command
  threats:
    - {says: a leading dash makes it an option, after: ^$, unless: ["-"]}
    - {says: a space starts another argument, needs: split, unless: [" "]}
  rules:
    python: &argument {fix: "Give each value as one argument, after `--`, or refuse one that starts with a dash."}
    javascript: *argument
    go: *argument

code:
  message: is run as code
  cwe: [94, 95]
  levels: {request: block, browser: block, tool: block, parameter: review, unknown: warn}
  threats: [{says: a call passes, unless: [letter, "("]}]
  rules:
    python:
      message: is run as Python code
      fix: Parse it with `json.loads` or `ast.literal_eval`, or look the action up in a fixed table.
    javascript:
      message: is run as JavaScript
      fix: Parse it with `JSON.parse`, or look the action up in a fixed table.
    go: {fix: "Pass the value in as data, or look the action up in a fixed table.", levels: {parameter: warn, unknown: "off"}}

import:
  message: chooses the module to import
  cwe: [94, 470]
  levels: {request: block, tool: review}
  harmless_after: \w\.$
  rules:
    python: {fix: Look the module up in a fixed table.}
    javascript: {message: chooses the module to load, fix: Look the module up in a fixed table.}

template:
  message: is part of a template's source
  cwe: [1336, 94]
  levels: {request: block, tool: review, joined-tool: block, joined-parameter: review}
  threats: [{says: a template's tag passes, unless: [["{", "<"]]}]
  rules:
    python:
      fix: 'Keep the template constant and pass the value in: `render_template_string("Hi {{ name }}", name=name)`.'
      levels: {parameter: warn}
    javascript: {fix: Keep the template constant and pass the value in as data.}
    go: {fix: Keep the template constant and pass the value to `Execute`.}

xpath:
  message: is part of an XPath expression
  cwe: [643]
  levels: {request: block, tool: review, joined-tool: block, joined-parameter: review}
  evidence: '[/\[]@?\w+.*[=(]'
  threats: *sql-threats
  rules:
    python: {fix: 'Pass it as a variable: `tree.xpath("//user[@name=$name]", name=name)`.'}
    javascript: {fix: 'Use a variable: `xpath.parse("//user[name=$name]").select({node, variables: {name}})`.'}

ldap:
  message: is part of an LDAP filter
  cwe: [90]
  levels: {request: block, tool: review, joined-tool: block, joined-parameter: review}
  evidence: \(\w+[~<>]?=[^()]*$
  threats:
    - {says: a bracket adds a condition, unless: [["(", ")"]]}
    - {says: "`*` matches every entry", unless: ["*"]}
  rules:
    python: {fix: Wrap the value in `escape_filter_chars`.}
    javascript: {fix: "Build the filter as an object, such as `new EqualityFilter({attribute, value})`."}
    go: {fix: Wrap the value in `ldap.EscapeFilter`.}

regex:
  message: is used as a regular expression
  cwe: [1333, 400]
  levels: {request: review, tool: warn}
  threats: [{says: a repetition passes, unless: [["*", "("]]}]
  rules:
    python: {fix: "Wrap the value in `re.escape`, or compare plain strings."}
    javascript: {fix: "Escape the value with `RegExp.escape`, or compare plain strings.", levels: {parameter: warn}}

prototype:
  message: chooses a nested key, so `__proto__` would alter every object
  cwe: [1321, 915]
  levels: {request: review, browser: review, tool: review, split-parameter: review}
  cleaned_by: [__proto__]
  # Every object has that key.
  despite: looked up
  one_for_each_source: true
  guarded_by: [__proto__]
  rules:
    javascript: {fix: "Keep the data in a `Map`, or check the key against a fixed list."}

path:
  message: is part of a file's path
  cwe: [22]
  levels: {request: block, tool: review, joined-parameter: warn}
  evidence: /$
  guarded_by: [path, sibling, "..", ../]
  threats: &path-threats
    - {says: "`../` climbs out of the folder", unless: ["..", "../", "/", segment]}
    - {says: an absolute path replaces the folder, after: '^$|\x01/$', unless: [absolute, "/", segment]}
    - {says: "`..` alone names the folder above", needs: folder, after: '^$|/$', unless: [".."]}
    - {says: "on Windows, `..\\` climbs out of the folder", needs: segment, unless: ["..", "\\"]}
  partly: &path-partly
    sibling: a prefix with no separator also fits a sibling folder, such as `/srv/data-old` for `/srv/data`
    stripped: what is removed can form again, as `../` does in `....//`
    decoded: it is decoded after it was checked
    resolved first: the path is resolved before it is searched for `..`, so there is none left to find
  rules:
    python: {fix: "Resolve the path and check `path.is_relative_to(base)`, or use `send_from_directory` or `secure_filename`."}
    javascript: {fix: "Resolve the path and check that it starts with `base + path.sep`, or pass `root` to `sendFile`."}
    go: {fix: "Open it through `os.OpenRoot`, or check `filepath.IsLocal(name)` first."}

# That a file exists tells little, so only the loss of a guard is reported.
path-probe:
  message: is part of a path whose existence is tested
  cwe: [22]
  levels: {}
  cleaned_by: [path]
  threats: *path-threats
  partly: *path-partly
  rules:
    python: {fix: Resolve the path and check `path.is_relative_to(base)` first.}

deserialization:
  message: is given to a loader that can build any object
  cwe: [502]
  levels: {request: block, tool: block, parameter: review, unknown: warn}
  rules:
    python: {fix: Use `json.loads` or `yaml.safe_load`.}
    javascript: {message: is given to a loader that can run code, fix: Use `JSON.parse`.}

xml:
  message: is parsed by lxml, which before version 5 reads the files that a document names
  cwe: [611]
  levels: {request: review, tool: warn, archive: review, parameter: warn}
  rules:
    python: {fix: Pass `parser=etree.XMLParser(resolve_entities=False)`.}

mass-assignment:
  message: chooses which fields of an object are set
  cwe: [915]
  levels: {request: review}
  reads: whole
  cleaned_by: [fields]
  reports_lost_guards: false
  rules:
    python: &fields {fix: "Copy only the fields that a caller may set, by name or through a schema."}
    javascript: {<<: *fields, message: chooses which fields of a record are set}

ssrf:
  message: chooses the server that is called
  cwe: [918]
  levels: {request: block, tool: review}
  # Once the path or the query has begun, the host is settled.
  harmless_after: &host-settled '[^/:]/(?!/)|^/\w|[?#]'
  # A base that ends in its host can be carried on, and one that ends in a path cannot.
  unsure_after: ^\0+$
  threats: [{says: any host passes, unless: [host, "."]}]
  # A name can resolve twice, and an answer can redirect.
  nearly: [address]
  guarded_by: [host, address]
  partly: {decoded: it is decoded after it was checked}
  rules:
    python: {fix: "Check `urlsplit(url).hostname` against a fixed list, or keep the host constant and put the value in `params=`."}
    javascript: {fix: "Check `new URL(url).hostname` against a fixed list, or keep the host constant and put the value in the query."}
    go: {fix: "Check the parsed URL's `Hostname()` against a fixed list, or keep the host constant."}

redirect:
  message: chooses where the browser is redirected
  cwe: [601]
  levels: {request: block, browser: block, tool: review}
  harmless_after: *host-settled
  unsure_after: ^\0+$
  harms_a_visitor: true
  threats:
    - {says: a whole address such as `https://evil.example` passes, after: ^(?!/$), unless: [host, leading slash, ":", "."]}
    - {says: "`//evil.example` names another host", unless: [host, "//", "/", "."]}
  partly: {decoded: it is decoded after it was checked}
  rules:
    python: {fix: "Redirect to a named route, or check the target with `url_has_allowed_host_and_scheme` or a list of hosts."}
    javascript: {fix: "Redirect to a fixed path, or check that `new URL(target, origin).origin` is your own."}
    go: {fix: "Redirect to a fixed path, or check the parsed URL's `Host` against a fixed list."}

html:
  message: is sent to the browser as HTML
  cwe: [79]
  levels: {request: block, browser: block, tool: review, parameter: warn}
  harms_a_visitor: true
  guarded_by: [html, "<"]
  threats: &html-threats
    - {says: "`<` starts a tag", unless: ["<"]}
    - {says: a quote ends the attribute, after: '<[^>]*="[^">]*$', unless: ['"']}
  partly: {decoded: it is decoded after it was escaped}
  rules:
    python:
      fix: Render a template, which escapes its values, or wrap the value in `html.escape`.
      levels: {parameter: "off", joined-parameter: warn}
    javascript:
      message: is put into the page as HTML
      fix: Set `textContent` or render it as a child. Pass HTML that must stay HTML through `DOMPurify.sanitize`.
    go: {fix: "Pass it to `html/template` as a plain string, or wrap it in `html.EscapeString`."}

# Flask and Express serve a string as HTML, and a record as JSON.
page:
  message: is joined into a page without escaping
  cwe: [79]
  levels: {joined-request: block, text-request: block}
  reads: first
  needs_certainty: true
  cleaned_by: [html]
  harms_a_visitor: true
  unless_declared: (?s)^(?!.*(text/html|</\w+>)).*(text/(plain|csv|event-stream)|application/)
  threats: *html-threats
  rules:
    python: {id: python-html-view, fix: "Render a template, which escapes its values, or wrap the value in `markupsafe.escape`."}
    javascript: {id: javascript-html-response, fix: "Render a template that escapes its values, or answer with `res.json`."}

# net/http takes a body for HTML when it starts with a tag.
sniffed-page:
  message: is joined into a page without escaping
  cwe: [79]
  levels: {joined-request: block}
  joined_after: <[a-zA-Z!]
  cleaned_by: [html]
  harms_a_visitor: true
  reports_lost_guards: false
  threats: *html-threats
  rules:
    go: {id: go-html-response, fix: "Render the page with `html/template`, or wrap the value in `html.EscapeString`."}

html-string:
  message: is joined into HTML without escaping
  cwe: [79]
  levels: {joined-request: review, joined-parameter: warn}
  joined_after: &in-html <(a|b|p|h[1-6]|div|span|li|td|th|img|input|title|body|script|option|textarea|strong|em)\b[^<]*$
  cleaned_by: [html]
  harms_a_visitor: true
  threats: *html-threats
  rules:
    python: {fix: "Wrap the value in `html.escape`, or render a template."}
    javascript: {id: javascript-html, fix: "Escape the value, or render a template.", levels: {joined-parameter: "off"}}
    go: {id: go-html, fix: Wrap the value in `html.EscapeString`., levels: {joined-parameter: "off"}}

session:
  message: is stored in the session, where later code takes it for checked
  cwe: [501]
  levels: {request: warn}
  needs_certainty: true
  reads: inside
  reports_lost_guards: false
  rules:
    python: {fix: "Validate the value before storing it, and never let a caller choose the key."}
