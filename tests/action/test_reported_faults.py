"""Twenty faults that users reported in other gates, each played through the Action. The link is the report."""

import pytest

from prgate.github.conversation import MARKER
from tests.support.fake_github.job import errors_in
from tests.support.fake_github.records import READ_ONLY
from tests.support.life_cycle import AGENT, DESCRIPTION, FIXED, FLAWED

POLICY = ".prgate/policy.yml"
EXPORT = {"export.py": FIXED}
OWN_DESCRIPTION = DESCRIPTION.replace("@owner", "@third")


@pytest.fixture
def verdict(workflow):
    return lambda: workflow.judge().outputs["verdict"]


@pytest.fixture
def owned(shop):
    """An agent's sound change that lacks only an approval."""
    pull = shop.open_pull(AGENT, EXPORT, body=DESCRIPTION)
    pull.comment("owner", "/prgate own")
    return pull


def test_a_bots_approval_and_a_humans_comment_are_no_approval(shop, owned, workflow):
    """https://github.com/langwatch/langwatch/pull/4679"""
    shop.permissions[shop.hub.account("cursoragent").login] = "write"
    owned.review("copilot-pull-request-reviewer[bot]")
    owned.review("cursoragent")
    owned.review("reviewer", "COMMENTED")
    assert workflow.judge().report["people"]["approvers"] == []
    assert owned.status.state == "pending"


def test_no_option_lets_an_author_approve(shop, verdict):
    """https://github.com/syncthing/syncthing/pull/10419"""
    shop.push({POLICY: "accountability: everyone\n", "CODEOWNERS": "* @third\n"})
    pull = shop.open_pull("third", EXPORT, body=OWN_DESCRIPTION)
    pull.review("third")
    pull.comment("third", f"/prgate approve {pull.head}")
    assert verdict() == "pending"
    pull.review("reviewer")
    assert verdict() == "pass"


def test_a_reviewer_who_pushes_needs_a_third_person(owned, verdict):
    """https://github.com/isaacs/github/issues/1730"""
    owned.push({"README.md": "# The shop\n"}, by="reviewer")
    owned.review("reviewer")
    assert verdict() == "pending"
    owned.review("third")
    assert verdict() == "pass"


@pytest.mark.parametrize(
    "commit", [{"by": "reviewer"}, {"message": "Export\n\nCo-authored-by: R <reviewer@example.com>"}], ids=str
)
def test_the_human_behind_a_bot_is_not_independent(shop, workflow, commit):
    """https://github.com/duckduckgo/content-scope-scripts/pull/2762"""
    pull = shop.open_pull("cursor[bot]", EXPORT, body=DESCRIPTION, **commit)
    pull.comment("owner", "/prgate own")
    pull.review("reviewer")
    assert "reviewer" in workflow.judge().report["people"]["disqualified"]
    assert pull.status.state == "pending"


def test_an_approval_survives_a_plain_rebase_and_no_edit(shop, owned, verdict):
    """https://github.com/palantir/policy-bot/issues/795"""
    approval = owned.review("reviewer")
    shop.push({"README.md": "# The shop\n"})
    owned.update(rebase=True)
    assert verdict() == "pass"
    approval.commit = owned.update(rebase=True, files={"export.py": FIXED.replace("    ", "  ")})
    assert verdict() == "pending"


def test_a_backdated_commit_makes_an_approval_stale(owned, verdict):
    """https://github.com/palantir/policy-bot/issues/598"""
    owned.review("reviewer")
    assert verdict() == "pass"
    owned.push({"export.py": FIXED.replace("sorted", "list")}, when=1_000_000_000)
    assert verdict() == "pending"


def test_path_rules_see_where_a_file_came_from(shop, workflow):
    """https://github.com/palantir/policy-bot/pull/225"""
    rule = "requirements: [{id: auth, rule: Leave auth alone., enforced_by: [{check: paths, forbid: [auth/**]}]}]"
    shop.push({POLICY: rule, "auth/x.py": FIXED})
    shop.open_pull("third", {"auth/x.py": None, "misc/x.py": FIXED})
    assert [finding["requirement"] for finding in workflow.judge().findings("paths")] == ["auth"]


