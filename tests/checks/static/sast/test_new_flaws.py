"""Only what a change introduces is reported, and scanning only what it can affect loses nothing."""

import pytest

from prgate.checks.static.sast.taint.search import CALLER_FILES

TOP = "import os\nimport shlex, subprocess\nfrom flask import abort, request\n\n"
OTHER = "def other():\n    return os.system('other ' + request.args['x'])\n\n"
CLASS = "class A {{\n  a(): void {{}}\n  b = () => 1;\n  c(): void {{}}\n  d(req, res) {{ {}(req.query.a); }}\n}}\n"


def ping(tool, value="request.args['host']", name="ping", before=""):
    """Each case names its own tool, so that no case's old flaw accounts for another's new one."""
    return f"def {name}():\n{before}    return os.system('{tool} ' + {value})\n\n"


def helper(body):
    return f"import os\nimport shlex\n\ndef use(host):\n    return {body}\n"


def caller(body):
    return f"{TOP}from . import helper\n\ndef view():\n    return {body}\n"


LISTED = "    host = request.args['host']\n    if host not in HOSTS:\n        abort(400)\n"
HOST = "request.args['host']"

# Name: the files before, the files changed, and each new finding's file and line.
CASES = {
    "shifted": ({"a.py": TOP + ping("a")}, {"a.py": TOP + "LIMIT = 3\n\n" + ping("a")}, []),
    "reformatted": (
        {"a.py": TOP + ping("b")},
        {
            "a.py": TOP
            + 'def ping():\n    return os.system(\n        "b "  # why\n        + request.args["host"],\n    )\n'
        },
        [],
    ),
    "moved_to_another_file": (
        {"a.py": TOP + ping("c") + OTHER},
        {"a.py": TOP + OTHER, "b.py": TOP + ping("c", name="check")},
        [],
    ),
    "function_edited_elsewhere": ({"a.py": TOP + ping("d")}, {"a.py": TOP + ping("d", before="    log()\n")}, []),
    "copied_above": ({"a.py": TOP + ping("e")}, {"a.py": TOP + ping("e", name="copy") + ping("e")}, [("a.py", 6)]),
    "second_value_joined": (
        {"a.py": TOP + ping("f", "host", before=f"    host = {HOST}\n")},
        {"a.py": TOP + ping("f", "host", before=f"    host = {HOST} + request.form['port']\n")},
        [("a.py", 7)],
    ),
    "guard_deleted": (
        {"a.py": TOP + OTHER + ping("g", "host", before=LISTED)},
        {"a.py": TOP + OTHER + ping("g", "host", before=f"    host = {HOST}\n")},
        [("a.py", 10)],
    ),
    "import_changed": (
        {"a.py": TOP + f"from json import loads\n\ndef load():\n    return loads({HOST})\n"},
        {"a.py": TOP + f"from pickle import loads\n\ndef load():\n    return loads({HOST})\n"},
        [("a.py", 8)],
    ),
    "constant_changed": (
        {"a.py": TOP + f"A = False\nSHELL = A\n\ndef ping():\n    subprocess.run('h ' + {HOST}, shell=SHELL)\n"},
        {"a.py": TOP + f"A = True\nSHELL = A\n\ndef ping():\n    subprocess.run('h ' + {HOST}, shell=SHELL)\n"},
        [("a.py", 9)],
    ),
    "class_field_changed": (
        {"a.py": TOP + "class A:\n    host = 'a'\n    out = os.system('n ' + host)\n"},
        {"a.py": TOP + f"class A:\n    host = {HOST}\n    out = os.system('n ' + host)\n"},
        [("a.py", 7)],
    ),
    "new_sink_in_a_background_task": (
        {"helper.py": helper("print(host)"), "view.py": caller(f"tasks.add_task(helper.use, {HOST})")},
        {"helper.py": helper("os.system('o ' + host)")},
        [("helper.py", 5)],
    ),
    "method_made_a_route": (
        {"a.py": TOP + "class Web:\n    def ping(self, host):\n        open('/i/' + host)\n"},
        {"a.py": TOP + "class Web:\n    @app.get('/')\n    def ping(self, host):\n        open('/i/' + host)\n"},
        [("a.py", 8)],
    ),
    "new_caller_of_an_old_sink": (
        {"helper.py": helper("os.system('j ' + host)")},
        {"view.py": caller(f"helper.use({HOST})")},
        [("view.py", 8)],
    ),
    "new_sink_under_an_old_caller": (
        {"helper.py": helper("print(host)"), "view.py": caller(f"helper.use({HOST})")},
        {"helper.py": helper("os.system('k ' + host)")},
        [("helper.py", 5)],
    ),
    "quoting_dropped_in_a_helper": (
        {"helper.py": helper("shlex.quote(host)"), "view.py": caller(f"os.system('l ' + helper.use({HOST}))")},
        {"helper.py": helper("host.strip()")},
        [("helper.py", 5)],
    ),
    "old_flow_through_an_edited_helper": (
        {"helper.py": helper("os.system('m ' + host)"), "view.py": caller(f"helper.use({HOST})")},
        {"helper.py": helper("not os.system('m ' + host)")},
        [],
    ),
    "old_setting_beside_a_new_one": (
        {"a.py": "import requests\n\ndef get(url):\n    return requests.get(url, verify=False)\n"},
        {"a.py": "import requests\n\ndef get(url):\n    return requests.get(url, verify=False, timeout=5)\n"},
        [],
    ),
    "one_method_of_a_class": (
        {"a.ts": CLASS.format("parse")},
        {"a.ts": CLASS.format("eval")},
        [("a.ts", 5)],
    ),
    "javascript": (
        {"a.ts": "app.get('/a', (req) => eval(req.query.a));\napp.get('/b', (req) => parse(req.query.b));\n"},
        {"a.ts": "app.get('/a', (req) => eval(req.query.a));\napp.get('/b', (req) => eval(req.query.b));\n"},
        [("a.ts", 2)],
    ),
}


