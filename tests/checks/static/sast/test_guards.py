"""A guard counts for what it rules out, and losing one is new."""

import pytest

TOP = "import os, re, requests, shlex\nfrom urllib.parse import unquote\nfrom flask import abort, redirect, request\n\n"
OPEN, RUN = "open(os.path.join('/srv/data', x))", "os.system('ping ' + x)"
RESOLVED = "x = os.path.realpath(os.path.join('/srv/data', x))"
LOST = "removes or weakens"


def refuse(condition):
    return f"if {condition}: abort(400)"


def view(*statements, helpers=""):
    return TOP + helpers + "\n    ".join(("@app.route('/')\ndef view():", "x = request.args['x']", *statements)) + "\n"


def validator(*statements):
    return "\n    ".join(("def validate(x):", *statements)) + "\n\n"


def library(*statements):
    return TOP + "\n    ".join(("def work(x):", *statements)) + "\n"


# Name: the code, and the severity and some words of its finding.
JUDGED = {
    "comment": (view("# challenge, text/plain", "return 'Hi ' + x"), "block", "page"),
    "docstring": (view("'''text/plain'''", "return 'Hi ' + x"), "block", "page"),
    "empty_validator": (view("validate(x)", RUN, helpers=validator("pass")), "block", "shell"),
    "real_validator": (view("validate(x)", RUN, helpers=validator(refuse("not x.isalnum()"))), None, ""),
    "two_dots": (view(refuse("'..' in x"), OPEN), "review", "an absolute path"),
    "two_dots_and_absolute": (view(refuse("'..' in x or os.path.isabs(x)"), OPEN), None, ""),
    "two_dots_after_resolving": (view(RESOLVED, refuse("'..' in x"), "open(x)"), "review", "none left to find"),
    "bare_prefix": (view(RESOLVED, refuse("not x.startswith('/srv/data')"), "open(x)"), "review", "sibling"),
    "prefix_with_separator": (view(RESOLVED, refuse("not x.startswith('/srv/data' + os.sep)"), "open(x)"), None, ""),
    "stripped": (view("x = x.replace('../', '')", OPEN), "review", "can form again"),
    "decoded_later": (view(refuse("'/' in x"), "x = unquote(x)", OPEN), "review", "decoded after"),
    "two_slashes": (view(refuse("x.startswith('//')"), "redirect(x)"), "review", "a whole address"),
    "semicolon": (view(refuse("';' in x"), RUN), "review", "starts another command"),
    "pattern_with_a_pipe": (view(refuse("not re.fullmatch('[a-z|]+', x)"), RUN), "review", "`|`"),
    "only_the_extension": (view(refuse("x.rsplit('.')[-1] not in ('png', 'jpg')"), OPEN), "block", "path"),
    "swallowed": (view("try: int(x)", "except ValueError: pass", RUN), "block", "shell"),
}

UNKNOWN_TEST, FETCH = refuse("vendor.screen(x)"), "requests.get(x)"
QUERY = "db.execute(f'SELECT * FROM \"{x}\"')"
# Name: the code before and after, and the same.
CHANGED = {
    "unknown_test_deleted": (view(UNKNOWN_TEST, FETCH), view(FETCH), "review", LOST),
    "unknown_test_kept": (view(UNKNOWN_TEST, FETCH), view(UNKNOWN_TEST, "log()", FETCH), None, ""),
    "presence_test_deleted": (view(refuse("not x"), FETCH), view(FETCH), None, ""),
    "one_of_two_tests_deleted": (
        view(refuse("';' in x"), refuse("'|' in x"), RUN),
        view(refuse("';' in x"), RUN),
        "review",
        LOST,
    ),
    "partial_guard_added": (view(OPEN), view(refuse("'..' in x"), OPEN), None, ""),
    "parameter_no_longer_quoted": (library("x = x.replace('\"', '\"\"')", QUERY), library(QUERY), "review", LOST),
    "validator_emptied": (
        view("validate(x)", RUN, helpers=validator("log(x)", refuse("not x.isalnum()"))),
        view("validate(x)", RUN, helpers=validator("log(x)")),
        "block",
        LOST,
    ),
    "test_moved_into_a_helper": (
        view(refuse("'..' in x"), OPEN),
        view("validate(x)", OPEN, helpers=validator(refuse("'..' in x"))),
        None,
        "",
    ),
    "only_constants_passed": (TOP, library(RUN) + "\nwork('localhost')\n", None, ""),
}


@pytest.fixture(scope="module")
def findings(change_scanner):
    """Each group is a change of its own, so that no old flaw of one accounts for a new flaw of the other."""
    scans = (
        change_scanner({}, {f"{name}.py": case[0] for name, case in JUDGED.items()}),
        change_scanner(*({f"{name}.py": case[side] for name, case in CHANGED.items()} for side in (0, 1))),
    )
    return [finding for scan in scans for finding in scan().findings if finding.rule.startswith("python-")]


@pytest.mark.parametrize("name", [*JUDGED, *CHANGED])
def test_the_finding_says_what_the_guard_is_worth(findings, name):
    *_, severity, words = (JUDGED | CHANGED)[name]
    found = [finding for finding in findings if finding.path == f"{name}.py"]
    assert [finding.severity for finding in found] == ([severity] if severity else [])
    assert all(words in finding.message for finding in found)
