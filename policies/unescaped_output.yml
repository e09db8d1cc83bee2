# How each template language writes a value into a page without escaping it. All values are regular expressions.
# `output` captures the value as `value`. `ignored` is text that the engine never renders.
languages:
  - name: Jinja, Django, Nunjucks, Tornado and Twig
    files: ["*.{html,htm,xhtml,jinja,jinja2,j2,njk,twig,djhtml}"]
    ignored: '\{#((?!\{#).)*?#\}|\{%-?\s*(comment|raw(?=\s*-?%)|verbatim)\b((?!\{%-?\s*\2).)*?\{%-?\s*end\2\b'
    output:
      - '\{\{-?(?P<value>[^{}]*?)\|\s*(safe|safeseq|raw)\b[^{}]*\}\}'
      - '\{%-?\s*raw\s+(?P<value>[^{}%\s-][^{}%]*)%\}'
      - '\{\{-?\s*Markup\((?P<value>[^{}]*)\)\s*-?\}\}'
    # Inside such a region, every value is written as it is.
    region: '\{%-?\s*autoescape\s+(?i:off|false)\b.*?(\{%-?\s*(end)?autoescape\b|\Z)'
    in_region: '\{\{-?(?P<value>[^{}]*?)-?\}\}'
    fix: Remove `safe`. Use `tojson` or `json_script` inside a script, and clean HTML that must stay HTML with `nh3`.
  - name: Handlebars and Mustache
    files: ["*.{hbs,handlebars,mustache,html}"]
    ignored: '\{\{!--((?!\{\{!--).)*?--\}\}|\{\{![^{}]*\}\}'
    output: ['\{\{~?\{(?P<value>[^{}%]+)\}~?\}\}', '\{\{&(?P<value>[^{}]+)\}\}']
    fix: Use two braces, or clean HTML that must stay HTML with `DOMPurify.sanitize`.
  - name: Go, where a project names the function that makes a `template.HTML`
    files: ["*.{tmpl,gohtml}"]
    ignored: '\{\{-?\s*/\*((?!\{\{).)*?\*/'
    output:
      - '\{\{-?(?P<value>[^{}]*?)\|\s*(?i:safe(html|js)?|raw|noescape|unescaped?)\s*-?\}\}'
      - '\{\{-?\s*(?i:safe(html|js)?|raw|noescape|unescaped?)\s(?P<value>[^{}]*?)-?\}\}'
    fix: Write it as a plain string, or clean HTML that must stay HTML with `bluemonday`.
  - name: Knockout
    files: ["*.{html,jinja2}"]
    ignored: '(?<![="''])<!--((?!<!--).)*?-->'
    output: ['\sdata-bind="([^"]*,)?\s*html:(?P<value>[^",]+)']
    fix: Use the `text` binding, or clean HTML that must stay HTML with `DOMPurify.sanitize`.
  - name: EJS
    files: ["*.ejs"]
    ignored: '<%#((?!<%).)*?%>'
    output: ['<%-(?P<value>((?!<%).)*?)-?%>']
    fix: Use `<%=`, or clean HTML that must stay HTML with `DOMPurify.sanitize`.
  - name: Pug
    files: ["*.{pug,jade}"]
    ignored: '(?m:^)[ \t]*//-[^\n]*'
    output: ['!\{(?P<value>[^{}]+)\}', '(?m:^)[ \t]*[\w.#-]*(\([^()\n]*\))?!=(?P<value>[^\n]+)']
    fix: Use `=` or `#{}`, or clean HTML that must stay HTML with `DOMPurify.sanitize`.
  - name: Vue, Alpine and Thymeleaf
    files: ["*.{vue,html}"]
    ignored: '(?<![="''])<!--((?!<!--).)*?-->'
    output: ['\s(v-html|x-html|:inner(HTML|-html)(\.prop)?|th:utext)\s*=\s*(?P<quote>["''])(?P<value>((?!(?P=quote)).)*)(?P=quote)']
    fix: Show it as text, or clean HTML that must stay HTML with `DOMPurify.sanitize`.
  - name: Svelte and Astro
    files: ["*.{svelte,astro}"]
    ignored: '(?<![="''])<!--((?!<!--).)*?-->'
    output: ['(\{@html\s|\sset:html=\{)(?P<value>([^{}]|\{[^{}]*\})*)\}']
    fix: Show it as text, or clean HTML that must stay HTML with `DOMPurify.sanitize`.

# A template that has none of this makes something other than a page.
markup: '<[a-zA-Z][\w-]*[\s>/]|(?m:^)[ \t]*(div|p|h\d|span|li|doctype)\b'

# Where a value is written, in any of them.
any_output: >-
  (?x) (?<!\{)\{\{(?P<braces>[^{}]+)\}\} | <%=(?P<tag>[^%]+)%> | (v-text|x-text|th:text)="(?P<attribute>[^"]+)"
  | >\s*\{(?P<brace>[^{}@\#:/%]+)\} | \$\{(?P<dollar>[^{}]+)\} | \btext:\s*(?P<binding>[\w.$]+)

# What a template escapes a value with by itself.
escaping_filters: >-
  (?xi) \|\s*(\w+\s*,\s*)*(e|h|js|html|(force_)?escape\w*|saniti[sz]e\w*|striptags|bleach|to_?json|json_script|urlencode|urlquery)\b
  | (?<![a-z])(\w*(?<!un)escape\w*|saniti[sz]e\w*|html_?entities)[\s(]

# Markup that protects, and what it must stand `on`: it is not lost if it goes together with that.
protective_markup:
  - {name: the `sandbox` of a frame, markup: '\s:?sandbox\b', "on": '<iframe\b', cwe: 79}
  - {name: '`autoescape`', markup: '\{%-?\s*autoescape\s+(?i:true|on)\b', "on": '\A', cwe: 79}
  - {name: its content security policy, markup: '(?i)http-equiv=.Content-Security-Policy', "on": '<head\b', cwe: 79}

# A value that is, or has been made, fit to be HTML.
cleaned: >-
  (?xi) \b(\w*(?<!un)(?<!un_)escape\w*|\w*saniti[sz]e\w*|\w*purify|bleach|nh3|xss|clean_?html|to_?json|json_script|urlencode|url_for
  |include|partial|t|\$t|_|gettext|ngettext|render_?\w*field)\s*[(.]
  | \|\s*(e|\w*(?<!un)escape\w*|saniti[sz]e\w*|bleach\w*|clean\w*|tojson|json_script|urlencode|int|float|length|date)\b

# A value that the visitor sent.
from_request: >-
  (?x) (?<![\w.])(request\.(args|form|values|cookies|headers|GET|POST|COOKIES|META|query_params|query_string|json|path_params)
  | app\.request\.(query|request|get) | req\.(query|body|params|headers|cookies) | \$?route\.(query|params|hash)
  | \$?page\.(url\.(searchParams|hash)|params) | Astro\.(url\.searchParams|params) | (window\.)?location\.(hash|search))\b

# A field that people usually fill in, as the last name of a value.
written_by_people: >-
  (?xi) (^|[._])(comment|bio|user_?name|display_?name|full_?name|nickname|query|q|search|search_?term|keyword|filename|feedback)$
  | \.(description|name|title|subject|notes?|email)$
  | (comment|post|review|message|msg|reply|note|issue|ticket|profile|user)\.(body|text|content|message|about)$
