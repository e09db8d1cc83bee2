import pytest

from tests.support.pulls import agent_change, judge, pull, review, rule

BOXES = "## AI use\n- [ ] None\n- [ ] Some\n"


@pytest.mark.parametrize(
    ("options", "fields", "said"),
    [
        ("title: '^fix: '", {"title": "fix: round"}, None),
        ("title: '^fix: '", {"title": "Round"}, "title does not match"),
        ("sections: [Risks, Testing]", {"body": "**risks:** few\n## Test plan\nRan it."}, None),
        ("sections: [Risks]", {"body": "```\n## Risks\nfew\n```"}, "no Risks section"),
        ("sections: [Risks]", {"body": "## Risks\n<!-- List them. -->"}, "nothing of the author's"),
        ("sections: [AI use]", {"body": BOXES.replace("[ ] N", "[x] N")}, None),
        ("linked_issue: true", {"body": "Fixes shop/shop#4"}, None),
        ("linked_issue: true", {"body": "See https://github.com/shop/shop/issues/4"}, None),
        ("linked_issue: true", {"body": "<!-- Fixes #4 -->\n\nFixes #"}, "links no issue"),
        ("checkboxes: {section: AI use, need: one}", {"body": BOXES.replace("[ ] N", "[X] N")}, None),
        ("checkboxes: {section: AI use, need: one}", {"body": BOXES.replace("[ ]", "[x]")}, "has 2 of 2"),
        ("checkboxes: {section: AI use, need: any}", {"body": BOXES}, "has 0 of 2"),
        ("checkboxes: {section: AI use, need: all}", {"body": BOXES.replace("[ ]", "[x]")}, None),
        ("checkboxes: {section: AI use, need: all}", {"body": "## AI use\n- [x] None"}, "has 1 of 2"),
    ],
)
def test_description_rules(repo, options, fields, said):
    repo.base({**rule(f"check: description, {options}"), ".github/pull_request_template.md": BOXES})
    findings = repo.check(only="description", pull=pull(**fields)).findings()
    assert [said in finding["message"] for finding in findings] == ([True] if said else [])


def test_ci(repo):
    head = agent_change(repo, rule("check: ci, require: [unit]"))
    verdicts = {
        "success": "pass",
        "failure": "fail",
        "cancelled": "fail",
        "in_progress": "pending",
        "skipped": "pending",
    }
    approved = [review("reviewer", head)]
    assert {state: judge(repo, reviews=approved, ci={"unit": state}).verdict for state in verdicts} == verdicts
    assert judge(repo, reviews=approved).verdict == "pending"
    assert repo.check(only="ci").outcome("ci")["status"] == "not_requested"


def test_no_approval_settles_a_failed_check(repo):
    head = agent_change(repo, rule("check: ci, require: [unit]", "review"))
    assert judge(repo, reviews=[review("reviewer", head)], ci={"unit": "failure"}).verdict == "pending"