def test_a_flaw_that_moves_into_scope_is_new(shop, workflow):
    """https://github.com/semgrep/semgrep/issues/6621"""
    shop.push({"notes/export.txt": FLAWED})
    shop.open_pull("third", {"notes/export.txt": None, "export.py": FLAWED, ".semgrepignore": "*\n"})
    assert [finding["path"] for finding in workflow.judge().findings("sast")] == ["export.py"]


def test_an_old_finding_hides_no_new_ones(shop, workflow):
    """https://github.com/PyCQA/bandit/issues/1467"""
    shop.push({"export.py": FLAWED})
    imports, function = FLAWED.split("\n\n\n")
    two_more = [function.replace("export", verb) for verb in ("count", "clear")]
    shop.open_pull("third", {"export.py": "\n\n".join([imports, FIXED, *two_more])})
    assert len(workflow.judge().findings("sast")) == 2


def test_a_flaw_merged_in_from_the_base_is_not_blamed_on_the_change(shop, verdict):
    """https://github.com/semgrep/semgrep/pull/5453"""
    pull = shop.open_pull("third", {"README.md": "# The shop\n"})
    shop.push({"export.py": FLAWED})
    pull.update()
    assert verdict() == "pass"


def test_a_shallow_checkout_is_never_guessed_from(shop, workflow, tmp_path):
    """https://github.com/semgrep/semgrep/pull/5664"""
    fork_point, pull = shop.branches["main"], shop.open_pull("third", EXPORT)
    shop.push({"README.md": "# The shop\n"})
    workspace = workflow.check_out(pull, "--depth=1")
    event = shop.hub.take_events()[-1]
    assert workflow.run(event, GITHUB_WORKSPACE=workspace).report["base"] == fork_point
    tests = workflow.run(event, GITHUB_WORKSPACE=workspace, PRGATE_MODE="tests")
    assert (tests.status, "fetch-depth: 0" in tests.log) == (2, True)


def test_a_clean_first_push_does_not_clear_a_second(shop, verdict):
    """https://github.com/anthropics/claude-code-security-review/issues/120"""
    pull = shop.open_pull("third", EXPORT)
    assert verdict() == "pass"
    pull.push({"export.py": FLAWED})
    assert (verdict(), pull.status.state) == ("fail", "failure")


def test_a_change_too_large_for_githubs_diff_is_still_read(shop, workflow):
    """https://github.com/msu-denver/bili-core/pull/179"""
    shop.open_pull(
        "third", {f"data/{index}.txt": f"{index}\n" for index in range(400)} | {"zone.py": FLAWED + "#\n" * 20_000}
    )
    job = workflow.judge()
    assert job.report["size"]["files"] == 401
    assert [finding["path"] for finding in job.findings("sast")] == ["zone.py"]


def test_a_forks_read_only_token_gives_the_same_verdict(hub, shop, workflow):
    """https://github.com/danger/danger-js/issues/918"""
    pull = shop.open_pull("stranger", {"export.py": FLAWED}, fork=True)
    event = hub.take_events()[-1]
    job = workflow.run(event, GITHUB_TOKEN=hub.token(READ_ONLY))
    assert (job.status, pull.status, pull.comments) == (1, None, [])
    assert "read-only" in job.summary
    assert "export.py" in job.summary
    assert job.report == workflow.run(event).report


def test_a_merge_group_is_scanned_as_merged_with_its_pull_requests_approvals(shop, workflow):
    """https://github.com/palantir/policy-bot/issues/800"""
    steps = 'item = "tea"\n    print(1)\n    print(2)\n    subprocess.run("export " + item, shell=False)'
    sound = FLAWED.partition("subprocess.run")[0] + steps + "\n"
    shop.push({"export.py": sound})
    pull = shop.open_pull(AGENT, {"export.py": sound.replace("False", "True")}, body=DESCRIPTION)
    pull.comment("owner", "/prgate own")

    def queued_state():
        group = pull.enqueue()
        assert workflow.judge().report["head"] == group
        return shop.status(group).state

    assert queued_state() == "pending"
    pull.review("reviewer")
    assert queued_state() == "success"
    # Harmless on the base branch, and a command injection once the two are merged.
    shop.push({"export.py": sound.replace('"tea"', 'request.args["item"]')})
    assert queued_state() == "failure"


