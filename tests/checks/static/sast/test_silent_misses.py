"""Each way in which Semgrep or Bandit skips code and still exits with success."""

import os

import pytest

from prgate.checks.static.sast import semgrep
from prgate.model import limits
from prgate.model.errors import PrgateError

FLAW = "from flask import request\nresult = eval(request.args['sum'])\n"
SCRIPT = "app.get('/', (req) => eval(req.query.sum));\n"
ESCAPED = SCRIPT.replace("eval", "\\u0065val")

HIDDEN = {
    **{f"{folder}/a.py": FLAW for folder in ("tests", "vendor", "node_modules", "build", "dist", ".venv", "ignored")},
    "suppressed.py": FLAW.replace("])\n", "])  # nosemgrep  # nosem  # nosec\n"),
    "large.py": FLAW + f"# {'padding ' * 12}\n" * 9000,
    "bundle.min.js": SCRIPT,
    "bin/serve": "#!/usr/bin/env python3\n" + FLAW,
    "bin/start": "#!/usr/bin/env node\n" + SCRIPT,
    "UPPER.PY": FLAW,
    "window.pyw": FLAW,
    "hook.pth": "/some/folder\nimport flask; eval(flask.request.args['sum'])\n",
    "utf16.py": FLAW.encode("utf-16"),
    "utf16.js": SCRIPT.encode("utf-16"),
    "utf7.py": "# coding: utf-7\nfrom flask import request\n# note +AAo-eval(request.args['sum'])\n",
    "latin1.py": ("# coding: latin-1\n# café\n" + FLAW).encode("latin-1"),
    "saved_by_windows.py": (f"\ufeffname = '{'Zoë 🛒' * 20}'\n" + FLAW).replace("\n", "\r\n"),
    "full_width.py": FLAW.replace("eval", "\uff45\uff56\uff41\uff4c"),
    "carriage_return.py": FLAW.replace("result", "# note\rresult"),
    "null.js": "// \0\n" + SCRIPT,
    "escaped.js": ESCAPED,
    "line_separator.js": "// note\u2028" + SCRIPT,
    "comment_opener.ts": "const comment = /<!--.*-->/g; " + SCRIPT,
    "-odd [name]*\n.py": FLAW,
    os.fsdecode(b"caf\xe9.py"): FLAW,
}
UNREADABLE = {
    "swallowed.py": "text = '''\n" + FLAW,
    "no_keyword.py": "def total(prices:\n",
    "broken.ts": "function total( {{{\n",
    "broken.go": "package shop\nfunc total( {\n",
    "nested.js": f"app.get('/', (req) => {{ if ({'a && ' * 600}a) eval(req.query.sum) }});\n",
    "too_large.py": "# padding\n" * (limits.FILE_BYTES // 10 + 1),
}
OTHERS = {
    ".semgrepignore": "*\n",
    "ignored/.semgrepignore": "*\n",
    ".bandit": "[bandit]\nskips = B306\n",
    "bandit.py": "import tempfile\nname = tempfile.mktemp()  # nosec\n",
    "Shop.kt": "class Shop {}\n",
    "notes.txt": FLAW,
}


@pytest.fixture(scope="module")
def result(change_scanner):
    return change_scanner({}, HIDDEN | UNREADABLE | OTHERS)()


def found(result, path):
    return [(one.severity, one.rule) for one in result.findings if one.path == path]


@pytest.mark.parametrize("path", HIDDEN, ids=ascii)
def test_the_flaw_is_found(result, path):
    assert found(result, path) in ([("block", "python-code")], [("block", "javascript-code")])


@pytest.mark.parametrize("path", UNREADABLE)
def test_a_file_that_cannot_be_read_goes_to_a_human(result, path):
    assert ("review", "unreadable-source") in found(result, path)


def test_bandit_cannot_be_silenced(result):
    assert found(result, "bandit.py") == [("review", "B306")]


def test_what_was_not_examined_is_listed(result):
    reasons = {one.path: one.reason for one in result.unexamined}
    assert reasons.keys() == {*UNREADABLE, "Shop.kt"}
    assert reasons["Shop.kt"] == "there are no rules for kotlin"


def test_a_broken_rule_is_an_error():
    rule = {"id": "broken", "languages": ["python"], "severity": "INFO", "message": "", "pattern": "eval(("}
    with pytest.raises(PrgateError, match="semgrep"):
        semgrep.scan({"a.py": FLAW}, [rule])


def test_a_rule_that_runs_out_of_time_is_reported_and_loses_no_other_finding(monkeypatch):
    monkeypatch.setattr(semgrep, "RULE_SECONDS", 0.2)
    head = {"languages": ["python"], "severity": "INFO", "message": "found"}
    slow = [{**head, "id": f"slow{n}", "pattern": "f(..., $A, ..., $B, ..., $C, ..., $D, ..., $A)"} for n in range(4)]
    text = f"f({', '.join(map(str, range(400)))})\neval(text)\n"
    scan = semgrep.scan({"a.py": text}, [*slow, {**head, "id": "quick", "pattern": "eval(...)"}])
    assert [match.rule for match in scan.matches] == ["quick"]
    assert {gap.reason for gap in scan.gaps} == {"Semgrep did not finish a rule in 0.2 s"}
