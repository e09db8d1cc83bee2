"""Java, shell, Dockerfiles and templates.

In pack_examples.txt a line `=== path` starts a file. A comment `block: RULE`, `review: RULE` or `warn: RULE` marks the
one finding that its line must get, or the next line if it stands alone. `silent: RULE` marks a look-alike.
"""

import re
from pathlib import Path

import pytest

from prgate.checks.static.sast import packs, semgrep
from prgate.checks.static.sast.packs.scanning import bundled_packs
from prgate.checks.static.sast.packs.templates import UNESCAPED_OUTPUT
from prgate.policy.load import load_policy
from prgate.system.git.change import open_change
from tests.support.repo import Repo

PARTS = re.split(r"(?m)^=== (.+)\n", Path(__file__).with_name("pack_examples.txt").read_text())
FILES = dict(zip(PARTS[1::2], PARTS[2::2], strict=True))
MARKS = {
    (path, number + line.strip().startswith("#"), *found.groups())
    for path, text in FILES.items()
    for number, line in enumerate(text.split("\n"), 1)
    if (found := re.search(r" (block|review|warn|silent): ([a-z-]+)", line))
}
RULES = {UNESCAPED_OUTPUT, *(rule["id"] for pack in bundled_packs() for rule in pack["rules"])}


def scan(folder, base, head):
    repo = Repo(folder / "repo")
    repo.base(base)
    repo.commit(head)
    with open_change(repo.path, "main", "change") as change:
        return packs.scan_change(change)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return scan(tmp_path_factory.mktemp("packs"), {}, FILES)


@pytest.mark.parametrize("path", FILES)
def test_each_line_gets_the_finding_that_it_is_marked_with(result, path):
    found = [
        (path, finding.line, finding.severity.value, finding.rule)
        for finding in result.findings
        if finding.path == path
    ]
    assert sorted(found) == sorted(mark for mark in MARKS if mark[0] == path and mark[2] != "silent")
    assert path in result.facts["scanned"]


def test_every_rule_has_a_firing_and_a_silent_example_and_one_requirement():
    assert {rule for *_, outcome, rule in MARKS if outcome != "silent"} == RULES
    assert {rule for *_, outcome, rule in MARKS if outcome == "silent"} == RULES
    claimed = [rule for enforcement in load_policy(None).enforcements("sast") for rule in enforcement.options["rules"]]
    assert [rule for rule in RULES if claimed.count(rule) != 1] == []


def test_a_credential_in_an_image_is_not_shown(result):
    assert "made-up-for-this-test" not in repr(result)


def test_a_windows_script_is_not_counted_as_scanned(tmp_path):
    assert scan(tmp_path, {}, {"install.bat": "curl -k https://example.com\r\n"}).facts["scanned"] == []


def test_only_what_is_new_is_reported_and_lost_escaping_is_reviewed(tmp_path):
    old = "curl -k https://example.com\n"
    base = {
        "moved.sh": old,
        "copied.sh": old,
        "old.html": "<p>{{ banner|safe }}</p>",
        "filter.html": "<p>{{ banner }}</p>",
        "Cleaned.vue": '<p v-html="sanitize(banner)" />',
        "script.html": "<script>show('{{ name|escapejs }}')</script>",
        "renamed.html": "<a href='{{ link|e }}'>",
        "frame.html": '<iframe sandbox src="/preview">',
        "frame_gone.html": '<p><iframe sandbox src="/preview">',
    }
    head = {
        "moved.sh": f"set -e\r\n\r\n{old}",
        "copied.sh": f"{old}date\n{old}",
        "old.html": "<div>\n{{ banner | safe }}</div>",
        "filter.html": "<p>{{ banner|safe }}</p>",
        "Cleaned.vue": '<p v-html="banner" />',
        "script.html": "<script>show('{{ name }}')</script>",
        "renamed.html": "<a href='{{ address|e }}'>{{ link.title() }}",
        "frame.html": '<iframe src="/preview">',
        "frame_gone.html": "<p>",
    }
    found = {(finding.path, finding.line, finding.severity) for finding in scan(tmp_path, base, head).findings}
    lost = ("filter.html", "Cleaned.vue", "script.html", "frame.html")
    assert found == {("copied.sh", 3, "review"), *((path, 1, "review") for path in lost)}


def test_semgrep_is_not_needed_for_edits_that_no_rule_mentions(tmp_path, monkeypatch):
    monkeypatch.setattr(semgrep, "run", lambda *arguments, **options: pytest.fail("Semgrep was started"))
    java = "class A {{\n  void a(String s) {{ db.executeQuery(s); }}\n  int b() {{ return {}; }}\n}}\n"
    base = {"a.sh": "curl -k https://example.com\n", "A.java": java.format(1), "Dockerfile": "FROM a:1\n"}
    head = {"a.sh": base["a.sh"] + "date\n", "A.java": java.format(2), "Dockerfile": "FROM a:2\n"}
    assert scan(tmp_path, base, head).facts["scanned"] == sorted(head)
