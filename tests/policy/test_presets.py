import pytest

from prgate.policy.layers import preset_names
from tests.support.repo import BY_AGENT, prgate

CHECKS = "commits,description,size,content,paths,changed-together,owner"
CODE = {"shop/price.py": "TAX = 2\n"}
BOXES = "## AI assistance\n- [{}] None\n- [{}] Some, and I have read it\n"
SIGNED = "Fix\n\nSigned-off-by: "

# For each preset, a change that breaks it and one that keeps it.
CASES = {
    "conventional-commits": ({"message": "Fixed tax"}, {"message": "fix(tax)!: round down"}),
    "disclose-ai": ({"body": "## AI assistance\n<!-- Say. -->"}, {"body": "## AI assistance\nClaude wrote the test."}),
    "disclosure-checkbox": ({"body": BOXES.format("x", "x")}, {"body": BOXES.format(" ", "x")}),
    "human-in-the-loop": ({"body": "Tidy up."}, {"body": "Owner: @requester"}),
    "linked-issue": ({"body": "Tax was wrong."}, {"body": "Fixes #12."}),
    "no-ai-trailers": ({"message": BY_AGENT}, {"message": "Fix\n\nCo-authored-by: Claude Roy <roy@example.com>"}),
    "release-notes": ({}, {"files": {**CODE, "CHANGELOG.md": "- Tax is 2.\n"}}),
    "reviewed-media": ({"files": {"docs/logo.png": b"\x89PNG\0"}}, {}),
    "signed-off": (
        {"message": SIGNED + "Claude <noreply@anthropic.com>"},
        {"message": SIGNED + "R <requester@example.com>"},
    ),
    "small-changes": (
        {"files": {"shop/a.py": "a = 1\n" * 401}},
        {"files": {**CODE, "tests/test_a.py": "a = 1\n" * 401}},
    ),
    "spdx-headers": ({}, {"files": {"shop/price.py": "# SPDX-License-Identifier: MIT\nTAX = 2\n"}}),
}


def cited(repo, files=CODE, message="fix: tax", body=""):
    repo.commit(files, message)
    pull = {"author": "requester", "title": "fix: tax", "body": body, "people": {"requester": {"permission": "write"}}}
    findings = repo.check(only=CHECKS, pull=pull).findings()
    repo.git("reset", "-q", "--hard", "main")
    return {finding["requirement"] for finding in findings if finding["severity"] != "warn"}


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_refuses_what_breaks_it_and_nothing_else(repo, name):
    repo.base({".prgate/policy.yml": f"extends: {name}\n"})
    wrong, right = CASES[name]
    assert ("named-owner" if name == "human-in-the-loop" else name) in cited(repo, **wrong)
    assert cited(repo, **right) == set()


def test_all_presets_work_together_and_pass_lint(repo):
    repo.write({".prgate/policy.yml": f"extends: {preset_names()}\n"})
    assert "0 errors, 0 warnings" in prgate("policy", "lint", "--repo", repo.path).stdout