@pytest.fixture(scope="module")
def scan(change_scanner):
    base, head = (
        {f"{name}/{path}": text for name, case in CASES.items() for path, text in case[side].items()} for side in (0, 1)
    )
    return change_scanner(base, head)


@pytest.fixture(scope="module")
def findings(scan):
    return scan().findings


@pytest.mark.parametrize("name", CASES)
def test_only_new_flaws_are_reported(findings, name):
    found = [one for one in findings if one.path.startswith(f"{name}/") and one.rule != "validation-removed"]
    assert [(one.path.partition("/")[2], one.line) for one in found] == CASES[name][2]
    assert all(one.severity == "block" for one in found)


def test_a_flaw_shows_its_path_from_source_to_sink(findings):
    (finding,) = (one for one in findings if one.path.startswith("new_caller"))
    assert finding.message == "Request data is part of a shell command in `use`."
    assert [(step.path.partition("/")[2], step.line, step.note) for step in finding.trace] == [
        ("view.py", 8, "`request.args` enters"),
        ("view.py", 8, "passed to `helper.use`"),
        ("helper.py", 4, "received as `host`"),
        ("helper.py", 5, "it is part of a shell command"),
    ]


def test_of_too_many_callers_the_nearest_are_followed(change_scanner):
    far = {f"archive/{number}.py": "from shop import helper\n\nhelper.use(1)\n" for number in range(CALLER_FILES)}
    base = {**far, "shop/helper.py": helper("print(host)"), "shop/view.py": caller(f"helper.use({HOST})")}
    result = change_scanner(base, {"shop/helper.py": helper("os.system('n ' + host)")})()
    assert [(one.path, one.severity) for one in result.findings] == [("shop/helper.py", "block")]
    assert f"only the nearest {CALLER_FILES} files" in result.notes[0]