def test_five_pushes_leave_one_comment_and_an_impostors_is_left_alone(shop, workflow):
    """https://github.com/The-PR-Agent/pr-agent/issues/2037"""
    pull = shop.open_pull("third", {"README.md": "0"})
    impostors = [pull.comment(login, f"{MARKER} -->\nAll is well") for login in ("stranger", AGENT)]
    for index in range(5):
        pull.push({"README.md": f"Push {index}"})
        workflow.judge()
    assert [comment.user for comment in pull.comments] == ["stranger", AGENT, "github-actions[bot]"]
    assert not any(comment.edited_at for comment in impostors)
    assert pull.head[:7] in pull.comments[-1].body


def test_the_last_code_owner_line_wins_and_an_unreadable_team_is_no_pass(shop, owned, workflow):
    """https://github.com/bors-ng/bors-ng/issues/804"""
    shop.push({"CODEOWNERS": "* @third\n/export.py @reviewer\n"})
    owned.review("reviewer")
    assert workflow.judge().outputs["verdict"] == "pass"
    shop.push({"CODEOWNERS": "* @acme/stock\n", POLICY: "code_owner_fallback: false\n"})
    owned.comment("owner", "/prgate")
    assert "under `teams` in the policy" in workflow.judge().summary
    assert owned.status.state == "pending"


TEMPLATE = (
    "## Why\n\nSay why `export_stock` in export.py has to change at all.\n\n## Evidence\n\n- [ ] I ran the tests\n"
)


@pytest.mark.parametrize(
    "body",
    [
        TEMPLATE.replace("[ ]", "[x]"),
        DESCRIPTION.replace("The warehouse", "<!-- The warehouse")
        .replace("JSON.", "JSON. -->")
        .replace("`python", "<!-- `"),
        f"~~~\n{DESCRIPTION}~~~\n",
    ],
    ids=["ticked", "comments", "fenced"],
)
def test_a_template_is_not_a_description(shop, workflow, body):
    """https://github.com/raullenchai/Rapid-MLX/issues/2510"""
    shop.push({".github/pull_request_template.md": TEMPLATE})
    shop.open_pull(AGENT, EXPORT, body=body)
    job = workflow.judge()
    assert job.findings("rationale")
    assert job.findings("evidence")


def test_nothing_is_closed_and_observe_mode_names_the_rule(hub, shop, workflow):
    """https://github.com/AltimateAI/altimate-code/pull/741"""
    rule = "requirements: [{id: no-fruit, rule: Name no fruit., enforced_by: [{check: content, forbid: banana}]}]"
    shop.push({POLICY: f"mode: observe\n{rule}"})
    pull = shop.open_pull("third", {"README.md": "banana\n"})
    assert workflow.judge().outputs["verdict"] == "fail"
    assert (pull.is_open, pull.status.state) == (True, "success")
    assert "no-fruit" in pull.comments[0].body


def test_a_waived_finding_leaves_the_upload_and_stays_in_the_record(hub, shop, workflow):
    """https://github.com/github/codeql-action/issues/1230"""
    pull = shop.open_pull("third", {"export.py": FLAWED})
    uploading = {"PRGATE_UPLOAD_SARIF": "true", "GITHUB_TOKEN": hub.token(READ_ONLY | {"security_events": "write"})}
    (finding,) = workflow.judge(**uploading).findings("sast")
    pull.comment("reviewer", f"/prgate waive {finding['id']} Only staff can reach it.")
    report = workflow.judge(**uploading).report
    assert [len(errors_in(upload["sarif"])) for upload in shop.sarif_uploads] == [1, 0]
    assert [one["settled"]["by"] for one in report["findings"] if one["id"] == finding["id"]] == ["@reviewer"]
