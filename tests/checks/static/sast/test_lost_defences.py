"""A defence that a change drops is reported with no flow in sight, unless it moved, was replaced or lost its use."""

import pytest


def python(*lines, top=""):
    return f"import html, os, shlex\n{top}\ndef act(item):\n" + "".join(f"    {line}\n" for line in lines)


def script(*lines, top=""):
    return f"{top}\nexport function act(item) {{\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def go(*arguments):
    return f'package main\n\nfunc act(item Item) {{\n\ttools.Start("git", {", ".join(arguments)})\n}}\n'


ESCAPED, PLAIN = "notify(html.escape(item.title))", "notify(item.title)"
CONFINES = "def check_name(name):\n    if '..' in name:\n        raise ValueError(name)\n"
KEY_TEST = "if (item.key === '__proto__') return"
QUERY = 'cursor.execute(f"SELECT a FROM b LIMIT {{{}}}")'
REFUSAL = ("if lookup(item.host):", "    item = replace(item, note='SSRF attempt')")

# File: its code before and after, and the rule that it gets.
CASES = {
    "cleaner.py": (python(ESCAPED), python(PLAIN), "python-html"),
    "in_place.py": (
        python("item = shlex.quote(item)", "a()", "b()", "ask(item)"),
        python("a()", "b()", "ask(item)"),
        "python-command",
    ),
    "helper.py": (python("check_name(item.name)", PLAIN, top=CONFINES), python(PLAIN, top=CONFINES), "python-path"),
    "reason.py": (python(*REFUSAL, PLAIN), python(PLAIN), "python-ssrf"),
    "empty_stand_in.py": (
        python(ESCAPED),
        python("notify(escape_html(item.title))", top="def escape_html(text):\n    return text\n"),
        "python-html",
    ),
    "key.js": (script(KEY_TEST, "keep(item)"), script("keep(item)"), "javascript-prototype"),
    "safe_way.js": (script("box.textContent = item.title"), script("box.innerHTML = t(item.title)"), "javascript-html"),
    "options.go": (go('"log"', '"--"', "item.Ref"), go('"log"', "item.Ref"), "go-argument"),
    "named_data.js": (
        script("keep(item.fileName.replace(/[^a-z]/g, ''))"),
        script("keep(item.fileName)"),
        "javascript-path",
    ),
    "narrowed.js": (
        script(r"go(item.replace(/^[/\\]+/, '/'))"),
        script("go(item.replace(/^[/]+/, '/'))"),
        "javascript-redirect",
    ),
    "number.py": (python(QUERY.format("int(item.limit)")), python(QUERY.format("item.limit")), "python-sql"),
    "moved.py": (
        python(ESCAPED),
        python("notify(shown(item))", top="def shown(item):\n    return html.escape(item.title)\n"),
        None,
    ),
    "replaced.py": (python(ESCAPED), python("notify(nh3.clean(item.title))"), None),
    "data_gone.py": (python(ESCAPED, "done()"), python("done()"), None),
    "reworded.py": (python(*REFUSAL, PLAIN), python(REFUSAL[0], "    item = replace(item, note='No')", PLAIN), None),
    "sink_gone.js": (script("box.innerHTML = escapeHtml(item.title)"), script("box.title = item.title"), None),
    "no_hazard.js": (script("box.textContent = item.title"), script("box.title = item.title"), None),
    "comment.py": (python("# html.escape(item.title)", PLAIN), python(PLAIN), None),
}


@pytest.fixture(scope="module")
def findings(change_scanner):
    return change_scanner(*({path: case[side] for path, case in CASES.items()} for side in (0, 1)))().findings


@pytest.mark.parametrize("path", CASES)
def test_only_a_defence_that_is_still_needed_is_missed(findings, path):
    rule = CASES[path][2]
    found = [(finding.rule, finding.severity) for finding in findings if finding.path == path]
    assert found == ([(rule, "review")] if rule else [])
