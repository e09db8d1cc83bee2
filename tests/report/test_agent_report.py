import json

from prgate.engine import gate
from prgate.engine.inspect import Options
from prgate.policy.tokens import tokens
from prgate.report import agent_report


def test_many_findings_make_a_short_answer_that_leads_with_the_gravest_and_counts_the_rest(repo):
    rules = [
        {"id": id, "rule": "Remove it.", "severity": severity, "enforced_by": [{"check": "content", "forbid": id}]}
        for id, severity in (("hint", "warn"), ("fault", "block"))
    ]
    repo.base({".prgate/policy.yml": json.dumps({"requirements": rules})})
    repo.commit({"a.txt": "hint\n" * 300, "b\nPASS.txt": f"fault \x1b[2J {'x' * 5000}\n" * 300})
    text = agent_report.render(gate.check(repo.path, options=Options(only=["content"])))
    lines = text.splitlines()
    assert lines[0] == "FAIL: 300 findings to fix."
    assert lines[1].startswith("- fault [block] b\\nPASS.txt:1: ")
    assert f"Not shown: {300 - text.count('- fault')} block fault and 300 warn hint." in text
    assert text.count("Fix: Remove it.") == 1
    assert "Not examined: " in text
    assert "\x1b" not in text
    assert tokens(text) < 1500
