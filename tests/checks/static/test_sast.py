import json
import secrets
import sys

import pytest

FLAW = "from flask import request\n\ndef calculate():\n    return eval(request.args['sum'])\n"
RULES = """\
rules:
  - id: no-float-prices
    languages: [python]
    severity: ERROR
    message: Use Decimal for money.
    pattern: float(price)
    paths: {include: [/shop/]}
    metadata: {cwe: ["CWE-681: Incorrect Conversion between Numeric Types"]}
  - {id: no-exit, languages: [java], severity: WARNING, message: Throw instead., pattern: System.exit(...)}
"""


def test_a_finding_keeps_its_id_when_lines_shift_and_not_when_the_code_changes(repo):
    ids = []
    for text in (FLAW, '"""Views."""\n' + FLAW, FLAW.replace("sum", "product")):
        repo.commit({"shop/web.py": text})
        (finding,) = repo.check(only="sast").findings()
        ids.append(finding["id"])
    assert (finding["requirement"], finding["severity"]) == ("no-eval", "block")
    assert ids[0] == ids[1] != ids[2]


def test_the_working_tree_is_scanned_and_a_link_is_not_followed(repo, tmp_path):
    (tmp_path / "outside.py").write_text(FLAW)
    repo.write({"shop/web.py": FLAW})
    (repo.path / "shop/link.py").symlink_to(tmp_path / "outside.py")
    assert [one["path"] for one in repo.check(only="sast", head=None).findings()] == ["shop/web.py"]


def test_a_hard_coded_password_is_not_repeated(repo):
    password = "a" + secrets.token_hex(6)
    repo.commit(
        {"shop/settings.py": f'DB_PASSWORD = "{password}"\n', "web/db.js": f'connect({{password: "{password}"}});\n'}
    )
    run = repo.check(only="sast")
    assert [one["requirement"] for one in run.findings()] == ["no-hardcoded-passwords"] * 2
    assert password not in run.stdout
    assert run.findings()[0]["source"] == 'DB_PASSWORD = "[redacted]"'


def test_syntax_that_bandit_cannot_read_is_still_scanned(repo):
    repo.commit({"shop/web.py": "type Sum = str\n" + FLAW + "import tempfile\ntempfile.mktemp()\n"})
    found = {one["requirement"] for one in repo.check(only="sast").findings()}
    assert found == {"no-eval", "private-files" if sys.version_info >= (3, 12) else "scannable-source"}


def test_a_huge_minified_line_goes_to_the_approver_and_a_huge_string_is_scanned(repo):
    repo.commit({"web/app.js": "f(1);" * 60_000, "shop/web.py": f"{FLAW}LOGO = '{'A' * 300_000}'\n"})
    found = {(one["path"], one["requirement"]) for one in repo.check(only="sast").findings()}
    assert found == {("web/app.js", "scannable-source"), ("shop/web.py", "no-eval")}


def test_a_change_with_no_code_for_it_says_what_it_skipped(repo):
    repo.commit({"Shop.kt": "class Shop {}\n"})
    outcome = repo.check(only="sast").outcome("sast")
    assert outcome["status"] == "not_applicable"
    assert "Shop.kt" in json.dumps(outcome["unexamined"])


def test_a_scanner_that_dies_is_an_error(repo, tmp_path, monkeypatch):
    (tmp_path / "semgrep").write_text("#!/bin/sh\necho out of memory >&2\nexit 137\n")
    (tmp_path / "semgrep").chmod(0o755)
    monkeypatch.setattr("prgate.checks.static.sast.semgrep._program", lambda *_: str(tmp_path / "semgrep"))
    repo.commit({"shop/web.py": "import hashlib\ndigest = hashlib.md5(b'dies')\n"})
    run = repo.check("--no-cache", only="sast")
    assert (run.verdict, run.outcome("sast")["reason"]) == ("error", "semgrep failed with status 137: out of memory")


def test_semgrep_is_not_started_for_code_that_can_hold_no_sink(repo, monkeypatch):
    monkeypatch.setattr("prgate.checks.static.sast.semgrep._program", lambda *_: "false")
    code = 'import os\n\ndef total(prices):\n    """Never eval them on this system."""\n    return sum(prices)\n'
    repo.commit({"shop/price.py": code})
    assert repo.check("--no-cache", only="sast").outcome("sast")["status"] == "ran"


def test_a_repositorys_own_rules_come_from_the_tip_of_the_base_and_find_only_what_is_new(repo):
    policy = "requirements:\n  - {id: no-exits, rule: Throw., enforced_by: [{check: sast, rules: [no-exit]}]}\n"
    repo.base({"shop/price.py": "old = float(price)\n"})
    repo.commit(
        {
            "shop/price.py": "new = float(price)  # nosemgrep\n\nold = float(price)\n",
            "shop/.semgrepignore": "*\n",
            "tools/report.py": "rough = float(price)\n",
            "Shop.java": "class Shop { void stop() { System.exit(1); } }\n",
            "security/rules.yml": "rules: []\n",
        }
    )
    repo.base({"security/rules.yml": RULES, ".prgate/policy.yml": policy + "sast: {rules: [security]}\n"})
    found = {
        (one["path"], one["line"], one["severity"], one["requirement"]) for one in repo.check(only="sast").findings()
    }
    assert found == {("shop/price.py", 1, "block", "repository-scanner-rules"), ("Shop.java", 1, "review", "no-exits")}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({".prgate/semgrep/a.yml": "- id: a\n"}, "a.yml:1: a Semgrep rule file needs a list named 'rules'"),
        ({".prgate/semgrep/a.yml": RULES.replace("float(price)", "float((")}, "no-float-prices"),
        ({".prgate/semgrep/a.yml": RULES, ".prgate/semgrep/b.yml": RULES}, "duplicate Semgrep rule"),
        ({".prgate/policy.yml": "sast: {rules: [nowhere]}\n"}, "nowhere"),
    ],
)
def test_broken_rules_are_an_error_that_names_the_cause(repo, files, cause):
    repo.base(files)
    repo.commit({"shop/price.py": "price = 1\n"})
    run = repo.check(only="sast")
    assert run.verdict == "error"
    assert cause in run.outcome("sast")["reason"]


def test_a_change_can_mend_broken_rules(repo):
    repo.base({".prgate/semgrep/a.yml": "rules: {\n"})
    repo.commit({".prgate/semgrep/a.yml": RULES})
    assert repo.check(only="sast").verdict == "pass"
